//! Bodies that the engine moves.

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

/// A floor at y 100, a one-way ledge at y 50, a wall at x 200, and a body that falls.
#[derive(Clone, Debug)]
struct Room;

impl Scene for Room {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.world.spawn((Transform::xy(100.0, 110.0), Collider::rect(vec2(400.0, 20.0))));
        cx.world.spawn((Transform::xy(100.0, 52.0), Collider::rect(vec2(400.0, 4.0)).one_way()));
        cx.world.spawn((Transform::xy(210.0, 0.0), Collider::rect(vec2(20.0, 400.0))));
        cx.world.spawn((Transform::IDENTITY, Collider::rect(vec2(16.0, 16.0)), Body::new(vec2(120.0, 0.0))));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for mut body in cx.world.query::<&mut Body>() {
            body.velocity.y += 900.0 * cx.time.dt();
            body.dropping = cx.input.held(Key::Down);
        }
        Ok(())
    }
}

fn room() -> Harness {
    Harness::new(|_| Ok(Engine::new(Config::new("Room", 320, 180), Room)))
}

fn position(play: &Harness) -> Vec2 {
    play.get::<Transform>(play.entity::<Body>()).position
}

#[test]
fn a_body_lands_slides_to_the_wall_and_loses_its_speed() {
    let mut play = room();
    play.step(60);
    assert_eq!((position(&play).round(), play.single::<Body>().velocity), (vec2(120.0, 42.0), vec2(120.0, 0.0)));
    play.run_until("the wall", 60, |play| play.single::<Body>().slide().on_wall());
    assert_eq!((position(&play), play.single::<Body>().velocity), (vec2(192.0, 42.0), Vec2::ZERO));
    play.hold(Key::Down).step(60);
    assert_eq!(position(&play), vec2(192.0, 92.0));
    play.assert_deterministic();
}

#[test]
fn a_hit_stop_holds_a_body_and_keeps_its_speed_and_its_last_move() {
    let mut play = room();
    play.step(60).with_context(|cx| cx.time.hit_stop(1.0));
    let before = position(&play);
    let slide = play.single::<Body>().slide();
    play.step(30);
    assert_eq!((position(&play), play.single::<Body>().velocity.x), (before, 120.0));
    assert!(slide.on_floor() && play.single::<Body>().slide() == slide);
}

#[test]
fn a_body_with_no_collider_is_reported() {
    let mut play = room();
    play.world_mut().spawn((Transform::IDENTITY, Body::default()));
    assert_eq!(play.step(3).diagnostics(), ["a `Body` with no `Collider` cannot move"]);
}

#[test]
fn a_velocity_that_is_not_finite_moves_nothing_and_leaves_one_diagnostic() {
    let mut play = room();
    play.world_mut().single_mut::<Body>().unwrap().velocity = Vec2::NAN;
    assert_eq!(play.step(5).diagnostics().len(), 1);
    assert!(play.diagnostics()[0].contains("velocity is not finite"));
    assert_eq!(play.get::<Transform>(play.entity::<Body>()).position, Vec2::ZERO);
}
