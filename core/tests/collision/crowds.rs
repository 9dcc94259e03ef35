//! Many bodies that keep apart.

use phosphor2d::collision::{Outline, StaticColliders};
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

use crate::stage::{Steer, game, place};

const RADIUS: f32 = 4.0;

fn heap(world: &mut World, at: Vec2, count: usize) -> Vec<Entity> {
    (0..count).map(|_| world.spawn((Transform::at(at), Collider::circle(RADIUS), Body::default(), Crowd))).collect()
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
