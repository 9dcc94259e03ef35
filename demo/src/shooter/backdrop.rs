//! Space, in five layers of parallax. Only the nearest takes light.

use phosphor2d::Unlit;
use phosphor2d::prelude::*;

use crate::SCREEN;

/// `planet_shift` moves the planet sideways from where its image has it.
pub fn spawn(world: &mut World, planet_shift: f32) {
    let layer = |image: &str, speed: f32| ScrollingBackground::new(image, vec2(-speed, 0.0));
    world.spawn((layer("shooter/nebula.png", 3.0), Unlit));
    world.spawn((layer("shooter/stars_far.png", 9.0), Unlit));
    world.spawn((layer("shooter/planet.png", 5.0).repeat(true, false).at(vec2(planet_shift, 0.0)), Unlit));
    world.spawn((layer("shooter/stars_near.png", 28.0), Unlit));
    // It hangs below the screen, so that a shake does not lift its edge into view.
    world.spawn((layer("shooter/ridge.png", 60.0).repeat(true, false).at(vec2(0.0, SCREEN.max.y - 46.0)),));
}
