//! Lines that are typed out.

use phosphor2d::Theme;

use super::*;
use crate::fixtures::notes;

fn conversation() -> Harness {
    form(|cx, values| {
        cx.ui.set_theme(Theme::default().typing_speed(30.0));
        values.on = cx.ui.typewriter(["Who goes there?", "Pass."][values.number % 2]);
        if cx.ui.button("Reply") {
            note("reply");
            values.number += 1;
        }
    })
}

#[test]
fn a_line_is_typed_at_the_themes_speed_and_each_new_one_starts_again() {
    let mut play = conversation();
    assert_eq!(play.step(6).texts(), ["Who", "Reply"]);
    assert!(!values(play.step(23)).on && values(play.step(1)).on);
    play.press(Key::Enter).step(2).assert_text("P").step(20).press(Key::Enter).step(2).assert_text("W");
    play.assert_deterministic();
}

#[test]
fn the_press_that_finishes_a_line_chooses_nothing() {
    let presses: [fn(&mut Harness); 2] = [|play| _ = play.press(Key::Enter), |play| _ = play.click(Vec2::ONE)];
    for press in presses {
        let mut play = conversation();
        press(&mut play);
        assert!(values(play.assert_text("Who goes there?")).on && notes().is_empty());
        play.press(Key::Enter);
        assert_eq!(notes(), ["reply"]);
    }
}

#[test]
fn a_control_can_be_clicked_while_a_line_is_typed() {
    conversation().click_on("Reply");
    assert_eq!(notes(), ["reply"]);
}

#[test]
fn a_speed_that_would_never_end_shows_all_at_once() {
    for speed in [0.0, -1.0, f32::NAN] {
        let mut play = form(|cx, values| values.on = cx.ui.typewriter("Hello"));
        play.with_context(|cx| cx.ui.set_theme(Theme::default().typing_speed(speed)));
        assert!(values(play.step(1)).on);
    }
}
