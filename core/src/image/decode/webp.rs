//! WebP files: lossless, lossy and animated.

use std::io::Cursor;

use glam::UVec2;
use image_webp::{DecodingError, WebPDecoder};

use super::checks::{TimedFrames, add_frame, check_claim, from_samples};
use crate::error::{Error, Result};

/// One colour takes no bits a pixel, so the format has no bound. These are above what a picture of something needs.
const TRUSTED_PIXELS: u64 = 1 << 24;
const MAX_PIXELS_PER_BYTE: u64 = 4096;

pub(super) fn decode(bytes: &[u8], most: usize) -> Result<TimedFrames> {
    let cut_short = || Error::new("the WebP is cut short");
    let damaged = |error: DecodingError| match error {
        DecodingError::IoError(_) => cut_short(),
        other => Error::from(other).context("the WebP is damaged"),
    };
    if bytemuck::pod_read_unaligned::<u32>(&bytes[4..8]) as usize > bytes.len() - 8 {
        return Err(cut_short());
    }
    let mut decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let size = UVec2::from(decoder.dimensions());
    check_claim("WebP", size, TRUSTED_PIXELS + bytes.len() as u64 * MAX_PIXELS_PER_BYTE)?;
    let mut samples = vec![0; size.element_product() as usize * if decoder.has_alpha() { 4 } else { 3 }];
    if !decoder.is_animated() {
        decoder.read_image(&mut samples).map_err(damaged)?;
        return Ok(vec![(from_samples(size, &samples), 0)]);
    }
    // Browsers clear a frame's place, whatever colour the file suggests.
    decoder.set_background_color([0; 4]).map_err(damaged)?;
    let mut film = TimedFrames::new();
    for _ in 0..(decoder.num_frames() as usize).clamp(1, most) {
        let duration_ms = decoder.read_frame(&mut samples).map_err(damaged)?;
        add_frame(&mut film, from_samples(size, &samples), duration_ms)?;
    }
    Ok(film)
}
