//! The player's character.

use std::f32::consts::FRAC_PI_2;

use phosphor2d::collision::{Motion, Slide};
use phosphor2d::prelude::*;

use super::layers;
use super::tuning::{ACCELERATION, FALL_SPEED, GRAVITY, HERO_SIZE, JUMP_GRACE, JUMP_SPEED, RUN_SPEED, SHORT_HOP};
use crate::palette::{SLATE, STEEL};

const FRAME: UVec2 = uvec2(24, 24);

/// The hero's motion.
#[derive(Clone, Debug, Default)]
pub struct Hero {
    /// In pixels a second.
    pub velocity: Vec2,
    /// Whether it stands on something.
    pub on_floor: bool,
    /// Where it comes back after losing a life.
    pub home: Vec2,
    /// Runs while a jump is still possible.
    footing: Timer,
    /// Runs while a press of the jump button still counts.
    eagerness: Timer,
}
state_hash!(Hero { velocity, on_floor, home, footing, eagerness });

fn pose(frames: std::ops::Range<u32>, seconds: f32) -> Clip {
    Clip::strip("runner/hero.png", FRAME, frames, seconds)
}

pub(super) fn spawn(world: &mut World, at: Vec2) -> Entity {
    let look = Animation::new(pose(0..4, 0.2));
    // The feet are on the frame's bottom edge.
    let sprite: Sprite = look.sprite().origin(vec2(0.5, 1.0 - HERO_SIZE.y / 2.0 / FRAME.y as f32)).z(1);
    world.spawn((
        Transform::at(at),
        sprite,
        look,
        Collider::rect(HERO_SIZE).on_layer(layers::HERO),
        Hero { home: at, ..Hero::default() },
    ))
}

pub(super) fn run(cx: &mut Context) {
    let Some((entity, mut hero)) =
        cx.world.read::<(Entity, &Hero)>().map(|(entity, hero)| (entity, hero.clone())).next()
    else {
        return;
    };
    let dt: f32 = cx.time.dt();
    hero.footing.tick(dt);
    hero.eagerness.tick(dt);
    if hero.on_floor {
        hero.footing = Timer::once(JUMP_GRACE);
    }
    if cx.input.pressed("jump") {
        hero.eagerness = Timer::once(JUMP_GRACE);
    }
    let jumps: bool = !hero.footing.finished() && !hero.eagerness.finished();
    if jumps {
        (hero.velocity.y, hero.on_floor, hero.footing, hero.eagerness) =
            (-JUMP_SPEED, false, Timer::default(), Timer::default());
        cx.audio.play("sound/jump.wav");
    }
    if dt > 0.0 {
        let gravity: f32 = GRAVITY * if hero.velocity.y < 0.0 && !cx.input.held("jump") { SHORT_HOP } else { 1.0 };
        hero.velocity.x +=
            (cx.input.axis("x") * RUN_SPEED - hero.velocity.x).clamp(-ACCELERATION * dt, ACCELERATION * dt);
        hero.velocity.y = (hero.velocity.y + gravity * dt).min(FALL_SPEED);
        let slide: Slide = cx.collisions.move_and_slide(
            cx.world,
            entity,
            Motion::new(hero.velocity * dt).dropping(cx.input.axis("y") > 0.5),
        );
        let lands: bool = slide.on_floor() && !hero.on_floor;
        (hero.velocity, hero.on_floor) = (slide.clip(hero.velocity), slide.on_floor());
        let striding: bool =
            hero.on_floor && hero.velocity.x.abs() > RUN_SPEED / 2.0 && cx.time.tick().is_multiple_of(4);
        kick_up_dust(cx, entity, if jumps || lands { 8 } else { striding.into() });
    }
    cx.world.insert(entity, hero);
}

fn kick_up_dust(cx: &mut Context, hero: Entity, grains: usize) {
    let Some(transform) = cx.world.get::<Transform>(hero) else { return };
    let dust = Emitter::new()
        .aim(-FRAC_PI_2, 2.8)
        .speed(8.0..=30.0)
        .lifetime(0.25..=0.5)
        .radius(2.0)
        .sizes(2.0, 1.0)
        .colors(STEEL, SLATE);
    cx.particles.burst(&dust, transform.position + vec2(0.0, HERO_SIZE.y / 2.0 - 1.0), grains);
}

pub(super) fn animate(world: &mut World) {
    for (hero, mut animation, mut sprite) in world.query::<(&Hero, &mut Animation, &mut Sprite)>() {
        let moving: bool = hero.velocity.x.abs() > 5.0;
        animation.play(&match (hero.on_floor, moving) {
            (true, false) => pose(0..4, 0.2),
            (true, true) => pose(4..10, 0.07),
            (false, _) if hero.velocity.y < 0.0 => pose(10..11, 1.0),
            (false, _) => pose(11..12, 1.0),
        });
        if moving {
            sprite.flip_x = hero.velocity.x < 0.0;
        }
    }
}
