use super::*;
use crate::sketch::{count, ink, spawn};

const TEXT: &str = "info face=\"My font\" size=-4\ncommon lineHeight=5 base=4 packed=0\npage id=0 file=\"my font.png\"
chars count=2\nchar id=65 x=0 y=0 width=2 height=3 xoffset=0 yoffset=1 xadvance=3 page=0 chnl=15
char id=66  x=2 y=0 width=1 height=4 xoffset=1 yoffset=0 xadvance=4 page=0 chnl=15\nkerning first=65 second=66 amount=-1\n";
const XML: &str = r#"<font><info size="4"/><common lineHeight="5" base="4"/><pages><page id="0" file="my font.png"/></pages>
    <chars count="2"><char id="65" x="0" y="0" width="2" height="3" xoffset="0" yoffset="1" xadvance="3"/>
    <char id="66" x="2" y="0" width="1" height="4" xoffset="1" yoffset="0" xadvance="4"/></chars>
    <kernings><kerning first="65" second="66" amount="-1"/></kernings></font>"#;

fn binary() -> Vec<u8> {
    let block = |kind: u8, body: &[u8]| [&[kind, body.len() as u8, 0, 0, 0], body].concat();
    let words =
        |kind: u8, words: &[i16]| block(kind, &words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>());
    let glyphs = words(4, &[65, 0, 0, 0, 2, 3, 0, 1, 3, 0xf00, 66, 0, 2, 0, 1, 4, 1, 0, 4, 0xf00]);
    [
        b"BMF\x03".into(),
        words(1, &[4]),
        words(2, &[5, 4, 4, 4, 1, 0]),
        block(3, b"my font.png\0"),
        glyphs,
        words(5, &[65, 0, 66, 0, -1]),
    ]
    .concat()
}

fn page(clear: Color) -> Vec<u8> {
    Image::from_fn(4, 4, |x, _| if x < 3 { Color::WHITE } else { clear }).encode_png().unwrap()
}

pub fn samples() -> Vec<Files> {
    let files = [("a.fnt", TEXT.into()), ("a.fnt", XML.into()), ("a.xml", XML.into()), ("a.fnt", binary())];
    files
        .map(|(name, bytes): (_, Vec<u8>)| Files::new(name, bytes).with("my font.png", page(Color::TRANSPARENT)))
        .into()
}

fn rows(play: &mut Harness) -> Vec<String> {
    let picture = play.screenshot();
    let mark = |&color: &Color| {
        [(Color::RED, '#'), (Color::BLACK, '.')].iter().find(|pair| pair.0 == color).map_or('?', |pair| pair.1)
    };
    picture.pixels().chunks(picture.size().x as usize).map(|row| row.iter().map(mark).collect()).collect()
}

#[test]
fn every_spelling_of_bmfont_places_and_kerns_its_glyphs_to_the_pixel() {
    let on_black = samples()[0].clone().with("my font.png", page(Color::BLACK));
    for files in samples().into_iter().chain([on_black]) {
        let mut play = files.play(9, 5);
        let text = Text::new("ABA").font(files.0).size(4.0).color(Color::RED);
        assert_eq!(play.assets().measure(&text), vec2(9.0, 5.0));
        spawn(&mut play, (Transform::IDENTITY, text));
        assert_eq!(rows(&mut play), ["...#.....", "##.#..##.", "##.#..##.", "##.#..##.", "........."]);
        assert_eq!(play.diagnostics(), [""; 0]);
    }
}

#[test]
fn a_grid_font_is_sharp_at_whole_multiples_wraps_and_has_a_space() {
    let mut play = Files::new("grid.png", page(Color::TRANSPARENT)).play(24, 24);
    play.with_context(|cx| cx.assets.load_grid_font("grid.png", uvec2(2, 2), "ab\ncd")).unwrap();
    spawn(&mut play, (Transform::IDENTITY, Text::new("a d cc").font("grid.png").size(6.0).line_height(1.0).wrap(24.0)));
    let picture = play.screenshot();
    assert_eq!((count(&picture, Color::WHITE), ink(&picture)), (36 + 18 + 72, Rect::new(0.0, 0.0, 15.0, 12.0)));
    let error = play.with_context(|cx| cx.assets.load_grid_font("grid.png", uvec2(2, 2), "abcde")).unwrap_err();
    assert_has(error.to_string(), "U+0065 lies outside its image");
}

#[test]
fn fonts_that_are_not_read_or_claim_too_much_are_refused_by_name() {
    assert_has(Files::new("a.woff2", b"wOF2\0\x01\0\0").error(), "WOFF");
    assert_has(
        Files::new("a.ttc", b"ttcf\0\x01\0\0\xff\xff\xff\xff\0\0\0\x10\0\x01\0\0\0\0").error(),
        "limit of 1024 fonts",
    );
    assert_has(samples()[0].clone().with("a.fnt", TEXT.replace("count=2", "count=90")).error(), "2 of its 90 glyphs");
}
