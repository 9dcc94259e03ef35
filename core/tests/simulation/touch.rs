//! Fingers, and the controls on the screen.

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d::{TouchControl, WindowEvent};

use crate::controls::ask;
use crate::fixtures::{IDLE, Script, note, notes, seen};

const STICK: Vec2 = vec2(10.0, 26.0);
const BUTTON: Vec2 = vec2(56.0, 28.0);
const FREE: Vec2 = vec2(32.0, 4.0);

fn with_controls() -> Harness {
    let init = |cx: &mut Context| {
        cx.world.spawn((TouchControl::stick("x", "y", vec2(10.0, -10.0), 8.0),));
        cx.world.spawn((TouchControl::button("jump", vec2(-8.0, -8.0), 6.0).label("A"),));
    };
    let update = |cx: &mut Context| {
        let states = [cx.input.pressed("jump"), cx.input.held("jump"), cx.input.released("jump")].map(u8::from);
        note(format!("{states:?} {}", cx.input.vector("x", "y")));
    };
    Script { init, update, ..IDLE }.start()
}

#[test]
fn two_fingers_feed_an_axis_and_an_action_and_leave_the_pointer_to_a_third() {
    let mut play = with_controls();
    play.touch(0, STICK + 0.5).step(1).touch(0, STICK + Vec2::X * 40.0).touch(1, BUTTON).step(2);
    assert!(!seen(&play).iter().any(|(_, event)| matches!(event, Event::MouseDown(_) | Event::PointerMoved(_))));
    play.lift(1).touch(2, FREE).step(1);
    assert_eq!(notes(), ["[0, 0, 0] [0, 0]", "[1, 1, 0] [1, 0]", "[0, 1, 0] [1, 0]", "[0, 0, 1] [1, 0]"]);
    play.assert_deterministic();
    assert_eq!(ask(&mut play, |input| (input.pressed(MouseButton::Left), input.pointer())), (true, FREE));
    assert_eq!(play.diagnostics(), [""; 0]);
}

#[test]
fn taps_between_two_ticks_are_each_seen() {
    with_controls().touch(0, BUTTON).lift(0).touch(0, BUTTON).lift(0).step(4);
    assert_eq!(notes(), ["[1, 1, 0] [0, 0]", "[0, 0, 1] [0, 0]"].repeat(2));
}

#[test]
fn only_the_first_free_finger_is_the_pointer_and_losing_the_focus_lifts_them_all() {
    let mut play = IDLE.start();
    play.resize(128, 72).send(WindowEvent::Finger(70, vec2(2.0, 2.0))).send(WindowEvent::Finger(5, vec2(8.0, 8.0)));
    play.step(1).send(WindowEvent::Finger(5, vec2(10.0, 10.0))).step(1);
    let fingers = ask(&mut play, |input| (input.touches().collect::<Vec<_>>(), input.pointer()));
    assert_eq!(fingers, (vec![(0, Vec2::ONE), (1, vec2(5.0, 5.0))], Vec2::ONE));
    play.send(Event::FocusLost).step(1).send(WindowEvent::FingerUp(5)).step(1);
    assert_eq!(ask(&mut play, |input| (input.touches().count(), input.held(MouseButton::Left))), (0, false));
    play.send(WindowEvent::Finger(71, Vec2::ZERO)).step(1);
    assert!(seen(&play).contains(&(play.ticks(), Event::TouchDown(0, Vec2::ZERO))));
}

#[test]
fn controls_show_only_for_touch_and_work_only_in_the_top_scene() {
    let mut play = with_controls();
    assert_eq!(play.step(1).texts(), [""; 0]);
    assert_eq!(play.tap(FREE).texts(), ["A"]);
    play.with_context(|cx| cx.scenes.push(IDLE));
    assert!(ask(play.touch(0, BUTTON).step(1), |input| input.pressed(MouseButton::Left)));
}

fn noting_gestures() -> Harness {
    let update = |cx: &mut Context| {
        cx.input.taps().iter().for_each(|at| note(format!("tap {}", at.x)));
        for drag in cx.input.drags() {
            note(format!("{}: {} to {}{}", drag.start.x, drag.from.x, drag.to.x, if drag.is_first { "!" } else { "" }));
        }
    };
    Script { update, ..IDLE }.start()
}

#[test]
fn a_finger_that_hardly_moves_taps_and_one_that_does_drags_in_parts_that_join() {
    let mut play = noting_gestures();
    play.swipe(vec2(8.0, 8.0), vec2(8.5, 8.0), 1)
        .swipe(vec2(20.0, 8.0), vec2(21.5, 8.0), 3)
        .click(vec2(40.0, 8.0))
        .step(2);
    let drag = ["20: 20 to 21!", "20: 21 to 21.5", "20: 21.5 to 21.5"];
    assert_eq!(notes(), [&["tap 8"], &drag[..], &["tap 40"]].concat());
}

#[test]
fn a_resting_thumb_keeps_no_other_finger_from_tapping_or_dragging() {
    let mut play = noting_gestures();
    play.touch(0, Vec2::ONE).step(1).touch(1, vec2(8.0, 8.0)).step(1).lift(1).step(1);
    play.touch(1, vec2(20.0, 8.0)).step(1).touch(1, vec2(30.0, 8.0)).step(1).lift(1).step(3);
    assert_eq!(notes(), ["tap 8", "20: 20 to 30!", "20: 30 to 30"]);
    play.assert_deterministic();
}

#[test]
fn a_press_that_the_system_ends_is_no_tap_and_no_click() {
    let update = |cx: &mut Context| {
        cx.input.taps().iter().for_each(|_| note("tap".to_owned()));
        cx.ui.button("Go").then(|| note("click".to_owned()));
    };
    let middle = vec2(32.0, 18.0);
    for (end, ticks) in
        [WindowEvent::FingerCancelled(7), Event::FocusLost.into()].into_iter().flat_map(|end| [(end, 0), (end, 1)])
    {
        let mut play = Script { update, ..IDLE }.start();
        play.resize(64, 36).step(1).send(WindowEvent::Finger(7, middle)).step(ticks).send(end).step(30);
        assert_eq!(notes(), [""; 0], "{end:?} after {ticks}");
        assert!(seen(&play).iter().any(|&(_, event)| event == Event::TouchUp(0)));
        play.send(Event::FocusGained).tap(middle).assert_deterministic();
        assert_eq!(notes()[..2], ["tap", "click"]);
    }
}
