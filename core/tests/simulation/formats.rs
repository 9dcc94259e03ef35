//! Files in released formats. Neither they nor the game and the numbers here may ever change: see
//! `docs/formats.md`.

use phosphor2d::Replay;
use phosphor2d::prelude::*;
use phosphor2d::testing::Setup;

use crate::machine::{Disk, Run};

const REPLAY: &[u8] = include_bytes!("../fixtures/formats/version-1.replay");
const SAVE: &[u8] = include_bytes!("../fixtures/formats/version-1.save");
const FINAL_HASH: u64 = 0x4251_3c45_05e0_4213;

/// One of each kind, from tick 2 on, one every other tick.
const EVENTS: [Event; 17] = [
    Event::KeyDown(Key::Right),
    Event::KeyRepeat(Key::Right),
    Event::KeyUp(Key::Right),
    Event::Text('語'),
    Event::PointerMoved(vec2(12.5, -3.0)),
    Event::MouseDown(MouseButton::Middle),
    Event::MouseUp(MouseButton::Middle),
    Event::Wheel(vec2(0.5, -2.0)),
    Event::PadConnected(3),
    Event::PadDown(3, PadButton::North),
    Event::PadUp(3, PadButton::North),
    Event::PadMoved(3, PadAxis::RightY, -0.75),
    Event::FocusLost,
    Event::FocusGained,
    Event::Resized(vec2(96.0, 36.0)),
    Event::CloseRequested,
    Event::PadDisconnected(3),
];

/// Folds every input, its flag and its saves into the state hash.
#[derive(Clone, Debug)]
struct Frozen {
    level: i64,
    typed: String,
    saves: [Option<SaveData>; 2],
}

impl Scene for Frozen {
    fn init(&mut self, cx: &mut Context) -> Result {
        self.saves = [cx.saves.load("profile")?, cx.saves.load("absent")?];
        cx.input.bind_axis("x", Key::Left, Key::Right).bind_stick("y", PadAxis::RightY);
        let root = cx.world.spawn((Transform::IDENTITY, Score(self.level), Lives::new(3)));
        cx.world.spawn_child(root, (Transform::xy(1.0, 2.0).rotated(0.5),)).map(drop)
    }

    fn handle_event(&mut self, cx: &mut Context, _: Event) -> Result {
        cx.window.cancel_close();
        cx.world.spawn((Transform::xy(cx.rng.unit(), cx.time.tick() as f32),));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        self.typed += cx.input.text();
        let held = [cx.input.held(MouseButton::Middle), cx.input.held(PadButton::North), cx.input.focused()];
        for (mut transform, mut score) in cx.world.query::<(&mut Transform, &mut Score)>() {
            transform.position += vec2(cx.input.axis("x"), cx.input.axis("y")) + cx.input.pointer() + cx.input.wheel();
            transform.scale = cx.screen.size();
            held.iter().for_each(|&held| score.0 = score.0.wrapping_mul(3).wrapping_add(held.into()));
        }
        Ok(())
    }

    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.typed).add(&self.saves);
    }
}

pub fn frozen_game(args: &Args) -> Result<Engine> {
    let level = args.parse("level").ok().flatten().unwrap_or(0);
    let scene = Frozen { level, typed: String::new(), saves: [None, None] };
    Ok(Engine::new(Config::new("Frozen", 64, 36).scaling(Scaling::Expand), scene))
}

/// One of each kind of value.
fn profile() -> SaveData {
    let mut data = SaveData::default();
    data.set_version(3).set("no", false).set("yes", true).set("large", u64::MAX).set("negative", -5);
    data.set("float", 0.25).set("text", "Zoë").set("bytes", [1u8, 2, 255]).set("lists", [vec![1, -2], vec![]]);
    data
}

fn record() -> Replay {
    let mut play = Setup::new(frozen_game).seed(2024).flag("level", 7).save("profile", profile()).start();
    EVENTS.into_iter().for_each(|event| _ = play.step(1).send(event).step(1));
    play.step(96).recording()
}

#[test]
fn a_version_1_replay_opens_whole() {
    let replay = Replay::decode(REPLAY).unwrap();
    assert_eq!((replay.seed(), replay.ticks()), (2024, 130));
    assert!(EVENTS.into_iter().zip(1..).all(|(event, turn)| replay.events().contains(&(2 * turn, event))));
    assert_eq!(replay, record());
}

#[test]
fn a_version_1_replay_plays_to_its_pinned_hash() {
    let mut play = Setup::new(frozen_game).start_replay(&Replay::decode(REPLAY).unwrap()).unwrap();
    assert_eq!(play.step(130).state_hash(), FINAL_HASH);
    assert_eq!(play.saved("profile"), Some(&profile()));
}

#[test]
fn a_version_1_replay_with_a_reload_record_stops_there() {
    let mut file = [REPLAY, &[6, 7, 40, 5], b"a.tmx"].concat();
    crate::fixtures::reseal(&mut file);
    let mut play = Setup::new(frozen_game).start_replay(&Replay::decode(&file).unwrap()).unwrap();
    crate::fixtures::assert_says(play.try_step(130).unwrap_err(), &["stops after tick 40: a.tmx was reloaded"]);
}

#[test]
fn a_version_1_save_opens_whole() {
    let init = |cx: &mut Context| crate::fixtures::note(cx.saves.load("profile") == Ok(Some(profile())));
    let game = |_: &Args| crate::fixtures::Script { init, ..crate::fixtures::IDLE }.engine();
    Run::new("--ticks 1").disk(&Disk::holding("profile", SAVE)).launch(game);
    assert_eq!(crate::fixtures::notes(), ["true"]);
}

#[test]
fn keys_and_buttons_keep_their_codes() {
    fn assert_starts<T: std::fmt::Debug + Copy>(all: &[T], code: fn(T) -> u8, names: &str) {
        for (expected, name) in names.split_whitespace().enumerate() {
            assert_eq!((format!("{:?}", all[expected]), code(all[expected])), (name.to_owned(), expected as u8));
        }
    }
    let keys = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z Digit0 Digit1 Digit2 Digit3 Digit4 Digit5
        Digit6 Digit7 Digit8 Digit9 F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Left Right Up Down Space Enter Escape Tab
        Backspace Delete Insert Home End PageUp PageDown LeftShift RightShift LeftControl RightControl LeftAlt
        RightAlt LeftSuper RightSuper CapsLock Minus Equal LeftBracket RightBracket Backslash Semicolon Apostrophe
        Grave Comma Period Slash Keypad0 Keypad1 Keypad2 Keypad3 Keypad4 Keypad5 Keypad6 Keypad7 Keypad8 Keypad9
        KeypadAdd KeypadSubtract KeypadMultiply KeypadDivide KeypadDecimal KeypadEnter Pause PrintScreen Menu";
    let buttons =
        "South East West North Left Right Up Down LeftShoulder RightShoulder LeftStick RightStick Start Select Guide";
    assert_starts(Key::ALL, |key| key as u8, keys);
    assert_starts(MouseButton::ALL, |button| button as u8, "Left Right Middle Back Forward");
    assert_starts(PadButton::ALL, |button| button as u8, buttons);
    assert_starts(PadAxis::ALL, |axis| axis as u8, "LeftX LeftY RightX RightY LeftTrigger RightTrigger");
}
