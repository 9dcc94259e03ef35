//! How a camera follows.

use phosphor2d::Camera;
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

use crate::sketch::*;

#[derive(Clone, Debug)]
struct Velocity(Vec2);

fn following(velocities: &[Vec2], set_up: impl Fn(&mut Camera)) -> (Harness, Vec<Entity>) {
    let travel = |cx: &mut Context| {
        let dt = cx.time.dt();
        cx.world.query::<(&mut Transform, &Velocity)>().for_each(|(mut at, velocity)| at.position += velocity.0 * dt);
    };
    let mut play = Sketch::updating(travel).start(300, 200);
    let targets: Vec<Entity> =
        velocities.iter().map(|&velocity| spawn(&mut play, (Transform::IDENTITY, Velocity(velocity)))).collect();
    play.with_context(|cx| {
        cx.camera.follow_all(targets.clone());
        set_up(cx.camera);
    });
    (play, targets)
}

fn view(play: &mut Harness) -> View {
    play.with_context(|cx| cx.camera.view())
}

#[test]
fn the_camera_stands_still_until_its_target_leaves_the_dead_zone() {
    let (mut play, targets) = following(&[vec2(60.0, 0.0)], |camera| camera.dead_zone = vec2(40.0, 10.0));
    assert_near(view(play.step(15)).center, Vec2::ZERO);
    assert_near(view(play.step(45)).center, vec2(40.0, 0.0));
    play.world_mut().insert(targets[0], Velocity(vec2(-60.0, 0.0)));
    assert_near(view(play.step(35)).center, vec2(40.0, 0.0));
}

#[test]
fn the_camera_looks_ahead_of_its_target_but_never_past_a_third_of_the_view() {
    for (speed, ahead) in [(60.0, 30.0), (-600.0, -100.0)] {
        let (mut play, _) = following(&[vec2(speed, 60.0)], |camera| camera.look_ahead = vec2(0.5, 0.0));
        assert!(view(play.step(240)).center.abs_diff_eq(vec2(speed * 4.0 + ahead, 240.0), 0.1));
    }
}

#[test]
fn a_change_of_target_is_no_motion_to_look_ahead_of() {
    let (mut play, _) = following(&[Vec2::ZERO], |camera| camera.look_ahead = vec2(0.5, 0.0));
    let other = spawn(play.step(5), (Transform::xy(500.0, 0.0),));
    play.step(1).with_context(|cx| cx.camera.follow(other));
    assert_near(view(play.step(3)).center, vec2(500.0, 0.0));
}

#[test]
fn several_targets_are_framed_together_while_they_live() {
    let (mut play, targets) = following(&[vec2(-60.0, 0.0), vec2(120.0, 30.0)], |camera| camera.framing = Some(30.0));
    assert_eq!(view(play.step(60)).size, vec2(300.0, 200.0), "it never zooms in");
    let wide = view(play.step(120));
    assert_near(wide.center, vec2(90.0, 45.0));
    assert_near(wide.size, vec2(600.0, 400.0));
    play.world_mut().despawn(targets[1]);
    let alone = view(play.step(1));
    assert_near(alone.center, vec2(-181.0, 0.0));
    assert_eq!(alone.size, vec2(300.0, 200.0));
}
