//! A game's plugins, as its simulation runs them.

use std::any::{TypeId, type_name};

use crate::ecs::resources::Resources;
use crate::ecs::world::World;
use crate::error::{Error, Result, short_name};
use crate::flags::Args;
use crate::scene::context::Context;
use crate::scene::debug::DebugLog;
use crate::scene::schedule::Schedule;

/// What a simulation calls of a [`Plugin`](crate::Plugin).
pub(crate) trait Hooks: 'static {
    fn take_flags(&mut self, args: &Args) -> Result;
    fn add_systems(&self, schedule: &mut Schedule);
    fn before_init(&self, cx: &mut Context) -> Result;
    fn describe(&self, world: &World, shared: &Resources) -> Vec<String>;
    fn draw(&self, world: &World, debug: &mut DebugLog);
}

struct Installed {
    id: TypeId,
    type_name: &'static str,
    plugin: Box<dyn Hooks>,
}

impl Installed {
    fn blame(&self, error: Error) -> Error {
        error.context(format!("plugin `{}`", short_name(self.type_name)))
    }
}

/// A game's plugins, in the order in which they were added.
#[derive(Default)]
pub(crate) struct Plugins {
    installed: Vec<Installed>,
    /// What is still to run before the first scene's `init`.
    pub on_start: Vec<StartFn>,
}

type StartFn = Box<dyn FnOnce(&mut Context) -> Result>;

impl Plugins {
    #[track_caller]
    pub fn add<P: Hooks>(&mut self, plugin: P) {
        let id = TypeId::of::<P>();
        let type_name = type_name::<P>();
        assert!(
            self.installed.iter().all(|other| other.id != id),
            "the plugin `{}` is added twice",
            short_name(type_name)
        );
        self.installed.push(Installed { id, type_name, plugin: Box::new(plugin) });
    }

    pub fn configure(&mut self, args: &Args) -> Result {
        self.installed
            .iter_mut()
            .try_for_each(|entry| entry.plugin.take_flags(args).map_err(|error| entry.blame(error)))
    }

    pub fn schedule(&self, schedule: &mut Schedule) {
        self.installed.iter().for_each(|entry| entry.plugin.add_systems(schedule));
    }

    pub fn init(&mut self, cx: &mut Context) -> Result {
        self.installed.iter().try_for_each(|entry| entry.plugin.before_init(cx).map_err(|error| entry.blame(error)))?;
        self.on_start.drain(..).try_for_each(|start| start(cx))
    }

    pub fn draw_debug(&self, world: &World, debug: &mut DebugLog) {
        self.installed.iter().for_each(|entry| entry.plugin.draw(world, debug));
    }

    pub fn debug_rows(&self, world: &World, shared: &Resources) -> Vec<String> {
        self.installed.iter().flat_map(|entry| entry.plugin.describe(world, shared)).collect()
    }
}
