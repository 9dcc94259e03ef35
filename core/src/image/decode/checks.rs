//! The limits that image formats share.

use glam::UVec2;

use crate::error::{Error, Result};
use crate::image::Image;

/// The most pixels in all the frames of one file.
pub(crate) const MAX_FILM_PIXELS: u64 = 1 << 26;

/// Frames of one size, each with its duration in milliseconds.
pub(crate) type TimedFrames = Vec<(Image, u32)>;

/// Checks the size that a file claims against the most pixels that its bytes could stand for.
pub(super) fn check_claim(format: &str, size: UVec2, room: u64) -> Result {
    let UVec2 { x: width, y: height } = size;
    Image::check_size(width, height)?;
    match u64::from(width * height) {
        0 => Err(Error::new(format!("the {format} has no pixels"))),
        pixels if pixels <= room => Ok(()),
        _ => Err(Error::new(format!("the {format} is cut short: it is too small to hold {width}×{height} pixels"))),
    }
}

#[cfg(any(feature = "gif", feature = "webp"))]
pub(super) fn add_frame(film: &mut TimedFrames, image: Image, duration_ms: u32) -> Result {
    if (film.len() as u64 + 1) * image.pixels().len() as u64 > MAX_FILM_PIXELS {
        return Err(Error::new(format!("its frames add up to more than the limit of {MAX_FILM_PIXELS} pixels")));
    }
    // Browsers show a frame of 10 ms or less for 100 ms, and files count on it.
    film.push((image, if duration_ms <= 10 { 100 } else { duration_ms }));
    Ok(())
}

/// Three or four bytes a pixel.
#[cfg(any(feature = "bmp", feature = "qoi", feature = "webp"))]
pub(super) fn from_samples(size: UVec2, samples: &[u8]) -> Image {
    let channels = samples.len() / size.element_product() as usize;
    let pixel =
        |sample: &[u8]| crate::color::Color::rgba(sample[0], sample[1], sample[2], *sample.get(3).unwrap_or(&255));
    Image { size, pixels: samples.chunks_exact(channels).map(pixel).collect() }
}
