//! The title, the options, the pause menu and the high scores.

use phosphor2d::backend::WindowCommand;
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d_demo::settings::Settings;
use phosphor2d_demo::shooter::enemies::Enemy;
use phosphor2d_demo::ui::ending::Ending;
use phosphor2d_demo::ui::pause::Pause;
use phosphor2d_physics::RigidBody;

use crate::{lose_with, scene};

fn enemies(play: &Harness) -> Vec<Transform> {
    play.world().read::<&Transform>().with::<Enemy>().copied().collect()
}

fn effects(play: &mut Harness) -> Vec<&'static str> {
    play.with_context(|cx| cx.effects.chain.iter().map(Effect::name).collect())
}

#[test]
fn the_title_shows_the_backend_and_the_controls_of_the_device_in_use_alone() {
    let mut play = scene("title").start();
    let mut shown = |event| {
        let texts = play.send(event).step(1).assert_text("headless").texts();
        ["Space", "A", "Drag, or the button"].map(|hint| texts.iter().any(|text| text == hint))
    };
    assert_eq!(shown(Event::PadConnected(0)), [true, false, false]);
    assert_eq!(shown(Event::PadDown(0, PadButton::North)), [false, true, false]);
    assert_eq!(shown(Event::TouchDown(0, Vec2::ONE)), [false, false, true]);
}

#[test]
fn the_keyboard_the_pointer_and_a_gamepad_can_each_start_the_runner() {
    let ways: [fn(&mut Harness) -> &mut Harness; 3] = [
        |play| play.press(Key::Down).press(Key::Enter),
        |play| play.click_on("Play Runner"),
        |play| play.press(PadButton::Down).press(PadButton::South),
    ];
    for choose in ways {
        assert_eq!(choose(&mut scene("title").start()).step_seconds(0.5).scene_names(), ["Runner"]);
    }
}

#[test]
fn each_device_alone_can_work_every_menu() {
    /// Chooses the item with this label, which is so many items below the focus.
    type Choose = fn(&mut Harness, &str, usize);
    let devices: [Choose; 4] = [
        |play, _, below| _ = (0..below).fold(play, |play, _| play.press(Key::Down)).press(Key::Enter),
        |play, _, below| _ = (0..below).fold(play, |play, _| play.press(PadButton::Down)).press(PadButton::South),
        |play, label, _| _ = play.click_on(label),
        |play, label, _| _ = play.tap_on(label),
    ];
    for choose in devices {
        let mut play = scene("shooter").start();
        let go = |play: &mut Harness, label: &str, below: usize| {
            choose(play, label, below);
            play.step_seconds(0.6).scene_names().join(" ")
        };
        assert_eq!(go(play.press("pause"), "Options", 1), "Shooter Pause Options");
        go(&mut play, "Bloom", 2);
        assert_eq!(effects(&mut play), ["monitor"]);
        assert_eq!(go(&mut play, "Back", 6), "Shooter Pause");
        assert_eq!(go(&mut play, "Resume", 3), "Shooter");
        lose_with(&mut play, 10);
        assert_eq!(go(&mut play, "Title", 1), "Title");
        assert_eq!(go(&mut play, "High Scores", 5), "Title HighScoreScreen");
        assert_eq!(go(&mut play, "Back", 0), "Title");
    }
}

#[test]
fn the_title_leads_to_every_game_and_back_even_from_a_run_that_began_in_the_shooter() {
    let mut play = scene("shooter").start();
    for (label, name) in [("Physics Toy", "Playground"), ("Play Horde", "Night"), ("Play Shooter", "Shooter")] {
        play.press("pause").step(1).click_on("Title").step(40).click_on(label).step(100);
        assert_eq!(play.scene_names(), [name]);
        let is_moving = play.world().read::<&RigidBody>().any(|body| body.velocity != Vec2::ZERO);
        assert_eq!(is_moving, name == "Playground");
        assert_eq!(play.press("pause").step(1).click_on("Restart").step(40).scene_names(), [name]);
    }
    assert_eq!(play.diagnostics(), [""; 0]);
}

#[test]
fn quit_ends_the_game() {
    assert!(!scene("title").start().press(Key::Up).press(Key::Enter).is_running());
}

#[test]
fn options_take_effect_and_are_there_at_the_next_start() {
    let mut play = scene("title").start();
    play.click_on("Options").assert_text("OPTIONS");
    play.press(Key::Left).press(Key::Down).press(Key::Down).press(Key::Enter).click_on("Fullscreen");
    assert_eq!((play.with_context(|cx| cx.audio.music_volume()), effects(&mut play)), (0.5, vec!["monitor"]));

    let again = scene("title").save("settings", play.saved("settings").unwrap().clone()).start();
    let expected = Settings { music: 0.5, sounds: 0.8, effects: [false, true, false, false], fullscreen: true };
    assert_eq!(again.shared().get(), Some(&expected));
}

#[test]
fn the_fullscreen_option_follows_what_the_system_has_done() {
    let mut play = scene("title").start();
    play.click_on("Options").click_on("Fullscreen").send(Event::Fullscreen(false)).step(1);
    play.engine().take_window_commands();
    assert_eq!(play.click_on("Fullscreen").engine().take_window_commands(), [WindowCommand::Fullscreen(true)]);
}

#[test]
fn a_rebound_key_plays_both_games_at_the_next_start_until_the_defaults_are_put_back() {
    let mut play = scene("title").start();
    play.click_on("Options").click_on("Controls").click_on("Fire, jump").press(Key::D).assert_text("D");
    let uses = |play: &Harness, game: &str, sound: &str| {
        let mut again = scene(game).save("controls", play.saved("controls").unwrap().clone()).start();
        let played = !again.step(10).hold(Key::D).step(2).played(sound).is_empty();
        (played, again.with_context(|cx| cx.input.axis("x")))
    };
    assert_eq!([uses(&play, "shooter", "sound/shoot.wav"), uses(&play, "runner", "sound/jump.wav")], [(true, 0.0); 2]);
    assert_eq!(uses(play.click_on("Defaults"), "runner", "sound/jump.wav"), (false, 1.0));
}

#[test]
fn the_number_keys_toggle_the_four_effects() {
    let mut play = scene("shooter").start();
    assert_eq!(effects(&mut play), ["bloom", "monitor"]);
    assert_eq!(effects(play.press(Key::Digit4).press(Key::Digit3)), ["bloom", "monitor", "glitch", "inversion"]);
    assert_eq!(effects(play.press(Key::Digit1).press(Key::Digit2)), ["glitch", "inversion"]);
}

#[test]
fn pausing_freezes_the_game_and_resuming_goes_on_from_there() {
    let mut play = scene("shooter").start();
    let one_tick_on = enemies(scene("shooter").start().step(201));
    play.step(200).press("pause").step_seconds(5.0).assert_text("PAUSED");
    play.hold("pause").step(1);
    assert_eq!(enemies(&play), one_tick_on);
    assert_ne!(enemies(play.step(1)), one_tick_on);
}

#[test]
fn turning_to_another_window_pauses() {
    assert!(scene("runner").start().send(Event::FocusLost).step(1).is_in::<Pause>());
}

#[test]
fn the_high_score_table_keeps_the_best_five_in_order() {
    let mut old = SaveData::default();
    old.set("shooter", [900, 700, 500, 300, 100]).set("runner", [42]);
    let setup = scene("shooter").save("high-scores", old);

    let mut play = setup.start();
    lose_with(&mut play, 600);
    assert_eq!(play.scene::<Ending>().table.newest, Some(2));
    let saved = play.saved("high-scores").unwrap();
    assert_eq!((saved.get("shooter"), saved.get("runner")), (Some(vec![900, 700, 600, 500, 300]), Some(vec![42])));

    play.press(Key::Escape).step_seconds(0.6).click_on("High Scores");
    play.assert_text("HIGH SCORES").assert_text("600").assert_text("42");

    let mut play = setup.start();
    lose_with(&mut play, 100);
    assert_eq!(play.scene::<Ending>().table.newest, None);
}
