//! However a run dies, it leaves a replay.

use std::fs;
use std::hint::black_box;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};

use phosphor2d::Replay;
use phosphor2d::prelude::*;
use phosphor2d::testing::Setup;

use crate::display::Display;
use crate::game::{Game, Running};
use crate::probe::TITLE;
use crate::process::{new_folder, wait_for};
use crate::replays::watch;

const SIGKILL: i32 = 9;
/// Stands for a constant that a rebuild has changed: how far Right moves the square in a tick.
pub const STRIDE_VARIABLE: &str = "PROBE_STRIDE";

/// A square that Right moves. It prints each tick's place. A aborts, O overflows the stack, and H hangs.
#[derive(Clone, Debug)]
struct Doomed {
    stride: u32,
}

fn descend(depth: u64) -> u64 {
    if black_box(depth) == u64::MAX { 0 } else { black_box([depth; 64])[0] + descend(depth + 1) }
}

impl Scene for Doomed {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.world.spawn((Transform::xy(0.0, 90.0), Shape::rect(vec2(20.0, 20.0), Color::GREEN), Score(0)));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for (mut transform, mut score) in cx.world.query::<(&mut Transform, &mut Score)>() {
            score.0 += i64::from(cx.input.held(Key::Right)) * i64::from(self.stride);
            transform.position.x = (cx.time.tick() % 320) as f32;
            println!("tick {} at {}", cx.time.tick(), score.0);
            assert!(score.0 < 1_000_000, "it has gone too far");
        }
        if cx.input.pressed(Key::A) {
            std::process::abort();
        }
        if cx.input.pressed(Key::O) {
            descend(0);
        }
        if cx.input.pressed(Key::H) {
            println!("hanging");
            loop {
                std::thread::park();
            }
        }
        Ok(())
    }
}

pub fn doomed(args: &Args) -> Result<Engine> {
    let stride = std::env::var(STRIDE_VARIABLE).map_or(1, |stride| stride.parse().unwrap());
    Ok(Engine::new(Config::new(TITLE, 320, 180).journal(args.get("case") != Some("no-journal")), Doomed { stride }))
}

pub fn last_tick(lines: &[String]) -> Option<&String> {
    lines.iter().rfind(|line| line.starts_with("tick "))
}

fn started(display: &Display, game: Game) -> Running {
    let running = game.in_shell("ulimit -c 0").on(display).start();
    watch(display.window(TITLE), 2);
    running
}

fn again(journal: &Path) -> Game {
    Game::probe("doomed", "headless", "--replay run")
        .with_file("run", fs::read(journal).unwrap())
        .in_shell("ulimit -c 0")
}

fn journals(data: &Path) -> Vec<PathBuf> {
    data.join("journals").read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

on_both_backends! {
    fn a_run_that_is_killed_in_mid_play_replays_to_its_own_hashes(backend: &str) {
        let display = Display::managed();
        let game = Game::demo(backend, "--scene shooter --size 480x270 --record run").on(&display).start();
        watch(display.window(""), 2);
        display.xdotool("keydown space keydown Right");
        let journal = game.folder.join("run.part");
        wait_for("two seconds of firing", || {
            let replay = Replay::open(&journal).unwrap();
            let since = replay.events().iter().find(|(_, event)| *event == Event::KeyDown(Key::Right));
            since.filter(|(tick, _)| replay.ticks() > tick + 120).map(drop).ok_or_else(|| format!("{replay:?}"))
        });
        game.signal("KILL");
        assert_eq!(game.end().status.signal(), Some(SIGKILL));

        let replay = Replay::open(&journal).unwrap();
        let mut play = Setup::new(phosphor2d_demo::game).start_replay(&replay).unwrap();
        assert_eq!(play.step(replay.ticks()).ticks(), replay.ticks());
        // The hashes are really there, to the end: a game that is nudged two ticks before it is caught.
        let nudged = move |args: &Args| Ok(phosphor2d_demo::game(args)?.with_plugin(Nudge(play.ticks() - 2)));
        let error = Setup::new(nudged).start_replay(&replay).unwrap().try_step(replay.ticks()).unwrap_err();
        assert!(error.to_string().contains(&format!("at tick {}, in the random numbers", replay.ticks() - 2)), "{error}");
    }

    fn an_abort_and_a_stack_overflow_happen_again_in_the_same_tick(backend: &str) {
        let display = Display::managed();
        for key in ["a", "o"] {
            let game = started(&display, Game::probe("doomed", backend, "--record run"));
            display.xdotool(&format!("key Right {key}"));
            let first = game.end();
            let second = again(&first.folder.join("run.part")).start().end();
            assert!(first.status.signal().is_some(), "{key}: {}", first.log);
            assert_eq!((second.status, last_tick(&second.lines)), (first.status, last_tick(&first.lines)), "{key}");
        }
    }

    fn a_hang_up_and_the_loss_of_the_display_leave_the_run_to_its_last_tick(backend: &str) {
        for loses_display in [false, true] {
            let display = Display::managed();
            let game = started(&display, Game::probe("doomed", backend, "--record run"));
            if loses_display {
                drop(display);
            } else {
                game.signal("HUP");
            }
            let first = game.end();
            let file = ["run.part", "run"].map(|name| first.folder.join(name)).into_iter().find(|file| file.exists());
            let second = again(&file.unwrap()).start().succeed();
            assert!(second.lines.contains(last_tick(&first.lines).unwrap()), "{}", first.log);
        }
    }

    fn a_second_signal_ends_a_tick_that_hangs_and_the_replay_hangs_there_too(backend: &str) {
        let display = Display::managed();
        for (name, number) in [("INT", 2), ("TERM", 15)] {
            let mut game = started(&display, Game::probe("doomed", backend, "--record run"));
            display.xdotool("key h");
            let lines = game.read_to("hanging");
            // Two that come at once may be merged into one.
            wait_for("the game to end", || game.signal_unless_ended(name));
            let ended = game.end();
            assert_eq!(ended.status.signal(), Some(number));
            assert_eq!(last_tick(&again(&ended.folder.join("run.part")).start().read_to("hanging")), last_tick(&lines));
        }
    }
}

struct Nudge(u64);

impl phosphor2d::Plugin for Nudge {
    fn schedule(&self, schedule: &mut Schedule) {
        let tick = self.0;
        schedule.add(move |cx: &mut Context| {
            if cx.time.tick() == tick {
                cx.rng.range(0..2);
            }
        });
    }
}

#[test]
fn the_data_folder_keeps_the_last_five_crashes_and_announces_each_once() {
    let (display, data) = (Display::managed(), new_folder("data"));
    let game = |flags: &str| Game::probe("doomed", "sdl2", flags).env("PHOSPHOR2D_SAVE_DIR", &data);
    let short = || game("--ticks 2").on(&display).shoot().log;
    let kill = |running: Running| (running.signal("KILL"), running.end()).1;

    kill(started(&display, game("--case no-journal")));
    assert!(!short().contains("--replay") && journals(&data).is_empty());

    let running = started(&display, game(""));
    assert!(!short().contains("--replay"), "a game that still runs has not crashed");
    let killed = kill(running);
    let log = short();
    let announced = log.lines().find_map(|line| line.split_once("--replay ")).unwrap().1;
    assert!(again(Path::new(announced)).start().succeed().lines.contains(last_tick(&killed.lines).unwrap()));
    assert!(!short().contains("--replay"));

    (0..7).for_each(|number| _ = fs::copy(announced, data.join(format!("journals/run-{number}.part"))).unwrap());
    short();
    assert_eq!(journals(&data).len(), 5);
}

#[test]
fn a_full_disk_leaves_the_old_files_whole() {
    for (flag, name) in [("--record", "a"), ("--screenshot", "a.png"), ("--capture", "a.gif")] {
        let ticks = if flag == "--record" { 600 } else { 2 };
        let game = Game::demo("headless", &format!("--scene shooter --autoplay --ticks {ticks} {flag} {name}"));
        // A write past this size fails, as one to a full disk does.
        let ended = game.with_file(name, "old").in_shell("trap '' XFSZ; ulimit -f 2").start().end();
        assert_eq!(ended.status.code(), Some(1));
        assert!(ended.log.contains(&format!("error: cannot write {name}")), "{}", ended.log);
        assert_eq!(fs::read(ended.folder.join(name)).unwrap(), b"old");
        assert!(!ended.folder.join(name).with_added_extension("tmp").exists());
    }
}
