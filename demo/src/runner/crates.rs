//! Boxes that the hero pushes to where a step is needed.

use phosphor2d::prelude::*;

use super::layers;
use super::tuning::{CRATE_SHARE, CRATE_SIZE, FALL_SPEED, GRAVITY};

/// Where a crate comes back if it is pushed into a pit.
#[derive(Clone, Debug)]
pub struct Crate {
    home: Vec2,
}

pub(super) fn spawn(world: &mut World, at: Vec2) {
    let collider = Collider::rect(CRATE_SIZE).layer(layers::GROUND);
    let cargo = world.spawn((Transform::at(at), Sprite::new("runner/crate.png"), collider, Crate { home: at }));
    world.insert_bundle(cargo, (Body::default(), Character::new(), Pushable(CRATE_SHARE)));
}

pub(super) fn fall(cx: &mut Context) {
    for (cargo, mut body, mut transform) in cx.world.query::<(&Crate, &mut Body, &mut Transform)>() {
        body.velocity.y = (body.velocity.y + GRAVITY * cx.time.dt()).min(FALL_SPEED);
        if cx.camera.bounds.is_some_and(|level| transform.position.y > level.max.y + CRATE_SIZE.y) {
            transform.teleport(cargo.home);
        }
    }
}
