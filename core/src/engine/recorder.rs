//! The log of a run, and its journal.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use crate::hash::StateHasher;
use crate::input::event::Event;
use crate::replay::Replay;
use crate::replay::hashes::CHECKPOINT_TICKS;
use crate::replay::journal::Journal;
use crate::simulation::Simulation;

pub(super) struct Recorder {
    /// The whole line of play, but for its saves, which the simulation's ledger has. Snapshots share it.
    pub log: Rc<RefCell<Replay>>,
    pub journal: Option<Journal>,
    /// Whether the rows of hashes are kept once their checkpoint has summed them up.
    pub keeps_rows: bool,
    /// Whether a test has changed the game by hand, which a digest must not cover.
    pub arranged: bool,
    row: Vec<u16>,
}

impl Recorder {
    pub fn new(title: &str) -> Self {
        let log = Rc::new(RefCell::new(Replay::new(title)));
        Self { log, journal: None, keeps_rows: false, arranged: false, row: Vec::new() }
    }

    pub fn log(&self) -> Ref<'_, Replay> {
        self.log.borrow()
    }

    /// Begins the log of another run.
    pub fn restart(&mut self, start: Replay) {
        self.journal.iter().for_each(|journal| journal.restart(&start));
        self.keeps_rows |= start.local.is_some();
        self.arranged = false;
        self.log = Rc::new(RefCell::new(start));
    }

    pub fn add_input(&mut self, tick: u64, events: &[Event]) {
        self.log.borrow_mut().record(tick, events);
        self.journal.iter().for_each(|journal| journal.tick(events));
    }

    /// Hashes the tick that has just run, or checks it against the first time that it ran.
    pub fn add_hashes(&mut self, simulation: &Simulation) {
        let tick = simulation.global().tick;
        let hashes = &mut self.log.borrow_mut().hashes;
        let checkpoint = tick.is_multiple_of(CHECKPOINT_TICKS).then(|| simulation.hash());
        if tick <= hashes.end() {
            if checkpoint.is_some_and(|hash| hashes.checkpoint(tick).is_some_and(|first| first.hash != hash)) {
                let advice = "`Harness::assert_deterministic` finds out why";
                simulation
                    .services()
                    .diagnostics
                    .report(format_args!("the game plays differently after a rewind; {advice}"));
            }
            return;
        }
        // Rows outlast their checkpoint by a tick, for playback to compare them.
        if self.arranged || (!self.keeps_rows && tick % CHECKPOINT_TICKS == 1) {
            hashes.forget_rows();
        }
        simulation.hash_parts(&mut self.row);
        hashes.push_row(&self.row);
        if let Some(hash) = checkpoint {
            hashes.push_checkpoint(tick, hash);
        }
        self.journal.iter().for_each(|journal| journal.hashed(&self.row, checkpoint));
    }

    /// Sums up the hashes that have just been added. A large world has none in most ticks, and is hashed twice a second.
    pub fn short_hash(&self, simulation: &Simulation) -> u16 {
        let global = simulation.global();
        let is_due = global.tick.is_multiple_of(u64::from(global.tick_rate / 2).max(1));
        if is_due && self.row.iter().all(|&part| part == 0) {
            return simulation.hash() as u16;
        }
        StateHasher::default().add(&self.row[..]).finish() as u16
    }

    /// Marks the first change of an asset that can alter gameplay, since no playback can go past it.
    pub fn mark_reload(&mut self, tick: u64, path: String) {
        let reload = &mut self.log.borrow_mut().reload;
        if reload.as_ref().is_none_or(|&(marked, _)| tick < marked) {
            self.journal.iter().for_each(|journal| journal.reload(tick, &path));
            *reload = Some((tick, path));
        }
    }

    /// Forgets all that came after `tick`.
    pub fn cut(&mut self, tick: u64) {
        self.edit(|log| log.truncate(tick));
        self.journal.iter().for_each(|journal| journal.cut(tick));
    }

    /// Forgets the hashes after `tick`, and keeps the input.
    pub fn unhash(&mut self, tick: u64) {
        if tick < self.log().hashes.end() {
            self.edit(|log| log.hashes.truncate(tick));
            self.journal.iter().for_each(|journal| journal.unhash(tick));
        }
    }

    /// A snapshot may lie in what is taken away, so it is left with the old log.
    fn edit(&mut self, change: impl FnOnce(&mut Replay)) {
        change(Rc::make_mut(&mut self.log).get_mut());
    }

    /// The run up to the simulation's tick.
    pub fn so_far(&self, simulation: &Simulation) -> Replay {
        let mut replay = self.whole(simulation);
        let tick = simulation.global().tick;
        replay.truncate(tick);
        let finished_cleanly = !simulation.has_failed() && !simulation.state().destroyed;
        if finished_cleanly && replay.hashes.checkpoint(tick).is_none() {
            if self.arranged {
                replay.hashes.forget_rows();
            }
            replay.hashes.push_checkpoint(tick, simulation.hash());
        }
        replay
    }

    pub fn whole(&self, simulation: &Simulation) -> Replay {
        Replay { saves: simulation.services().saves.loaded().clone(), ..self.log().clone() }
    }
}
