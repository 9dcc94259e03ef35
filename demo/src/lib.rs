//! The demo games of phosphor2d: a side-scrolling shooter, a platformer, a survivors game, a physics toy, and
//! scenes that test the engine. They use only its public API.

pub mod assets;
pub mod autoplay;
mod controls;
pub mod horde;
#[cfg(doctest)]
mod manual;
#[cfg_attr(target_arch = "wasm32", path = "offline.rs")]
mod online;
mod palette;
pub mod runner;
pub mod scenes;
pub mod settings;
pub mod shaders;
pub mod shooter;
pub mod ui;

use phosphor2d::backend::Backend;
use phosphor2d::prelude::*;
use phosphor2d::{Flag, Launcher};

use self::horde::endless::Endless;
use self::horde::night::Night;
use self::horde::rules::MAX_ENEMIES;
use self::runner::Runner;
use self::runner::checkpoints::Progress;
use self::runner::level::Level;
use self::scenes::circle::Circle;
use self::scenes::lightcard::LightCard;
use self::scenes::physics::{self, Playground};
use self::scenes::stress::{Drift, MAX_SPRITES, Stress};
use self::scenes::testcard::TestCard;
use self::shooter::Shooter;
use self::shooter::ship::MAX_PILOTS;
use self::ui::title::Title;

/// The screen in reference units.
pub const SCREEN: Rect = Rect::new(0.0, 0.0, 640.0, 360.0);

/// The backends of the demo and the examples. The first is the default, and the web has no SDL.
pub const BACKENDS: &[&dyn Backend] = &[
    #[cfg(all(feature = "backends", not(target_arch = "wasm32")))]
    &phosphor2d_sdl2::Sdl2,
    #[cfg(feature = "backends")]
    &phosphor2d_miniquad::Miniquad,
];

const SCENES: [&str; 11] =
    ["title", "shooter", "runner", "cave", "summit", "horde", "physics", "circle", "testcard", "lightcard", "stress"];
const DEFAULT_SPRITES: u32 = 10_000;

/// The launcher, with the demo's own flags.
pub fn launcher() -> Launcher {
    online::with_flags(Launcher::new())
        .flag(Flag::choice("scene", &SCENES, "Where to start. Default: title."))
        .flag(Flag::value("players", "N", "The number of ships in the shooter. Default: 1, or 2 with --host."))
        .flag(Flag::switch("autoplay", "Let a bot play, through ordinary input."))
        .flag(Flag::value("sprites", "N", "The number of sprites in the stress scene. Default: 10000."))
        .flag(Flag::value("enemies", "N", "Make the horde endless, and this large."))
}

/// Builds the demo that `args` ask for.
///
/// # Errors
/// If a flag's value is not valid.
pub fn game(args: &Args) -> Result<Engine> {
    let count = |flag: &str, default: u32, most: u32| match args.parse(flag)?.unwrap_or(default) {
        count if count > most => Err(Error::usage(format!("--{flag} cannot be {count}; the most is {most}"))),
        count => Ok(count),
    };
    let sprites = count("sprites", DEFAULT_SPRITES, MAX_SPRITES)?;
    let enemies = count("enemies", 0, MAX_ENEMIES)?;
    let pilots = count("players", 1, MAX_PILOTS as u32)?.max(1) as usize;
    let config = Config::new("phosphor2d demo", SCREEN.max.x as u32, SCREEN.max.y as u32)
        .window_size(1280, 720)
        .keys_by_position(true)
        .assets(assets::embedded());
    let engine = match args.get("scene").unwrap_or("title") {
        "title" => Engine::new(config, Title::default()).on_start(prepare),
        "shooter" => Engine::new(config, Shooter { pilots }).on_start(prepare),
        "runner" => Engine::new(config, Runner::FromStart).on_start(prepare),
        "cave" => Engine::new(config, Runner::FromCheckpoint(Progress::start_of(Level::Cave))).on_start(prepare),
        "summit" => Engine::new(config, Runner::FromCheckpoint(Progress::start_of(Level::Summit))).on_start(prepare),
        "horde" if args.has("enemies") => Engine::new(config, Endless { enemies }),
        "horde" => Engine::new(config, Night::default()).on_start(prepare),
        "physics" => Engine::new(config, Playground).on_start(prepare),
        "circle" => Engine::new(config, Circle),
        "testcard" => Engine::new(config, TestCard),
        "lightcard" => Engine::new(config, LightCard),
        "stress" => Engine::new(config, Stress::new(sprites)),
        other => {
            return Err(Error::usage(format!("there is no scene {other:?}; the scenes are {}", SCENES.join(", "))));
        }
    };
    let engine = runner::hash_state(shooter::hash_state(engine)).hash_component::<Drift>();
    let engine = online::with_plugin(engine.with_plugin(horde::HashedState).with_plugin(physics::plugin()), game);
    Ok(if args.has("autoplay") { engine.with_bot(autoplay::play) } else { engine })
}

/// What the title and the games need.
fn prepare(cx: &mut Context) -> Result {
    cx.assets
        .load_all(assets::FILES.iter().copied().filter(|path| !path.ends_with(".tsx") && !path.ends_with(".ron")))?;
    if let Some(icon) = cx.assets.image("ui/icon.png") {
        cx.window.set_icon(icon);
    }
    cx.ui.set_theme(ui::look::theme());
    controls::load(cx);
    settings::load(cx)
}

/// What is saved under `name`. A save that does not fit is no reason to stop the game.
fn saved<T: serde::de::DeserializeOwned>(cx: &mut Context, name: &str) -> Option<T> {
    cx.saves.load_value(name).inspect_err(|error| cx.diagnostics.report(error)).ok()?
}
