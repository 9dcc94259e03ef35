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
    /// Makes `rows` those whose `T` was added or written at `since` or later. With no `since`, that is all.
    pub(crate) fn list_changed<T: 'static>(&self, since: Option<ChangeStamp>, rows: &mut Vec<u32>) {
        rows.clear();
        let Some(column) = self.column::<T>() else { return };
        let (own, all) = column.stamps.last_changes(&self.spawned);
        let Some(since) = since.filter(|since| all.is_none_or(|all| since.is_after(all))) else {
            return rows.extend(0..own.len() as u32);
        };
        let mut found = [0; CHUNK_ROWS];
        for (stamps, first) in own.chunks(CHUNK_ROWS).zip((0..).step_by(CHUNK_ROWS)) {
            match stamps.iter().map(|&stamp| u32::from(!since.is_after(stamp))).sum::<u32>() as usize {
                0 => {}
                CHUNK_ROWS => rows.extend(first..first + CHUNK_ROWS as u32),
                // With no branch, since which rows have changed is hard to predict.
                _ => {
                    let mut count = 0;
                    for (&stamp, row) in stamps.iter().zip(first..) {
                        found[count] = row;
                        count += usize::from(!since.is_after(stamp));
                    }
                    rows.extend_from_slice(&found[..count]);
                }
            }
        }
    }
}
