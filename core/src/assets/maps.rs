//! Tiled maps as assets.

use super::{Assets, TextureId};
use crate::error::{Error, Result};
use crate::image::Image;
use crate::name::named_id;
use crate::tilemap::TileMap;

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
        self.maps.get(&id)
    }

    pub(super) fn set_map(&mut self, path: &str, (map, images): (TileMap, Vec<(String, Image)>)) {
        map.warnings().iter().for_each(|warning| self.diagnostics.report(format_args!("{path}: {warning}")));
        let textures: Vec<TextureId> = images.into_iter().map(|(name, image)| self.add_texture(&name, image)).collect();
        let version: u32 = self.loaded_map(path.into()).map_or(0, |old| old.version + 1);
        self.maps.insert(path.into(), LoadedMap { map, textures, version });
    }
}
