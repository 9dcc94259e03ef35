//! The physics toy.

use phosphor2d::prelude::*;
use phosphor2d::testing::{Harness, PlayTester};
use phosphor2d_physics::{RigidBody, Rope, body_at};

use crate::{position, scene};

const TOP_OF_THE_STACK: Vec2 = vec2(540.0, 142.0);

fn thing_at(play: &Harness, point: Vec2) -> Option<Entity> {
    body_at(play.world(), point, ALL_LAYERS)
}

#[test]
fn a_crate_is_dragged_from_the_stack_and_the_bridge_holds_it() {
    let mut play = scene("physics").start();
    let cargo = thing_at(play.step_seconds(3.0), TOP_OF_THE_STACK).expect("the stack stands");
    play.move_pointer(TOP_OF_THE_STACK).hold(MouseButton::Left).step(1);
    play.move_pointer(vec2(540.0, 60.0)).step(30).move_pointer(vec2(300.0, 60.0)).step_seconds(2.0);
    assert!(position(&play, cargo).distance(vec2(300.0, 60.0)) < 3.0, "{}", position(&play, cargo));

    play.release(MouseButton::Left).step_seconds(6.0);
    assert!(Rect::new(200.0, 210.0, 200.0, 75.0).contains(position(&play, cargo)), "{}", position(&play, cargo));
    for rope in play.world().read::<&Rope>() {
        let [a, b] = rope.span(play.world()).unwrap();
        assert!(a.distance(b) < rope.length + 1.0, "{a} to {b}");
    }
    assert_eq!(thing_at(&play, TOP_OF_THE_STACK), None);
    assert!(thing_at(play.press(Key::R).step(2), TOP_OF_THE_STACK).is_some());
}

#[test]
fn the_bot_s_game_has_one_hash_after_a_rewind_to_any_tick() {
    let mut play = scene("physics").switch("autoplay").start();
    let snapshots: Vec<_> = (0..20).map(|_| play.step(29).snapshot()).collect();
    let hash = play.step(20).state_hash();
    for snapshot in snapshots.iter().rev() {
        assert_eq!(play.restore(snapshot).step(600 - snapshot.tick()).state_hash(), hash);
    }
    assert_eq!(play.diagnostics(), [""; 0]);
    play.assert_deterministic();
}

#[test]
fn nothing_can_be_thrown_out_of_the_playground() {
    let is_inside = |at: &Transform| Rect::new(0.0, -200.0, 640.0, 546.0).contains(at.position);
    let all_inside = move |play: &Harness| play.world().read::<&Transform>().with::<RigidBody>().all(is_inside);
    PlayTester::new(scene("physics"))
        .pointer()
        .actions([MouseButton::Left])
        .invariant("every body is inside the fence", all_inside)
        .cases(12, 900)
        .assert_holds();
    let mut play = scene("physics").switch("autoplay").start();
    assert!((0..7200).all(|_| all_inside(play.step(1))), "at tick {}", play.ticks());
}

#[test]
fn the_debugger_shows_the_bodies_and_their_joints_with_the_colliders() {
    let mut play = scene("physics").window(1280, 720).start();
    let mut count_after = |keys: &[Key]| {
        keys.iter().for_each(|&key| _ = play.hold(key).release(key).advance(std::time::Duration::ZERO).screenshot());
        let picture = play.screenshot();
        [Color::ORANGE, Color::MAGENTA].map(|color| picture.pixels().iter().filter(|&&pixel| pixel == color).count())
    };
    let before = count_after(&[Key::F3, Key::F4, Key::F6, Key::F8, Key::Right, Key::Right, Key::Right, Key::Enter]);
    let after = count_after(&[Key::Down, Key::Enter]);
    assert!(after[0] > before[0] + 2000 && after[1] > before[1] + 200, "{before:?}, {after:?}");
}
