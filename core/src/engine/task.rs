//! Work of the debugger's that may take many frames.

use crate::inspect::subject::Search;
use crate::simulation::state::State;

pub(super) enum Task {
    /// Afterwards the player has the game, or it goes on following its log.
    Seek {
        target: u64,
        takes_over: bool,
    },
    Scan(Scan),
}

/// A search, part of the way through. Going backwards, it takes one stretch between keyframes after another.
pub(super) struct Scan {
    pub search: Search,
    /// The tick to come back to if nothing is found.
    pub home: u64,
    /// The ticks after the first, up to the second, are being searched.
    pub stretch: (u64, u64),
    pub found: Option<u64>,
    last: Option<String>,
}

impl Scan {
    pub fn new(search: Search, home: u64) -> Self {
        Self { stretch: (search.from, search.from), search, home, found: None, last: None }
    }

    /// Takes in each state in turn.
    pub fn look_at(&mut self, state: &State) {
        let tick = state.global.tick;
        if tick >= self.stretch.0 {
            let value = self.search.read(state);
            if tick > self.stretch.0 && self.search.is_met_by(self.last.as_deref(), value.as_deref()) {
                self.found = Some(tick);
            }
            self.last = value;
        }
    }
}
