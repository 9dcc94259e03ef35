//! The engine, which joins a simulation, its timeline and its presentation. It is passive: a backend, the
//! headless runner or a test drives it.

pub(crate) mod bot;
pub(crate) mod config;
pub(crate) mod snapshot;
mod timeline;
pub(crate) mod window_event;

use std::fmt;
use std::time::Duration;

use self::bot::Bot;
use self::config::Config;
use self::snapshot::Snapshot;
use self::timeline::Timeline;
use self::window_event::WindowEvent;
use crate::assets::Assets;
use crate::assets::source::AssetFolder;
use crate::audio::AudioStream;
use crate::canvas::commands::DrawCommand;
use crate::diagnostics::Diagnostics;
use crate::ecs::Component;
use crate::error::Result;
use crate::formats::FORMATS;
use crate::frame::Frame;
use crate::hash::StateHash;
use crate::input::button::Key;
use crate::input::event::Event;
use crate::input::pad_numbers::PadNumbers;
use crate::inspect::overlay::{Overlay, Report};
use crate::present::sound::SoundOutput;
use crate::present::{Display, Presenter};
use crate::replay::Replay;
use crate::save::access::SaveLedger;
use crate::scene::Scene;
use crate::scene::context::Context;
use crate::scene::window::WindowCommand;
use crate::simulation::Simulation;
use crate::simulation::global::RunServices;
use crate::simulation::plugin::Plugin;
use crate::simulation::state::State;
use crate::time::Accumulator;
use crate::view::scaling::{Placement, Scaling};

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
    overlay: Overlay,
    /// The fingers that are down are numbered as gamepads are.
    fingers: PadNumbers<u64>,
    /// Whether the backend was last told to take text.
    text_input: bool,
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
        let services = RunServices { assets, diagnostics: diagnostics.clone(), saves: SaveLedger::in_memory() };
        Self {
            simulation: Simulation::new(config.resolution.as_vec2(), config.tick_rate, Box::new(scene), services),
            timeline: Timeline::new(&config.title),
            presenter: Presenter::new(config.scaling, config.first_window(), diagnostics),
            sound: SoundOutput::default(),
            overlay: Overlay::default(),
            fingers: PadNumbers::default(),
            text_input: true,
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

    /// Adds a plugin to every scene. Plugins run in the order in which they are added.
    ///
    /// # Panics
    /// If the game has a plugin of this type already, or has started.
    #[track_caller]
    pub fn with_plugin(mut self, plugin: impl Plugin) -> Self {
        self.simulation.add_plugin(plugin);
        self
    }

    /// Adds a game's own component to the state hash.
    pub fn hash_component<T: Component + StateHash>(mut self) -> Self {
        self.simulation.hashed_mut().component::<T>();
        self
    }

    /// Adds a game's own resource to the state hash, in each world and in the shared state.
    pub fn hash_resource<T: Component + StateHash>(mut self) -> Self {
        self.simulation.hashed_mut().resource::<T>();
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
        self.config.check().inspect_err(|_| self.simulation.abandon())?;
        self.timeline.start(&mut self.simulation, seed)?;
        self.play_sounds(0);
        self.event(WindowEvent::Resized(self.presenter.display.window));
        self.timeline.check_playback(&self.simulation)
    }

    /// Takes an event. Inputs wait for the next tick.
    pub fn event(&mut self, event: impl Into<WindowEvent>) {
        let Some(input) = self.input_from(event.into()) else { return };
        if self.config.overlay && self.overlay.take_key(input) {
            return self.timeline.keep_ring(self.overlay.is_open());
        }
        let queued = self.timeline.push(input, self.ticks());
        // A paused game must still answer.
        if queued && input == Event::CloseRequested {
            self.overlay.resume();
        }
    }

    /// Lets `elapsed` of real time pass, and runs the ticks that are due: at most eight, or an eighth
    /// of a second's worth. Time beyond that is dropped.
    ///
    /// # Errors
    /// If a scene fails, or a replay diverges. The run is then over.
    pub fn advance(&mut self, elapsed: Duration) -> Result {
        self.start(0)?;
        if self.run_overlay(elapsed)? {
            return Ok(());
        }
        for _ in 0..self.accumulator.add(elapsed) {
            self.tick()?;
        }
        self.alpha = if self.is_running() { self.accumulator.alpha() } else { 1.0 };
        Ok(())
    }

    /// Runs exactly one tick, unless the run is over. The next frame shows it with no blending.
    ///
    /// # Errors
    /// If a scene fails, or a replay diverges. The run is then over.
    pub fn tick(&mut self) -> Result {
        self.start(0)?;
        self.alpha = 1.0;
        if !self.is_running() {
            return Ok(());
        }
        self.timeline.tick(&mut self.simulation, &self.config)?;
        self.play_sounds(0);
        self.timeline.check_playback(&self.simulation)
    }

    /// Whether there are more ticks to run.
    pub fn is_running(&self) -> bool {
        !self.simulation.global().scenes.quitting
            && !self.simulation.has_failed()
            && self.timeline.last_tick().is_none_or(|last| self.ticks() < last)
    }

    /// Ends the game, by running each scene's `destroy`. Dropping the engine does the same.
    ///
    /// # Errors
    /// If a `destroy` fails.
    pub fn finish(&mut self) -> Result {
        self.simulation.destroy()
    }

    /// The number of ticks that have run.
    pub fn ticks(&self) -> u64 {
        self.simulation.global().tick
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
    /// A reload that can alter gameplay is marked in the recording, and playback stops there.
    pub fn reload_assets(&mut self) {
        self.timeline.note_reloads(self.simulation.reload_assets());
    }
}

/// Replays and snapshots.
impl Engine {
    /// A hash that is the same on every backend, build and platform for the same seed and inputs.
    ///
    /// It covers the tick, the random numbers, the scene stack with each scene's clock, entities and
    /// their parents, [`Transform`](crate::Transform), [`Score`](crate::Score) and [`Lives`](crate::Lives), and
    /// whatever the game has added.
    pub fn state_hash(&self) -> u64 {
        self.simulation.hash()
    }

    /// The run so far, as a replay.
    pub fn recording(&self) -> Replay {
        self.timeline.recording(&self.simulation)
    }

    /// Copies the simulation.
    ///
    /// # Errors
    /// If it holds a [`NoRewind`](crate::NoRewind), or cannot be started.
    pub fn snapshot(&mut self) -> Result<Snapshot> {
        self.start(0)?;
        self.timeline.snapshot(&self.simulation)
    }

    /// Goes back, or forward, to a snapshot. No scene's `init` or `destroy` runs, render sync nodes are
    /// made anew, and the recording becomes the snapshot's.
    ///
    /// # Errors
    /// If a render sync system fails.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result {
        self.timeline.adopt(&mut self.simulation, snapshot);
        self.rewind_to(snapshot.state.clone())
    }
}

/// Picture and sound.
impl Engine {
    /// Builds the picture of this moment. Every frame must go to the same
    /// [`Renderer`](crate::backend::Renderer), since each holds only what is new.
    ///
    /// # Errors
    /// If a frame system fails.
    pub fn frame(&mut self) -> Result<&Frame> {
        self.start(0)?;
        let report = self.overlay_report()?;
        let (inputs, scenes) = self.simulation.shown();
        self.presenter.frame(inputs, scenes, self.alpha, &|canvas| report.iter().for_each(|report| report.draw(canvas)))
    }

    /// What a frame would draw now, from back to front. Frames that nobody asks about pay nothing for this.
    ///
    /// # Errors
    /// If a frame system fails.
    pub fn draw_commands(&mut self) -> Result<Vec<DrawCommand>> {
        self.start(0)?;
        let (inputs, scenes) = self.simulation.shown();
        self.presenter.draw_commands(inputs, scenes, self.alpha)
    }

    /// Makes the next frame hold everything that it needs, for a new renderer or a lost GL context.
    pub fn reset_renderer(&mut self) {
        self.presenter.reset_renderer();
    }

    /// What the game has asked of its window since the last call: the latest of each kind.
    pub fn take_window_commands(&mut self) -> Vec<WindowCommand> {
        let mut commands = self.simulation.take_window_commands();
        // Worked out here, so that it is right after a rewind too.
        let takes_text = self.simulation.global().window.takes_text();
        if std::mem::replace(&mut self.text_input, takes_text) != takes_text {
            commands.push(WindowCommand::TextInput(takes_text));
        }
        commands
    }

    /// Starts mixing the game's sound at `sample_rate`, for a device or a test to pull.
    pub fn connect_audio(&mut self, sample_rate: u32) -> AudioStream {
        let global = self.simulation.global();
        self.sound.connect(sample_rate, global.tick, &global.audio, &self.simulation.services().assets)
    }
}

/// For the launcher and the test kit.
impl Engine {
    pub(crate) fn config(&self) -> &Config {
        &self.config
    }

    pub(crate) fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    pub(crate) fn simulation_mut(&mut self) -> &mut Simulation {
        &mut self.simulation
    }

    pub(crate) fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub(crate) fn timeline_mut(&mut self) -> &mut Timeline {
        &mut self.timeline
    }

    pub(crate) fn display(&self) -> &Display {
        &self.presenter.display
    }

    pub(crate) fn display_mut(&mut self) -> &mut Display {
        &mut self.presenter.display
    }

    pub(crate) fn sound(&self) -> &SoundOutput {
        &self.sound
    }

    pub(crate) fn sound_mut(&mut self) -> &mut SoundOutput {
        &mut self.sound
    }

    /// Starts the game with the replay in place of the player, the bot and the saves.
    pub(crate) fn start_replay(&mut self, replay: Replay) -> Result {
        let seed = replay.seed;
        self.timeline.begin_playback(&mut self.simulation, replay);
        self.start(seed)
    }

    /// Hands the controls back to the player.
    pub(crate) fn end_playback(&mut self) {
        self.timeline.end_playback(&mut self.simulation);
    }

    /// Goes back to an earlier state of this same run, and cuts the recording short there.
    pub(crate) fn rewind_to(&mut self, state: State) -> Result {
        self.timeline.cut_at(state.global.tick);
        self.sound.jump_to(state.global.tick, &state.global.audio, &self.simulation.services().assets);
        self.alpha = 1.0;
        self.simulation.restore(state)
    }

    /// Lets a test change the game between ticks, and plays the sounds that it starts.
    pub(crate) fn arrange<R>(&mut self, body: impl FnOnce(&mut Context) -> R) -> Result<R> {
        let played = self.simulation.global().audio.commands().len();
        let result = self.simulation.arrange(body)?;
        self.play_sounds(played);
        Ok(result)
    }

    /// Acts on the overlay's keys. Returns whether the game is paused.
    pub(crate) fn run_overlay(&mut self, elapsed: Duration) -> Result<bool> {
        if !self.overlay.is_open() {
            return Ok(false);
        }
        let requests = self.overlay.begin_frame(elapsed);
        self.timeline.prime_ring(&self.simulation);
        for _ in 0..requests.rewinds {
            if let Some(earlier) = self.timeline.step_back(self.simulation.state()) {
                self.rewind_to(earlier)?;
            }
        }
        for _ in 0..requests.steps {
            self.tick()?;
        }
        if self.overlay.is_paused() {
            self.alpha = 1.0;
        }
        Ok(self.overlay.is_paused())
    }

    pub(crate) fn overlay_report(&mut self) -> Result<Option<Report>> {
        if !self.overlay.is_open() {
            return Ok(None);
        }
        let commands = if self.overlay.shows_bounds() { self.draw_commands()? } else { Vec::new() };
        Ok(Some(self.overlay.report(&self.simulation, self.dropped_time(), self.presenter.draw_calls(), &commands)))
    }

    /// Notes what an event says of the window, and gives what the game should see of it.
    fn input_from(&mut self, event: WindowEvent) -> Option<Event> {
        let global = self.simulation.global();
        let display = &mut self.presenter.display;
        match event {
            // Not every platform can stop typing.
            WindowEvent::Input(Event::Text(_)) if !global.window.takes_text() => None,
            // The simulation lifts all fingers, and the platform may never say that they were.
            WindowEvent::Input(Event::FocusLost) => {
                self.fingers = PadNumbers::default();
                Some(Event::FocusLost)
            }
            WindowEvent::Input(input) => self.config.admits(input).then_some(input),
            WindowEvent::Key { by_layout, by_position, down } => {
                // A layout with other letters than Latin ones would leave a game without any.
                let letter = by_position.filter(|&key| key <= Key::Z);
                let key = if self.config.keys_by_position { by_position.or(by_layout) } else { by_layout.or(letter) };
                Event::for_button(key?.into(), down)
            }
            WindowEvent::Finger(id, pixel) => {
                let event = if self.fingers.connect(id).is_some() { Event::TouchDown } else { Event::TouchMoved };
                Some(event(self.fingers.number(&id)?, display.placement(global.screen).to_screen(pixel)))
            }
            WindowEvent::FingerUp(id) => {
                let finger = self.fingers.number(&id)?;
                self.fingers.disconnect(&id);
                Some(Event::TouchUp(finger))
            }
            WindowEvent::Pointer(pixel) => Some(Event::PointerMoved(display.placement(global.screen).to_screen(pixel))),
            WindowEvent::Minimized(minimized) => {
                display.minimized = minimized;
                None
            }
            WindowEvent::Resized(size) => {
                display.resize(size);
                let expands = display.scaling == Scaling::Expand && size.min_element() > 0;
                expands.then(|| Event::Resized(Placement::expanded(global.resolution, display.window)))
            }
        }
    }

    /// Carries out this tick's audio commands, but for the first `played`.
    fn play_sounds(&mut self, played: usize) {
        let global = self.simulation.global();
        self.sound.play(global.tick, &global.audio.commands()[played..], &self.simulation.services().assets);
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
