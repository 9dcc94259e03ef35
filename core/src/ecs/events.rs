//! Typed messages between systems.

use std::collections::VecDeque;

use super::Component;
use super::change::{Tick, Window};
use super::resources::Resources;
use super::world::World;

#[derive(Clone, Debug)]
struct Sent<E>(VecDeque<(Tick, E)>);

impl<E> Default for Sent<E> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

#[derive(Clone, Default)]
pub(super) struct Events {
    queues: Resources,
    /// For each queue, a function that drops the events sent before a tick.
    trimmers: Vec<fn(&mut Resources, Tick)>,
}

fn trim<E: Component>(queues: &mut Resources, oldest_needed: Tick) {
    let queue: &mut VecDeque<(Tick, E)> = &mut queues.get_or_default::<Sent<E>>().0;
    while queue.pop_front_if(|(sent, _)| oldest_needed.is_after(*sent)).is_some() {}
}

/// Events.
impl World {
    /// Sends an event to every system that reads its type.
    pub fn send<E: Component>(&mut self, event: E) {
        if self.events.queues.get::<Sent<E>>().is_none() {
            self.events.trimmers.push(trim::<E>);
        }
        self.events.queues.get_or_default::<Sent<E>>().0.push_back((self.now, event));
    }

    /// The events sent since the running tick system last ran, oldest first. Each system sees each
    /// event once, wherever it stands in the schedule; its own come on its next run.
    ///
    /// Outside a system, it gives those that are still kept, which include all of the last tick's.
    pub fn events<E: Component>(&self) -> Vec<E> {
        let window: Window = self.window();
        let queue = self.events.queues.get::<Sent<E>>().into_iter().flat_map(|queue| &queue.0);
        queue.filter(|(sent, _)| window.has_arrival(*sent)).map(|(_, event)| event.clone()).collect()
    }

    /// Drops the events that every system has had the chance to read.
    pub(crate) fn trim_events(&mut self) {
        let mut oldest_needed: Tick = self.now.next();
        for (_, cursor) in &self.cursors {
            let Some(cursor) = *cursor else { return };
            if oldest_needed.is_after(cursor) {
                oldest_needed = cursor;
            }
        }
        for trim in &self.events.trimmers {
            trim(&mut self.events.queues, oldest_needed);
        }
    }
}
