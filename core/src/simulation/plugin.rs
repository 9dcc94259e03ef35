//! Additions to every scene of a game.

use std::any::{TypeId, type_name};

use super::hash::HashedTypes;
use crate::ecs::resources::Resources;
use crate::ecs::world::World;
use crate::error::{Error, Result, short_name};
use crate::flags::{Args, Flag};
use crate::scene::context::Context;
use crate::scene::debug::DebugLog;
use crate::scene::schedule::Schedule;

/// Something that is added to every scene of a game, often from another crate. Every method has a default.
///
/// A plugin holds only its settings. What it changes as the game runs lives in the world or in `cx.shared`, so
/// that it rewinds with everything else.
///
/// ```
/// # use phosphor2d::{Plugin, prelude::*};
/// struct Gravity(f32);
///
/// impl Plugin for Gravity {
///     fn schedule(&self, schedule: &mut Schedule) {
///         let pull = self.0;
///         schedule.add(move |cx: &mut Context| {
///             cx.world.query::<&mut Body>().for_each(|mut body| body.velocity.y += pull * cx.time.dt());
///         });
///     }
/// }
///
/// # #[derive(Clone, Debug)] struct Level; impl Scene for Level {}
/// let engine = Engine::new(Config::default(), Level).with_plugin(Gravity(900.0));
/// ```
#[allow(unused_variables)]
pub trait Plugin: 'static {
    /// Its flags, which a game accepts with [`Launcher::flags_of`](crate::Launcher::flags_of). A replay
    /// records them with the game's own.
    fn flags() -> Vec<Flag>
    where
        Self: Sized,
    {
        Vec::new()
    }

    /// Runs once as the game starts, with the flags from the command line, the test or the replay.
    ///
    /// # Errors
    /// An error ends the run with its message.
    fn configure(&mut self, args: &Args) -> Result {
        Ok(())
    }

    /// Adds its systems to a scene. In each phase they run before the scene's own.
    fn schedule(&self, schedule: &mut Schedule) {}

    /// Runs before each scene's `init`.
    ///
    /// # Errors
    /// An error ends the run with its message.
    fn init(&self, cx: &mut Context) -> Result {
        Ok(())
    }

    /// Adds its components and resources to the state hash.
    fn hash_types(&self, types: &mut HashedTypes) {}

    /// Its lines in the debugger, given the top scene's world and the shared state.
    fn overlay_rows(&self, world: &World, shared: &Resources) -> Vec<String> {
        Vec::new()
    }

    /// Draws what it wants seen with the colliders in the debugger, given the top scene's world.
    fn draw_debug(&self, world: &World, debug: &mut DebugLog) {}
}

struct Installed {
    id: TypeId,
    type_name: &'static str,
    plugin: Box<dyn Plugin>,
}

impl Installed {
    fn blame(&self, error: Error) -> Error {
        error.context(format!("plugin `{}`", short_name(self.type_name)))
    }
}

/// A game's plugins, in the order in which they were added.
#[derive(Default)]
pub(crate) struct Plugins(Vec<Installed>);

impl Plugins {
    #[track_caller]
    pub fn add<P: Plugin>(&mut self, plugin: P) {
        let id = TypeId::of::<P>();
        let type_name = type_name::<P>();
        assert!(self.0.iter().all(|other| other.id != id), "the plugin `{}` is added twice", short_name(type_name));
        self.0.push(Installed { id, type_name, plugin: Box::new(plugin) });
    }

    pub fn configure(&mut self, args: &Args) -> Result {
        self.0.iter_mut().try_for_each(|entry| entry.plugin.configure(args).map_err(|error| entry.blame(error)))
    }

    pub fn schedule(&self, schedule: &mut Schedule) {
        self.0.iter().for_each(|entry| entry.plugin.schedule(schedule));
    }

    pub fn init(&self, cx: &mut Context) -> Result {
        self.0.iter().try_for_each(|entry| entry.plugin.init(cx).map_err(|error| entry.blame(error)))
    }

    pub fn draw_debug(&self, world: &World, debug: &mut DebugLog) {
        self.0.iter().for_each(|entry| entry.plugin.draw_debug(world, debug));
    }

    pub fn overlay_rows(&self, world: &World, shared: &Resources) -> Vec<String> {
        self.0.iter().flat_map(|entry| entry.plugin.overlay_rows(world, shared)).collect()
    }
}
