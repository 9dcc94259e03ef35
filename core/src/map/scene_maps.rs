//! The maps that a scene has made or changed. They are part of its state.

use std::cell::{RefCell, RefMut};
use std::sync::Arc;

use super::asset::not_loaded;
use super::level::MapId;
use super::model::TileMap;
use crate::assets::Assets;
use crate::error::{Error, Result};
use crate::hash::StateHasher;

/// In a cell, so that a game can hold a map to change while it uses the rest of its context.
#[derive(Clone, Debug, Default)]
pub(crate) struct SceneMaps(RefCell<Vec<TileMap>>);

impl SceneMaps {
    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }

    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self(RefCell::new(self.0.try_borrow().map_err(|_| in_use())?.clone())))
    }

    /// The scene's own version of a map, if it has one.
    pub fn own(&self, id: MapId, assets: &Assets) -> Option<TileMap> {
        let maps = self.0.borrow();
        position(&maps, id, assets).map(|index| maps[index].clone())
    }

    pub fn get(&self, id: MapId, assets: &Assets) -> Result<TileMap> {
        drop(self.0.try_borrow().map_err(|_| in_use())?);
        self.own(id, assets).map_or_else(|| assets.map(id), Ok)
    }

    pub fn get_mut(&self, id: MapId, assets: &Assets) -> Result<RefMut<'_, TileMap>> {
        let mut maps = self.0.try_borrow_mut().map_err(|_| in_use())?;
        let index = position(&maps, id, assets).unwrap_or(maps.len());
        if index == maps.len() {
            maps.push(assets.loaded_map(id).ok_or_else(|| not_loaded(id))?.map.clone());
        }
        Ok(RefMut::map(maps, |maps| &mut maps[index]))
    }

    pub fn set(&self, name: &str, mut map: TileMap, assets: &Assets) -> Result {
        let mut maps = self.0.try_borrow_mut().map_err(|_| in_use())?;
        let path = assets.loaded_map(name.into()).map_or(name, |loaded| &loaded.map.0.path);
        let data = Arc::make_mut(&mut map.0);
        data.id = path.into();
        data.path = path.to_owned();
        maps.retain(|other| other.id() != map.id());
        maps.push(map);
        Ok(())
    }

    /// A scene that has none adds nothing.
    pub fn hash(&self, hasher: &mut StateHasher) {
        self.0.borrow().iter().for_each(|map| _ = hasher.add(map));
    }
}

fn position(maps: &[TileMap], id: MapId, assets: &Assets) -> Option<usize> {
    let find = |id: MapId| maps.iter().position(|map| map.id() == id);
    // A level of LDtk has several names.
    find(id).or_else(|| find(assets.loaded_map(id).filter(|_| !maps.is_empty())?.map.id()))
}

fn in_use() -> Error {
    Error::new("a map from `map_mut` is still held; let it go before asking for a map again")
}
