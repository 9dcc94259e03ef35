//! Sorts many things of one size by the cell of a grid that they are in, so that neighbours are near each other.

use std::ops::Range;

use glam::{IVec2, Vec2};

use crate::math::rect::Rect;

/// The plane's rows of cells wrap into one table of slots, so it needs no bounds.
#[derive(Clone, Default)]
pub(in crate::collision) struct Cells {
    /// The things' numbers, by slot.
    pub order: Vec<u32>,
    /// Where each slot starts in `order`, and after those, where the last one ends.
    starts: Vec<u32>,
    /// Each thing's number and slot.
    unsorted: Vec<(u32, u32)>,
    cells_per_unit: f32,
    /// How many slots further the next row of cells is.
    row_stride: usize,
}

impl Cells {
    /// `things` gives each one's number and position. The table has at least `slots`.
    #[inline(always)]
    pub fn sort(&mut self, things: impl Iterator<Item = (u32, Vec2)>, cell_size: f32, slots: usize) {
        let slots = slots.next_power_of_two().max(64);
        self.cells_per_unit = 1.0 / cell_size;
        // Odd, so that a column of cells visits every slot before it repeats.
        self.row_stride = (slots.isqrt() * 9 / 8) | 1;
        self.starts.clear();
        self.starts.resize(slots + 1, 0);
        let mut unsorted = std::mem::take(&mut self.unsorted);
        unsorted.clear();
        unsorted.extend(things.map(|(number, position)| (number, self.slot(position) as u32)));

        // A counting sort: each slot's end is found, and then counted back to its start.
        let starts: &mut [u32] = &mut self.starts;
        unsorted.iter().for_each(|&(_, slot)| starts[slot as usize] += 1);
        let mut total = 0;
        for start in &mut *starts {
            total += *start;
            *start = total;
        }
        self.order.resize(unsorted.len(), 0);
        let order: &mut [u32] = &mut self.order;
        for &(number, slot) in &unsorted {
            starts[slot as usize] -= 1;
            order[starts[slot as usize] as usize] = number;
        }
        self.unsorted = unsorted;
    }

    /// Gives the stretches of `order` that hold the nine cells around a point, and perhaps others.
    #[inline(always)]
    pub fn around(&self, point: Vec2, mut visit: impl FnMut(Range<usize>)) {
        let own = self.slot(point);
        let slots = self.starts.len() - 1;
        let stretch = |first: usize, end: usize| self.starts[first] as usize..self.starts[end] as usize;
        for row in [own.wrapping_sub(self.row_stride), own, own + self.row_stride] {
            // Three cells in a row are three slots in a row, unless the table ends among them.
            let mut first = self.wrapped(row.wrapping_sub(1));
            let mut end = first + 3;
            loop {
                visit(stretch(first, end.min(slots)));
                if end <= slots {
                    break;
                }
                first = 0;
                end -= slots;
            }
        }
    }

    /// Gives the stretches of `order` that hold the cells of an area, and perhaps others, each thing at most once.
    pub fn within(&self, area: Rect, mut visit: impl FnMut(Range<usize>)) {
        let slots = self.starts.len() - 1;
        let more = self.cell(area.max).as_i64vec2() - self.cell(area.min).as_i64vec2();
        // Rows that are wider than the stride run into each other, and are one stretch.
        let [across, rows, stride] = [more.x + 1, more.y + 1, self.row_stride as i64];
        let (length, rows) = if across >= stride { (across + more.y * stride, 1) } else { (across, rows) };
        if length + (rows - 1) * stride > slots as i64 {
            return visit(0..self.order.len());
        }
        for row in 0..rows as usize {
            let first = self.wrapped(self.slot(area.min) + row * self.row_stride);
            let end = first + length as usize;
            visit(self.starts[first] as usize..self.starts[end.min(slots)] as usize);
            visit(0..self.starts[end.saturating_sub(slots)] as usize);
        }
    }

    #[inline(always)]
    fn wrapped(&self, slot: usize) -> usize {
        slot & (self.starts.len() - 2)
    }

    #[inline(always)]
    fn cell(&self, point: Vec2) -> IVec2 {
        // A cast rounds towards zero, and is several times as quick as `floor`.
        let scaled = point * self.cells_per_unit;
        scaled.as_ivec2().saturating_sub(scaled.cmplt(Vec2::ZERO).into())
    }

    #[inline(always)]
    fn slot(&self, point: Vec2) -> usize {
        let cell = self.cell(point);
        self.wrapped((cell.y as usize).wrapping_mul(self.row_stride).wrapping_add(cell.x as usize))
    }
}
