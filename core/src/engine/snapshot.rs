//! A copy of the whole simulation, for a game or a test to hold.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use crate::input::queue::EventQueue;
use crate::replay::Replay;
use crate::save::ledger::SaveFiles;
use crate::simulation::state::StateCopy;

/// The whole simulation at one tick: scenes, worlds, input, random numbers, what is loaded and the recording so far.
/// It belongs to the engine that it came from.
pub struct Snapshot {
    pub(super) copy: StateCopy,
    pub(super) queue: EventQueue,
    /// Shared with the timeline, which only adds to a log that a snapshot holds.
    pub(super) log: Rc<RefCell<Replay>>,
    pub(super) saves: SaveFiles,
}

impl Snapshot {
    /// The tick that it was taken after.
    pub fn tick(&self) -> u64 {
        self.copy.tick()
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Snapshot(tick {})", self.tick())
    }
}
