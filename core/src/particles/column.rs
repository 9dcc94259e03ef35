//! One number of every particle in a pool.

/// The time left of a row whose particle has expired. The row stays, with no size, because closing each
/// gap at once is slow, and filling it from the end would change which particle is on top.
pub(super) const VACANT: f32 = f32::INFINITY;

pub(super) trait Column {
    /// Keeps the first `kept` rows, and reserves room for `room`.
    fn fit(&mut self, kept: usize, room: usize);
    /// Drops the rows for which `remaining` is [`VACANT`], and keeps the order of the rest.
    fn keep_live(&mut self, remaining: &[f32]);
}

impl<T: Copy> Column for Vec<T> {
    fn fit(&mut self, kept: usize, room: usize) {
        self.truncate(kept);
        self.reserve_exact(room - self.len());
    }

    fn keep_live(&mut self, remaining: &[f32]) {
        let rows: &mut [T] = self;
        let mut kept: usize = 0;
        for (row, &time) in remaining.iter().enumerate().take(rows.len()) {
            rows[kept] = rows[row];
            kept += usize::from(time != VACANT);
        }
        self.truncate(kept);
    }
}
