//! What a player reads and operates on the screen.
//!
//! A scene's UI goes round once a tick. `state` applies the input to the last tick's `screen`, the game describes
//! this tick's through `builder` and `controls`, and `layout` places that if it differs. `draw` shows the result.

pub(crate) mod builder;
mod controls;
mod directions;
pub(crate) mod draw;
mod editing;
pub(crate) mod hud;
mod layout;
pub(crate) mod menu;
mod navigation;
pub(crate) mod node;
pub(crate) mod notice;
pub(crate) mod pointer;
pub(crate) mod screen;
pub(crate) mod state;
pub(crate) mod style;
pub(crate) mod theme;
pub(crate) mod touch_controls;
mod typewriter;

/// The z, in the Hud layer, of what the engine draws for the player to operate.
const Z: i32 = 1000;
