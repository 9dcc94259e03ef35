//! Where the focus goes, and what the UI takes from the game.

use phosphor2d::{Anchor, Style};

use super::*;
use crate::fixtures::notes;

#[test]
fn the_focus_moves_by_direction_and_goes_round() {
    let mut play = form(|cx, _| {
        cx.ui.open(Style::grid(3));
        "abcdefgh".chars().for_each(|name| button(cx, name));
        cx.ui.end();
        cx.ui.style(Style::column().enabled(false)).button("never");
        button(cx, "end");
    });
    assert_eq!(walk(&mut play, &[Key::Right, Key::Down, Key::Right, Key::Right, Key::Left, Key::Down]), "b e f d f h");
    assert_eq!(
        walk(&mut play, &[Key::Down, Key::Up, Key::Down, Key::Down, Key::Up, Key::Tab, Key::Tab]),
        "end h end b end a b"
    );
    assert_eq!(walk(play.hold(Key::LeftShift), &[Key::Tab, Key::Tab]), "a end");
    let never = place_of(&mut play, "never").center();
    assert_eq!(play.click(never).focused(), Some("end"));
}

#[test]
fn the_focus_survives_a_new_label_a_removal_and_a_new_page() {
    let mut play = form(|cx, values| match values.number {
        0..2 => {
            ["a", "b"].iter().for_each(|name| button(cx, name));
            values.number += usize::from(cx.ui.button(format!("count {}", values.number)));
            button(cx, "c");
        }
        2 => values.number += usize::from(["a", "b", "c"].map(|name| cx.ui.button(name))[2]),
        _ => ["x", "y", "z", "w"].iter().for_each(|name| button(cx, name)),
    });
    assert_eq!(walk(&mut play, &[Key::Down, Key::Down, Key::Enter, Key::Enter, Key::Enter]), "b count 0 count 1 c x");
}

#[test]
fn a_double_click_works_a_button_twice_but_not_what_its_first_click_opened() {
    fn page(cx: &mut Context, values: &mut Values) {
        cx.ui.open(Style::column().size(200.0, 100.0));
        let [turn, count, push] = [["turn", "count", "push"], ["return", "other", "more"]][usize::from(values.on)];
        values.on ^= cx.ui.button(turn);
        values.number += usize::from(cx.ui.button(format!("{count} {}", values.number)));
        if cx.ui.button(push) {
            cx.scenes.push(Form(page, Values::default()));
        }
    }
    let twice = |words: &str, pause: u64| {
        let mut play = form(page);
        let at = place_of(&mut play, words).center();
        play.click(at).step(pause).click(at);
        (values(&play).on, values(&play).number, play.scene_names().len())
    };
    assert_eq!([twice("count 0", 6), twice("turn", 6), twice("push", 6)], [(false, 2, 1), (true, 0, 1), (false, 0, 2)]);
    assert_eq!([twice("turn", 30), twice("push", 30)], [(false, 0, 1), (false, 0, 3)]);
    assert_eq!(form(page).click_on("push").click_on("push").scene_names().len(), 3);
}

#[test]
fn a_game_can_tell_what_the_ui_took_and_a_hud_leaves_it_the_keys() {
    let mut play = form(|cx, values| {
        if cx.input.pressed(MouseButton::Left) && !cx.ui.took_pointer() {
            note("shot");
        }
        if cx.input.pressed(Key::Space) && !cx.ui.took_keys() {
            note("jump");
        }
        cx.ui.panel(Style::row().anchor(Anchor::TopLeft).pointer_only());
        values.on |= cx.ui.button("bag");
        cx.ui.end();
        if values.on {
            button(cx, "potion");
        }
    });
    play.press(Key::Space).click(vec2(300.0, 250.0)).click(Vec2::ONE).click_on("bag").press(Key::Space);
    assert_eq!(notes(), ["jump", "shot", "potion"]);
}

#[test]
fn a_scene_on_top_hides_a_menu_and_leaves_a_hud_with_no_frame_of_neither() {
    let mut play = form(|cx, _| {
        cx.ui.style(Style::column().anchor(Anchor::Top)).label("hud");
        if cx.ui.button("menu") {
            cx.scenes.push(Form(|cx, _| _ = cx.ui.button("dialog").then(|| cx.scenes.pop()), Values::default()));
        }
    });
    assert_eq!(play.hold(Key::Enter).step(1).texts(), ["hud", "menu"]);
    assert_eq!(play.release(Key::Enter).step(1).texts(), ["hud", "dialog"]);
    assert_eq!(play.hold(Key::Enter).step(1).texts(), ["hud", "menu"]);
}
