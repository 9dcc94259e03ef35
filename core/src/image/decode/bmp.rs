//! BMP files.

use std::io::Cursor;

use ::image::codecs::bmp::BmpDecoder;
use ::image::{ImageDecoder, ImageError};
use glam::UVec2;

use super::checks::{check_claim, from_samples};
use crate::error::{Error, Result};
use crate::image::Image;

/// Two bytes stand for a run of at most 255 pixels.
const MAX_PIXELS_PER_BYTE: u64 = 128;

pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    let damaged = |error: ImageError| match error {
        ImageError::IoError(_) => Error::new("the BMP is cut short"),
        other => Error::from(other).context("the BMP is damaged, or of a kind that is not supported"),
    };
    let decoder = BmpDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let size = UVec2::from(decoder.dimensions());
    check_claim("BMP", size, bytes.len() as u64 * MAX_PIXELS_PER_BYTE)?;
    let mut samples = vec![0; decoder.total_bytes() as usize];
    decoder.read_image(&mut samples).map_err(damaged)?;
    Ok(from_samples(size, &samples))
}
