//! Beacon: a small game that uses what the second release added. It is frozen.

mod camp;
mod cliff;

use phosphor2d::prelude::*;
use phosphor2d::{AssetFolder, HashedTypes, Plugin, Skin, StateHash, Theme};

pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/beacon");

/// Sums up, in order, whatever the engine has told the game, so that all of it reaches the state hash.
#[derive(Clone, Debug, Default)]
struct Trail(u64);
state_hash!(Trail(sum));

fn witness(cx: &mut Context, value: impl StateHash) {
    let trail = cx.shared.get_or_default::<Trail>();
    trail.0 = StateHasher::default().add(&trail.0).add(&value).finish();
}

/// Witnesses every contact, in every scene.
struct Witness;

impl Plugin for Witness {
    fn schedule(&self, schedule: &mut Schedule) {
        schedule.add_settled(|cx: &mut Context| {
            for contact in cx.world.events::<ContactBegan>() {
                witness(cx, (contact.a, contact.b, contact.point, contact.normal));
            }
        });
    }

    fn hash_types(&self, types: &mut HashedTypes) {
        types.resource::<Trail>().component::<Body>().component::<phosphor2d::Lifetime>();
    }
}

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Profile {
    pub name: String,
    pub volume: f32,
    pub visits: Vec<(Vec2, Option<Color>)>,
}

fn start(cx: &mut Context) -> Result {
    cx.assets.load_all(["hero.png", "coin.png", "panel.png", "pixel.ttf", "tree.ldtk", "outline.glsl"])?;
    cx.assets.load_all(["jump.wav", "hit.wav", "hum.ogg"])?;
    cx.assets.set_normal_map("tiles.png", "tiles_normals.png")?;
    cx.assets.set_glow_map("tiles.png", "tiles_glow.png")?;
    let theme = Theme::default().text(Text::default().font("pixel.ttf").size(8.0)).gap(2.0).value_width(60.0);
    cx.ui
        .set_theme(theme.panel(Skin::nine_slice("panel.png", 8)).control_padding(vec2(4.0, 1.0)).move_sound("hit.wav"));
    cx.input.bind_axis("x", Key::A, Key::D).bind_axis("y", Key::W, Key::S).bind_stick("x", PadAxis::LeftX);
    cx.input.bind("jump", Key::Space).bind("fire", Key::F).bind("dig", Key::E).bind("undo", MouseButton::Back);
    Ok(())
}

pub fn game(args: &Args) -> Result<Engine> {
    let assets = AssetFolder::new(format!("{FOLDER}/assets"));
    let config = Config::new("Beacon", 256, 144).keys_by_position(true).assets(assets);
    let engine = match args.parse("players")? {
        Some(players) => Engine::new(config, cliff::Cliff::new(players)),
        None => Engine::new(config, camp::Camp::default()),
    };
    Ok(engine.on_start(start).with_plugin(Witness))
}
