//! How bodies move.

use phosphor2d::prelude::*;
use phosphor2d_physics::{Force, Gravity, RigidBody, RigidCollider};

use crate::yard::{BOX, GRAVITY, assert_near, body, floored, game, place, thrown, velocity, weightless};

#[test]
fn a_body_falls_by_its_share_of_gravity() {
    let mut world = World::new();
    let stone = body(&mut world, 0.0, 0.0, BOX);
    let balloon = world.spawn((Transform::xy(50.0, 0.0), RigidBody::new().gravity_scale(-0.5), BOX));
    let mut play = game(world);
    play.step(60);
    assert_near(velocity(&play, stone), vec2(0.0, GRAVITY), 0.1);
    assert_near(place(&play, stone), vec2(0.0, GRAVITY / 2.0), 2.0);
    assert_near(velocity(&play, balloon), vec2(0.0, -GRAVITY / 2.0), 0.1);
    assert_eq!(play.get::<RigidBody>(stone).mass(), 400.0);
}

#[test]
fn a_stack_stands_and_sleeps_and_falls_when_its_foot_is_taken() {
    let (mut world, _) = floored();
    let stack: Vec<Entity> = (0..8).map(|n| body(&mut world, 0.0, -10.0 - 20.0 * n as f32, BOX)).collect();
    let mut play = game(world);
    play.step_seconds(4.0);
    assert_near(place(&play, stack[7]), vec2(0.0, -150.0), 1.5);
    assert!(stack.iter().all(|&it| play.get::<RigidBody>(it).is_asleep()));

    play.world_mut().despawn(stack[0]);
    play.step_seconds(3.0);
    assert_near(place(&play, stack[7]), vec2(0.0, -130.0), 2.0);
    assert_eq!(play.diagnostics(), [""; 0]);
}

#[test]
fn a_ball_keeps_its_share_of_speed_in_a_bounce() {
    for bounce in [0.0, 0.5, 1.0] {
        let mut world = weightless();
        world.spawn((Transform::xy(0.0, 60.0), Collider::rect(vec2(100.0, 20.0))));
        let ball = thrown(&mut world, Vec2::ZERO, vec2(0.0, 200.0), RigidCollider::circle(8.0).bounce(bounce));
        assert_near(velocity(game(world).step(30), ball), vec2(0.0, -200.0 * bounce), 2.0);
    }
}

#[test]
fn friction_stops_a_box_in_the_distance_that_it_should() {
    for friction in [0.25, 1.0] {
        let (mut world, _) = floored();
        let sled = RigidCollider::rect(vec2(40.0, 10.0)).friction(friction);
        let sled = thrown(&mut world, vec2(0.0, -5.0), vec2(200.0, 0.0), sled);
        let distance = 200.0 * 200.0 / (2.0 * friction * GRAVITY);
        assert_near(place(game(world).step_seconds(2.0), sled), vec2(distance, -5.0), 2.0);
    }
}

#[test]
fn a_kick_counts_once_and_from_the_first_tick_and_turns_unless_the_body_is_upright() {
    let mut world = weightless();
    let [straight, askew, upright] = [0.0, 1000.0, 2000.0].map(|x| body(&mut world, x, 0.0, BOX));
    let impulse = vec2(0.0, 4000.0);
    world.get_mut::<RigidBody>(straight).unwrap().kick(impulse);
    world.get_mut::<RigidBody>(askew).unwrap().kick_at(impulse, vec2(1010.0, 0.0));
    world.insert(upright, RigidBody::new().upright());
    world.get_mut::<RigidBody>(upright).unwrap().kick_at(impulse, vec2(2010.0, 0.0));
    let mut play = game(world);
    play.step(10);
    // A square's moment of inertia is its mass times its side squared, over 6.
    for (entity, spin) in [(straight, 0.0), (askew, 1.5), (upright, 0.0)] {
        assert_near(velocity(&play, entity), vec2(0.0, 10.0), 0.001);
        assert!((play.get::<RigidBody>(entity).spin - spin).abs() < 0.001, "{:?}", play.get::<RigidBody>(entity));
    }
    assert!((play.get::<Transform>(askew).rotation - 0.25).abs() < 0.001);
}

#[test]
fn a_force_pushes_until_it_is_removed_and_drag_then_slows_the_body() {
    let mut world = weightless();
    let rocket = world.spawn((Transform::IDENTITY, RigidBody::new(), BOX, Force::new(vec2(40_000.0, 0.0))));
    let mut play = game(world);
    assert_near(velocity(play.step(60), rocket), vec2(100.0, 0.0), 0.01);
    play.world_mut().remove::<Force>(rocket);
    assert_near(velocity(play.step(60), rocket), vec2(100.0, 0.0), 0.01);
    play.world_mut().get_mut::<RigidBody>(rocket).unwrap().drag = 1.0;
    assert_near(velocity(play.step(60), rocket), vec2(37.0, 0.0), 0.5);
}

#[test]
fn a_sleeping_body_follows_what_the_game_changes() {
    type Change = fn(&mut World, Entity);
    let changes: [(Change, Vec2); 5] = [
        (|world, it| world.get_mut::<Transform>(it).unwrap().teleport(vec2(300.0, -50.0)), vec2(300.0, -10.0)),
        (|world, it| world.get_mut::<Transform>(it).unwrap().scale = Vec2::splat(0.5), vec2(0.0, -5.0)),
        (|world, it| world.get_mut::<RigidBody>(it).unwrap().velocity.x = 100.0, vec2(16.7, -10.0)),
        (|world, it| _ = world.insert(it, RigidCollider::circle(4.0)), vec2(0.0, -4.0)),
        (|world, _| world.insert_resource(Gravity(vec2(0.0, -20.0))), vec2(0.0, -50.0)),
    ];
    for (change, wanted) in changes {
        let (mut world, _) = floored();
        let it = body(&mut world, 0.0, -10.0, BOX);
        let mut play = game(world);
        play.run_until("it to sleep", 300, |play| play.get::<RigidBody>(it).is_asleep());
        change(play.world_mut(), it);
        assert_near(place(play.step_seconds(2.0), it), wanted, 1.0);
    }
}

#[test]
fn children_are_parts_of_one_body() {
    let (mut world, _) = floored();
    let table = world.spawn((Transform::xy(0.0, -60.0), RigidBody::new()));
    let legs = [-30.0, 30.0].map(|x| world.spawn((Transform::xy(x, 20.0), BOX)));
    legs.into_iter().for_each(|leg| world.set_parent(leg, table).unwrap());
    let mut play = game(world);
    assert_near(place(play.step_seconds(2.0), table), vec2(0.0, -30.0), 0.5);
    assert_eq!((play.get::<RigidBody>(table).mass(), place(&play, legs[1])), (800.0, vec2(30.0, 20.0)));

    play.world_mut().despawn(legs[0]);
    assert_eq!(play.step(2).get::<RigidBody>(table).mass(), 400.0);
}

#[test]
fn nothing_moves_in_a_hit_stop() {
    let mut world = World::new();
    let stone = body(&mut world, 0.0, 0.0, BOX);
    let mut play = game(world);
    play.step(10).with_context(|cx| cx.time.hit_stop(0.5));
    let before = (place(play.step(1), stone), velocity(&play, stone));
    assert_eq!((place(play.step(20), stone), velocity(&play, stone)), before);
    assert!(place(play.step(20), stone).y > before.0.y);
}

#[test]
fn a_fast_body_stops_at_a_thin_wall_and_a_bullet_at_a_thin_body() {
    let mut world = weightless();
    world.spawn((Transform::xy(500.0, 0.0), Collider::rect(vec2(1.0, 100.0))));
    let pellet = RigidCollider::circle(2.0);
    let plain = thrown(&mut world, Vec2::ZERO, vec2(9000.0, 0.0), pellet);
    let target = body(&mut world, 500.0, 300.0, RigidCollider::rect(vec2(1.0, 100.0)).density(1000.0));
    let bullet =
        world.spawn((Transform::xy(0.0, 300.0), RigidBody::new().velocity(vec2(9000.0, 0.0)).bullet(), pellet));
    let mut play = game(world);
    play.step(20);
    assert!(place(&play, plain).x < 500.0 && place(&play, bullet).x < place(&play, target).x);
}
