//! One map, saved in many ways.

use std::io::Write;

use base64::Engine;

use super::*;

const NUMBERS: [u32; 8] = [1, 0, 2, 3, 4 | 1 << 31, 1, 0, 2];

fn plain_picture() -> Image {
    picture(&load(ORTHOGONAL, &format!("{SHEET}{}", layer("", 4, &NUMBERS))).unwrap())
}

/// A map whose layer has these bytes, in base64 with a line break in it.
pub fn compressed(compression: &str, bytes: &[u8]) -> String {
    let packed = match compression {
        "zlib" => {
            let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
            encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
        }
        "gzip" => {
            let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
            encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
        }
        "zstd" => ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest),
        _ => bytes.to_vec(),
    };
    let mut text = base64::prelude::BASE64_STANDARD.encode(packed);
    text.insert_str(8, "\n  ");
    let data = format!(r#"<data encoding="base64" compression="{compression}">{text}</data>"#);
    tmx(ORTHOGONAL, &format!(r#"{SHEET}<layer width="4" height="2">{data}</layer>"#))
}

pub fn cell_bytes() -> Vec<u8> {
    NUMBERS.iter().flat_map(|number| number.to_le_bytes()).collect()
}

#[test]
fn every_layer_encoding_gives_the_same_picture() {
    let elements = NUMBERS.map(|number| format!("<tile gid=\"{number}\"/>\n")).concat().replace(" gid=\"0\"", "");
    let as_xml = tmx(ORTHOGONAL, &format!(r#"{SHEET}<layer width="4" height="2"><data>{elements}</data></layer>"#));
    for text in ["", "zlib", "gzip", "zstd"].map(|name| compressed(name, &cell_bytes())).into_iter().chain([as_xml]) {
        assert_eq!(picture(&load_files(&[("level.tmx", text.as_bytes())]).unwrap()), plain_picture(), "{text}");
    }
}

#[test]
fn a_map_saved_on_windows_with_its_tileset_in_a_parent_folder_gives_the_same_picture() {
    let windows = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes();
    let body = SHEET.replace("sheet.tsx", r"..\jeux de tuiles\forêt &amp; pré.tsx")
        + &layer("", 4, &NUMBERS).replace(',', ",\n");
    let level =
        format!("<?xml version=\"1.0\"?>\n<!DOCTYPE map SYSTEM \"map.dtd\">\n<!-- é -->\n{}", tmx(ORTHOGONAL, &body));
    let tileset = String::from_utf8(fixture("sheet.tsx").unwrap()).unwrap().replace("sheet.png", r".\..\..\été 1.png");
    let loaded = load_files(&[
        (r"niveaux\été.tmx", &[]),
        ("niveaux/été.tmx", &windows(level)),
        ("jeux de tuiles/forêt & pré.tsx", &windows(tileset)),
        ("../été 1.png", &fixture("sheet.png").unwrap()),
    ])
    .unwrap();
    assert_eq!(picture(&loaded), plain_picture());
    assert_eq!(loaded.1[0].0, "../été 1.png");
}
