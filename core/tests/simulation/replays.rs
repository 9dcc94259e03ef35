//! Recording, playback and bad replay files.

use phosphor2d::prelude::*;
use phosphor2d::testing::{Harness, Setup};
use phosphor2d::{Replay, WindowEvent};

use crate::fixtures::{IDLE, Walk, assert_says, panic_of, player, reseal, scratch_folder, walk};

/// 150 ticks, in which the player first walks at tick 71.
fn recorded(setup: &Setup) -> Harness {
    let mut play = setup.start();
    play.send(WindowEvent::Pointer(vec2(20.0, 30.0))).press(MouseButton::Left).press(Key::Space).step(66);
    play.hold(Key::Right).step(5).release(Key::Right).send(Event::PadMoved(1, PadAxis::LeftX, -0.37)).step(75);
    play
}

fn scaled(scaling: Scaling) -> Setup {
    Setup::new(move |_| Ok(Engine::new(Config::new("Walk", 64, 36).scaling(scaling), Walk { speed: 1.0 })))
}

fn played_back(setup: &Setup, replay: &Replay) -> Result<Harness> {
    let mut play = setup.start_replay(replay)?;
    play.try_step(replay.ticks()).map(|()| play)
}

#[test]
fn a_replay_file_brings_its_seed_flags_and_input_and_then_hands_over_the_controls() {
    let path = scratch_folder().join("a/b.replay");
    let original = recorded(&Setup::new(walk).seed(9).flag("speed", 2));
    original.recording().save(&path).unwrap();
    assert_eq!(Replay::open(&path).unwrap(), original.recording());
    let mut play = Harness::replay(walk, &path);
    assert_eq!((play.ticks(), play.state_hash()), (150, original.state_hash()));
    assert_eq!(play.recording(), original.recording());
    assert_eq!(player(play.click(vec2(3.0, 4.0))).y, 4.0);
}

#[test]
fn live_input_and_the_bot_are_ignored_during_playback() {
    let original = recorded(&Setup::new(walk));
    let with_bot = Setup::new(|args| Ok(walk(args)?.with_bot(|bot| bot.tap(Key::Space))));
    let mut play = with_bot.start_replay(&original.recording()).unwrap();
    assert_eq!(play.hold(Key::Left).step(150).state_hash(), original.state_hash());
}

#[test]
fn a_replay_plays_the_same_at_another_window_size_under_every_policy() {
    for scaling in [Scaling::Fit, Scaling::PixelPerfect, Scaling::Stretch, Scaling::Expand] {
        let mut original = recorded(&scaled(scaling).window(200, 72));
        original.resize(64, 100).press(Key::Space);
        let mut play = played_back(&scaled(scaling).window(333, 50), &original.recording()).unwrap();
        assert_eq!(play.state_hash(), original.state_hash(), "{scaling:?}");
        let height = if scaling == Scaling::Expand { 100.0 } else { 36.0 };
        assert_eq!(play.with_context(|cx| cx.screen.size()), vec2(64.0, height));
    }
}

#[test]
fn a_replay_from_when_the_game_expanded_cannot_resize_one_that_does_not() {
    let replay = scaled(Scaling::Expand).window(8000, 1).start().step(1).recording();
    let mut play = played_back(&scaled(Scaling::PixelPerfect), &replay).unwrap();
    assert_eq!(play.with_context(|cx| cx.screen.size()), vec2(64.0, 36.0));
}

#[test]
fn a_changed_game_opens_an_old_replay_and_names_the_first_checkpoint_that_diverges() {
    let path = scratch_folder().join("old.replay");
    recorded(&Setup::new(walk)).recording().save(&path).unwrap();
    let faster = |_: &Args| Ok(Engine::new(Config::new("Walk", 64, 36), Walk { speed: 1.5 }));
    let expected = ["diverges at the checkpoint of tick 120", "the one at tick 60 agreed"];
    assert_says(panic_of(|| Harness::replay(faster, &path)), &expected);
    assert_says(panic_of(|| Harness::replay(|_| IDLE.engine(), &path)), &["tick 60 (it is the first)"]);
}

#[test]
fn a_replay_outlives_the_games_title_and_flags() {
    let original = recorded(&Setup::new(walk).flag("retired", "yes"));
    let renamed = Setup::new(|_| Ok(Engine::new(Config::new("Stroll", 64, 36), Walk { speed: 1.0 })));
    let play = played_back(&renamed, &original.recording()).unwrap();
    assert_eq!(play.state_hash(), original.state_hash());
    assert_says(play.diagnostics().concat(), &["recorded in \"Walk\"", "\"Stroll\""]);
}

#[test]
fn each_kind_of_bad_file_says_which_it_is() {
    let path = scratch_folder().join("bad.replay");
    let good = recorded(&Setup::new(walk)).recording().encode();
    let changed = |index: usize, byte: u8, sealed: bool| {
        let mut file = good.clone();
        file[index] = byte;
        if sealed {
            reseal(&mut file);
        }
        file
    };
    let cases = [
        (Vec::new(), "empty"),
        (Image::new(1, 1, Color::RED).encode_png().unwrap(), "not a phosphor2d replay"),
        (changed(8, 3, true), "newer version"),
        (changed(8, 2, false), "damaged"),
        (changed(30, 0xaa, false), "damaged"),
        (changed(24, 99, true), "damaged"),
        ([&good[..], b"\n"].concat(), "damaged"),
    ];
    for (bytes, kind) in cases {
        std::fs::write(&path, bytes).unwrap();
        assert_says(Replay::open(&path).unwrap_err(), &["bad.replay", kind]);
    }
    (1..good.len()).for_each(|length| assert_says(Replay::decode(&good[..length]).unwrap_err(), &["truncated"]));
    std::fs::File::create(&path).unwrap().set_len(65 << 20).unwrap();
    assert_says(Replay::open(&path).unwrap_err(), &["limit of 64 MB"]);
    std::fs::remove_file(&path).unwrap();
    assert_says(Replay::open(&path).unwrap_err(), &["cannot open the replay", "bad.replay"]);
}

#[test]
fn an_optional_record_from_a_later_release_is_skipped() {
    let replay = recorded(&Setup::new(walk)).recording();
    let mut file = [&replay.encode()[..], &[200, 3, 1, 2, 3]].concat();
    reseal(&mut file);
    assert_eq!(Replay::decode(&file), Ok(replay));
}

#[test]
fn mutated_replays_are_refused_or_play_without_a_panic() {
    let good = include_bytes!("../fixtures/formats/version-1.replay");
    let mut rng = Rng::new(4);
    let mut opened = 0u32;
    for _ in 0..6000 {
        let mut file = good.to_vec();
        for _ in 0..rng.range(1..4u32) {
            let index = rng.range(0..file.len());
            let byte = rng.bits() as u8;
            match rng.range(0..6u32) {
                0 => _ = file.remove(index),
                1 => _ = file.splice(index..index, vec![byte; rng.range(1..12usize)]),
                _ => file[index] = byte,
            }
        }
        assert_eq!(Replay::decode(&file).is_ok(), file == good);
        reseal(&mut file);
        let Ok(replay) = Replay::decode(&file) else { continue };
        assert_eq!(Replay::decode(&replay.encode()).as_ref(), Ok(&replay));
        let mut play = Setup::new(crate::formats::frozen_game).start_replay(&replay).unwrap();
        opened += 1;
        if let Err(error) = play.try_step(replay.ticks().min(200)) {
            assert_says(error, &["the replay"]);
        }
        if opened.is_multiple_of(8) {
            play.screenshot();
        }
    }
    assert!(opened > 500, "only {opened} got past the decoder");
}

#[test]
fn an_hour_of_busy_keyboard_play_takes_under_a_megabyte() {
    let mut play = Harness::new(walk);
    let mut rng = Rng::new(2);
    // Six presses a second, while a held key repeats and types 30 times a second.
    for _ in 0..3600 * 6 {
        let key = *rng.pick(&[Key::W, Key::A, Key::S, Key::D]).unwrap();
        (0..5).for_each(|_| _ = play.hold(key).type_text("w").step(2));
        play.release(key);
    }
    let size = play.recording().encode().len();
    assert_eq!(play.ticks(), 3600 * 60);
    assert!(size < 1_000_000, "{size} bytes");
}
