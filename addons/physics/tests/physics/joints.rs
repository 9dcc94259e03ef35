//! Ropes, hinges and springs.

use phosphor2d::prelude::*;
use phosphor2d_physics::{Hinge, JointEnd, RigidBody, RigidCollider, Rope, Spring};

use crate::yard::{BOX, Drift, assert_near, body, game, place, thrown, velocity, weightless};

const PLANK: RigidCollider = RigidCollider::rect(vec2(20.0, 4.0));

#[test]
fn a_rope_is_slack_until_it_is_taut_and_lets_go_when_it_is_despawned() {
    let mut world = World::new();
    let bob = body(&mut world, 30.0, 0.0, BOX);
    let rope = world.spawn((Rope::new(Vec2::ZERO, bob, 100.0),));
    let mut play = game(world);
    assert_near(velocity(play.step(20), bob), vec2(0.0, 200.0), 0.1);
    let furthest = (0..200).map(|_| place(play.step(1), bob).length()).fold(0.0, f32::max);
    assert!((99.9..102.0).contains(&furthest), "{furthest}");
    play.world_mut().despawn(rope);
    assert!(place(play.step(60), bob).y > 250.0);
}

#[test]
fn a_rope_follows_an_entity_that_the_game_moves_and_can_be_wound_in() {
    let mut world = World::new();
    let crane = world.spawn((Transform::IDENTITY, Drift(vec2(0.0, -30.0))));
    let load = body(&mut world, 0.0, 50.0, BOX);
    world.insert(load, Rope::new(crane, load, 50.0));
    let mut play = game(world);
    assert_near(place(play.step(120), load), vec2(0.0, -10.0), 1.0);
    for _ in 0..60 {
        play.step(1).world_mut().get_mut::<Rope>(load).unwrap().length -= 0.5;
    }
    assert_near(place(play.step(60), load), vec2(0.0, -100.0), 1.0);
    play.world_mut().despawn(crane);
    assert!(place(play.step(60), load).y > 100.0 && play.diagnostics().is_empty());
}

#[test]
fn a_bridge_of_hinges_holds_a_load_without_coming_apart() {
    let mut world = World::new();
    let mut end = JointEnd::from(Vec2::ZERO);
    for n in 0..12 {
        let plank = body(&mut world, 10.0 + 20.0 * n as f32, 0.0, PLANK);
        world.spawn((Hinge::new(end, (plank, vec2(-10.0, 0.0))),));
        end = (plank, vec2(10.0, 0.0)).into();
    }
    world.spawn((Hinge::new(end, vec2(235.0, 0.0)),));
    let load = body(&mut world, 120.0, -30.0, BOX.density(2.0));
    let mut play = game(world);
    play.step_seconds(5.0);
    assert!((5.0..25.0).contains(&place(&play, load).y), "{}", place(&play, load));
    for hinge in play.world().read::<&Hinge>() {
        let [a, b] = hinge.span(play.world()).unwrap();
        assert_near(a, b, 0.5);
    }
}

#[test]
fn a_hinge_stops_at_its_limit_and_its_motor_turns_as_far_as_its_torque_allows() {
    let mut world = World::new();
    let mut arm = |y: f32, set: fn(Hinge) -> Hinge| {
        let plank = body(&mut world, 10.0, y, PLANK);
        world.spawn((set(Hinge::new(vec2(0.0, y), (plank, vec2(-10.0, 0.0)))),));
        plank
    };
    let limited = arm(0.0, |hinge| hinge.limits(-0.1, 0.5));
    let driven = arm(100.0, |hinge| hinge.motor(-1.0, f32::INFINITY));
    // Level, its weight gives a torque of 480,000. This holds half of that, so it sinks 60° or more.
    let weak = arm(200.0, |hinge| hinge.motor(0.0, 240_000.0));
    let mut play = game(world);
    play.step(120);
    let rotation = |arm: Entity| play.get::<Transform>(arm).rotation;
    assert_near(vec2(rotation(limited), rotation(driven)), vec2(0.5, -2.0), 0.02);
    assert!((1.04..2.1).contains(&rotation(weak)), "{}", rotation(weak));
}

#[test]
fn a_spring_swings_at_its_frequency_whatever_the_mass() {
    for density in [0.01, 100.0] {
        let mut world = weightless();
        let bob = body(&mut world, 120.0, 0.0, BOX.density(density));
        world.spawn((Spring::new(Vec2::ZERO, bob, 100.0).frequency(1.0).damping(0.0),));
        let mut play = game(world);
        assert_near(place(play.step(30), bob), vec2(80.0, 0.0), 1.5);
        assert_near(place(play.step(30), bob), vec2(120.0, 0.0), 2.0);
    }
}

#[test]
fn a_damped_spring_of_no_length_brings_a_body_to_its_point_from_any_side() {
    let mut world = weightless();
    let bob = thrown(&mut world, vec2(80.0, 0.0), vec2(0.0, 300.0), BOX);
    world.spawn((Spring::new(Vec2::ZERO, bob, 0.0).frequency(3.0).damping(1.0),));
    let mut play = game(world);
    assert_near(place(play.step_seconds(1.0), bob), Vec2::ZERO, 0.1);
    assert_near(play.get::<RigidBody>(bob).velocity, Vec2::ZERO, 1.0);
}
