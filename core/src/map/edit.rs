//! Making a map, and changing its cells.

use std::sync::Arc;

use glam::{IVec2, UVec2};

use super::cells::{CellsBuilder, MAX_CELLS, is_inside, is_within_limit};
use super::grid::{Grid, MAX_COORDINATE, Orientation};
use super::layer::{Content, MapLayer};
use super::model::{MapData, TileMap, chunks_around};
use super::placed::Placed;
use super::tile::{TileId, TileKind};
use super::tileset::Tileset;
use crate::error::{Error, Result};
use crate::hash::StateHasher;
use crate::math::rect::Rect;
use crate::name::Name;

/// Making and changing. [`Context::set_map`](crate::Context::set_map) and
/// [`Context::map_mut`](crate::Context::map_mut) put these to work in a scene.
impl TileMap {
    /// An orthogonal map of `size` cells, each of `tile` pixels, with no layers yet.
    ///
    /// ```
    /// # use phosphor2d::map::Tileset;
    /// # use phosphor2d::prelude::*;
    /// # fn init(cx: &mut Context) -> Result {
    /// let tiles = Tileset::new(cx.assets, "tiles.png", uvec2(16, 16))?;
    /// let mut map = TileMap::new(uvec2(40, 30), uvec2(16, 16))?.with_tileset(tiles).with_layer("walls");
    /// map.set_tile("walls", ivec2(3, 4), ("tiles.png", 7))?;
    /// cx.set_map("room", map)?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If it would have more than 2²⁵ cells, or a cell's side is 0 or over 16,384.
    pub fn new(size: UVec2, tile: UVec2) -> Result<Self> {
        Self::oriented(Orientation::Orthogonal, size, tile)
    }

    /// As [`new`](Self::new), in any orientation. Odd rows are the shifted ones, and hexagons have a corner on top.
    ///
    /// # Errors
    /// As [`new`](Self::new).
    pub fn oriented(orientation: Orientation, size: UVec2, tile: UVec2) -> Result<Self> {
        if size.as_u64vec2().element_product() > MAX_CELLS || size.max_element() > MAX_COORDINATE as u32 {
            return Err(Error::new(format!(
                "cannot make a map of {}×{} cells: the limit is {MAX_CELLS}",
                size.x, size.y
            )));
        }
        let grid = Grid::plain(orientation, tile, size.y).map_err(|error| error.context("cannot make a map"))?;
        Ok(Self(Arc::new(MapData::new("the new map", grid, (IVec2::ZERO, size)))))
    }

    /// With an empty tile layer in front of the others.
    pub fn with_layer(mut self, name: &str) -> Self {
        let map = Arc::make_mut(&mut self.0);
        let cells = CellsBuilder::default().finish(map.grid, map.extent, Rect::default());
        map.layers.push(MapLayer::new(name, Content::Tiles(cells)));
        self
    }

    /// With one more tileset for its cells to show.
    pub fn with_tileset(mut self, tileset: Tileset) -> Self {
        let map = Arc::make_mut(&mut self.0);
        let tileset = Arc::new(Tileset { serial: map.tilesets.len(), ..tileset });
        map.tilesets = map.tilesets.iter().cloned().chain([tileset]).collect();
        self
    }

    /// Whether a cell is inside the map.
    pub fn contains(&self, cell: IVec2) -> bool {
        is_inside(cell, self.0.extent)
    }

    /// Puts a tile in a cell, in place of what was there. An infinite map grows to hold it.
    ///
    /// # Errors
    /// If there is no such tile layer, tileset or tile, or the cell is outside the map.
    pub fn set_tile(&mut self, layer: &str, cell: IVec2, tile: impl Into<TileId>) -> Result {
        let layer = self.tile_layer(layer)?.0;
        let placed = self.place_id(tile.into())?;
        self.put(layer, cell, Some(placed))
    }

    /// Empties a cell. One that is outside the map is empty already.
    ///
    /// # Errors
    /// If there is no such tile layer.
    pub fn remove_tile(&mut self, layer: &str, cell: IVec2) -> Result {
        self.put(self.tile_layer(layer)?.0, cell, None)
    }

    /// Sets the value of a cell in an IntGrid layer. The tiles that LDtk's rules put there stay, unless the value is
    /// 0, which empties the cell. A [`Terrain`](super::Terrain) sets both.
    ///
    /// # Errors
    /// If there is no such IntGrid layer or value, or the cell is outside the map.
    pub fn set_value(&mut self, layer: &str, cell: IVec2, value: i32) -> Result {
        let (index, cells) = self.tile_layer(layer)?;
        let problem = |what: String| Error::new(format!("the layer \"{layer}\" of {} {what}", self.0.path));
        let values = self.layers()[index].values.as_ref().ok_or_else(|| problem("is no IntGrid".into()))?;
        if value == 0 {
            return self.put(index, cell, None);
        }
        let plain =
            values.iter().find(|kind| kind.value == value).ok_or_else(|| problem(format!("has no value {value}")))?;
        // A layer that has no tiles shows each value as its colour.
        let old = cells.get(cell).filter(|_| plain.stack.is_empty());
        let kind = old.map_or_else(|| plain.clone(), |old| self.0.kinds[old].with_value(plain));
        let placed = self.place(&Arc::new(kind), old.map_or(0, Placed::flip_bits))?;
        self.put(index, cell, Some(placed))
    }

    pub(super) fn place_id(&mut self, tile: TileId) -> Result<Placed> {
        let MapData { path, tilesets, kinds, .. } = &*self.0;
        let Some(tileset) = tilesets.iter().find(|tileset| Name::new(&tileset.name) == tile.tileset) else {
            return Err(Error::new(format!("{path} has no tileset {:?}; it has {tilesets:?}", tile.tileset)));
        };
        if let Some(index) = kinds.find(tileset.key(tile.id)) {
            return Ok(Placed::new(index, tile.flips.bits()));
        }
        let missing =
            || Error::new(format!("the tileset \"{}\" has no tile {}, or no frame of it", tileset.name, tile.id));
        let kind = tileset.kind(tile.id)?.ok_or_else(missing)?;
        self.place(&Arc::new(kind), tile.flips.bits())
    }

    pub(super) fn place(&mut self, kind: &Arc<TileKind>, flips: u32) -> Result<Placed> {
        let index = match self.0.kinds.find(kind.key) {
            Some(index) => index,
            None => Arc::make_mut(&mut Arc::make_mut(&mut self.0).kinds).add(Arc::clone(kind))?,
        };
        Ok(Placed::new(index, flips))
    }

    /// `layer` is the index of a tile layer.
    pub(super) fn put(&mut self, layer: usize, cell: IVec2, new: Option<Placed>) -> Result {
        let Some(cells) = self.layers()[layer].cells() else { return Ok(()) };
        let old = cells.get(cell);
        if old == new {
            return Ok(());
        }
        if new.is_some() && !cells.contains(cell) {
            self.grow_to(cell)?;
        }
        let MapData { layers, kinds, .. } = Arc::make_mut(&mut self.0);
        let Some(cells) = layers[layer].cells_mut() else { return Ok(()) };
        // The digest is a sum over cells, so it depends on what they hold and not on how that came about.
        let share = |placed: Placed| {
            StateHasher::default().add(&cell).add(&kinds[placed].key).add(&placed.flip_bits()).finish()
        };
        cells.digest = cells.digest.wrapping_add(new.map_or(0, share)).wrapping_sub(old.map_or(0, share));
        if let Some(placed) = new {
            cells.reach = cells.reach.union(kinds[placed].reach(&cells.grid, placed.flips(&cells.grid)));
        }
        cells.set(cell, new);
        Ok(())
    }

    fn grow_to(&mut self, cell: IVec2) -> Result {
        if !(self.0.is_infinite && is_within_limit(cell)) {
            return Err(Error::new(format!("the cell ({}, {}) is outside {self:?}", cell.x, cell.y)));
        }
        let map = Arc::make_mut(&mut self.0);
        let (first, count) = map.extent;
        map.set_extent(chunks_around(cell.min(first), cell.max(first + count.as_ivec2() - 1)));
        map.bounds = map.bounds.union(map.grid.frame(map.extent));
        Ok(())
    }
}

impl TileKind {
    /// The same picture with the value and the class of `plain`.
    pub(super) fn with_value(&self, plain: &Self) -> Self {
        // A key is its picture's plus its value's, so taking one value out and another in leaves no trace.
        let key = self.key.wrapping_sub(value_key(self.value)).wrapping_add(value_key(plain.value));
        Self { key, value: plain.value, class: plain.class.clone(), is_decoration: plain.is_decoration, ..self.clone() }
    }
}

fn value_key(value: i32) -> u64 {
    if value == 0 { 0 } else { StateHasher::default().add(&value).finish() }
}
