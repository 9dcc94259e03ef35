//! Recordings of a run.

mod format;
mod wire;

use std::fmt;
use std::path::Path;

use crate::error::Result;
use crate::flags::Args;
use crate::input::event::Event;
use crate::save::access::SaveFiles;

/// The largest replay file, in bytes: more than a day of pointer motion on every tick.
pub(crate) const MAX_BYTES: u64 = 64 << 20;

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
    /// Ticks in order, each with the state hash after it.
    pub(crate) checkpoints: Vec<(u64, u64)>,
    /// The file that each save held when the run first loaded it.
    pub(crate) saves: SaveFiles,
    /// The first reload that could alter gameplay: the tick that it came after, and the asset.
    pub(crate) reload: Option<(u64, String)>,
}

impl Replay {
    /// Reads a replay file of up to 64 MB.
    ///
    /// # Errors
    /// If the file cannot be read, or is empty, truncated, damaged, no replay, or from a newer version
    /// of the engine. The message says which.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let replay = crate::files::read(path, MAX_BYTES).and_then(|bytes| Self::decode(&bytes));
        replay.map_err(|error| error.context(format!("cannot open the replay {}", path.display())))
    }

    /// Writes a replay file, and makes its folder if need be.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result {
        crate::files::write(path.as_ref(), &self.encode())
    }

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
        Self { checkpoints: Vec::new(), reload: None, ..self }
    }

    pub(crate) fn record(&mut self, tick: u64, events: &[Event]) {
        self.ticks = tick;
        self.events.extend(events.iter().map(|&event| (tick, event)));
    }

    pub(crate) fn truncate(&mut self, ticks: u64) {
        self.ticks = ticks;
        self.events.truncate(self.events.partition_point(|&(tick, _)| tick <= ticks));
        self.checkpoints.retain(|&(tick, _)| tick <= ticks);
        // The reloaded asset stays, so it now takes effect from here.
        if let Some((tick, _)) = &mut self.reload {
            *tick = ticks.min(*tick);
        }
    }

    pub(crate) fn events_at(&self, tick: u64) -> impl Iterator<Item = Event> {
        let later = &self.events[self.events.partition_point(|&(at, _)| at < tick)..];
        later.iter().take_while(move |&&(at, _)| at == tick).map(|&(_, event)| event)
    }

    pub(crate) fn checkpoint(&self, tick: u64) -> Option<u64> {
        Some(self.checkpoints[self.checkpoints.binary_search_by_key(&tick, |&(at, _)| at).ok()?].1)
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { title, seed, flags, ticks, events, .. } = self;
        write!(f, "Replay({title:?}, seed {seed}, flags {:?}, {ticks} ticks, {} events)", flags.0, events.len())
    }
}
