//! The colliders of a tile layer that changes. They are made in square patches, so a change remakes only those near it.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use glam::{IVec2, ivec2};

use super::cells::Cells;
use super::collision::Colliders;
use super::grid::Orientation;
use super::layer::MapLayer;
use super::model::TileMap;
use crate::collision::{Outline, StaticColliders};
use crate::diagnostics::Diagnostics;
use crate::math::rect::Rect;

const PATCH_SIDE: i32 = 16;

/// Which shapes of a layer are solid, and how.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Selection {
    pub layer: String,
    pub classes: Vec<String>,
    pub takes_outlines: bool,
    /// The bits of the collision layers.
    pub bits: u32,
}

impl Selection {
    pub fn boxes(&self, found: &Colliders) -> impl Iterator<Item = (Rect, bool, u32)> {
        found.rects.iter().map(|tile| (tile.rect, tile.one_way, self.bits))
    }

    pub fn outlines(&self, found: Colliders) -> Vec<Outline> {
        let rects = found.rects.iter().map(|tile| Outline { one_way: tile.one_way, ..Outline::rect(tile.rect) });
        rects.chain(found.outlines).map(|outline| outline.layer(self.bits)).collect()
    }

    /// The colliders of `map`, from those of an `earlier` map where the two are alike. None if it has no such tile layer.
    pub fn patches(
        &self,
        map: &TileMap,
        earlier: Option<(&TileMap, &StaticColliders)>,
        diagnostics: &Diagnostics,
    ) -> Option<StaticColliders> {
        let layer = map.layer(&self.layer)?;
        let cells = layer.cells()?;
        let start = earlier.and_then(|(old_map, colliders)| {
            let old = old_map.layer(&self.layer)?;
            let old_cells = old.cells().filter(|old| (old.grid, old.extent) == (cells.grid, cells.extent))?;
            let is_alike = (old.offset, &old.properties) == (layer.offset, &layer.properties);
            (is_alike && map.0.kinds.grew_from(&old_map.0.kinds)).then_some((old_cells, colliders))
        });
        let (first, count) = cells.extent;
        let patch_of =
            |cell: IVec2| (cell - first).clamp(IVec2::ZERO, (count.as_ivec2() - 1).max(IVec2::ZERO)) / PATCH_SIDE;
        let mut stale: BTreeSet<[i32; 2]> = BTreeSet::new();
        match start {
            Some((old, _)) => cells.differences(old, |cell| {
                let corners = [ivec2(-1, -1), ivec2(1, -1), ivec2(-1, 1), ivec2(1, 1)];
                stale.extend(corners.map(|corner| patch_of(cell + corner * margin(cells)).to_array()));
            }),
            None => stale.extend(cells.iter().map(|(cell, _)| patch_of(cell).to_array())),
        }
        let depth = patch_of(first.saturating_add_unsigned(count)).max_element().max(1).ilog(4) + 1;
        let remake =
            |patch: IVec2| (key(patch, depth), self.patch(map, layer, cells, first + patch * PATCH_SIDE, diagnostics));
        let mut changes: Vec<(u64, StaticColliders)> = stale.into_iter().map(IVec2::from).map(remake).collect();
        changes.sort_unstable_by_key(|(key, _)| *key);
        Some(start.map_or(&StaticColliders::default(), |(_, colliders)| colliders).with_parts(depth, &changes))
    }

    fn patch(
        &self,
        map: &TileMap,
        layer: &MapLayer,
        cells: &Cells,
        corner: IVec2,
        diagnostics: &Diagnostics,
    ) -> StaticColliders {
        let is_own = |cell: IVec2| cell.cmpge(corner).all() && cell.cmplt(corner + PATCH_SIDE).all();
        let span =
            |start: i32| -> RangeInclusive<i32> { start - margin(cells)..=start + PATCH_SIDE - 1 + margin(cells) };
        // The cells around it say which of its edges are inside a wall.
        let [own, around] = [true, false].map(|wants_own| {
            let mut get = cells.getter();
            let all = span(corner.y).flat_map(|y| span(corner.x).map(move |x| ivec2(x, y)));
            let tiles = all.filter(|&cell| is_own(cell) == wants_own).filter_map(|cell| Some((cell, get(cell)?)));
            map.solids_of_cells(layer, &cells.grid, tiles, self.takes_outlines, &self.classes)
        });
        own.skipped.iter().for_each(|message| diagnostics.report(message));
        if self.takes_outlines {
            StaticColliders::outlines_among(self.outlines(own), self.outlines(around))
        } else {
            StaticColliders::boxes_among(self.boxes(&own).collect(), around.rects.iter().map(|tile| tile.rect))
        }
    }
}

/// How many columns or rows away a cell can be that touches another.
fn margin(cells: &Cells) -> i32 {
    if matches!(cells.grid.orientation, Orientation::Staggered | Orientation::Hexagonal) { 2 } else { 1 }
}

/// The way to a patch through groups of 4×4, with a hexadecimal digit for each.
fn key(patch: IVec2, depth: u32) -> u64 {
    let digit = |level: u32| (patch >> (2 * level) & 3).dot(ivec2(1, 4)) as u64;
    (0..depth).map(|level| digit(level) << (4 * level)).sum()
}
