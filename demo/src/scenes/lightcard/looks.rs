//! Blends, gradients, smooth edges and materials.

use phosphor2d::ecs::Component;
use phosphor2d::prelude::*;

use crate::palette::{BLUE, CYAN, GOLD, ORANGE, WHITE};
use crate::shaders::material;

/// Fills a cell around its middle.
type Spawn = fn(&mut World, Vec2);

pub const CELLS: [(&str, Spawn); 18] = [
    ("normal", |world, at| blend(world, at, Blend::Normal)),
    ("additive", |world, at| blend(world, at, Blend::Additive)),
    ("multiply", |world, at| blend(world, at, Blend::Multiply)),
    ("screen", |world, at| blend(world, at, Blend::Screen)),
    ("gradients", gradients),
    ("smooth", smooth),
    ("sprite: outline", |world, at| shaded(world, Transform::at(at).scaled(2.0), ship(), "outline")),
    ("sprite: blur", |world, at| shaded(world, at, cruiser(), "blur")),
    ("sprite: pixelate", |world, at| shaded(world, at, cruiser(), "pixelate")),
    ("sprite: swirl", |world, at| shaded(world, at, cruiser(), "swirl")),
    ("sprite: shockwave", |world, at| {
        shaded(world, Transform::at(at).scaled(2.0), Sprite::new("ui/icon.png"), "shockwave")
    }),
    ("shape: dissolve", |world, at| {
        shaded(world, Transform::at(at).rotated(0.4), Shape::circle(32.0, BLUE), "dissolve")
    }),
    ("shape: fire", |world, at| shaded(world, at, Shape::rect(vec2(76.0, 64.0), WHITE).blend(Blend::Additive), "fire")),
    ("text: shine", |world, at| shaded(world, at, Text::new("Gold").size(32.0).color(ORANGE).centered(), "shine")),
    ("text: mask", |world, at| shaded(world, at, Text::new("Worn").size(30.0).centered(), "mask")),
    ("map: palette", |world, at| {
        shaded(world, at - vec2(40.0, 24.0), MapView::new("runner/sample.tmx").z(1), "palette")
    }),
    ("background: water", background),
    ("particles: hologram", particles),
];

fn ship() -> Sprite {
    Sprite::new("shooter/ship.png").source(Region::cell(0, 0, 32, 20))
}

fn cruiser() -> Sprite {
    Sprite::new("shooter/cruiser.png").source(Region::cell(0, 0, 56, 36))
}

fn shaded(world: &mut World, at: impl Into<Transform>, look: impl Component, shader: &str) {
    world.spawn((at.into(), look, material(shader)));
}

fn blend(world: &mut World, at: Vec2, blend: Blend) {
    world.spawn((Transform::at(at), Shape::rect(vec2(84.0, 72.0), Color::BLACK).gradient(Color::WHITE, Vec2::X)));
    world.spawn((Transform::at(at - vec2(0.0, 22.0)), Shape::rect(vec2(76.0, 14.0), ORANGE).blend(blend)));
    world.spawn((Transform::at(at + vec2(-18.0, 2.0)), ship().blend(blend)));
    world.spawn((Transform::at(at + vec2(18.0, 2.0)), ship().blend(blend), material("palette")));
    world.spawn((Transform::at(at + vec2(0.0, 24.0)), Shape::rect(vec2(76.0, 14.0), BLUE.faded(0.6)).blend(blend)));
}

fn gradients(world: &mut World, at: Vec2) {
    let arrow = [vec2(-18.0, -30.0), vec2(18.0, 0.0), vec2(-18.0, 30.0), vec2(-6.0, 0.0)];
    world.spawn((Transform::at(at - vec2(18.0, 0.0)), Shape::polygon(arrow, GOLD).gradient(BLUE, Vec2::ONE)));
    world.spawn((Transform::at(at + vec2(20.0, 0.0)), Shape::radial(20.0, CYAN, Color::TRANSPARENT)));
}

fn smooth(world: &mut World, at: Vec2) {
    world.spawn((Transform::at(at), Shape::circle(30.0, WHITE).outline(2.0).smooth(true)));
    world.spawn((Transform::at(at).rotated(0.2), Shape::rect(Vec2::splat(24.0), GOLD).smooth(true)));
    world.spawn((Transform::at(at), Shape::line(vec2(-40.0, 20.0), vec2(40.0, 30.0), 0.4, CYAN).smooth(true)));
}

fn background(world: &mut World, at: Vec2) {
    let once = ScrollingBackground::new("ui/icon.png", Vec2::ZERO).repeat(false, false).scale(2.0).z(1);
    world.spawn((once.at(at - 32.0), material("water")));
}

fn particles(world: &mut World, at: Vec2) {
    let mut pool = Particles::new(8);
    for (offset, blend) in [(-20.0, Blend::Normal), (0.0, Blend::Screen), (20.0, Blend::Additive)] {
        pool.emit(Particle::new(at + offset * vec2(1.0, 0.7), 1e6).size(32.0).texture("ui/icon.png").blend(blend));
    }
    world.spawn((pool, material("hologram")));
}
