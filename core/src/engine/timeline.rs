//! Where each tick's input comes from, how it is recorded, and the way back to earlier ticks.

use super::bot::Bot;
use super::config::Config;
use super::snapshot::{RewindRing, Snapshot};
use crate::assets::Reloaded;
use crate::ecs::no_rewind::try_clone;
use crate::error::{Error, Result};
use crate::flags::Args;
use crate::input::event::Event;
use crate::input::queue::EventQueue;
use crate::replay::Replay;
use crate::simulation::Simulation;
use crate::simulation::state::State;

/// A recording holds the state hash of every tick whose number is a multiple of this.
const CHECKPOINT_TICKS: u64 = 60;

type BotFn = Box<dyn FnMut(&mut Bot)>;

pub(crate) struct Timeline {
    /// Live input that no tick has taken yet.
    queue: EventQueue,
    /// The events of the tick that is running.
    events: Vec<Event>,
    bot: Option<BotFn>,
    /// Takes the place of the queue and the bot.
    playback: Option<Replay>,
    /// The run so far, but for its saves, which the simulation's ledger has.
    log: Replay,
    /// The tick after which the run ends.
    last_tick: Option<u64>,
    /// Kept only while the overlay is open.
    ring: Option<RewindRing>,
}

impl Timeline {
    pub(super) fn new(title: &str) -> Self {
        Self {
            queue: EventQueue::default(),
            events: Vec::new(),
            bot: None,
            playback: None,
            log: Replay::new(title),
            last_tick: None,
            ring: None,
        }
    }

    /// Sets the flags that the game was built with.
    pub fn set_args(&mut self, args: Args) {
        self.log.flags = args;
    }

    pub(super) fn set_bot(&mut self, bot: BotFn) {
        self.bot = Some(bot);
    }

    pub fn has_bot(&self) -> bool {
        self.bot.is_some()
    }

    pub fn last_tick(&self) -> Option<u64> {
        self.last_tick
    }

    pub fn end_after(&mut self, tick: u64) {
        self.last_tick = Some(self.last_tick.map_or(tick, |last| last.min(tick)));
    }

    pub(super) fn start(&mut self, simulation: &mut Simulation, seed: u64) -> Result {
        self.log.seed = seed;
        simulation.start(seed, &self.log.flags)
    }

    /// Takes a live input that comes after `tick`. Returns whether a tick will see it.
    pub(super) fn push(&mut self, input: Event, tick: u64) -> bool {
        if self.playback.is_some() {
            if input == Event::CloseRequested {
                self.end_after(tick);
            }
            return false;
        }
        // A bot's run must be the same on every machine.
        let of_pointer = matches!(input, Event::PointerMoved(_) | Event::TouchDown(..));
        let of_machine =
            matches!(input, Event::FocusGained | Event::FocusLost | Event::Fullscreen(_) | Event::KeyNamed(..));
        if self.has_bot() && (of_pointer || of_machine) {
            return false;
        }
        self.queue.push(input);
        true
    }

    /// Runs one tick, and records it.
    pub(super) fn tick(&mut self, simulation: &mut Simulation, config: &Config) -> Result {
        let tick = simulation.global().tick + 1;
        self.gather_input(simulation, config, tick);
        // Logged first, so that the replay of a crash has the input that caused it.
        self.log.record(tick, &self.events);
        simulation.tick(&self.events)?;
        if tick.is_multiple_of(CHECKPOINT_TICKS) {
            self.log.checkpoints.push((tick, simulation.hash()));
        }
        if let Some(ring) = &mut self.ring {
            ring.offer(simulation.state(), &simulation.services().diagnostics);
        }
        Ok(())
    }

    fn gather_input(&mut self, simulation: &mut Simulation, config: &Config, tick: u64) {
        if self.playback.is_none()
            && let Some(bot) = &mut self.bot
            && let Some(top) = simulation.state().stack.last()
        {
            bot(&mut Bot { top, global: simulation.global(), queue: &mut self.queue });
        }
        let input = simulation.input_mut();
        input.begin_tick();
        self.events.clear();
        match &self.playback {
            Some(replay) => {
                let admitted = replay.events_at(tick).filter(|&event| config.admits(event));
                self.events.extend(admitted.filter_map(|event| input.apply(event)));
            }
            None => self.queue.feed(input, &mut self.events),
        }
        self.events.retain(|&event| simulation.window_mut().apply(event));
    }

    pub(super) fn recording(&self, simulation: &Simulation) -> Replay {
        let mut replay = self.log_with_saves(simulation);
        let tick = simulation.global().tick;
        let finished_cleanly = !simulation.has_failed() && !simulation.state().destroyed;
        if finished_cleanly && replay.checkpoint(tick).is_none() {
            replay.checkpoints.push((tick, simulation.hash()));
        }
        replay
    }

    fn log_with_saves(&self, simulation: &Simulation) -> Replay {
        Replay { saves: simulation.services().saves.loaded().clone(), ..self.log.clone() }
    }

    /// Marks the first reload that can alter gameplay, since no playback can go past it.
    pub(super) fn note_reloads(&mut self, reloads: Vec<Reloaded>) {
        if let Some(reload) = reloads.into_iter().find(|reload| reload.alters_gameplay) {
            self.log.reload.get_or_insert((self.log.ticks, reload.path));
        }
    }

    /// Puts a replay in place of the player, the bot and the saves.
    pub(super) fn begin_playback(&mut self, simulation: &mut Simulation, replay: Replay) {
        let services = simulation.services_mut();
        if replay.title != self.log.title {
            let recorded = &replay.title;
            let this = &self.log.title;
            services.diagnostics.report(format_args!("the replay was recorded in {recorded:?}, and this is {this:?}"));
        }
        services.saves.load_as(&replay.saves);
        services.saves.set_detached(true);
        self.end_after(replay.ticks);
        self.playback = Some(replay);
    }

    pub(super) fn end_playback(&mut self, simulation: &mut Simulation) {
        self.playback = None;
        self.last_tick = None;
        simulation.services_mut().saves.set_detached(false);
    }

    /// Ends the run with an error if the replay cannot go on from this state.
    pub(super) fn check_playback(&mut self, simulation: &Simulation) -> Result {
        let Some(problem) = self.playback.as_ref().and_then(|replay| playback_problem(replay, simulation)) else {
            return Ok(());
        };
        self.end_after(simulation.global().tick);
        Err(Error::new(problem))
    }

    pub(super) fn snapshot(&self, simulation: &Simulation) -> Result<Snapshot> {
        let state = try_clone(simulation.state())?;
        Ok(Snapshot { state, queue: self.queue.clone(), log: self.log_with_saves(simulation) })
    }

    /// Takes up the line of play that led to a snapshot. The caller restores its state.
    pub(super) fn adopt(&mut self, simulation: &mut Simulation, snapshot: &Snapshot) {
        self.queue.clone_from(&snapshot.queue);
        // An asset that was reloaded stays as it is now.
        self.log = Replay { reload: self.log.reload.take(), ..snapshot.log.clone() };
        simulation.services_mut().saves.load_as(&std::mem::take(&mut self.log.saves));
        // The ring's states may be from another line of play.
        if let Some(ring) = &mut self.ring {
            *ring = RewindRing::default();
        }
    }

    /// Forgets all that came after `tick`.
    pub(super) fn cut_at(&mut self, tick: u64) {
        self.log.truncate(tick);
        if let Some(ring) = &mut self.ring {
            ring.forget_after(tick);
        }
    }

    /// Starts or stops keeping states to rewind to.
    pub(super) fn keep_ring(&mut self, wanted: bool) {
        self.ring = wanted.then(|| self.ring.take().unwrap_or_default());
    }

    /// Makes sure that a rewind can come back to this state, if the ring has no earlier one.
    pub(super) fn prime_ring(&mut self, simulation: &Simulation) {
        if let Some(ring) = self.ring.as_mut().filter(|ring| ring.is_empty()) {
            ring.add(simulation.state(), &simulation.services().diagnostics);
        }
    }

    /// The ring's latest state before `now`, for the caller to restore.
    pub(super) fn step_back(&mut self, now: &State) -> Option<State> {
        let earlier = self.ring.as_ref()?.before(now.global.tick)?.clone();
        // The player's hands, and the window, are where they are now.
        let mut catch_up = earlier.global.input.events_towards(&now.global.input);
        if earlier.global.screen != now.global.screen {
            catch_up.push(Event::Resized(now.global.screen));
        }
        catch_up.push(Event::Fullscreen(now.global.window.is_fullscreen()));
        self.queue.put_first(&catch_up);
        Some(earlier)
    }
}

fn playback_problem(replay: &Replay, simulation: &Simulation) -> Option<String> {
    let tick = simulation.global().tick;
    if let Some(recorded) = replay.checkpoint(tick)
        && let hash = simulation.hash()
        && hash != recorded
    {
        let since = match replay.checkpoints.iter().rfind(|&&(earlier, _)| earlier < tick) {
            Some((earlier, _)) => format!("the one at tick {earlier} agreed"),
            None => "it is the first".to_owned(),
        };
        return Some(format!(
            "the replay diverges at the checkpoint of tick {tick} ({since}): \
             the state hash is {hash:016x}, and {recorded:016x} was recorded"
        ));
    }
    let (_, path) = replay.reload.as_ref().filter(|&&(last_good, _)| last_good == tick && tick < replay.ticks)?;
    Some(format!("the replay stops after tick {tick}: {path} was reloaded there while it was recorded"))
}
