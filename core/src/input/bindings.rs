//! Which buttons work which actions and axes, as data that a player can change.

use std::collections::BTreeMap;

use super::button::Button;

/// What follows an axis's name, for its negative and its positive half.
const SIGNS: [char; 2] = ['-', '+'];

/// All the bindings of an [`Input`](crate::Input), for a screen that changes them and a save that keeps them.
///
/// A *control* here is an action, such as `jump`, or half of an axis: `x-` and `x+` for the axis `x`.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # fn example(cx: &mut Context) {
/// cx.input.bind("jump", Key::Space).bind_axis("x", Key::Left, Key::Right);
/// cx.input.all_bindings_mut().rebind("x-", Key::Space);
/// assert_eq!(cx.input.all_bindings().clashes("jump"), [("x-".to_owned(), Key::Space.into())]);
/// # }
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bindings {
    pub(super) actions: BTreeMap<String, Vec<Button>>,
    /// The negative and the positive button of each binding.
    pub(super) axes: BTreeMap<String, Vec<[Option<Button>; 2]>>,
}

impl Bindings {
    /// The actions, and then the halves of the axes, by name.
    pub fn controls(&self) -> Vec<String> {
        let halves = self.axes.keys().flat_map(|axis| SIGNS.map(|sign| format!("{axis}{sign}")));
        self.actions.keys().cloned().chain(halves).collect()
    }

    /// The buttons of a control.
    pub fn buttons(&self, control: &str) -> Vec<Button> {
        match self.half(control) {
            Some((axis, side)) => self.axes[axis].iter().filter_map(|pair| pair[side]).collect(),
            None => self.actions.get(control).cloned().unwrap_or_default(),
        }
    }

    /// Gives a control these buttons, in place of those that it has. A new name becomes an action.
    pub fn set(&mut self, control: &str, buttons: impl IntoIterator<Item = Button>) {
        let mut unique: Vec<Button> = Vec::new();
        for button in buttons {
            if !unique.contains(&button) {
                unique.push(button);
            }
        }
        let Some((pairs, side)) = self.half(control).and_then(|(axis, side)| Some((self.axes.get_mut(axis)?, side)))
        else {
            self.actions.insert(control.to_owned(), unique);
            return;
        };
        pairs.resize(pairs.len().max(unique.len()), [None; 2]);
        pairs.iter_mut().enumerate().for_each(|(index, pair)| pair[side] = unique.get(index).copied());
        pairs.retain(|pair| *pair != [None; 2]);
    }

    /// Puts `button` in place of a control's first one of the same kind, so that a new key leaves the gamepad's
    /// binding alone, and the other way round.
    pub fn rebind(&mut self, control: &str, button: impl Into<Button>) {
        let button: Button = button.into();
        let mut buttons = self.buttons(control);
        match buttons.iter_mut().find(|old| old.is_on_pad() == button.is_on_pad()) {
            Some(old) => *old = button,
            None => buttons.push(button),
        }
        self.set(control, buttons);
    }

    /// The other controls that share a button with this one, each with that button.
    pub fn clashes(&self, control: &str) -> Vec<(String, Button)> {
        let own = self.buttons(control);
        let mut clashes = Vec::new();
        for other in self.controls().into_iter().filter(|other| other != control) {
            let shared = self.buttons(&other).into_iter().filter(|button| own.contains(button));
            clashes.extend(shared.map(|button| (other.clone(), button)));
        }
        clashes
    }

    /// Takes the buttons of each control that `saved` has too. One that the game has gained since keeps its own.
    pub fn merge(&mut self, saved: &Self) {
        let known = self.controls();
        for control in saved.controls().iter().filter(|control| known.contains(control)) {
            self.set(control, saved.buttons(control));
        }
    }

    /// The axis, and the index of its side, if `control` is half of one.
    pub(super) fn half<'a>(&self, control: &'a str) -> Option<(&'a str, usize)> {
        let (axis, side) = (0..2).find_map(|side| Some((control.strip_suffix(SIGNS[side])?, side)))?;
        (self.axes.contains_key(axis) && !self.actions.contains_key(control)).then_some((axis, side))
    }
}
