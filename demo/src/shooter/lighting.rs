//! How shots and explosions light the ships. None of this affects the game.

use phosphor2d::Light;
use phosphor2d::prelude::*;

/// It leaves room for a shot to make a ship brighter.
pub const STARLIGHT: Color = Color::hex(0xb4b4cc);

pub fn load(cx: &mut Context) -> Result {
    ["boss_hull", "cruiser", "dart", "drone", "gunner", "mine", "ship"].iter().try_for_each(|name| {
        cx.assets.set_normal_map(&format!("shooter/{name}.png"), &format!("shooter/{name}_normals.png"))
    })
}

/// Nothing in space casts a shadow.
pub fn flare(color: Color, range: f32) -> Light {
    Light::point(color, range).intensity(1.5).falloff(1.0).shadows(false)
}
