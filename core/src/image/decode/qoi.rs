//! QOI files.

use glam::uvec2;

use super::checks::{check_claim, from_samples};
use crate::error::{Error, Result};
use crate::image::Image;

/// The longest run.
const MAX_PIXELS_PER_BYTE: u64 = 62;

pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    let damaged = |error: qoi::Error| match error {
        qoi::Error::UnexpectedBufferEnd => Error::new("the QOI is cut short"),
        other => Error::from(other).context("the QOI is damaged"),
    };
    let header = qoi::decode_header(bytes).map_err(damaged)?;
    let size = uvec2(header.width, header.height);
    check_claim("QOI", size, bytes.len() as u64 * MAX_PIXELS_PER_BYTE)?;
    Ok(from_samples(size, &qoi::decode_to_vec(bytes).map_err(damaged)?.1))
}
