//! The broad phase and every query, against looking at each shape in `f64`.

use phosphor2d::collision::{Collider, ColliderShape, Hit, StaticColliders};
use phosphor2d::prelude::*;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::stage::{Pairs, Stage, seeded};

/// How far the engine's `f32` results may be from these.
const TOLERANCE: f64 = 0.02;

#[derive(Clone, Copy, Debug)]
struct Thing {
    at: Vec2,
    collider: Collider,
    tile: bool,
}

/// Whole numbers, so that shapes often touch exactly.
fn point() -> impl Strategy<Value = Vec2> + Clone {
    (-100..100, -100..100).prop_map(|(x, y)| vec2(x as f32, y as f32))
}

fn shape() -> impl Strategy<Value = ColliderShape> {
    prop_oneof![
        (1..30, 1..30).prop_map(|(x, y)| ColliderShape::Rect(vec2(x as f32, y as f32))),
        (1..15).prop_map(|radius| ColliderShape::Circle(radius as f32)),
    ]
}

fn things() -> impl Strategy<Value = Vec<Thing>> {
    let place = prop_oneof![
        8 => point(),
        2 => point().prop_map(|at| vec2(at.x, 0.0)),
        2 => point().prop_map(|at| vec2(0.0, at.y)),
        1 => point().prop_map(|at| at + 4e6),
    ];
    let shape = prop_oneof![40 => shape(), 1 => Just(ColliderShape::Rect(vec2(2e4, 6.0)))];
    let thing = (place, shape, 1..4u32, 1..4u32, any::<bool>()).prop_map(|(at, shape, layer, mask, tile)| {
        let tile = tile && matches!(shape, ColliderShape::Rect(_));
        Thing { at, collider: Collider::new(shape).layer(layer).mask(if tile { !0 } else { mask }), tile }
    });
    vec(thing, 0..120)
}

fn extent(shape: ColliderShape) -> (Vec2, f32) {
    match shape {
        ColliderShape::Rect(size) => (size / 2.0, 0.0),
        ColliderShape::Circle(radius) => (Vec2::ZERO, radius),
        _ => unreachable!(),
    }
}

/// The tiles go on one entity, moved and mirrored.
fn stage(things: &[Thing]) -> (Stage, Vec<(Entity, Thing)>) {
    let mut stage = Stage::default();
    let place = Transform::xy(8.0, -4.0).stretched(vec2(-2.0, 1.0));
    let tiles = things.iter().filter(|thing| thing.tile).map(|thing| {
        let size = extent(thing.collider.shape).0 * 2.0 / place.scale.abs();
        (Rect::from_center((thing.at - place.position) / place.scale, size), false, thing.collider.layer)
    });
    let level = stage.world.spawn((place, StaticColliders::new(tiles)));
    let mut spawn = |thing: Thing| if thing.tile { level } else { stage.spawn(thing.at.x, thing.at.y, thing.collider) };
    let placed: Vec<(Entity, Thing)> = things.iter().map(|&thing| (spawn(thing), thing)).collect();
    stage.update();
    (stage, placed)
}

/// The distance from `shape` at (`x`, `y`) to `thing`, negative if they overlap.
fn gap(thing: &Thing, shape: ColliderShape, x: f64, y: f64) -> f64 {
    let (half, radius) = extent(shape);
    let (other_half, other_radius) = extent(thing.collider.shape);
    let dx = (x - f64::from(thing.at.x)).abs() - f64::from(half.x + other_half.x);
    let dy = (y - f64::from(thing.at.y)).abs() - f64::from(half.y + other_half.y);
    let cores = if dx > 0.0 && dy > 0.0 { (dx * dx + dy * dy).sqrt() } else { dx.max(dy) };
    cores - f64::from(radius + other_radius)
}

/// How far along the path the gap first falls to `margin`, found by stepping as far as is safe.
fn arrival(thing: &Thing, shape: ColliderShape, from: Vec2, to: Vec2, margin: f64) -> Option<f64> {
    let length = f64::from(from.distance(to));
    let mut distance: f64 = 0.0;
    while distance <= length {
        let along = |from: f32, to: f32| f64::from(from) + f64::from(to - from) * distance / length.max(1e-9);
        let room = gap(thing, shape, along(from.x, to.x), along(from.y, to.y)) - margin;
        if room < 1e-4 {
            return Some(distance);
        }
        distance += room;
    }
    None
}

const DOT: ColliderShape = ColliderShape::Circle(0.0);

/// A hit must lie between where the path comes near something and where it is clearly inside.
fn check_cast(hit: Option<Hit>, things: &[(Entity, Thing)], shape: ColliderShape, from: Vec2, to: Vec2) {
    let earliest = |margin: f64, only: Option<Entity>| {
        let wanted = things.iter().filter(|(entity, _)| only.is_none_or(|only| only == *entity));
        wanted.filter_map(|(_, thing)| arrival(thing, shape, from, to, margin)).fold(f64::INFINITY, f64::min)
    };
    let distance = hit.map_or(f64::INFINITY, |hit| hit.distance.into());
    assert!(distance <= earliest(-TOLERANCE, None), "{hit:?} is too late");
    let Some(hit) = hit else { return };
    assert!(distance >= earliest(TOLERANCE, Some(hit.entity)), "{hit:?} is too early");
    assert!(hit.normal.is_normalized());
    let on = |at: Vec2| {
        let own = things.iter().filter(|(entity, _)| *entity == hit.entity);
        own.map(|(_, thing)| gap(thing, DOT, at.x.into(), at.y.into()).abs()).fold(f64::INFINITY, f64::min)
    };
    assert!(on(hit.point) < TOLERANCE, "{hit:?} is off the surface");
    assert!(hit.distance == 0.0 || hit.normal.dot(to - from) <= 0.01, "{hit:?} faces away");
}

fn on_layers(things: Vec<(Entity, Thing)>, mask: u32) -> Vec<(Entity, Thing)> {
    things.into_iter().filter(|(_, thing)| thing.collider.layer & mask != 0).collect()
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn contacts_match_brute_force(things in things()) {
        let (stage, things) = stage(&things);
        let mut expected: Pairs = Vec::new();
        for (a, first) in &things {
            for (b, second) in things.iter().filter(|(b, _)| a < b) {
                let one = first.collider;
                let two = second.collider;
                let near = gap(second, one.shape, first.at.x.into(), first.at.y.into()) <= 0.01;
                if near && one.layer & two.mask != 0 && two.layer & one.mask != 0 {
                    expected.push((*a, *b));
                }
            }
        }
        expected.sort();
        expected.dedup();
        let found: Pairs = stage.collisions.contacts().iter().map(|contact| (contact.a, contact.b)).collect();
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn point_and_area_queries_match_brute_force(things in things(), at in point(), area in shape(), mask in 1..4u32) {
        let (Stage { world, collisions, .. }, things) = stage(&things);
        let things = on_layers(things, mask);
        let in_area = match extent(area) {
            (half, 0.0) => collisions.in_rect(&world, Rect::from_center(at, half * 2.0), mask),
            (_, radius) => collisions.in_circle(&world, at, radius, mask),
        };
        for (shape, hits) in [(DOT, collisions.at_point(&world, at, mask)), (area, in_area)] {
            let inside = things.iter().filter(|(_, thing)| gap(thing, shape, at.x.into(), at.y.into()) <= 0.0);
            let mut expected: Vec<Entity> = inside.map(|(entity, _)| *entity).collect();
            expected.sort();
            expected.dedup();
            prop_assert_eq!(hits.iter().map(|hit| hit.entity).collect::<Vec<Entity>>(), expected);
        }
    }

    #[test]
    fn rays_match_brute_force(things in things(), from in point(), to in point(), mask in 1..4u32) {
        let (Stage { world, collisions, .. }, things) = stage(&things);
        let things = on_layers(things, mask);
        let first = collisions.ray(&world, from, to, mask);
        check_cast(first, &things, DOT, from, to);

        let all = collisions.ray_all(&world, from, to, mask);
        prop_assert_eq!(all.first().copied(), first);
        prop_assert!(all.is_sorted_by_key(|hit| hit.distance));
        for own in things.iter().map(|(id, _)| things.iter().filter(move |(entity, _)| entity == id)) {
            let own: Vec<(Entity, Thing)> = own.copied().collect();
            check_cast(all.iter().copied().find(|hit| hit.entity == own[0].0), &own, DOT, from, to);
        }
    }

    #[test]
    fn sweeps_match_brute_force(things in things(), shape in shape(), from in point(), to in point(), mask in 1..4u32) {
        let (Stage { world, collisions, .. }, things) = stage(&things);
        check_cast(collisions.sweep(&world, shape, from, to, mask), &on_layers(things, mask), shape, from, to);
    }

    #[test]
    fn a_sliding_body_never_ends_inside_a_solid(
        things in things(), shape in shape(), start in point(), motions in vec(point(), 30), pace in 0.001..1.0f32,
    ) {
        let (mut stage, things) = stage(&things);
        let body = stage.spawn(start.x, start.y, Collider::new(shape).layer(3));
        for motion in motions {
            stage.slide(body, motion * pace);
            let at = stage.position(body);
            for (_, thing) in &things {
                prop_assert!(gap(thing, shape, at.x.into(), at.y.into()) > -TOLERANCE, "{at} is in {thing:?}");
            }
        }
    }
}

#[test]
#[should_panic(expected = "too late")]
fn the_cast_checker_notices_a_missed_hit() {
    let (_, things) = stage(&[Thing { at: Vec2::ZERO, collider: Collider::circle(5.0), tile: false }]);
    check_cast(None, &things, DOT, vec2(-20.0, 0.0), vec2(20.0, 0.0));
}
