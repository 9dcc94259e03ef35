//! The horde itself.

use phosphor2d::collision::Crowd;
use phosphor2d::prelude::*;

use super::hero::Hero;
use super::layers;
use super::rules::{Arena, ENEMY_HEALTH, ENEMY_RADIUS, ENEMY_SPEED, FLASH_SECONDS, FRAME_SECONDS, SPLASH};
use crate::palette::{LIME, PINK};

/// One of the horde.
#[derive(Clone, Debug)]
pub struct Enemy {
    /// It dies when this runs out.
    pub health: i32,
    /// The seconds for which it is still white.
    pub flash: f32,
}
state_hash!(Enemy { health, flash });

/// A resource: what the enemies have in common.
#[derive(Clone, Debug)]
pub struct Swarm {
    /// How many there are to be.
    pub size: u32,
    /// How many have died.
    pub deaths: u64,
    /// From the hero to the nearest.
    pub nearest: Vec2,
    arena: Arena,
    walk: Clip,
}

pub(super) fn spawn_all(cx: &mut Context, arena: Arena, size: u32) {
    let walk = Clip::strip("runner/crawler.png", uvec2(20, 14), 0..4, FRAME_SECONDS);
    cx.world.insert_resource(Swarm { size, deaths: 0, nearest: Vec2::X, arena, walk });
    for _ in 0..size {
        let at = arena.anywhere(cx.rng);
        spawn(cx, at);
    }
}

fn spawn(cx: &mut Context, at: Vec2) {
    let mut look = Animation::new(cx.world.resource::<Swarm>().walk.clone());
    look.speed = cx.rng.range(0.8..1.2);
    let collider = Collider::circle(ENEMY_RADIUS).layer(layers::ENEMY).mask(layers::WALL | layers::SHOT | layers::HERO);
    let enemy = Enemy { health: ENEMY_HEALTH, flash: 0.0 };
    cx.world.spawn((enemy, Transform::at(at), look.sprite(), look, collider, Body::default(), Crowd::new()));
}

pub(super) fn chase(cx: &mut Context) -> Result {
    let hero = cx.world.require::<Transform>(cx.world.entity::<Hero>()?)?.position;
    let dt = cx.time.dt();
    let mut nearest = Vec2::splat(1e6);
    for (mut enemy, at, mut body, mut sprite) in cx.world.query::<(&mut Enemy, &Transform, &mut Body, &mut Sprite)>() {
        let way = hero - at.position;
        body.velocity = way.normalize_or_zero() * ENEMY_SPEED;
        if way.length_squared() < nearest.length_squared() {
            nearest = -way;
        }
        // A sprite that is not written costs the next frame less.
        if sprite.flip_x != (way.x > 0.0) {
            sprite.flip_x = way.x > 0.0;
        }
        if enemy.flash > 0.0 {
            enemy.flash -= dt;
            sprite.flash = Color::WHITE.faded(enemy.flash / FLASH_SECONDS);
        }
    }
    cx.world.resource_mut::<Swarm>().nearest = nearest;
    Ok(())
}

pub(super) fn replace_the_dead(cx: &mut Context) {
    let splash = Emitter::new().speed(20.0..=70.0).lifetime(0.3..=0.6).sizes(3.0, 1.0).colors(LIME, PINK);
    let mut dead = 0;
    for (entity, enemy, at) in cx.world.read::<(Entity, &Enemy, &Transform)>() {
        if enemy.health <= 0 {
            cx.particles.burst(&splash, at.position, SPLASH);
            cx.commands.despawn(entity);
            dead += 1;
        }
    }
    cx.world.resource_mut::<Swarm>().deaths += dead;
    let alive = cx.world.count::<Enemy>() as u64 - dead;
    for _ in alive..cx.world.resource::<Swarm>().size.into() {
        let at = cx.world.resource::<Swarm>().arena.at_the_rim(cx.rng);
        spawn(cx, at);
    }
}
