//! What a game draws, through the public API: state first, draw commands second, small images last.

mod absurd;
mod assets;
mod backgrounds;
mod cost;
mod effects;
mod folder;
#[path = "../support/heap.rs"]
mod heap;
mod hierarchy;
mod hud;
mod interpolation;
mod maps;
mod order;
mod particles;
mod reload;
mod rich_text;
mod shapes;
mod sketch;
mod sprites;
mod text;
mod textures;
mod views;
