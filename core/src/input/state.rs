//! What is held, pressed and released in this tick.

use glam::{Vec2, vec2};

use super::action::{Bindings, Control, ControlRef};
use super::button::{Button, PadAxis};
use super::event::Event;
use crate::diagnostics::Diagnostics;

/// How far a stick must go to count as a button, and how far back to be released again.
const STICK_PRESS: f32 = 0.55;
const STICK_RELEASE: f32 = 0.4;

/// The buttons of one device, now and at the end of the last tick.
#[derive(Clone, Debug, Default)]
struct Held {
    now: Vec<Button>,
    before: Vec<Button>,
}

impl Held {
    /// Returns whether that is a change.
    fn set(&mut self, button: Button, down: bool) -> bool {
        let was_down = self.now.contains(&button);
        if down && !was_down {
            self.now.push(button);
        } else if !down {
            self.now.retain(|&other| other != button);
        }
        was_down != down
    }

    /// Whether setting `button` would undo a change made in this tick.
    fn would_undo(&self, button: Button, down: bool) -> bool {
        self.now.contains(&button) != down && self.before.contains(&button) == down
    }
}

/// One gamepad, for games that tell their players apart.
#[derive(Clone, Debug, Default)]
pub struct Gamepad {
    connected: bool,
    held: Held,
    axes: [f32; PadAxis::ALL.len()],
    dead_zone: f32,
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
    fn directions(&self, axis: PadAxis, value: f32) -> [(Button, bool); 2] {
        [(Button::PadPositive(axis), value), (Button::PadNegative(axis), -value)]
            .map(|(button, push)| (button, push > if self.held(button) { STICK_RELEASE } else { STICK_PRESS }))
    }
}

/// The state of all input devices in this tick, and the actions that are bound to them.
///
/// A button changes at most once in a tick. If it is tapped between two ticks, one tick sees the
/// press and the next sees the release.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # fn example(cx: &mut Context) {
/// cx.input.bind("fire", Key::Space).bind("fire", PadButton::South);
/// cx.input.bind_axis("move", Key::Left, Key::Right).bind_stick("move", PadAxis::LeftX);
///
/// if cx.input.pressed("fire") || cx.input.held(Key::LeftShift) {
///     let speed = cx.input.axis("move") * 200.0;
/// }
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Input {
    local: Held,
    pads: Vec<Gamepad>,
    dead_zone: f32,
    pointer: Vec2,
    pointer_before: Vec2,
    wheel: Vec2,
    text: String,
    focused: bool,
    pub(super) bindings: Bindings,
    pub(super) diagnostics: Diagnostics,
}

impl Input {
    pub(crate) fn new(pointer: Vec2, diagnostics: Diagnostics) -> Self {
        Self {
            local: Held::default(),
            pads: Vec::new(),
            dead_zone: 0.2,
            pointer,
            pointer_before: pointer,
            wheel: Vec2::ZERO,
            text: String::new(),
            focused: true,
            bindings: Bindings::default(),
            diagnostics,
        }
    }

    /// Whether a key, a button or a named action is down.
    pub fn held(&self, control: impl Control) -> bool {
        self.any_button(control.resolve(), |held, button| held.now.contains(&button))
    }

    /// Whether a key, a button or a named action went down in this tick.
    pub fn pressed(&self, control: impl Control) -> bool {
        self.any_button(control.resolve(), |held, button| held.would_undo(button, false))
    }

    /// Whether a key, a button or a named action came up in this tick. An action comes up with the
    /// last of its buttons.
    pub fn released(&self, control: impl Control) -> bool {
        self.any_button(control.resolve(), |held, button| held.would_undo(button, true)) && !self.held(control)
    }

    /// The first button that went down in this tick, for a screen that rebinds controls.
    pub fn any_pressed(&self) -> Option<Button> {
        self.devices().find_map(|held| held.now.iter().copied().find(|button| !held.before.contains(button)))
    }

    /// The pointer, in reference units. It starts in the centre, and is outside the screen's
    /// rectangle when it is over a black bar.
    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// How far the pointer moved in this tick.
    pub fn pointer_motion(&self) -> Vec2 {
        self.pointer - self.pointer_before
    }

    /// How many notches the wheel turned in this tick: x to the right, y away from the player.
    pub fn wheel(&self) -> Vec2 {
        self.wheel
    }

    /// What was typed in this tick.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether the window has the keyboard.
    pub fn focused(&self) -> bool {
        self.focused
    }

    /// A gamepad, from the tick in which it is plugged in to the one in which it is unplugged.
    pub fn pad(&self, number: u8) -> Option<&Gamepad> {
        self.pads.get(usize::from(number)).filter(|pad| pad.connected || !pad.held.before.is_empty())
    }

    /// The gamepads that are plugged in, with their numbers. At most 16 are used.
    pub fn pads(&self) -> impl Iterator<Item = (u8, &Gamepad)> {
        (0..).zip(&self.pads).filter(|(_, pad)| pad.connected)
    }

    /// Sets the part of each stick's and trigger's travel that is ignored. The default is 0.2, and
    /// the most is 0.9.
    pub fn set_dead_zone(&mut self, dead_zone: f32) {
        self.dead_zone = if dead_zone > 0.0 { dead_zone.min(0.9) } else { 0.0 };
        self.pads.iter_mut().for_each(|pad| pad.dead_zone = self.dead_zone);
    }

    fn devices(&self) -> impl Iterator<Item = &Held> {
        std::iter::once(&self.local).chain(self.pads.iter().map(|pad| &pad.held))
    }

    fn any_button(&self, control: ControlRef, test: impl Fn(&Held, Button) -> bool) -> bool {
        let buttons = match &control {
            ControlRef::Button(button) => std::slice::from_ref(button),
            ControlRef::Action(action) => self.action_buttons(action),
        };
        buttons.iter().any(|&button| self.devices().any(|held| test(held, button)))
    }

    pub(super) fn is_connected(&self, number: u8) -> bool {
        self.pads.get(usize::from(number)).is_some_and(|pad| pad.connected)
    }

    /// The events that would bring this state to `goal`. Some of them may change nothing.
    pub(crate) fn events_towards(&self, goal: &Input) -> Vec<Event> {
        let released = self.local_buttons().filter(|&button| !goal.held(button)).map(|button| (button, false));
        let pressed = goal.local_buttons().filter(|&button| !self.held(button)).map(|button| (button, true));
        let mut events: Vec<Event> =
            released.chain(pressed).filter_map(|(button, down)| Event::for_button(button, down)).collect();
        events.extend([
            Event::PointerMoved(goal.pointer),
            if goal.focused { Event::FocusGained } else { Event::FocusLost },
        ]);
        events.extend(
            self.pads()
                .filter(|&(number, _)| !goal.is_connected(number))
                .map(|(number, _)| Event::PadDisconnected(number)),
        );
        for (number, pad) in goal.pads() {
            events.extend(PadAxis::ALL.iter().map(|&axis| Event::PadMoved(number, axis, pad.raw_axis(axis))));
            let state =
                |&button| if pad.held(button) { Event::PadDown(number, button) } else { Event::PadUp(number, button) };
            events.extend(super::button::PadButton::ALL.iter().map(state));
        }
        events
    }

    /// The keys and pointer buttons that are down.
    pub(super) fn local_buttons(&self) -> impl Iterator<Item = Button> {
        self.local.now.iter().copied().filter(|button| matches!(button, Button::Key(_) | Button::Mouse(_)))
    }

    pub(crate) fn begin_tick(&mut self) {
        for held in std::iter::once(&mut self.local).chain(self.pads.iter_mut().map(|pad| &mut pad.held)) {
            held.before.clone_from(&held.now);
        }
        self.local.set(Button::WheelUp, false);
        self.local.set(Button::WheelDown, false);
        self.pointer_before = self.pointer;
        self.wheel = Vec2::ZERO;
        self.text.clear();
    }

    /// Whether `event` would change a button that has already changed in this tick.
    pub(super) fn would_change_again(&self, event: Event) -> bool {
        let pad = event.pad().and_then(|number| self.pads.get(usize::from(number)));
        match (event, pad) {
            (Event::KeyDown(key), _) => self.local.would_undo(key.into(), true),
            (Event::KeyUp(key), _) => self.local.would_undo(key.into(), false),
            (Event::MouseDown(button), _) => self.local.would_undo(button.into(), true),
            (Event::MouseUp(button), _) => self.local.would_undo(button.into(), false),
            (Event::PadDown(_, button), Some(pad)) => pad.held.would_undo(button.into(), true),
            (Event::PadUp(_, button), Some(pad)) => pad.held.would_undo(button.into(), false),
            (Event::PadMoved(_, axis, value), Some(pad)) => {
                pad.directions(axis, value).into_iter().any(|(button, down)| pad.held.would_undo(button, down))
            }
            _ => false,
        }
    }

    /// Returns the event as the scene should see it, or nothing if it changes nothing.
    pub(crate) fn apply(&mut self, event: Event) -> Option<Event> {
        let changed = match event {
            // Platforms mislabel repeats, so only what is held decides.
            Event::KeyDown(key) if self.held(key) => return Some(Event::KeyRepeat(key)),
            Event::KeyDown(key) => self.local.set(key.into(), true),
            Event::KeyRepeat(key) => self.held(key),
            Event::KeyUp(key) => self.local.set(key.into(), false),
            Event::MouseDown(button) => self.local.set(button.into(), true),
            Event::MouseUp(button) => self.local.set(button.into(), false),
            Event::PointerMoved(point) => std::mem::replace(&mut self.pointer, point) != point,
            Event::FocusGained => !std::mem::replace(&mut self.focused, true),
            Event::FocusLost => std::mem::replace(&mut self.focused, false),
            Event::Text(character) => {
                self.text.push(character);
                true
            }
            Event::Wheel(notches) => {
                self.wheel += notches;
                for (button, down) in [(Button::WheelUp, self.wheel.y > 0.0), (Button::WheelDown, self.wheel.y < 0.0)] {
                    self.local.set(button, down);
                    // Each tick in which the wheel turns is a press of its own.
                    self.local.before.retain(|&other| !(down && other == button));
                }
                true
            }
            _ => event.pad().is_none_or(|number| self.apply_to_pad(usize::from(number), event)),
        };
        changed.then_some(event)
    }

    fn apply_to_pad(&mut self, number: usize, event: Event) -> bool {
        if self.pads.len() <= number {
            self.pads.resize(number + 1, Gamepad { dead_zone: self.dead_zone, ..Gamepad::default() });
        }
        let pad = &mut self.pads[number];
        match event {
            Event::PadConnected(_) => !std::mem::replace(&mut pad.connected, true),
            Event::PadDisconnected(_) => std::mem::replace(&mut pad.connected, false),
            Event::PadDown(_, button) => pad.held.set(button.into(), true),
            Event::PadUp(_, button) => pad.held.set(button.into(), false),
            Event::PadMoved(_, axis, value) => {
                for (button, down) in pad.directions(axis, value) {
                    pad.held.set(button, down);
                }
                std::mem::replace(&mut pad.axes[axis as usize], value) != value
            }
            _ => false,
        }
    }
}
