//! Real keys, pointer and focus reach the game, the same on both backends.

use phosphor2d::prelude::*;

use crate::display::{Display, Window};
use crate::game::{Game, Running};
use crate::probe::TITLE;

/// Prints each event.
#[derive(Clone, Debug)]
struct Events {
    closes_to_refuse: u32,
}

impl Scene for Events {
    fn handle_event(&mut self, cx: &mut Context, event: Event) -> Result {
        println!("{event:?}");
        match event {
            Event::KeyDown(Key::F1) => cx.window.set_text_input(false),
            Event::KeyDown(Key::F2) => cx.window.set_text_input(true),
            Event::KeyDown(key) if key.character().is_some() => println!("Name({})", cx.input.name(key)),
            _ => {}
        }
        if event == Event::CloseRequested && self.closes_to_refuse > 0 {
            self.closes_to_refuse -= 1;
            cx.window.cancel_close();
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.time.tick() == 3 {
            println!("ready");
        }
        Ok(())
    }
}

pub fn events(args: &Args) -> Result<Engine> {
    let scaling = if args.get("case") == Some("expand") { Scaling::Expand } else { Scaling::Fit };
    let config = Config::new(TITLE, 320, 180).window_size(640, 360).scaling(scaling).overlay(false);
    let config = config.keys_by_position(args.get("case") == Some("positions"));
    Ok(Engine::new(config, Events { closes_to_refuse: (args.get("case") == Some("veto")).into() }))
}

/// A 320×180 game in a 640×360 window that has the focus.
fn start<'a>(display: &'a Display, backend: &str, flags: &str) -> (Running, Window<'a>) {
    let mut game = Game::probe("events", backend, flags).on(display).start();
    game.read_to("ready");
    (game, display.window(TITLE))
}

/// Runs xdotool, and returns the game's events since the last look whose names start with one of `kinds`.
/// Repeats are left out, since a busy machine holds a key long enough for them.
#[track_caller]
fn events_from(display: &Display, game: &mut Running, words: &str, kinds: &[&str]) -> Vec<String> {
    display.xdotool(&format!("{words} key Pause"));
    let mut lines = game.read_to("KeyUp(Pause)");
    lines.retain(|line| kinds.iter().any(|kind| line.starts_with(kind)) && !line.contains("Pause"));
    lines.dedup_by(|line, previous| line == previous && line.starts_with("Text"));
    lines
}

/// Points at a pixel of the window, and checks where the game then has the pointer.
#[track_caller]
fn assert_points(display: &Display, game: &mut Running, window: Window, pixel: UVec2, expected: Vec2) {
    window.point_at(pixel.x, pixel.y);
    let moves = events_from(display, game, "", &["PointerMoved"]);
    assert_eq!(moves.last(), Some(&format!("PointerMoved({expected:?})")));
}

/// Each key's name in X, or its code where xdotool would add a modifier to reach the name.
fn x_name(key: Key) -> String {
    const KEYPAD_CODES: [u8; 10] = [90, 87, 88, 89, 83, 84, 85, 79, 80, 81];
    let name = format!("{key:?}");
    if let Some(digit) = name.strip_prefix("Keypad").and_then(|digit| digit.parse::<usize>().ok()) {
        return KEYPAD_CODES[digit].to_string();
    }
    let other = match key {
        Key::Enter => "Return",
        Key::Backspace => "BackSpace",
        Key::PageUp => "Prior",
        Key::PageDown => "Next",
        Key::LeftShift => "50",
        Key::RightShift => "62",
        Key::LeftControl => "37",
        Key::RightControl => "105",
        Key::LeftAlt => "64",
        Key::RightAlt => "108",
        Key::LeftSuper => "133",
        Key::RightSuper => "134",
        Key::CapsLock => "66",
        Key::LeftBracket => "bracketleft",
        Key::RightBracket => "bracketright",
        Key::KeypadAdd => "KP_Add",
        Key::KeypadSubtract => "KP_Subtract",
        Key::KeypadMultiply => "KP_Multiply",
        Key::KeypadDivide => "KP_Divide",
        Key::KeypadDecimal => "91",
        Key::KeypadEnter => "KP_Enter",
        Key::PrintScreen => "Print",
        Key::Space | Key::Minus | Key::Equal | Key::Backslash | Key::Semicolon | Key::Apostrophe => {
            &name.to_lowercase()
        }
        Key::Grave | Key::Comma | Key::Period | Key::Slash => &name.to_lowercase(),
        _ if name.len() == 1 => &name.to_lowercase(),
        _ => name.trim_start_matches("Digit"),
    };
    other.to_owned()
}

on_both_backends! {
    fn every_key_goes_down_and_up_under_its_own_name(backend: &str) {
        let display = Display::managed();
        let (mut game, _) = start(&display, backend, "");
        let keys: Vec<Key> = Key::ALL.iter().copied().filter(|&key| key != Key::Pause).collect();
        let words: String = keys.iter().map(|&key| format!("key {} ", x_name(key))).collect();
        let expected: Vec<String> =
            keys.iter().flat_map(|key| [format!("KeyDown({key:?})"), format!("KeyUp({key:?})")]).collect();
        assert_eq!(events_from(&display, &mut game, &words, &["KeyDown", "KeyUp"]), expected);
    }

    fn a_held_key_repeats_and_is_pressed_only_once(backend: &str) {
        let display = Display::managed();
        let (mut game, _) = start(&display, backend, "");
        display.xdotool("keydown Left");
        game.read_to("KeyDown(Left)");
        assert_eq!(game.read_to("KeyRepeat(Left)"), ["KeyRepeat(Left)"]);
        assert_eq!(events_from(&display, &mut game, "keyup Left", &["KeyDown", "KeyUp"]), ["KeyUp(Left)"]);
    }

    fn text_follows_its_key_and_has_no_control_keys_or_shortcuts(backend: &str) {
        let display = Display::managed();
        let (mut game, _) = start(&display, backend, "");
        assert_eq!(events_from(&display, &mut game, "key a", &["KeyDown", "Text"]), ["KeyDown(A)", "Text('a')"]);
        let words = "key H i BackSpace Return Escape Tab Delete ctrl+s space exclam";
        let typed = events_from(&display, &mut game, words, &["Text"]);
        assert_eq!(typed, ["Text('H')", "Text('i')", "Text(' ')", "Text('!')"]);
    }

    fn keys_and_text_follow_the_layout(backend: &str) {
        let display = Display::managed();
        display.set_layout("de");
        let (mut game, _) = start(&display, backend, "");
        // Where a US keyboard has Y and the semicolon.
        let found = events_from(&display, &mut game, "key 29 47", &["KeyDown", "Text"]);
        assert_eq!(found, ["KeyDown(Z)", "Text('z')", "Text('ö')"]);
    }

    fn one_key_by_position_has_each_layouts_name_and_no_layout_leaves_it_dead(backend: &str) {
        for (layout, by_layout, name) in [("us", "W", "W"), ("fr", "Z", "Z"), ("ru", "W", "Ц")] {
            let display = Display::managed();
            display.set_layout(layout);
            for (case, key, name) in [("positions", "W", name), ("layout", by_layout, by_layout)] {
                let (mut game, window) = start(&display, backend, &format!("--case {case}"));
                // Held until it repeats, which must not put the keys after it out of step.
                display.xdotool("keydown Left");
                game.read_to("KeyRepeat(Left)");
                events_from(&display, &mut game, "keyup Left", &[]);
                let found = events_from(&display, &mut game, "key 25", &["KeyDown", "Name", "KeyUp"]);
                assert_eq!(found, [format!("KeyDown({key})"), format!("Name({name})"), format!("KeyUp({key})")]);
                window.close();
                game.succeed();
            }
        }
    }

    fn nothing_is_typed_while_text_input_is_off(backend: &str) {
        let display = Display::managed();
        let (mut game, _) = start(&display, backend, "");
        for (switch, expected) in [("key F1", &["KeyDown(A)"][..]), ("key F2", &["KeyDown(A)", "Text('a')"])] {
            // The second look comes a frame after the first, by which time the backend has obeyed.
            events_from(&display, &mut game, switch, &[]);
            events_from(&display, &mut game, "", &[]);
            assert_eq!(events_from(&display, &mut game, "key a", &["KeyDown", "Text"]), expected);
        }
    }

    fn the_side_buttons_arrive_and_the_pointer_works_while_one_is_held(backend: &str) {
        let display = Display::managed();
        let (mut game, window) = start(&display, backend, "");
        window.point_at(20, 20);
        display.xdotool("mousedown 8");
        game.read_to("MouseDown(Back)");
        window.point_at(100, 50);
        game.read_to("PointerMoved(Vec2(50.0, 25.0))");
        display.xdotool("click 1 mouseup 8 click 9");
        let expected = ["MouseDown(Left)", "MouseUp(Left)", "MouseUp(Back)", "MouseDown(Forward)", "MouseUp(Forward)"];
        assert_eq!(game.read_to("MouseUp(Forward)"), expected);
    }

    fn the_game_hears_when_the_system_enters_and_leaves_fullscreen(backend: &str) {
        let display = Display::managed();
        let (mut game, window) = start(&display, backend, "");
        for on in [true, false] {
            window.set_fullscreen(on);
            game.read_to(&format!("Fullscreen({on})"));
        }
    }

    fn an_unmapped_key_is_ignored_while_the_locks_are_on(backend: &str) {
        let display = Display::managed();
        let (mut game, _) = start(&display, backend, "");
        let words = "key Num_Lock Caps_Lock Scroll_Lock XF86AudioPlay XF86Calculator 248 38";
        let found = events_from(&display, &mut game, words, &["KeyDown", "Text"]);
        assert_eq!(found, ["KeyDown(CapsLock)", "KeyDown(A)", "Text('A')"]);
    }

    fn the_pointer_its_buttons_and_the_wheel_arrive(backend: &str) {
        let display = Display::managed();
        let (mut game, window) = start(&display, backend, "");
        assert_points(&display, &mut game, window, uvec2(100, 50), vec2(50.0, 25.0));
        let clicks = events_from(&display, &mut game, "click 1 click 2 click 3 click 10", &["Mouse"]);
        let expected =
            ["Left", "Middle", "Right"].map(|name| [format!("MouseDown({name})"), format!("MouseUp({name})")]);
        assert_eq!(clicks, expected.as_flattened());
        let words = "click 4 click 5 click 6 click 7";
        let turns = events_from(&display, &mut game, words, &["Wheel", "Mouse"]);
        assert_eq!(turns, [Vec2::Y, vec2(0.0, -1.0), vec2(-1.0, 0.0), Vec2::X].map(|turn| format!("Wheel({turn:?})")));
    }

    fn the_pointer_is_in_reference_units_after_a_resize(backend: &str) {
        let display = Display::managed();
        let (mut game, window) = start(&display, backend, "");
        window.resize(960, 660);
        assert_points(&display, &mut game, window, uvec2(600, 360), vec2(200.0, 100.0));
        // In the bar above the picture.
        assert_points(&display, &mut game, window, uvec2(30, 30), vec2(10.0, -10.0));
    }

    fn a_resize_and_a_click_within_one_frame_keep_their_order(backend: &str) {
        let display = Display::managed();
        let (mut game, window) = start(&display, backend, "");
        // While it is stopped, all of this piles up for its next frame.
        game.signal("STOP");
        window.resize(960, 660);
        window.point_at(600, 360);
        display.xdotool("click 1");
        game.signal("CONT");
        let events = events_from(&display, &mut game, "", &["PointerMoved", "MouseDown"]);
        assert_eq!(events.last_chunk().unwrap(), &["PointerMoved(Vec2(200.0, 100.0))", "MouseDown(Left)"]);
    }

    fn the_pointer_and_the_window_size_ignore_the_display_scale(backend: &str) {
        for dpi in [192, 144] {
            let display = Display::managed();
            display.set_resources(&format!("Xft.dpi:\t{dpi}\n"));
            let (mut game, window) = start(&display, backend, "--size 640x360");
            assert_eq!(window.area().size(), uvec2(640, 360));
            assert_points(&display, &mut game, window, uvec2(20, 20), vec2(10.0, 10.0));
            assert_points(&display, &mut game, window, uvec2(320, 180), vec2(160.0, 90.0));
        }
    }

    fn an_expanding_game_learns_its_new_size(backend: &str) {
        let display = Display::managed();
        let (mut game, window) = start(&display, backend, "--case expand");
        window.resize(640, 600);
        assert_eq!(events_from(&display, &mut game, "", &["Resized"]), ["Resized(Vec2(320.0, 300.0))"]);
    }

    fn losing_the_focus_releases_a_held_key_and_the_next_press_counts(backend: &str) {
        let display = Display::managed();
        let (mut game, window) = start(&display, backend, "");
        display.xdotool("keydown Right");
        game.read_to("KeyDown(Right)");
        display.open_other_window();
        assert!(game.read_to("FocusLost").contains(&"KeyUp(Right)".to_owned()));
        display.xdotool("keyup Right");
        window.activate();
        game.read_to("FocusGained");
        let again = events_from(&display, &mut game, "key Right", &["KeyDown", "KeyUp"]);
        assert_eq!(again, ["KeyDown(Right)", "KeyUp(Right)"]);
    }

    fn a_click_that_comes_with_the_focus_counts(backend: &str) {
        let display = Display::managed();
        let (mut game, window) = start(&display, backend, "");
        display.open_other_window();
        game.read_to("FocusLost");
        window.point_at(20, 20);
        display.xdotool(&format!("windowfocus {} click 1", window.id));
        game.read_to("MouseDown(Left)");
    }

    fn closing_the_window_ends_the_game(backend: &str) {
        let display = Display::managed();
        let (game, window) = start(&display, backend, "");
        window.close();
        assert_eq!(game.succeed().lines.last().unwrap(), "CloseRequested");
    }

    fn a_scene_can_refuse_to_close(backend: &str) {
        let display = Display::managed();
        let (mut game, window) = start(&display, backend, "--case veto");
        window.close();
        game.read_to("CloseRequested");
        assert_eq!(events_from(&display, &mut game, "key y", &["KeyDown", "Close"]), ["KeyDown(Y)"]);
        window.close();
        assert_eq!(game.succeed().lines.last().unwrap(), "CloseRequested");
    }
}
