//! Whole ticks of many moving bodies, beside rapier's bare step on the same shapes.

mod crowd;
mod heap;

use phosphor2d::Vec2;
use rapier2d::prelude::{PhysicsWorld, Vector};

use crate::{Side, Workload};

/// The size of a typical body, which sets rapier's tolerances. The add-on has the same by default.
const METER: f32 = 32.0;

/// The rows of the comparison.
pub fn workloads() -> Vec<Workload> {
    let with_target = |target: f64, workload: Workload| Workload { target: Some(target), ..workload };
    vec![
        with_target(5.0, Workload::new("crowd", 10_000, || vec![crowd::ours(10_000), crowd::rapier(10_000)])),
        with_target(0.5, Workload::new("crowd-growth", 10_000, crowd_growth)),
        with_target(0.87, Workload::new("rigid-bodies", heap::COUNT, rigid_bodies)),
    ]
}

fn crowd_growth() -> Vec<Side> {
    let mut small = crowd::ours(1_000);
    vec![crowd::ours(10_000), Side::new("ours, 1,000", move || small.round() * 10)]
}

fn rigid_bodies() -> Vec<Side> {
    vec![heap::ours(), heap::rapier(), heap::rapier_untouched()]
}

fn rapier_world(gravity: Vec2) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.gravity = to_rapier(gravity);
    world.integration_parameters.length_unit = METER;
    world
}

fn to_rapier(vector: Vec2) -> Vector {
    Vector::new(vector.x, vector.y)
}
