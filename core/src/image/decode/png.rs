//! PNG files.

use std::io::Cursor;

use glam::uvec2;

use super::checks::check_claim;
use crate::color::Color;
use crate::error::{Error, Result};
use crate::image::Image;

/// The most bytes that one byte of a deflate stream can stand for.
const MAX_DEFLATE_RATIO: u64 = 1032;

pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    let damaged = |error: png::DecodingError| match error {
        png::DecodingError::IoError(_) => Error::new("the PNG is cut short"),
        other => Error::from(other).context("the PNG is damaged"),
    };
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8() | png::Transformations::ALPHA);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let (width, height) = header.size();
    check_claim(
        "PNG",
        uvec2(width, height),
        bytes.len() as u64 * MAX_DEFLATE_RATIO * 8 / header.bits_per_pixel() as u64,
    )?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut pixels = vec![Color::TRANSPARENT; (width * height) as usize];
    let samples: &mut [u8] = bytemuck::cast_slice_mut(&mut pixels);
    let frame = reader.next_frame(samples).map_err(damaged)?;
    if (frame.width, frame.height) != (width, height) {
        return Err(Error::new("the PNG is damaged: its first frame does not fill the image"));
    }
    if frame.color_type == png::ColorType::GrayscaleAlpha {
        // Widening from the end never overwrites a sample that is still to be read.
        for index in (0..samples.len() / 4).rev() {
            let (grey, alpha) = (samples[2 * index], samples[2 * index + 1]);
            samples[4 * index..][..4].copy_from_slice(&[grey, grey, grey, alpha]);
        }
    }
    Ok(Image { size: uvec2(width, height), pixels })
}
