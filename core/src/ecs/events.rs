//! Typed messages between systems.

use std::any::{TypeId, type_name};
use std::collections::VecDeque;
use std::fmt;

use super::Component;
use super::change::{ChangeStamp, SystemId};
use super::resources::Resources;
use super::world::World;

/// How long events wait for a function given to [`World::run`], which may never run again.
const PATIENCE_TICKS: u32 = 3600;
/// More events of one type than this, kept for a system that has been idle for a while, are a [`Backlog`].
const BACKLOG_EVENTS: usize = 50_000;
const BACKLOG_TICKS: u32 = 10;

/// The events of one type that are still kept, each with when it was sent.
#[derive(Clone)]
struct Sent<E>(VecDeque<(ChangeStamp, E)>);

/// Leaves out the stamps, which also count the frames that were drawn.
impl<E: fmt::Debug> fmt::Debug for Sent<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|(_, event)| event)).finish()
    }
}

impl<E> Default for Sent<E> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

#[derive(Clone, Default)]
pub(super) struct Events {
    queues: Resources,
    kinds: Vec<Kind>,
    /// The clock at the start of each of the last few ticks.
    tick_starts: VecDeque<ChangeStamp>,
}

/// What is known of one queue's type.
#[derive(Clone, Copy)]
struct Kind {
    id: TypeId,
    name: &'static str,
    /// Drops the events sent before a stamp, if there is one, and returns how many are left.
    trim: fn(&mut Resources, Option<ChangeStamp>) -> usize,
}

fn trim<E: Component>(queues: &mut Resources, oldest_needed: Option<ChangeStamp>) -> usize {
    let queue = &mut queues.get_or_default::<Sent<E>>().0;
    while queue.pop_front_if(|(sent, _)| oldest_needed.is_some_and(|oldest| oldest.is_after(*sent))).is_some() {}
    queue.len()
}

/// A system for which very many events of one type are being kept.
pub(crate) struct Backlog {
    pub system: SystemId,
    pub event: &'static str,
}

/// Events.
impl World {
    /// Sends an event to every system that reads its type.
    pub fn send<E: Component>(&mut self, event: E) {
        if self.events.queues.get::<Sent<E>>().is_none() {
            self.events.kinds.push(Kind { id: TypeId::of::<E>(), name: type_name::<E>(), trim: trim::<E> });
        }
        self.events.queues.get_or_default::<Sent<E>>().0.push_back((self.now, event));
    }

    /// The events sent since the running system last ran, oldest first. Each system sees each
    /// event once, wherever it stands in the schedule; its own come on its next run. A frame
    /// system does too, if frames are at most a second apart.
    ///
    /// Outside a system, it gives those that are still kept, which include all of the last tick's.
    pub fn events<E: Component>(&self) -> Vec<E> {
        let unseen = self.unseen();
        let Some(Sent(queue)) = self.events.queues.get::<Sent<E>>() else { return Vec::new() };
        // A slow reader keeps a long queue, which the others should not have to walk.
        let unread = queue.range(queue.partition_point(|(sent, _)| unseen.last_run.is_after(*sent))..);
        unread.filter(|(sent, _)| unseen.has_arrival(*sent)).map(|(_, event)| event.clone()).collect()
    }

    /// The events that are still kept, type by type.
    pub(crate) fn event_queues(&self) -> impl Iterator<Item = (&'static str, &dyn fmt::Debug)> {
        self.events.queues.entries()
    }

    /// Drops the events that every system which `reads` their type has had the chance to. Call it once a tick.
    ///
    /// Those of the last `spared_ticks` stay, for frame systems. Their cursors cannot decide, because
    /// what the world holds would then depend on the frame rate.
    pub(crate) fn trim_events(
        &mut self,
        spared_ticks: usize,
        reads: impl Fn(SystemId, TypeId) -> bool,
    ) -> Option<Backlog> {
        let starts = &mut self.events.tick_starts;
        starts.reserve((spared_ticks + 1).saturating_sub(starts.len()));
        starts.push_back(self.now.next());
        starts.drain(..starts.len().saturating_sub(spared_ticks + 1));
        let spared = starts[0];
        self.cursors.iter_mut().for_each(|cursor| cursor.idle_ticks = cursor.idle_ticks.saturating_add(1));
        let mut backlog = None;
        for kind in &self.events.kinds {
            let readers = self.cursors.iter().filter(|cursor| {
                let given_up = matches!(cursor.system, SystemId::Function(_)) && cursor.idle_ticks > PATIENCE_TICKS;
                !given_up && reads(cursor.system, kind.id)
            });
            // A reader that has never run needs them all.
            let oldest_needed = readers.clone().try_fold(spared, |oldest, cursor| {
                cursor.last_run.map(|last_run| if oldest.is_after(last_run) { last_run } else { oldest })
            });
            if (kind.trim)(&mut self.events.queues, oldest_needed) > BACKLOG_EVENTS
                && let Some(slowest) = readers.max_by_key(|cursor| cursor.idle_ticks)
                && slowest.idle_ticks > BACKLOG_TICKS
            {
                backlog = Some(Backlog { system: slowest.system, event: kind.name });
            }
        }
        backlog
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tick(world: &mut World) {
        let outer = world.begin_system(SystemId::Scene);
        world.send(0u8);
        world.end_system(SystemId::Scene, outer);
        world.trim_events(0, |_, _| true);
    }

    #[test]
    fn events_wait_for_a_slow_reader_and_are_then_dropped() {
        let read = |world: &mut World| world.events::<u8>().len();
        let mut world = World::new();
        world.run(read);
        (0..100).for_each(|_| tick(&mut world));
        assert_eq!(world.run(read), 100);
        tick(&mut world);
        assert_eq!(world.events::<u8>().len(), 1);
    }

    #[test]
    fn a_function_that_ran_once_does_not_keep_events_for_ever() {
        let mut world = World::new();
        world.run(|_| {});
        (0..=PATIENCE_TICKS).for_each(|_| tick(&mut world));
        assert_eq!(world.events::<u8>().len(), 1);
    }
}
