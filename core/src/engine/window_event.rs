//! What reaches the engine from outside.

use glam::{UVec2, Vec2};

use crate::input::event::Event;

/// What a backend tells the engine.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum WindowEvent {
    /// An input that needs no conversion. Every [`Event`] converts to this.
    Input(Event),
    /// The pointer moved to this point of the window, in physical pixels.
    Pointer(Vec2),
    /// The window's drawable area now has this size, in physical pixels.
    Resized(UVec2),
    /// The window was minimised, or restored.
    Minimized(bool),
}

impl From<Event> for WindowEvent {
    fn from(event: Event) -> Self {
        Self::Input(event)
    }
}
