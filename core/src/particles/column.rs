//! One number of every particle in a pool.

use std::cell::Cell;

/// The time left of a row whose particle has expired. The row stays, with no size, because closing each
/// gap at once is slow, and filling it from the end would change which particle is on top.
pub(super) const VACANT: f32 = f32::INFINITY;

pub(super) trait Column {
    /// Keeps the first `kept` rows, and reserves room for `room`.
    fn fit(&mut self, kept: usize, room: usize);
    /// Copies the rows in `from`, which rise, to those from `to` on.
    fn move_down(&mut self, from: &[u32], to: usize);
}

impl<T: Copy> Column for Vec<T> {
    fn fit(&mut self, kept: usize, room: usize) {
        self.truncate(kept);
        self.reserve_exact(room - self.len());
    }

    fn move_down(&mut self, from: &[u32], to: usize) {
        let rows = Cell::from_mut(self.as_mut_slice()).as_slice_of_cells();
        rows[to..].iter().zip(from).for_each(|(row, &from)| row.set(rows[from as usize].get()));
    }
}
