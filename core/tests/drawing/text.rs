//! Fonts, shaping, layout and glyphs.

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

use crate::sketch::*;

const FONTS: [(&str, &[u8]); 3] = [
    ("arabic", include_bytes!("../fixtures/fonts/arabic.ttf")),
    ("cjk", include_bytes!("../fixtures/fonts/cjk.otf")),
    ("pixel", include_bytes!("../fixtures/fonts/pixel.ttf")),
];

fn with_fonts(width: u32, height: u32) -> Harness {
    let mut play = blank(width, height);
    for (name, bytes) in FONTS {
        play.with_context(|cx| cx.assets.add_font(name, bytes)).unwrap();
    }
    play
}

fn picture_of(text: Text) -> Image {
    let mut play = with_fonts(200, 80);
    spawn(&mut play, (Transform::xy(10.0, 10.0), text));
    play.screenshot()
}

/// The picture moved so that its ink starts in the corner, since fonts differ in their baselines.
fn trimmed(picture: Image) -> Image {
    let area = ink(&picture);
    let (corner, size) = (area.min.as_uvec2(), area.size().as_uvec2());
    Image::from_fn(size.x, size.y, |x, y| picture.pixel(corner.x + x, corner.y + y))
}

fn measure(text: &Text) -> Vec2 {
    with_fonts(1, 1).with_context(|cx| cx.assets.measure(text))
}

#[test]
fn accents_and_cyrillic_come_from_the_built_in_font() {
    let pictures = ["e", "é", "è", "Ж", "Я", "\u{e000}"].map(|content| picture_of(Text::new(content)));
    assert!((0..6).all(|index| !pictures[..index].contains(&pictures[index])));
    assert_eq!(picture_of(Text::new("e\u{301}")), pictures[1]);
}

#[test]
fn a_missing_glyph_comes_from_another_loaded_font() {
    for (content, font, other) in
        [("日本語한글", "cjk", "default"), ("سلام", "arabic", "pixel"), ("Ж", "default", "cjk")]
    {
        let own = trimmed(picture_of(Text::new(content).font(font)));
        assert_eq!(trimmed(picture_of(Text::new(content).font(other))), own, "{content}");
        assert_ne!(trimmed(picture_of(Text::new("\u{e000}".repeat(content.chars().count())).font(font))), own);
    }
}

#[test]
fn a_glyph_that_no_font_has_shows_as_a_box() {
    for font in ["default", "arabic", "cjk", "pixel"] {
        let [first, second] = ["\u{e000}", "ก"].map(|content| trimmed(picture_of(Text::new(content).font(font))));
        assert!(first == second && first.size().min_element() > 6, "{font}");
    }
}

#[test]
fn loading_a_font_lays_out_again_the_text_that_needs_it() {
    let mut play = blank(200, 80);
    spawn(&mut play, (Transform::xy(10.0, 10.0), Text::new("世界")));
    let boxes = play.screenshot();
    play.with_context(|cx| cx.assets.add_font("cjk", FONTS[1].1)).unwrap();
    assert_ne!(play.screenshot(), boxes);
    assert_eq!(play.screenshot(), picture_of(Text::new("世界")));
}

#[test]
fn arabic_letters_join_and_stay_within_their_block() {
    let text = Text::new("سلم").font("arabic").size(40.0);
    let word = trimmed(picture_of(text.clone()));
    let has_ink = |x: u32| (0..word.size().y).any(|y| word.pixel(x, y) != Color::BLACK);
    assert!((0..word.size().x).all(has_ink), "there is a gap between letters");
    for text in [text.clone(), text.wrap(150.0)] {
        assert!(ink(&picture_of(text)).min.x < 15.0);
    }
}

#[test]
fn text_is_measured_and_wraps_at_its_width() {
    let text = Text::new("one two three").size(20.0);
    let line = measure(&text);
    assert_eq!((line.y, measure(&text.clone().wrap(60.0))), (25.0, vec2(60.0, 75.0)));
    assert!((ink(&picture_of(text.clone())).size().x - line.x).abs() < 4.0);
    assert!(ink(&picture_of(text.wrap(60.0))).max.x <= 70.0);
    assert_eq!(measure(&Text::new("a\r\nb\n\nc").size(20.0)).y, 100.0);
}

#[test]
fn every_unicode_separator_breaks_the_line_even_where_the_direction_changes() {
    let expected = picture_of(Text::new("ab\nسلام"));
    for separator in ['\r', '\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2028}', '\u{2029}'] {
        assert_eq!(picture_of(Text::new(format!("ab{separator}سلام"))), expected, "{separator:?}");
    }
}

#[test]
fn text_that_is_too_long_to_shape_is_skipped_with_a_diagnostic() {
    for content in ["a".repeat(70_000), "\n".repeat(60_000)] {
        let mut play = blank(8, 8);
        spawn(&mut play, (Transform::IDENTITY, Text::new(content)));
        assert_eq!(drawn(&mut play), []);
        assert_one_diagnostic(&play, &["text of more than"]);
    }
}

#[test]
fn lines_align_left_centre_or_right_in_either_direction() {
    for content in ["ooo", "سلام"] {
        let area = |align: Align| ink(&picture_of(Text::new(content).wrap(180.0).align(align)));
        let found = [area(Align::Left).min.x, area(Align::Center).center().x, area(Align::Right).max.x];
        assert!(found.iter().zip([10.0, 100.0, 190.0]).all(|(x, expected)| (x - expected).abs() <= 2.0), "{found:?}");
    }
}

#[test]
fn text_is_rasterised_at_the_size_shown() {
    let picture = |size: f32, scale: f32, window_scale: u32| {
        let mut play = blank(200 / window_scale, 80 / window_scale);
        spawn(&mut play, (Transform::IDENTITY.scaled(scale), Text::new("Sharp").size(size)));
        play.resize(200, 80).screenshot()
    };
    assert_eq!(picture(12.0, 4.0, 1), picture(48.0, 1.0, 1));
    assert_eq!(picture(12.0, 1.0, 4), picture(48.0, 1.0, 1));
}

#[test]
fn white_text_and_a_translucent_white_sprite_leave_white_as_it_is() {
    let mut play = Sketch::default().on(Color::WHITE).start_with(|| Config::new("", 64, 32).filter(Filter::Linear));
    let soft = Image::from_fn(4, 4, |x, y| [Color::TRANSPARENT, Color::WHITE.faded(0.5)][((x + y) % 2) as usize]);
    add_texture(&mut play, "soft", soft);
    spawn(&mut play, (Transform::xy(2.3, 0.0).rotated(0.1), Text::new("Wag")));
    spawn(&mut play, (Transform::xy(30.0, 16.0).scaled(5.3), Sprite::new("soft")));
    assert_eq!((drawn(&mut play).len(), count(&play.screenshot(), Color::WHITE)), (2, 64 * 32));
}

#[test]
fn centred_text_of_odd_width_in_a_pixel_font_is_not_blurred() {
    for (content, scale) in [("HI!", 3), ("WIN", 3), ("Iil.\nWIDE", 3), ("HI!", 1), ("WIN", 7)] {
        let mut play = with_fonts(61, 31);
        spawn(&mut play, (Transform::xy(30.5, 15.5), Text::new(content).font("pixel").size(8.0).centered()));
        let picture = play.resize(61 * scale, 31 * scale).screenshot();
        let white = count(&picture, Color::WHITE);
        assert!(white > 0 && white.is_multiple_of((scale * scale) as usize), "{content} at {scale}");
        assert_eq!(white + count(&picture, Color::BLACK), picture.pixels().len(), "{content} at {scale}");
    }
}

#[test]
fn growing_text_leaves_earlier_text_right_and_the_glyph_atlas_bounded() {
    let start = || {
        let mut play = blank(1200, 500);
        spawn(&mut play, (Transform::IDENTITY, Text::new("Steady").size(16.0)));
        play
    };
    let mut seen = start();
    let mut counted = start();
    let expected = start().screenshot();
    let mut textures: usize = 0;
    let mut freed: usize = 0;
    for size in (8..=400u16).step_by(8) {
        let growing = (Transform::xy(0.0, 40.0), Text::new("WM@QB").size(size.into()));
        let [in_seen, in_counted] = [&mut seen, &mut counted].map(|play| spawn(play, growing.clone()));
        assert!(seen.screenshot().pixels()[..1200 * 30] == expected.pixels()[..1200 * 30], "at size {size}");
        let frame = counted.engine().frame().unwrap();
        textures += frame.new_textures().len();
        freed += frame.freed_textures().len();
        assert!(textures - freed <= 6, "at size {size}");
        seen.world_mut().despawn(in_seen);
        counted.world_mut().despawn(in_counted);
    }
    assert!(freed > 0, "the atlas never filled");
    assert_eq!(seen.diagnostics(), [""; 0]);
}

#[test]
fn a_damaged_font_is_refused_or_drawn_without_a_panic() {
    let mut rng = Rng::new(3);
    let mut accepted = 0;
    let mut refused = 0;
    for case in 0..600 {
        let mut bytes = FONTS[case % 3].1.to_vec();
        let reach = if rng.chance(0.3) { 600 } else { bytes.len() };
        for _ in 0..rng.range(1..24) {
            bytes[rng.range(0..reach)] = *rng.pick(&[0, 1, 0x7f, 0x80, 0xff, case as u8]).unwrap();
        }
        let mut play = blank(200, 40);
        match play.with_context(|cx| cx.assets.add_font("damaged", bytes)) {
            Ok(_) => accepted += 1,
            Err(_) => refused += 1,
        }
        spawn(&mut play, (Transform::IDENTITY, Text::new("Hi! مرحبا 日本語").font("damaged").size(16.0).wrap(190.0)));
        play.screenshot();
    }
    assert!(accepted > 100 && refused > 10, "{accepted} accepted and {refused} refused");
}
