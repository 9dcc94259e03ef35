//! What does not fit.

use phosphor2d::{Anchor, Style, Theme};

use super::*;
use crate::fixtures::notes;

/// Its rows are 25 high, from y 50 to 250.
fn long_list() -> Harness {
    form(|cx, _| {
        cx.ui.set_theme(Theme::default().fill(Color::RED));
        cx.ui
            .list(Style::column().size(100.0, 200.0).anchor(Anchor::Center), 10_000, 25.0)
            .for_each(|row| button(cx, row));
    })
}

fn top_row(play: &mut Harness) -> String {
    play.step(30).click(vec2(200.0, 52.0));
    notes().concat()
}

#[test]
fn a_long_list_makes_only_the_rows_in_sight_and_follows_the_focus() {
    let mut play = long_list();
    for _ in 0..40 {
        assert!(play.press(Key::Down).controls().len() <= 12);
    }
    assert_eq!((play.focused(), top_row(&mut long_list())), (Some("40"), "0".into()));
    assert_eq!(top_row(&mut play), "33");
    play.assert_deterministic();
}

#[test]
fn the_wheel_a_drag_the_bar_the_page_keys_and_a_stick_each_scroll() {
    let middle = vec2(200.0, 150.0);
    assert_eq!(top_row(long_list().move_pointer(middle).send(Event::Wheel(Vec2::Y * -5.0))), "8");
    assert_eq!(top_row(long_list().move_pointer(middle).send(Event::Wheel(Vec2::Y * 5.0))), "0");
    assert_eq!(
        top_row(
            long_list()
                .touch(0, middle)
                .step(1)
                .touch(0, middle - 50.0)
                .step(1)
                .touch(0, middle - 75.0)
                .step(1)
                .lift(0)
        ),
        "3"
    );
    assert_eq!(top_row(long_list().press(Key::PageDown).press(Key::PageDown).press(Key::PageUp)), "8");
    let stick = Button::PadPositive(PadAxis::RightY);
    assert_eq!(top_row(long_list().hold(stick).step(60).release(stick)), "16");

    let mut play = long_list();
    let thumb = boxes(&mut play, Color::RED)[0].center();
    play.touch(0, thumb).step(1).touch(0, vec2(thumb.x, 299.0)).step(1).lift(0);
    assert_eq!(top_row(&mut play), "9992");
}

#[test]
fn a_panel_that_is_too_tall_is_clipped_and_all_of_it_can_be_reached() {
    let tall = || {
        form(|cx, _| {
            cx.ui.panel(Style::column().anchor(Anchor::Center).margin(20.0));
            (0..30).for_each(|row| button(cx, row));
        })
    };
    let mut play = tall();
    let picture = play.screenshot();
    assert!((0..400).all(|x| picture.pixel(x, 281) == Color::BLACK) && picture.pixel(200, 279) != Color::BLACK);
    play.click(vec2(200.0, 290.0)).click_on("29").click_on("14").click_on("0");
    assert_eq!(notes(), ["29", "14", "0"]);
    assert!(Rect::new(0.0, 20.0, 400.0, 260.0).contains(place_of(tall().press(Key::Up), "29").center()));
}

#[test]
fn the_focus_goes_through_a_scrolling_grid_before_it_leaves_for_the_button_below() {
    let mut play = form(|cx, _| {
        cx.ui.open(Style::grid(2).height(70.0).scroll());
        (0..10).for_each(|cell| button(cx, cell));
        cx.ui.end();
        button(cx, "end");
    });
    assert_eq!(walk(&mut play, &[Key::Down; 5]), "2 4 6 8 end");
    assert_eq!(walk(&mut play, &[Key::Up; 2]), "8 6");
}
