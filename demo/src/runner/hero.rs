//! The player's character.

use std::f32::consts::FRAC_PI_2;

use phosphor2d::collision::Character;
use phosphor2d::prelude::*;

use super::tuning::{HERO_SIZE, Tuning};
use super::{layers, story};
use crate::palette::{SLATE, STEEL};

const FRAME: UVec2 = uvec2(24, 24);

/// The hero's jumps and checkpoint. Its motion is in its [`Body`].
#[derive(Clone, Debug, Default)]
pub struct Hero {
    /// Where it comes back after losing a life.
    pub home: Vec2,
    /// Runs while a jump is still possible.
    footing: Timer,
    /// Runs while a press of the jump button still counts.
    eagerness: Timer,
    /// Whether it is rising from a spring, which takes it as high with the button let go.
    is_thrown: bool,
}
state_hash!(Hero { home, footing, eagerness, is_thrown });

fn pose(frames: std::ops::Range<u32>, seconds: f32) -> Clip {
    Clip::strip("runner/hero.png", FRAME, frames, seconds)
}

pub(super) fn spawn(world: &mut World, at: Vec2) -> Entity {
    let look = Animation::new(pose(0..4, 0.2));
    // The feet are on the frame's bottom edge.
    let sprite = look.sprite().origin(vec2(0.5, 1.0 - HERO_SIZE.y / 2.0 / FRAME.y as f32)).z(1);
    world.spawn((
        Transform::at(at),
        sprite,
        look,
        Collider::rect(HERO_SIZE).layer(layers::HERO),
        Body::default(),
        Character::new().step_height(4.0).corner_nudge(4.0),
        Hero { home: at, ..Hero::default() },
    ))
}

pub(super) fn run(cx: &mut Context) -> Result {
    let tuning = Tuning::of(cx)?;
    let is_free = !story::is_playing(cx.world);
    let axis = |name: &str| if is_free { cx.input.axis(name) } else { 0.0 };
    let Some((transform, mut hero, mut body)) = cx.world.query::<(&Transform, &mut Hero, &mut Body)>().next() else {
        return Ok(());
    };
    let dt = cx.time.dt();
    let on_floor = body.slide().on_floor();
    let lands = on_floor && hero.footing.progress() > 0.0;
    hero.footing.tick(dt);
    hero.eagerness.tick(dt);
    if on_floor && body.velocity.y >= 0.0 {
        hero.footing = Timer::once(tuning.jump_grace);
    }
    if is_free && cx.input.pressed("jump") {
        hero.eagerness = Timer::once(tuning.jump_grace);
    }
    let jumps = !hero.footing.finished() && !hero.eagerness.finished();
    if jumps {
        // A rising lift adds its speed, and a sinking one takes none away.
        body.velocity.y = -tuning.jump_speed + body.slide().floor_velocity().y.min(0.0);
        hero.footing = Timer::default();
        hero.eagerness = Timer::default();
        cx.audio.play("sound/jump.wav");
    }
    hero.is_thrown &= body.velocity.y < 0.0;
    let gravity = tuning.gravity * pull(&tuning, body.velocity.y, hero.is_thrown || cx.input.held("jump"));
    body.velocity.x +=
        (axis("x") * tuning.run_speed - body.velocity.x).clamp(-tuning.acceleration * dt, tuning.acceleration * dt);
    body.velocity.y = (body.velocity.y + gravity * dt).min(tuning.fall_speed);
    body.dropping = axis("y") > 0.5;

    let strides = on_floor && body.velocity.x.abs() > tuning.run_speed / 2.0 && cx.time.tick().is_multiple_of(4);
    if dt > 0.0 {
        kick_up_dust(cx.particles, transform.position, if jumps || lands { 8 } else { strides.into() });
    }
    Ok(())
}

pub(super) fn throw(world: &mut World, speed: f32) {
    for (mut hero, mut body) in world.query::<(&mut Hero, &mut Body)>() {
        body.velocity.y = -speed;
        hero.footing = Timer::default();
        hero.is_thrown = true;
    }
}

/// The share of gravity that it feels at a speed downwards. It gives the player a say in a jump's height, and time
/// to aim at its top.
fn pull(tuning: &Tuning, speed: f32, holds_jump: bool) -> f32 {
    match holds_jump {
        true if speed.abs() < tuning.hang_speed => 0.5,
        false if speed < 0.0 => tuning.short_hop,
        _ if speed > 0.0 => tuning.fall_pull,
        _ => 1.0,
    }
}

fn kick_up_dust(particles: &mut Particles, hero: Vec2, grains: usize) {
    let dust = Emitter::new()
        .aim(-FRAC_PI_2, 2.8)
        .speed(8.0..=30.0)
        .lifetime(0.25..=0.5)
        .radius(2.0)
        .sizes(2.0, 1.0)
        .colors(STEEL, SLATE);
    particles.burst(&dust, hero + vec2(0.0, HERO_SIZE.y / 2.0 - 1.0), grains);
}

pub(super) fn animate(world: &mut World) {
    for (body, mut animation, mut sprite) in world.query::<(&Body, &mut Animation, &mut Sprite)>().with::<Hero>() {
        let moving = body.velocity.x.abs() > 5.0;
        animation.play(match (body.slide().on_floor(), moving) {
            (true, false) => pose(0..4, 0.2),
            (true, true) => pose(4..10, 0.07),
            (false, _) if body.velocity.y < 0.0 => pose(10..11, 1.0),
            (false, _) => pose(11..12, 1.0),
        });
        if moving {
            sprite.flip_x = body.velocity.x < 0.0;
        }
    }
}
