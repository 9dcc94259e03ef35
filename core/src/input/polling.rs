//! Binding buttons to named actions and axes, and polling those.

use std::collections::BTreeMap;

use glam::{Vec2, vec2};

use super::action::{Control, ControlRef};
use super::bindings::Bindings;
use super::button::{Button, PadAxis};
use super::state::Input;

fn add_once<T: PartialEq>(bindings: &mut BTreeMap<String, Vec<T>>, name: &str, binding: T) {
    let bound = bindings.entry(name.to_owned()).or_default();
    if !bound.contains(&binding) {
        bound.push(binding);
    }
}

/// Bindings. They are shared by all scenes, and binding the same thing twice changes nothing.
/// Polling a name that was never bound leaves a diagnostic.
impl Input {
    /// Adds a button to an action.
    pub fn bind(&mut self, action: &str, button: impl Into<Button>) -> &mut Self {
        add_once(&mut self.bindings.actions, action, button.into());
        self
    }

    /// Adds a pair of buttons to an axis: one for -1 and one for 1.
    pub fn bind_axis(&mut self, axis: &str, negative: impl Into<Button>, positive: impl Into<Button>) -> &mut Self {
        add_once(&mut self.bindings.axes, axis, [Some(negative.into()), Some(positive.into())]);
        self
    }

    /// Adds a stick or a trigger of any gamepad to an axis.
    pub fn bind_stick(&mut self, axis: &str, stick: PadAxis) -> &mut Self {
        self.bind_axis(axis, Button::PadNegative(stick), Button::PadPositive(stick))
    }

    /// Removes all bindings of an action or an axis, so that it can be bound anew.
    pub fn unbind(&mut self, name: &str) -> &mut Self {
        self.bindings.actions.get_mut(name).map(Vec::clear);
        self.bindings.axes.get_mut(name).map(Vec::clear);
        self
    }

    /// The buttons that are bound to an action.
    pub fn bindings(&self, action: &str) -> &[Button] {
        self.bindings.actions.get(action).map_or(&[], Vec::as_slice)
    }

    /// Every binding, axes included.
    pub fn all_bindings(&self) -> &Bindings {
        &self.bindings
    }

    /// Every binding, to change or to restore from a save.
    pub fn all_bindings_mut(&mut self) -> &mut Bindings {
        &mut self.bindings
    }

    /// The value of an axis, from -1 to 1.
    pub fn axis(&self, axis: &str) -> f32 {
        let pairs = self.bindings.axes.get(axis);
        if pairs.is_none() && !self.touch.feeds(axis) {
            self.diagnostics.report(format_args!("the axis {axis:?} is not bound; see `Input::bind_axis`"));
        }
        let strength = |button: Option<Button>| button.map_or(0.0, |button| self.strength(button));
        let pushes = pairs.into_iter().flatten().map(|&[negative, positive]| strength(positive) - strength(negative));
        (pushes.sum::<f32>() + self.touch.axis(axis)).clamp(-1.0, 1.0) + 0.0
    }

    /// Two axes as a direction, no longer than 1, so that diagonals are not faster.
    pub fn vector(&self, x_axis: &str, y_axis: &str) -> Vec2 {
        vec2(self.axis(x_axis), self.axis(y_axis)).clamp_length_max(1.0)
    }

    pub(super) fn action_buttons(&self, action: &str) -> &[Button] {
        if !self.bindings.actions.contains_key(action) && !self.touch.feeds(action) {
            self.diagnostics.report(format_args!("the action {action:?} is not bound; see `Input::bind`"));
        }
        self.bindings(action)
    }

    /// The button that stands for `control` when a test or a bot presses it.
    pub(crate) fn button_for(&self, control: impl Control) -> Option<Button> {
        match control.resolve() {
            ControlRef::Button(button) => Some(button),
            ControlRef::Action(half) if self.bindings.half(half).is_some() => {
                self.bindings.buttons(half).first().copied()
            }
            ControlRef::Action(action) => self.action_buttons(action).first().copied(),
        }
    }

    fn strength(&self, button: Button) -> f32 {
        let furthest = |axis: PadAxis, sign: f32| self.pads().map(|(_, pad)| pad.axis(axis) * sign).fold(0.0, f32::max);
        match button {
            Button::PadPositive(axis) => furthest(axis, 1.0),
            Button::PadNegative(axis) => furthest(axis, -1.0),
            _ => f32::from(self.held(button)),
        }
    }
}
