//! Generated play-throughs of the menus, by each device alone.

use std::collections::BTreeSet;

use phosphor2d::DrawKind;
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

use crate::scene;

const SCREEN_SIZE: Vec2 = phosphor2d_demo::SCREEN.max;

/// Each screen, with its controls.
const SCREENS: [(&str, &[&str]); 7] = [
    (
        "Title",
        &[
            "Play Shooter",
            "Play Runner",
            "Play Horde",
            "Physics Toy",
            "Co-op Shooter",
            "High Scores",
            "Options",
            "Quit",
        ],
    ),
    ("Coop", &["Two Players Here", "Host Online", "Address", "Join Online", "Back"]),
    ("HighScoreScreen", &["Back"]),
    ("Options", &["Music", "Sounds", "Bloom", "Monitor", "Glitch", "Inversion", "Fullscreen", "Controls", "Back"]),
    ("Rebinding", &["Left", "Right", "Up", "Down", "Fire, jump", "Pause", "Defaults", "Back"]),
    ("Pause", &["Resume", "Options", "Restart", "Title"]),
    ("Ending", &["Play Again", "Title"]),
];

/// Makes one random move, which either chooses something or only looks around.
type Hand = fn(&mut Harness, &mut Rng, bool);

fn press_one(play: &mut Harness, rng: &mut Rng, chooses: bool, buttons: [Button; 6]) {
    let [up, down, left, right, confirm, back] = buttons;
    let among =
        if chooses { [confirm, confirm, confirm, confirm, confirm, back] } else { [up, down, down, down, left, right] };
    let button = *rng.pick(&among).unwrap();
    play.hold(button).step(rng.range(1..4)).release(button).step(1);
}

/// Mostly a point on some text, and sometimes anywhere.
fn somewhere(play: &mut Harness, rng: &mut Rng) -> Vec2 {
    let texts = play.draw_commands().into_iter().filter(|command| matches!(command.kind, DrawKind::Text { .. }));
    let places: Vec<Rect> =
        texts.map(|command| command.bounds).chain([Rect::from_corner(Vec2::ZERO, SCREEN_SIZE)]).collect();
    let place = *rng.pick(&places).unwrap();
    rng.point_in(place)
}

/// Plays from a lost game, a paused one and the title, until the focus has been on every control.
fn wander(pause: fn(&mut Harness), hand: Hand) {
    let mut unseen: BTreeSet<(&str, &str)> =
        SCREENS.iter().flat_map(|&(screen, controls)| controls.iter().map(move |&name| (screen, name))).collect();
    let has_unseen = |unseen: &BTreeSet<(&str, &str)>, name: &str| unseen.iter().any(|&(screen, _)| screen == name);
    for seed in 0..200 {
        let mut rng = Rng::new(seed);
        let [lost, paused] = ["Ending", "Pause"].map(|screen| has_unseen(&unseen, screen));
        let mut play = scene(if lost || paused { "shooter" } else { "title" }).seed(seed).start();
        if lost {
            play.run_until("the ending", 7200, |play| !play.controls().is_empty());
        } else if paused {
            pause(play.step(1));
        }
        for _ in 0..150 {
            let screen = play.step(1).scene_names().last().unwrap().to_string();
            let Some((_, listed)) = SCREENS.iter().find(|(name, _)| *name == screen && play.is_running()) else {
                break;
            };
            // A screen that has only just come has had no tick yet.
            if play.controls().is_empty() {
                play.step(1);
            }
            assert_eq!(play.controls(), *listed, "with seed {seed}");
            let focus = play.focused().unwrap_or_else(|| panic!("{screen} has lost the focus, with seed {seed}"));
            unseen.retain(|&control| control != (&screen, focus));
            let chooses = rng.chance(if has_unseen(&unseen, &screen) { 0.03 } else { 0.25 });
            hand(&mut play, &mut rng, chooses);
        }
        assert_eq!(play.diagnostics(), [""; 0]);
        play.assert_deterministic();
        if unseen.is_empty() {
            return;
        }
    }
    panic!("the focus never reached {unseen:?}");
}

#[test]
fn by_keys() {
    const KEYS: [Key; 6] = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Enter, Key::Escape];
    wander(
        |play| _ = play.press(Key::Escape),
        |play, rng, chooses| press_one(play, rng, chooses, KEYS.map(Button::from)),
    );
}

#[test]
fn by_gamepad() {
    let hand: Hand = |play, rng, chooses| {
        let [left, right, south, east] =
            [PadButton::Left, PadButton::Right, PadButton::South, PadButton::East].map(Button::from);
        press_one(
            play,
            rng,
            chooses,
            [PadButton::Up.into(), Button::PadPositive(PadAxis::LeftY), left, right, south, east],
        );
    };
    wander(|play| _ = play.press(PadButton::Start), hand);
}

#[test]
fn by_pointer() {
    let hand: Hand = |play, rng, chooses| {
        let at = somewhere(play, rng);
        play.move_pointer(at).step(1);
        if chooses {
            play.press(MouseButton::Left);
        }
    };
    wander(|play| _ = play.press(MouseButton::Right), hand);
}

#[test]
fn by_touch() {
    let hand: Hand = |play, rng, chooses| {
        let [from, to] = [(); 2].map(|()| somewhere(play, rng));
        play.touch(0, from).step(1).touch(0, if chooses { from } else { to }).step(1).lift(0).step(1);
    };
    wander(|play| _ = play.tap(SCREEN_SIZE / 2.0).tap_on("II"), hand);
}

#[test]
fn both_games_are_played_paused_and_left_by_touch_alone() {
    let mut play = scene("title").start();
    play.tap_on("Play Shooter").step(40);
    let start = crate::ship_position(&play);
    play.touch(0, start + Vec2::X * 100.0).step(20);
    assert!(crate::ship_position(&play).x > start.x + 20.0 && !play.played("sound/shoot.wav").is_empty());
    play.touch(1, vec2(614.0, 54.0)).step(1).lift(0).lift(1).step(1).tap_on("Title").step(40);

    play.tap_on("Play Runner").step(40).tap_on("Skip").step(2);
    let hero = play.entity::<phosphor2d_demo::runner::hero::Hero>();
    let start = crate::position(&play, hero);
    let moved = crate::position(play.touch(0, vec2(110.0, 292.0)).touch(1, vec2(572.0, 292.0)).step(15), hero) - start;
    assert!(moved.x > 10.0 && moved.y < -20.0, "{moved}");
    play.lift(0).lift(1).step(1).tap_on("II").tap_on("Title").step(40);
    assert_eq!(play.scene_names(), ["Title"]);
    play.assert_deterministic();
}
