use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::saving::{cell_bytes, compressed};
use super::*;

#[track_caller]
fn assert_fails(result: Result<Loaded>, parts: &[&str]) {
    let error = result.unwrap_err().to_string();
    assert!(parts.iter().all(|part| error.contains(part)), "{error}");
}

#[test]
fn a_missing_empty_truncated_or_wrong_kind_of_map_gives_its_path_and_the_cause() {
    assert_fails(
        TileMap::load("a/gone.tmx", &|_| Err(Error::new("no such file"))),
        &["cannot load a/gone.tmx: no such file"],
    );
    let with = |bytes: &[u8]| load_files(&[("level.tmx", bytes)]);
    assert_fails(with(b""), &["level.tmx", "empty"]);
    assert_fails(with(&fixture("sheet.png").unwrap()), &["level.tmx", "neither XML nor JSON"]);
    for whole in ["isometric.tmx", "groups.tmj"].map(|name| fixture(name).unwrap()) {
        for length in 1..whole.trim_ascii_end().len() - 1 {
            assert_fails(with(&whole[..length]), &["level.tmx", "cut short"]);
        }
    }
}

#[test]
fn a_bad_tileset_image_or_template_names_the_file_that_asked_for_it() {
    let level = tmx(ORTHOGONAL, SHEET);
    let with = |name: &str, bytes: &[u8]| load_files(&[("level.tmx", level.as_bytes()), (name, bytes)]);
    let tileset = String::from_utf8(fixture("sheet.tsx").unwrap()).unwrap();
    assert_fails(
        load(ORTHOGONAL, &SHEET.replace("sheet", "gone")),
        &["the tileset gone.tsx, which level.tmx asks for: no such file"],
    );
    assert_fails(
        with("sheet.tsx", tileset.replace("sheet.png", "gone.png").as_bytes()),
        &["the image gone.png, which sheet.tsx asks for: no such file"],
    );
    assert_fails(
        with("sheet.tsx", tileset.replace("name=", "fillmode=").as_bytes()),
        &["the tileset sheet.tsx", "fillmode"],
    );
    assert_fails(
        load(ORTHOGONAL, r#"<objectgroup><object gid="3"/></objectgroup>"#),
        &["no tileset has the tile number 3"],
    );
    assert_fails(with("sheet.png", b"GIF89a"), &["sheet.png, which sheet.tsx", "GIF"]);
    assert_fails(
        load(ORTHOGONAL, r#"<objectgroup><object template="gone.tx"/></objectgroup>"#),
        &["the template gone.tx, which level.tmx"],
    );
}

#[test]
fn a_collection_may_lack_the_picture_of_a_tile_that_the_map_does_not_show() {
    let tiles = r#"<tile id="0"><image source="prop.png"/></tile><tile id="1"><image source="gone.png"/></tile>"#;
    let showing = |number| {
        let tileset = format!(r#"<tileset firstgid="1" tilewidth="8" tileheight="8">{tiles}</tileset>"#);
        load(ORTHOGONAL, &(tileset + &layer("", 1, &[number])))
    };
    let missing = "the image gone.png, which level.tmx asks for: no such file";
    assert_eq!(showing(1).unwrap().0.warnings(), [format!("a tile is left out: {missing}")]);
    assert_fails(showing(2), &[missing]);
}

#[test]
fn an_element_with_countless_attributes_is_refused_by_the_limit() {
    let attributes: String = (0..100_000).map(|index| format!(" a{index}=''")).collect();
    assert_fails(load(&attributes, ""), &["limit of 256 attributes"]);
}

#[test]
fn absurd_sizes_and_bombs_are_refused() {
    let sized = |size: &str| load(ORTHOGONAL, &layer("", 1, &[0]).replace("\"1\"", size));
    assert_fails(sized("\"100000\""), &["limit of 33554432 cells"]);
    assert_fails(sized("\"5000\""), &["too few for 5000×5000"]);
    assert_fails(sized("\"NaN\""), &["line 2", "NaN"]);
    assert_fails(load(ORTHOGONAL, &"<group>".repeat(100_000)), &["nested"]);
    for compression in ["zlib", "gzip", "zstd"] {
        assert_fails(
            load_files(&[("level.tmx", compressed(compression, &vec![0; 1 << 22]).as_bytes())]),
            &["too many for 4×2"],
        );
    }
    assert!(load(ORTHOGONAL, &sheet_with("").replace("name=", "tilecount=\"4000000000\" name=")).is_ok());
}

#[test]
fn templates_that_loop_or_multiply_are_refused() {
    let using = |count: usize, template: &str| {
        let objects = format!("<objectgroup>{}</objectgroup>", r#"<object template="a.tx"/>"#.repeat(count));
        load_files(&[("level.tmx", tmx(ORTHOGONAL, &objects).as_bytes()), ("a.tx", template.as_bytes())])
    };
    assert_fails(using(1, r#"<template><object template="a.tx"/></template>"#), &["a.tx", "loop", "limit of 5"]);
    let large = format!("<template><object><text>{}</text></object></template>", "x".repeat(100_000));
    assert_fails(using(1000, &large), &["copies of templates"]);
}

#[test]
fn unsupported_features_are_named_in_an_error_or_a_warning() {
    assert_fails(load(r#"orientation="oblique""#, ""), &["oblique"]);
    assert_fails(load_files(&[("level.tmx", compressed("lzma", &cell_bytes()).as_bytes())]), &["lzma"]);
    assert_fails(load(ORTHOGONAL, r#"<imagelayer><image format="png"><data/></image></imagelayer>"#), &["embedded"]);
    let text = "<objectgroup><object><text>Hi</text></object></objectgroup>";
    let map = map(&format!("{SHEET}{}{text}", layer(r#"mode="multiply""#, 3, &[1, 9, 9])));
    assert_eq!(map.warnings().len(), 3);
    for (warning, part) in map.warnings().iter().zip(["\"multiply\"", "tile 8 of tileset \"sheet\"", "text objects"]) {
        assert!(warning.contains(part), "{warning}");
    }
}

/// Values that are more likely than random bytes to get past the XML and into the arithmetic.
const EXTREMES: [&str; 14] = [
    "0",
    "-1",
    "1",
    "3",
    "",
    "65536",
    "16384",
    "999999999",
    "-999999999",
    "4294967295",
    "1e-30",
    "inf",
    "prop.tx",
    "hexagonal",
];

fn originals() -> Vec<(&'static str, Vec<u8>)> {
    let names =
        ["isometric.tmx", "groups.tmx", "staggered-y-odd-infinite.tmx", "hexagonal-x-odd.tmx", "sheet.tsx", "prop.tx"];
    let names = names.into_iter().chain(["groups.tmj", "objects-center.tmj"]);
    let packed = ["zlib", "zstd"].map(|name| ("packed.tmx", compressed(name, &cell_bytes()).into_bytes()));
    names.map(|name| (name, fixture(name).unwrap())).chain(packed).collect()
}

/// Loads a map with this file in it and, if that works, uses all of it.
fn exercise(name: &str, bytes: &[u8]) {
    let host = String::from_utf8(fixture("isometric.tmx").unwrap()).unwrap();
    let host = host.replace(r#"id="4" gid="2""#, r#"id="4" template="prop.tx""#).into_bytes();
    let files = [("level.tmx", if name.contains(".tm") { bytes } else { &host }), (name, bytes)];
    let Ok((map, images)) = load_files(&files) else { return };
    for (index, layer) in map.layers().iter().enumerate() {
        for view in [map.bounds(), Rect::new(0.0, 0.0, 50.0, 50.0)] {
            map.visit(index, view, 1234, true, |draw| assert!(draw.source.fits_in(image_of(&images, &draw).size())));
            map.tile_at(&layer.path, view.max);
        }
        _ = map.colliders(&layer.path);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn mutated_bytes_never_panic(edits in prop::collection::vec((any::<Index>(), 32..127u8), 1..4)) {
        for (name, mut bytes) in originals() {
            for (place, byte) in &edits {
                *place.get_mut(&mut bytes) = *byte;
            }
            exercise(name, &bytes);
        }
    }

    #[test]
    fn extreme_attributes_never_panic(edits in prop::collection::vec(any::<(Index, Index)>(), 1..4)) {
        for (name, bytes) in originals() {
            let mut pieces: Vec<&str> = str::from_utf8(&bytes).unwrap().split('"').collect();
            for (place, value) in &edits {
                let index = 2 * place.index(pieces.len() / 2) + 1;
                pieces[index] = value.get::<&str>(&EXTREMES);
            }
            exercise(name, pieces.join("\"").as_bytes());
        }
    }
}
