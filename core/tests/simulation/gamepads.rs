//! Gamepad state.

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

use crate::fixtures::{IDLE, player, seen, walk};

fn plugged_in(play: &mut Harness) -> Vec<u8> {
    play.step(1).with_context(|cx| cx.input.pads().map(|(number, _)| number).collect())
}

fn left_stick(play: &mut Harness, x: f32, y: f32) -> Vec2 {
    play.send(Event::PadMoved(0, PadAxis::LeftX, x)).send(Event::PadMoved(0, PadAxis::LeftY, y)).step(1);
    play.with_context(|cx| [PadAxis::LeftX, PadAxis::LeftY].map(|axis| cx.input.pad(0).unwrap().axis(axis)).into())
}

#[test]
fn pads_come_and_go_and_one_that_speaks_first_is_announced() {
    let mut play = IDLE.start();
    assert!(plugged_in(&mut play).is_empty());
    assert_eq!(plugged_in(play.send(Event::PadDown(2, PadButton::Start)).send(Event::PadConnected(0))), [0, 2]);
    assert_eq!(seen(&play)[0], (2, Event::PadConnected(2)));
    assert_eq!(plugged_in(play.send(Event::PadDisconnected(0)).send(Event::PadDisconnected(9))), [2]);
}

#[test]
fn unplugging_releases_buttons_and_centres_sticks() {
    let mut play = Harness::new(walk);
    play.hold(PadButton::South).send(Event::PadMoved(0, PadAxis::LeftX, 1.0)).step(3);
    play.send(Event::PadDisconnected(0)).step(1).with_context(|cx| {
        assert!(cx.input.released(PadButton::South) && cx.input.pad(0).unwrap().released(PadButton::South));
    });
    assert!(play.step(1).with_context(|cx| cx.input.pad(0).is_none()));
    assert_eq!(player(play.send(Event::PadConnected(0)).step(3)).x, 11.0);
}

#[test]
fn losing_focus_releases_every_pads_buttons_and_leaves_its_sticks() {
    let mut play = IDLE.start();
    play.hold(PadButton::South).send(Event::PadDown(1, PadButton::East));
    assert_eq!(left_stick(&mut play, 1.0, 0.0), Vec2::X);
    play.send(Event::FocusLost).step(1).with_context(|cx| {
        assert!(cx.input.released(PadButton::South) && cx.input.released(PadButton::East));
        assert_eq!(cx.input.pad(0).unwrap().axis(PadAxis::LeftX), 1.0);
    });
    play.send(Event::FocusGained).hold(PadButton::South).step(1);
    assert!(play.with_context(|cx| cx.input.pressed(PadButton::South)));
}

#[test]
fn the_dead_zone_is_round_and_the_range_starts_at_its_rim() {
    let mut play = IDLE.start();
    assert_eq!(left_stick(&mut play, 0.1, -0.15), Vec2::ZERO);
    assert!(left_stick(&mut play, 0.18, 0.18).min_element() > 0.0);
    assert!(left_stick(&mut play, 0.6, 0.0).abs_diff_eq(vec2(0.5, 0.0), 1e-6));
    assert!((left_stick(&mut play, 1.0, 1.0).length() - 1.0).abs() < 1e-6);
    play.with_context(|cx| cx.input.set_dead_zone(0.7));
    assert_eq!(left_stick(&mut play, 0.6, 0.0), Vec2::ZERO);
}

#[test]
fn a_stick_that_trembles_at_the_threshold_presses_once() {
    let mut play = IDLE.start();
    let presses = [0.5, 0.6, 0.5, 0.6, 0.1, 0.6].map(|x| {
        left_stick(&mut play, x, 0.0);
        play.with_context(|cx| cx.input.pressed(Button::PadPositive(PadAxis::LeftX)))
    });
    assert_eq!(presses, [false, true, false, false, false, true]);
}

#[test]
fn several_pads_are_told_apart_and_all_feed_the_actions() {
    let mut play = Harness::new(walk);
    play.with_context(|cx| _ = cx.input.bind("jump", PadButton::South));
    play.send(Event::PadConnected(0)).send(Event::PadDown(1, PadButton::South));
    play.send(Event::PadMoved(1, PadAxis::LeftX, -1.0)).step(1).with_context(|cx| {
        assert_eq!([0, 1].map(|number| cx.input.pad(number).unwrap().pressed(PadButton::South)), [false, true]);
        assert!(cx.input.pressed("jump"));
    });
    assert_eq!(player(&play).x, 7.0);
}
