//! The command line, exit statuses and the files that a run writes.

use std::time::Duration;

use phosphor2d::backend::WindowSettings;
use phosphor2d::prelude::*;
use phosphor2d::testing::{Harness, Setup};
use phosphor2d::{Flag, Launcher, Replay, WindowEvent};

use crate::fixtures::{IDLE, Script, TICK, assert_says, has_variable, note, notes, panic_of, scratch_folder, walk};
use crate::machine::{RANDOM_SEED, Run};

fn quoted_hash(play: &Harness) -> String {
    format!("\"{:016x}\"", play.state_hash())
}

#[test]
fn help_lists_every_flag_and_builds_no_game() {
    let report = Run::new("--help").launch(|_| unreachable!());
    assert_eq!(report.status, 0);
    let flags = "--backend window|broken|headless,--size WxH,--fullscreen,--no-vsync,--seed N,--ticks N,\
                       --unpaced,--effects,--screenshot,--capture,--record,--replay,--stats,--speed N,calm|wild,MAP";
    assert_says(report.output, &flags.split(',').collect::<Vec<&str>>());
}

#[test]
fn a_wrong_flag_or_value_exits_2_and_lists_what_is_valid() {
    let cases = [
        ("--sped 2", "--speed N"),
        ("a b", "the valid flags"),
        ("--backend vulkan", "window, broken, headless"),
        ("--mood sad", "calm, wild"),
        ("--effects bloom,blur", "glitch"),
        ("--size 0x5", "1280x720"),
        ("--size 99999x5", "1280x720"),
        ("--ticks -1", "--ticks cannot be \"-1\""),
        ("--seed", "a value is missing"),
        ("--stats=yes", "--stats"),
        ("--speed fast", "--speed cannot be \"fast\""),
    ];
    for (command_line, hint) in cases {
        let report = Run::new(command_line).launch(walk);
        assert_eq!((report.status, report.window.is_none()), (2, true), "{command_line}");
        assert_says(report.log, &[hint]);
    }
}

#[test]
fn the_game_gets_its_own_flags_and_no_others() {
    Run::new("--mood=wild caves --ticks 0 --seed 3").launch(|args| {
        note(format!("{:?}", ["mood", "map", "speed", "seed"].map(|name| args.get(name))));
        walk(args)
    });
    assert_eq!(notes(), [r#"[Some("wild"), Some("caves"), None, None]"#]);
}

#[test]
fn a_games_flag_wins_over_a_standard_one_that_is_not_reserved() {
    let launcher = || Launcher::new().flag(Flag::switch("dump", "Start in the dump."));
    let report = Run::new("--dump --ticks 1").launch_with(launcher(), |args| {
        note(args.has("dump"));
        walk(args)
    });
    assert_eq!((report.status, report.files.len(), notes()), (0, 0, vec!["true".to_owned()]));
    assert_eq!(Run::new("--help").launch_with(launcher(), walk).output.matches("--dump").count(), 1);
    assert!(Setup::new(walk).switch("dump").start().is_running());

    let reserved = Launcher::new().flag(Flag::switch("seed", "Plant one."));
    assert_says(panic_of(|| Run::new("").launch_with(reserved, walk)), &["--seed is one of the engine's own"]);
}

#[test]
fn two_dumps_differ_in_just_the_lines_of_what_differs() {
    let dump = |speed: u32| {
        let run = Run::new(&format!("--unpaced --ticks 4 --speed {speed} --dump a")).at(1, Event::KeyDown(Key::Right));
        String::from_utf8(run.launch(walk).files["a"].clone()).unwrap()
    };
    let (slow, fast) = (dump(1), dump(2));
    let differences: Vec<&str> = fast.lines().filter(|line| !slow.contains(line)).collect();
    assert_eq!(differences.len(), 2, "{fast}");
    assert_says(differences[0], &["scene 0: Entity(1v1) Transform = ", "Vec2(16.0, 18.0)"]);
    assert_eq!(differences[1], "scene 0: the scene = Walk { speed: 2.0 }");
}

#[test]
fn the_variable_chooses_the_backend_unless_the_flag_does() {
    if has_variable("PHOSPHOR2D_BACKEND", "headless") {
        assert_eq!(Run::new("--stats --ticks 1").launch(walk).stat("backend"), "\"headless\"");
        assert_eq!(Run::new("--stats --ticks 1 --backend window").launch(walk).stat("backend"), "\"window\"");
    }
}

#[test]
fn what_cannot_work_exits_1_with_one_message_before_any_window_opens() {
    let cases = [
        ("--backend broken --seed 1", "there is no display"),
        ("--record locked/a", "cannot write locked/a"),
        ("--replay absent", "cannot open the replay absent: no such file"),
        ("--replay junk", "cannot open the replay junk: it is not a phosphor2d replay"),
    ];
    for (command_line, message) in cases {
        let report = Run::new(command_line).file("junk", b"junk").launch(walk);
        assert_eq!((report.status, report.log.as_str(), report.window.is_none()), (1, message, true));
    }
}

#[test]
fn a_file_that_cannot_be_written_at_the_end_exits_1_and_the_others_are_written() {
    let report = Run::new("--ticks 2 --record full/a --screenshot b.png").launch(walk);
    assert_eq!((report.status, report.files.contains_key("b.png")), (1, true));
    assert_says(report.log, &["no room for full/a"]);
}

#[test]
fn stats_are_one_line_of_json_after_600_headless_ticks_with_seed_0() {
    let game = |_: &Args| {
        let render = |canvas: &mut Canvas| canvas.fill(Color::RED);
        Script { init: |cx| cx.diagnostics.report("a \"b\"\\\n"), render, ..IDLE }.engine()
    };
    let expected = format!(
        r#"{{"backend":"headless","renderer":"cpu","ticks":600,"frames":1,"state_hash":{},"entities":0,"draw_calls":{},"diagnostics":["a \"b\"\\\u000a"]}}"#,
        quoted_hash(Harness::new(game).step(600)),
        Harness::new(game).engine().frame().unwrap().draw_calls(),
    );
    let report = Run::new("--backend headless --stats").launch(game);
    assert_eq!((report.status, report.output), (0, expected));
}

#[test]
fn a_window_gets_a_random_seed_that_is_logged_unless_one_is_given() {
    let random = Run::new("--ticks 1 --stats").launch(walk);
    assert_eq!(random.log, format!("seed {RANDOM_SEED}"));
    assert_eq!(random.stat("state_hash"), quoted_hash(Setup::new(walk).seed(RANDOM_SEED).start().step(1)));
    let given = Run::new("--ticks 1 --stats --seed 5").launch(walk);
    assert_eq!(given.stat("state_hash"), quoted_hash(Setup::new(walk).seed(5).start().step(1)));
}

#[test]
fn the_window_follows_the_game_and_then_the_flags() {
    let settings = |flags: &str| {
        let report = Run::new(flags).at(1, Event::CloseRequested).launch(walk);
        let WindowSettings { title, size, exact, fullscreen, vsync, .. } = report.window.unwrap();
        (title, size, [exact, fullscreen, vsync])
    };
    assert_eq!(settings(""), ("Walk".into(), uvec2(64, 36), [false, false, true]));
    assert_eq!(settings("--size 99x77 --fullscreen --no-vsync"), ("Walk".into(), uvec2(99, 77), [true, true, false]));
}

#[test]
fn a_paced_run_stops_at_exactly_its_ticks_and_shows_that_tick() {
    let expected = Harness::new(walk).hold(Key::Right).step(10).screenshot();
    for frame_cost in [TICK / 10, TICK * 7 / 2, TICK * 100] {
        let run = Run::new("--ticks 10 --stats --screenshot a.png").frame_cost(frame_cost);
        let report = run.at(1, Event::KeyDown(Key::Right)).launch(walk);
        assert_eq!((report.stat("ticks"), &report.image("a.png")), ("10", &expected));
    }
}

#[test]
fn an_unpaced_run_draws_each_tick_and_only_a_paced_one_sleeps() {
    let unpaced = Run::new("--ticks 60 --stats --unpaced").launch(walk);
    assert_eq!((unpaced.stat("frames"), unpaced.slept), ("60", Duration::ZERO));
    assert!(Run::new("--ticks 60").launch(walk).slept > TICK * 50);
    let minimised = Run::new("--ticks 60 --stats").at(1, WindowEvent::Minimized(true)).launch(walk);
    assert!(minimised.slept > TICK * 50 && minimised.stat("frames") == "1");
}

#[test]
fn headless_draws_only_the_frames_that_it_must_write() {
    let game = |_: &Args| Script { render: |canvas| note(canvas.time().tick()), ..IDLE }.engine();
    let cases: [(&str, &[&str]); 4] = [
        ("", &[]),
        ("--screenshot a.png", &["10"]),
        ("--screenshot a.png --ticks 0", &["0"]),
        ("--capture a.gif --capture-from 4", &["4", "7", "10"]),
    ];
    for (flags, drawn) in cases {
        assert_eq!(Run::new(&format!("--backend headless --ticks 10 {flags}")).launch(game).status, 0);
        assert_eq!(notes(), drawn);
    }
}

#[test]
fn effects_and_size_change_the_picture_and_not_the_state() {
    let run = |flags: &str| Run::new(&format!("--backend headless --stats --screenshot a.png {flags}")).launch(walk);
    let plain = run("--effects none");
    let inverted = run("--effects inversion --size 128x72");
    assert_eq!(plain.image("a.png").pixel(8, 18), Color::GREEN);
    assert_eq!(inverted.image("a.png").pixel(16, 36), Color::MAGENTA);
    assert_eq!(plain.stat("state_hash"), inverted.stat("state_hash"));
}

#[test]
fn a_recording_from_a_window_replays_anywhere_and_ends_the_run() {
    let run = Run::new("--speed 2 --record a --stats").at(3, Event::KeyDown(Key::Right)).tap(9, Key::Space);
    let live = run.frame_cost(TICK * 5 / 2).at(300, Event::CloseRequested).launch(walk);
    for flags in ["--backend headless --speed 9 --seed 1", "--size 50x90 --unpaced"] {
        let run = Run::new(&format!("--replay a --stats {flags}")).file("a", &live.files["a"]);
        let again = run.tap(2, Key::Space).launch(walk);
        assert_eq!((again.status, again.stat("ticks")), (0, live.stat("ticks")));
        assert_eq!(again.stat("state_hash"), live.stat("state_hash"));
    }
}

#[test]
fn a_replay_plays_with_a_flag_that_is_gone_and_can_be_cut_short() {
    let file = Setup::new(walk).switch("retired").start().step(90).recording().encode();
    let run = |flags: &str| Run::new(&format!("--replay a --stats --unpaced {flags}")).file("a", &file);
    assert_eq!(run("").launch(walk).stat("ticks"), "90");
    assert_eq!(run("--ticks 20").launch(walk).stat("ticks"), "20");
    assert_eq!(run("").at(8, Event::CloseRequested).launch(walk).stat("ticks"), "7");
}

#[test]
fn a_replay_that_diverges_exits_1() {
    let file = Harness::new(walk).step(90).recording().encode();
    let report = Run::new("--backend headless --replay a").file("a", &file).launch(|_| IDLE.engine());
    assert_eq!(report.status, 1);
    assert_says(report.log, &["diverges at the checkpoint of tick 60"]);
}

#[test]
fn a_panic_or_an_error_leaves_a_replay_that_fails_in_the_same_way() {
    for (key, status) in [(Key::P, 101), (Key::E, 1)] {
        let crashed = Run::new("--unpaced").tap(5, Key::Space).tap(77, key).launch(walk);
        assert_eq!(crashed.status, status);
        assert_says(&crashed.log, &["--replay crash"]);
        assert_eq!(Replay::decode(&crashed.files["crash"]).unwrap().ticks(), 77);
        let again = Run::new("--backend headless --replay a").file("a", &crashed.files["crash"]).launch(walk);
        assert_eq!((again.status, again.files.len()), (status, 1));
        assert_eq!(again.log.contains("at tick 77: the planted error"), key == Key::E);
    }
}

#[test]
fn a_panic_while_drawing_leaves_a_replay_that_panics_in_a_window_headless_and_in_a_test() {
    let render = |canvas: &mut Canvas| assert!(canvas.time().tick() < 9, "the planted panic");
    let game = move |_: &Args| Script { render, ..IDLE }.engine();
    let crashed = Run::new("--unpaced").launch(game);
    assert_eq!(crashed.status, 101);
    for flags in ["--replay a", "--backend headless --replay a"] {
        assert_eq!(Run::new(flags).file("a", &crashed.files["crash"]).launch(game).status, 101, "{flags}");
    }
    let path = scratch_folder().join("crash.replay");
    std::fs::write(&path, &crashed.files["crash"]).unwrap();
    assert_eq!(panic_of(|| Harness::replay(game, &path)), "the planted panic");
}

/// What a viewer shows after each frame of a GIF, with the hundredths of a second that it lasts.
fn film(file: &[u8]) -> Vec<(Image, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(file).unwrap();
    let mut shown = Image::new(decoder.width().into(), decoder.height().into(), Color::TRANSPARENT);
    let frames = decoder.into_iter().map(Result::unwrap).map(|frame: gif::Frame| {
        for (pixel, new) in shown.pixels_mut().iter_mut().zip(frame.buffer.chunks(4)).filter(|(_, new)| new[3] > 0) {
            *pixel = Color::rgb(new[0], new[1], new[2]);
        }
        (shown.clone(), frame.delay)
    });
    frames.collect()
}

#[test]
fn a_capture_shows_the_run_at_its_own_speed() {
    let run = Run::new("--unpaced --ticks 45 --capture a.gif --capture-from 3").at(1, Event::KeyDown(Key::Right));
    let mut play = Harness::new(walk);
    play.hold(Key::Right);
    let expected: Vec<(Image, u16)> = (0..15).map(|_| (play.step(3).screenshot(), 5)).collect();
    assert_eq!(film(&run.launch(walk).files["a.gif"]), expected);
}

#[test]
fn a_capture_has_the_colours_of_a_still_picture_that_follows_a_black_one() {
    let update = |cx: &mut Context| {
        if cx.time.tick() == 5 {
            let rainbow = Image::from_fn(64, 36, |x, y| Color::rgb(x as u8 * 4, y as u8 * 7, 200));
            cx.world.spawn((Transform::xy(32.0, 18.0), Sprite::new(cx.assets.add_texture("rainbow", rainbow))));
        }
    };
    let run = Run::new("--backend headless --ticks 20 --capture a.gif --screenshot a.png");
    let report = run.launch(|_| Script { update, ..IDLE }.engine());
    let (last, _) = film(&report.files["a.gif"]).pop().unwrap();
    let truth = report.image("a.png");
    let worst = last.bytes().iter().zip(truth.bytes()).map(|(a, b)| a.abs_diff(*b)).max();
    assert!(worst.unwrap() < 32, "{worst:?}");
}

#[test]
fn the_dumps_of_two_seeds_differ_in_their_random_numbers() {
    let [first, second] = [1, 2].map(|seed| {
        let dump = Run::new(&format!("--unpaced --ticks 1 --seed {seed} --dump a")).launch(walk).files["a"].clone();
        String::from_utf8(dump).unwrap().lines().find(|line| line.contains("the random numbers")).unwrap().to_owned()
    });
    assert_ne!(first, second);
}
