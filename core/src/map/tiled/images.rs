//! The images of a map, each loaded once.

use glam::{BVec2, UVec2};
use rustc_hash::FxHashMap;

use super::paths::{Files, ReadFile};
use super::properties::color;
use crate::color::Color;
use crate::error::{Error, Result};
use crate::image::Image;
use crate::map::tile::Picture;
use crate::math::rect::Region;

/// The most pixels in all images of a map together.
const MAX_PIXELS: u64 = 1 << 28;

/// A smaller image that repeats is copied up to about this size, so that a view takes few quads.
const REPEATED_SIDE: u32 = 256;

pub(super) struct Images<'a> {
    files: &'a Files,
    read: ReadFile<'a>,
    list: Vec<(String, Image)>,
    indices: FxHashMap<String, usize>,
    pixels: u64,
}

impl<'a> Images<'a> {
    pub fn new(files: &'a Files, read: ReadFile<'a>) -> Self {
        Self { files, read, list: Vec::new(), indices: FxHashMap::default(), pixels: 0 }
    }

    /// The whole of an image, with its colour key applied. One that is changed gets a name of its own.
    pub fn load(&mut self, parsed: &tiled::Image, repeat: BVec2) -> Result<Picture> {
        let file = self.files.get(&parsed.source)?;
        let key = parsed.transparent_colour.map(color);
        let mut name = file.path.clone();
        if let Some(Color { r, g, b, .. }) = key {
            name += &format!("#key={r:02x}{g:02x}{b:02x}");
        }
        name += ["", "#repeat=x", "#repeat=y", "#repeat=xy"][repeat.bitmask() as usize];
        let index = *self.indices.entry(name.clone()).or_insert(self.list.len());
        if index == self.list.len() {
            let image = self.decode(&file.path, key, repeat).map_err(|error| file.blame(error))?;
            self.list.push((name, image));
        }
        Ok(Picture { image: index, source: Region::from_corner(UVec2::ZERO, self.list[index].1.size()) })
    }

    pub fn finish(self) -> Vec<(String, Image)> {
        self.list
    }

    fn decode(&mut self, path: &str, key: Option<Color>, repeat: BVec2) -> Result<Image> {
        let mut image = Image::decode(&(self.read)(path)?)?;
        if let Some(key) = key {
            image.pixels_mut().iter_mut().filter(|pixel| **pixel == key).for_each(|pixel| *pixel = Color::TRANSPARENT);
        }
        let size = image.size();
        let wanted = size * UVec2::select(repeat, (REPEATED_SIDE / size).max(UVec2::ONE), UVec2::ONE);
        self.pixels += u64::from(wanted.element_product());
        if self.pixels > MAX_PIXELS {
            return Err(Error::new(format!("the map's images add up to more than the limit of {MAX_PIXELS} pixels")));
        }
        Ok(if wanted == size {
            image
        } else {
            Image::from_fn(wanted.x, wanted.y, |x, y| image.pixel(x % size.x, y % size.y))
        })
    }
}
