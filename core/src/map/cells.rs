//! The tiles of one layer, in short strips that are sorted in draw order.
//!
//! Only strips that hold a tile exist, so memory follows the content. The strips in view are found
//! by binary search, so the cost of a frame follows the view.

use std::ops::{Range, RangeInclusive};

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::grid::{Grid, MAX_COORDINATE, Place};
use super::placed::Placed;
use crate::math::rect::Rect;

const STRIP_CELLS: i32 = 16;

type Slots = [Option<Placed>; STRIP_CELLS as usize];

pub(super) struct Cells {
    /// Each line that has tiles, with its part of `strips`.
    lines: Vec<(i32, Range<usize>)>,
    /// Each strip with its first slot.
    strips: Vec<(i32, Slots)>,
    /// The box around every tile's picture, from its cell's anchor.
    reach: Rect,
}

/// The cells of a layer while it is read, in any order.
#[derive(Default)]
pub(super) struct CellsBuilder(FxHashMap<Place, Slots>);

impl CellsBuilder {
    pub fn set(&mut self, (line, slot): Place, placed: Placed) {
        let inside = slot.rem_euclid(STRIP_CELLS);
        self.0.entry((line, slot - inside)).or_default()[inside as usize] = Some(placed);
    }

    /// How many cells there is room for.
    pub fn capacity(&self) -> u64 {
        self.0.len() as u64 * STRIP_CELLS as u64
    }

    pub fn finish(self, reach: Rect) -> Cells {
        let mut sorted: Vec<(Place, Slots)> = self.0.into_iter().collect();
        sorted.sort_unstable_by_key(|(place, _)| *place);
        let mut cells = Cells { lines: Vec::new(), strips: Vec::with_capacity(sorted.len()), reach };
        for line in sorted.chunk_by(|(a, _), (b, _)| a.0 == b.0) {
            let start = cells.strips.len();
            cells.lines.push((line[0].0.0, start..start + line.len()));
            cells.strips.extend(line.iter().map(|&((_, first), slots)| (first, slots)));
        }
        cells
    }
}

impl Cells {
    pub fn get(&self, grid: &Grid, cell: IVec2) -> Option<Placed> {
        if cell.saturating_mul(cell.signum()).max_element() > MAX_COORDINATE {
            return None;
        }
        let (line, slot) = grid.place(cell);
        let (_, range) = within(&self.lines, line..=line).first()?;
        let (first, slots) = within(&self.strips[range.clone()], slot - (STRIP_CELLS - 1)..=slot).first()?;
        slots[(slot - first) as usize]
    }

    /// Every tile, in draw order.
    pub fn iter<'a>(&'a self, grid: &'a Grid) -> impl Iterator<Item = (IVec2, Placed)> + 'a {
        self.lines.iter().flat_map(move |(line, range)| {
            let tiles = self.strips[range.clone()].iter().flat_map(occupied);
            tiles.map(move |(slot, placed)| (grid.cell((*line, slot)), placed))
        })
    }

    /// Gives the anchor of each tile that may touch `view`, in draw order.
    pub fn near(&self, grid: &Grid, view: Rect, mut found: impl FnMut(Vec2, Placed)) {
        let (low, high) = (view.min - self.reach.max, view.max - self.reach.min);
        let step = grid.step();
        let lines = steps(low.y, high.y, grid.anchor(grid.cell((0, 0))).y, step.y);
        for (line, range) in within(&self.lines, lines) {
            let slots = steps(low.x, high.x, grid.anchor(grid.cell((*line, 0))).x, step.x);
            let firsts = slots.start().saturating_sub(STRIP_CELLS - 1)..=*slots.end();
            for strip in within(&self.strips[range.clone()], firsts) {
                for (slot, placed) in occupied(strip).filter(|(slot, _)| slots.contains(slot)) {
                    found(grid.anchor(grid.cell((*line, slot))), placed);
                }
            }
        }
    }
}

fn occupied((first, slots): &(i32, Slots)) -> impl Iterator<Item = (i32, Placed)> {
    (*first..).zip(slots).filter_map(|(slot, placed)| Some((slot, (*placed)?)))
}

/// The numbers of steps from `start` that may land between `low` and `high`.
fn steps(low: f32, high: f32, start: f32, step: f32) -> RangeInclusive<i32> {
    let (a, b) = ((low - start) / step, (high - start) / step);
    a.min(b).floor() as i32..=a.max(b).ceil() as i32
}

fn within<T>(sorted: &[(i32, T)], keys: RangeInclusive<i32>) -> &[(i32, T)] {
    let rest = &sorted[sorted.partition_point(|(key, _)| key < keys.start())..];
    &rest[..rest.partition_point(|(key, _)| key <= keys.end())]
}
