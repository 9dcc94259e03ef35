//! Boxes that the hero pushes to where a step is needed.

use phosphor2d::collision::{Character, Pushable};
use phosphor2d::prelude::*;

use super::layers;
use super::tuning::{CRATE_SIZE, Tuning};

/// Where a crate comes back if it is pushed into a pit.
#[derive(Clone, Debug)]
pub struct Crate {
    home: Vec2,
}

pub(super) fn spawn(world: &mut World, tuning: &Tuning, at: Vec2) -> Entity {
    let collider = Collider::rect(CRATE_SIZE).layer(layers::GROUND);
    let cargo = world.spawn((Transform::at(at), Sprite::new("runner/crate.png"), collider, Crate { home: at }));
    world.insert_bundle(cargo, (Body::default(), Character::new(), Pushable(tuning.crate_share)));
    cargo
}

pub(super) fn fall(cx: &mut Context) -> Result {
    let tuning = Tuning::of(cx)?;
    for (cargo, mut body, mut transform) in cx.world.query::<(&Crate, &mut Body, &mut Transform)>() {
        body.velocity.y = (body.velocity.y + tuning.gravity * cx.time.dt()).min(tuning.fall_speed);
        if cx.camera.bounds.is_some_and(|level| transform.position.y > level.max.y + CRATE_SIZE.y) {
            transform.teleport(cargo.home);
        }
    }
    Ok(())
}
