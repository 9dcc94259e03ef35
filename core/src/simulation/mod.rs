//! One tick: its phases, the stack of scenes and the state hash.

pub(crate) mod global;
pub(crate) mod hash;
pub(crate) mod plugins;
pub(crate) mod scene_state;
mod stack;
pub(crate) mod state;
mod tick;
pub(crate) mod weight;

use std::fmt;

use glam::Vec2;

use self::global::{Global, RunServices};
use self::hash::HashedTypes;
use self::plugins::{Hooks, Plugins};
use self::state::{State, StateCopy};
use crate::assets::{Loaded, Reloaded};
use crate::ecs::no_rewind::try_clone;
use crate::ecs::world::World;
use crate::error::{Error, Result};
use crate::flags::Args;
use crate::input::event::Event;
use crate::input::state::Input;
use crate::input::touch::TouchControl;
use crate::present::inputs::{FrameInputs, ShownScene};
use crate::random::Rng;
use crate::scene::context::Context;
use crate::scene::debug::DebugLog;
use crate::scene::window::{Window, WindowCommand};
use crate::scene::{AnyScene, Call};
use crate::scenery::animation;
use crate::ui::state::UiState;

/// Runs a game's code on its state. It knows nothing of real time, or of where its input comes from.
pub(crate) struct Simulation {
    state: State,
    services: RunServices,
    plugins: Plugins,
    hashed: HashedTypes,
    /// Until the game starts.
    first_scene: Option<Box<dyn AnyScene>>,
    /// Set while the game's code runs, so it stays set after an error or a panic.
    failed: bool,
    rewinds: u64,
}

/// The first scene, the plugins and the hashed types of an [`Engine`](crate::Engine) that has not started, which
/// converts to it.
pub struct Blueprint {
    resolution: Vec2,
    tick_rate: u32,
    first_scene: Option<Box<dyn AnyScene>>,
    plugins: Plugins,
    hashed: HashedTypes,
    assets: Loaded,
}

impl fmt::Debug for Blueprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Blueprint").field(&self.first_scene).finish()
    }
}

impl Simulation {
    pub fn new(resolution: Vec2, tick_rate: u32, first_scene: Box<dyn AnyScene>, services: RunServices) -> Self {
        let global = Global::new(resolution, tick_rate, &services.diagnostics);
        Self {
            state: State { stack: Vec::new(), global, destroyed: false },
            services,
            plugins: Plugins::default(),
            hashed: HashedTypes::new(),
            first_scene: Some(first_scene),
            failed: false,
            rewinds: 0,
        }
    }

    #[track_caller]
    pub fn add_plugin(&mut self, plugin: impl Hooks) {
        assert!(!self.has_started(), "a plugin cannot be added to a game that has started");
        self.plugins.add(plugin);
    }

    #[track_caller]
    pub fn on_start(&mut self, start: impl FnOnce(&mut Context) -> Result + 'static) {
        assert!(!self.has_started(), "`on_start` cannot be given to a game that has started");
        self.plugins.on_start.push(Box::new(start));
    }

    pub fn hashed_mut(&mut self) -> &mut HashedTypes {
        &mut self.hashed
    }

    pub fn take_blueprint(&mut self) -> Blueprint {
        Blueprint {
            resolution: self.state.global.resolution,
            tick_rate: self.state.global.tick_rate,
            first_scene: self.first_scene.take(),
            plugins: std::mem::take(&mut self.plugins),
            hashed: std::mem::replace(&mut self.hashed, HashedTypes::new()),
            assets: self.services.assets.loaded(),
        }
    }

    /// Becomes another game that has not started, with the same services.
    pub fn rebuild(
        &mut self,
        Blueprint { resolution, tick_rate, first_scene, plugins, hashed, assets }: Blueprint,
    ) -> Result {
        if first_scene.is_none() || tick_rate != self.state.global.tick_rate {
            return Err(Error::new("the game that is built anew must not be started, and must keep its tick rate"));
        }
        let global = Global::new(resolution, tick_rate, &self.services.diagnostics);
        self.state = State { stack: Vec::new(), global, destroyed: false };
        self.services.assets.restore(&assets);
        self.services.debug.forget_after(0);
        self.first_scene = first_scene;
        self.plugins = plugins;
        self.hashed = hashed;
        Ok(())
    }

    /// Runs the first scene's `init`.
    pub fn start(&mut self, seed: u64, args: &Args) -> Result {
        let Some(scene) = self.first_scene.take() else { return Ok(()) };
        self.failed = true;
        self.state.global.rng = Rng::new(seed);
        self.state.global.cosmetic_rng = Rng::new(!seed);
        self.plugins.configure(args)?;
        self.push(scene)?;
        self.conclude()?;
        self.failed = false;
        Ok(())
    }

    /// The input state, to which a tick's events must be applied before it runs.
    pub fn input_mut(&mut self) -> &mut Input {
        &mut self.state.global.input
    }

    /// Input with nothing held or bound.
    pub fn fresh_input(&self) -> Input {
        Input::new(self.state.global.resolution, self.state.global.tick_rate, self.services.diagnostics.clone())
    }

    pub fn window_mut(&mut self) -> &mut Window {
        &mut self.state.global.window
    }

    pub fn tick(&mut self, events: &[Event]) -> Result {
        self.failed = true;
        let State { stack, global, .. } = &mut self.state;
        global.tick += 1;
        global.audio.begin_tick();
        global.input.forget_questions();
        self.services.debug.begin_tick(global.tick);
        for event in events {
            match *event {
                Event::CloseRequested => global.window.closing = true,
                Event::Resized(screen) => {
                    global.screen = screen;
                    stack.iter_mut().for_each(|entry| entry.set_screen(screen));
                }
                _ => {}
            }
        }
        if let Some(top) = stack.last_mut() {
            top.tick(global, &mut self.services, events)?;
        }
        // The scene has had its chance to cancel the closing.
        global.scenes.quitting |= global.window.closing;
        global.scenes.advance_fade();
        self.conclude()?;
        self.failed = false;
        Ok(())
    }

    /// Acts on what the game's code has asked for, once that has run.
    fn conclude(&mut self) -> Result {
        self.change_scenes()?;
        let State { stack, global: Global { input, window, screen, .. }, .. } = &mut self.state;
        input.take_rumbles(&mut |pad, strength, seconds| {
            window.request(WindowCommand::Rumble { pad, strength, seconds })
        });
        if let Some(top) = stack.last() {
            window.typing = top.shown_uis(self.services.player).any(UiState::is_typing);
            input.set_touch_controls(
                top.world.read::<&TouchControl>().map(|control| control.on_screen(*screen)).collect(),
            );
        }
        Ok(())
    }

    /// Calls each scene's `destroy`, from the top, and returns the first error.
    pub fn destroy(&mut self) -> Result {
        self.state.global.scenes.quitting = true;
        if std::mem::replace(&mut self.state.destroyed, true) {
            return Ok(());
        }
        let mut outcome = Ok(());
        for entry in self.state.stack.iter_mut().rev() {
            outcome = outcome.and(entry.call(&mut self.state.global, &mut self.services, Call::Destroy));
        }
        outcome
    }

    /// Gives up on the game: none of its code runs again.
    pub fn abandon(&mut self) {
        self.first_scene = None;
        self.failed = true;
        self.state.destroyed = true;
    }

    /// Fails while the state holds a [`NoRewind`](crate::NoRewind).
    pub fn copy(&self) -> Result<StateCopy> {
        Ok(StateCopy { state: try_clone(&self.state)?, assets: self.services.assets.loaded() })
    }

    /// Carries on from a copy of an earlier or a later state. No scene's `init` or `destroy` runs.
    pub fn restore(&mut self, copy: &StateCopy) -> Result {
        self.become_copy(copy.clone())
    }

    /// [`restore`](Self::restore), from a copy that is needed no more.
    pub fn become_copy(&mut self, StateCopy { state, assets }: StateCopy) -> Result {
        self.state = state;
        self.services.assets.restore(&assets);
        self.services.debug.go_to(self.state.global.tick);
        self.state.global.window.commands.clear();
        self.failed = false;
        self.rewinds += 1;
        self.state.stack.iter_mut().try_for_each(|entry| entry.revive(self.rewinds))
    }

    /// Loads again each asset whose files have changed.
    pub fn reload_assets(&mut self) -> Vec<Reloaded> {
        let reloaded = self.services.assets.reload_changed();
        if !reloaded.is_empty() {
            for entry in &mut self.state.stack {
                animation::renew_clips(&mut entry.world, &self.services.assets);
                // Hearing of the others would alter gameplay with no mark in the recording.
                let marked = reloaded.iter().filter(|reload| reload.alters_gameplay);
                entry.reloads.extend(marked.map(|reload| reload.path.clone()));
            }
        }
        reloaded
    }

    /// Lets a test change the top scene between ticks.
    pub fn arrange<R>(&mut self, body: impl FnOnce(&mut Context) -> R) -> Result<R> {
        let top = self.state.stack.last_mut().expect("a started game has a scene");
        let result = top.with_context(&mut self.state.global, &mut self.services, |_, cx| body(cx));
        top.refresh(&mut self.state.global, &self.services);
        self.conclude()?;
        Ok(result)
    }

    pub fn top_world_mut(&mut self) -> &mut World {
        &mut self.state.stack.last_mut().expect("a started game has a scene").world
    }

    pub fn take_window_commands(&mut self) -> Vec<WindowCommand> {
        std::mem::take(&mut self.state.global.window.commands)
    }

    /// What a frame is drawn from, with the scenes that can be seen, from the bottom.
    pub fn shown(&mut self) -> (FrameInputs<'_>, impl Iterator<Item = ShownScene<'_>>) {
        let State { stack, global, .. } = &mut self.state;
        let lowest = stack.iter().rposition(|entry| !entry.scene.is_see_through()).unwrap_or(0);
        let inputs = FrameInputs {
            assets: &self.services.assets,
            shared: &global.shared,
            input: &global.input,
            effects: &global.effects,
            theme: &global.theme,
            screen: global.screen,
            camera: None,
            player: self.services.player,
            notice: "",
            pixel_art: stack[lowest..]
                .iter()
                .flat_map(|entry| entry.shown_cameras(self.services.player))
                .any(|camera| camera.pixel_art),
            darkness: global.scenes.darkness(),
            tick: global.tick,
            tick_rate: global.tick_rate,
        };
        // A scene has no UI before its first tick, so the one below keeps its own for that frame.
        let front = stack.iter().rposition(|entry| entry.age > 0 || !entry.ui.screen.is_empty()).unwrap_or(0);
        (inputs, stack[lowest..].iter_mut().map(move |entry| entry.shown(entry.depth < front)))
    }

    pub fn debug_rows(&self) -> Vec<String> {
        let Some(top) = self.state.stack.last() else { return Vec::new() };
        self.plugins.debug_rows(&top.world, &self.state.global.shared)
    }

    pub fn hash(&self) -> u64 {
        self.state.hash(&self.hashed)
    }

    pub fn hash_parts(&self, row: &mut Vec<u16>) {
        self.state.hash_parts(&self.hashed, row);
    }

    pub fn part_names(&self) -> Vec<String> {
        self.state.part_names(&self.hashed)
    }

    pub fn draw_plugins(&self, debug: &mut DebugLog) {
        if let Some(top) = self.state.stack.last() {
            self.plugins.draw_debug(&top.world, debug);
        }
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn global_mut(&mut self) -> &mut Global {
        &mut self.state.global
    }

    pub fn global(&self) -> &Global {
        &self.state.global
    }

    pub fn services(&self) -> &RunServices {
        &self.services
    }

    pub fn services_mut(&mut self) -> &mut RunServices {
        &mut self.services
    }

    pub fn has_started(&self) -> bool {
        self.first_scene.is_none()
    }

    pub fn has_failed(&self) -> bool {
        self.failed
    }
}
