//! Copies of the whole simulation.

use std::collections::VecDeque;
use std::fmt;

use crate::diagnostics::Diagnostics;
use crate::ecs::no_rewind::try_clone;
use crate::input::queue::EventQueue;
use crate::replay::Replay;
use crate::simulation::state::State;

const RING_STATES_PER_SECOND: u64 = 4;
const MAX_RING_STATES: usize = 120;
/// The ring holds fewer states of a large world: about this many entities in all.
const MAX_RING_ENTITIES: usize = 2_000_000;

/// The whole simulation at one tick: scenes, worlds, input, random numbers and the recording so far.
/// It belongs to the engine that it came from.
pub struct Snapshot {
    pub(super) state: State,
    pub(super) queue: EventQueue,
    pub(super) log: Replay,
}

impl Snapshot {
    /// The tick that it was taken after.
    pub fn tick(&self) -> u64 {
        self.state.global.tick
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Snapshot(tick {})", self.tick())
    }
}

/// Recent states of this line of play, oldest first, for the overlay to rewind to.
#[derive(Default)]
pub(super) struct RewindRing(VecDeque<State>);

impl RewindRing {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Keeps a copy of the state after a tick, if one is due.
    pub fn offer(&mut self, state: &State, diagnostics: &Diagnostics) {
        let interval = (u64::from(state.global.tick_rate) / RING_STATES_PER_SECOND).max(1);
        if state.global.tick.is_multiple_of(interval) {
            self.add(state, diagnostics);
        }
    }

    pub fn add(&mut self, state: &State, diagnostics: &Diagnostics) {
        let room = (MAX_RING_ENTITIES / state.entities().max(1)).clamp(2, MAX_RING_STATES);
        self.0.drain(..(self.0.len() + 1).saturating_sub(room));
        match try_clone(state) {
            Ok(copy) => self.0.push_back(copy),
            Err(error) => diagnostics.report(error),
        }
    }

    pub fn before(&self, tick: u64) -> Option<&State> {
        self.0.iter().rfind(|state| state.global.tick < tick)
    }

    pub fn forget_after(&mut self, tick: u64) {
        self.0.retain(|state| state.global.tick <= tick);
    }
}
