//! What happens to a game from outside.

use glam::Vec2;

use super::button::{Button, Key, MouseButton, PadAxis, PadButton};

pub(crate) const MAX_PADS: usize = 16;
const MAX_FINGERS: u8 = 10;

/// One input. These are all that a simulation learns of the outside, and all are recorded.
///
/// Gamepads are numbered from 0, and a new one takes the lowest free number.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down.
    KeyDown(Key),
    /// A key that is held repeats, as it does when typing.
    KeyRepeat(Key),
    /// A key came up.
    KeyUp(Key),
    /// A character was typed. It is never a control character.
    Text(char),
    /// The pointer moved to this point, in reference units.
    PointerMoved(Vec2),
    /// A button of the pointer went down.
    MouseDown(MouseButton),
    /// A button of the pointer came up.
    MouseUp(MouseButton),
    /// The wheel turned by this many notches: x to the right, y away from the player.
    Wheel(Vec2),
    /// A gamepad was plugged in.
    PadConnected(u8),
    /// A gamepad was unplugged. Its buttons have been released.
    PadDisconnected(u8),
    /// A gamepad's button went down.
    PadDown(u8, PadButton),
    /// A gamepad's button came up.
    PadUp(u8, PadButton),
    /// A gamepad's axis moved to this value, before the dead zone.
    PadMoved(u8, PadAxis, f32),
    /// The window gained the keyboard.
    FocusGained,
    /// The window lost the keyboard. All keys and pointer buttons have been released.
    FocusLost,
    /// The player closed the window. The game quits after this tick, unless the scene calls
    /// [`Window::cancel_close`](crate::Window::cancel_close).
    CloseRequested,
    /// Under [`Scaling::Expand`](crate::Scaling::Expand), the screen now has this size in reference units.
    Resized(Vec2),
    /// A finger came down at this point, in reference units. It has the lowest free number, from 0 to 9.
    TouchDown(u8, Vec2),
    /// A finger moved to this point.
    TouchMoved(u8, Vec2),
    /// A finger was lifted.
    TouchUp(u8),
    /// The system has taken a finger, for a gesture of its own or a call. Its `TouchUp` follows, and is no tap or click.
    TouchCancelled(u8),
    /// Under [`Config::keys_by_position`](crate::Config::keys_by_position), the player's layout has this
    /// character on this key. See [`Input::name`](crate::Input::name).
    KeyNamed(Key, char),
    /// The system, and not the game, has made the window fill the display, or stop doing so.
    Fullscreen(bool),
    /// In an online match, the events that follow in this tick are this player's.
    FromPlayer(u8),
    /// A player has left the online match, or was lost. All their buttons have been released.
    PlayerLeft(u8),
}

impl Event {
    /// The event that puts `button` down or lets it up, on the first gamepad if it is a gamepad's.
    pub(crate) fn for_button(button: Button, down: bool) -> Option<Self> {
        let pushed = if down { 1.0 } else { 0.0 };
        Some(match (button, down) {
            (Button::Key(key), true) => Self::KeyDown(key),
            (Button::Key(key), false) => Self::KeyUp(key),
            (Button::Mouse(button), true) => Self::MouseDown(button),
            (Button::Mouse(button), false) => Self::MouseUp(button),
            (Button::Pad(button), true) => Self::PadDown(0, button),
            (Button::Pad(button), false) => Self::PadUp(0, button),
            (Button::PadPositive(axis), _) => Self::PadMoved(0, axis, pushed),
            (Button::PadNegative(axis), _) => Self::PadMoved(0, axis, 0.0 - pushed),
            (Button::WheelUp, true) => Self::Wheel(Vec2::Y),
            (Button::WheelDown, true) => Self::Wheel(Vec2::NEG_Y),
            (Button::WheelUp | Button::WheelDown, false) => return None,
        })
    }

    /// The key or the pointer's button that this event changes, and whether it goes down.
    pub(crate) fn button_change(&self) -> Option<(Button, bool)> {
        match *self {
            Self::KeyDown(key) => Some((key.into(), true)),
            Self::KeyUp(key) => Some((key.into(), false)),
            Self::MouseDown(button) => Some((button.into(), true)),
            Self::MouseUp(button) => Some((button.into(), false)),
            _ => None,
        }
    }

    /// Whether it goes to the other machines of a match. Fingers do only as the pointer.
    pub(crate) fn is_shared(&self) -> bool {
        let is_typed_or_moved =
            matches!(self, Self::KeyRepeat(_) | Self::Text(_) | Self::PointerMoved(_) | Self::Wheel(_));
        is_typed_or_moved || self.button_change().is_some() || self.pad().is_some()
    }

    /// The same event, from the gamepad `number` if it is a gamepad's.
    pub(crate) fn on_pad(mut self, number: u8) -> Self {
        match &mut self {
            Self::PadConnected(pad) | Self::PadDisconnected(pad) => *pad = number,
            Self::PadDown(pad, _) | Self::PadUp(pad, _) | Self::PadMoved(pad, ..) => *pad = number,
            _ => {}
        }
        self
    }

    /// The gamepad that this event comes from.
    pub(crate) fn pad(&self) -> Option<u8> {
        match *self {
            Self::PadConnected(pad) | Self::PadDisconnected(pad) => Some(pad),
            Self::PadDown(pad, _) | Self::PadUp(pad, _) | Self::PadMoved(pad, ..) => Some(pad),
            _ => None,
        }
    }

    /// The finger that this event comes from.
    pub(crate) fn finger(&self) -> Option<u8> {
        match *self {
            Self::TouchDown(finger, _) | Self::TouchMoved(finger, _) => Some(finger),
            Self::TouchUp(finger) | Self::TouchCancelled(finger) => Some(finger),
            _ => None,
        }
    }

    /// Whether a simulation can take this event's numbers.
    pub(crate) fn is_valid(&self) -> bool {
        self.pad().is_none_or(|pad| usize::from(pad) < MAX_PADS)
            && self.finger().is_none_or(|finger| finger < MAX_FINGERS)
            && match *self {
                Self::Text(character) | Self::KeyNamed(_, character) => !character.is_control(),
                Self::PointerMoved(value) | Self::Wheel(value) => value.is_finite(),
                Self::TouchDown(_, at) | Self::TouchMoved(_, at) => at.is_finite(),
                Self::PadMoved(_, _, value) => (-1.0..=1.0).contains(&value),
                Self::Resized(size) => size.is_finite() && size.min_element() >= 1.0,
                _ => true,
            }
    }
}
