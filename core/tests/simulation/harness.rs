//! What the harness says when a test fails, and screenshot tests.

use phosphor2d::prelude::*;
use phosphor2d::testing::{Harness, Setup, check_agreement, check_screenshot};

use crate::fixtures::{IDLE, Player, Walk, assert_says, has_variable, panic_of, player, scratch_folder, walk};

#[test]
fn a_setup_gives_the_game_its_flags_seed_and_window() {
    let setup = Setup::new(walk).flag("--speed", 3).window(128, 72);
    let mut play = setup.start();
    assert_eq!(player(play.hold(Key::Right).step_seconds(0.1)).x, 26.0);
    assert_eq!(play.screenshot().size(), uvec2(128, 72));
    assert_ne!(setup.start().state_hash(), setup.clone().seed(1).start().state_hash());
    assert_says(panic_of(|| setup.flag("speed", "fast").start()), &["did not start", "--speed cannot be \"fast\""]);
}

#[test]
fn run_until_stops_at_the_first_tick_that_will_do() {
    let mut play = Harness::new(walk);
    assert_eq!(play.hold(Key::Right).run_until("arrival", 12, |play| player(play).x >= 20.0).ticks(), 12);
}

#[test]
fn a_failure_says_what_was_expected_when_and_what_was_there() {
    let mut play = Harness::new(walk);
    play.world_mut().spawn((Transform::IDENTITY, Text::new("").size(8.0), Score(5)));
    let scenery = ["at tick 12", "[\"Walk\"]", "Score: 5", "2 Transform"];
    let message = panic_of(|| _ = play.step(2).run_until("victory", 10, |_| false));
    assert_says(&message, &["expected victory within 10 ticks of tick 2"]);
    assert_says(&message, &scenery);
    assert_says(panic_of(|| _ = play.single::<Transform>()), &["one entity with `Transform`, and found 2"]);
    assert_says(panic_of(|| _ = play.get::<Lives>(play.entity::<Player>())), &["`Lives`, and it has none"]);
    assert_says(panic_of(|| _ = play.assert_text("Score: 5").assert_text("Won")), &["\"Won\"", "[\"Score: 5\"]"]);
    assert_says(panic_of(|| _ = play.scene::<crate::fixtures::Script>()), &["expected the scene `Script`"]);
    assert_says(panic_of(|| _ = play.hold("jump")), &["jump", "binding"]);
    play.send(Event::CloseRequested);
    assert_says(panic_of(|| _ = play.run_until("victory", 10, |_| false)), &["at tick 13: the game has ended"]);
}

#[test]
fn a_text_must_match_a_whole_string_or_line() {
    let mut play = Harness::new(walk);
    play.world_mut().spawn((Transform::IDENTITY, Text::new("Won\nScore: 100").size(8.0)));
    play.assert_text("Score: 100").assert_text("Won\nScore: 100");
    assert_says(panic_of(|| _ = play.assert_text("Score: 1")), &["expected the text \"Score: 1\""]);
}

#[test]
fn one_of_the_engines_flags_is_not_taken_for_the_games() {
    assert_says(panic_of(|| Setup::new(walk).flag("seed", 5)), &["--seed", "`Setup::seed`"]);
}

#[test]
fn the_world_under_a_pushed_scene_can_be_read() {
    let mut play = Harness::new(walk);
    play.with_context(|cx| cx.scenes.push(IDLE));
    assert_eq!([play.count::<Player>(), play.world_of::<Walk>().count::<Player>()], [0, 1]);
}

#[test]
fn a_replays_input_still_plays_in_a_game_whose_hashes_have_changed() {
    let path = scratch_folder().join("walk.replay");
    let mut first = Harness::new(walk);
    first.hold(Key::Right).step(70).recording().save(&path).unwrap();
    let changed = |args: &Args| Ok(walk(args)?.hash_component::<Transform>());
    assert_says(panic_of(|| Harness::replay(changed, &path)), &["diverges"]);
    assert_eq!(player(&Harness::replay_input(changed, &path)), player(&first));
}

#[test]
fn a_game_that_panics_in_a_test_leaves_a_replay_that_panics_again() {
    let name = "harness--a_game_that_panics_in_a_test_leaves_a_replay_that_panics_again.replay";
    let path = std::env::current_exe().unwrap().ancestors().nth(3).unwrap().join("phosphor2d").join(name);
    let _ = std::fs::remove_file(&path);
    assert_says(panic_of(|| _ = Harness::new(walk).step(70).press(Key::P)), &["the planted panic"]);
    assert_says(panic_of(|| Harness::replay(walk, &path)), &["the planted panic"]);
}

#[test]
fn a_missing_baseline_fails_and_names_the_command_that_accepts_it() {
    if !has_variable("PHOSPHOR2D_ACCEPT", "0") {
        return;
    }
    let folder = scratch_folder();
    let picture = Harness::new(walk).screenshot();
    let error = check_screenshot(&picture, folder.join("walk.png")).unwrap_err();
    assert_says(error, &["no baseline", "walk.new.png", "PHOSPHOR2D_ACCEPT=1 cargo test", "a_missing_baseline_fails"]);
    assert_eq!(Image::open(folder.join("walk.new.png")).unwrap(), picture);
    assert!(!folder.join("walk.png").exists());
}

#[test]
fn a_shift_of_one_pixel_fails_and_is_marked_in_a_difference_image() {
    if !has_variable("PHOSPHOR2D_ACCEPT", "0") {
        return;
    }
    let folder = scratch_folder();
    let mut play = Harness::new(walk);
    let baseline = folder.join("walk.png");
    play.screenshot().save(&baseline).unwrap();
    let error = check_screenshot(&play.press(Key::Right).screenshot(), &baseline).unwrap_err();
    assert_says(error, &["8 pixels differ", "walk.diff.png", "walk.new.png"]);
    let difference = Image::open(folder.join("walk.diff.png")).unwrap();
    assert_eq!([6, 8, 10].map(|x| difference.pixel(x, 18) == Color::MAGENTA), [true, false, true]);

    check_screenshot(&play.press(Key::Left).screenshot(), &baseline).unwrap();
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1, "a pass clears the leftovers away");
    assert_says(check_screenshot(&play.resize(32, 18).screenshot(), &baseline).unwrap_err(), &["64", "32"]);
}

#[test]
fn accepting_writes_the_baseline() {
    if !has_variable("PHOSPHOR2D_ACCEPT", "1") {
        return;
    }
    let baseline = scratch_folder().join("new/walk.png");
    let mut play = Harness::new(walk);
    for _ in 0..2 {
        let picture = play.press(Key::Right).screenshot();
        check_screenshot(&picture, &baseline).unwrap();
        assert_eq!(Image::open(&baseline).unwrap(), picture);
    }
}

#[test]
fn agreement_allows_rounding_and_not_a_lost_bullet() {
    let grey = |level: u8| Image::new(200, 200, Color::rgb(level, level, level));
    assert_eq!(check_agreement(&grey(100), &grey(103)), Ok(()));
    assert_says(check_agreement(&grey(100), &grey(104)).unwrap_err(), &["40000 of 40000"]);
    let on_a_corner_of_four_blocks = |x: u32, y: u32| (6..10).contains(&x) && (6..10).contains(&y);
    let bullet = Image::from_fn(200, 200, |x, y| [Color::BLACK, Color::RED][on_a_corner_of_four_blocks(x, y) as usize]);
    assert_says(check_agreement(&grey(0), &bullet).unwrap_err(), &["in the block"]);
}
