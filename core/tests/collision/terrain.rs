//! What must hold on any terrain. Each seed is one level and one body.

use phosphor2d::collision::{Character, Outline};
use phosphor2d::prelude::*;

use crate::stage::Stage;

const COLUMNS: usize = 40;
const WIDTH: f32 = 16.0;
const MIRROR: Vec2 = vec2(-1.0, 1.0);

/// The ground's surface from left to right, rising or falling by up to `rise` in a column.
fn surface(rng: &mut Rng, rise: f32) -> Vec<Vec2> {
    let mut y = 0.0;
    let points = (0..=COLUMNS).map(|column| {
        y += if rng.chance(0.3) { 0.0 } else { rng.range(-rise..rise) };
        vec2(column as f32 * WIDTH, y)
    });
    points.collect()
}

/// The ground as tiles, as one concave polygon or as a chain, between two walls.
fn stage(surface: &[Vec2], seed: u64) -> Stage {
    let ends = [surface[COLUMNS], surface[0]];
    let below = |point: Vec2| point.with_y(1000.0);
    let mut outlines: Vec<Outline> = match seed / 4 % 3 {
        0 => surface.windows(2).map(|top| Outline::polygon([top[0], top[1], below(top[1]), below(top[0])])).collect(),
        1 => vec![Outline::polygon(surface.iter().copied().chain(ends.map(below)))],
        _ => vec![Outline::chain(surface.iter().copied())],
    };
    outlines.extend(ends.map(|end| Outline::chain([end.with_y(-50_000.0), below(end)])));
    let mut stage = Stage::default();
    stage.level(outlines);
    stage
}

/// A shape that is its own mirror image, and the points of its lower edge around its centre.
fn body(seed: u64) -> (Collider, Vec<Vec2>) {
    let line = |from: Vec2, to: Vec2| (0..=16).map(move |n| from.lerp(to, n as f32 / 16.0));
    let arc = |y: f32, radius: f32| (0..=32).map(move |n| vec2(0.0, y) + Vec2::from_angle(n as f32 * 0.098) * radius);
    let [left, foot, right, head] = [vec2(-5.0, 0.0), vec2(0.0, 9.0), vec2(5.0, 0.0), vec2(0.0, -9.0)];
    match seed % 4 {
        0 => (Collider::rect(vec2(10.0, 18.0)), line(vec2(-5.0, 9.0), vec2(5.0, 9.0)).collect()),
        1 => (Collider::circle(7.0), arc(0.0, 7.0).collect()),
        2 => (Collider::capsule(vec2(10.0, 20.0)), arc(5.0, 5.0).collect()),
        _ => (Collider::polygon([left, foot, right, head]), line(left, foot).chain(line(foot, right)).collect()),
    }
}

fn ground_at(surface: &[Vec2], x: f32) -> f32 {
    let column = ((x / WIDTH) as usize).min(COLUMNS - 1);
    let (left, right) = (surface[column], surface[column + 1]);
    left.lerp(right, (x - left.x) / WIDTH).y
}

fn above(surface: &[Vec2], rng: &mut Rng) -> Vec2 {
    vec2(rng.range(100.0..540.0), surface.iter().fold(0.0, |top: f32, point| top.min(point.y)) - 20.0)
}

#[test]
fn a_body_never_ends_inside_the_ground_or_passes_through_it() {
    for seed in 0..240 {
        let mut rng = Rng::new(seed);
        let (surface, (collider, edge)) = (surface(&mut rng, 40.0), body(seed));
        let mut stage = stage(&surface, seed);
        let rules = Character::new().step_height(rng.range(0.0..6.0)).corner_nudge(rng.range(0.0..4.0));
        let hero = stage.character(above(&surface, &mut rng), collider, rules);
        if rng.chance(0.3) {
            stage.world.remove::<Character>(hero);
        }
        for tick in 0..300 {
            let speed = *rng.pick(&[0.01, 2.0, 2.0, 12.0, 600.0]).unwrap();
            stage.slide(hero, (rng.direction() + vec2(0.0, 0.6)) * speed);
            let at = stage.position(hero);
            let depth =
                edge.iter().map(|&point| at.y + point.y - ground_at(&surface, at.x + point.x)).fold(0.0, f32::max);
            assert!(depth < 0.03 && (4.9..635.1).contains(&at.x), "seed {seed}, tick {tick}: {depth} deep at {at}");
        }
    }
}

#[test]
fn a_mirrored_level_gives_mirrored_motion() {
    for seed in 0..120 {
        let mut rng = Rng::new(seed);
        let surface = surface(&mut rng, 28.0);
        let mirrored: Vec<Vec2> = surface.iter().map(|&point| point * MIRROR).collect();
        let (mut left, mut right) = (stage(&mirrored, seed), stage(&surface, seed));
        let (start, rules) = (above(&surface, &mut rng), Character::new().step_height(3.0).corner_nudge(2.0));
        let (twin, hero) =
            (left.character(start * MIRROR, body(seed).0, rules), right.character(start, body(seed).0, rules));
        let mut velocity = Vec2::ZERO;
        for tick in 0..400 {
            velocity.x = if tick % 40 == 0 { rng.range(-3.0..3.0) } else { velocity.x };
            velocity.y = if rng.chance(0.01) { -5.0 } else { velocity.y + 0.25 };
            let (theirs, ours) = (left.slide(twin, velocity * MIRROR), right.slide(hero, velocity));
            let apart = right.position(hero).distance(left.position(twin) * MIRROR);
            assert!(apart < 0.01 && ours.on_floor() == theirs.on_floor(), "seed {seed}, tick {tick}: {apart} apart");
            velocity.y = ours.clip(velocity).y;
        }
    }
}

/// A character that has fallen on to ground that it can walk all over.
fn landed(seed: u64) -> (Stage, Entity, Rng) {
    let mut rng = Rng::new(seed);
    let surface = surface(&mut rng, WIDTH);
    let mut stage = stage(&surface, seed);
    // The sides of the pointed body are steeper than any floor.
    let rules = Character::new().keeps_speed(rng.chance(0.5)).step_height(if seed % 4 == 3 { 9.0 } else { 0.0 });
    let hero = stage.character(above(&surface, &mut rng), body(seed).0, rules);
    assert!(stage.slide(hero, vec2(0.0, 900.0)).on_floor(), "seed {seed}");
    (stage, hero, rng)
}

#[test]
fn a_character_at_rest_stays_there() {
    for seed in 0..24 {
        let (mut stage, hero, _) = landed(seed);
        let start = stage.position(hero);
        assert!((0..10_000).all(|_| stage.slide(hero, vec2(0.0, 0.25)).on_floor()), "seed {seed}");
        assert_eq!(stage.position(hero), start, "seed {seed}");
    }
}

#[test]
fn a_walk_over_seams_and_crests_never_leaves_the_floor_or_snags() {
    for seed in 0..240 {
        let (mut stage, hero, mut rng) = landed(seed);
        for heading in [1.0, -1.0] {
            let speed = *rng.pick(&[0.7, 2.0, 5.0, 20.0]).unwrap();
            while (stage.position(hero).x - 320.0) * heading < 280.0 {
                let slide = stage.slide(hero, vec2(heading * speed, 0.25));
                let at = stage.position(hero);
                assert!(slide.on_floor() && slide.moved().x * heading > 0.6 * speed, "seed {seed} at {at}: {slide:?}");
            }
        }
    }
}
