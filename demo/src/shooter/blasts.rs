//! Explosions and sparks. None of this affects the game.

use phosphor2d::prelude::*;
use phosphor2d::{Light, Unlit};

use super::{lighting, z};
use crate::SCREEN;
use crate::palette::{CREAM, GOLD, RUST, TEAL};

#[derive(Clone, Debug)]
struct Blast;

/// `size` is 1 for a small ship and 2 for a large one.
pub(super) fn explode(cx: &mut Context, at: Vec2, size: f32) {
    let fireball = Animation::new(
        Clip::strip("shooter/explosion.png", uvec2(32, 32), 0..8, 0.04 + 0.015 * size).repeat(Repeat::Once),
    );
    let flare = lighting::flare(GOLD, 130.0).intensity(3.5);
    cx.world.spawn((Transform::at(at).scaled(size), fireball.sprite().z(z::BLAST), fireball, Blast, flare, Unlit));
    let embers = Emitter::new()
        .speed(30.0..=130.0 * size)
        .lifetime(0.3..=0.8)
        .sizes(3.0, 1.0)
        .colors(CREAM, RUST)
        .blend(Blend::Additive);
    cx.particles.burst(&embers, at, (22.0 * size * size) as usize);
    let glow = Particle::new(at, 0.25)
        .texture("shooter/spark.png")
        .size(44.0 * size)
        .color(GOLD.faded(0.5))
        .blend(Blend::Additive);
    cx.particles.emit(glow);
    cx.audio
        .play(if size > 1.0 { "sound/explode_big.wav" } else { "sound/explode.wav" })
        .volume(0.7)
        .pan(at.x / SCREEN.max.x - 0.5);
}

pub(super) fn sparks(cx: &mut Context, at: Vec2, color: Color, count: usize) {
    let sparks = Emitter::new()
        .speed(40.0..=150.0)
        .lifetime(0.15..=0.4)
        .sizes(2.0, 1.0)
        .colors(color, TEAL)
        .blend(Blend::Additive);
    cx.particles.burst(&sparks, at, count);
}

/// Dims the fireballs, and removes those that have burnt out.
pub(super) fn fade(cx: &mut Context) {
    let share = math::exp(-7.0 * cx.time.dt());
    cx.world.query::<&mut Light>().with::<Blast>().for_each(|mut flare| flare.intensity *= share);
    for (entity, _) in
        cx.world.read::<(Entity, &Animation)>().with::<Blast>().filter(|(_, fireball)| fireball.finished())
    {
        cx.commands.despawn(entity);
    }
}
