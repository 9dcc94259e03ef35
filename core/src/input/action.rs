//! Named actions and axes.

use super::button::{Button, Key, MouseButton, PadButton};

/// Something to poll or to press: a [`Key`], any other [`Button`], or the name of an action.
///
/// This trait is sealed.
pub trait Control: Resolve {}

impl<C: Resolve> Control for C {}

#[derive(Clone, Copy, Debug)]
pub enum ControlRef<'a> {
    Button(Button),
    Action(&'a str),
}

pub trait Resolve {
    fn resolve(&self) -> ControlRef<'_>;
}

impl Resolve for &str {
    fn resolve(&self) -> ControlRef<'_> {
        ControlRef::Action(self)
    }
}

macro_rules! resolve_to_button {
    ($($control:ty),*) => {$(
        impl Resolve for $control {
            fn resolve(&self) -> ControlRef<'_> {
                ControlRef::Button((*self).into())
            }
        }
    )*};
}
resolve_to_button!(Button, Key, MouseButton, PadButton);
