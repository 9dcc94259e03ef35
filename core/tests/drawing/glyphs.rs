//! Glyphs that have colours or are missing, and lines that run both ways.

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use proptest::prelude::*;

use crate::sketch::*;

fn showing(text: Text) -> Harness {
    let mut play = blank(64, 48);
    play.with_context(|cx| cx.assets.add_font("emoji", include_bytes!("../fixtures/fonts/emoji.ttf")).unwrap());
    spawn(&mut play, (Transform::xy(4.0, 4.0), text.size(30.0)));
    play
}

#[test]
fn a_colour_emoji_keeps_its_own_colours_and_fades_with_its_text() {
    for (opacity, green) in [(1.0, 255), (0.4, 102)] {
        let mut play = showing(Text::new("🟩").color(Color::RED.faded(opacity)));
        // The rasteriser's own blending loses a few levels.
        assert_color(play.screenshot().pixel(19, 22), Color::rgb(0, green, 0), 5);
        assert_eq!(play.diagnostics(), [""; 0]);
    }
}

#[test]
fn an_emoji_that_is_only_svg_or_colr_1_is_a_box_with_a_diagnostic() {
    for emoji in ["🟦", "🟥"] {
        let mut play = showing(Text::new(emoji));
        assert!(ink(&play.screenshot()).size().min_element() > 10.0);
        assert_one_diagnostic(&play, &["box", "SVG"]);
    }
}

#[test]
fn a_character_that_no_font_has_is_named_once_and_blank_ones_are_no_fault() {
    let mut play = showing(Text::new("a猫犬"));
    (0..2).for_each(|_| _ = play.step(1).screenshot());
    assert_one_diagnostic(&play, &["猫", "U+732B"]);
    let mut play = showing(Text::new("a\tb \u{a0}\u{200d}\u{fe0f}\r\n[icon=white]").markup());
    play.screenshot();
    assert_eq!(play.diagnostics(), [""; 0]);
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn text_that_runs_both_ways_is_never_wider_than_its_wrap_width(
        words in prop::collection::vec(prop::sample::select(&["سلام", "مسلم", "لام", "peace", "to", "everyone", "12", "(a)"][..]), 2..14),
        width in 30.0f32..200.0,
    ) {
        let mut play = blank(300, 400);
        play.with_context(|cx| cx.assets.add_font("arabic", include_bytes!("../fixtures/fonts/arabic.ttf")).unwrap());
        spawn(&mut play, (Transform::xy(50.0, 0.0), Text::new(words.join(" ")).size(16.0).wrap(width)));
        let ink = ink(&play.screenshot());
        // Ink can overhang a glyph's advance a little.
        prop_assert!(ink.min.x >= 48.0 && ink.max.x <= 52.0 + width, "{ink:?}");
    }
}
