//! The components that the engine acts on by itself, and the systems that do so.

pub(crate) mod animation;
pub(crate) mod background;
pub(crate) mod bounds;
pub(crate) mod emitter;
pub(crate) mod history;
pub(crate) mod hud;
#[cfg(feature = "tiled")]
pub(crate) mod map;
pub(crate) mod menu;
pub(crate) mod particles;
pub(crate) mod world_painter;
