//! The engine. It is passive: a backend, the headless runner or a test drives it.

pub(crate) mod bot;
pub(crate) mod config;
pub(crate) mod snapshot;
mod ticking;

use std::fmt;
use std::time::Duration;

use glam::{UVec2, Vec2};

use self::bot::Bot;
use self::config::Config;
use crate::assets::Assets;
use crate::assets::source::AssetFolder;
use crate::audio::command::AudioCommand;
use crate::audio::{AudioStream, Mixer};
use crate::canvas::painter::Painter;
use crate::diagnostics::Diagnostics;
use crate::effects::Effect;
use crate::error::Result;
use crate::image::Image;
use crate::input::event::Event;
use crate::input::queue::EventQueue;
use crate::inspect::overlay::Overlay;
use crate::replay::Replay;
use crate::save::store::MemorySaves;
use crate::scene::window::WindowCommand;
use crate::scene::{AnyScene, Scene};
use crate::simulation::hash::HashedTypes;
use crate::simulation::state::{RunServices, Simulation};
use crate::time::Accumulator;
use crate::view::scaling::{Placement, Scaling};

/// What a backend tells the engine.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum WindowEvent {
    /// An input that needs no conversion. Every [`Event`] converts to this.
    Input(Event),
    /// The pointer moved to this point of the window, in physical pixels.
    Pointer(Vec2),
    /// The window's drawable area now has this size, in physical pixels.
    Resized(UVec2),
    /// The window was minimised, or restored.
    Minimized(bool),
}

impl From<Event> for WindowEvent {
    fn from(event: Event) -> Self {
        Self::Input(event)
    }
}

type BotFn = Box<dyn FnMut(&mut Bot)>;

/// A game: its settings, its scenes and everything that runs them.
///
/// A game makes one and hands it to [`launch`](crate::launch) or to a
/// [`Harness`](crate::testing::Harness). Those drive it with [`event`](Self::event),
/// [`advance`](Self::advance) and [`frame`](Self::frame).
pub struct Engine {
    pub(crate) config: Config,
    pub(crate) simulation: Simulation,
    pub(crate) services: RunServices,
    first_scene: Option<Box<dyn AnyScene>>,
    pub(crate) hashed: HashedTypes,
    pub(crate) uses_default_assets: bool,

    pub(crate) queue: EventQueue,
    /// The events of the tick that is running.
    events: Vec<Event>,
    pub(crate) bot: Option<BotFn>,
    playback: Option<Replay>,
    /// The tick after which the run ends.
    pub(crate) last_tick: Option<u64>,
    accumulator: Accumulator,
    /// Whether a tick has begun and not finished, which means that it failed.
    pub(crate) mid_tick: bool,
    rewinds: u64,

    pub(crate) window: UVec2,
    pub(crate) minimized: bool,
    pub(crate) backend: String,
    pub(crate) effects_override: Option<Vec<Effect>>,
    pub(crate) alpha: f32,
    pub(crate) painter: Painter,
    /// Draws frames that are only looked at, so that the renderer misses no upload.
    pub(crate) inspector: Option<Box<Painter>>,
    pub(crate) overlay: Overlay,
    mixer: Option<Mixer>,
    /// Every audio command with its tick, if a test is listening.
    pub(crate) heard: Option<Vec<(u64, AudioCommand)>>,
}

impl Engine {
    /// A game that starts in `scene`. Nothing runs until it is started.
    pub fn new(mut config: Config, scene: impl Scene) -> Self {
        let diagnostics = Diagnostics::default();
        let uses_default_assets: bool = config.assets.is_none();
        let source = config.assets.take().unwrap_or_else(|| Box::new(AssetFolder::find()));
        Self {
            simulation: Simulation::new(&config, &diagnostics),
            painter: Painter::new(diagnostics.clone(), false),
            services: RunServices {
                assets: Assets::new(source, config.filter, diagnostics.clone()),
                diagnostics,
                save_store: Box::new(MemorySaves::default()),
                unread_saves: Default::default(),
                silent: false,
                plugins: Default::default(),
                log: Replay::new(&config.title),
            },
            first_scene: Some(Box::new(scene)),
            hashed: HashedTypes::new(),
            uses_default_assets,
            queue: EventQueue::default(),
            events: Vec::new(),
            bot: None,
            playback: None,
            last_tick: None,
            accumulator: Accumulator::new(config.tick_rate.max(1)),
            mid_tick: false,
            rewinds: 0,
            window: config.first_window(),
            minimized: false,
            backend: "headless".to_owned(),
            effects_override: None,
            alpha: 1.0,
            inspector: None,
            overlay: Overlay::default(),
            mixer: None,
            heard: None,
            config,
        }
    }

    /// Lets `bot` play, by calling it before each tick. A replay replaces it.
    ///
    /// So that its run is the same on every backend and machine, the pointer and the window's focus do not
    /// reach the game, and saves are kept in memory: the player's own are neither read nor changed.
    pub fn with_bot(mut self, bot: impl FnMut(&mut Bot) + 'static) -> Self {
        self.bot = Some(Box::new(bot));
        self
    }

    /// Adds a plugin to every scene. Plugins run in the order in which they are added.
    ///
    /// # Panics
    /// If the game has a plugin of this type already, or has started.
    #[track_caller]
    pub fn with_plugin(mut self, plugin: impl crate::simulation::plugin::Plugin) -> Self {
        assert!(self.first_scene.is_some(), "a plugin cannot be added to a game that has started");
        plugin.hash_types(&mut self.hashed);
        self.services.plugins.add(plugin);
        self
    }

    /// Seeds the game and runs its first scene's `init`. It does nothing the second time, and the other
    /// calls start the game with seed 0 if they must.
    ///
    /// # Errors
    /// If the settings are out of range, or `init` fails.
    pub fn start(&mut self, seed: u64) -> Result {
        let Some(scene) = self.first_scene.take() else { return Ok(()) };
        self.services.log.seed = seed;
        self.mid_tick = true;
        self.config.check()?;
        self.services.plugins.configure(&crate::flags::Args(self.services.log.flags.clone()))?;
        self.simulation.start(&mut self.services, seed, scene)?;
        self.mid_tick = false;
        self.play_audio(0);
        self.event(WindowEvent::Resized(self.window));
        self.check_playback()
    }

    /// Takes an event. Inputs wait for the next tick.
    pub fn event(&mut self, event: impl Into<WindowEvent>) {
        let input: Event = match event.into() {
            WindowEvent::Input(input) if !self.config.admits(input) => return,
            WindowEvent::Input(input) => input,
            WindowEvent::Pointer(pixel) => Event::PointerMoved(self.placement().to_screen(pixel)),
            WindowEvent::Minimized(minimized) => return self.minimized = minimized,
            WindowEvent::Resized(size) => {
                self.window = size.min(UVec2::splat(Image::MAX_SIDE));
                if self.config.scaling != Scaling::Expand || size.min_element() == 0 {
                    return;
                }
                Event::Resized(Placement::expanded(self.simulation.global.resolution, self.window))
            }
        };
        if self.config.overlay && self.overlay.take_key(input) {
            return;
        }
        let from_pointer_or_focus: bool =
            matches!(input, Event::PointerMoved(_) | Event::FocusGained | Event::FocusLost);
        if self.playback.is_some() {
            if input == Event::CloseRequested {
                self.last_tick = Some(self.ticks());
            }
        } else if !(self.bot.is_some() && from_pointer_or_focus) {
            self.queue.push(input);
            // A paused game must still answer.
            self.overlay.paused &= input != Event::CloseRequested;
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

    /// Whether there are more ticks to run.
    pub fn is_running(&self) -> bool {
        !self.simulation.global.scenes.quitting
            && !self.mid_tick
            && self.last_tick.is_none_or(|last| self.ticks() < last)
    }

    /// Ends the game, by running each scene's `destroy`. Dropping the engine does the same.
    ///
    /// # Errors
    /// If a `destroy` fails.
    pub fn finish(&mut self) -> Result {
        self.simulation.destroy(&mut self.services)
    }

    /// The number of ticks that have run.
    pub fn ticks(&self) -> u64 {
        self.simulation.global.tick
    }

    /// The real time that was given up because the game could not catch up with it.
    pub fn dropped_time(&self) -> Duration {
        self.accumulator.dropped()
    }

    /// What the engine has skipped or worked around.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.services.diagnostics
    }

    /// What the game has asked of its window since the last call: the latest of each kind.
    pub fn take_window_commands(&mut self) -> Vec<WindowCommand> {
        std::mem::take(&mut self.simulation.global.window.commands)
    }

    /// Starts mixing the game's sound at `sample_rate`, for a device or a test to pull.
    pub fn connect_audio(&mut self, sample_rate: u32) -> AudioStream {
        let (mut mixer, stream) = Mixer::new(sample_rate);
        let (audio, RunServices { assets, diagnostics, .. }) = (&self.simulation.global.audio, &self.services);
        if self.ticks() == 0 {
            mixer.apply(audio.commands(), &|id| assets.sound(id), diagnostics);
        } else {
            mixer.resync(audio, &|id| assets.sound(id), diagnostics);
        }
        self.mixer = Some(mixer);
        stream
    }

    pub(crate) fn disconnect_audio(&mut self) {
        self.mixer = None;
    }

    /// Gives up on a game that has panicked: none of its code runs again.
    pub(crate) fn abandon(&mut self) {
        (self.mid_tick, self.simulation.destroyed) = (true, true);
    }

    /// The number of entities in all scenes.
    pub(crate) fn entities(&self) -> usize {
        self.simulation.stack.iter().map(|state| state.world.len()).sum()
    }

    pub(crate) fn placement(&self) -> Placement {
        Placement::new(self.config.scaling, self.simulation.global.screen, self.window)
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
        let scenes: Vec<&str> = self.simulation.stack.iter().map(|state| state.scene.scene_name()).collect();
        f.debug_struct("Engine")
            .field("title", &self.config.title)
            .field("tick", &self.ticks())
            .field("scenes", &scenes)
            .finish()
    }
}
