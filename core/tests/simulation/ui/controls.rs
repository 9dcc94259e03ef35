//! Each kind of control, by each device.

use phosphor2d::{Style, Theme};

use phosphor2d::backend::WindowCommand;

use super::*;
use crate::fixtures::{assert_says, notes, panic_of};

fn options() -> Harness {
    form(|cx, values| {
        cx.ui.set_theme(Theme::default().track(Color::RED).move_sound("move").choose_sound("choose"));
        cx.ui.panel(Style::column());
        let changes = [
            cx.ui.slider("Amount", &mut values.amount, 0.0..=50.0),
            cx.ui.toggle("On", &mut values.on),
            cx.ui.choice("Number", &mut values.number, &["zero", "one", "two"]),
            cx.ui.field("Line", &mut values.line, 5),
            cx.ui.button("Done"),
            cx.ui.back(),
        ];
        changes.iter().position(|&changed| changed).into_iter().for_each(note);
    })
}

#[test]
fn keys_and_pads_change_each_value_and_each_change_is_told_once() {
    let keys = [Key::Left, Key::Right, Key::Down, Key::Enter, Key::Escape].map(Button::from);
    let pad = [PadButton::Left, PadButton::Right, PadButton::Down, PadButton::South, PadButton::East].map(Button::from);
    for [left, right, down, confirm, back] in [keys, pad] {
        let mut play = options();
        for press in [left, right, right, down, confirm, right, down, left, down, down, confirm, back] {
            play.press(press);
        }
        assert_eq!(values(&play), &Values { on: true, amount: 10.0, number: 2, line: String::new() });
        assert_eq!(notes(), ["0", "0", "1", "2", "4", "5"]);
        play.assert_deterministic();
        notes();
    }
}

#[test]
fn the_pointer_and_a_finger_change_each_value() {
    let ways: [fn(&mut Harness, Vec2) -> &mut Harness; 2] = [Harness::click, Harness::tap];
    for press in ways {
        let mut play = options();
        let track = boxes(&mut play, Color::RED)[0];
        press(&mut play, track.center());
        let [toggle, choice] = ["On", "zero"].map(|words| place_of(&mut play, words).center());
        press(press(&mut play, toggle), vec2(track.min.x + 4.0, choice.y));
        assert_eq!(values(&play), &Values { on: true, amount: 25.0, number: 2, line: String::new() });
    }
}

#[test]
fn a_drag_follows_a_slider_beyond_its_row_and_a_press_that_leaves_a_button_is_no_click() {
    let mut play = options();
    let start = boxes(&mut play, Color::RED)[0].center();
    let done = place_of(&mut play, "Done").center();
    play.touch(0, start).step(1).touch(0, vec2(399.0, done.y)).step(1).touch(0, done + Vec2::X * 200.0).lift(0).step(1);
    assert_eq!((values(&play).amount, play.focused()), (50.0, Some("Amount")));
    notes();
    play.touch(0, done).step(1).touch(0, Vec2::ONE).step(1).lift(0).step(1);
    assert_eq!(notes(), [""; 0]);
}

#[test]
fn a_field_is_edited_by_graphemes_and_keeps_the_keys_that_would_move_the_focus() {
    let mut play = options();
    play.click_on("Line")
        .type_text("ae\u{301}b")
        .press(Key::Left)
        .press(Key::Backspace)
        .press(Key::S)
        .press(Key::Space);
    assert_eq!((values(&play).line.as_str(), play.focused()), ("ab", Some("Line")));
    play.type_text("語").press(Key::Home).press(Key::Delete).press(Key::End).type_text("[c]toolong").step(1);
    assert_eq!(values(&play).line, "語b[c]");
    let end = place_of(&mut play, "語b[c]");
    play.step(30).click(vec2(end.max.x - 4.0, end.center().y)).press(Key::Backspace).press(Key::Enter);
    assert_eq!((values(&play).line.as_str(), play.focused()), ("語b[]", Some("Done")));
}

#[test]
fn text_input_can_be_off_unless_a_field_has_the_focus() {
    let mut play = form(|cx, values| {
        cx.window.set_text_input(false);
        cx.ui.button("Play");
        cx.ui.field("Name", &mut values.line, 9);
        values.number += cx.input.text().len();
    });
    let mut after = |key| play.press(key).type_text("a").step(1).engine().take_window_commands();
    let commands = [Key::A, Key::Down, Key::A, Key::Up].map(&mut after);
    let told = |on| vec![WindowCommand::TextInput(on)];
    assert_eq!(commands, [told(false), told(true), vec![], told(false)]);
    assert_eq!((values(&play).line.as_str(), values(&play).number), ("aa", 2));
}

#[test]
fn a_binding_waits_for_a_button_and_shows_a_clash() {
    let mut play = form(|cx, values| {
        if !std::mem::replace(&mut values.on, true) {
            cx.input.bind("jump", Key::Space).bind("jump", PadButton::South).bind_axis("x", Key::A, Key::D);
        }
        for (label, control) in [("Jump", "jump"), ("Left", "x-")] {
            values.number += usize::from(cx.ui.binding(label, control, cx.input));
        }
        values.amount += f32::from(cx.ui.back());
    });
    let warned = |play: &mut Harness| {
        let warning = Theme::default().warning_color;
        play.draw_commands()
            .iter()
            .filter(|drawn| matches!(drawn.kind, DrawKind::Text { color, .. } if color == warning))
            .count()
    };
    play.press(Key::Enter).assert_text("Press…").press(Key::Escape).assert_text("Space");
    play.press(Key::Enter).step_seconds(5.0).assert_text("Space");
    assert_eq!(warned(&mut play), 0);
    assert_eq!(play.press(Key::Enter).press(Key::Down).texts(), ["Jump", "Down", "Left", "A"]);
    assert_eq!(warned(play.press(Key::Enter).press(Key::A)), 2);
    assert_eq!(play.click_on("Left").press(MouseButton::Back).texts(), ["Jump", "A", "Left", "Mouse Back"]);
    assert_eq!(play.press(PadButton::South).press(PadButton::East).texts(), ["Jump", "A", "Left", "B"]);
    assert_eq!((values(&play).number, values(&play).amount), (4, 0.0));
}

#[test]
fn branches_open_and_close_each_by_itself() {
    let mut play = form(|cx, _| {
        for name in ["a", "b"] {
            if cx.ui.branch(name) {
                if cx.ui.branch("inner") {
                    cx.ui.label(format!("leaf of {name}"));
                    cx.ui.end();
                }
                cx.ui.end();
            }
        }
    });
    play.click_on("a").click_on("inner").click_on("b");
    assert_eq!(play.texts(), ["a", "inner", "leaf of a", "b", "inner"]);
    assert!(place_of(&mut play, "inner").min.x > place_of(&mut play, "a").min.x);
    assert_eq!(play.press(Key::Up).press(Key::Up).press(Key::Left).texts(), ["a", "b", "inner"]);
}

#[test]
fn the_theme_sounds_a_move_and_a_choice_on_its_own_bus() {
    let mut play = options();
    play.step(9).press(Key::Up).press(Key::Enter);
    let heard = play.audio_commands().iter().map(|(tick, command)| match command {
        phosphor2d::AudioCommand::Play { sound, bus, .. } => format!("{tick} {sound:?} {bus:?}"),
        other => panic!("{other:?}"),
    });
    assert_eq!(heard.collect::<Vec<_>>(), [r#"11 "move" "ui""#, r#"13 "choose" "ui""#]);
}

#[test]
fn a_test_that_misses_a_control_is_told_which_there_are() {
    assert_says(panic_of(|| _ = options().click_on("Dome")), &["\"Dome\"", r#""Line", "Done"]"#]);
}

#[test]
fn a_games_own_controls_work_every_scene_and_outlast_a_change_of_theme() {
    let mut play = form(|_, _| {});
    play.with_context(|cx| {
        cx.input.bind_axis("x", Key::J, Key::L).bind_axis("y", Key::I, Key::K).bind("use", Key::E).bind("back", Key::Q);
        cx.ui.set_controls("x", "y", "use", "back");
        cx.ui.set_theme(phosphor2d::Theme::default());
        cx.scenes.switch(Form(|cx, _| ["A", "B"].into_iter().for_each(|name| button(cx, name)), Values::default()));
    });
    play.step(1).press(Key::Enter).press("y+").press(Key::E);
    assert_eq!(crate::fixtures::notes(), ["B"]);
}

#[test]
fn a_tests_failure_has_the_words_of_the_ui_and_a_disabled_control_is_one() {
    let mut play = form(|cx, _| _ = cx.ui.style(phosphor2d::Style::row().enabled(false)).button("Buy"));
    let message = crate::fixtures::panic_of(|| _ = play.tap_on("Buy"));
    crate::fixtures::assert_says(message, &["\"Buy\" to be enabled", "the texts [\"Buy\"]"]);
}
