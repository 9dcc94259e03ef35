//! Keys, text, the pointer, fingers and gamepads: as events, as polled state, and as named actions.

pub(crate) mod action;
mod asked;
pub(crate) mod bindings;
pub(crate) mod button;
pub(crate) mod claims;
pub(crate) mod clicks;
pub(crate) mod event;
pub(crate) mod gamepad;
mod machines;
mod names;
mod online;
pub(crate) mod pad_numbers;
mod players;
mod polling;
pub(crate) mod queue;
pub(crate) mod state;
pub(crate) mod stroke;
pub(crate) mod touch;
