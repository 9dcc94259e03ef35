//! Image files.

use std::io::Cursor;

use glam::uvec2;

use super::Image;
use crate::color::Color;
use crate::error::{Error, Result};

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

impl Image {
    /// Decodes the bytes of a PNG file.
    ///
    /// # Errors
    /// If the bytes are no such file, are damaged, or hold an image over the size limit.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        match bytes {
            [] => Err(Error::new("the file is empty")),
            _ if bytes.starts_with(PNG_SIGNATURE) => decode_png(bytes),
            _ => Err(Error::new("it is not a PNG image")),
        }
    }
}

fn decode_png(bytes: &[u8]) -> Result<Image> {
    let damaged = |error: png::DecodingError| match error {
        png::DecodingError::IoError(_) => Error::new("the PNG is cut short"),
        other => Error::from(other).context("the PNG is damaged"),
    };
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8() | png::Transformations::ALPHA);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    Image::check_size(width, height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples: Vec<u8> = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let pixels: Vec<Color> = match reader.next_frame(&mut samples).map_err(damaged)?.color_type {
        png::ColorType::GrayscaleAlpha => {
            samples.as_chunks().0.iter().map(|&[grey, a]| Color::rgba(grey, grey, grey, a)).collect()
        }
        _ => bytemuck::cast_slice(&samples).to_vec(),
    };
    Ok(Image { size: uvec2(width, height), pixels })
}
