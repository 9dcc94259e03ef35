//! Keys, text, the pointer and gamepads: as events, as polled state, and as named actions.

pub(crate) mod action;
mod bindings;
pub(crate) mod button;
pub(crate) mod event;
pub(crate) mod pad_numbers;
pub(crate) mod queue;
pub(crate) mod state;
