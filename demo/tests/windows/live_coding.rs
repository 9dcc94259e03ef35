//! The game's side of `cargo phosphor2d dev`: a run is killed, and a changed one takes its place.

use std::path::Path;

use crate::crashes::{STRIDE_VARIABLE, last_tick};
use crate::display::Display;
use crate::game::{Game, Running};
use crate::probe::TITLE;
use crate::process::{new_folder, text_of, wait_for, wait_until_equal};
use crate::replays::watch;

fn build(backend: &str, stride: u32, folder: &Path, display: &Display) -> Running {
    let game = Game::probe("doomed", backend, "--stats").env(STRIDE_VARIABLE, stride.to_string());
    game.env("PHOSPHOR2D_DEV", folder).on(display).start()
}

/// The numbers of a line `tick T at X`.
fn numbers(line: &str) -> [u64; 2] {
    [1, 3].map(|index| line.split(' ').nth(index).unwrap().parse().unwrap())
}

fn walk_right(game: &Running, display: &Display) {
    watch(display.window(TITLE), 2);
    display.xdotool("keydown Right");
    wait_until_equal("a walk", true, || last_tick(&game.lines()).is_some_and(|line| numbers(line)[1] > 20));
    display.xdotool("keyup Right");
    watch(display.window(TITLE), 3);
}

fn kill(game: Running) -> [u64; 2] {
    game.signal("KILL");
    numbers(last_tick(&game.end().lines).unwrap())
}

#[track_caller]
fn wait_for_place(folder: &Path, word: &str) -> Vec<u64> {
    wait_for(word, || {
        let place = text_of(&folder.join("place.txt"));
        let numbers = place.lines().find_map(|line| line.strip_prefix(word));
        numbers.map(|numbers| numbers.split_whitespace().flat_map(str::parse).collect()).ok_or(place)
    })
}

on_both_backends! {
    fn a_new_build_comes_back_to_the_same_tick_with_the_window_where_it_was(backend: &str) {
        let (display, folder) = (Display::managed(), new_folder("dev"));
        let old = build(backend, 1, &folder, &display);
        walk_right(&old, &display);
        display.window(TITLE).resize(500, 300);
        let area = display.window(TITLE).area();
        ["size 500 300", "position 40 40"].into_iter().for_each(|line| _ = wait_for_place(&folder, line));
        let [tick, x] = kill(old);

        let mut new = build(backend, 3, &folder, &display);
        new.read_to(&format!("tick {tick} at {}", 3 * x));
        wait_until_equal("the window's area", area, || display.window(TITLE).area());
        display.xdotool("keydown Right");
        wait_until_equal("the walk to go on", true, || numbers(last_tick(&new.lines()).unwrap())[1] > 3 * x);
    }
}

#[test]
fn a_marked_range_loops_in_each_new_build() {
    let (display, folder) = (Display::managed(), new_folder("dev"));
    let old = build("sdl2", 1, &folder, &display);
    walk_right(&old, &display);
    display.xdotool("key F3 F4 F8 o comma comma comma comma comma i");
    let range = wait_for_place(&folder, "loop");
    display.xdotool("key F4");
    wait_for_place(&folder, "debugger 0");
    let [_, x] = numbers(old.lines().iter().find(|line| line.starts_with(&format!("tick {} ", range[1]))).unwrap());
    kill(old);

    let mut new = build("sdl2", 2, &folder, &display);
    assert_eq!(range[1] - range[0], 5);
    (0..3).for_each(|_| _ = new.read_to(&format!("tick {} at {}", range[1], 2 * x)));
    assert!(new.lines().iter().filter(|line| line.starts_with("tick ")).all(|line| numbers(line)[0] <= range[1]));
}

#[test]
fn a_build_that_panics_on_the_way_stops_before_that_and_the_next_gets_through() {
    let (display, folder) = (Display::managed(), new_folder("dev"));
    let old = build("sdl2", 1, &folder, &display);
    walk_right(&old, &display);
    let [tick, x] = kill(old);

    let broken = build("sdl2", 100_000, &folder, &display);
    wait_for_place(&folder, "debugger 1");
    assert!(broken.log().contains("it has gone too far"));
    assert_eq!(kill(broken)[1], 900_000);

    build("sdl2", 2, &folder, &display).read_to(&format!("tick {tick} at {}", 2 * x));
}
