//! What a game draws, through the public API: state first, draw commands second, small images last.

mod absurd;
mod assets;
mod backgrounds;
mod cost;
mod effects;
mod files;
mod folder;
mod following;
mod glsl;
mod glyphs;
#[path = "../support/heap.rs"]
mod heap;
mod hierarchy;
mod hud;
mod interpolation;
mod lights;
mod many;
mod map_changes;
mod maps;
mod materials;
mod order;
mod particles;
mod pixel_art;
mod reload;
mod rich_text;
mod shadows;
mod shapes;
mod sight;
mod sketch;
mod smooth;
mod sprites;
mod text;
mod textures;
mod views;
