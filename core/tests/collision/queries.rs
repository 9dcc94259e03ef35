//! What queries see, beyond the geometry that brute force checks.

use std::f32::consts::FRAC_PI_2;

use phosphor2d::collision::{ALL_LAYERS, Collider, ColliderShape, QueryFilter};
use phosphor2d::prelude::*;

use crate::stage::{BODIES, Stage, grid};

#[test]
fn a_ray_passes_what_is_despawned_or_filtered_out() {
    let mut stage = Stage::default();
    let eye = stage.spawn(0.0, 0.0, BODIES[0]);
    let gone = stage.spawn(20.0, 0.0, BODIES[0]);
    stage.spawn(40.0, 0.0, BODIES[0].sensor());
    stage.spawn(60.0, 0.0, BODIES[0].one_way());
    stage.spawn(80.0, 0.0, BODIES[0].layer(2));
    let wall = stage.spawn(100.0, 0.0, BODIES[0]);
    stage.update();
    stage.world.despawn(gone);
    let filter = QueryFilter::new(1).except(eye).without_sensors().without_one_way();
    let hit = stage.collisions.ray(&stage.world, Vec2::ZERO, vec2(200.0, 0.0), filter).unwrap();
    assert_eq!((hit.entity, hit.point, hit.normal, hit.distance), (wall, vec2(92.0, 0.0), Vec2::NEG_X, 92.0));
    assert_eq!(stage.collisions.at_point(&stage.world, vec2(20.0, 0.0), 1), []);
}

#[test]
fn a_ray_at_a_seam_hits_the_surface() {
    let mut stage = Stage::default();
    stage.tiles(grid(4, 4), false);
    stage.update();
    let normal = |from: Vec2, to: Vec2| stage.collisions.ray(&stage.world, from, to, 1).map(|hit| hit.normal);
    assert_eq!(normal(vec2(16.0, -9.0), vec2(16.0, 99.0)), Some(Vec2::NEG_Y));
    assert_eq!(normal(vec2(-8.0, 40.0), vec2(8.0, 24.0)), Some(Vec2::NEG_X));
}

#[test]
fn a_sweep_glides_along_a_floor() {
    let mut stage = Stage::default();
    stage.tiles(grid(20, 1), false);
    stage.update();
    for body in BODIES {
        assert_eq!(stage.collisions.sweep(&stage.world, body.shape, vec2(0.0, -8.0), vec2(300.0, -8.0), 1), None);
    }
}

#[test]
fn a_box_follows_its_parents_but_stays_axis_aligned() {
    let mut stage = Stage::default();
    let parent = stage.world.spawn((Transform::xy(100.0, 0.0).scaled(2.0).rotated(FRAC_PI_2),));
    let collider = Collider::rect(vec2(10.0, 2.0)).offset(vec2(5.0, 0.0));
    stage.world.spawn_child(parent, (Transform::xy(10.0, 0.0), collider)).unwrap();
    stage.update();
    let hit = stage.collisions.ray(&stage.world, vec2(0.0, 30.0), vec2(200.0, 30.0), 1).unwrap();
    assert!((hit.distance - 90.0).abs() < 1e-3, "{hit:?}");
}

#[test]
fn arguments_that_are_not_finite_find_nothing() {
    let mut stage = Stage::default();
    stage.spawn(0.0, 0.0, BODIES[0]);
    stage.update();
    let Stage { world, collisions, .. } = &stage;
    for bad in [f32::NAN, f32::INFINITY] {
        let far = vec2(bad, 0.0);
        assert_eq!(collisions.at_point(world, far, ALL_LAYERS), []);
        assert_eq!(collisions.in_rect(world, Rect { min: Vec2::ZERO, max: far }, ALL_LAYERS), []);
        assert_eq!(collisions.in_circle(world, Vec2::ZERO, bad, ALL_LAYERS), []);
        assert_eq!(collisions.ray(world, Vec2::ZERO, far, ALL_LAYERS), None);
        assert_eq!(collisions.ray_all(world, far, Vec2::ZERO, ALL_LAYERS), []);
        assert_eq!(collisions.sweep(world, ColliderShape::Circle(bad), Vec2::ZERO, Vec2::X, ALL_LAYERS), None);
    }
}
