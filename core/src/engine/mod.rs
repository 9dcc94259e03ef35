//! The engine, which joins a simulation, its timeline and its presentation. It is passive: a backend, the
//! headless runner or a test drives it.

pub(crate) mod bot;
pub(crate) mod config;
mod debugging;
mod hosting;
mod keyframes;
mod live;
pub(crate) mod online;
mod output;
mod playback;
pub(crate) mod plugin;
mod recorder;
mod seeking;
pub(crate) mod snapshot;
mod task;
mod timeline;
mod translator;
pub(crate) mod window_event;
mod window_output;

use std::fmt;
use std::time::Duration;

use self::bot::Bot;
use self::config::Config;
use self::online::link::Link;
use self::online::state::Online;
use self::plugin::Plugin;
use self::task::Task;
use self::timeline::Timeline;
use self::translator::Translator;
use self::window_event::WindowEvent;
use self::window_output::WindowOutput;
use crate::assets::Assets;
use crate::assets::source::AssetFolder;
use crate::diagnostics::Diagnostics;
use crate::ecs::Component;
use crate::error::Result;
use crate::formats::FORMATS;
use crate::hash::StateHash;
use crate::input::event::Event;
use crate::inspect::debugger::Debugger;
use crate::inspect::run::Source;
use crate::present::Presenter;
use crate::present::sound::SoundOutput;
use crate::save::ledger::SaveLedger;
use crate::scene::Scene;
use crate::scene::context::Context;
use crate::scene::debug::DebugLog;
use crate::scene::timings::Clock;
use crate::simulation::Simulation;
use crate::simulation::global::RunServices;
use crate::time::Accumulator;

/// A game: its settings, its scenes and everything that runs them.
///
/// A game makes one and hands it to [`launch`](crate::launch) or to a
/// [`Harness`](crate::testing::Harness). Those drive it with [`event`](Self::event),
/// [`advance`](Self::advance) and [`frame`](Self::frame).
pub struct Engine {
    config: Config,
    simulation: Simulation,
    timeline: Timeline,
    presenter: Presenter,
    sound: SoundOutput,
    link: Option<Box<dyn Link>>,
    online: Online,
    debugger: Debugger,
    /// The debugger's seek or search, while it takes more than one frame.
    task: Option<Task>,
    /// The machine's, for the debugger.
    clock: Option<Clock>,
    translator: Translator,
    window: WindowOutput,
    accumulator: Accumulator,
    /// How far through the last tick the next frame is.
    alpha: f32,
}

/// Building a game.
impl Engine {
    /// A game that starts in `scene`. Nothing runs until it is started.
    pub fn new(mut config: Config, scene: impl Scene) -> Self {
        let diagnostics = Diagnostics::default();
        let source = config.assets.take().unwrap_or_else(|| Box::new(AssetFolder::find()));
        let assets = Assets::new(source, FORMATS, config.filter, diagnostics.clone());
        let services = RunServices {
            assets,
            diagnostics: diagnostics.clone(),
            saves: SaveLedger::in_memory(),
            debug: DebugLog::default(),
            player: None,
        };
        Self {
            simulation: Simulation::new(config.resolution.as_vec2(), config.tick_rate, Box::new(scene), services),
            timeline: Timeline::new(&config.title),
            presenter: Presenter::new(config.scaling, config.first_window(), diagnostics),
            sound: SoundOutput::default(),
            link: None,
            online: Online::default(),
            debugger: Debugger::default(),
            task: None,
            clock: None,
            translator: Translator::default(),
            window: WindowOutput::new(),
            accumulator: Accumulator::new(config.tick_rate.max(1)),
            alpha: 1.0,
            config,
        }
    }

    /// Lets `bot` play, by calling it before each tick. A replay replaces it.
    ///
    /// So that its run is the same on every backend and machine, the pointer, fingers, the keyboard's layout and the
    /// window's state do not reach the game, and saves are kept in memory: the player's own are neither
    /// read nor changed.
    pub fn with_bot(mut self, bot: impl FnMut(&mut Bot) + 'static) -> Self {
        self.timeline.set_bot(Box::new(bot));
        self
    }

    /// Runs `start` once, just before the first scene's `init` and with its context: the place for the assets, the
    /// bindings and the theme of a game that can begin in more than one scene.
    ///
    /// # Panics
    /// If the game has started.
    #[track_caller]
    pub fn on_start(mut self, start: impl FnOnce(&mut Context) -> Result + 'static) -> Self {
        self.simulation.on_start(start);
        self
    }

    /// Adds a plugin to every scene. Plugins run in the order in which they are added.
    ///
    /// # Panics
    /// If the game has a plugin of this type already, has two for online play, or has started.
    #[track_caller]
    pub fn with_plugin(mut self, mut plugin: impl Plugin) -> Self {
        if let Some(link) = plugin.link() {
            assert!(self.link.replace(link).is_none(), "a game can have only one plugin for online play");
        }
        plugin.hash_types(self.simulation.hashed_mut());
        self.simulation.add_plugin(plugin);
        self
    }

    /// Adds a game's own component to the state hash.
    pub fn hash_component<T: Component + StateHash>(mut self) -> Self {
        self.simulation.hashed_mut().own_component::<T>();
        self
    }

    /// Adds a game's own resource to the state hash, in each world and in the shared state.
    pub fn hash_resource<T: Component + StateHash>(mut self) -> Self {
        self.simulation.hashed_mut().own_resource::<T>();
        self
    }
}

/// Running it.
impl Engine {
    /// Seeds the game and runs its first scene's `init`. It does nothing the second time, and the other
    /// calls start the game with seed 0 if they must.
    ///
    /// # Errors
    /// If the settings are out of range, or `init` fails.
    pub fn start(&mut self, seed: u64) -> Result {
        if self.simulation.has_started() {
            return Ok(());
        }
        self.config.check().and_then(|()| self.open_link()).inspect_err(|_| self.simulation.abandon())?;
        self.timeline.start(&mut self.simulation, seed)?;
        self.play_sounds(0, true);
        self.event(WindowEvent::Resized(self.presenter.display.window));
        self.timeline.check_playback(&self.simulation)
    }

    /// Takes an event. Inputs wait for the next tick.
    pub fn event(&mut self, event: impl Into<WindowEvent>) {
        let Some(input) = self.input_from(event.into()) else { return };
        // Not every platform can stop typing.
        let is_unwanted = matches!(input, Event::Text(_)) && !self.simulation.global().window.takes_text();
        if (self.config.overlay && self.offer_to_debugger(input)) || is_unwanted {
            return;
        }
        // A paused game must still answer.
        if input == Event::CloseRequested {
            self.debugger.time_controls.paused = false;
        }
        if let Some(input) = self.input_for_link(input) {
            self.timeline.push(input, self.ticks());
        }
    }

    /// Lets `elapsed` of real time pass, and runs the ticks that are due: at most eight, or an eighth
    /// of a second's worth. Time beyond that is dropped.
    ///
    /// # Errors
    /// If a scene fails, or a replay diverges. The run is then over.
    pub fn advance(&mut self, elapsed: Duration) -> Result {
        self.start(0)?;
        if self.run_debugger(elapsed)? {
            return Ok(());
        }
        let speed = self.debugger.time_controls.speed() * (1.0 - self.online.slowing);
        // Fast play multiplies the ticks, since more time would run into the limit on catching up.
        let due = self.accumulator.add(if speed < 1.0 { elapsed.mul_f32(speed) } else { elapsed });
        for _ in 0..due * speed.max(1.0) as u32 {
            if !self.play_tick()? {
                return Ok(());
            }
        }
        self.alpha = if self.can_tick() && !self.online.is_stalled { self.accumulator.alpha() } else { 1.0 };
        Ok(())
    }

    /// Runs exactly one tick, unless the run is over. The next frame shows it with no blending.
    ///
    /// # Errors
    /// If a scene fails, or a replay diverges. The run is then over.
    pub fn tick(&mut self) -> Result {
        self.start(0)?;
        self.alpha = 1.0;
        if self.timeline.source() == Source::Log && self.ticks() == self.timeline.end() {
            self.take_over();
        }
        if (self.is_running() && self.update_link()?) || !self.can_tick() {
            return Ok(());
        }
        let is_new = self.simulate(self.ticks() + 1)?;
        self.play_sounds(0, is_new);
        self.timeline.check_playback(&self.simulation)
    }

    /// Whether there are more ticks to run, or the debugger holds the run open.
    pub fn is_running(&self) -> bool {
        let is_held = (self.debugger.is_open() || self.debugger.stays) && self.timeline.source() != Source::Live;
        let may_be_undone = self.link.is_some() && !self.online.is_confirmed(self.ticks());
        self.can_tick() || may_be_undone || (is_held && self.is_healthy())
    }

    /// Ends the game, by running each scene's `destroy`. Dropping the engine does the same.
    ///
    /// # Errors
    /// If a `destroy` fails.
    pub fn finish(&mut self) -> Result {
        self.link = None;
        self.link_context().finish()
    }

    /// The number of ticks that have run.
    pub fn ticks(&self) -> u64 {
        self.simulation.global().tick
    }

    /// The number of ticks in a second.
    pub fn tick_rate(&self) -> u32 {
        self.config.tick_rate
    }

    /// How often an online match has gone back to correct a guess, if this run is one.
    pub fn rollbacks(&self) -> Option<u64> {
        self.online.rollbacks()
    }

    /// The real time that was given up because the game could not catch up with it.
    pub fn dropped_time(&self) -> Duration {
        self.accumulator.dropped()
    }

    /// What the engine has skipped or worked around.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.simulation.services().diagnostics
    }

    /// Loads again each asset whose files have changed. The launcher calls this a few times a second.
    ///
    /// A reload that can alter gameplay is marked in the recording, and playback stops there. In an online match
    /// nothing is reloaded.
    pub fn reload_assets(&mut self) {
        if self.online.is_in_match() {
            return;
        }
        let reloads = self.simulation.reload_assets();
        self.timeline.note_reloads(reloads, self.ticks());
    }
}

impl Engine {
    /// Whether nothing has ended the run from outside the game.
    fn is_healthy(&self) -> bool {
        !self.simulation.has_failed()
            && !self.timeline.has_diverged()
            && self.timeline.last_tick().is_none_or(|last| self.ticks() < last)
    }

    fn can_tick(&self) -> bool {
        let has_input = self.timeline.source() != Source::Replay || self.ticks() < self.timeline.end();
        has_input && self.is_healthy() && !self.simulation.global().scenes.quitting
    }

    /// Runs one tick on the way to `focus`, and returns whether that was the first time.
    fn simulate(&mut self, focus: u64) -> Result<bool> {
        if let Some(panels) = self.debugger.panels_mut().filter(|_| self.simulation.global().tick + 1 == focus) {
            panels.before_tick(self.simulation.state());
        }
        self.timeline.tick(&mut self.simulation, focus)
    }

    fn input_from(&mut self, event: WindowEvent) -> Option<Event> {
        self.translator.translate(event, &self.config, self.simulation.global(), &mut self.presenter.display)
    }

    /// Carries out this tick's audio commands, but for the first `played`.
    fn play_sounds(&mut self, played: usize, is_new: bool) {
        let global = self.simulation.global();
        let commands = &global.audio.commands()[played..];
        if is_new {
            self.sound.note(global.tick, commands);
        }
        self.sound.play(commands, &self.simulation.services().assets);
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if !std::thread::panicking()
            && let Err(error) = self.finish()
        {
            log::error!("{error}");
        }
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scenes = self.simulation.state().scene_names();
        f.debug_struct("Engine")
            .field("title", &self.config.title)
            .field("tick", &self.ticks())
            .field("scenes", &scenes)
            .finish()
    }
}
