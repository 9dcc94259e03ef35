//! The tiles of one layer, in short strips that are sorted in draw order.
//!
//! Only strips that hold a tile exist, so memory follows the content. The strips in view are found
//! by binary search, so the cost of a frame follows the view. Copies share each line, and each band of lines, until
//! it is changed, so the cost of a change and of a snapshot does not follow the map.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;

use super::grid::{Grid, MAX_COORDINATE, Place};
use super::placed::Placed;
use crate::math::rect::Rect;

/// The most cells in all tile layers of a file together.
pub(super) const MAX_CELLS: u64 = 1 << 25;
const STRIP_CELLS: i32 = 16;
const BAND_LINES: i32 = 32;

type Slots = [Option<Placed>; STRIP_CELLS as usize];
/// Strips by their first slots.
type Line = Sorted<Slots>;
/// Lines that follow each other.
pub(super) type Strip = Sorted<Line>;

#[derive(Clone)]
pub(super) struct Cells {
    pub grid: Grid,
    /// The first cell and the number of cells.
    pub extent: (IVec2, UVec2),
    /// The box around every tile's picture, from its cell's anchor.
    pub reach: Rect,
    /// Stands for how the cells differ from the file's.
    pub digest: u64,
    bands: Sorted<Strip>,
}

/// The cells of a layer while it is read, in any order.
#[derive(Default)]
pub(super) struct CellsBuilder {
    strips: Vec<(Place, Slots)>,
    indices: FxHashMap<Place, usize>,
    /// The strip that was written last, which is most often the next too.
    last: usize,
}

impl CellsBuilder {
    #[inline]
    pub fn set(&mut self, (line, slot): Place, placed: Placed) {
        let inside = slot.rem_euclid(STRIP_CELLS);
        let strip = (line, slot - inside);
        if self.strips.get(self.last).is_none_or(|(last, _)| *last != strip) {
            self.last = *self.indices.entry(strip).or_insert(self.strips.len());
            if self.last == self.strips.len() {
                self.strips.push((strip, Slots::default()));
            }
        }
        self.strips[self.last].1[inside as usize] = Some(placed);
    }

    /// How many cells there is room for.
    pub fn capacity(&self) -> u64 {
        self.strips.len() as u64 * STRIP_CELLS as u64
    }

    pub fn finish(mut self, grid: Grid, extent: (IVec2, UVec2), reach: Rect) -> Cells {
        self.strips.sort_unstable_by_key(|(place, _)| *place);
        let mut cells = Cells { grid, extent, reach, digest: 0, bands: Sorted::default() };
        for line in self.strips.chunk_by(|(a, _), (b, _)| a.0 == b.0) {
            let strips = line.iter().map(|&((_, first), slots)| (first, slots));
            *cells.line_mut(line[0].0.0) = Sorted(Arc::new(strips.collect()));
        }
        cells
    }
}

impl Cells {
    pub fn contains(&self, cell: IVec2) -> bool {
        is_inside(cell, self.extent)
    }

    pub fn get(&self, cell: IVec2) -> Option<Placed> {
        self.getter()(cell)
    }

    /// As [`get`](Self::get), and quicker for cells that follow each other in a row.
    #[inline]
    pub fn getter(&self) -> impl FnMut(IVec2) -> Option<Placed> {
        let mut last: Option<(Place, Option<&Slots>)> = None;
        move |cell| {
            let (line, slot) = is_within_limit(cell).then(|| self.grid.place(cell))?;
            let inside = slot.rem_euclid(STRIP_CELLS);
            let strip = (line, slot - inside);
            let find =
                || (strip, self.bands.get(line.div_euclid(BAND_LINES)).and_then(|band| band.get(line)?.get(strip.1)));
            let (_, slots) = *last.insert(last.filter(|(known, _)| *known == strip).unwrap_or_else(find));
            slots?[inside as usize]
        }
    }

    pub fn set(&mut self, cell: IVec2, placed: Option<Placed>) {
        let (line, slot) = self.grid.place(cell);
        let inside = slot.rem_euclid(STRIP_CELLS);
        self.line_mut(line).entry(slot - inside)[inside as usize] = placed;
    }

    /// Every tile, in draw order.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, Placed)> + '_ {
        self.lines(i32::MIN..=i32::MAX).flat_map(move |(line, strips)| {
            strips.0.iter().flat_map(occupied).map(move |(slot, placed)| (self.grid.cell((*line, slot)), placed))
        })
    }

    /// Gives the anchor of each tile that may touch `view`, in draw order.
    pub fn near(&self, view: Rect, found: impl FnMut(Vec2, Placed)) {
        self.near_in_lines(self.lines(self.lines_near(view)), view, found);
    }

    /// The bands that may touch `view`, each after its number.
    pub fn bands_near(&self, view: Rect) -> &[(i32, Strip)] {
        self.bands_with(&self.lines_near(view))
    }

    /// As [`near`](Self::near), for all the lines of one band.
    pub fn near_in_band(&self, band: &Strip, view: Rect, found: impl FnMut(Vec2, Placed)) {
        self.near_in_lines(band.0.iter(), view, found);
    }

    fn lines_near(&self, view: Rect) -> RangeInclusive<i32> {
        let first = self.grid.anchor(self.grid.cell((0, 0)));
        steps(view.min.y - self.reach.max.y, view.max.y - self.reach.min.y, first.y, self.grid.step().y)
    }

    fn near_in_lines<'a>(
        &self,
        lines: impl Iterator<Item = &'a (i32, Line)>,
        view: Rect,
        mut found: impl FnMut(Vec2, Placed),
    ) {
        let grid = &self.grid;
        let (low, high) = (view.min - self.reach.max, view.max - self.reach.min);
        let step = grid.step();
        for (line, strips) in lines {
            let slots = steps(low.x, high.x, grid.anchor(grid.cell((*line, 0))).x, step.x);
            for strip in strips.within(slots.start().saturating_sub(STRIP_CELLS - 1)..=*slots.end()) {
                for (slot, placed) in occupied(strip).filter(|(slot, _)| slots.contains(slot)) {
                    found(grid.anchor(grid.cell((*line, slot))), placed);
                }
            }
        }
    }

    /// Gives each cell that differs. What the two still share is not looked at.
    pub fn differences(&self, other: &Self, mut found: impl FnMut(IVec2)) {
        self.bands.compare(&other.bands, |_, ours, theirs| {
            ours.compare(theirs, |line, ours, theirs| {
                ours.compare(theirs, |first, ours, theirs| {
                    let slots = (first..).zip(ours.iter().zip(theirs)).filter(|(_, (a, b))| a != b);
                    slots.for_each(|(slot, _)| found(self.grid.cell((line, slot))));
                });
            });
        });
    }

    fn lines(&self, lines: RangeInclusive<i32>) -> impl Iterator<Item = &(i32, Line)> {
        self.bands_with(&lines).iter().flat_map(move |(_, band)| band.within(lines.clone()))
    }

    fn bands_with(&self, lines: &RangeInclusive<i32>) -> &[(i32, Strip)] {
        self.bands.within(lines.start().div_euclid(BAND_LINES)..=lines.end().div_euclid(BAND_LINES))
    }

    fn line_mut(&mut self, line: i32) -> &mut Line {
        self.bands.entry(line.div_euclid(BAND_LINES)).entry(line)
    }
}

pub(super) fn is_inside(cell: IVec2, (first, count): (IVec2, UVec2)) -> bool {
    cell.cmpge(first).all() && cell.cmplt(first.saturating_add_unsigned(count)).all()
}

pub(super) fn is_within_limit(cell: IVec2) -> bool {
    cell.saturating_mul(cell.signum()).max_element() <= MAX_COORDINATE
}

fn occupied((first, slots): &(i32, Slots)) -> impl Iterator<Item = (i32, Placed)> {
    (*first..).zip(slots).filter_map(|(slot, placed)| Some((slot, (*placed)?)))
}

/// The numbers of steps from `start` that may land between `low` and `high`.
fn steps(low: f32, high: f32, start: f32, step: f32) -> RangeInclusive<i32> {
    let (a, b) = ((low - start) / step, (high - start) / step);
    a.min(b).floor() as i32..=a.max(b).ceil() as i32
}

/// Values by their keys, shared between copies until one is changed.
#[derive(Clone, Default)]
pub(super) struct Sorted<T>(Arc<Vec<(i32, T)>>);

/// Only those that share their values are equal.
impl<T> PartialEq for Sorted<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T: Clone + Default + PartialEq> Sorted<T> {
    fn get(&self, key: i32) -> Option<&T> {
        self.find(key).ok().map(|index| &self.0[index].1)
    }

    fn find(&self, key: i32) -> Result<usize, usize> {
        // Where no key is left out, this finds it without a search through memory that is cold.
        if let [(first, _), (second, _), ..] = self.0[..]
            && let guess = ((key - first) / (second - first)) as usize
            && self.0.get(guess).is_some_and(|(found, _)| *found == key)
        {
            return Ok(guess);
        }
        self.0.binary_search_by_key(&key, |(key, _)| *key)
    }

    fn within(&self, keys: RangeInclusive<i32>) -> &[(i32, T)] {
        let rest = &self.0[self.0.partition_point(|(key, _)| key < keys.start())..];
        &rest[..rest.partition_point(|(key, _)| key <= keys.end())]
    }

    fn entry(&mut self, key: i32) -> &mut T {
        let found = self.find(key);
        let entries = Arc::make_mut(&mut self.0);
        let index = found.unwrap_or_else(|index| {
            entries.insert(index, (key, T::default()));
            index
        });
        &mut entries[index].1
    }

    /// Gives each key whose values may differ. One that is missing counts as empty.
    fn compare(&self, other: &Self, mut visit: impl FnMut(i32, &T, &T)) {
        let mut theirs = other.0.iter().peekable();
        for (key, value) in self.0.iter() {
            while let Some((key, missing)) = theirs.next_if(|(other, _)| other < key) {
                visit(*key, &T::default(), missing);
            }
            match theirs.next_if(|(other, _)| other == key) {
                Some((_, other)) if other == value => {}
                Some((_, other)) => visit(*key, value, other),
                None => visit(*key, value, &T::default()),
            }
        }
        theirs.for_each(|(key, missing)| visit(*key, &T::default(), missing));
    }
}
