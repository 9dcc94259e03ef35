//! Tiles that are picked by their neighbours.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use glam::{IVec2, ivec2};

use super::cells::Cells;
use super::grid::Orientation;
use super::model::TileMap;
use super::placed::Placed;
use super::tile::{TileId, TileKind};
use crate::error::{Error, Result};
use crate::name::Name;

/// A neighbourhood has a bit for each of these: clockwise from the top.
const AROUND: [IVec2; 8] =
    [ivec2(0, -1), ivec2(1, -1), ivec2(1, 0), ivec2(1, 1), ivec2(0, 1), ivec2(-1, 1), ivec2(-1, 0), ivec2(-1, -1)];
const SIDES: u8 = 0b0101_0101;

/// A kind of ground, such as rock or water, whose cells pick their tiles by their neighbours. It is for
/// [`TileMap::paint`] and [`TileMap::erase`], in orthogonal and isometric maps. A clone is cheap.
///
/// All that is outside the map counts as the terrain. Where it has no tile for a neighbourhood, the nearest serves.
///
/// ```
/// # use phosphor2d::map::Terrain;
/// # use phosphor2d::prelude::*;
/// # fn blast(cx: &mut Context, at: Vec2) -> Result {
/// let rock = Terrain::like(&cx.map("cave.tmx")?, "walls", "")?; // Once, since it looks at every cell.
/// let mut map = cx.map_mut("cave.tmx")?;
/// let cell = map.cell_at(at);
/// map.erase("walls", cell, &rock)?;
/// # Ok(()) }
/// ```
#[derive(Clone)]
pub struct Terrain(Arc<Rules>);

enum Rules {
    /// Ids of one tileset, by neighbourhood.
    Listed(Name, Vec<(u8, u32)>),
    /// A class, and what the cells that are not of it and those that are look like.
    Learnt(String, [Vec<(u8, FlippedTile)>; 2]),
}

/// With its flips.
type FlippedTile = Option<(Arc<TileKind>, u32)>;

impl Terrain {
    /// Sixteen tiles in a row from `first`. To that id, a neighbour above adds 1, one to the right 2, one below 4 and
    /// one to the left 8.
    pub fn sides(tileset: &str, first: u32) -> Self {
        let spread = |sides: u8| (0..4).map(|side| (sides >> side & 1) << (2 * side)).sum();
        Self::new(tileset, (0..16).map(|sides| (spread(sides), first.saturating_add(sides.into()))))
    }

    /// Ids by neighbourhood, such as the 47 of a blob set. A neighbourhood is a sum: the cell above adds 1, the one at
    /// the top right 2, and so on clockwise to 128. A corner counts only between two sides.
    pub fn new(tileset: &str, tiles: impl IntoIterator<Item = (u8, u32)>) -> Self {
        Self(Arc::new(Rules::Listed(Name::new(tileset), tiles.into_iter().collect())))
    }

    /// The tiles of one class in a layer, as its author used them: each neighbourhood gets what it most often has
    /// there. So this follows Tiled's terrain sets and LDtk's rules alike, with what they put in the open cells beside
    /// the terrain. The class of an IntGrid's cell is its value's name, or else the number.
    ///
    /// # Errors
    /// If there is no such tile layer, or it has no tile of that class.
    pub fn like(map: &TileMap, layer: &str, class: &str) -> Result<Self> {
        let cells = map.tile_layer(layer)?.1;
        let kinds = &map.0.kinds;
        let probe = Self(Arc::new(Rules::Learnt(class.to_owned(), Default::default())));
        let tiles = cells.iter().map(|(cell, _)| cell);
        let mut near: Vec<IVec2> =
            tiles.flat_map(|cell| AROUND.map(|step| cell + step).into_iter().chain([cell])).collect();
        near.sort_unstable_by_key(|cell| (cell.y, cell.x));
        near.dedup();
        // By whether it is the terrain, its neighbourhood, and what it holds.
        let mut counts: BTreeMap<(bool, u8, Option<Placed>), usize> = BTreeMap::new();
        for cell in near.into_iter().filter(|&cell| cells.contains(cell)) {
            let is_in = probe.has(map, cells, cell);
            if is_in || cells.get(cell).is_none_or(|placed| kinds[placed].is_decoration) {
                *counts.entry((is_in, probe.neighbourhood(map, cells, cell), cells.get(cell))).or_default() += 1;
            }
        }
        let mut counts: Vec<_> = counts.into_iter().collect();
        counts.sort_by_key(|&((is_in, around, _), count)| (is_in, around, Reverse(count)));
        counts.dedup_by_key(|&mut ((is_in, around, _), _)| (is_in, around));
        // A cell that is far from the terrain is bare, whatever else the layer has in the open.
        let mut looks = [vec![(0, None)], Vec::new()];
        for ((is_in, around, placed), _) in counts {
            let look = placed.map(|placed| (Arc::clone(&kinds[placed]), placed.flip_bits()));
            looks[usize::from(is_in)].push((around, look));
        }
        if looks[1].is_empty() {
            return Err(Error::new(format!(
                "the layer \"{layer}\" of {} has no tile of the class \"{class}\"",
                map.0.path
            )));
        }
        Ok(Self(Arc::new(Rules::Learnt(class.to_owned(), looks))))
    }

    fn has(&self, map: &TileMap, cells: &Cells, cell: IVec2) -> bool {
        let Some(kind) = cells.get(cell).map(|placed| &map.0.kinds[placed]) else {
            return !cells.contains(cell) && !map.0.is_infinite;
        };
        match &*self.0 {
            Rules::Listed(tileset, ids) => {
                ids.iter().any(|&(_, id)| id == kind.id) && Name::new(&kind.tileset) == *tileset
            }
            Rules::Learnt(class, _) => !cells.contains(cell) || (!kind.is_decoration && kind.class == *class),
        }
    }

    fn neighbourhood(&self, map: &TileMap, cells: &Cells, cell: IVec2) -> u8 {
        without_lone_corners(self.bits(map, cells, cell))
    }

    fn bits(&self, map: &TileMap, cells: &Cells, cell: IVec2) -> u8 {
        (0..8).map(|bit| u8::from(self.has(map, cells, cell.saturating_add(AROUND[bit]))) << bit).sum()
    }

    fn pick(&self, map: &mut TileMap, is_in: bool, around: u8) -> Result<Option<Placed>> {
        match &*self.0 {
            Rules::Listed(tileset, ids) => {
                let tile = nearest(ids, around)
                    .filter(|_| is_in)
                    .map(|&id| TileId { tileset: *tileset, ..TileId::new("", id) });
                tile.map(|tile| map.place_id(tile)).transpose()
            }
            Rules::Learnt(_, looks) => {
                let look = nearest(&looks[usize::from(is_in)], around).and_then(Option::as_ref);
                look.map(|(kind, flips)| map.place(kind, *flips)).transpose()
            }
        }
    }
}

/// Terrain.
impl TileMap {
    /// Makes a cell a part of `terrain`, and gives it and its neighbours the tiles that then fit.
    ///
    /// # Errors
    /// If there is no such tile layer, the map lacks the terrain's tiles, the cell is outside it, or it is staggered
    /// or hexagonal.
    pub fn paint(&mut self, layer: &str, cell: IVec2, terrain: &Terrain) -> Result {
        self.set_terrain(layer, cell, terrain, true)
    }

    /// Takes `terrain` out of a cell, and gives its neighbours the tiles that then fit. A cell that holds anything
    /// else, or is outside the map, stays as it is.
    ///
    /// # Errors
    /// As [`paint`](Self::paint).
    pub fn erase(&mut self, layer: &str, cell: IVec2, terrain: &Terrain) -> Result {
        self.set_terrain(layer, cell, terrain, false)
    }

    fn set_terrain(&mut self, layer: &str, cell: IVec2, terrain: &Terrain, is_in: bool) -> Result {
        let (index, cells) = self.tile_layer(layer)?;
        if matches!(self.orientation(), Orientation::Staggered | Orientation::Hexagonal) {
            return Err(Error::new(format!("a terrain needs an orthogonal or isometric map, which {self:?} is not")));
        }
        let is_confirmed = if cells.contains(cell) { terrain.has(self, cells, cell) == is_in } else { !is_in };
        if is_confirmed {
            return Ok(());
        }
        let mut changes = vec![(cell, is_in, terrain.neighbourhood(self, cells, cell))];
        for (bit, step) in AROUND.into_iter().enumerate() {
            let other = cell.saturating_sub(step);
            let before = terrain.bits(self, cells, other);
            let after = without_lone_corners(before & !(1 << bit) | u8::from(is_in) << bit);
            let is_other_in = terrain.has(self, cells, other);
            let is_open = cells.get(other).is_none_or(|placed| self.0.kinds[placed].is_decoration);
            let is_dressed = is_open && matches!(*terrain.0, Rules::Learnt(..));
            // One whose edges stay as they were keeps the variant that its author gave it.
            if cells.contains(other) && (is_other_in || is_dressed) && after != without_lone_corners(before) {
                changes.push((other, is_other_in, after));
            }
        }
        // All are picked before any is put, so that an error changes no cell.
        let pick = |(cell, is_in, around): (IVec2, bool, u8)| Ok((cell, terrain.pick(self, is_in, around)?));
        let picked: Vec<(IVec2, Option<Placed>)> = changes.into_iter().map(pick).collect::<Result<_>>()?;
        picked.into_iter().try_for_each(|(cell, placed)| self.put(index, cell, placed))
    }
}

fn without_lone_corners(bits: u8) -> u8 {
    bits & (SIDES | bits.rotate_left(1) & bits.rotate_right(1))
}

/// A side that differs counts for more than all the corners.
fn nearest<T>(known: &[(u8, T)], around: u8) -> Option<&T> {
    let distance = |other: u8| (((other ^ around) & SIDES).count_ones(), (other ^ around).count_ones());
    known.iter().min_by_key(|(other, _)| distance(*other)).map(|(_, value)| value)
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Rules::Listed(tileset, ids) => write!(f, "Terrain({} tiles of {tileset:?})", ids.len()),
            Rules::Learnt(class, looks) => write!(f, "Terrain({} tiles of the class {class:?})", looks[1].len()),
        }
    }
}
