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

#[test]
fn the_camera_stands_still_until_its_target_leaves_the_dead_zone() {
    let (mut play, targets) = following(&[vec2(60.0, 0.0)], |camera| camera.dead_zone = vec2(40.0, 10.0));
    assert_near(play.step(15).view().center, Vec2::ZERO);
    assert_near(play.step(45).view().center, vec2(40.0, 0.0));
    play.world_mut().insert(targets[0], Velocity(vec2(-60.0, 0.0)));
    assert_near(play.step(35).view().center, vec2(40.0, 0.0));
}

#[test]
fn the_camera_looks_ahead_of_its_target_but_never_past_a_third_of_the_view() {
    for (speed, ahead) in [(60.0, 30.0), (-600.0, -100.0)] {
        let (mut play, _) = following(&[vec2(speed, 60.0)], |camera| camera.look_ahead = vec2(0.5, 0.0));
        assert!(play.step(240).view().center.abs_diff_eq(vec2(speed * 4.0 + ahead, 240.0), 0.1));
    }
}

#[test]
fn a_change_of_target_is_no_motion_to_look_ahead_of() {
    let (mut play, _) = following(&[Vec2::ZERO], |camera| camera.look_ahead = vec2(0.5, 0.0));
    let other = spawn(play.step(5), (Transform::xy(500.0, 0.0),));
    play.step(1).with_context(|cx| cx.camera.follow(other));
    assert_near(play.step(3).view().center, vec2(500.0, 0.0));
}

#[test]
fn several_targets_are_framed_together_while_they_live() {
    let (mut play, targets) = following(&[vec2(-60.0, 0.0), vec2(120.0, 30.0)], |camera| camera.framing = Some(30.0));
    assert_eq!(play.step(60).view().size, vec2(300.0, 200.0), "it never zooms in");
    let wide = play.step(120).view();
    assert_near(wide.center, vec2(90.0, 45.0));
    assert_near(wide.size, vec2(600.0, 400.0));
    play.world_mut().despawn(targets[1]);
    let alone = play.step(1).view();
    assert_near(alone.center, vec2(-181.0, 0.0));
    assert_eq!(alone.size, vec2(300.0, 200.0));
}

#[test]
fn a_fitted_area_touches_its_margins_on_the_tighter_side_however_the_view_is_turned() {
    let area = Rect::new(100.0, 100.0, 50.0, 80.0);
    for (rotation, size) in [(0.0, vec2(100.0, 160.0)), (std::f32::consts::FRAC_PI_2, vec2(256.0, 160.0))] {
        let (play, _) = following(&[], |camera| {
            camera.rotation = rotation;
            camera.fit(area, vec2(0.0, 20.0));
            camera.fit(area, Vec2::splat(500.0));
        });
        let [a, b] = [area.min, area.max].map(|corner| play.view().to_screen(corner));
        let shown = Rect { min: a.min(b), max: a.max(b) };
        assert!(shown.size().distance(size) < 0.01 && shown.center().distance(vec2(150.0, 100.0)) < 0.01, "{shown:?}");
    }
}
