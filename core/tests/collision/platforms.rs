//! Solids that move, and crates.

use phosphor2d::collision::{Character, Crowd, Platform, Pushable};
use phosphor2d::prelude::*;

use crate::stage::{Drift, Steer, assert_near, game, place};

fn solid(world: &mut World, rect: Rect) -> Entity {
    world.spawn((Transform::at(rect.center()), Collider::rect(rect.size())))
}

fn platform(world: &mut World, at: Vec2, collider: Collider, velocity: Vec2) -> Entity {
    world.spawn((Transform::at(at), collider, Platform::default(), Drift(velocity)))
}

/// A 10-unit box that stands at y 0 and walks at `speed`.
fn walker(world: &mut World, x: f32, speed: f32) -> Entity {
    let collider = Collider::rect(Vec2::splat(10.0));
    world.spawn((Transform::xy(x, -5.0), collider, Body::default(), Character::new(), Steer(vec2(speed, 0.0))))
}

#[test]
fn a_platform_carries_in_the_same_tick_in_any_direction() {
    let deck = Collider::rect(vec2(60.0, 4.0));
    for (collider, turn) in [deck, deck.one_way()].into_iter().flat_map(|deck| (0..8).map(move |turn| (deck, turn))) {
        for speed in [30.0, 1500.0] {
            let velocity = Vec2::from_angle(turn as f32 * 0.785) * speed;
            let mut world = World::new();
            let lift = platform(&mut world, vec2(0.0, 2.0), collider, velocity);
            let (rider, on_top) = (walker(&mut world, 0.0, 0.0), walker(&mut world, 0.0, 0.0));
            world.get_mut::<Transform>(on_top).unwrap().position.y = -15.0;
            let mut play = game(world);
            for _ in 0..40 {
                play.step(1);
                assert_near(place(&play, rider) - place(&play, lift), vec2(0.0, -7.0));
                assert_near(place(&play, on_top) - place(&play, lift), vec2(0.0, -17.0));
                let slide = play.get::<Body>(rider).slide();
                assert_eq!(slide.floor(), Some(lift));
                assert_near(slide.floor_velocity(), velocity);
            }
        }
    }
}

#[test]
fn a_piston_of_any_speed_pushes_a_row_of_bodies() {
    for speed in [60.0, 6000.0] {
        let mut world = World::new();
        solid(&mut world, Rect::new(-100.0, 0.0, 9000.0, 10.0));
        let piston = platform(&mut world, vec2(-20.0, -10.0), Collider::rect(vec2(4.0, 18.0)), vec2(speed, 0.0));
        let (first, second) = (walker(&mut world, 0.0, 0.0), walker(&mut world, 15.0, 0.0));
        let mut play = game(world);
        play.step(30);
        assert_near(place(&play, first), place(&play, piston) + vec2(7.0, 5.0));
        assert_near(place(&play, second), place(&play, piston) + vec2(17.0, 5.0));
        play.assert_deterministic();
    }
}

#[test]
fn a_crushed_body_is_reported_and_never_put_through_the_wall() {
    for speed in [20.0, 60.0, 700.0, 6000.0] {
        let mut world = World::new();
        solid(&mut world, Rect::new(-100.0, 0.0, 400.0, 1.0));
        solid(&mut world, Rect::new(20.0, -100.0, 1.0, 100.0));
        let piston = platform(&mut world, vec2(-20.0, -10.0), Collider::rect(vec2(8.0, 18.0)), vec2(speed, 0.0));
        let victim = walker(&mut world, 0.0, 0.0);
        let mut play = game(world);
        let mut crushers = Vec::new();
        for _ in 0..200 {
            play.step(1);
            crushers.extend(play.get::<Body>(victim).slide().crushed_by());
            let at = place(&play, victim);
            assert!(at.x < 15.01 && at.y < -4.99, "at {speed} it was put at {at}");
            assert!(crushers.is_empty() || place(&play, piston).x > 6.0, "it was crushed with room to spare");
        }
        assert_eq!(crushers.first(), Some(&piston), "at {speed}");
    }
}

#[test]
fn a_one_way_lift_leaves_its_rider_under_a_ceiling() {
    let mut world = World::new();
    solid(&mut world, Rect::new(-50.0, -40.0, 100.0, 2.0));
    platform(&mut world, vec2(0.0, 2.0), Collider::rect(vec2(60.0, 4.0)).one_way(), vec2(0.0, -60.0));
    let rider = walker(&mut world, 0.0, 0.0);
    let mut play = game(world);
    for _ in 0..60 {
        play.step(1);
        assert!(place(&play, rider).y > -33.01 && play.get::<Body>(rider).slide().crushed_by().is_none());
    }
    assert!(place(&play, rider).y > 0.0);
}

#[test]
fn a_character_pushes_a_crate_at_its_share_as_far_as_a_wall() {
    let mut world = World::new();
    solid(&mut world, Rect::new(-100.0, 0.0, 400.0, 10.0));
    solid(&mut world, Rect::new(60.0, -100.0, 10.0, 100.0));
    let (hero, cargo) = (walker(&mut world, 0.0, 60.0), walker(&mut world, 10.0, 0.0));
    world.insert(cargo, Pushable(0.5));
    let mut play = game(world);
    play.step(60);
    assert_near(place(&play, cargo), vec2(40.0, -5.0));
    assert_near(place(&play, hero), vec2(30.0, -5.0));
    assert_eq!(play.get::<Body>(hero).slide().pushed(), Some(cargo));
    play.step(60);
    assert_near(place(&play, cargo), vec2(55.0, -5.0));
    assert_eq!(play.get::<Body>(hero).slide().wall(), Some(cargo));
}

#[test]
fn a_turning_platform_takes_its_rider_round_and_keeps_it_on_its_face() {
    let mut world = World::new();
    let beam = platform(&mut world, Vec2::ZERO, Collider::rotating_rect(vec2(200.0, 4.0)), Vec2::ZERO);
    let rider = world.spawn((Transform::xy(60.0, -7.0), Collider::circle(5.0), Body::default(), Character::new()));
    world.insert(rider, Steer(Vec2::ZERO));
    let mut play = game(world);
    for tick in 1..=240 {
        let turn = 0.5 * math::sin(tick as f32 / 30.0);
        play.world_mut().get_mut::<Transform>(beam).unwrap().rotation = turn;
        let on_beam = Vec2::from_angle(-turn).rotate(place(play.step(1), rider));
        assert!((on_beam.y + 7.0).abs() < 0.05 && (on_beam.x - 60.0).abs() < 4.0, "tick {tick}: {on_beam}");
        assert_eq!(play.get::<Body>(rider).slide().floor(), Some(beam));
    }
}

#[test]
fn a_piston_pushes_the_members_of_a_crowd() {
    let mut world = World::new();
    let piston = platform(&mut world, vec2(-30.0, 0.0), Collider::rect(vec2(4.0, 400.0)), vec2(90.0, 0.0));
    let member = (Transform::IDENTITY, Collider::circle(4.0), Body::default(), Crowd::new());
    let members: Vec<Entity> = (0..30).map(|_| world.spawn(member)).collect();
    let mut play = game(world);
    for tick in 0..120 {
        let face = place(play.step(1), piston).x + 2.0;
        assert!(members.iter().all(|&it| place(&play, it).x - 4.0 > face - 0.02), "tick {tick}");
    }
}
