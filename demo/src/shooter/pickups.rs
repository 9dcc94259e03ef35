//! Power-ups.

use phosphor2d::Unlit;
use phosphor2d::prelude::*;

use super::motion::Velocity;
use super::ship::Ship;
use super::tuning::{PICKUP_POINTS, PICKUP_SPEED, POWER_SECONDS};
use super::{blasts, layers, z};
use crate::palette::{GOLD, LIME};
use crate::ui::tally;

/// A power-up, in the order of the frames of its sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pickup {
    /// Three shots at a time, for a while.
    Spread,
    /// Quicker shots, for a while.
    Rapid,
    /// Takes the next hit.
    Shield,
    /// One more life.
    Life,
}
state_hash!(enum Pickup);

impl Pickup {
    pub(super) fn icon(self) -> Sprite {
        Sprite::new("shooter/pickups.png").source(Region::cell(self as u32, 0, 18, 18))
    }
}

/// Spawns a power-up that drifts to the left.
pub fn spawn(world: &mut World, pickup: Pickup, at: Vec2) {
    let collider = Collider::circle(18.0).layer(layers::PICKUP).mask(layers::SHIP);
    let glitter = Emitter::new()
        .rate(14.0)
        .radius(10.0)
        .speed(4.0..=14.0)
        .sizes(2.0, 1.0)
        .colors(LIME, GOLD)
        .blend(Blend::Additive);
    world.spawn((
        Transform::at(at),
        pickup.icon().z(z::PICKUP),
        collider,
        glitter,
        Velocity(vec2(-PICKUP_SPEED, 0.0)),
        pickup,
        Unlit,
    ));
}

pub(super) fn collect(cx: &mut Context) {
    let contacts = cx.collisions.contacts().to_vec();
    for contact in contacts {
        let Some((ship, found)) = contact.between::<Ship, Pickup>(cx.world) else { continue };
        let (Some(pickup), Some(mut ship)) = (cx.world.get::<Pickup>(found).copied(), cx.world.get_mut::<Ship>(ship))
        else {
            continue;
        };
        match pickup {
            Pickup::Spread => ship.spread = Timer::once(POWER_SECONDS),
            Pickup::Rapid => ship.rapid = Timer::once(POWER_SECONDS),
            Pickup::Shield => ship.shielded = true,
            Pickup::Life => _ = tally::change_lives(cx.world, 1),
        }
        cx.world.despawn(found);
        tally::add_points(cx.world, PICKUP_POINTS);
        blasts::sparks(cx, contact.point, LIME, 24);
        cx.audio.play("sound/pickup.wav");
    }
}
