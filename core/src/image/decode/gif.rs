//! GIF files, whose frames are patches on the picture so far.

use gif::{ColorOutput, DecodeOptions, DecodingError, DisposalMethod};
use glam::uvec2;

use super::checks::{TimedFrames, add_frame, check_claim};
use crate::color::Color;
use crate::error::{Error, Result};
use crate::image::Image;

/// A code of 12 bits stands for at most 4,096 pixels.
const MAX_PIXELS_PER_BYTE: u64 = 4096;
/// The frames need not fill the picture, so one of this size is taken on trust.
const TRUSTED_PIXELS: u64 = 1 << 22;

pub(super) fn decode(bytes: &[u8], most: usize) -> Result<TimedFrames> {
    let damaged = |error: DecodingError| match error {
        DecodingError::UnexpectedEof | DecodingError::Io(_) => Error::new("the GIF is cut short"),
        other => Error::from(other).context("the GIF is damaged"),
    };
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).map_err(damaged)?;
    let size = uvec2(decoder.width().into(), decoder.height().into());
    let room = TRUSTED_PIXELS + bytes.len() as u64 * MAX_PIXELS_PER_BYTE;
    check_claim("GIF", size, room)?;
    let mut picture = Image::new(size.x, size.y, Color::TRANSPARENT);
    let mut film = TimedFrames::new();
    while film.len() < most
        && let Some(frame) = decoder.next_frame_info().map_err(damaged)?.cloned()
    {
        let (corner, patch) =
            (uvec2(frame.left.into(), frame.top.into()), uvec2(frame.width.into(), frame.height.into()));
        check_claim("GIF", patch, room)?;
        let mut colors = vec![Color::TRANSPARENT; patch.element_product() as usize];
        decoder.read_into_buffer(bytemuck::cast_slice_mut(&mut colors)).map_err(damaged)?;
        let places = (0..).map(|index: u32| corner + uvec2(index % patch.x, index / patch.x));
        let covered = places.zip(&colors).filter(|(place, _)| place.cmplt(size).all());
        let mut shown = picture.clone();
        for (place, &color) in covered {
            if color.a > 0 {
                shown.set_pixel(place.x, place.y, color);
            }
            match frame.dispose {
                DisposalMethod::Background => picture.set_pixel(place.x, place.y, Color::TRANSPARENT),
                DisposalMethod::Any | DisposalMethod::Keep if color.a > 0 => picture.set_pixel(place.x, place.y, color),
                _ => {}
            }
        }
        add_frame(&mut film, shown, u32::from(frame.delay) * 10)?;
    }
    if film.is_empty() { Err(Error::new("the GIF has no frames")) } else { Ok(film) }
}
