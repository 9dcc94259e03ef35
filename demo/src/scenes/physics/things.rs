//! What is in the playground.

use phosphor2d::collision::{Outline, StaticColliders};
use phosphor2d::prelude::*;
use phosphor2d_physics::{Hinge, JointEnd, RigidBody, RigidCollider, Rope, Spring};

use crate::SCREEN;
use crate::palette::{BLUE, CYAN, GOLD, LIME, NAVY, ORANGE, SLATE, STEEL};

/// The height of both banks, and the span of the bridge between them.
const BANK: f32 = 250.0;
const SPAN: (f32, f32) = (190.0, 410.0);
const GROUND: [(f32, f32); 10] = [
    (0.0, BANK),
    (SPAN.0, BANK),
    (SPAN.0 - 10.0, 310.0),
    (260.0, 346.0),
    (340.0, 346.0),
    (SPAN.1 + 10.0, 310.0),
    (SPAN.1, BANK),
    (640.0, BANK),
    (640.0, 360.0),
    (0.0, 360.0),
];
const CRATE_SIDE: f32 = 24.0;

pub fn spawn(world: &mut World) -> Result {
    let ground = GROUND.map(Vec2::from);
    let fence = [vec2(0.0, BANK), vec2(0.0, -200.0), vec2(SCREEN.max.x, -200.0), vec2(SCREEN.max.x, BANK)];
    let walls = StaticColliders::from_outlines([Outline::polygon(ground), Outline::chain(fence)]);
    world.spawn((Transform::IDENTITY, Shape::polygon(ground, NAVY), walls));
    world.spawn((Transform::IDENTITY, Shape::polygon(ground, SLATE).outline(1.0).z(1)));

    stack(world, 540.0, 5);
    bridge(world, 10);
    for (x, radius, color) in [(250.0, 9.0, LIME), (290.0, 13.0, GOLD), (345.0, 7.0, CYAN)] {
        ball(world, vec2(x, x - 200.0), radius, color, 1.0)?;
    }

    let wrecker = ball(world, vec2(440.0, 180.0), 18.0, STEEL, 4.0)?;
    world.spawn((Rope::new(vec2(440.0, 0.0), (wrecker, vec2(0.0, -18.0)), 162.0),));

    let pivot = vec2(90.0, BANK - 20.0);
    let seesaw = plank(world, pivot, vec2(130.0, 6.0), ORANGE);
    world.spawn((Transform::at(pivot), Shape::polygon([Vec2::ZERO, vec2(10.0, 20.0), vec2(-10.0, 20.0)], SLATE)));
    world.spawn((Hinge::new(pivot, seesaw),));
    cargo(world, pivot + vec2(-45.0, -15.0));

    let weight = cargo(world, vec2(150.0, 70.0));
    world.spawn((Spring::new(vec2(130.0, 0.0), (weight, vec2(0.0, -12.0)), 60.0).frequency(0.8).damping(0.05),));

    let hub = vec2(300.0, 316.0);
    let paddle = plank(world, hub, vec2(48.0, 5.0), BLUE);
    world.spawn((Hinge::new(hub, paddle).motor(3.0, 3e7),));
    Ok(())
}

/// A pyramid of crates.
fn stack(world: &mut World, middle: f32, rows: u8) {
    for row in 0..rows {
        for column in 0..rows - row {
            let across = f32::from(column) - f32::from(rows - row - 1) / 2.0;
            cargo(world, vec2(middle + across * (CRATE_SIDE + 2.0), BANK - (f32::from(row) + 0.5) * CRATE_SIDE));
        }
    }
}

/// Planks that are tied to each other and to the banks.
fn bridge(world: &mut World, planks: u8) {
    const KNOT: f32 = 4.0;
    let pitch = (SPAN.1 - SPAN.0 - KNOT) / f32::from(planks);
    let half = vec2(pitch - KNOT, 0.0) / 2.0;
    let level = BANK + 3.0;
    let mut end = JointEnd::from(vec2(SPAN.0, level));
    for n in 0..planks {
        let at = vec2(SPAN.0 + KNOT + f32::from(n) * pitch, level) + half;
        let plank = plank(world, at, vec2(pitch - KNOT, 5.0), ORANGE);
        world.spawn((Rope::new(end, (plank, -half), KNOT + 0.3),));
        end = (plank, half).into();
    }
    world.spawn((Rope::new(end, vec2(SPAN.1, level), KNOT + 0.3),));
}

fn cargo(world: &mut World, at: Vec2) -> Entity {
    let shape = RigidCollider::rect(Vec2::splat(CRATE_SIDE));
    world.spawn((Transform::at(at), Sprite::new("runner/crate.png"), RigidBody::new(), shape))
}

fn plank(world: &mut World, at: Vec2, size: Vec2, color: Color) -> Entity {
    let shape = RigidCollider::rect(size).density(4.0);
    world.spawn((Transform::at(at), Shape::rect(size, color), RigidBody::new().drag(0.5), shape))
}

fn ball(world: &mut World, at: Vec2, radius: f32, color: Color, density: f32) -> Result<Entity> {
    let shape = RigidCollider::circle(radius).density(density).bounce(0.6 / density);
    let ball = world.spawn((Transform::at(at), Shape::circle(radius, color), RigidBody::new().drag(0.1), shape));
    // The dot shows it turn.
    world.spawn_child(ball, (Transform::xy(radius * 0.55, 0.0), Shape::circle(radius / 5.0, NAVY).z(1)))?;
    Ok(ball)
}
