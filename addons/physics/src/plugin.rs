//! What adds rigid bodies to a game.

use phosphor2d::{Args, Context, DebugLog, Error, HashedTypes, Plugin, Resources, Result, Schedule, Vec2, World};

use crate::body::{Force, Gravity, RigidBody};
use crate::collider::RigidCollider;
use crate::joint::{Hinge, Rope, Spring};
use crate::solver::Solver;

/// The plugin that moves rigid bodies. It steps them in every tick, just before the scene's late systems.
#[derive(Clone, Copy, Debug)]
pub struct Physics {
    gravity: Vec2,
    meter: f32,
}

impl Physics {
    /// With the pull in each scene that inserts no [`Gravity`] of its own.
    pub fn new(gravity: Vec2) -> Self {
        Self { gravity, meter: 32.0 }
    }

    /// With the size of a typical body, in world units from 0.01 to 10,000. The default is 32.
    ///
    /// The tolerances follow it: bodies touch within 1/50 of it, and move at most 400 times it in a second.
    pub fn meter(self, meter: f32) -> Self {
        Self { meter, ..self }
    }
}

impl Plugin for Physics {
    fn configure(&mut self, _: &Args) -> Result {
        match self.meter {
            0.01..=10_000.0 => Ok(()),
            other => Err(Error::new(format!("a meter cannot be {other} units; it must be from 0.01 to 10,000"))),
        }
    }

    fn schedule(&self, schedule: &mut Schedule) {
        let Self { gravity, meter } = *self;
        schedule.add_late(move |cx: &mut Context| {
            let needed = cx.world.count::<RigidBody>() > 0;
            // Until a scene has a body it pays nothing, and its hash is as without the plugin.
            if needed && cx.world.resources().get::<Solver>().is_none() {
                cx.world.insert_resource(Solver::new(meter));
                if cx.world.resources().get::<Gravity>().is_none() {
                    cx.world.insert_resource(Gravity(gravity));
                }
            }
            if needed || cx.world.resources().get().is_some_and(Solver::has_bodies) {
                cx.world.with_resource(|world, solver: &mut Solver| solver.step(world, cx.time.dt(), cx.diagnostics));
            }
        });
    }

    fn hash_types(&self, types: &mut HashedTypes) {
        types.component::<RigidBody>().component::<RigidCollider>().component::<Force>().resource::<Gravity>();
        types.component::<Rope>().component::<Hinge>().component::<Spring>();
    }

    fn debug_rows(&self, world: &World, _: &Resources) -> Vec<String> {
        let awake = world.read::<&RigidBody>().filter(|body| !body.is_asleep()).count();
        vec![format!("{} rigid bodies, {awake} awake", world.count::<RigidBody>())]
    }

    fn draw_debug(&self, world: &World, debug: &mut DebugLog) {
        crate::outlines::draw(world, debug, self.meter);
    }
}
