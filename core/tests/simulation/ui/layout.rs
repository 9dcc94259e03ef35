//! Where things go.

use phosphor2d::{Anchor, Skin, Style, Theme};

use super::*;
use crate::fixtures::assert_says;

fn block(cx: &mut Context, style: Style) {
    cx.ui.open(style.background(Color::RED));
    cx.ui.end();
}

#[test]
fn anchors_rows_and_grids_put_things_where_they_say() {
    let mut play = form(|cx, _| {
        block(cx, Style::column().size(10.0, 20.0).anchor(Anchor::BottomRight).margin(5.0));
        cx.ui.open(Style::row().anchor(Anchor::Top).grow().gap(10.0).padding(20.0, 2.0));
        block(cx, Style::column().size(50.0, 8.0));
        block(cx, Style::column().height(4.0).grow());
        cx.ui.end();
        cx.ui.open(Style::grid(2).width(110.0).gap(10.0));
        (0..3).for_each(|_| block(cx, Style::column().height(15.0)));
    });
    let expected = [
        [385.0, 275.0, 10.0, 20.0],
        [20.0, 2.0, 50.0, 8.0],
        [80.0, 4.0, 300.0, 4.0],
        [145.0, 130.0, 50.0, 15.0],
        [205.0, 130.0, 50.0, 15.0],
        [145.0, 155.0, 50.0, 15.0],
    ];
    assert_eq!(boxes(&mut play, Color::RED), expected.map(|[x, y, width, height]| Rect::new(x, y, width, height)));
}

#[test]
fn an_anchor_within_a_container_is_that_containers_corner() {
    let mut play = form(|cx, _| {
        cx.ui.open_button("slot", Style::column().size(100.0, 50.0));
        block(cx, Style::column().size(10.0, 10.0).anchor(Anchor::BottomRight));
    });
    assert_eq!(boxes(&mut play, Color::RED), [Rect::new(240.0, 165.0, 10.0, 10.0)]);
}

#[test]
fn a_label_wraps_in_its_container_or_on_the_screen_and_pushes_the_next_down() {
    const LONG: &str = "words that go on and on and on, for much longer than any screen here is wide";
    let mut play = form(|cx, values| {
        values.on |= cx.input.pressed(Key::Space);
        cx.ui.panel(if values.on { Style::column() } else { Style::column().width(124.0) });
        cx.ui.label(LONG);
        cx.ui.label("next");
    });
    for width in [100.0, 376.0] {
        let [long, next] = [LONG, "next"].map(|words| place_of(&mut play, words));
        assert!(long.size().x == width && long.size().y >= 40.0 && next.min.y >= long.max.y, "{long:?} {next:?}");
        play.press(Key::Space);
    }
}

#[test]
fn the_ui_follows_an_expanding_screen_and_a_theme_with_nine_slices() {
    let describe = |cx: &mut Context, _: &mut Values| {
        cx.assets.add_texture(
            "frame",
            Image::from_fn(3, 3, |x, y| [Color::RED, Color::BLUE][usize::from((x, y) == (1, 1))]),
        );
        cx.ui.set_theme(Theme::default().panel(Skin::nine_slice("frame", 1)));
        cx.ui.panel(Style::column().size(40.0, 30.0).anchor(Anchor::BottomRight));
    };
    let config = || Config::new("test", 100, 100).scaling(Scaling::Expand);
    let mut play = Harness::new(move |_| Ok(Engine::new(config(), Form(describe, Values::default()))));
    let picture = play.step(1).resize(200, 100).step(1).screenshot();
    assert_eq!(
        [159, 160, 161, 198, 199].map(|x| picture.pixel(x, 80)),
        [Color::BLACK, Color::RED, Color::BLUE, Color::BLUE, Color::RED]
    );
}

#[test]
fn a_missing_or_a_spare_end_is_a_diagnostic() {
    let deep = form(|cx, _| (0..5000).for_each(|_| cx.ui.open(Style::column())));
    assert_says(deep.diagnostics().concat(), &["more than 32 containers"]);
    assert_says(form(|cx, _| cx.ui.end()).diagnostics().concat(), &["no container to end"]);
    assert_says(form(|cx, _| (0..20_001).for_each(|_| cx.ui.bar(0.5))).diagnostics().concat(), &["20000 parts"]);
}

/// A UI of any shape, with lengths that make no sense among the others. It changes every 16 ticks.
fn anything(cx: &mut Context, values: &mut Values) {
    let mut rng = Rng::new(cx.rng.clone().bits() as u64 + cx.time.tick() / 16);
    let lengths = [f32::NAN, f32::INFINITY, -5.0, 0.0, 1e30, 0.3, 3.0, 10.0, 40.0, 90.0, 500.0];
    for _ in 0..rng.range(1..25) {
        let mut style = *rng.pick(&[Style::column(), Style::row(), Style::grid(0), Style::grid(3)]).unwrap();
        for _ in 0..rng.range(0..4) {
            let length = *rng.pick(&lengths).unwrap();
            let anchor = *rng.pick(&[Anchor::TopLeft, Anchor::Center, Anchor::Bottom]).unwrap();
            let sized = [style.width(length), style.height(length), style.gap(length), style.margin(length)];
            let others = [style.padding(length, length), style.anchor(anchor), style.scroll(), style.grow()];
            style = *rng.pick(&[sized, others].concat()).unwrap();
        }
        let number = *rng.pick(&lengths).unwrap();
        match rng.range(0..12) {
            0 => cx.ui.panel(style),
            1 => cx
                .ui
                .list(style, *rng.pick(&[0, 3, usize::MAX]).unwrap(), number)
                .take(9)
                .for_each(|row| button(cx, row)),
            2 | 3 => cx.ui.end(),
            4 => cx.ui.style(style).label("some words"),
            5 => cx.ui.style(style).bar(number),
            6 => _ = cx.ui.style(style).slider("slider", &mut values.amount, 0.0..=number),
            7 => _ = cx.ui.style(style).choice("choice", &mut values.number, &["a", "b"][..rng.range(0..3usize)]),
            8 => _ = cx.ui.style(style).field("field", &mut values.line, 4),
            9 => _ = cx.ui.style(style).branch("branch"),
            10 => _ = cx.ui.open_button("slot", style),
            _ => _ = cx.ui.style(style).button(Sprite::new("absent")),
        }
    }
}

#[test]
fn no_layout_and_no_input_panics_or_loses_the_focus() {
    let keys = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Enter, Key::Tab, Key::PageDown, Key::Backspace];
    let mut rng = Rng::new(1);
    let mut play = form(anything);
    for _ in 0..1500 {
        let at = rng.point_in(Rect::new(0.0, 0.0, 400.0, 300.0));
        match rng.range(0..5) {
            0 => play.touch(0, at).step(1),
            1 => play.lift(0).step(1),
            2 => play.move_pointer(at).send(Event::Wheel(rng.direction() * 3.0)).type_text("é").step(1),
            _ => play.press(*rng.pick(&keys).unwrap()),
        };
        assert_eq!(play.focused().is_some(), !play.controls().is_empty());
        play.draw_commands();
    }
    assert!(
        values(&play).amount.is_finite() && !play.diagnostics().concat().contains("not finite"),
        "{:?}",
        play.diagnostics()
    );
}

#[test]
fn a_space_goes_along_its_container_and_a_bar_can_have_its_own_colour() {
    let mut play = form(|cx, _| {
        for (container, color) in [(Style::row(), Color::RED), (Style::column(), Color::BLUE)] {
            cx.ui.open(container.gap(0.0));
            cx.ui.style(Style::row().size(20.0, 10.0).fill(color)).bar(1.0);
            cx.ui.space(30.0);
            cx.ui.style(Style::row().size(20.0, 10.0).fill(color)).bar(1.0);
            cx.ui.end();
        }
    });
    let apart = [Color::RED, Color::BLUE].map(|color| boxes(&mut play, color)).map(|bars| bars[1].min - bars[0].min);
    assert_eq!(apart, [vec2(50.0, 0.0), vec2(0.0, 40.0)]);
}
