//! A game's own shaders, when they do not compile.

use std::fs;

use phosphor2d::AssetFolder;
use phosphor2d::prelude::*;

use crate::display::Display;
use crate::game::{Ended, Game};
use crate::probe::TITLE;
use crate::process::wait_until_equal;

const FILE: &str = "look.glsl";
const PLAIN: Color = Color::rgb(200, 100, 0);
const SWAPPED: Color = Color::rgb(0, 100, 200);
const SWAP: &str = "vec4 shade(vec2 uv) { return source(uv).bgra; }";
const BROKEN: &str = "uniform float unused;\n/* on the\nthird line */ vec4 shade(vec2 uv) { return no_such_name; }";

/// A plain sprite that fills the screen, and the shader in [`FILE`].
#[derive(Clone, Debug)]
struct Shaded {
    as_material: bool,
}

impl Scene for Shaded {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.load(FILE)?;
        let sprite = Sprite::new(cx.assets.add_texture("plain", Image::new(160, 90, PLAIN)));
        let at = Transform::at(cx.resolution() / 2.0);
        if self.as_material {
            cx.world.spawn((at, sprite, Material::new(FILE)));
        } else {
            cx.world.spawn((at, sprite));
            // The effects on both sides must still run, and cancel out.
            cx.effects.chain = vec![Effect::Inversion, Material::new(FILE).into(), Effect::Inversion];
        }
        Ok(())
    }
}

pub fn shader(args: &Args) -> Result<Engine> {
    let config = Config::new(TITLE, 160, 90).assets(AssetFolder::new(".")).hot_reload(true);
    Ok(Engine::new(config, Shaded { as_material: args.get("case") == Some("material") }))
}

#[track_caller]
fn assert_one_compiler_message(ended: &Ended, fate: &str) {
    let diagnostics = ended.diagnostics();
    // Mesa gives the line after the number of the source string.
    let complete = |message: &String| [FILE, fate, "no_such_name", "0:3("].iter().all(|part| message.contains(part));
    assert!(matches!(&diagnostics[..], [message] if complete(message)), "{diagnostics:?}");
    assert_eq!(ended.log.matches(fate).count(), 1, "it is logged once: {}", ended.log);
}

on_both_backends! {
    fn a_broken_shader_is_skipped_with_the_compilers_message(backend: &str) {
        let display = Display::bare();
        for case in ["effect", "material"] {
            let game = Game::probe("shader", backend, &format!("--case {case} --ticks 10"));
            let ended = game.with_file(FILE, BROKEN).on(&display).shoot();
            assert_one_compiler_message(&ended, "is skipped");
            assert_eq!(ended.stat("ticks"), 10);
            assert!(ended.picture() == Image::new(160, 90, PLAIN), "the broken {case} changed the picture");
        }
    }

    fn a_shader_broken_by_hot_reload_keeps_its_old_source_until_it_is_mended(backend: &str) {
        let display = Display::managed();
        for case in ["effect", "material"] {
            let game = Game::probe("shader", backend, &format!("--case {case} --stats"));
            let game = game.with_file(FILE, SWAP).on(&display).start();
            let window = display.window(TITLE);
            // Renamed into place, so that the game never reads half a file.
            let edit = |source: &str| {
                fs::write(game.folder.join("draft"), source).unwrap();
                fs::rename(game.folder.join("draft"), game.folder.join(FILE)).unwrap();
            };
            window.wait_for_picture(&Image::new(160, 90, SWAPPED));

            edit(BROKEN);
            wait_until_equal("the warning", true, || game.log().contains("keeps its old source"));
            // Only a frame drawn since then can have the new size.
            window.resize(320, 180);
            window.wait_for_picture(&Image::new(320, 180, SWAPPED));

            edit("vec4 shade(vec2 uv) { return source(uv).grba; }");
            window.wait_for_picture(&Image::new(320, 180, Color::rgb(100, 200, 0)));
            window.close();
            assert_one_compiler_message(&game.succeed(), "keeps its old source");
        }
    }
}
