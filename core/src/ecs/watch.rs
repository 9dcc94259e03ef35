//! Follows a world's changes from outside its schedules, without touching its clock.

use std::sync::Arc;

use super::change::ChangeStamp;
use super::table::Table;
use super::world::World;

/// Stamps are searched this many at a time, with no early exit, which vectorises.
const CHUNK_ROWS: usize = 64;

/// Remembers the last look at a world.
#[derive(Debug, Default)]
pub(crate) struct Watch {
    identity: Option<Arc<()>>,
    /// The world's epoch and its count of renumberings.
    era: (u64, u32),
    looked: ChangeStamp,
}

impl Watch {
    /// The time of the last look, or `None` if what was seen then says nothing about this world.
    pub fn look(&mut self, world: &World) -> Option<ChangeStamp> {
        let era = (world.epoch, world.renumberings);
        let same = self.identity.as_ref().is_some_and(|known| Arc::ptr_eq(known, &world.identity.0));
        let last = (same && self.era == era && !self.looked.is_after(world.now)).then_some(self.looked);
        *self = Self { identity: Some(Arc::clone(&world.identity.0)), era, looked: world.now };
        last
    }
}

impl Table {
    /// Visits each row whose `T` was added or written at `since` or later.
    pub(crate) fn for_each_changed<T: 'static>(&self, since: ChangeStamp, mut visit: impl FnMut(usize)) {
        let Some(column) = self.column::<T>() else { return };
        let is_new = |stamp: &ChangeStamp| !since.is_after(*stamp);
        let (own, all) = column.stamps.last_changes(&self.spawned);
        if all.as_ref().is_some_and(is_new) {
            return (0..own.len()).for_each(visit);
        }
        for (stamps, first) in own.chunks(CHUNK_ROWS).zip((0..).step_by(CHUNK_ROWS)) {
            if stamps.iter().fold(false, |any, stamp| any | is_new(stamp)) {
                stamps.iter().zip(first..).filter(|(stamp, _)| is_new(stamp)).for_each(|(_, row)| visit(row));
            }
        }
    }
}
