//! Hits, and what they do.

use phosphor2d::prelude::*;

use super::boss::Part;
use super::enemies::{Enemy, Kind};
use super::motion::position;
use super::pickups::Pickup;
use super::ship::{self, Ship};
use super::shots::{self, EnemyShot, Shot};
use super::{blasts, tuning};
use crate::palette::{CYAN, STEEL, WHITE};
use crate::ui::tally;

const FLASH_SECONDS: f32 = 0.08;
/// The damage that the ship does by flying into something.
const RAM_DAMAGE: u32 = 3;

/// Something that shots can destroy.
#[derive(Clone, Debug)]
pub struct Health {
    /// The hits that it can still take.
    pub left: u32,
    points: i64,
    flash: Timer,
}
state_hash!(Health { left, points, flash });

impl Health {
    pub(super) fn new(left: u32, points: i64) -> Self {
        Self { left, points, flash: Timer::default() }
    }
}

pub(super) fn resolve_hits(cx: &mut Context) {
    let contacts = cx.collisions.contacts().to_vec();
    for contact in contacts {
        if let Some((shot, target)) = contact.between::<Shot, Collider>(cx.world) {
            cx.world.despawn(shot);
            let harmed = damage(cx, target, 1);
            blasts::sparks(cx, contact.point, if harmed { CYAN } else { STEEL }, 4);
        } else if let Some((ship, other)) = contact.between::<Ship, Collider>(cx.world)
            && !cx.world.has::<Pickup>(other)
            && ship::hurt(cx, ship)
        {
            if cx.world.has::<EnemyShot>(other) {
                cx.world.despawn(other);
            }
            damage(cx, other, RAM_DAMAGE);
        }
    }
}

/// Returns whether the target could be harmed. Armour has no health.
fn damage(cx: &mut Context, target: Entity, amount: u32) -> bool {
    let Some(mut health) = cx.world.get_mut::<Health>(target).filter(|health| health.left > 0) else { return false };
    health.left = health.left.saturating_sub(amount);
    health.flash = Timer::once(FLASH_SECONDS);
    let Health { left, points, .. } = *health;
    if left > 0 {
        cx.audio.play("sound/hit.wav").volume(0.5);
    } else {
        tally::add_points(cx.world, points);
        blow_up(cx, target);
    }
    true
}

/// Destroys an enemy. A part of the boss stays, as a wreck.
pub(super) fn blow_up(cx: &mut Context, target: Entity) {
    let at = position(cx.world, target);
    let kind = cx.world.get::<Enemy>(target).map(|enemy| enemy.kind);
    if matches!(kind, Some(Kind::Cruiser) | None) {
        blasts::explode(cx, at, 2.0);
        cx.time.hit_stop(0.08);
        cx.camera.shake(5.0, 0.4);
    } else {
        blasts::explode(cx, at, 1.0);
        cx.camera.shake(1.0, 0.12);
    }
    if kind == Some(Kind::Mine) {
        let angle = cx.rng.range(0.0..1.0);
        shots::ring(cx, at, tuning::MINE_SHOTS, angle);
    }
    if !cx.world.has::<Part>(target) {
        cx.world.despawn(target);
    }
}

/// Turns what was just hit white.
pub(super) fn flash(cx: &mut Context) {
    for (mut health, mut sprite) in cx.world.query::<(&mut Health, &mut Sprite)>() {
        health.flash.tick(cx.time.dt());
        sprite.flash = WHITE.faded(0.8 * (1.0 - health.flash.progress()));
    }
}
