//! What the real window shows, and what a game can ask of it.

use std::sync::atomic::{AtomicU64, Ordering};

use phosphor2d::Cursor;
use phosphor2d::prelude::*;

use crate::display::{Display, SCREEN, Window};
use crate::game::{Game, Running};
use crate::geometry::{Corners, corners_picture};
use crate::probe::TITLE;
use crate::process::{wait_for, wait_until_equal};

const FIRST_TITLE: &str = "probe, première";
const SECOND_TITLE: &str = "probe — второй";

/// Asks something of its window for each of some keys.
#[derive(Clone, Debug)]
struct Commands {
    starts_fullscreen: bool,
}

impl Scene for Commands {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.window.set_title(FIRST_TITLE);
        cx.window.set_icon(&Image::new(16, 16, Color::hex(0x102030)));
        cx.window.set_fullscreen(self.starts_fullscreen);
        Ok(())
    }

    fn handle_event(&mut self, cx: &mut Context, event: Event) -> Result {
        match event {
            Event::KeyDown(Key::T) => cx.window.set_title(SECOND_TITLE),
            Event::KeyDown(Key::I) => cx.window.set_icon(&Image::new(3, 2, Color::hex(0xff8040))),
            Event::KeyDown(Key::F) => cx.window.set_fullscreen(true),
            Event::KeyDown(Key::W) => cx.window.set_fullscreen(false),
            Event::KeyDown(Key::A) => cx.window.set_cursor(Cursor::Arrow),
            Event::KeyDown(Key::H) => cx.window.set_cursor(Cursor::Hand),
            Event::KeyDown(Key::C) => cx.window.set_cursor(Cursor::Crosshair),
            Event::KeyDown(Key::E) => cx.window.set_cursor(Cursor::Text),
            Event::KeyDown(Key::N) => cx.window.set_cursor(Cursor::Hidden),
            _ => println!("{event:?}"),
        }
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        Corners.render(canvas);
    }
}

pub fn commands(args: &Args) -> Result<Engine> {
    let scale = if args.get("case") == Some("huge") { 8 } else { 1 };
    let config = Config::new(TITLE, 320, 180).window_size(320 * scale, 180 * scale);
    Ok(Engine::new(config, Commands { starts_fullscreen: args.get("case") == Some("fullscreen") }))
}

static FRAMES_DRAWN: AtomicU64 = AtomicU64::new(0);

/// Prints at each tick how many frames have been drawn.
#[derive(Clone, Debug)]
struct Frames;

impl Scene for Frames {
    fn update(&mut self, _: &mut Context) -> Result {
        println!("{}", FRAMES_DRAWN.load(Ordering::Relaxed));
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        FRAMES_DRAWN.fetch_add(1, Ordering::Relaxed);
        Corners.render(canvas);
    }
}

pub fn frames(_: &Args) -> Result<Engine> {
    Ok(Engine::new(Config::new(TITLE, 320, 180), Frames))
}

fn windowed_picture() -> Image {
    corners_picture(uvec2(320, 180), Region::new(0, 0, 320, 180))
}

fn fullscreen_picture() -> Image {
    corners_picture(SCREEN, Region::new(0, 40, 1280, 720))
}

fn start<'a>(display: &'a Display, backend: &str) -> (Running, Window<'a>) {
    let game = Game::probe("commands", backend, "--stats").on(display).start();
    let window = display.window(TITLE);
    window.wait_for_picture(&windowed_picture());
    (game, window)
}

on_both_backends! {
    fn the_window_shows_the_picture_between_bars_at_each_size(backend: &str) {
        let display = Display::managed();
        let (_game, window) = start(&display, backend);
        for (size, area) in [
            (uvec2(640, 500), Region::new(0, 70, 640, 360)),
            (uvec2(900, 180), Region::new(290, 0, 320, 180)),
            (uvec2(160, 90), Region::new(0, 0, 160, 90)),
        ] {
            window.resize(size.x, size.y);
            window.wait_for_picture(&corners_picture(size, area));
        }
    }

    fn effects_follow_the_window_through_many_sizes(backend: &str) {
        let display = Display::managed();
        let _game = Game::probe("commands", backend, "--effects inversion,inversion").on(&display).start();
        let window = display.window(TITLE);
        for step in (1..=12).chain([1]) {
            let size = uvec2(64, 36) * step;
            window.resize(size.x, size.y);
            window.wait_for_picture(&corners_picture(size, Region::new(0, 0, size.x, size.y)));
        }
    }

    fn a_window_too_large_for_the_display_is_shrunk_to_fit(backend: &str) {
        let display = Display::managed();
        let _game = Game::probe("commands", backend, "--case huge").on(&display).start();
        display.window(TITLE).wait_for_picture(&corners_picture(uvec2(1152, 648), Region::new(0, 0, 1152, 648)));
    }

    fn a_game_sets_its_title_and_icon_at_the_start_and_later(backend: &str) {
        let display = Display::managed();
        let (game, window) = start(&display, backend);
        wait_until_equal("the first title", FIRST_TITLE.to_owned(), || window.title());
        wait_until_equal("the first icon", vec![16, 16, 0xff10_2030], || window.icons().into_iter().take(3).collect());
        display.xdotool("key t i");
        wait_until_equal("the second title", SECOND_TITLE.to_owned(), || window.title());
        wait_until_equal("the second icon", [&[3, 2][..], &[0xffff_8040; 6]].concat(), || window.icons());
        window.close();
        assert_eq!(game.succeed().diagnostics(), [""; 0]);
    }

    fn each_cursor_has_its_own_look_and_the_hidden_one_has_none(backend: &str) {
        let display = Display::managed();
        let (_game, window) = start(&display, backend);
        window.point_at(80, 45);
        let mut looks = vec![windowed_picture()];
        for key in ["h", "c", "e", "a"] {
            display.xdotool("key n");
            wait_until_equal("the cursor to hide", true, || window.picture() == looks[0]);
            display.xdotool(&format!("key {key}"));
            let look = wait_for("a new cursor", || {
                // Twice, since a look at the screen can catch the cursor half drawn.
                let look = window.picture();
                let again = window.picture();
                if look == again && !looks.contains(&look) { Ok(look) } else { Err(format!("{key} gives an old one")) }
            });
            looks.push(look);
        }
    }

    fn a_game_goes_fullscreen_and_back_without_losing_a_held_key(backend: &str) {
        let display = Display::managed();
        let (mut game, window) = start(&display, backend);
        display.xdotool("key x");
        game.read_to("KeyUp(X)");
        display.xdotool("keydown Shift_L key f");
        window.wait_for_picture(&fullscreen_picture());
        assert!(window.is_fullscreen());
        display.xdotool("key w");
        window.wait_for_picture(&windowed_picture());
        assert!(!window.is_fullscreen());
        display.xdotool("key x");
        let lines = game.read_to("KeyUp(X)");
        assert!(!lines.iter().any(|line| line == "FocusLost" || line == "KeyUp(LeftShift)"), "{lines:?}");
    }

    fn a_game_that_starts_fullscreen_can_leave_it(backend: &str) {
        for flags in ["--fullscreen", "--case fullscreen"] {
            let display = Display::managed();
            let _game = Game::probe("commands", backend, flags).on(&display).start();
            let window = display.window(TITLE);
            window.wait_for_picture(&fullscreen_picture());
            display.xdotool("key w");
            window.wait_for_picture(&windowed_picture());
        }
    }

    fn a_game_can_leave_a_fullscreen_that_the_player_chose(backend: &str) {
        let display = Display::managed();
        let (_game, window) = start(&display, backend);
        window.set_fullscreen(true);
        window.wait_for_picture(&fullscreen_picture());
        display.xdotool("key w");
        window.wait_for_picture(&windowed_picture());
    }

    fn a_minimised_game_ticks_without_drawing_and_draws_again_when_restored(backend: &str) {
        let display = Display::managed();
        let game = Game::probe("frames", backend, "--stats").on(&display).start();
        let window = display.window(TITLE);
        window.wait_for_picture(&windowed_picture());
        // A frame runs at most eight ticks, however busy the machine is.
        let is_drawing = || {
            let lines = game.lines();
            lines.last_chunk::<30>().is_none_or(|counts| counts[0] != counts[29])
        };
        window.minimize();
        wait_until_equal("whether it draws", false, is_drawing);
        window.activate();
        wait_until_equal("whether it draws", true, is_drawing);
        window.wait_for_picture(&windowed_picture());
        window.minimize();
        wait_until_equal("whether it draws", false, is_drawing);
        window.close();
        let ended = game.succeed();
        assert!(ended.stat("frames").as_u64() < ended.stat("ticks").as_u64());
    }
}
