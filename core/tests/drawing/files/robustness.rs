//! All the readers of text, on files as editors save them and on damaged ones.

use super::*;
use crate::heap::largest_allocation;
use crate::sketch::spawn;

fn samples() -> Vec<Files> {
    let tiled = ["maps/groups.tmj", "maps/groups.tmx"].map(|name| {
        let others = ["maps/sheet.tsx", "maps/sheet.png", "maps/tall.png", "maps/prop.png"];
        others.into_iter().fold(Files::new(name, read(name)), |files, other| files.with(other, read(other)))
    });
    [atlases::samples(), fonts::samples(), vec![ldtk::sample()], tiled.into()].concat()
}

/// Shows the file as whatever it is.
fn picture(files: &Files) -> Image {
    let mut play = files.play(32, 16);
    if let Ok(clip) = play.assets().clip(files.0, "") {
        spawn(&mut play, (Transform::xy(4.0, 4.0), Animation::new(clip).sprite()));
    }
    spawn(&mut play, (Transform::IDENTITY, MapView::new(files.0), MapColliders::new(files.0, "Walls")));
    spawn(&mut play, (Transform::IDENTITY, Text::new("AB").font(files.0).size(8.0)));
    play.screenshot()
}

#[test]
fn a_byte_order_mark_other_line_ends_and_other_spacing_change_nothing() {
    let savers: [fn(&str) -> String; 4] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
        |text| text.replace('\n', "\r"),
        |text| format!("\n{}\n\n", text.replace('\n', " \n\n\t")),
        |text| text.replace(", ", ",").replace(": ", " :\t").trim_end().to_owned(),
    ];
    for files in samples().iter().filter(|files| !files.1[files.0].starts_with(b"BMF")) {
        let clean = picture(files);
        assert!(clean.pixels().iter().any(|&pixel| pixel != Color::BLACK), "{}", files.0);
        for save in savers {
            let mut saved = files.clone();
            let texts = saved.1.values_mut().filter(|bytes| !bytes.starts_with(b"\x89PNG"));
            texts.for_each(|bytes| *bytes = save(str::from_utf8(bytes).unwrap()).into());
            assert!(picture(&saved) == clean, "{}", files.0);
        }
    }
}

#[test]
fn a_file_that_is_something_else_is_called_what_it_is() {
    const POINTER: &str = "version https://git-lfs.github.com/spec/v1\n";
    for (name, text, cause) in [
        ("a.json", r#"{"slime": {"health": 3}}"#, "read a game's own data with `load_data`"),
        ("a.tmx", r#"<tileset name="a"/>"#, "it is a Tiled tileset; load the map"),
        ("a.ldtk", POINTER, "git lfs pull"),
        ("a.png", POINTER, "git lfs pull"),
        ("a.ogg", POINTER, "git lfs pull"),
        ("a.xml", "<svg/>", "its root element is <svg>"),
        ("a.json", "{\n\"a\": 1,,\n}", "line 2: the JSON is damaged"),
        ("a.json", &"[".repeat(100_000), "nested more than the limit"),
    ] {
        assert_has(Files::new(name, text).error(), cause);
    }
}

#[test]
fn mutated_files_give_no_panic_stall_or_large_allocation() {
    const NUMBERS: [&str; 10] =
        ["0", "-1", "1", "255", "16384", "65535", "16777216", "999999999", "4294967295", "1e30"];
    let mut rng = Rng::new(3);
    let films = ["images/film.gif", "images/film.webp"].map(|name| Files::new(name, read(name)));
    let mut opened = 0;
    for original in [samples(), images::samples(), films.into()].concat() {
        for round in 0..300 {
            let mut bytes = original.1[original.0].clone();
            for _ in 0..rng.range(1..3) {
                let digits: Vec<usize> = (0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()).collect();
                match rng.pick(&digits).filter(|_| round % 3 > 0 && str::from_utf8(&bytes).is_ok()) {
                    Some(&at) => drop(bytes.splice(at..=at, rng.pick(&NUMBERS).unwrap().bytes())),
                    None => {
                        let at = rng.range(0..bytes.len());
                        bytes[at] = [0, 0xff, b'"', rng.bits() as u8][rng.range(0..4_usize)];
                    }
                }
            }
            let files = original.clone().with(original.0, bytes);
            let mut opens = false;
            let largest = largest_allocation(|| opens = files.load().is_ok());
            assert!(largest <= 80 << 20, "{largest} bytes in round {round} of {}", files.0);
            if opens && round % 4 == 0 {
                picture(&files);
                opened += 1;
            }
        }
    }
    assert!(opened > 100, "{opened}");
}
