//! What a replay is checked against.

use std::num::NonZeroU32;

use crate::hash::StateHasher;

/// A recording holds the state hash of every tick whose number is a multiple of this.
pub(crate) const CHECKPOINT_TICKS: u64 = 60;

/// It is packed, since a run keeps one for each second.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Checkpoint {
    pub(super) tick: u32,
    /// Sums up the rows since the last multiple of [`CHECKPOINT_TICKS`], if they were all known.
    pub digest: Option<NonZeroU32>,
    pub hash: u64,
}

impl Checkpoint {
    pub fn tick(&self) -> u64 {
        self.tick.into()
    }
}

/// Checkpoints, and for a stretch of ticks a row each: sixteen bits for every part of the state. The row of a tick that
/// was not hashed is all zeros.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hashes {
    /// In order.
    pub(super) checkpoints: Vec<Checkpoint>,
    /// The number of parts.
    pub(super) width: usize,
    /// The tick before that of the first row.
    pub(super) start: u64,
    pub(super) rows: Vec<u16>,
}

impl Hashes {
    /// The tick of the last row.
    pub fn end(&self) -> u64 {
        self.start + self.rows.len().checked_div(self.width).unwrap_or(0) as u64
    }

    pub fn push_row(&mut self, row: &[u16]) {
        self.width = row.len();
        self.rows.extend_from_slice(row);
    }

    /// The row of a tick that was hashed.
    pub fn row(&self, tick: u64) -> Option<&[u16]> {
        self.rows_of(tick.checked_sub(1)?, tick).filter(|row| row.iter().any(|&part| part != 0))
    }

    fn rows_of(&self, after: u64, last: u64) -> Option<&[u16]> {
        let index = |tick: u64| Some(tick.checked_sub(self.start)? as usize * self.width);
        (last <= self.end()).then(|| self.rows.get(index(after)?..index(last)?))?
    }

    pub fn digest(&self, tick: u64) -> Option<NonZeroU32> {
        let rows = self.rows_of(tick.checked_sub(1)? / CHECKPOINT_TICKS * CHECKPOINT_TICKS, tick)?;
        let mut hasher = StateHasher::default();
        known_parts(rows).for_each(|part| _ = hasher.add(&part));
        NonZeroU32::new(hasher.finish() as u32)
    }

    /// Adds the state hash after `tick`, which follows every checkpoint so far.
    pub fn push_checkpoint(&mut self, tick: u64, hash: u64) {
        let digest = self.digest(tick);
        self.checkpoints.extend(u32::try_from(tick).map(|tick| Checkpoint { tick, digest, hash }));
    }

    pub fn checkpoint(&self, tick: u64) -> Option<Checkpoint> {
        Some(self.checkpoints[self.checkpoints.binary_search_by_key(&tick, Checkpoint::tick).ok()?])
    }

    pub fn checkpoint_before(&self, tick: u64) -> Option<u64> {
        self.checkpoints.iter().map(Checkpoint::tick).rfind(|&earlier| earlier < tick)
    }

    /// Keeps only the checkpoints. Until the next one, no digest can be made.
    pub fn forget_rows(&mut self) {
        self.start = self.end();
        self.rows.clear();
    }

    pub fn truncate(&mut self, tick: u64) {
        self.checkpoints.truncate(self.checkpoints.partition_point(|checkpoint| checkpoint.tick() <= tick));
        if tick < self.end() {
            self.start = self.start.min(tick);
            self.rows.truncate((tick - self.start) as usize * self.width);
        }
    }
}

/// Leaves out the zeros, so that rows are equal whatever types a plugin has added that were absent.
pub(crate) fn known_parts(rows: &[u16]) -> impl Iterator<Item = u16> {
    rows.iter().copied().filter(|&part| part != 0)
}

/// Leaves out the digests and the rows, which a file need not have.
impl PartialEq for Hashes {
    fn eq(&self, other: &Self) -> bool {
        let required = |checkpoint: &Checkpoint| (checkpoint.tick, checkpoint.hash);
        self.checkpoints.iter().map(required).eq(other.checkpoints.iter().map(required))
    }
}
