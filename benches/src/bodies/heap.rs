//! Boxes and balls in a tank, which a paddle keeps awake.

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d_physics::{Physics, RigidBody, RigidCollider};
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, Rotation};

use super::{rapier_world, to_rapier};
use crate::{OURS, Side, timed};

pub const COUNT: usize = 2_000;
const GRAVITY: Vec2 = vec2(0.0, 600.0);
const SIDE: f32 = 16.0;
const WALLS: [Rect; 3] = [
    Rect::new(-900.0, 0.0, 1800.0, 100.0),
    Rect::new(-900.0, -2000.0, 100.0, 2000.0),
    Rect::new(800.0, -2000.0, 100.0, 2000.0),
];
const PADDLE: Rect = Rect::new(-100.0, -150.0, 200.0, 20.0);
/// In radians a second.
const PADDLE_SPIN: f32 = 1.0;
const SETTLING_TICKS: u32 = 240;
/// One step's time depends on what happens in it, so a round has several.
const TICKS: u32 = 5;

/// Where each body starts, and whether it is a ball.
fn layout() -> impl Iterator<Item = (Vec2, bool)> {
    (0..COUNT).map(|n| {
        (vec2((n % 79) as f32 * 20.0 - 785.0 + (n % 7) as f32 * 0.5, (n / 79) as f32 * -20.0 - 170.0), n % 2 == 0)
    })
}

#[derive(Clone, Debug)]
struct Tank;

#[derive(Clone, Debug)]
struct Paddle;

impl Scene for Tank {
    fn init(&mut self, cx: &mut Context) -> Result {
        for wall in WALLS {
            cx.world.spawn((Transform::at(wall.center()), RigidCollider::rect(wall.size())));
        }
        cx.world.spawn((Transform::at(PADDLE.center()), RigidCollider::rect(PADDLE.size()), Paddle));
        for (at, is_ball) in layout() {
            let shape =
                if is_ball { RigidCollider::circle(SIDE / 2.0) } else { RigidCollider::rect(Vec2::splat(SIDE)) };
            cx.world.spawn((Transform::at(at), RigidBody::new(), shape));
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        cx.world
            .query::<&mut Transform>()
            .with::<Paddle>()
            .for_each(|mut at| at.rotation += PADDLE_SPIN * cx.time.dt());
        Ok(())
    }
}

/// Takes whether each body is asleep, and its height.
fn assert_stirred(bodies: impl Iterator<Item = (bool, f32)>) {
    let busy = bodies.filter(|&(asleep, y)| !asleep && y < 0.0).count();
    assert!(busy > COUNT * 99 / 100, "only {busy} bodies are awake in the tank");
}

pub fn ours() -> Side {
    let mut play = Harness::new(|_| Ok(Engine::new(Config::default(), Tank).with_plugin(Physics::new(GRAVITY))));
    play.step(SETTLING_TICKS.into());
    Side::new(OURS, move || {
        let time = timed(|| _ = play.step(TICKS.into()));
        assert_stirred(
            play.world().read::<(&RigidBody, &Transform)>().map(|(body, at)| (body.is_asleep(), at.position.y)),
        );
        time / TICKS
    })
}

/// With the paddle moved before each step, as our game moves it.
pub fn rapier() -> Side {
    rapier_tank("rapier2d", RigidBodyBuilder::kinematic_position_based(), |world, paddle| {
        let turn = PADDLE_SPIN * world.integration_parameters.dt;
        let paddle = &mut world.bodies[paddle];
        paddle.set_next_kinematic_rotation(Rotation::new(paddle.rotation().angle() + turn));
    })
}

/// With a paddle that turns by itself. rapier keeps its solver's graph only over steps in which no body was set.
pub fn rapier_untouched() -> Side {
    rapier_tank("rapier2d, untouched", RigidBodyBuilder::kinematic_velocity_based().angvel(PADDLE_SPIN), |_, _| {})
}

fn rapier_tank(name: &'static str, paddle: RigidBodyBuilder, turn: fn(&mut PhysicsWorld, RigidBodyHandle)) -> Side {
    let mut world = rapier_world(GRAVITY);
    let mut insert = |body: RigidBodyBuilder, at: Vec2, collider: ColliderBuilder| {
        let body = world.insert_body(body.translation(to_rapier(at)));
        world.insert_collider(collider, Some(body));
        body
    };
    let cuboid = |size: Vec2| ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0);
    for wall in WALLS {
        insert(RigidBodyBuilder::fixed(), wall.center(), cuboid(wall.size()));
    }
    let paddle = insert(paddle, PADDLE.center(), cuboid(PADDLE.size()));
    for (at, is_ball) in layout() {
        insert(
            RigidBodyBuilder::dynamic(),
            at,
            if is_ball { ColliderBuilder::ball(SIDE / 2.0) } else { cuboid(Vec2::splat(SIDE)) },
        );
    }
    let step = move |world: &mut PhysicsWorld| {
        turn(world, paddle);
        world.step();
    };
    (0..SETTLING_TICKS).for_each(|_| step(&mut world));
    Side::new(name, move || {
        let time = timed(|| (0..TICKS).for_each(|_| step(&mut world)));
        let loose = world.bodies.iter().filter(|(_, body)| body.is_dynamic());
        assert_stirred(loose.map(|(_, body)| (body.is_sleeping(), body.translation().y)));
        time / TICKS
    })
}
