//! The state that a snapshot holds, and one tick of it.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;

use super::scene_state::SceneState;
use crate::assets::Assets;
use crate::audio::state::Audio;
use crate::diagnostics::Diagnostics;
use crate::ecs::resources::Resources;
use crate::effects::Effects;
use crate::engine::config::Config;
use crate::error::{Error, Result};
use crate::input::event::Event;
use crate::input::state::Input;
use crate::random::Rng;
use crate::replay::Replay;
use crate::save::data::SaveData;
use crate::save::store::SaveStore;
use crate::scene::stack::{Change, Scenes};
use crate::scene::window::Window;
use crate::scene::{AnyScene, Call};

/// Scenes whose `init` changes scene again, more often than this in a row, are in a loop.
const MAX_CHANGE_ROUNDS: usize = 256;
const MAX_DEPTH: usize = 1024;

/// The simulation state that outlives scenes.
#[derive(Clone, Debug)]
pub(crate) struct Global {
    pub tick: u64,
    pub tick_rate: u32,
    pub resolution: Vec2,
    pub screen: Vec2,
    pub input: Input,
    pub rng: Rng,
    /// Seeds particles, apart from the game's own random numbers.
    pub cosmetic_rng: Rng,
    pub audio: Audio,
    pub effects: Effects,
    pub shared: Resources,
    pub scenes: Scenes,
    pub window: Window,
    pub saves: BTreeMap<String, Option<SaveData>>,
}

/// What a tick uses that no snapshot holds.
pub(crate) struct RunServices {
    pub assets: Assets,
    pub diagnostics: Diagnostics,
    pub save_store: Box<dyn SaveStore>,
    /// The saves that could not be read when they were loaded.
    pub unread_saves: BTreeSet<String>,
    /// Whether the save store is left alone: in a replay, and when ticks are simulated again.
    pub silent: bool,
    pub log: Replay,
    pub plugins: super::plugin::Plugins,
}

#[derive(Clone)]
pub(crate) struct Simulation {
    pub stack: Vec<SceneState>,
    pub global: Global,
    /// Whether the scenes' `destroy` has run. They stay on the stack, so that they can still be read.
    pub destroyed: bool,
}

impl Simulation {
    pub fn new(config: &Config, diagnostics: &Diagnostics) -> Self {
        let resolution: Vec2 = config.resolution.as_vec2();
        let global = Global {
            tick: 0,
            tick_rate: config.tick_rate,
            resolution,
            screen: resolution,
            input: Input::new(resolution / 2.0, diagnostics.clone()),
            rng: Rng::new(0),
            cosmetic_rng: Rng::new(0),
            audio: Audio::default(),
            effects: Effects::default(),
            shared: Resources::default(),
            scenes: Scenes::new(config.tick_rate),
            window: Window::default(),
            saves: BTreeMap::new(),
        };
        Self { stack: Vec::new(), global, destroyed: false }
    }

    pub fn start(&mut self, services: &mut RunServices, seed: u64, scene: Box<dyn AnyScene>) -> Result {
        (self.global.rng, self.global.cosmetic_rng) = (Rng::new(seed), Rng::new(!seed));
        self.push(services, scene)?;
        self.change_scenes(services)
    }

    /// Runs the tick whose `events` have been applied to the input.
    pub fn tick(&mut self, services: &mut RunServices, events: &[Event]) -> Result {
        let global: &mut Global = &mut self.global;
        global.tick += 1;
        global.audio.begin_tick();
        for event in events {
            match *event {
                Event::CloseRequested => global.window.closing = true,
                Event::Resized(screen) => {
                    global.screen = screen;
                    self.stack.iter_mut().for_each(|state| state.camera.set_screen(screen));
                }
                _ => {}
            }
        }
        if let Some(top) = self.stack.last_mut() {
            top.tick(global, services, events)?;
        }
        global.scenes.quitting |= global.window.closing;
        global.scenes.advance_fade();
        self.change_scenes(services)
    }

    /// Calls each scene's `destroy`, from the top, and returns the first error.
    pub fn destroy(&mut self, services: &mut RunServices) -> Result {
        self.global.scenes.quitting = true;
        if std::mem::replace(&mut self.destroyed, true) {
            return Ok(());
        }
        let mut outcome: Result = Ok(());
        for state in self.stack.iter_mut().rev() {
            outcome = outcome.and(state.call(&mut self.global, services, Call::Destroy));
        }
        outcome
    }

    pub fn change_scenes(&mut self, services: &mut RunServices) -> Result {
        for _ in 0..MAX_CHANGE_ROUNDS {
            let changes: Vec<Change> = self.global.scenes.take_due();
            if changes.is_empty() {
                return Ok(());
            }
            for change in changes {
                if self.global.scenes.quitting {
                    return Ok(());
                }
                self.apply(services, change)?;
            }
        }
        Err(Error::new(format!(
            "the scene changed {MAX_CHANGE_ROUNDS} times without a tick; does an `init` switch in a loop?"
        )))
    }

    fn apply(&mut self, services: &mut RunServices, change: Change) -> Result {
        match change {
            Change::Push(scene) => self.tell_top(services, Call::Suspend).and_then(|()| self.push(services, scene)),
            Change::Switch(scene) => self.pop(services).and_then(|()| self.push(services, scene)),
            Change::ReplaceAll(scene) => {
                (0..self.stack.len()).try_for_each(|_| self.pop(services))?;
                self.push(services, scene)
            }
            Change::Pop(_) if self.stack.len() == 1 => {
                self.global.scenes.quit();
                Ok(())
            }
            Change::Pop(outcome) => self.pop(services).and_then(|()| self.tell_top(services, Call::Resume(outcome))),
        }
    }

    fn tell_top(&mut self, services: &mut RunServices, call: Call) -> Result {
        let Some(top) = self.stack.last_mut() else { return Ok(()) };
        top.call(&mut self.global, services, call)?;
        top.settle(services);
        Ok(())
    }

    fn push(&mut self, services: &mut RunServices, scene: Box<dyn AnyScene>) -> Result {
        if self.stack.len() == MAX_DEPTH {
            return Err(Error::new(format!("more than {MAX_DEPTH} scenes are pushed; is one pushed on every tick?")));
        }
        self.stack.iter_mut().for_each(|below| below.moving = false);
        let mut state = SceneState::new(scene, &mut self.global, &services.plugins);
        let plugins = std::mem::take(&mut services.plugins);
        let outcome = state.with_context(&mut self.global, services, |_, cx| plugins.init(cx));
        services.plugins = plugins;
        outcome?;
        state.call(&mut self.global, services, Call::Init)?;
        state.settle(services);
        self.stack.push(state);
        Ok(())
    }

    fn pop(&mut self, services: &mut RunServices) -> Result {
        self.stack.pop().map_or(Ok(()), |mut state| state.call(&mut self.global, services, Call::Destroy))
    }
}
