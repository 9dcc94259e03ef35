//! What a player reads and operates on the screen.

pub(crate) mod hud;
pub(crate) mod menu;
pub(crate) mod touch_controls;

/// The z, in the Hud layer, of what the engine draws for the player to operate.
const Z: i32 = 1000;
