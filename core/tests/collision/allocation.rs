//! A steady state leaves the heap alone.

use phosphor2d::collision::ALL_LAYERS;
use phosphor2d::prelude::*;

use crate::heap::allocations;
use crate::stage::{BODIES, Stage, grid};

#[test]
fn a_world_without_colliders_never_allocates() {
    let mut stage = Stage::default();
    stage.world.spawn((Transform::IDENTITY,));
    assert_eq!(allocations(|| stage.update()), 0);
}

#[test]
fn walking_casting_and_updating_allocate_nothing_once_warm() {
    let mut stage = Stage::default();
    stage.tiles(grid(400, 2), false);
    let bodies: Vec<Entity> = (0..100).map(|n| stage.spawn(n as f32 * 40.0, -8.0, BODIES[n % 2])).collect();
    let mut tick = || {
        for &body in &bodies {
            stage.slide(body, vec2(1.0, 1.0));
        }
        stage.update();
        assert!(stage.collisions.ray(&stage.world, vec2(50.0, -99.0), vec2(50.0, 99.0), ALL_LAYERS).is_some());
    };
    (0..3).for_each(|_| tick());
    assert_eq!(allocations(|| (0..20).for_each(|_| tick())), 0);
}
