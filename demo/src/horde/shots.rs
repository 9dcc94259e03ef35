//! The hero's gun, and what its shots do.

use phosphor2d::prelude::*;
use phosphor2d::{Lifetime, Velocity};

use super::enemies::{Enemy, Swarm};
use super::hero::Hero;
use super::powers::Powers;
use super::rules::{DAMAGE, FLASH_SECONDS, SHOT_RADIUS, SHOT_SECONDS, SHOT_SPEED, SPREAD};
use super::{layers, loot, z};

#[derive(Clone, Debug)]
struct Shot;

/// At the nearest enemy.
pub(super) fn fire(cx: &mut Context) -> Result {
    let nearest = cx.world.resource::<Swarm>().nearest;
    let fire_rate = cx.world.resource::<Powers>().fire_rate;
    let entity = cx.world.entity::<Hero>()?;
    let from = cx.world.require::<Transform>(entity)?.position;
    let mut hero = cx.world.require_mut::<Hero>(entity)?;
    let due = hero.owed + fire_rate * cx.time.dt();
    hero.owed = due.fract();
    let look = Sprite::new("shooter/shot.png").source(Region::cell(1, 0, 14, 6)).z(z::SHOT);
    let collider = Collider::circle(SHOT_RADIUS).sensor().layer(layers::SHOT).mask(layers::ENEMY);
    for _ in 0..due as u32 {
        let angle = nearest.to_angle() + cx.rng.range(-SPREAD..SPREAD);
        let velocity = Velocity(Vec2::from_angle(angle) * SHOT_SPEED);
        cx.world.spawn((Shot, Transform::at(from).rotated(angle), look, collider, velocity, Lifetime(SHOT_SECONDS)));
    }
    Ok(())
}

pub(super) fn hit(cx: &mut Context) -> Result {
    let bonus = cx.world.resource::<Powers>().damage;
    for contact in cx.collisions.contacts() {
        let Some((shot, victim)) = contact.between::<Shot, Enemy>(cx.world) else { continue };
        let at = cx.world.require::<Transform>(victim)?.position;
        let mut enemy = cx.world.require_mut::<Enemy>(victim)?;
        if enemy.health <= 0 {
            continue;
        }
        let damage = cx.rng.range(DAMAGE) + bonus;
        enemy.health -= damage;
        enemy.flash = FLASH_SECONDS;
        if enemy.health <= 0 {
            loot::maybe_drop_coin(cx.world, cx.rng, at);
        }
        loot::show_damage(cx.world, at, damage);
        cx.world.despawn(shot);
    }
    Ok(())
}
