//! JPEG files.

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::color::Color;
use crate::error::{Error, Result};
use crate::image::Image;

/// An 8×8 block takes at least one bit.
const MAX_PIXELS_PER_BYTE: u64 = 8 * 8 * 8;
const EXIF_ORIENTATION_TAG: u32 = 0x0112;

pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    let orientation = check_segments(bytes)?;
    let damaged = |error| Error::new(format!("the JPEG is damaged: {error}"));
    // Vector instructions stay off, so that every platform gets the same pixels.
    let options = DecoderOptions::new_safe()
        .set_strict_mode(false)
        .set_max_width(Image::MAX_SIDE as usize)
        .set_max_height(Image::MAX_SIDE as usize)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    let samples = decoder.decode().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let rgb = samples.as_chunks().0;
    if rgb.is_empty() || rgb.len() != width * height {
        return Err(Error::new("the JPEG's colour space is not supported; export it as RGB"));
    }
    let width = width as u32;
    let height = height as u32;
    let transposed = (5..=8).contains(&orientation);
    let (upright_width, upright_height) = if transposed { (height, width) } else { (width, height) };
    Ok(Image::from_fn(upright_width, upright_height, |x, y| {
        let (x, y) = if transposed { (y, x) } else { (x, y) };
        let x = if matches!(orientation, 2 | 3 | 7 | 8) { width - 1 - x } else { x };
        let y = if matches!(orientation, 3 | 4 | 6 | 7) { height - 1 - y } else { y };
        let [r, g, b] = rgb[(y * width + x) as usize];
        Color::rgb(r, g, b)
    }))
}

/// Refuses what the decoder would pad with grey or fail on without a name, and gives the EXIF orientation.
fn check_segments(bytes: &[u8]) -> Result<u32> {
    let cut_short = || Error::new("the JPEG is cut short");
    let unsupported = |kind: &str| Error::new(format!("{kind} JPEG is not supported; export a baseline JPEG or a PNG"));
    let mut orientation: Option<u32> = None;
    let mut rest = &bytes[2..];
    loop {
        let (marker, length) = match *rest {
            [0xff, marker @ 0xc0..=0xfe, high, low, ..] => (marker, usize::from(u16::from_be_bytes([high, low]))),
            // Some encoders pad between segments.
            [_, ref tail @ ..] => {
                rest = tail;
                continue;
            }
            [] => return Err(cut_short()),
        };
        let body = rest.get(4..2 + length.max(2)).ok_or_else(cut_short)?;
        rest = &rest[4 + body.len()..];
        match (marker, body) {
            (0xc0..=0xc2, &[8, h0, h1, w0, w1, ..]) => {
                let (width, height) = (u16::from_be_bytes([w0, w1]).into(), u16::from_be_bytes([h0, h1]).into());
                Image::check_size(width, height)?;
                if height == 0 {
                    return Err(unsupported("a height given after the pixels of a"));
                }
                if u64::from(width * height) > bytes.len() as u64 * MAX_PIXELS_PER_BYTE {
                    return Err(Error::new(format!(
                        "{}: it is too small to hold {width}×{height} pixels",
                        cut_short()
                    )));
                }
            }
            (0xc0..=0xc2, [bits, ..]) if *bits != 8 => return Err(unsupported(&format!("{bits}-bit"))),
            (0xc3, _) => return Err(unsupported("lossless")),
            (0xc5..=0xc7, _) => return Err(unsupported("hierarchical")),
            (0xc9..=0xcf, _) => return Err(unsupported("arithmetic-coded")),
            (0xe1, _) => orientation = orientation.or_else(|| exif_orientation(body.strip_prefix(b"Exif\0\0")?)),
            (0xda, _) if rest.windows(2).any(|pair| pair == b"\xff\xd9") => return Ok(orientation.unwrap_or(1)),
            (0xda, _) => return Err(cut_short()),
            _ => {}
        }
    }
}

fn exif_orientation(tiff: &[u8]) -> Option<u32> {
    let number = |offset: usize, length: usize| -> Option<u32> {
        let digits = tiff.get(offset..)?.get(..length)?.iter();
        let push = |value: u32, byte: &u8| value << 8 | u32::from(*byte);
        Some(if tiff.starts_with(b"II") { digits.rev().fold(0, push) } else { digits.fold(0, push) })
    };
    let directory = number(4, 4)? as usize;
    let mut entries = (0..number(directory, 2)? as usize).map(|index| directory + 2 + 12 * index);
    number(entries.find(|&entry| number(entry, 2) == Some(EXIF_ORIENTATION_TAG))? + 8, 2)
}
