//! Overlaps, rays and sweeps against parry2d. Cases that hang on a hair are left out, and counted.

use parry2d_f64::math::{Pose, Vector};
use parry2d_f64::query::{self, Ray, ShapeCastOptions};
use parry2d_f64::shape::SharedShape;
use phosphor2d::collision::{ALL_LAYERS, ColliderShape, ConvexPolygon};
use phosphor2d::prelude::*;

use crate::stage::Stage;

const CASES: u64 = 4000;
const HAIR: f64 = 0.03;

fn theirs(point: Vec2) -> Vector {
    Vector::new(point.x.into(), point.y.into())
}

fn shape(rng: &mut Rng) -> (ColliderShape, SharedShape) {
    let size = vec2(rng.range(2.0..40.0), rng.range(2.0..40.0));
    let (from, to) = (rng.direction() * size, rng.direction() * size);
    let cuboid = SharedShape::cuboid(theirs(size).x / 2.0, theirs(size).y / 2.0);
    match rng.range(0..6) {
        0 => (ColliderShape::Rect(size), cuboid),
        1 => (ColliderShape::RotatingRect(size), cuboid),
        2 => (ColliderShape::Circle(size.x), SharedShape::ball(size.x.into())),
        3 => (ColliderShape::Capsule(from, to, 4.0), SharedShape::capsule(theirs(from), theirs(to), 4.0)),
        4 => (ColliderShape::Capsule(from, to, 0.0), SharedShape::segment(theirs(from), theirs(to))),
        _ => {
            let count = rng.range(3..9);
            let angle = |n: i32| (n as f32 + rng.range(0.0..0.8)) / count as f32 * std::f32::consts::TAU;
            let corners: Vec<Vec2> = (0..count).map(angle).map(|angle| Vec2::from_angle(angle) * size).collect();
            let points: Vec<Vector> = corners.iter().copied().map(theirs).collect();
            (ColliderShape::Polygon(ConvexPolygon::new(corners)), SharedShape::convex_hull(&points).unwrap())
        }
    }
}

fn spawn(stage: &mut Stage, rng: &mut Rng) -> (Entity, Pose, SharedShape) {
    let (ours, shape) = shape(rng);
    let mut transform = Transform::at(rng.direction() * rng.range(0.0..35.0));
    transform.rotation = if matches!(ours, ColliderShape::Rect(_)) { 0.0 } else { rng.range(-3.0..3.0) };
    let mut collider = Collider::circle(1.0);
    collider.shape = ours;
    let entity = stage.world.spawn((transform, collider));
    stage.update();
    (entity, Pose::new(theirs(transform.position), transform.rotation.into()), shape)
}

/// Runs each case, which says whether it hit, or nothing if it is too close to call.
fn compare(case: impl Fn(u64, &mut Stage, &mut Rng) -> Option<bool>) {
    let results: Vec<bool> =
        (0..CASES).filter_map(|seed| case(seed, &mut Stage::default(), &mut Rng::new(seed))).collect();
    let hits = results.iter().filter(|&&hit| hit).count();
    assert!(results.len() > 3900 && hits > 600 && results.len() - hits > 600, "{hits} hits of {}", results.len());
}

#[test]
fn overlaps_agree() {
    compare(|seed, stage, rng| {
        let ((a, a_pose, a_shape), (b, b_pose, b_shape)) = (spawn(stage, rng), spawn(stage, rng));
        let distance = query::distance(&a_pose, &*a_shape, &b_pose, &*b_shape).unwrap().distance;
        let touching = (!(1e-6..=HAIR).contains(&distance)).then_some(distance < HAIR)?;
        assert_eq!(stage.collisions.touching(a, b), touching, "seed {seed}: {distance} apart");
        Some(touching)
    });
}

#[test]
fn points_and_circles_agree() {
    compare(|seed, stage, rng| {
        let (_, pose, shape) = spawn(stage, rng);
        let (point, radius) = (rng.direction() * rng.range(0.0..30.0), rng.range(0.1..12.0));
        let distance = shape.distance_to_point(&pose, theirs(point), true);
        let gap = distance - f64::from(radius);
        let touching = ((distance == 0.0 || distance > HAIR) && gap.abs() > HAIR).then_some(gap < 0.0)?;
        assert_eq!(
            stage.collisions.at_point(&stage.world, point, ALL_LAYERS).len(),
            usize::from(distance == 0.0),
            "seed {seed}"
        );
        assert_eq!(
            stage.collisions.in_circle(&stage.world, point, radius, ALL_LAYERS).len(),
            usize::from(touching),
            "seed {seed}"
        );
        Some(touching)
    });
}

#[test]
fn rays_agree() {
    compare(|seed, stage, rng| {
        let (_, pose, shape) = spawn(stage, rng);
        let (from, to) = (rng.direction() * 100.0, rng.direction() * rng.range(0.0..40.0));
        let path = theirs(to) - theirs(from);
        let wanted =
            shape.cast_ray_and_get_normal(&pose, &Ray::new(theirs(from), path.normalize()), path.length(), true);
        let found = stage.collisions.ray(&stage.world, from, to, ALL_LAYERS);
        assert_eq!(found.is_some(), wanted.is_some(), "seed {seed}");
        if let Some((found, wanted)) = found.zip(wanted) {
            assert!(
                (f64::from(found.distance) - wanted.time_of_impact).abs() < 0.01,
                "seed {seed}: {found:?}, {wanted:?}"
            );
            assert!(theirs(found.normal).dot(wanted.normal) > 0.999, "seed {seed}: {found:?}, {wanted:?}");
        }
        Some(found.is_some())
    });
}

#[test]
fn sweeps_agree() {
    compare(|seed, stage, rng| {
        let ((_, pose, fixed), (ours, moving)) = (spawn(stage, rng), shape(rng));
        let (from, to) = (rng.direction() * 130.0, rng.direction() * rng.range(0.0..90.0));
        let (start, path) = (Pose::new(theirs(from), 0.0), theirs(to) - theirs(from));
        let options = ShapeCastOptions::with_max_time_of_impact(path.length());
        let wanted =
            query::cast_shapes(&start, path.normalize(), &*moving, &pose, Vector::ZERO, &*fixed, options).unwrap();
        let found = stage.collisions.sweep(&stage.world, ours, from, to, ALL_LAYERS);
        if let (None, Some(wanted)) = (found, wanted) {
            // A sweep may graze a surface.
            let depth = |step: i32| {
                let along = (wanted.time_of_impact + f64::from(step) * 0.05).min(path.length());
                let there = Pose::new(theirs(from) + path.normalize() * along, 0.0);
                query::contact(&there, &*moving, &pose, &*fixed, 0.0).unwrap().map_or(0.0, |contact| -contact.dist)
            };
            assert!((0..200).all(|step| depth(step) < HAIR), "seed {seed}: {wanted:?} was missed");
            return None;
        }
        assert_eq!(found.is_some(), wanted.is_some(), "seed {seed}");
        if let Some((found, wanted)) = found.zip(wanted) {
            assert!(
                (f64::from(found.distance) - wanted.time_of_impact).abs() < 0.01,
                "seed {seed}: {found:?}, {wanted:?}"
            );
        }
        Some(found.is_some())
    });
}
