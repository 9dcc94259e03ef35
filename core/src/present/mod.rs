//! From the world to a frame.

mod bounds;
pub(crate) mod hidden;
pub(crate) mod history;
mod poses;
mod scenes;
pub(crate) mod sprite_order;
mod sprites;
#[cfg(test)]
mod tests;
pub(crate) mod texts;
pub(crate) mod world_painter;
