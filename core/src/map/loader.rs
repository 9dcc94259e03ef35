//! What the readers of map files share: other files, images, limits and warnings.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use glam::{BVec2, IVec2, UVec2, uvec2};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};

use super::asset::{LoadedMap, MapFile};
use super::model::{MapData, TileMap};
use super::tile::Picture;
use crate::assets::sheets::Pictures;
use crate::assets::{Assets, ReadFile};
use crate::color::Color;
use crate::document::{Document, Node};
use crate::error::{Error, Result};
use crate::image::Image;
use crate::math::rect::Region;
use crate::name::Name;

/// The most pixels in all images of a file together.
const MAX_PIXELS: u64 = 1 << 28;
/// A smaller image that repeats is copied up to about this size, so that a view takes few quads.
const REPEATED_SIDE: u32 = 256;
const MAX_WARNINGS: usize = 100;

/// A reader: from a file's path and its content to its maps, of which there is at least one.
type Load = fn(&str, Node, &mut Loader) -> Result<Vec<LoadedData>>;

/// A map, and its other names.
pub(crate) struct LoadedData(pub(super) MapData, pub(super) Vec<String>);

pub(crate) struct Loader<'a> {
    read: ReadFile<'a>,
    /// To be added as textures under these names.
    pub(super) images: Vec<(String, Image)>,
    /// By an image's path, and how it is changed.
    pictures: FxHashMap<String, Picture>,
    pixels: u64,
    warnings: Vec<String>,
    /// Of the documents.
    digest: FxHasher,
}

impl<'a> Loader<'a> {
    pub(super) fn new(read: ReadFile<'a>) -> Self {
        let (images, pictures, warnings, digest) = Default::default();
        Self { read, images, pictures, pixels: 0, warnings, digest }
    }

    pub(super) fn document(&mut self, path: &str) -> Result<Document> {
        let bytes = (self.read)(path)?;
        bytes.hash(&mut self.digest);
        Document::parse(&bytes)
    }

    /// The whole of an image, with its colour key applied. One that is changed gets a name of its own.
    pub(super) fn picture(&mut self, path: &str, key: Option<Color>, repeat: BVec2) -> Result<Picture> {
        let mut name = path.to_owned();
        if let Some(Color { r, g, b, .. }) = key {
            name += &format!("#key={r:02x}{g:02x}{b:02x}");
        }
        name += ["", "#repeat=x", "#repeat=y", "#repeat=xy"][repeat.bitmask() as usize];
        if let Some(&picture) = self.pictures.get(&name) {
            return Ok(picture);
        }
        let (mut image, suffix) = match Pictures::decode(&(self.read)(path)?)? {
            Pictures::One(image) => (image, ""),
            // The path itself names the texture with all the frames.
            Pictures::Frames(sheet) => (sheet.first_frame(), "#frame=1"),
        };
        if let Some(key) = key {
            image.pixels_mut().iter_mut().filter(|pixel| **pixel == key).for_each(|pixel| *pixel = Color::TRANSPARENT);
        }
        let size = image.size();
        let wanted = size * UVec2::select(repeat, (REPEATED_SIDE / size).max(UVec2::ONE), UVec2::ONE);
        if wanted != size {
            image = Image::from_fn(wanted.x, wanted.y, |x, y| image.pixel(x % size.x, y % size.y));
        }
        let picture = self.add_image(format!("{name}{suffix}"), image)?;
        self.pictures.insert(name, picture);
        Ok(picture)
    }

    /// A new image of `size` that is filled with copies of a whole one, of which one has its corner at `start`.
    pub(super) fn tiled(&mut self, name: String, whole: Picture, size: UVec2, start: IVec2) -> Result<Picture> {
        self.check_room(size.as_u64vec2().element_product())?;
        let Some((_, image)) = self.images.iter().find(|(name, _)| whole.texture == name.as_str()) else {
            return Ok(whole);
        };
        let copies = Image::from_fn(size.x, size.y, |x, y| {
            let at = uvec2(x, y).as_ivec2().wrapping_sub(start).rem_euclid(image.size().as_ivec2()).as_uvec2();
            image.pixel(at.x, at.y)
        });
        self.add_image(name, copies)
    }

    fn check_room(&self, pixels: u64) -> Result {
        if self.pixels + pixels > MAX_PIXELS {
            return Err(Error::new(format!("the map's images add up to more than the limit of {MAX_PIXELS} pixels")));
        }
        Ok(())
    }

    pub(super) fn add_image(&mut self, name: String, image: Image) -> Result<Picture> {
        self.check_room(image.pixels().len() as u64)?;
        self.pixels += image.pixels().len() as u64;
        let picture = Picture { texture: name.as_str().into(), source: Region::from_corner(UVec2::ZERO, image.size()) };
        self.images.push((name, image));
        Ok(picture)
    }

    pub(super) fn warn(&mut self, warning: String) {
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Those since the last call.
    pub(super) fn take_warnings(&mut self) -> Arc<[String]> {
        std::mem::take(&mut self.warnings).into()
    }
}

/// Puts a file, and the one that asked for it, in front of an error.
pub(super) fn blame(kind: &str, path: &str, asked_by: &str) -> impl FnOnce(Error) -> Error {
    move |error| error.context(format!("the {kind} {path}, which {asked_by} asks for"))
}

impl Assets {
    /// Returns whether the maps differ from those that they replace by more than a repaint.
    pub(crate) fn import_maps(
        &mut self,
        path: &str,
        (bytes, root): (&[u8], Node),
        read: ReadFile,
        load: Load,
    ) -> Result<bool> {
        let mut loader = Loader::new(read);
        let loaded = load(path, root, &mut loader)?;
        let sizes: Vec<UVec2> = loader.images.iter().map(|(_, image)| image.size()).collect();
        let gameplay = FxBuildHasher.hash_one((bytes, loader.digest.finish(), sizes));
        let mut repaint_tells = false;
        for (name, image) in loader.images {
            repaint_tells |= self.import_texture(&name, image);
        }
        let changed = self.value(Name::new(path)).is_none_or(|old: &MapFile| old.gameplay != gameplay);
        let version = self.loaded_map(path.into()).map_or(0, |old| old.version + u32::from(changed));
        let mut maps: Vec<TileMap> = Vec::new();
        // Backwards, so that the first of several maps with one name has it.
        for LoadedData(data, names) in loaded.into_iter().rev() {
            let map = maps.push_mut(TileMap(Arc::new(data)));
            map.warnings()
                .iter()
                .for_each(|warning| self.diagnostics().report(format_args!("{}: {warning}", map.0.path)));
            for name in names.iter().map(String::as_str).chain([&map.0.path, path]) {
                self.set_value(name, LoadedMap { map: map.clone(), version });
            }
        }
        maps.reverse();
        self.set_value(path, MapFile { maps, gameplay });
        Ok(changed || repaint_tells)
    }
}
