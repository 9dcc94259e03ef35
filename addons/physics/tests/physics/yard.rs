//! A game that plays any world, and short ways to fill one.

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d_physics::{Gravity, Physics, RigidBody, RigidCollider, RigidContactBegan, RigidContactEnded};

pub const GRAVITY: f32 = 600.0;
/// A box with a mass of 400.
pub const BOX: RigidCollider = RigidCollider::rect(vec2(20.0, 20.0));

/// The velocity at which [`game`] moves an entity by its transform.
#[derive(Clone, Copy, Debug)]
pub struct Drift(pub Vec2);

/// Every contact event so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log {
    pub began: Vec<RigidContactBegan>,
    pub ended: Vec<RigidContactEnded>,
}

#[derive(Clone, Debug)]
struct Yard(World);

impl Scene for Yard {
    fn init(&mut self, cx: &mut Context) -> Result {
        *cx.world = std::mem::take(&mut self.0);
        cx.world.insert_resource(Log::default());
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for (mut transform, drift) in cx.world.query::<(&mut Transform, &Drift)>() {
            transform.position += drift.0 * cx.time.dt();
        }
        Ok(())
    }

    fn schedule(&self, schedule: &mut Schedule) {
        schedule.add_late(|world: &mut World| {
            let (began, ended) = (world.events::<RigidContactBegan>(), world.events::<RigidContactEnded>());
            world.resource_mut::<Log>().began.extend(began);
            world.resource_mut::<Log>().ended.extend(ended);
        });
    }
}

pub fn game(world: World) -> Harness {
    Harness::new(move |_| {
        Ok(Engine::new(Config::default(), Yard(world.clone())).with_plugin(Physics::new(vec2(0.0, GRAVITY))))
    })
}

/// A world with a wide floor whose top is at y 0.
pub fn floored() -> (World, Entity) {
    let mut world = World::new();
    let floor = world.spawn((Transform::xy(0.0, 10.0), Collider::rect(vec2(4000.0, 20.0))));
    (world, floor)
}

pub fn weightless() -> World {
    let mut world = World::new();
    world.insert_resource(Gravity(Vec2::ZERO));
    world
}

pub fn body(world: &mut World, x: f32, y: f32, collider: RigidCollider) -> Entity {
    thrown(world, vec2(x, y), Vec2::ZERO, collider)
}

pub fn thrown(world: &mut World, at: Vec2, velocity: Vec2, collider: RigidCollider) -> Entity {
    world.spawn((Transform::at(at), RigidBody::new().velocity(velocity), collider))
}

pub fn place(play: &Harness, entity: Entity) -> Vec2 {
    play.get::<Transform>(entity).position
}

pub fn velocity(play: &Harness, entity: Entity) -> Vec2 {
    play.get::<RigidBody>(entity).velocity
}

pub fn log(play: &Harness) -> &Log {
    play.world().resource()
}

#[track_caller]
pub fn assert_near(found: Vec2, wanted: Vec2, tolerance: f32) {
    assert!(found.abs_diff_eq(wanted, tolerance), "{found} is not {wanted}");
}
