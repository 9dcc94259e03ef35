//! Aseprite files, flattened to a sheet of frames.

mod blend;
mod compose;
mod document;
mod notes;
#[cfg(test)]
mod tests;

use glam::{UVec2, uvec2};

use self::compose::Compositor;
pub(crate) use self::document::{Direction, Tag, sniff};
use self::document::{Document, MAX_PIXELS};
pub(crate) use self::notes::{Notes, Owner};
use crate::color::Color;
use crate::error::{Error, Result};
use crate::image::Image;
use crate::math::rect::Region;

/// Every frame of a sprite, as Aseprite shows it.
#[derive(Clone, Debug)]
pub(crate) struct Aseprite {
    /// The frames in a grid, row by row, with no gaps.
    pub image: Image,
    /// At least one frame.
    pub frames: Vec<Frame>,
    /// The tags, in file order.
    pub tags: Vec<Tag>,
    pub notes: Notes,
    /// What the file asks for and the picture does not show.
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub region: Region,
    /// At least 1.
    pub duration_ms: u32,
}

/// Composites every frame. The caller adds the path to an error.
pub(crate) fn decode(bytes: &[u8]) -> Result<Aseprite> {
    let document = Document::parse(bytes)?;
    let size = document.size;
    let grid = grid(size, document.frames.len() as u32)?;
    let mut compositor = Compositor::new(&document)?;
    let mut image = Image::new(grid.x * size.x, grid.y * size.y, Color::TRANSPARENT);
    let mut frames: Vec<Frame> = Vec::new();
    for (frame, index) in document.frames.iter().zip(0u32..) {
        let region = Region::cell(index % grid.x, index / grid.x, size.x, size.y);
        let pixels = compositor.next(frame).map_err(|error| error.context(format!("frame {}", index + 1)))?;
        for (row, y) in pixels.chunks(size.x as usize).zip(region.corner().y..) {
            let start = (y * image.size().x + region.corner().x) as usize;
            image.pixels_mut()[start..][..row.len()].copy_from_slice(row);
        }
        frames.push(Frame { region, duration_ms: frame.duration_ms });
    }
    Ok(Aseprite { image, frames, tags: document.tags, notes: document.notes, warnings: document.warnings })
}

/// The columns and rows of a sheet that is about square.
fn grid(size: UVec2, count: u32) -> Result<UVec2> {
    Image::check_size(size.x, size.y)?;
    let most = Image::MAX_SIDE / size;
    if u64::from(size.x * size.y) * u64::from(count) > MAX_PIXELS || count > most.x * most.y {
        return Err(Error::new(format!(
            "it has {count} frames of {}×{} pixels, and the limit is {MAX_PIXELS} pixels in a sheet of {} a side",
            size.x,
            size.y,
            Image::MAX_SIDE
        )));
    }
    let columns = (count * size.y / size.x).isqrt().clamp(count.div_ceil(most.y), most.x.min(count));
    Ok(uvec2(columns, count.div_ceil(columns)))
}
