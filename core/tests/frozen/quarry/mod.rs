//! Quarry: a small game that uses everything in the first release. It is frozen.

mod gallery;
mod level;
mod menus;

use phosphor2d::prelude::*;
use phosphor2d::{AssetFolder, Fragment, StateHash, Vec4, vec4};

pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/quarry");

/// Sums up, in order, whatever the engine has told the game, so that all of it reaches the state hash.
#[derive(Clone, Debug, Default)]
struct Trail(u64);
state_hash!(Trail(sum));

fn witness(cx: &mut Context, value: impl StateHash) {
    let trail = cx.shared.get_or_default::<Trail>();
    trail.0 = StateHasher::default().add(&trail.0).add(&value).finish();
}

const WAVE: &str = "
vec4 shade(vec2 uv) {
    vec4 color = source(uv + vec2(params[0] * sin(uv.y * 12.0 + time * 3.0), 0.0));
    return color * vec4(1.0, params[1], 1.0, 1.0);
}";

fn wave(pixel: &Fragment) -> Vec4 {
    let shift = pixel.params[0] * math::sin(pixel.uv.y * 12.0 + pixel.time * 3.0);
    pixel.source(pixel.uv + vec2(shift, 0.0)) * vec4(1.0, pixel.params[1], 1.0, 1.0)
}

fn prepare(cx: &mut Context) -> Result {
    cx.assets.load_all(["level.tmx", "hero.png", "coin.png", "hills_far.png", "panel.png", "spark.png"])?;
    cx.assets.load_all(["slime.aseprite", "photo.jpg", "pixel.ttf", "arabic.ttf"])?;
    cx.assets.load_all(["jump.wav", "hit.wav", "hum.ogg", "music.ogg"])?;
    cx.assets.add_shader("wave", Shader::new(WAVE).with_cpu(wave));
    cx.input.bind_axis("x", Key::Left, Key::Right).bind_stick("x", PadAxis::LeftX);
    cx.input.bind("jump", Key::Space).bind("jump", PadButton::South);
    Ok(())
}

pub fn game(args: &Args) -> Result<Engine> {
    let scaling = match args.get("scaling") {
        Some("pixel") => Scaling::PixelPerfect,
        Some("expand") => Scaling::Expand,
        _ => Scaling::Fit,
    };
    let config = Config::new("Quarry", 256, 144).scaling(scaling).assets(AssetFolder::new(format!("{FOLDER}/assets")));
    let engine = Engine::new(config, menus::Title::new()).hash_resource::<Trail>();
    Ok(engine.hash_component::<Body>().hash_component::<Collider>().hash_component::<Animation>())
}
