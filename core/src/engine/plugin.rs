//! Additions to every scene of a game.

use super::online::link::Link;
use crate::ecs::resources::Resources;
use crate::ecs::world::World;
use crate::error::Result;
use crate::flags::{Args, Flag};
use crate::scene::context::Context;
use crate::scene::debug::DebugLog;
use crate::scene::schedule::Schedule;
use crate::simulation::hash::HashedTypes;
use crate::simulation::plugins::Hooks;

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
    fn debug_rows(&self, world: &World, shared: &Resources) -> Vec<String> {
        Vec::new()
    }

    /// Draws what it wants seen with the colliders in the debugger, given the top scene's world.
    fn draw_debug(&self, world: &World, debug: &mut DebugLog) {}

    /// What joins the game to other machines, if this is a plugin for online play. It is asked once, as the plugin
    /// is added. A game has at most one.
    fn link(&mut self) -> Option<Box<dyn Link>> {
        None
    }
}

impl<P: Plugin> Hooks for P {
    fn take_flags(&mut self, args: &Args) -> Result {
        self.configure(args)
    }

    fn add_systems(&self, schedule: &mut Schedule) {
        self.schedule(schedule);
    }

    fn before_init(&self, cx: &mut Context) -> Result {
        self.init(cx)
    }

    fn describe(&self, world: &World, shared: &Resources) -> Vec<String> {
        self.debug_rows(world, shared)
    }

    fn draw(&self, world: &World, debug: &mut DebugLog) {
        self.draw_debug(world, debug);
    }
}
