//! Many bodies that keep apart.

use phosphor2d::collision::{Crowd, Outline, StaticColliders};
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

use crate::stage::{Steer, game, place};

const RADIUS: f32 = 4.0;

fn heap(world: &mut World, at: Vec2, count: usize) -> Vec<Entity> {
    (0..count)
        .map(|_| world.spawn((Transform::at(at), Collider::circle(RADIUS), Body::default(), Crowd::new())))
        .collect()
}

fn places(play: &Harness, members: &[Entity]) -> Vec<Vec2> {
    members.iter().map(|&member| place(play, member)).collect()
}

fn least_distance(points: &[Vec2]) -> f32 {
    let nearest = |n: usize| points[..n].iter().map(move |other| other.distance(points[n]));
    (0..points.len()).flat_map(nearest).fold(f32::INFINITY, f32::min)
}

#[test]
fn two_thousand_on_one_point_spread_out_in_place() {
    let (mut world, spot) = (World::new(), vec2(500.0, -300.0));
    let members = heap(&mut world, spot, 2000);
    let mut play = game(world);
    play.step(600);
    let points = places(&play, &members);
    // Packed as tightly as circles go, they would reach 188 units.
    let reach = points.iter().map(|point| point.distance(spot)).fold(0.0, f32::max);
    let drift = (points.iter().sum::<Vec2>() / 2000.0).distance(spot);
    let least = least_distance(&points);
    assert!(reach < 260.0 && drift < 2.0 * RADIUS && least > 1.6 * RADIUS, "{reach} wide, {drift} off, {least} apart");
}

#[test]
fn a_crowd_that_presses_on_thin_walls_stays_inside_them() {
    let room = [vec2(0.0, -90.0), vec2(90.0, 0.0), vec2(0.0, 90.0), vec2(-90.0, 0.0), vec2(0.0, -90.0)];
    let mut world = World::new();
    world.spawn((Transform::IDENTITY, StaticColliders::from_outlines([Outline::chain(room)])));
    let members = heap(&mut world, vec2(30.0, 30.0), 300);
    for &member in &members {
        world.insert(member, Steer(vec2(300.0, 40.0)));
    }
    let mut play = game(world);
    for tick in 0..120 {
        play.step(1);
        let furthest = places(&play, &members).iter().map(|point| point.abs().element_sum()).fold(0.0, f32::max);
        assert!(furthest < 90.02 - RADIUS * std::f32::consts::SQRT_2, "tick {tick}: {furthest}");
    }
    play.assert_deterministic();
}

/// With walls this far to the left and right of them, and above and below.
fn solid_heap(count: usize, room: Vec2) -> (Harness, Vec<Entity>) {
    let mut world = World::new();
    let wall = |way: Vec2| (Rect::from_center(way * room, 2.0 * room * way.perp().abs() + 0.5), false, 1);
    world.spawn((Transform::IDENTITY, StaticColliders::new([Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(wall))));
    let body = (Transform::IDENTITY, Collider::circle(RADIUS), Body::default());
    let bodies = (0..count).map(|_| world.spawn(body)).collect();
    let mut play = game(world);
    play.step(1);
    (play, bodies)
}

#[test]
fn two_thousand_solid_bodies_on_one_point_are_laid_side_by_side_inside_the_walls() {
    for (room, furthest) in [(vec2(900.0, 900.0), 210.0), (vec2(60.0, 900.0), 650.0)] {
        let (mut play, bodies) = solid_heap(2000, room);
        let points = places(&play, &bodies);
        assert_eq!(points.iter().find(|point| point.length() > furthest || point.abs().cmpgt(room).any()), None);
        assert!(least_distance(&points) > 2.0 * RADIUS - 0.01);
        assert_eq!(play.diagnostics(), [""; 0]);
        play.step(2).assert_deterministic();
    }
}

#[test]
fn a_heap_of_solid_bodies_that_has_no_room_is_told_to_be_a_crowd() {
    let (play, _) = solid_heap(150, vec2(30.0, 30.0));
    assert_eq!(play.diagnostics(), ["many solid bodies lie in one place, with no room for them all: add `Crowd`"]);
}

#[test]
fn members_have_the_contacts_and_are_found_by_the_queries_that_other_colliders_would() {
    let [members, plain] = [true, false].map(|is_crowd| {
        let mut rng = Rng::new(1);
        let mut world = World::new();
        let area = Rect::new(-300.0, -300.0, 600.0, 600.0);
        let boxes: Vec<_> =
            (0..40).map(|_| (Rect::from_center(rng.point_in(area), vec2(30.0, 9.0)), false, 1)).collect();
        world.spawn((Transform::IDENTITY, StaticColliders::new(boxes)));
        (0..50).for_each(|_| _ = world.spawn((Transform::at(rng.point_in(area)), Collider::circle(9.0))));
        for number in 0..3000 {
            // A few are huge, and a few far away.
            let at = rng.point_in(area) * if number % 97 == 0 { 1e4 } else { 1.0 };
            let collider = Collider::circle(if number % 500 == 1 { 80.0 } else { RADIUS }).layer(2).mask(1);
            let entity = world.spawn((Transform::at(at), collider));
            _ = is_crowd && world.insert(entity, Crowd::new());
        }
        let mut collisions = phosphor2d::collision::Collisions::default();
        collisions.update(&mut world, &phosphor2d::Diagnostics::default());
        let mut look = |_| {
            let [from, to] = [rng.point_in(area), rng.point_in(area)];
            (collisions.in_circle(&world, from, 20.0, 2), collisions.ray(&world, from, to, 2))
        };
        ((0..100).map(&mut look).collect::<Vec<_>>(), collisions.contacts().to_vec())
    });
    assert!(plain.1.len() > 300 && members == plain);
}
