//! What a player reads and operates on the screen.

pub(crate) mod hud;
pub(crate) mod menu;
