//! Spans, icons, outlines, shadows and the reveal.

use phosphor2d::Wording;
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

#[derive(Clone, Debug)]
struct Page(Text);

impl Scene for Page {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.add_texture("my icon", Image::new(8, 4, Color::MAGENTA));
        cx.assets.add_font("pixel", include_bytes!("../fixtures/fonts/pixel.ttf"))?;
        cx.assets.add_font("arabic", include_bytes!("../fixtures/fonts/arabic.ttf"))?;
        cx.world.spawn((Transform::xy(10.0, 10.0), self.0.clone()));
        Ok(())
    }
}

fn show(text: Text) -> Harness {
    Harness::for_scene(240, 140, Page(text))
}

fn marked(source: &str) -> Text {
    Text::new(source).markup()
}

/// The box around the pixels of exactly this colour.
fn extent(picture: &Image, color: Color) -> Rect {
    let all = (0..picture.size().y).flat_map(|y| (0..picture.size().x).map(move |x| (x, y)));
    let found =
        all.filter(|&(x, y)| picture.pixel(x, y) == color).map(|(x, y)| Rect::new(x as f32, y as f32, 1.0, 1.0));
    found.reduce(|a, b| a.union(b)).unwrap_or_default()
}

#[test]
fn spans_have_their_own_colour_size_and_font() {
    let picture = show(marked("H[color=red]H[size=48][color=#00f]H[/color][/][/]H")).screenshot();
    let [white, red, blue] = [Color::WHITE, Color::RED, Color::BLUE].map(|color| extent(&picture, color));
    assert!(white.min.x < red.min.x && red.max.x < blue.min.x && blue.max.x < white.max.x);
    assert!((blue.size().y - 2.0 * red.size().y).abs() <= 2.0 && blue.max.y == red.max.y, "{red:?} {blue:?}");

    let in_span = show(marked("[font=pixel]Hi")).screenshot();
    assert_eq!(in_span, show(Text::new("Hi").font("pixel")).screenshot());
    assert_eq!(show(marked("a [color=white]b[/]\nc")).screenshot(), show(Text::new("a b\nc")).screenshot());
}

#[test]
fn an_icon_takes_its_own_width_in_the_line() {
    let mut play = show(marked("[color=red]H[icon=my icon 0 0 8 4][color=blue]H"));
    let picture = play.screenshot();
    let [before, icon, after] = [Color::RED, Color::MAGENTA, Color::BLUE].map(|color| extent(&picture, color));
    assert_eq!(icon.size(), vec2(48.0, 24.0));
    assert!(before.max.x <= icon.min.x && (0.0..5.0).contains(&(after.min.x - icon.max.x)), "{icon:?} {after:?}");
    assert!((icon.center().y - after.center().y).abs() <= 1.5);
    assert_eq!(play.diagnostics(), [""; 0]);
    assert_eq!(extent(&show(marked("[icon=my icon]")).screenshot(), Color::MAGENTA).size(), vec2(24.0, 12.0));
}

#[test]
fn an_outline_surrounds_the_letters_and_a_shadow_lies_behind_both() {
    let text = Text::new("HH").size(48.0).outline(3.0, Color::RED).shadow(vec2(5.0, 6.0), Color::BLUE);
    let picture = show(text.clone()).screenshot();
    let [letters, outline, shadow] = [Color::WHITE, Color::RED, Color::BLUE].map(|color| extent(&picture, color));
    assert_eq!(letters, extent(&show(Text::new("HH").size(48.0)).screenshot(), Color::WHITE));
    assert_eq!(outline, letters.grown(3.0));
    assert_eq!(shadow.max, outline.max + vec2(5.0, 6.0));
    assert_eq!(show(text.color(Color::TRANSPARENT)).screenshot(), show(Text::new("")).screenshot());
}

#[test]
fn a_reveal_only_ever_adds_to_the_picture_one_grapheme_at_a_time() {
    let sources = ["Some lengthy\r\nwords e\u{301}\u{2028}\n[color=red]wrap[icon=my icon]", "ab سلام cd"];
    for text in sources.map(marked).into_iter().chain([Text::new("one\r\n\none\u{85}one")]) {
        let text = text.size(16.0).wrap(90.0);
        let whole = show(text.clone()).screenshot();
        let ink = |picture: &Image| picture.pixels().iter().map(|pixel| u32::from(pixel.r)).sum::<u32>();
        let mut before = show(Text::new("")).screenshot();
        for count in 0..=text.graphemes() {
            let partial = text.clone().reveal(count);
            let mut play = show(partial.clone());
            let picture = play.screenshot();
            assert!(picture.pixels().iter().zip(whole.pixels()).all(|(part, all)| part.r <= all.r), "{partial:?}");
            let last = partial.revealed().chars().last();
            if last.is_some_and(|last| last.is_ascii_alphabetic()) {
                assert!(ink(&picture) > ink(&before), "{partial:?}");
            }
            assert_eq!(play.texts(), [partial.revealed()]);
            before = picture;
        }
        assert_eq!(before, whole);
    }
    assert_eq!(Text::new("e\u{301}🇩🇪x").reveal(2).revealed(), "e\u{301}🇩🇪");
}

#[test]
fn only_what_asks_for_it_is_taken_for_markup() {
    let hostile = "[color=red]x[/] [icon=my icon] [";
    let plain = show(Text::new(hostile)).screenshot();
    assert_eq!(extent(&plain, Color::RED), Rect::default());
    assert_eq!(show(marked("{name}").fill("name", hostile)).screenshot(), plain);
    assert_eq!(show(Text::new("").span(hostile, Color::WHITE)).screenshot(), plain);
    assert_eq!(marked("[[a] [color=red]{n}[/] {n}").fill("n", 3).content, "[a] 3 3");
    assert_eq!(Text::new("{name}: {score}").fill("name", "{score}").fill("score", 9).content, "{score}: 9");

    let mut changed = marked("[color=red]a long line");
    changed.content = "é".to_owned();
    assert_eq!(show(changed).screenshot(), show(Text::new("é")).screenshot());
}

#[test]
fn broken_markup_shows_as_it_is_written_with_a_diagnostic() {
    let cases = [
        ("a [b", "has no ]"),
        ("[wave]a", "the tags are"),
        ("[color=mauve]a", "not a colour"),
        ("[color]a", "needs ="),
        ("[size=NaN]a", "a size is"),
        ("[size=9]a[/color]", "not the tag that is open"),
        ("a[/]", "not the tag that is open"),
        ("[icon=a 0 0 0 4]", "an icon is"),
    ];
    for (source, cause) in cases {
        let mut play = show(marked(source));
        assert_eq!(play.screenshot(), show(Text::new(source)).screenshot());
        assert!(matches!(&play.diagnostics()[..], [said] if said.contains(cause)), "{:?}", play.diagnostics());
    }
    let mut play = show(marked("[font=absent]a[icon=absent]"));
    play.screenshot();
    assert_eq!(play.diagnostics().iter().filter(|said| said.contains("not loaded")).count(), 2);
}

#[test]
fn no_markup_panics() {
    let pieces = [
        "[",
        "]",
        "[/]",
        "[color=red]",
        "[size=0.001]",
        "[size=300]",
        "[font=arabic]",
        "[icon=my icon]",
        "سلام",
        "é",
        "\u{301}",
        "\u{fffc}",
        "\n",
        "\r",
        "\u{2029}",
        "\t",
        " ",
        "word",
        "\u{202e}",
        "\u{200d}",
    ];
    let mut rng = Rng::new(3);
    for _ in 0..300 {
        let source: String = (0..rng.range(0..12)).map(|_| *rng.pick(&pieces).unwrap()).collect();
        let text = marked(&source).wrap(rng.range(0.0..200.0)).reveal(rng.range(0..12)).outline(1.0, Color::RED);
        assert!(show(text).texts().len() <= 1);
    }
}

#[test]
fn the_score_and_the_lives_can_be_worded_in_any_language() {
    let mut play = show(Text::new(""));
    play.world_mut().spawn((Transform::xy(9.0, 9.0), Text::default(), Score(-5), Wording::new("{score} очков {x} {")));
    let lives = Lives { current: 2, max: 3 };
    play.world_mut().spawn((Transform::xy(9.0, 50.0), Text::default(), lives, Wording::new("[{max}中{current}]")));
    play.step(1).assert_text("-5 очков {x} {").assert_text("[3中2]");
}
