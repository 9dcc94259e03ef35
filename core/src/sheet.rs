//! The frames of an animation or an atlas in one image, whatever file they came from.

// Each format uses only a part of it.
#![cfg_attr(not(feature = "all-formats"), allow(dead_code))]

use glam::{UVec2, Vec2, uvec2};

use crate::color::Color;
use crate::error::{Error, Result};
use crate::image::Image;
use crate::image::decode::{MAX_FILM_PIXELS as MAX_PIXELS, TimedFrames};
use crate::math::rect::{Rect, Region};

#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub image: Image,
    /// At least one frame.
    pub frames: Vec<Frame>,
    /// In file order.
    pub tags: Vec<Tag>,
    /// Clips whose frames need not follow each other.
    pub sequences: Vec<(String, Vec<usize>)>,
    /// For each frame of an atlas: its name, and its pivot as a share of its size.
    pub names: Vec<(String, Vec2)>,
    /// Aseprite's user data.
    pub texts: Vec<(Owner, String)>,
    /// Each with its name.
    pub slices: Vec<(String, Vec<SliceKey>)>,
    /// What the file asks for and the picture does not show.
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub region: Region,
    pub duration_ms: u32,
}

/// A named run of frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tag {
    pub name: String,
    /// The first frame, from 0.
    pub from: usize,
    /// The last frame, which is included and exists.
    pub to: usize,
    pub direction: Direction,
    /// How many passes to play, or 0 for no end. Each way of a ping-pong is one pass.
    pub repeat: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Reverse,
    PingPong,
    PingPongReverse,
}

/// Whose user data it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    /// A cel of this frame.
    Cel(usize),
    /// The tag with this index.
    Tag(usize),
}

/// A slice from one frame of a file on, in texels from a frame's top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SliceKey {
    pub frame: usize,
    pub area: Rect,
    pub pivot: Vec2,
}

impl Sheet {
    pub fn new(image: Image, frames: Vec<Frame>) -> Self {
        let (tags, sequences, names, texts, slices, warnings) = Default::default();
        Self { image, frames, tags, sequences, names, texts, slices, warnings }
    }

    /// Room for `count` frames of one size, in a grid with no gaps.
    pub fn blank(size: UVec2, count: usize) -> Result<Self> {
        let grid = grid(size, count as u32)? * size;
        Ok(Self::new(Image::new(grid.x, grid.y, Color::TRANSPARENT), Vec::new()))
    }

    pub fn of_film(film: TimedFrames) -> Result<Self> {
        let size = film[0].0.size();
        let mut sheet = Self::blank(size, film.len())?;
        film.into_iter().for_each(|(image, duration_ms)| sheet.push(size, image.pixels(), duration_ms));
        Ok(sheet)
    }

    /// Fills the next cell of a [`blank`](Self::blank) sheet.
    pub fn push(&mut self, size: UVec2, pixels: &[Color], duration_ms: u32) {
        let width = self.image.size().x;
        let (index, columns) = (self.frames.len() as u32, width / size.x);
        let region = Region::cell(index % columns, index / columns, size.x, size.y);
        for (row, y) in pixels.chunks(size.x as usize).zip(region.corner().y..) {
            self.image.pixels_mut()[(y * width + region.corner().x) as usize..][..row.len()].copy_from_slice(row);
        }
        self.frames.push(Frame { region, duration_ms });
    }

    pub fn first_frame(&self) -> Image {
        let size = self.frames[0].region.size();
        Image::from_fn(size.x, size.y, |x, y| self.image.pixel(x, y))
    }
}

/// The columns and rows of a sheet that is about square.
pub(crate) fn grid(size: UVec2, count: u32) -> Result<UVec2> {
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
