//! Where assets come from, and what becomes of bad files.

use phosphor2d::prelude::*;

use crate::folder::*;
use crate::sketch::*;

#[test]
fn the_default_folder_is_in_the_package_that_cargo_runs() {
    let error = blank(8, 8).with_context(|cx| cx.assets.load("absent.png")).unwrap_err();
    let expected = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets").join("absent.png");
    assert!(error.to_string().contains(expected.to_str().unwrap()), "{error}");
}

#[test]
fn embedded_files_load_and_one_that_is_not_listed_is_refused() {
    static FILES: &[(&str, &[u8])] = &[("prop.png", include_bytes!("../fixtures/maps/prop.png"))];
    for assets in
        [phosphor2d::EmbeddedAssets::new(FILES), phosphor2d::embed_assets!("tests/fixtures/maps", ["prop.png"])]
    {
        let mut play = Sketch::default().start_with(move || Config::default().assets(assets.clone()));
        play.with_context(|cx| {
            cx.assets.load("prop.png").unwrap();
            assert_eq!(cx.assets.texture_size("prop.png"), Some(uvec2(6, 10)));
            assert!(cx.assets.load("sheet.png").unwrap_err().to_string().contains("sheet.png: it is not in the list"));
        });
    }
}

#[test]
fn unloading_frees_room_in_the_atlas() {
    let mut play = blank(8, 8);
    spawn(&mut play, (Transform::IDENTITY, Sprite::new("white")));
    play.engine().frame().unwrap();
    for name in ["a", "b", "c"] {
        add_texture(&mut play, name, Image::new(1100, 1100, Color::RED));
        spawn(&mut play, (Transform::IDENTITY, Sprite::new(name)));
        let frame = play.engine().frame().unwrap();
        assert_eq!((frame.uploads().len(), frame.new_textures().len()), (1, 0));
        assert!(play.with_context(|cx| cx.assets.unload_texture(name)));
    }
    assert_eq!(drawn(&mut play).len(), 1);
}

#[test]
fn an_image_larger_than_an_atlas_page_is_drawn_to_its_last_texel() {
    let mut play = blank(2, 2);
    add_texture(
        &mut play,
        "wide",
        Image::from_fn(5000, 2, |x, y| if x < 4998 { Color::GRAY } else { CORNERS[(y * 2 + x % 2) as usize] }),
    );
    spawn(&mut play, (Transform::xy(2.0, 2.0), Sprite::new("wide").origin(Vec2::ONE)));
    assert_eq!(corners(&play.screenshot()), CORNERS);
    play.with_context(|cx| cx.assets.unload_texture("wide"));
    assert_eq!(play.engine().frame().unwrap().freed_textures().len(), 1);
}

#[test]
fn a_missing_empty_truncated_or_wrong_kind_of_file_gives_its_path_and_the_cause() {
    let read = |path: &str| std::fs::read(fixture(path)).unwrap();
    let mut folder = Folder::new("bad-files");
    let mut play = folder.write("tiles.png", png(4, Color::RED)).start(&[]);
    let mut accepted: Vec<String> = Vec::new();
    for (extension, good) in [
        ("png", read("maps/sheet.png")),
        ("jpg", read("images/baseline.jpg")),
        ("aseprite", aseprite(&CORNERS, &[])),
        ("ttf", read("fonts/pixel.ttf")),
        ("otf", read("fonts/cjk.otf")),
        ("wav", read("audio/extensible.wav")),
        ("ogg", read("audio/short.ogg")),
        ("glsl", b"vec4 shade(vec2 uv) { return source(uv); }".to_vec()),
        ("tmx", tmx(&[1]).into_bytes()),
    ] {
        let prose = b"A shopping list, and no asset at all.";
        let (half, most) = (&good[..good.len() / 2], &good[..good.len() * 9 / 10]);
        for (name, bytes) in [
            ("missing", None),
            ("empty", Some(&[][..])),
            ("half", Some(half)),
            ("most", Some(most)),
            ("prose", Some(prose)),
        ] {
            let path = format!("{name}.{extension}");
            if let Some(bytes) = bytes {
                folder.write(&path, bytes);
            }
            match play.with_context(|cx| cx.assets.load(&path)) {
                Ok(()) => accepted.push(path),
                Err(error) => {
                    let message = error.to_string();
                    let start = format!("cannot load {path}: ");
                    assert!(message.strip_prefix(&start).is_some_and(|cause| cause.len() > 10), "{message}");
                }
            }
        }
        folder.write(&format!("good.{extension}"), &good);
        play.with_context(|cx| cx.assets.load(&format!("good.{extension}"))).unwrap();
    }
    assert_eq!(accepted, [""; 0]);
}

#[test]
fn aseprite_tags_become_clips_with_their_direction_and_repeats() {
    let tags = [("walk", 1, 2, 0, 0), ("back", 0, 2, 1, 0), ("bounce", 0, 2, 2, 0), ("twice", 0, 2, 2, 2)];
    let mut play = Folder::new("tags").write("hero.ase", aseprite(&CORNERS, &tags)).start(&["hero.ase"]);
    for (tag, expected) in [
        ("", [0, 1, 2, 3, 0, 1]),
        ("walk", [1, 2, 1, 2, 1, 2]),
        ("back", [2, 1, 0, 2, 1, 0]),
        ("bounce", [0, 1, 2, 1, 0, 1]),
        ("twice", [0, 1, 2, 1, 0, 0]),
    ] {
        let animation = Animation::new(play.with_context(|cx| cx.assets.clip("hero.ase", tag)).unwrap());
        spawn(&mut play, (Transform::xy(0.5, 0.5), animation.sprite(), animation));
        for frame in expected {
            assert_eq!(play.screenshot().pixel(0, 0), CORNERS[frame], "{tag}");
            play.step(6);
        }
    }
    let error = play.with_context(|cx| cx.assets.clip("hero.ase", "run")).unwrap_err();
    assert!(error.to_string().contains(r#"no tag "run"; its tags are ["walk""#), "{error}");
}
