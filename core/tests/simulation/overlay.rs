//! The developer overlay.

use phosphor2d::prelude::*;
use phosphor2d::testing::{Harness, Setup};
use phosphor2d::{NoRewind, Replay};

use crate::fixtures::{IDLE, Script, TICK, assert_says, player, seen, walk};

const OPEN: Key = Key::F3;
const PAUSE: Key = Key::F4;
const REWIND: Key = Key::F5;
const STEP: Key = Key::F6;
const BOUNDS: Key = Key::F7;

/// Taps each key in a frame of its own, in which no time passes.
fn tap<'a>(play: &'a mut Harness, keys: &[Key]) -> &'a mut Harness {
    keys.iter().for_each(|&key| _ = play.hold(key).release(key).advance(std::time::Duration::ZERO));
    play
}

fn assert_replays(play: &Harness) {
    let replay = Replay::decode(&play.recording().encode()).unwrap();
    assert_eq!(Setup::new(walk).start_replay(&replay).unwrap().step(replay.ticks()).state_hash(), play.state_hash());
}

#[test]
fn its_keys_reach_neither_the_game_nor_the_recording() {
    let mut play = IDLE.start();
    tap(&mut play, &[OPEN, PAUSE, STEP, REWIND, BOUNDS]).hold(OPEN).hold(OPEN).send(Event::KeyRepeat(OPEN));
    play.release(OPEN).step(20);
    assert_eq!((seen(&play), play.recording().events()), (&[][..], &[][..]));
}

#[test]
fn a_key_that_the_game_holds_as_it_opens_is_still_released() {
    let mut play = IDLE.start();
    tap(play.hold(BOUNDS).step(1), &[OPEN]).hold(BOUNDS).release(BOUNDS).step(1);
    assert_eq!(seen(&play), [(1, Event::KeyDown(BOUNDS)), (2, Event::KeyUp(BOUNDS))]);
}

#[test]
fn it_shows_only_while_open_and_changes_no_state() {
    let mut play = Setup::new(walk).window(640, 360).start();
    let closed = play.step(3).screenshot();
    let hash = play.state_hash();
    assert_ne!(tap(&mut play, &[OPEN]).screenshot(), closed);
    assert_eq!(tap(&mut play, &[OPEN]).screenshot(), closed);
    assert_eq!((play.state_hash(), play.diagnostics()), (hash, Vec::new()));
}

#[test]
fn it_outlines_sprites_on_request() {
    let mut play = Harness::for_scene(1280, 720, IDLE);
    play.with_context(|cx| {
        let texture = cx.assets.add_texture("box", Image::new(20, 20, Color::BLUE));
        cx.world.spawn((Transform::xy(600.0, 500.0), Sprite::new(texture)));
    });
    let is_outlined = |picture: Image| (588..592).any(|x| picture.pixel(x, 500).g > 100);
    assert!(!is_outlined(tap(&mut play, &[OPEN]).screenshot()));
    assert!(is_outlined(tap(&mut play, &[BOUNDS]).screenshot()));
}

#[test]
fn it_pauses_steps_and_goes_on() {
    let mut play = IDLE.start();
    assert_eq!(tap(&mut play, &[OPEN, PAUSE]).advance(TICK * 5).ticks(), 0);
    assert_eq!(tap(&mut play, &[STEP, STEP]).advance(TICK * 5).ticks(), 2);
    assert_eq!(tap(&mut play, &[PAUSE]).advance(TICK * 5).ticks(), 7);
    assert_eq!(tap(&mut play, &[PAUSE, OPEN]).advance(TICK * 5).ticks(), 12);
}

#[test]
fn a_paused_game_can_still_be_closed() {
    let mut play = IDLE.start();
    assert!(!tap(&mut play, &[OPEN, PAUSE]).send(Event::CloseRequested).advance(TICK).is_running());
}

#[test]
fn a_rewind_cuts_the_recording_short_and_the_result_still_replays() {
    let mut play = Harness::new(walk);
    tap(&mut play, &[OPEN]).hold(Key::Right).step(55).release(Key::Right).press(Key::Space).step(13);
    assert_eq!(tap(&mut play, &[REWIND, REWIND]).ticks(), 45);
    assert_eq!((play.recording().ticks(), play.recording().events()), (45, &[(1, Event::KeyDown(Key::Right))][..]));
    assert_eq!(player(play.step(40)).x, 53.0, "the key is up now, though it was down then");
    assert_replays(play.press(Key::Space));
}

#[test]
fn a_rewind_never_crosses_into_a_line_of_play_that_a_restore_left() {
    let mut play = Harness::new(walk);
    let start = play.snapshot();
    let rightwards = play.hold(Key::Right).step(40).snapshot();
    tap(play.restore(&start), &[OPEN]).hold(Key::Left).step(40).restore(&rightwards);
    assert_replays(tap(&mut play, &[REWIND]).step(1));
}

#[test]
fn the_ring_is_off_until_it_opens_and_then_holds_thirty_seconds() {
    let mut play = IDLE.start();
    assert_eq!(tap(play.step(100), &[OPEN, REWIND]).ticks(), 100);
    assert_eq!(tap(play.step(5900), &[REWIND; 200]).ticks(), 6000 - 119 * 15);
}

#[test]
fn a_game_that_cannot_be_rewound_says_so_once_it_opens() {
    let mut play = Script { init: |cx| cx.world.insert_resource(NoRewind::new(0u8)), ..IDLE }.start();
    assert_eq!(play.step(30).diagnostics(), [""; 0]);
    assert_eq!(tap(&mut play, &[OPEN, REWIND]).ticks(), 30);
    assert_says(play.diagnostics().concat(), &["NoRewind<u8>"]);
}

#[test]
fn a_game_that_turns_it_off_gets_its_keys() {
    let mut play = Harness::new(|_| Ok(Engine::new(Config::new("test", 64, 36).overlay(false), IDLE)));
    assert_eq!(tap(&mut play, &[OPEN, PAUSE]).advance(TICK * 5).ticks(), 5);
    assert_eq!(seen(&play)[0], (1, Event::KeyDown(OPEN)));
}
