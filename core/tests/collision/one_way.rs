//! Platforms that block only from above.

use phosphor2d::collision::{Collider, Motion};
use phosphor2d::prelude::*;

use crate::stage::{BODIES, Stage, grid};

/// One-way tiles at y = 0, and a one-way collider at y = 50.
fn ledges(x: f32, y: f32, collider: Collider) -> (Stage, Entity) {
    let mut stage = Stage::default();
    stage.tiles(grid(20, 1), true);
    stage.spawn(160.0, 52.0, Collider::rect(vec2(320.0, 4.0)).one_way());
    let body = stage.spawn(x, y, collider);
    stage.update();
    (stage, body)
}

#[test]
fn a_body_jumps_up_through_and_lands_on_top() {
    for collider in BODIES {
        let (mut stage, body) = ledges(40.0, 80.0, collider);
        assert!((0..25).all(|_| stage.slide(body, vec2(0.0, -4.0)).moved() == vec2(0.0, -4.0)));
        assert!(stage.slide(body, vec2(0.0, 100.0)).on_floor());
        assert_eq!(stage.position(body).y, -8.0);
    }
}

#[test]
fn a_body_that_is_not_fully_above_passes_sideways_and_falls_back() {
    for collider in BODIES {
        let (mut stage, body) = ledges(-30.0, -7.0, collider);
        assert!((0..40).all(|_| stage.slide(body, vec2(4.0, 0.25)).moved() == vec2(4.0, 0.25)));
    }
}

#[test]
fn a_walking_body_never_sinks_through() {
    for collider in BODIES {
        for gravity in [0.0, 0.0005, 0.002, 0.25, 100.0] {
            let (mut stage, body) = ledges(0.0, -8.0, collider);
            assert!((0..300).all(|_| stage.slide(body, vec2(1.0, gravity)).on_floor()));
            assert_eq!(stage.position(body), vec2(300.0, -8.0));
        }
    }
}

#[test]
fn one_tick_of_dropping_leaves_one_platform() {
    for collider in BODIES {
        let (mut stage, body) = ledges(32.0, -8.0, collider);
        assert!(!stage.slide(body, Motion::new(Vec2::ZERO).dropping(true)).on_floor());
        assert!(stage.slide(body, vec2(0.0, 100.0)).on_floor());
        assert_eq!(stage.position(body).y, 42.0);
    }
}

#[test]
fn dropping_does_not_pass_a_solid() {
    let mut stage = Stage::default();
    stage.tiles(grid(4, 1), false);
    let body = stage.spawn(32.0, -8.0, BODIES[0]);
    stage.update();
    assert!(stage.slide(body, Motion::new(vec2(0.0, 9.0)).dropping(true)).on_floor());
}
