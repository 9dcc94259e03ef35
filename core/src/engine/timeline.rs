//! Where each tick's input comes from, and the way to any other tick.

use std::rc::Rc;

use glam::Vec2;

use super::config::Config;
use super::keyframes::Keyframes;
use super::live::{BotFn, LiveInput};
use super::online::local_input::LocalInput;
use super::playback::Expected;
use super::recorder::Recorder;
use super::snapshot::Snapshot;
use crate::assets::Reloaded;
use crate::error::{Error, Result};
use crate::flags::Args;
use crate::input::event::Event;
use crate::input::state::Input;
use crate::inspect::run::Source;
use crate::replay::journal::Journal;
use crate::replay::{LocalPlayer, Replay};
use crate::save::ledger::Access;
use crate::scene::window::WindowCommand;
use crate::simulation::Simulation;
use crate::simulation::state::StateCopy;

pub(crate) struct Timeline {
    source: Source,
    live: LiveInput,
    /// The events of the tick that is running.
    events: Vec<Event>,
    recorder: Recorder,
    /// Empty unless a replay is being checked.
    expected: Expected,
    diverged: bool,
    /// Whether the run began as a replay or as a guest's match, which is not the player's to save over their own game.
    saves_detached: bool,
    /// The last tick whose effects on the outside have been had.
    reached: u64,
    /// The tick after which the run ends.
    last_tick: Option<u64>,
    keyframes: Option<Keyframes>,
    /// Whether something other than a tick has changed the state since the last one.
    disturbed: bool,
}

/// Setting up.
impl Timeline {
    pub(super) fn new(title: &str) -> Self {
        Self {
            source: Source::Live,
            live: LiveInput::default(),
            events: Vec::new(),
            recorder: Recorder::new(title),
            expected: Expected::default(),
            diverged: false,
            saves_detached: false,
            reached: 0,
            last_tick: None,
            keyframes: None,
            disturbed: false,
        }
    }

    /// Sets the flags that the game was built with.
    pub fn set_args(&mut self, args: Args) {
        self.recorder.log.borrow_mut().flags = args;
    }

    pub fn set_seed(&mut self, seed: u64) {
        self.recorder.log.borrow_mut().seed = seed;
    }

    pub(super) fn set_bot(&mut self, bot: BotFn) {
        self.live.bot = Some(bot);
    }

    pub fn end_after(&mut self, tick: u64) {
        self.last_tick = Some(self.last_tick.map_or(tick, |last| last.min(tick)));
    }

    /// Keeps each tick's hashes, so that a recording can name the part in which a playback differs.
    pub fn keep_rows(&mut self) {
        self.recorder.keeps_rows = true;
    }

    pub(super) fn set_journal(&mut self, simulation: &mut Simulation, journal: Journal) {
        self.recorder.journal = Some(journal.clone());
        simulation.services_mut().saves.on_load = Some(Box::new(move |name, file| journal.save(name, file)));
    }

    /// Makes a replay's seed, saves and input this run's, before it starts: to be checked as `Source::Replay`, or
    /// else as if the player had just played it.
    pub(super) fn load(&mut self, simulation: &mut Simulation, config: &Config, mut replay: Replay, source: Source) {
        let services = simulation.services_mut();
        if replay.title != config.title {
            let (recorded, this) = (&replay.title, &config.title);
            services.diagnostics.report(format_args!("the replay was recorded in {recorded:?}, and this is {this:?}"));
        }
        services.saves.load_as(&replay.saves);
        self.saves_detached = source == Source::Replay || replay.local.is_some_and(LocalPlayer::is_guest);
        if source == Source::Replay {
            self.expected = Expected::take_from(&mut replay);
        }
        replay.events.retain(|&(_, event)| config.admits(event));
        let Replay { seed, flags, ticks, events, local, .. } = replay;
        self.recorder.log.replace(Replay { seed, flags, ticks, events, local, ..Replay::new(&config.title) });
        self.set_source(simulation, source);
    }

    pub(super) fn start(&mut self, simulation: &mut Simulation, seed: u64) -> Result {
        self.set_seed(seed);
        if let Some(local) = self.local() {
            simulation.input_mut().go_online(local.players);
        }
        simulation.services_mut().player = self.local().map(|local| local.player);
        simulation.start(seed, &self.flags())?;
        self.keyframes.iter_mut().for_each(|keyframes| keyframes.offer(simulation, 0));
        Ok(())
    }
}

/// Going forward.
impl Timeline {
    /// Takes a live input that comes after `tick`.
    pub(super) fn push(&mut self, input: Event, tick: u64) {
        if input == Event::CloseRequested && self.source != Source::Live {
            self.end_after(tick);
        }
        self.live.push(input);
    }

    /// Runs one tick, on the way to the tick `focus`. Returns whether it is the first time that it ran.
    pub(super) fn tick(&mut self, simulation: &mut Simulation, focus: u64) -> Result<bool> {
        self.pin_if_disturbed(simulation);
        let tick = simulation.global().tick + 1;
        self.gather_input(simulation, tick);
        let is_new = tick > self.reached;
        self.reached = tick.max(self.reached);
        simulation.tick(&self.events)?;
        if let Some(path) = simulation.services_mut().assets.take_altered() {
            self.recorder.mark_reload(tick - 1, path);
        }
        // A tick commands the window once, and a rumble is felt only in a tick that is looked at.
        let is_shown = tick == focus;
        let commands = &mut simulation.window_mut().commands;
        commands.retain(|command| is_new && (is_shown || !matches!(command, WindowCommand::Rumble { .. })));
        self.recorder.add_hashes(simulation);
        if let Some(keyframes) = &mut self.keyframes {
            // A pinned state has a change that no input leads to, so it replaces what the tick has made.
            match keyframes.pinned_at(tick) {
                Some(copy) => simulation.restore(copy)?,
                None => keyframes.offer(simulation, focus),
            }
        }
        Ok(is_new)
    }

    fn gather_input(&mut self, simulation: &mut Simulation, tick: u64) {
        self.events.clear();
        if self.source == Source::Live {
            // Until now, the player could still have gone back to where they were.
            if self.recorder.log().ticks >= tick {
                self.cut(simulation, tick - 1);
            }
            self.live.feed(simulation, &mut self.events);
        } else {
            let input = simulation.input_mut();
            input.begin_tick();
            self.events.extend(self.recorder.log().events_at(tick).filter_map(|event| input.apply(event)));
        }
        self.events.retain(|&event| simulation.window_mut().apply(event));
        if self.source == Source::Live {
            // Logged first, so that the replay of a crash has the input that caused it.
            self.recorder.add_input(tick, &self.events);
        }
    }

    fn cut(&mut self, simulation: &mut Simulation, tick: u64) {
        self.recorder.cut(tick);
        self.reached = tick;
        self.keyframes.iter_mut().for_each(|keyframes| keyframes.forget_from(tick + 1));
        simulation.services_mut().debug.forget_after(tick);
    }

    /// Stops the run with an error if the replay cannot go on from this state.
    pub(super) fn check_playback(&mut self, simulation: &Simulation) -> Result {
        let log = self.recorder.log();
        let own = Some(&log.hashes).filter(|_| !self.recorder.arranged);
        let Some(problem) = self.expected.problem(simulation, own) else { return Ok(()) };
        self.expected = Expected::default();
        self.diverged = true;
        Err(Error::new(problem))
    }

    /// Lets a replay that has diverged be played on, unchecked.
    pub(super) fn forgive(&mut self) {
        self.diverged = false;
    }

    pub(super) fn note_reloads(&mut self, reloads: Vec<Reloaded>, tick: u64) {
        if let Some(reload) = reloads.into_iter().find(|reload| reload.alters_gameplay) {
            self.recorder.mark_reload(tick, reload.path);
            self.disturbed = true;
        }
    }

    /// A test is about to change the game by hand.
    pub fn note_arrangement(&mut self) {
        self.recorder.arranged = true;
        self.disturbed = true;
    }

    /// Makes a change between ticks part of the line of play, so that a seek across it comes out the same.
    fn pin_if_disturbed(&mut self, simulation: &Simulation) {
        if std::mem::take(&mut self.disturbed) {
            self.recorder.unhash(simulation.global().tick);
            self.keyframes.iter_mut().for_each(|keyframes| keyframes.pin(simulation));
        }
    }
}

/// Going elsewhere.
impl Timeline {
    /// Starts keeping keyframes: `near` ticks apart for someone who will go back, and otherwise only a few.
    pub(super) fn keep_keyframes(&mut self, simulation: &mut Simulation, budget: usize, near: Option<u64>) {
        let keyframes = self.keyframes.get_or_insert_with(|| Keyframes::new(budget));
        // A resumed run may fail on the way, and must then go back a tick.
        keyframes.want(near, self.source == Source::Log);
        self.recorder.keeps_rows = true;
        simulation.services_mut().debug.keeps_watches = true;
        if simulation.has_started() && !simulation.has_failed() {
            keyframes.offer(simulation, simulation.global().tick);
        }
    }

    /// The tick of the keyframe from which `target` is reached. It is an earlier one if possible, so that `target`
    /// itself is run, and shows what it changed.
    pub(super) fn keyframe_for(&self, target: u64) -> Option<&StateCopy> {
        let keyframes = self.keyframes.as_ref()?;
        keyframes.before(target).or(keyframes.first().filter(|first| first.tick() == target))
    }

    /// Goes to where ticks lead to `target`, and makes them follow the log. With `rewinds`, that is a keyframe even
    /// if this tick is nearer.
    pub(super) fn head_for(&mut self, simulation: &mut Simulation, target: u64, rewinds: bool) -> Result {
        self.pin_if_disturbed(simulation);
        let now = simulation.global().tick;
        let (first, end) = (self.first_tick(now), self.end());
        if !(first..=end).contains(&target) {
            let hint = if self.keyframes.is_none() && target < first { "; see `Engine::keep_history`" } else { "" };
            return Err(Error::new(format!("tick {target} is outside the history, which has {first} to {end}{hint}")));
        }
        if self.source == Source::Live {
            self.set_source(simulation, Source::Log);
        }
        // Between the keyframe and the target, going on from here is the shorter way.
        let goes_on = |copy: &StateCopy| (copy.tick()..target).contains(&now) && !simulation.has_failed() && !rewinds;
        match self.keyframe_for(target).filter(|copy| !goes_on(copy)) {
            Some(copy) => simulation.restore(copy),
            None => Ok(()),
        }
    }

    /// Gives the game to the player, with the buttons that they hold. The next tick forgets all that came after this one.
    pub(super) fn take_over(&mut self, simulation: &mut Simulation) {
        self.live.catch_up(simulation);
        self.set_source(simulation, Source::Live);
    }

    /// Gives the game to a test, with the buttons that the replay left held.
    pub(super) fn end_playback(&mut self, simulation: &mut Simulation) {
        self.saves_detached = false;
        self.set_source(simulation, Source::Live);
    }

    fn set_source(&mut self, simulation: &mut Simulation, source: Source) {
        self.source = source;
        if source == Source::Live {
            self.live.carry_on();
            self.expected = Expected::default();
        } else {
            self.live.stand_by(simulation);
        }
        simulation.services_mut().saves.access = match source {
            _ if self.saves_detached => Access::None,
            Source::Live => Access::Write,
            _ => Access::Read,
        };
    }

    pub(super) fn snapshot(&self, simulation: &Simulation) -> Result<Snapshot> {
        Ok(Snapshot {
            copy: simulation.copy()?,
            queue: self.live.queue.clone(),
            log: Rc::clone(&self.recorder.log),
            saves: simulation.services().saves.loaded().clone(),
        })
    }

    /// Goes to a snapshot, and takes up the line of play that led to it.
    pub(super) fn restore(&mut self, simulation: &mut Simulation, snapshot: &Snapshot) -> Result {
        if !Rc::ptr_eq(&self.recorder.log, &snapshot.log) {
            // A file that has changed stays so.
            let reload = std::mem::replace(&mut self.recorder.log, Rc::clone(&snapshot.log)).borrow().reload.clone();
            if let Some((tick, path)) = reload {
                self.recorder.mark_reload(tick.min(snapshot.tick()), path);
            }
            self.keyframes.iter_mut().for_each(|keyframes| keyframes.forget_from(0));
        }
        if self.source != Source::Replay {
            self.set_source(simulation, Source::Live);
            self.live.queue.clone_from(&snapshot.queue);
        }
        self.reached = snapshot.tick();
        // The snapshot may have been taken before, or after, a change between ticks.
        self.disturbed = true;
        simulation.services_mut().saves.load_as(&snapshot.saves);
        simulation.restore(&snapshot.copy)
    }
}

/// Online play.
impl Timeline {
    /// Forgets the run so far, whose last input was `known`, and starts a game that has been built anew.
    pub(super) fn restart(&mut self, simulation: &mut Simulation, mut start: Replay, known: Input) -> Result {
        let saves = std::mem::take(&mut start.saves);
        simulation.services_mut().saves.restart(start.local.map(|_| saves));
        simulation.window_mut().is_in_page = start.flags.is_in_page();
        self.saves_detached = start.local.is_some_and(LocalPlayer::is_guest);
        self.reached = 0;
        self.disturbed = false;
        self.keyframes.iter_mut().for_each(|keyframes| keyframes.forget_from(0));
        let seed = start.seed;
        self.recorder.restart(start);
        self.set_source(simulation, Source::Live);
        self.live.carry_over(known, simulation);
        self.start(simulation, seed)
    }

    /// One more tick of the player's input, or of the bot's, in at most `limit` bytes.
    pub(super) fn take_input(
        &mut self,
        simulation: &Simulation,
        local_input: &mut LocalInput,
        limit: usize,
    ) -> Vec<u8> {
        self.live.ask_bot(simulation, &local_input.controls, self.local().map(|local| local.player));
        local_input.take(&mut self.live.queue, limit)
    }

    /// Runs a tick with every player's events, and gives a short hash of its state.
    pub(super) fn tick_in_match(&mut self, simulation: &mut Simulation, events: &[Event]) -> Result<u16> {
        let input = simulation.input_mut();
        input.begin_tick();
        events.iter().for_each(|&event| _ = input.apply(event));
        self.reached = simulation.global().tick + 1;
        self.recorder.add_input(self.reached, events);
        simulation.tick(events)?;
        self.recorder.add_hashes(simulation);
        Ok(self.recorder.short_hash(simulation))
    }

    /// Goes back to a copy, and forgets all that came after it.
    pub(super) fn roll_back(&mut self, simulation: &mut Simulation, copy: StateCopy) -> Result {
        self.cut(simulation, copy.tick());
        simulation.become_copy(copy)
    }
}

/// How things stand.
impl Timeline {
    pub(super) fn seed(&self) -> u64 {
        self.recorder.log().seed
    }

    pub(super) fn flags(&self) -> Args {
        self.recorder.log().flags.clone()
    }

    /// This machine's, if the run is an online match or a replay of one.
    pub fn local(&self) -> Option<LocalPlayer> {
        self.recorder.log().local
    }

    pub fn source(&self) -> Source {
        self.source
    }

    pub fn has_bot(&self) -> bool {
        self.live.bot.is_some()
    }

    /// Whether a test has had the chance to change the game other than by input.
    pub fn is_arranged(&self) -> bool {
        self.recorder.arranged
    }

    pub fn has_diverged(&self) -> bool {
        self.diverged
    }

    pub(super) fn last_tick(&self) -> Option<u64> {
        self.last_tick
    }

    pub fn reached(&self) -> u64 {
        self.reached
    }

    /// The last tick whose input is known.
    pub fn end(&self) -> u64 {
        self.recorder.log().ticks
    }

    /// The earliest tick that can be reached from `now`.
    pub(super) fn first_tick(&self, now: u64) -> u64 {
        self.keyframes.as_ref().and_then(Keyframes::first).map_or(now, |first| first.tick().min(now))
    }

    pub(super) fn keyframe_bytes(&self) -> usize {
        self.keyframes.as_ref().map_or(0, Keyframes::bytes)
    }

    /// The screen's size once the input that is waiting has been taken.
    pub(super) fn coming_screen(&self, simulation: &Simulation) -> Vec2 {
        self.live.queue.last_resize().unwrap_or(simulation.global().screen)
    }

    /// The run up to this tick, with each tick's hashes if they are kept.
    pub fn recording(&self, simulation: &Simulation) -> Replay {
        self.recorder.so_far(simulation)
    }

    /// The same, with the ticks that are known to come.
    pub fn whole_recording(&self, simulation: &Simulation) -> Replay {
        self.recorder.whole(simulation)
    }
}
