//! The buttons of one device, and one gamepad.

use glam::vec2;

use super::button::{Button, PadAxis};

/// How far a stick must go to count as a button, and how far back to be released again.
const STICK_PRESS: f32 = 0.55;
const STICK_RELEASE: f32 = 0.4;

/// The buttons of one device, now and at the end of the last tick.
#[derive(Clone, Debug, Default)]
pub(super) struct Held {
    pub(super) now: Vec<Button>,
    pub(super) before: Vec<Button>,
}

impl Held {
    /// Returns whether that is a change.
    pub(super) fn set(&mut self, button: Button, down: bool) -> bool {
        let was_down = self.now.contains(&button);
        if down && !was_down {
            self.now.push(button);
        } else if !down {
            self.now.retain(|&other| other != button);
        }
        was_down != down
    }

    /// Whether setting `button` would undo a change made in this tick.
    pub(super) fn would_undo(&self, button: Button, down: bool) -> bool {
        self.now.contains(&button) != down && self.before.contains(&button) == down
    }
}

/// One gamepad, for games that tell their players apart.
#[derive(Clone, Debug, Default)]
pub struct Gamepad {
    pub(super) connected: bool,
    pub(super) held: Held,
    pub(super) axes: [f32; PadAxis::ALL.len()],
    pub(super) dead_zone: f32,
}

impl Gamepad {
    /// Whether `button` is down.
    pub fn held(&self, button: impl Into<Button>) -> bool {
        self.held.now.contains(&button.into())
    }

    /// Whether `button` went down in this tick.
    pub fn pressed(&self, button: impl Into<Button>) -> bool {
        self.held.would_undo(button.into(), false)
    }

    /// Whether `button` came up in this tick.
    pub fn released(&self, button: impl Into<Button>) -> bool {
        self.held.would_undo(button.into(), true)
    }

    /// An axis, after the dead zone. A stick's dead zone is round, and its range starts at the rim.
    pub fn axis(&self, axis: PadAxis) -> f32 {
        let across = match axis {
            PadAxis::LeftX => self.raw_axis(PadAxis::LeftY),
            PadAxis::LeftY => self.raw_axis(PadAxis::LeftX),
            PadAxis::RightX => self.raw_axis(PadAxis::RightY),
            PadAxis::RightY => self.raw_axis(PadAxis::RightX),
            PadAxis::LeftTrigger | PadAxis::RightTrigger => 0.0,
        };
        let length = vec2(self.raw_axis(axis), across).length();
        if length <= self.dead_zone {
            return 0.0;
        }
        self.raw_axis(axis) / length * ((length - self.dead_zone) / (1.0 - self.dead_zone)).min(1.0)
    }

    pub(super) fn raw_axis(&self, axis: PadAxis) -> f32 {
        self.axes[axis as usize]
    }

    pub(super) fn buttons(&self) -> impl Iterator<Item = Button> {
        self.held.now.iter().copied()
    }

    /// Both directions of an axis as buttons, with whether each would be down at `value`.
    pub(super) fn directions(&self, axis: PadAxis, value: f32) -> [(Button, bool); 2] {
        [(Button::PadPositive(axis), value), (Button::PadNegative(axis), -value)]
            .map(|(button, push)| (button, push > if self.held(button) { STICK_RELEASE } else { STICK_PRESS }))
    }
}
