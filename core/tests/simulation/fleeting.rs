//! Velocities and lifetimes.

use phosphor2d::prelude::*;
use phosphor2d::{Lifetime, Velocity};

use crate::fixtures::IDLE;

#[test]
fn a_shot_flies_through_a_wall_and_lasts_its_seconds_on_the_scene_s_clock() {
    let mut play = IDLE.start();
    let wall = play.world_mut().spawn((Transform::xy(10.0, 0.0), Collider::circle(1.0)));
    let shot = (Transform::IDENTITY, Collider::circle(1.0), Velocity(vec2(60.0, 0.0)), Lifetime(0.5));
    let shot = play.world_mut().spawn(shot);
    assert!(play.step(10).with_context(|cx| cx.collisions.touching(shot, wall)));
    play.with_context(|cx| cx.time.hit_stop(1.0));
    assert_eq!(play.step(60 + 19).get::<Transform>(shot).position.round(), vec2(29.0, 0.0));
    assert!(!play.step(1).world().contains(shot));
}
