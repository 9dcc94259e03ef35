//! The ship's shots and the enemies'.

use std::f32::consts::TAU;

use phosphor2d::Unlit;
use phosphor2d::prelude::*;

use super::level::Progress;
use super::motion::Velocity;
use super::tuning::{ENEMY_SHOT_SPEED, SHOT_SPEED};
use super::{layers, lighting, ship, z};
use crate::SCREEN;
use crate::palette::{CYAN, PINK};

/// Marks a shot of the ship's.
#[derive(Clone, Debug)]
pub struct Shot;
state_hash!(Shot);

/// Marks a shot of an enemy's.
#[derive(Clone, Debug)]
pub struct EnemyShot;
state_hash!(EnemyShot);

pub(super) fn fire(world: &mut World, from: Vec2, angle: f32) {
    let look = Animation::new(Clip::strip("shooter/shot.png", uvec2(14, 6), 0..2, 0.05));
    let collider = Collider::rect(vec2(12.0, 6.0)).layer(layers::SHOT).mask(layers::ENEMY);
    world.spawn((
        Transform::at(from).rotated(angle),
        look.sprite().z(z::SHOT),
        look,
        collider,
        Velocity(Vec2::from_angle(angle) * SHOT_SPEED),
        Shot,
        lighting::flare(CYAN, 64.0),
        Unlit,
    ));
}

/// Spawns one enemy shot that flies along `heading`.
pub fn spawn_enemy_shot(world: &mut World, from: Vec2, heading: Vec2) {
    let velocity = Velocity(heading * ENEMY_SHOT_SPEED * world.resource::<Progress>().pace);
    let look = Animation::new(Clip::strip("shooter/enemy_shot.png", uvec2(10, 10), 0..4, 0.07));
    let collider = Collider::circle(3.0).layer(layers::ENEMY_SHOT).mask(layers::SHIP);
    let flare = lighting::flare(PINK, 40.0);
    world.spawn((
        Transform::at(from),
        look.sprite().z(z::ENEMY_SHOT),
        look,
        collider,
        velocity,
        EnemyShot,
        flare,
        Unlit,
    ));
}

/// Fires `count` shots at the nearest ship, `gap` radians apart.
pub(super) fn fan(cx: &mut Context, from: Vec2, count: u8, gap: f32) {
    let Some(target) = ship::nearest(&ship::all(cx.world), from) else { return };
    volley(cx, from, count, (target - from).to_angle() - gap * f32::from(count - 1) / 2.0, gap);
}

/// Fires `count` shots evenly all round, the first at `angle`.
pub(super) fn ring(cx: &mut Context, from: Vec2, count: u8, angle: f32) {
    volley(cx, from, count, angle, TAU / f32::from(count));
}

fn volley(cx: &mut Context, from: Vec2, count: u8, first_angle: f32, gap: f32) {
    for index in 0..count {
        spawn_enemy_shot(cx.world, from, Vec2::from_angle(first_angle + gap * f32::from(index)));
    }
    cx.audio.play("sound/enemy_shoot.wav").volume(0.6).pan(from.x / SCREEN.max.x - 0.5);
}
