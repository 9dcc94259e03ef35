//! Recordings of a run.

pub(crate) mod file;
mod format;
pub(crate) mod hashes;
pub(crate) mod journal;
pub(crate) mod wire;

use std::fmt;

use self::hashes::Hashes;
use crate::flags::Args;
use crate::input::event::{Event, MAX_PADS};
use crate::save::ledger::SaveFiles;

/// The largest replay file: all that its header can describe.
const MAX_BYTES: u64 = 1 << 32;

/// A whole run: its seed, the game's flags, each tick's input, the saves that it loaded, and state
/// hashes to check playback against.
///
/// Play one with `--replay FILE`, or in a test with [`Harness::replay`](crate::testing::Harness::replay).
#[derive(Clone, Default, PartialEq)]
pub struct Replay {
    pub(crate) title: String,
    pub(crate) seed: u64,
    pub(crate) flags: Args,
    pub(crate) ticks: u64,
    /// In order, each with its tick.
    pub(crate) events: Vec<(u64, Event)>,
    pub(crate) hashes: Hashes,
    /// The file that each save held when the run first loaded it.
    pub(crate) saves: SaveFiles,
    /// The first reload that could alter gameplay: the tick that it came after, and the asset.
    pub(crate) reload: Option<(u64, String)>,
    /// Where it was recorded, if the run is an online match.
    pub(crate) local: Option<LocalPlayer>,
}

/// One machine's place in an online match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LocalPlayer {
    pub player: usize,
    pub players: usize,
}

impl LocalPlayer {
    /// Each player needs a gamepad's number.
    pub fn new(player: usize, players: usize) -> Option<Self> {
        (player < players && players <= MAX_PADS).then_some(Self { player, players })
    }

    pub fn is_guest(self) -> bool {
        self.player > 0
    }
}

impl Replay {
    /// The run's seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The run's length in ticks.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Every input in order, with the tick that saw it.
    pub fn events(&self) -> &[(u64, Event)] {
        &self.events
    }

    pub(crate) fn new(title: &str) -> Self {
        Self { title: title.to_owned(), ..Self::default() }
    }

    /// With nothing left at which playback would stop.
    pub(crate) fn unchecked(self) -> Self {
        Self { reload: None, ..self.without_hashes() }
    }

    fn without_hashes(self) -> Self {
        Self { hashes: Hashes::default(), ..self }
    }

    pub(crate) fn record(&mut self, tick: u64, events: &[Event]) {
        self.ticks = tick;
        self.events.extend(events.iter().map(|&event| (tick, event)));
    }

    pub(crate) fn truncate(&mut self, ticks: u64) {
        self.ticks = ticks.min(self.ticks);
        self.events.truncate(self.events.partition_point(|&(tick, _)| tick <= ticks));
        self.hashes.truncate(ticks);
        // The reloaded asset stays, so it now takes effect from here.
        if let Some((tick, _)) = &mut self.reload {
            *tick = ticks.min(*tick);
        }
    }

    pub(crate) fn events_at(&self, tick: u64) -> impl Iterator<Item = Event> {
        let later = &self.events[self.events.partition_point(|&(at, _)| at < tick)..];
        later.iter().take_while(move |&&(at, _)| at == tick).map(|&(_, event)| event)
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { title, seed, flags, ticks, events, .. } = self;
        write!(f, "Replay({title:?}, seed {seed}, flags {:?}, {ticks} ticks, {} events)", flags.0, events.len())
    }
}
