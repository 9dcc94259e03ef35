//! A rapier world that mirrors the scene's components. It is a resource, so a snapshot holds it.

mod bodies;
mod carriers;
mod colliders;
mod contacts;
mod joints;
mod shapes;
pub mod space;
mod surfaces;

use std::fmt;

use phosphor2d::{Diagnostics, World};
use rapier2d::prelude::PhysicsWorld;

use self::carriers::Carriers;
use self::colliders::Colliders;
use self::contacts::{ContactLog, Contacts};
use self::joints::Joints;
use self::space::{RANGE, is_in_range, to_rapier};
use self::surfaces::Surfaces;
use crate::body::Gravity;

pub struct Solver {
    pub rapier: PhysicsWorld,
    pub colliders: Colliders,
    pub contacts: Contacts,
    carriers: Carriers,
    joints: Joints,
}

/// What every part of the mirror works on while it follows the world.
pub struct Mirror<'a> {
    world: &'a World,
    rapier: &'a mut PhysicsWorld,
    diagnostics: &'a Diagnostics,
}

impl Solver {
    pub fn new(meter: f32) -> Self {
        let mut rapier = PhysicsWorld::new();
        rapier.integration_parameters.length_unit = meter;
        Self {
            carriers: Carriers::new(&mut rapier),
            rapier,
            colliders: Colliders::default(),
            contacts: Contacts::default(),
            joints: Joints::default(),
        }
    }

    pub fn has_bodies(&self) -> bool {
        !self.carriers.bodies.is_empty() || !self.contacts.is_empty()
    }

    /// Takes over what the game has changed, simulates `dt` seconds, and writes the result to the world.
    pub fn step(&mut self, world: &mut World, dt: f32, diagnostics: &Diagnostics) {
        let mirror = &mut Mirror { world, rapier: &mut self.rapier, diagnostics };
        follow_gravity(mirror);
        let changed = self.carriers.bodies.follow(mirror);
        self.colliders.follow(mirror, &mut self.carriers, &changed);
        self.joints.follow(mirror, &mut self.carriers);
        self.carriers.drop_unused(mirror.rapier);
        // Last, since what a push does depends on the mass.
        self.carriers.bodies.push(mirror, &changed);

        // Time stands still in a hit-stop, and rapier divides by it.
        if dt > 0.0 {
            self.rapier.integration_parameters.dt = dt;
            let skin = self.rapier.integration_parameters.prediction_distance();
            let log = ContactLog::new(&self.colliders);
            self.rapier.step_with_events(&Surfaces { skin }, &log);
            self.contacts.announce(log, world);
        }
        self.carriers.bodies.write_back(&self.rapier, world, diagnostics);
    }
}

fn follow_gravity(mirror: &mut Mirror) {
    let mut pull = mirror.world.resources().get::<Gravity>().map(|gravity| gravity.0).unwrap_or_default();
    if !is_in_range(pull.to_array()) {
        mirror.diagnostics.report(format_args!("`Gravity` is ignored: it is not {RANGE}"));
        pull = Default::default();
    }
    if mirror.rapier.gravity != to_rapier(pull) {
        mirror.rapier.gravity = to_rapier(pull);
        mirror.rapier.wake_up_all(true);
    }
}

impl Clone for Solver {
    fn clone(&self) -> Self {
        let from = &self.rapier;
        let rapier = PhysicsWorld {
            gravity: from.gravity,
            integration_parameters: from.integration_parameters,
            islands: from.islands.clone(),
            broad_phase: from.broad_phase.clone(),
            narrow_phase: from.narrow_phase.clone(),
            bodies: from.bodies.clone(),
            colliders: from.colliders.clone(),
            impulse_joints: from.impulse_joints.clone(),
            // The pipelines hold only room to work in, and the other sets stay empty.
            ..PhysicsWorld::new()
        };
        Self {
            rapier,
            colliders: self.colliders.clone(),
            contacts: self.contacts.clone(),
            carriers: self.carriers.clone(),
            joints: self.joints.clone(),
        }
    }
}

/// Short, since the components hold all that a game can see of it.
impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let PhysicsWorld { bodies, colliders, impulse_joints, .. } = &self.rapier;
        write!(f, "Solver({} bodies, {} colliders, {} joints)", bodies.len(), colliders.len(), impulse_joints.len())
    }
}
