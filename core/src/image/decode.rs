//! Image files.

#[cfg(feature = "jpeg")]
mod jpeg;
#[cfg(test)]
mod tests;

use std::io::Cursor;

use glam::uvec2;

use super::Image;
use crate::color::Color;
use crate::error::{Error, Result};

const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
const JPEG_SIGNATURE: &[u8] = b"\xff\xd8\xff";

/// The most bytes that one byte of a deflate stream can stand for.
const MAX_DEFLATE_RATIO: u64 = 1032;

/// Formats that are recognised only to be named: the offset of a signature, its bytes, and the name.
const OTHER_FORMATS: &[(usize, &[u8], &str)] = &[
    (0, b"GIF8", "a GIF"),
    (0, b"BM", "a BMP"),
    (8, b"WEBP", "a WebP"),
    (0, b"II*\0", "a TIFF"),
    (0, b"MM\0*", "a TIFF"),
    (0, b"8BPS", "a Photoshop"),
    (0, b"gimp xcf", "a GIMP"),
    (0, b"qoif", "a QOI"),
    (0, b"DDS ", "a DDS"),
    (1, b"KTX ", "a KTX"),
    (4, b"ftypavi", "an AVIF"),
    (4, b"ftyphei", "a HEIC"),
    (4, b"jP  ", "a JPEG 2000"),
    (4, b"JXL ", "a JPEG XL"),
    (0, b"\xff\x0a", "a JPEG XL"),
    (4, b"\xe0\xa5", "an Aseprite"),
    (0, b"\0\0\x01\0", "an ICO"),
    (0, b"<svg", "an SVG"),
    (0, b"<?xml", "an XML or SVG"),
];

impl Image {
    /// Decodes the bytes of a PNG file or, with the `jpeg` feature, a JPEG file.
    ///
    /// The content decides the format. A JPEG is turned upright by its EXIF orientation. Gamma and
    /// colour profiles are ignored, and 16-bit samples are cut to 8 bits.
    ///
    /// # Errors
    /// If the bytes are no such file, are damaged, or hold an image over the size limit.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        match bytes {
            [] => Err(Error::new("the file is empty")),
            _ if bytes.starts_with(PNG_SIGNATURE) => decode_png(bytes),
            #[cfg(feature = "jpeg")]
            _ if bytes.starts_with(JPEG_SIGNATURE) => jpeg::decode(bytes),
            _ => Err(refusal(bytes)),
        }
    }
}

fn refusal(bytes: &[u8]) -> Error {
    let has = |offset: usize, signature: &[u8]| bytes.get(offset..).is_some_and(|rest| rest.starts_with(signature));
    match OTHER_FORMATS.iter().find(|(offset, signature, _)| has(*offset, signature)) {
        Some((.., name)) => Error::new(format!("it is {name} file, not a PNG or JPEG image; export it as PNG")),
        None if has(0, JPEG_SIGNATURE) => Error::new("it is a JPEG image, which needs phosphor2d's `jpeg` feature"),
        None if has(0, b"version https://git-lfs") => Error::new("it is a Git LFS pointer; run `git lfs pull`"),
        None if PNG_SIGNATURE.starts_with(bytes) => Error::new("the PNG is cut short"),
        None => Error::new("it is not a PNG or JPEG image"),
    }
}

fn decode_png(bytes: &[u8]) -> Result<Image> {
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
    Image::check_size(width, height)?;
    if u64::from(width * height) * header.bits_per_pixel() as u64 / 8 > bytes.len() as u64 * MAX_DEFLATE_RATIO {
        return Err(Error::new(format!("the PNG is cut short: it is too small to hold {width}×{height} pixels")));
    }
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
