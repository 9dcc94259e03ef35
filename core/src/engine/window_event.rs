//! What reaches the engine from outside.

use glam::{IVec2, UVec2, Vec2};

use crate::input::button::Key;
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
    /// The corner of the window's drawable area is now at this point of the desktop, in the backend's own units.
    Moved(IVec2),
    /// The window was minimised, or restored.
    Minimized(bool),
    /// A key went down or came up. The engine picks the name that the game has asked for.
    Key {
        /// The key that types this on a US keyboard, if any does.
        by_layout: Option<Key>,
        /// The key that is in this place on a US keyboard, if the platform tells.
        by_position: Option<Key>,
        /// Whether it is now down.
        down: bool,
    },
    /// The finger with this id of the platform's is at this point of the window, in physical pixels.
    Finger(u64, Vec2),
    /// The finger with this id was lifted.
    FingerUp(u64),
    /// The system took the finger with this id.
    FingerCancelled(u64),
}

impl From<Event> for WindowEvent {
    fn from(event: Event) -> Self {
        Self::Input(event)
    }
}
