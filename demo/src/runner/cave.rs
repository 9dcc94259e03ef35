//! The second level's darkness, and what shines in it.

use std::f32::consts::{FRAC_PI_2, PI};

use phosphor2d::map::MapObject;
use phosphor2d::prelude::*;
use phosphor2d::{Glow, Light, Occluder, Unlit};

use super::crates::Crate;
use super::hero::Hero;
use super::touches::Thing;
use crate::palette::{GOLD, RUST, SLATE};

const DARKNESS: Color = Color::hex(0x283258);
const FIRE: Color = Color::hex(0xff9444);
const FIRE_INTENSITY: f32 = 2.1;

/// A torch's light, with its place in the rhythm.
#[derive(Clone, Debug)]
struct Flicker(f32);

/// What a lamp hangs from.
#[derive(Clone, Debug)]
struct Swing;

/// The light on the hero's helmet.
#[derive(Clone, Debug)]
struct Headlamp;

/// Call it once the level's objects are there.
pub(super) fn darken(cx: &mut Context) -> Result {
    cx.assets.set_normal_map("runner/cave_wall.png", "runner/cave_wall_normals.png")?;
    // Dim, so that what is in front stands out.
    let wall = ScrollingBackground::new("runner/cave_wall.png", Vec2::ZERO).tint(Color::hex(0x909098)).z(-1);
    cx.world.spawn((wall, Light::ambient(DARKNESS)));
    let world = &*cx.world;
    let casters =
        world.read::<Entity>().with::<MapView>().without::<Thing>().chain(world.read::<Entity>().with::<Crate>());
    casters.for_each(|entity| cx.commands.insert(entity, Occluder::new()));
    if let Some(hero) = cx.world.read::<Entity>().with::<Hero>().next() {
        let beam = Light::cone(Color::hex(0xb8e8ff), 150.0, 0.9).intensity(1.2).softness(1.5);
        cx.world.insert(hero, Occluder::new());
        cx.world.spawn_child(hero, (Transform::xy(0.0, -5.0), beam, Headlamp))?;
    }
    cx.camera.pixel_art = true;
    cx.camera.dead_zone = vec2(16.0, 48.0);
    cx.camera.look_ahead = vec2(0.35, 0.0);
    cx.camera.lead = vec2(0.0, -30.0);
    Ok(())
}

pub(super) fn spawn_torch(world: &mut World, at: Vec2) -> Result<Entity> {
    let look = Animation::new(Clip::strip("runner/torch.png", uvec2(10, 20), 0..6, 0.09));
    let torch = world.spawn((Transform::at(at), look.sprite().z(-1), look, Unlit));
    let sparks = Emitter::new().rate(5.0).aim(-FRAC_PI_2, 0.8).speed(8.0..=22.0).lifetime(0.6..=1.4).sizes(1.0, 1.0);
    let fire = Light::point(FIRE, 125.0).falloff(4.0).softness(3.0);
    world.spawn_child(
        torch,
        (Transform::IDENTITY, fire, Flicker(at.x), sparks.colors(GOLD, RUST).blend(Blend::Additive)),
    )?;
    Ok(torch)
}

/// It hangs from the top of `area` to the bottom.
pub(super) fn spawn_lamp(world: &mut World, area: Rect) -> Result<Entity> {
    let end = vec2(0.0, area.size().y);
    let cord = Shape::line(Vec2::ZERO, end, 1.0, SLATE);
    let hook = world.spawn((Transform::xy(area.center().x, area.min.y), cord, Glow(0.5), Swing));
    let beam = Light::cone(Color::hex(0xffe8c0), 190.0, 1.5).angle(FRAC_PI_2).intensity(1.8).falloff(1.0).softness(2.0);
    world.spawn_child(hook, (Transform::at(end), Sprite::new("runner/lamp.png"), Glow(0.9), beam))?;
    Ok(hook)
}

/// The light of a crystal or a plant.
pub(super) fn spawn_glow(world: &mut World, object: &MapObject) -> Entity {
    let color = object.properties.color("color").unwrap_or(Color::WHITE);
    world.spawn((Transform::at(object.bounds.center()), Light::point(color, 70.0).intensity(1.8).softness(3.0)))
}

pub(super) fn animate(cx: &mut Context) {
    let seconds = cx.time.elapsed() as f32;
    for (Flicker(phase), mut light, mut transform) in cx.world.query::<(&Flicker, &mut Light, &mut Transform)>() {
        let [slow, quick] = [7.0, 17.0].map(|rate| math::sin(seconds * rate + phase));
        light.intensity = FIRE_INTENSITY * (1.0 + 0.06 * slow + 0.04 * quick);
        transform.position = vec2(0.6 * slow, 0.4 * quick - 4.0);
    }
    for mut transform in cx.world.query::<&mut Transform>().with::<Swing>() {
        transform.rotation = 0.55 * math::sin(seconds * 2.1 + transform.position.x);
    }
    let faces_left = cx.world.read::<&Sprite>().with::<Hero>().any(|sprite| sprite.flip_x);
    for mut light in cx.world.query::<&mut Light>().with::<Headlamp>() {
        light.angle = if faces_left { PI } else { 0.0 };
    }
}
