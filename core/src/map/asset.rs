//! Maps as assets.

use super::level::MapId;
use super::model::TileMap;
use crate::assets::Assets;
use crate::error::{Error, Result};
use crate::name::Name;

#[derive(Debug)]
pub(crate) struct LoadedMap {
    pub map: TileMap,
    /// How many times a reload has changed the map.
    pub version: u32,
}

/// All that one file gave.
pub(super) struct MapFile {
    pub maps: Vec<TileMap>,
    /// A digest of what the simulation can see: everything but the colours of the images.
    pub gameplay: u64,
}

/// Maps.
impl Assets {
    /// A map as it was [loaded](Self::load), for its objects and properties. It is cheap to clone.
    /// [`Context::map`](crate::Context::map) gives it with a scene's changes.
    ///
    /// A level of an LDtk project is `path#level`, `path#world/level` or `path#iid`. The path alone is the first.
    ///
    /// # Errors
    /// If it is not loaded.
    pub fn map(&self, map: impl Into<MapId>) -> Result<TileMap> {
        let id: MapId = map.into();
        self.loaded_map(id).map(|loaded| loaded.map.clone()).ok_or_else(|| not_loaded(id))
    }

    /// All the levels of a [loaded](Self::load) LDtk project, in file order. A Tiled map gives itself.
    ///
    /// # Errors
    /// If it is not loaded.
    pub fn levels(&self, path: &str) -> Result<&[TileMap]> {
        self.value(Name::new(path)).map(|file: &MapFile| file.maps.as_slice()).ok_or_else(|| not_loaded(path.into()))
    }

    pub(crate) fn loaded_map(&self, id: MapId) -> Option<&LoadedMap> {
        self.value(id.0)
    }
}

pub(super) fn not_loaded(id: MapId) -> Error {
    Error::new(format!("the map {id:?} is not loaded"))
}
