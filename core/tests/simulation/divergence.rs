//! Replays in a game that has changed: what the error says, and the flags that go on from there.

use phosphor2d::Replay;
use phosphor2d::prelude::*;
use phosphor2d::testing::Setup;

use crate::fixtures::{IDLE, Script, assert_says, note, notes, player, walk};
use crate::machine::{Disk, Report, Run};

fn still(update: fn(&mut Context)) -> impl Fn(&Args) -> Result<Engine> + Copy {
    move |_| Script { init: |cx| _ = cx.world.spawn((Transform::IDENTITY,)), update, ..IDLE }.engine()
}

fn recorded() -> Vec<u8> {
    Run::new("--backend headless --ticks 200 --record a").launch(still(|_| {})).files.remove("a").unwrap()
}

fn replayed(flags: &str) -> Run {
    Run::new(&format!("--replay a --unpaced {flags}")).file("a", &recorded())
}

fn hops(cx: &mut Context) {
    let x = f32::from(cx.time.tick() == 71);
    cx.world.query::<&mut Transform>().for_each(|mut transform| transform.position.x = x);
}

fn at(tick: u64, cx: &mut Context, change: fn(&mut Context)) {
    if cx.time.tick() == tick {
        change(cx);
    }
}

fn walked() -> Vec<u8> {
    let run = Run::new("--unpaced --record a").at(11, Event::KeyDown(Key::Right)).at(31, Event::CloseRequested);
    run.launch(walk).files.remove("a").unwrap()
}

fn written(report: &Report, path: &str) -> Replay {
    Replay::decode(&report.files[path]).unwrap()
}

#[test]
fn a_difference_of_one_tick_is_noticed_at_the_next_checkpoint_of_any_recording() {
    let replay = Replay::decode(&Setup::new(still(|_| {})).start().step(200).recording().encode()).unwrap();
    let error = Setup::new(still(hops)).start_replay(&replay).unwrap().try_step(200).unwrap_err();
    assert_says(error, &["checkpoint of tick 120", "differed on the way"]);
}

#[test]
fn a_recorded_file_names_the_tick_and_the_part() {
    type Change = fn(&mut Context);
    let cases: [(Change, &str); 4] = [
        (hops, "at tick 71, in the component `Transform`"),
        (|cx| at(5, cx, |cx| _ = cx.rng.range(0..9)), "at tick 5, in the random numbers"),
        (|cx| at(9, cx, |cx| cx.time.hit_stop(1.0)), "at tick 9, in the scene `Script`"),
        (|cx| at(60, cx, |cx| _ = cx.world.spawn((1u8,))), "at tick 60, in which entities there are"),
    ];
    for (update, words) in cases {
        let report = replayed("--backend headless").launch(still(update));
        assert_eq!(report.status, 1);
        assert_says(report.log, &[words]);
    }
}

#[test]
fn a_divergence_still_writes_the_picture_and_the_dump_and_says_how_to_open_it() {
    for backend in ["headless", "window"] {
        let report = replayed(&format!("--backend {backend} --screenshot b.png --dump c")).launch(still(hops));
        assert_says(&report.log, &["--replay a --pause-at 71"]);
        assert_eq!(report.status, 1);
        assert_ne!(report.image("b.png").size(), UVec2::ZERO);
        assert_says(String::from_utf8_lossy(&report.files["c"]), &["Transform { position: Vec2(1.0, 0.0)"]);
    }
}

#[test]
fn a_replay_plays_into_a_changed_game_without_its_hashes() {
    let report = replayed("--ignore-hashes --stats").launch(still(hops));
    assert_eq!((report.status, report.stat("ticks")), (0, "200"));
}

#[test]
fn a_replay_stays_open_where_it_is_paused_where_it_diverges_and_where_it_ends() {
    let end = |run: Run, update| {
        let report = run.at(300, Event::CloseRequested).launch(still(update));
        [report.stat("ticks"), report.stat("frames")].map(|number| number.parse::<u32>().unwrap())
    };
    assert_eq!(end(replayed("--stats"), |_| {}), [200, 200]);
    assert_eq!(end(replayed("--stats --pause-at 150"), |_| {}), [150, 300]);
    assert_eq!(end(replayed("--stats --pause-at 150"), hops), [71, 300]);
    assert_eq!(end(replayed("--stats --pause-at 9999"), |_| {}), [200, 300]);
    assert_eq!(end(replayed("--stats --pause-at 150").tap(5, Key::F4), |_| {}), [200, 300]);
    assert_eq!(end(replayed("--stats").tap(5, Key::F3), hops), [71, 300]);
    assert_eq!(end(replayed("--stats").tap(5, Key::F3).tap(100, Key::F4), hops), [200, 300]);
    assert_eq!(end(replayed("--stats").tap(5, Key::F3).tap(250, Key::F3), |_| {}), [200, 250]);
}

#[test]
fn a_headless_run_ends_where_it_would_pause() {
    assert_eq!(replayed("--backend headless --pause-at 42 --stats").launch(still(|_| {})).stat("ticks"), "42");
}

#[test]
fn a_resumed_run_goes_on_with_the_players_own_keys_and_records_the_whole() {
    let run = Run::new("--resume a --unpaced --ticks 50 --record b --stats").file("a", &walked());
    let report = run.at(10, Event::KeyDown(Key::Left)).launch(walk);
    assert_eq!((report.status, report.stat("frames")), (0, "19"));
    let mut again = Setup::new(walk).start_replay(&written(&report, "b")).unwrap();
    assert_eq!(player(again.step(31)).x, 8.0 + 21.0);
    assert_eq!(player(again.step(19)).x, 8.0 + 21.0 - 10.0, "Right is no longer held");
}

#[test]
fn resuming_writes_no_save_again_and_later_ticks_do() {
    let update = |cx: &mut Context| {
        if cx.time.tick().is_multiple_of(10) {
            cx.saves.store("slot", &SaveData::default()).unwrap();
        }
    };
    let disk = Disk::default();
    Run::new("--resume a --unpaced --ticks 215").disk(&disk).file("a", &recorded()).launch(still(update));
    assert_eq!(disk.shelf().calls.iter().filter(|&&call| call == "write").count(), 1);
}

#[test]
fn new_code_that_fails_on_the_way_stops_a_tick_earlier_in_the_debugger() {
    let update = |cx: &mut Context| assert!(cx.time.tick() != 150, "the new code");
    let run = Run::new("--resume a --unpaced --stats --screenshot b.png --size 640x360").file("a", &recorded());
    let report = run.at(20, Event::CloseRequested).launch(still(update));
    assert_eq!((report.status, report.stat("ticks"), report.stat("frames")), (101, "149", "20"));
    assert!(report.image("b.png").pixels().contains(&Color::WHITE), "the bar's cursor shows");
}

#[test]
fn a_live_game_that_fails_under_the_debugger_is_held_before_that_tick() {
    let run = Run::new("--unpaced --stats").tap(2, Key::F3).at(40, Event::KeyDown(Key::P));
    let report = run.at(60, Event::CloseRequested).launch(walk);
    assert_eq!((report.status, report.stat("ticks"), written(&report, "crash").ticks()), (101, "39", 40));
}

#[test]
fn the_debugger_saves_the_run_up_to_the_tick_that_it_shows() {
    let report = replayed("--pause-at 77").tap(3, Key::R).at(5, Event::CloseRequested).launch(still(|_| {}));
    assert_eq!(written(&report, "crash").ticks(), 77);
    assert_says(report.log, &["--replay crash"]);
}

#[test]
fn flags_that_need_a_replay_say_so() {
    for (flags, words) in
        [("--pause-at 3", "--replay"), ("--ignore-hashes", "--replay"), ("--replay a --resume a", "only one")]
    {
        let report = Run::new(flags).launch(still(|_| note("ran")));
        assert_eq!((report.status, notes().len()), (2, 0));
        assert_says(report.log, &[words]);
    }
}
