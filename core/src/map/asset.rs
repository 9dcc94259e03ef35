//! Tiled maps as assets.

use std::borrow::Cow;
use std::cell::RefCell;
use std::hash::BuildHasher;

use glam::UVec2;
use rustc_hash::FxBuildHasher;

use super::model::TileMap;
use crate::assets::{Assets, ReadFile, TextureId};
use crate::error::{Error, Result};
use crate::image::Image;
use crate::name::named_id;

named_id! {
    /// Names a [`TileMap`].
    MapId
}

#[derive(Debug)]
pub(crate) struct LoadedMap {
    pub map: TileMap,
    /// For each of the map's images.
    pub textures: Vec<TextureId>,
    /// How many times a reload has changed the map.
    pub version: u32,
    gameplay: u64,
}

/// What a map's files hold.
struct MapFiles {
    map: TileMap,
    images: Vec<(String, Image)>,
    /// A digest of what the simulation can see: everything but the colours of the images.
    gameplay: u64,
}

impl MapFiles {
    fn load(path: &str, read: &dyn Fn(&str) -> Result<Vec<u8>>) -> Result<Self> {
        let digests: RefCell<Vec<(String, u64)>> = RefCell::default();
        let (map, images) = TileMap::load(path, &|file| {
            read(file).inspect(|bytes| digests.borrow_mut().push((file.to_owned(), FxBuildHasher.hash_one(bytes))))
        })?;
        // An image is named by its path, with a suffix if the map changes it.
        let is_image = |file: &str| {
            let mut suffixes = images.iter().filter_map(|(name, _)| name.strip_prefix(file));
            suffixes.any(|suffix| suffix.is_empty() || suffix.starts_with('#'))
        };
        let mut documents = digests.take();
        documents.retain(|(file, _)| !is_image(file));
        let sizes: Vec<UVec2> = images.iter().map(|(_, image)| image.size()).collect();
        Ok(Self { map, images, gameplay: FxBuildHasher.hash_one((documents, sizes)) })
    }
}

/// Maps.
impl Assets {
    /// A map that has been [loaded](Self::load), for its objects and properties. It is cheap to clone.
    ///
    /// # Errors
    /// If it is not loaded.
    pub fn map(&self, map: impl Into<MapId>) -> Result<TileMap> {
        let id: MapId = map.into();
        self.loaded_map(id)
            .map(|loaded| loaded.map.clone())
            .ok_or_else(|| Error::new(format!("the map {id:?} is not loaded")))
    }

    pub(crate) fn loaded_map(&self, id: MapId) -> Option<&LoadedMap> {
        self.value(id.0)
    }

    /// Returns whether it differs from the map that it replaces by more than a repaint.
    pub(crate) fn import_map(&mut self, path: &str, read: ReadFile) -> Result<bool> {
        let MapFiles { map, images, gameplay } = MapFiles::load(path, &|file| read(file).map(Cow::into_owned))?;
        map.warnings().iter().for_each(|warning| self.diagnostics().report(format_args!("{path}: {warning}")));
        let textures: Vec<TextureId> = images.iter().map(|(name, _)| name.as_str().into()).collect();
        let mut repaint_tells = false;
        for (name, image) in images {
            repaint_tells |= self.import_texture(&name, image);
        }
        let old = self.loaded_map(path.into());
        let changed = old.is_none_or(|old| old.gameplay != gameplay);
        let version = old.map_or(0, |old| old.version + u32::from(changed));
        self.set_value(path, LoadedMap { map, textures, version, gameplay });
        Ok(changed || repaint_tells)
    }
}
