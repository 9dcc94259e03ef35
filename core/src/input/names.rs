//! What to call a button, for the player.

use super::button::{Button, Device, Key, MouseButton, PadAxis, PadButton};
use super::state::Input;

/// Names, in English.
impl Input {
    /// What the player calls a button: `Space`, `Z`, `Right Click`. A gamepad's are named as on an Xbox pad. Under
    /// [`Config::keys_by_position`](crate::Config::keys_by_position), a key has the name that the layout gives it.
    pub fn name(&self, button: impl Into<Button>) -> String {
        match button.into() {
            Button::Key(key) => self.key_name(key),
            Button::Mouse(button @ (MouseButton::Back | MouseButton::Forward)) => format!("Mouse {button:?}"),
            Button::Mouse(button) => format!("{button:?} Click"),
            Button::Pad(button) => pad_name(button),
            Button::PadPositive(axis) => axis_name(axis, ["Right", "Down"]),
            Button::PadNegative(axis) => axis_name(axis, ["Left", "Up"]),
            wheel => spaced(wheel),
        }
    }

    /// The [name](Self::name) of what works an action, or half of an axis such as `x-`, on the
    /// [device in use](Self::device). There is none if that has no binding for it, as a touch screen never has.
    pub fn hint(&self, control: &str) -> Option<String> {
        self.button_in_use(control).filter(|_| self.device != Device::Touch).map(|button| self.name(button))
    }

    /// A control's first button on a gamepad if one is in use, or else its first other one.
    pub(crate) fn button_in_use(&self, control: &str) -> Option<Button> {
        let on_pad = matches!(self.device, Device::Pad(_));
        self.bindings.buttons(control).into_iter().find(|button| button.is_on_pad() == on_pad)
    }

    fn key_name(&self, key: Key) -> String {
        let in_layout = self.key_names.iter().find(|&&(other, _)| other == key).map(|&(_, name)| name);
        match in_layout.or(key.character()) {
            // The capital of ß would be two letters.
            Some(typed) if typed.to_uppercase().len() == 1 => typed.to_uppercase().collect(),
            Some(typed) => typed.into(),
            None if format!("{key:?}").starts_with('F') => format!("{key:?}"),
            None => spaced(key),
        }
    }
}

fn pad_name(button: PadButton) -> String {
    match button {
        PadButton::South => "A".into(),
        PadButton::East => "B".into(),
        PadButton::West => "X".into(),
        PadButton::North => "Y".into(),
        PadButton::LeftShoulder => "LB".into(),
        PadButton::RightShoulder => "RB".into(),
        PadButton::Left | PadButton::Right | PadButton::Up | PadButton::Down => format!("D-pad {button:?}"),
        other => spaced(other),
    }
}

fn axis_name(axis: PadAxis, [across, along]: [&str; 2]) -> String {
    match axis {
        PadAxis::LeftX => format!("Stick {across}"),
        PadAxis::LeftY => format!("Stick {along}"),
        PadAxis::RightX => format!("Right Stick {across}"),
        PadAxis::RightY => format!("Right Stick {along}"),
        PadAxis::LeftTrigger => "LT".into(),
        PadAxis::RightTrigger => "RT".into(),
    }
}

/// A variant's name, with a space between its words.
fn spaced(variant: impl std::fmt::Debug) -> String {
    let mut words = String::new();
    for letter in format!("{variant:?}").chars() {
        if !letter.is_lowercase() && !words.is_empty() {
            words.push(' ');
        }
        words.push(letter);
    }
    words
}
