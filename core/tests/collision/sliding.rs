//! Move-and-slide among solids.

use phosphor2d::collision::{Collider, Slide};
use phosphor2d::prelude::*;
use proptest::prelude::*;

use crate::stage::{BODIES, Stage, grid, seeded};

/// Round numbers meet seams exactly, and the others meet rounding.
fn speed() -> impl Strategy<Value = f32> {
    prop_oneof![(1..9).prop_map(|speed| speed as f32), 0.0001..0.01f32, 0.01..100.0f32]
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn a_body_never_snags_on_a_seam(
        kind in 0..2usize, side in 0..4usize, backwards: bool, speed in speed(), press in speed(), same: bool,
        (origin, tile) in prop_oneof![Just((0.0f32, 16.0f32)), (-20_000.0..20_000.0f32, 3.0..20.0f32)],
    ) {
        let into = [Vec2::Y, Vec2::X, Vec2::NEG_Y, Vec2::NEG_X][side];
        let along = if backwards { -into.perp() } else { into.perp() };
        let mut stage = Stage::default();
        // Every third tile stands proud by about a rounding error.
        let depth = |n: i32| tile / 2.0 - if n % 3 == 0 { origin.abs() * f32::EPSILON } else { 0.0 };
        let center = |n: i32| origin + along * (n as f32 * tile) + into * depth(n);
        stage.tiles((-9..1100).map(|n| Rect::from_center(center(n), Vec2::splat(tile))), false);
        let start = origin - into * 8.0;
        let body = stage.spawn(start.x, start.y, BODIES[kind]);
        stage.update();
        for _ in 0..30 {
            let slide = stage.slide(body, along * speed + into * if same { speed } else { press });
            prop_assert!((slide.moved().dot(along) - speed).abs() < 0.02, "{slide:?}");
            prop_assert!((stage.position(body) - start).dot(into).abs() < 0.02);
            prop_assert_eq!(slide.on_floor(), side == 0);
            prop_assert_eq!(slide.clip(along), along);
        }
    }

    #[test]
    fn a_body_never_tunnels_out_of_a_thin_walled_room(
        kind in 0..2usize, size in 0.0..1.0f32, angles in proptest::collection::vec((0..32, 0..2), 40),
        speed in prop_oneof![Just(100.0f32), Just(1e6f32)],
    ) {
        let mut stage = Stage::default();
        for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            stage.solid(Rect::from_center(side * 60.0, side.perp().abs() * 120.0 + 0.1));
        }
        let body = stage.world.spawn((Transform::IDENTITY.scaled(size), BODIES[kind]));
        stage.update();
        for (step, skew) in angles {
            stage.slide(body, Vec2::from_angle(step as f32 * std::f32::consts::TAU / 32.0 + skew as f32) * speed);
            prop_assert!(stage.position(body).abs().max_element() < 60.0 - size * 8.0);
        }
    }
}

#[test]
fn a_body_lands_exactly_and_stays_on_the_floor_until_the_ledge() {
    for collider in BODIES {
        let mut stage = Stage::default();
        let floor = stage.tiles(grid(10, 1), false);
        let body = stage.spawn(8.0, -50.3, collider);
        stage.update();
        assert_eq!(stage.slide(body, vec2(0.0, 100.0)).floor(), Some(floor));
        assert_eq!(stage.position(body), vec2(8.0, -8.0));
        assert!((0..70).all(|_| stage.slide(body, vec2(2.0, 0.0)).on_floor()));
        assert_eq!(stage.position(body), vec2(148.0, -8.0));
        assert!(!stage.slide(body, vec2(30.0, 1.0)).on_floor());
    }
}

#[test]
fn a_wall_and_a_ceiling_stop_the_velocity_into_them() {
    for collider in BODIES {
        let mut stage = Stage::default();
        stage.solid(Rect::new(-100.0, -40.0, 200.0, 10.0));
        stage.solid(Rect::new(50.0, -100.0, 10.0, 200.0));
        let body = stage.spawn(0.0, 0.0, collider);
        stage.update();
        let slide = stage.slide(body, vec2(100.0, -100.0));
        assert!(slide.on_wall() && slide.on_ceiling() && !slide.on_floor());
        assert_eq!((stage.position(body), slide.wall_normal()), (vec2(42.0, -22.0), Some(Vec2::NEG_X)));
        assert_eq!((slide.clip(vec2(5.0, -5.0)), slide.clip(vec2(5.0, 5.0))), (Vec2::ZERO, vec2(0.0, 5.0)));
    }
}

#[test]
fn a_body_fits_a_corridor_of_its_own_height() {
    for collider in BODIES {
        let mut stage = Stage::default();
        stage.tiles(grid(20, 1).flat_map(|tile| [tile, tile.moved(vec2(0.0, -32.0))]), false);
        let body = stage.spawn(0.0, -8.0, collider);
        stage.update();
        (0..50).for_each(|_| _ = stage.slide(body, vec2(4.0, 1.0)));
        assert_eq!(stage.position(body), vec2(200.0, -8.0));
    }
}

#[test]
fn a_circle_slides_around_a_pillar() {
    let mut stage = Stage::default();
    stage.spawn(50.0, 3.0, Collider::circle(10.0));
    let body = stage.spawn(0.0, 0.0, BODIES[1]);
    stage.update();
    (0..80).for_each(|_| _ = stage.slide(body, vec2(2.0, 0.0)));
    assert!(stage.position(body).x > 100.0);
}

#[test]
fn a_buried_body_comes_out_by_the_nearest_side() {
    for collider in BODIES {
        for (start, end) in [(vec2(161.0, 40.0), vec2(161.0, -8.0)), (vec2(20.0, 160.0), vec2(-8.0, 160.0))] {
            let mut stage = Stage::default();
            stage.tiles(grid(20, 20), false);
            let body = stage.spawn(start.x, start.y, collider);
            stage.update();
            stage.slide(body, Vec2::ZERO);
            assert_eq!(stage.position(body), end);
        }
    }
}

#[test]
fn sensors_children_masked_and_despawned_colliders_do_not_block() {
    let mut stage = Stage::default();
    let body = stage.spawn(0.0, 0.0, BODIES[0].mask(1));
    stage.world.spawn_child(body, (Transform::xy(4.0, 0.0), BODIES[0])).unwrap();
    stage.spawn(30.0, 0.0, BODIES[0].sensor());
    stage.spawn(50.0, 0.0, BODIES[0].layer(2));
    stage.spawn(70.0, 0.0, BODIES[0].mask(2));
    let gone = stage.spawn(90.0, 0.0, BODIES[0]);
    stage.update();
    stage.world.despawn(gone);
    assert_eq!(stage.slide(body, vec2(150.0, 0.0)).moved(), vec2(150.0, 0.0));
}

#[test]
fn bodies_that_move_in_one_tick_see_each_other() {
    let mut stage = Stage::default();
    (0..50).for_each(|n| _ = stage.spawn(n as f32 * 20.0, 50.0, BODIES[0]));
    let (left, right) = (stage.spawn(0.0, 0.0, BODIES[0]), stage.spawn(900.0, 0.0, BODIES[0]));
    stage.update();
    stage.slide(left, vec2(800.0, 0.0));
    assert_eq!(stage.slide(right, vec2(-200.0, 0.0)).wall(), Some(left));
    assert_eq!(stage.changes().0, [(left, right)]);
}

#[test]
fn a_child_moves_in_world_units() {
    let mut stage = Stage::default();
    let parent = stage.world.spawn((Transform::xy(100.0, 0.0).scaled(2.0),));
    let body = stage.world.spawn_child(parent, (Transform::IDENTITY, BODIES[0])).unwrap();
    stage.solid(Rect::new(156.0, -50.0, 10.0, 100.0));
    stage.update();
    assert!(stage.slide(body, vec2(99.0, 0.0)).on_wall());
    assert_eq!(stage.position(body), vec2(20.0, 0.0));
}

#[test]
fn bad_motions_and_missing_bodies_do_nothing() {
    let mut stage = Stage::default();
    let body = stage.spawn(1.0, 2.0, BODIES[0]);
    let bare = stage.world.spawn((Transform::IDENTITY,));
    assert_eq!(stage.slide(body, vec2(f32::NAN, 1.0)), Slide::default());
    assert_eq!(stage.position(body), vec2(1.0, 2.0));
    assert_eq!(stage.slide(bare, Vec2::X), Slide::default());
    (0..2).for_each(|_| _ = stage.slide(body, Vec2::MAX));
    assert!(stage.position(body).is_finite());
}
