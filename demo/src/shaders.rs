//! A dozen shaders of the kinds that games use. Their GLSL is in `assets/shaders`.

use phosphor2d::Assets;
use phosphor2d::prelude::*;

use crate::palette::{CREAM, CYAN, GOLD, INK, RUST};

macro_rules! sources {
    ($($name:literal),*) => {
        /// Each shader's name and GLSL.
        pub const SOURCES: &[(&str, &str)] = &[$(($name, include_str!(concat!("../assets/shaders/", $name, ".glsl")))),*];
    };
}

sources!(
    "blur",
    "dissolve",
    "fire",
    "hologram",
    "mask",
    "outline",
    "palette",
    "pixelate",
    "shine",
    "shockwave",
    "swirl",
    "water"
);

/// Adds the shaders, and the textures that their materials name.
pub fn add(assets: &mut Assets) {
    SOURCES.iter().for_each(|&(name, glsl)| _ = assets.add_shader(name, Shader::new(glsl)));
    let mut rng = Rng::new(1);
    let noise = Image::from_fn(8, 8, |_, _| Color::BLACK.lerp(Color::WHITE, rng.unit()));
    let heat = Image::from_fn(4, 1, |x, _| [INK, RUST, GOLD, CREAM][x as usize]);
    for (name, image) in [("noise", noise), ("heat", heat)] {
        assets.add_texture(name, image);
        assets.set_filter(name, Filter::Linear);
    }
}

/// One of the shaders, with values that show it off.
pub fn material(name: &str) -> Material {
    let plain = Material::new(name);
    match name {
        "dissolve" => plain.with("amount", 0.35).with("ember", GOLD).with("noise", "noise"),
        "fire" => plain.with("noise", "noise"),
        "hologram" | "outline" => plain.with("color", CYAN),
        "mask" => plain.with("stencil", "noise"),
        "palette" => plain.with("colors", "heat"),
        "pixelate" => plain.with("block", 4.0),
        "shockwave" => plain.with("center", vec2(0.5, 0.5)).with("radius", 0.3),
        "swirl" => plain.with("angle", 2.0),
        "water" => plain.with("strength", 2.0),
        _ => plain,
    }
}
