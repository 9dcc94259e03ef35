//! A world's change clock, and where each system stands on it.

use std::any::TypeId;

use super::change::{CLAMP_INTERVAL, ChangeRange, ChangeStamp, Cursor, SystemId};
use super::table::Table;
use super::world::World;

/// The change clock.
impl World {
    /// Runs one system, as a schedule would. The world remembers the function, so that
    /// [`added`](super::Query::added), [`changed`](super::Query::changed) and
    /// [`events`](Self::events) give it what is new since its last run.
    ///
    /// A function is known by its type, so pass it by name or as a closure: all `fn` pointers count
    /// as one. Events wait for it for 3,600 ticks. A system that calls this may be told of the
    /// changes made from then on twice, in that run and in its next.
    pub fn run<R, F: FnOnce(&mut World) -> R + 'static>(&mut self, system: F) -> R {
        let id = SystemId::Function(TypeId::of::<F>());
        let outer = self.begin_system(id);
        let result = system(self);
        self.end_system(id, outer);
        result
    }

    pub(super) fn unseen(&self) -> ChangeRange {
        self.unseen.unwrap_or(ChangeRange { last_run: ChangeStamp::before_everything(self.now), end: self.now.next() })
    }

    /// Makes a system known before its first run, so that events are kept for it.
    pub(crate) fn register_system(&mut self, id: SystemId) -> usize {
        self.cursors.iter().position(|cursor| cursor.system == id).unwrap_or_else(|| {
            self.cursors.push(Cursor { system: id, last_run: None, idle_ticks: 0 });
            self.cursors.len() - 1
        })
    }

    /// Returns what [`end_system`](Self::end_system) needs in order to resume an enclosing system.
    pub(crate) fn begin_system(&mut self, id: SystemId) -> Option<ChangeRange> {
        let index = self.register_system(id);
        self.begin_reading(self.cursors[index].last_run)
    }

    pub(crate) fn end_system(&mut self, id: SystemId, outer: Option<ChangeRange>) {
        let index = self.register_system(id);
        self.cursors[index] = Cursor { system: id, last_run: Some(self.end_reading(outer)), idle_ticks: 0 };
    }

    /// Starts the run of a reader that keeps its own cursor.
    pub(crate) fn begin_reading(&mut self, cursor: Option<ChangeStamp>) -> Option<ChangeRange> {
        self.advance_clock();
        let oldest = ChangeStamp::before_everything(self.now);
        let last_run = cursor.filter(|cursor| self.now.is_after(*cursor) && cursor.is_after(oldest)).unwrap_or(oldest);
        self.unseen.replace(ChangeRange { last_run, end: self.now })
    }

    /// Returns the reader's new cursor.
    pub(crate) fn end_reading(&mut self, outer: Option<ChangeRange>) -> ChangeStamp {
        let started = self.unseen().end;
        self.unseen = outer;
        self.advance_clock();
        started
    }

    /// For a copy that was made while a system ran, which will not go on in the copy.
    pub(crate) fn leave_system(&mut self) {
        self.unseen = None;
        self.advance_clock();
    }

    pub(crate) fn advance_clock(&mut self) {
        self.now = self.now.next();
        if self.now.0.is_multiple_of(CLAMP_INTERVAL) {
            let stamps = self.tables.iter_mut().flat_map(Table::stamps_mut);
            let cursors = self.cursors.iter_mut().filter_map(|cursor| cursor.last_run.as_mut());
            stamps.chain(cursors).for_each(|stamp| stamp.clamp_age(self.now));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Entity;

    fn changed(world: &mut World) -> usize {
        world.query::<Entity>().changed::<u8>().count()
    }

    #[test]
    fn change_tracking_survives_the_clock_wrapping() {
        let mut world = World::new();
        world.spawn((0u8,));
        world.spawn((0u8, 0u16));
        world.query::<&mut u8>().with::<u16>().slices().for_each(drop);
        let busy = world.spawn((0u8,));
        assert_eq!(world.run(changed), 3);
        for _ in 0..40 {
            // Skips the idle stretch up to the next clamp; 16 of these are one lap.
            world.now = ChangeStamp(world.now.0 | (CLAMP_INTERVAL - 1));
            assert_eq!(world.run(changed), 0);
            world.insert(busy, 1u8);
            assert_eq!(world.run(changed), 1);
        }
    }
}
