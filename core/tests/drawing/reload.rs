//! Files that change under a running game.

use phosphor2d::AssetFolder;
use phosphor2d::collision::StaticColliders;
use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;
use phosphor2d::testing::Setup;

use crate::folder::*;
use crate::sketch::*;

fn reloaded(play: &mut Harness) -> &mut Harness {
    play.step(1).engine().reload_assets();
    play.step(1)
}

/// Why playing the recording back stops early, if it does.
fn playback_stop(play: &Harness, folder: &Folder) -> Option<String> {
    let replay = play.recording();
    let assets = AssetFolder::new(folder.path());
    let setup = Setup::new(move |_| Ok(Engine::new(Config::new("", 8, 8).assets(assets.clone()), Sketch::default())));
    // What a test spawns by hand is not recorded, so the last tick's hash is left unchecked.
    setup.start_replay(&replay).unwrap().try_step(replay.ticks() - 1).err().map(|error| error.to_string())
}

#[track_caller]
fn assert_stops(play: &Harness, folder: &Folder, path: &str) {
    let stop = playback_stop(play, folder);
    let expected = format!("stops after tick {}: {path}", play.ticks() - 1);
    assert!(stop.as_ref().is_some_and(|message| message.contains(&expected)), "{stop:?}");
}

#[test]
fn a_changed_image_shows_and_a_broken_one_keeps_the_old_pixels() {
    let mut folder = Folder::new("image");
    let mut play = folder.write("ship.png", png(4, Color::RED)).start(&["ship.png"]);
    spawn(&mut play, (Transform::IDENTITY, Sprite::new("ship.png")));
    assert_eq!(reloaded(&mut play).screenshot().pixel(0, 0), Color::RED);
    folder.write("ship.png", png(4, Color::GREEN));
    assert_eq!(reloaded(&mut play).screenshot().pixel(0, 0), Color::GREEN);
    folder.write("ship.png", &png(4, Color::BLUE)[..40]);
    (0..2).for_each(|_| assert_eq!(reloaded(&mut play).screenshot().pixel(0, 0), Color::GREEN));
    assert_one_diagnostic(&play, &["ship.png", "the old one is kept"]);
    assert_eq!(playback_stop(&play, &folder), None);

    folder.write("ship.png", png(6, Color::BLUE));
    assert_eq!(count(&reloaded(&mut play).screenshot(), Color::BLUE), 9);
    assert_stops(&play, &folder, "ship.png");
}

#[test]
fn new_pixels_are_marked_if_the_game_has_read_the_old() {
    let mut folder = Folder::new("mask");
    let mut play = folder.write("mask.png", png(4, Color::RED)).start(&["mask.png"]);
    assert_eq!(play.with_context(|cx| cx.assets.image("mask.png").unwrap().pixel(0, 0)), Color::RED);
    folder.write("mask.png", png(4, Color::GREEN));
    assert_stops(reloaded(&mut play), &folder, "mask.png");
}

#[test]
fn a_playing_clip_takes_the_new_frames_and_only_new_timing_is_marked() {
    let mut folder = Folder::new("sheet");
    let mut play = folder.write("hero.ase", aseprite(&[Color::RED; 2], &[("idle", 0, 0, 0, 0)])).start(&["hero.ase"]);
    let animation = Animation::new(play.with_context(|cx| cx.assets.clip("hero.ase", "idle")).unwrap());
    spawn(&mut play, (Transform::xy(0.5, 0.5), animation.sprite(), animation));
    folder.write("hero.ase", aseprite(&[Color::GREEN, Color::BLUE], &[("idle", 0, 0, 0, 0)]));
    assert_eq!(reloaded(&mut play).screenshot().pixel(0, 0), Color::GREEN);
    assert_eq!(playback_stop(&play, &folder), None);
    folder.write("hero.ase", aseprite(&[Color::GREEN, Color::BLUE], &[("idle", 1, 1, 0, 0)]));
    assert_eq!(reloaded(&mut play).screenshot().pixel(0, 0), Color::BLUE);
    assert_stops(&play, &folder, "hero.ase");
}

#[test]
fn a_repainted_tileset_is_not_marked_and_an_edited_map_is() {
    let mut folder = Folder::new("map");
    let mut play =
        folder.write("tiles.png", png(4, Color::RED)).write("level.tmx", tmx(&[1, 0, 0, 0])).start(&["level.tmx"]);
    spawn(&mut play, (Transform::IDENTITY, MapView::new("level.tmx"), MapColliders::new("level.tmx", "ground")));
    assert_eq!(count(&play.screenshot(), Color::RED), 16);
    folder.write("tiles.png", png(4, Color::GREEN));
    assert_eq!(count(&reloaded(&mut play).screenshot(), Color::GREEN), 16);
    folder.write("level.tmx", "<map");
    assert_eq!(count(&reloaded(&mut play).screenshot(), Color::GREEN), 16);
    assert_one_diagnostic(&play, &["level.tmx", "the old one is kept"]);
    assert_eq!(playback_stop(&play, &folder), None);

    folder.write("level.tmx", tmx(&[1, 0, 0, 1]));
    assert_eq!(count(&reloaded(&mut play).screenshot(), Color::GREEN), 32);
    assert_eq!(play.single::<StaticColliders>().iter().len(), 2);
    assert_stops(&play, &folder, "level.tmx");
}

#[test]
fn a_resized_tileset_image_is_marked() {
    let mut folder = Folder::new("resized-tileset");
    let mut play = folder.write("tiles.png", png(4, Color::RED)).write("level.tmx", tmx(&[1])).start(&["level.tmx"]);
    folder.write("tiles.png", png(8, Color::RED));
    assert_stops(reloaded(&mut play), &folder, "level.tmx");
}

#[test]
fn a_changed_sound_is_heard_and_a_broken_one_keeps_the_old() {
    let wav = |level: i16| {
        let format = [16u32, 0x1_0001, 48_000, 96_000, 0x10_0002].map(u32::to_le_bytes).concat();
        let samples = level.to_le_bytes().repeat(4000);
        [&b"RIFF"[..], &8036u32.to_le_bytes(), b"WAVEfmt ", &format, b"data", &8000u32.to_le_bytes(), &samples].concat()
    };
    let mut folder = Folder::new("sound");
    folder.write("beep.wav", wav(4000));
    let beeper = Sketch::updating(|cx| {
        if cx.input.pressed(Key::Space) {
            cx.audio.play("beep.wav");
        }
    });
    let mut play = start_in(folder.path().into(), beeper, 8, 8, &["beep.wav"]);
    let peak = |play: &mut Harness| {
        reloaded(play.release(Key::Space)).hold(Key::Space).listen(10).into_iter().fold(0.0, f32::max)
    };
    let quiet = peak(&mut play);
    folder.write("beep.wav", wav(12_000));
    let loud = peak(&mut play);
    folder.write("beep.wav", "RIFF");
    assert!(quiet > 0.0 && loud > quiet * 2.5 && (peak(&mut play) - loud).abs() < 0.01);
    assert_one_diagnostic(&play, &["beep.wav", "the old one is kept"]);
    assert_eq!(playback_stop(&play, &folder), None);
}

#[test]
fn a_changed_shader_is_sent_again_and_keeps_its_cpu_form() {
    let glsl = |level: &str| format!("vec4 shade(vec2 uv) {{ return vec4({level}); }}");
    let mut folder = Folder::new("shader");
    let mut play = folder.write("fog.glsl", glsl("0.125")).start(&["fog.glsl"]);
    play.with_context(|cx| {
        cx.assets.add_shader("fog.glsl", Shader::new(glsl("0.125")).with_cpu(|_| phosphor2d::Vec4::ONE));
        cx.effects.set(Material::new("fog.glsl"));
    });
    let sent = |play: &mut Harness| {
        let frame = reloaded(play).engine().frame().unwrap();
        let sources = frame
            .new_programs()
            .iter()
            .filter_map(|program| program.compile(frame, true, |_, source| Ok(source.to_owned())));
        sources.collect::<String>()
    };
    assert!(sent(&mut play).contains("0.125"));
    folder.write("fog.glsl", glsl("0.875"));
    assert!(sent(&mut play).contains("0.875"));
    folder.write("fog.glsl", &glsl("0.5")[..30]);
    assert_eq!(sent(&mut play), "");
    assert_one_diagnostic(&play, &["fog.glsl", "the old one is kept"]);
    play.engine().reset_renderer();
    assert_eq!(count(&play.screenshot(), Color::WHITE), 64);
    assert_eq!(playback_stop(&play, &folder), None);
}

/// With no transparent colour, its texture is the image's own.
fn opaque_map() -> String {
    tmx(&[1]).replace(r#" trans="010203""#, "")
}

#[test]
fn a_repainted_tileset_is_marked_if_the_game_has_read_its_pixels() {
    let mut folder = Folder::new("read-tileset");
    let mut play = folder.write("tiles.png", png(4, Color::RED)).write("level.tmx", opaque_map()).start(&["level.tmx"]);
    play.with_context(|cx| _ = cx.assets.image("tiles.png").unwrap());
    folder.write("tiles.png", png(4, Color::GREEN));
    assert_stops(reloaded(&mut play), &folder, "");
}

#[test]
fn a_file_that_the_game_has_read_itself_is_marked_when_it_changes() {
    let mut folder = Folder::new("read-file");
    let mut play = folder.write("waves.bin", "1").start(&[]);
    play.with_context(|cx| _ = cx.assets.read("waves.bin").unwrap());
    assert_eq!(playback_stop(reloaded(&mut play), &folder), None);
    folder.write("waves.bin", "2");
    assert_stops(reloaded(&mut play), &folder, "waves.bin");
}

#[test]
fn a_map_that_imports_an_image_which_was_edited_meanwhile_is_marked() {
    let mut folder = Folder::new("late-map");
    let mut play = folder.write("tiles.png", png(4, Color::RED)).write("level.tmx", opaque_map()).start(&["tiles.png"]);
    folder.write("tiles.png", png(8, Color::RED));
    play.step(3).with_context(|cx| cx.assets.load("level.tmx")).unwrap();
    assert_stops(play.step(1), &folder, "tiles.png");
}

#[test]
fn a_seek_shows_each_tick_with_the_files_that_it_had_and_taking_over_brings_the_newest() {
    let mut folder = Folder::new("seek");
    let mut play = folder.write("ship.png", png(4, Color::RED)).start(&["ship.png"]);
    spawn(&mut play, (Transform::IDENTITY, Sprite::new("ship.png")));
    play.keep_history().step(20);
    folder.write("ship.png", png(6, Color::BLUE));
    reloaded(&mut play).step(20);
    assert_eq!([10, 30, 5].map(|tick| play.seek(tick).screenshot().pixel(0, 0)), [Color::RED, Color::BLUE, Color::RED]);
    assert_eq!(play.take_over().step(1).screenshot().pixel(0, 0), Color::BLUE);
}
