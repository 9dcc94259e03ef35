//! Keys, text, the pointer, the wheel and actions.

use std::time::Duration;

use phosphor2d::WindowEvent;
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

use crate::fixtures::{IDLE, Script, TICK, assert_says, note, notes, seen};

/// Notes what each tick polls of the action `fire`, which is Space or the left button.
fn polling() -> Harness {
    let init = |cx: &mut Context| _ = cx.input.bind("fire", Key::Space).bind("fire", MouseButton::Left);
    let update = |cx: &mut Context| {
        note(match (cx.input.pressed("fire"), cx.input.held("fire"), cx.input.released("fire")) {
            (true, true, false) => "pressed",
            (false, true, false) => "held",
            (false, false, true) => "released",
            (false, false, false) => "up",
            _ => "impossible",
        });
    };
    Script { init, update, ..IDLE }.start()
}

fn pointer(play: &mut Harness) -> Vec2 {
    play.step(1).with_context(|cx| cx.input.pointer())
}

#[test]
fn a_tap_between_two_ticks_is_a_press_in_one_and_a_release_in_the_next() {
    let mut play = polling();
    play.hold(Key::Space).release(Key::Space).hold(Key::Space).release(Key::Space).step(5);
    assert_eq!(notes(), ["pressed", "released", "pressed", "released", "up"]);
    assert_eq!(seen(&play)[..2], [(1, Event::KeyDown(Key::Space)), (2, Event::KeyUp(Key::Space))]);
}

#[test]
fn a_double_click_is_a_second_press_soon_after_the_first_and_in_its_place() {
    for (ticks, shift, is_double) in [(5, 0.0, true), (30, 0.0, false), (5, 8.0, false)] {
        let mut play = IDLE.start();
        play.click(Vec2::ONE).step(ticks).move_pointer(vec2(1.0 + shift, 1.0)).hold(MouseButton::Left).step(1);
        assert_eq!(play.with_context(|cx| cx.input.double_clicked()), is_double);
        assert!(!play.step(1).with_context(|cx| cx.input.double_clicked()));
    }
}

#[test]
fn one_tick_sees_a_press_whether_a_frame_runs_none_or_several() {
    let mut play = polling();
    play.hold(Key::Space).advance(Duration::from_millis(1)).advance(Duration::from_millis(55));
    assert_eq!(notes(), ["pressed", "held", "held"]);
    play.release(Key::Space).advance(TICK * 5);
    assert_eq!(notes(), ["released", "up", "up", "up", "up"]);
}

#[test]
fn losing_focus_releases_everything_and_the_next_press_counts() {
    let mut play = polling();
    play.hold(Key::Space).hold(MouseButton::Left).step(1).send(Event::FocusLost).step(1);
    assert!(!play.with_context(|cx| cx.input.focused()));
    play.send(Event::FocusGained).hold(Key::Space).step(1);
    assert_eq!(notes(), ["pressed", "released", "pressed"]);
    let losing = [Event::KeyUp(Key::Space), Event::MouseUp(MouseButton::Left), Event::FocusLost];
    assert_eq!(seen(&play)[2..5], losing.map(|event| (2, event)));
}

#[test]
fn a_repeat_is_no_press_and_a_stray_release_is_no_event() {
    let mut play = polling();
    play.release(Key::Space).send(Event::KeyRepeat(Key::Space)).step(1);
    play.hold(Key::Space).step(1).hold(Key::Space).step(1);
    assert_eq!(notes(), ["up", "pressed", "held"]);
    assert_eq!(seen(&play), [(2, Event::KeyDown(Key::Space)), (3, Event::KeyRepeat(Key::Space))]);
}

#[test]
fn an_action_is_released_with_the_last_of_its_buttons() {
    let mut play = polling();
    play.hold("fire").hold(MouseButton::Left).step(1).release("fire").step(1).release(MouseButton::Left).step(1);
    assert_eq!(notes(), ["pressed", "held", "released"]);
}

#[test]
fn an_action_can_be_rebound_to_whatever_is_pressed() {
    let mut play = polling();
    play.hold(Key::Z).step(1).with_context(|cx| {
        let button = cx.input.any_pressed().unwrap();
        cx.input.unbind("fire").bind("fire", button).bind("fire", button);
        assert_eq!(cx.input.bindings("fire"), [Button::Key(Key::Z)]);
    });
    play.release(Key::Z).step(1).press(Key::Space).press(Key::Z);
    assert_eq!(notes(), ["up", "released", "up", "up", "pressed", "released"]);
}

#[test]
fn opposite_keys_cancel_and_a_diagonal_is_no_faster() {
    let init = |cx: &mut Context| _ = cx.input.bind_axis("x", Key::A, Key::D).bind_axis("y", Key::W, Key::S);
    let direction = |play: &mut Harness| play.step(1).with_context(|cx| cx.input.vector("x", "y"));
    let mut play = Script { init, ..IDLE }.start();
    assert_eq!(direction(play.hold(Key::A)), Vec2::NEG_X);
    assert!(direction(play.hold(Key::S)).abs_diff_eq(vec2(-1.0, 1.0).normalize(), 1e-6));
    assert_eq!(direction(play.hold(Key::D)), Vec2::Y);
}

#[test]
fn polling_a_name_that_is_not_bound_leaves_one_diagnostic() {
    let mut play = Script { update: |cx| _ = (cx.input.held("jmup"), cx.input.axis("mvoe")), ..IDLE }.start();
    let messages = play.step(10).diagnostics();
    assert_eq!(messages.len(), 2);
    assert_says(messages.concat(), &["\"jmup\" is not bound", "\"mvoe\" is not bound"]);
}

#[test]
fn text_and_the_wheel_last_one_tick() {
    let state = |play: &mut Harness| {
        play.step(1)
            .with_context(|cx| (cx.input.text().to_owned(), cx.input.wheel(), cx.input.pressed(Button::WheelUp)))
    };
    let mut play = IDLE.start();
    play.type_text("añ\u{8}\r語").send(Event::Wheel(Vec2::ONE)).send(Event::Wheel(Vec2::Y));
    assert_eq!(state(&mut play), ("añ語".to_owned(), vec2(1.0, 2.0), true));
    assert_eq!(state(play.hold(Button::WheelUp)), (String::new(), Vec2::Y, true));
    assert_eq!(state(&mut play), (String::new(), Vec2::ZERO, false));
    let released = |play: &mut Harness| play.with_context(|cx| cx.input.released(Button::WheelUp));
    assert_eq!([released(&mut play), released(play.step(1))], [true, false]);
}

#[test]
fn the_pointer_starts_in_the_centre_and_is_in_reference_units_at_any_display_scale() {
    let mut play = Harness::for_scene(320, 180, IDLE);
    assert_eq!(pointer(&mut play), vec2(160.0, 90.0));
    for (width, height) in [(640, 360), (1280, 720), (960, 540), (1000, 360)] {
        assert_eq!(pointer(play.move_pointer(Vec2::ZERO)), Vec2::ZERO);
        play.resize(width, height).send(WindowEvent::Pointer(uvec2(width, height).as_vec2() / 2.0));
        assert_eq!(pointer(&mut play), vec2(160.0, 90.0));
    }
}

#[test]
fn the_pointer_converts_through_a_letterboxed_moved_zoomed_and_rotated_view() {
    let mut play = Harness::for_scene(320, 180, IDLE);
    let spot = vec2(510.0, -195.0);
    let mark = Shape::circle(3.0, Color::RED);
    play.resize(640, 480).with_context(|cx| {
        cx.camera.center = vec2(500.0, -200.0);
        cx.camera.zoom = 2.5;
        cx.camera.rotation = 0.7;
        cx.world.spawn((Transform::at(spot), mark));
    });
    let view = play.step(1).with_context(|cx| cx.camera.view());
    let pixel = view.to_screen(spot) * 2.0 + vec2(0.0, 60.0);
    assert_eq!(play.screenshot().pixel(pixel.x as u32, pixel.y as u32), Color::RED);
    assert!(view.to_world(pointer(play.send(WindowEvent::Pointer(pixel)))).abs_diff_eq(spot, 1e-3));
    let in_the_bar = pointer(play.send(WindowEvent::Pointer(vec2(320.0, 30.0))));
    assert!(!play.with_context(|cx| cx.screen.contains(in_the_bar)));
}

#[test]
fn events_that_make_no_sense_never_reach_the_game() {
    let mut play = IDLE.start();
    play.move_pointer(Vec2::NAN).send(Event::Wheel(Vec2::INFINITY)).send(Event::PadConnected(200));
    play.send(Event::PadMoved(0, PadAxis::LeftX, 7.0)).send(Event::Resized(vec2(9.0, 9.0))).step(1);
    assert_eq!(seen(&play), []);
}

#[test]
fn a_flood_of_events_with_no_tick_leaves_nothing_stuck() {
    let mut play = IDLE.start();
    play.hold(Key::A).hold(PadButton::South).hold(Button::PadPositive(PadAxis::LeftX)).step(1);
    play.release(Key::A).release(PadButton::South).release(Button::PadPositive(PadAxis::LeftX));
    play.type_text(&"x".repeat(20_000)).step(3).with_context(|cx| {
        assert!(!cx.input.held(Key::A) && !cx.input.held(PadButton::South) && cx.input.focused());
        assert_eq!(cx.input.pad(0).unwrap().axis(PadAxis::LeftX), 0.0);
    });
    assert!(seen(&play).len() < 5000);
}

#[test]
fn a_bot_is_not_disturbed_by_the_pointer_or_the_focus() {
    let mut play = Harness::new(|_| Ok(IDLE.engine()?.with_bot(|bot| bot.hold(Key::A, true))));
    play.step(1).move_pointer(Vec2::ONE).send(Event::FocusLost).step(5);
    assert_eq!(seen(&play), [(1, Event::KeyDown(Key::A))]);
}
