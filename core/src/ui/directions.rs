//! The keys and buttons that work menus.

use std::borrow::Cow;

use glam::Vec2;

use crate::input::button::{Button, Key, MouseButton, PadAxis, PadButton};
use crate::input::state::Input;

const UP: [Button; 4] =
    [Button::Key(Key::Up), Button::Key(Key::W), Button::Pad(PadButton::Up), Button::PadNegative(PadAxis::LeftY)];
const DOWN: [Button; 4] =
    [Button::Key(Key::Down), Button::Key(Key::S), Button::Pad(PadButton::Down), Button::PadPositive(PadAxis::LeftY)];
const LEFT: [Button; 4] =
    [Button::Key(Key::Left), Button::Key(Key::A), Button::Pad(PadButton::Left), Button::PadNegative(PadAxis::LeftX)];
const RIGHT: [Button; 4] =
    [Button::Key(Key::Right), Button::Key(Key::D), Button::Pad(PadButton::Right), Button::PadPositive(PadAxis::LeftX)];
pub(super) const CONFIRM: [Button; 4] =
    [Button::Key(Key::Enter), Button::Key(Key::Space), Button::Key(Key::KeypadEnter), Button::Pad(PadButton::South)];
pub(super) const BACK: [Button; 3] =
    [Button::Key(Key::Escape), Button::Pad(PadButton::East), Button::Mouse(MouseButton::Right)];

/// The buttons for each thing that a menu can be told.
pub(super) struct MenuButtons {
    /// Up, down, left and right.
    directions: [Cow<'static, [Button]>; 4],
    pub confirm: Cow<'static, [Button]>,
    pub back: Cow<'static, [Button]>,
}

impl MenuButtons {
    pub const USUAL: Self = Self {
        directions: [Cow::Borrowed(&UP), Cow::Borrowed(&DOWN), Cow::Borrowed(&LEFT), Cow::Borrowed(&RIGHT)],
        confirm: Cow::Borrowed(&CONFIRM),
        back: Cow::Borrowed(&BACK),
    };

    /// Those of two axes and two actions.
    pub fn bound(input: &Input, [x, y, confirm, back]: &[String; 4]) -> Self {
        // Asking leaves a diagnostic for a name that is not bound.
        let _ = (input.vector(x, y), input.held(confirm.as_str()), input.held(back.as_str()));
        let of = |control: &str| Cow::Owned(input.all_bindings().buttons(control));
        let halves = [format!("{y}-"), format!("{y}+"), format!("{x}-"), format!("{x}+")];
        Self { directions: halves.map(|half| of(&half)), confirm: of(confirm), back: of(back) }
    }
}

/// A direction that is held repeats after this many ticks.
const REPEAT_DELAY: u32 = 24;
/// The ticks between its further repeats.
const REPEAT_INTERVAL: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub fn vector(self) -> Vec2 {
        match self {
            Self::Up => Vec2::NEG_Y,
            Self::Down => Vec2::Y,
            Self::Left => Vec2::NEG_X,
            Self::Right => Vec2::X,
        }
    }
}

/// How long a direction has been held, if it was pressed in this menu.
#[derive(Clone, Debug, Default)]
pub(super) struct Repeater(Option<u32>);

crate::state_hash!(Repeater(ticks));

impl Repeater {
    /// The direction that is pressed or repeats in this tick, on a button that `counts`.
    pub fn direction(
        &mut self,
        input: &Input,
        buttons: &MenuButtons,
        counts: impl Fn(Button) -> bool,
    ) -> Option<Direction> {
        let find = |test: &dyn Fn(Button) -> bool| {
            let mut all = [Direction::Up, Direction::Down, Direction::Left, Direction::Right]
                .into_iter()
                .zip(&buttons.directions);
            let found = all.find(|(_, buttons)| buttons.iter().any(|&button| counts(button) && test(button)));
            found.map(|(direction, _)| direction)
        };
        if let Some(pressed) = find(&|button| input.pressed(button)) {
            self.0 = Some(0);
            return Some(pressed);
        }
        let held = find(&|button| input.held(button));
        self.0 = held.and(self.0).map(|ticks| ticks.wrapping_add(1));
        held.filter(|_| {
            self.0.is_some_and(|ticks| ticks >= REPEAT_DELAY && (ticks - REPEAT_DELAY).is_multiple_of(REPEAT_INTERVAL))
        })
    }
}
