//! The player.

use phosphor2d::Wording;
use phosphor2d::prelude::*;

use super::enemies::Enemy;
use super::layers;
use super::powers::Powers;
use super::rules::{BITE, BLAST_RADIUS, HERO_RADIUS};
use crate::palette::{CYAN, GOLD, INK, LIME, WHITE};
use crate::ui::look::{NORMAL, draw_bar, shadowed};

/// The one whom the horde is after.
#[derive(Clone, Debug)]
pub struct Hero {
    /// From 0 to 1.
    pub health: f32,
    /// The part of a shot that the gun has not fired yet.
    pub(super) owed: f32,
}
state_hash!(Hero { health, owed });

/// What enemies bite. They walk through the hero, so that is a sensor.
#[derive(Clone, Debug)]
struct Flesh;

pub(super) fn spawn(cx: &mut Context, at: Vec2) -> Result {
    let look = Animation::new(Clip::strip("runner/hero.png", uvec2(24, 24), 4..10, 0.09));
    let round = Collider::circle(HERO_RADIUS);
    let feet = round.layer(layers::FEET).mask(layers::WALL);
    let hero = Hero { health: 1.0, owed: 0.0 };
    let hero = cx.world.spawn((hero, Transform::at(at), look.sprite(), look, feet, Body::default()));
    cx.world.spawn_child(hero, (Flesh, Transform::IDENTITY, round.sensor().layer(layers::HERO).mask(layers::ENEMY)))?;
    cx.camera.follow(hero);
    cx.world.spawn((Transform::xy(10.0, 6.0), shadowed("Coins", NORMAL, GOLD)));
    cx.world.spawn((Transform::xy(64.0, 6.0), shadowed("", NORMAL, GOLD), Score(0), Wording::new("{score}")));
    Ok(())
}

pub(super) fn walk(cx: &mut Context) {
    let way = cx.input.vector("x", "y");
    let speed = cx.world.resource::<Powers>().speed;
    for (mut body, mut sprite, mut look) in cx.world.query::<(&mut Body, &mut Sprite, &mut Animation)>().with::<Hero>()
    {
        body.velocity = way * speed;
        sprite.flip_x = if way.x == 0.0 { sprite.flip_x } else { way.x < 0.0 };
        look.speed = way.length();
    }
}

pub(super) fn suffer(cx: &mut Context) -> Result {
    let biters = cx.collisions.contacts_of(cx.world.entity::<Flesh>()?).count();
    let entity = cx.world.entity::<Hero>()?;
    cx.world.require_mut::<Sprite>(entity)?.flash = Color::RED.faded(if biters > 0 { 0.6 } else { 0.0 });
    cx.world.require_mut::<Hero>(entity)?.health -= biters as f32 * BITE * cx.time.dt();
    Ok(())
}

/// Heals the hero, and kills all around it.
pub(super) fn blast(cx: &mut Context) -> Result {
    let entity = cx.world.entity::<Hero>()?;
    cx.world.require_mut::<Hero>(entity)?.health = 1.0;
    let center = cx.world.require::<Transform>(entity)?.position;
    for (mut enemy, at) in cx.world.query::<(&mut Enemy, &Transform)>() {
        if at.position.distance(center) < BLAST_RADIUS {
            enemy.health = 0;
        }
    }
    let blast = Emitter::new().speed(150.0..=200.0).lifetime(0.4..=0.4).sizes(4.0, 2.0).colors(WHITE, CYAN);
    cx.particles.burst(&blast, center, 150);
    cx.camera.shake(5.0, 0.3);
    Ok(())
}

pub(super) fn draw_health(canvas: &mut Canvas) {
    let bar = Rect::new(10.0, 28.0, 100.0, 5.0);
    draw_bar(canvas, bar.grown(1.0), INK);
    for hero in canvas.world().read::<&Hero>() {
        draw_bar(canvas, Rect::from_corner(bar.min, bar.size() * vec2(hero.health.max(0.0), 1.0)), LIME);
    }
}
