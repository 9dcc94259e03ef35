//! What is held, pressed and released in this tick.

use glam::Vec2;

use super::action::{Control, ControlRef};
use super::asked::Asked;
use super::bindings::Bindings;
use super::button::{Button, Device, Key, MouseButton, PadAxis};
use super::clicks::Clicks;
use super::event::Event;
use super::gamepad::{Gamepad, Held};
use super::machines::Machines;
use super::stroke::{Drag, SLOP};
use super::touch::{Finger, Touch};
use crate::diagnostics::Diagnostics;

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
    pub(super) local: Held,
    pub(super) pads: Vec<Gamepad>,
    pub(crate) touch: Touch,
    pub(crate) clicks: Clicks,
    /// How far a tap may wander, in reference units.
    slop: f32,
    /// The one that was used last.
    pub(super) device: Device,
    /// What the layout has on each key, where a US keyboard has something else.
    pub(super) key_names: Vec<(Key, char)>,
    /// Each with the devices that it hears.
    pub(super) players: Vec<(Vec<Device>, Input)>,
    pub(super) machines: Machines,
    /// The pad, the strength and the seconds that were last asked for, until the tick ends.
    pub(super) rumble: Option<(u8, f32, f32)>,
    pub(super) dead_zone: f32,
    pub(super) pointer: Vec2,
    pub(super) pointer_before: Vec2,
    wheel: Vec2,
    text: String,
    focused: bool,
    pub(super) bindings: Bindings,
    pub(super) asked: Asked,
    pub(super) diagnostics: Diagnostics,
}

impl Input {
    pub(crate) fn new(resolution: Vec2, tick_rate: u32, diagnostics: Diagnostics) -> Self {
        let pointer = resolution / 2.0;
        Self {
            local: Held::default(),
            pads: Vec::new(),
            touch: Touch::default(),
            clicks: Clicks::new(resolution, tick_rate),
            slop: SLOP * resolution.max_element(),
            device: Device::Keyboard,
            key_names: Vec::new(),
            players: Vec::new(),
            machines: Machines::default(),
            rumble: None,
            dead_zone: 0.2,
            pointer,
            pointer_before: pointer,
            wheel: Vec2::ZERO,
            text: String::new(),
            focused: true,
            bindings: Bindings::default(),
            asked: Asked::default(),
            diagnostics,
        }
    }

    /// Whether a key, a button or a named action is down.
    pub fn held(&self, control: impl Control) -> bool {
        self.any_button(control.resolve(), |held, button| held.now.contains(&button), |finger| !finger.lifted)
    }

    /// Whether a key, a button or a named action went down in this tick.
    pub fn pressed(&self, control: impl Control) -> bool {
        self.any_button(control.resolve(), |held, button| held.would_undo(button, false), |finger| finger.is_new)
    }

    /// Whether a key, a button or a named action came up in this tick. An action comes up with the
    /// last of its buttons.
    pub fn released(&self, control: impl Control) -> bool {
        self.any_button(control.resolve(), |held, button| held.would_undo(button, true), |finger| finger.lifted)
            && !self.held(control)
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

    /// Whether the left button went down in this tick, soon after the last time and in the same place.
    pub fn double_clicked(&self) -> bool {
        self.pressed(MouseButton::Left) && self.clicks.repeats
    }

    /// Where on the screen each finger, or the left button, went down that has come up in this tick with no
    /// [drag](Self::drags). Fingers on a [`TouchControl`](crate::TouchControl) are left out.
    pub fn taps(&self) -> Vec<Vec2> {
        let fingers =
            self.touch.free_fingers().filter(|finger| finger.lifted && self.focused).map(|finger| finger.stroke);
        self.ends_click()
            .then_some(self.clicks.stroke)
            .into_iter()
            .chain(fingers)
            .filter_map(|stroke| stroke.tap())
            .collect()
    }

    /// This tick's part of each drag or swipe: from when it has gone an eightieth of the screen, until it comes up. The
    /// parts join, so a quick stroke misses nothing that it crosses. While it rests, they have no length.
    pub fn drags(&self) -> Vec<Drag> {
        let pointer = (self.held(MouseButton::Left) || self.released(MouseButton::Left)).then_some(self.clicks.stroke);
        pointer
            .into_iter()
            .chain(self.touch.free_fingers().map(|finger| finger.stroke))
            .filter_map(|stroke| stroke.drag)
            .collect()
    }

    /// Whether the left button has come up in this tick by the player's doing, and not the system's.
    pub(crate) fn ends_click(&self) -> bool {
        self.released(MouseButton::Left) && self.focused && !self.clicks.stroke.is_cancelled
    }

    /// The fingers that are down, oldest first: the number of each, and where it is.
    ///
    /// The first that is on no [`TouchControl`](crate::TouchControl) also works the pointer and its left button.
    pub fn touches(&self) -> impl Iterator<Item = (u8, Vec2)> {
        self.touch.fingers().map(|finger| (finger.number, finger.position))
    }

    /// The device on which something was last pressed, so that hints can name its buttons.
    pub fn device(&self) -> Device {
        self.device
    }

    /// Shakes the gamepad that is [in use](Self::device), if one is, with a `strength` from 0 to 1 and for up to a
    /// minute. It replaces any earlier rumble.
    pub fn rumble(&mut self, strength: f32, seconds: f32) {
        let within = |value: f32, most: f32| if value > 0.0 { value.min(most) } else { 0.0 };
        if let Device::Pad(pad) = self.device {
            self.rumble = Some((pad, within(strength, 1.0), within(seconds, 60.0)));
        }
    }

    /// How many notches the wheel turned in this tick: x to the right, y away from the player.
    pub fn wheel(&self) -> Vec2 {
        self.asked.note(Button::WheelUp);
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

    fn any_button(
        &self,
        control: ControlRef,
        test: impl Fn(&Held, Button) -> bool,
        touches: fn(&Finger) -> bool,
    ) -> bool {
        let buttons = match &control {
            ControlRef::Button(button) => {
                self.asked.note(*button);
                std::slice::from_ref(button)
            }
            ControlRef::Action(action) if self.touch.fingers_on(action).any(touches) => return true,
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
        let mut events: Vec<Event> = self.touches().map(|(finger, _)| Event::TouchUp(finger)).collect();
        events.extend(released.chain(pressed).filter_map(|(button, down)| Event::for_button(button, down)));
        events.extend(goal.key_names.iter().map(|&(key, name)| Event::KeyNamed(key, name)));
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
        self.touch.begin_tick();
        self.clicks.begin_tick();
        self.machines.begin_tick();
        self.follow_machines();
        self.players.iter_mut().for_each(|(_, player)| player.begin_tick());
    }

    /// Whether `event` would change a button that has already changed in this tick.
    pub(super) fn would_change_again(&self, event: Event) -> bool {
        let pad = event.pad().and_then(|number| self.pads.get(usize::from(number)));
        match (event, pad) {
            (Event::KeyDown(key), _) => self.local.would_undo(key.into(), true),
            (Event::KeyUp(key), _) => self.local.would_undo(key.into(), false),
            (Event::MouseDown(button), _) => self.local.would_undo(button.into(), true),
            (Event::MouseUp(button), _) => self.local.would_undo(button.into(), false),
            (Event::TouchDown(..) | Event::TouchUp(_), _) => self.touch.would_change_again(event),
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
        match (event, self.machines.sender) {
            (Event::FromPlayer(player) | Event::PlayerLeft(player), _) => {
                self.machines.all.get_mut(usize::from(player))?.has_left |= event == Event::PlayerLeft(player);
                self.machines.sender = Some(player.into());
                Some(event)
            }
            (_, Some(sender)) => {
                self.machines.merge(sender, event).into_iter().flatten().for_each(|common| _ = self.hear(common));
                if let Some((_, player)) = self.players.get_mut(sender) {
                    player.apply(event);
                }
                Some(event)
            }
            (_, None) => {
                let (event, source) = self.hear(event)?;
                for (devices, player) in &mut self.players {
                    if source.is_none_or(|source| devices.contains(&source)) {
                        player.apply(event);
                    }
                }
                Some(event)
            }
        }
    }

    /// Applies an event to this input, and not to its players'. Gives it as [`apply`](Self::apply) does, with its device.
    fn hear(&mut self, event: Event) -> Option<(Event, Option<Device>)> {
        let event = self.change(event)?;
        let source = self.source_of(event);
        let is_press = match event {
            Event::KeyDown(_) | Event::MouseDown(_) | Event::PadDown(..) | Event::TouchDown(..) => true,
            Event::PadMoved(pad, axis, _) => self
                .pad(pad)
                .is_some_and(|pad| pad.pressed(Button::PadPositive(axis)) || pad.pressed(Button::PadNegative(axis))),
            _ => false,
        };
        match (event, source) {
            (_, Some(device)) if is_press => self.device = device,
            (Event::PadDisconnected(_), Some(device)) if device == self.device => self.device = Device::Keyboard,
            _ => {}
        }
        Some((event, source))
    }

    /// The device that an event comes from, unless it concerns them all.
    fn source_of(&self, event: Event) -> Option<Device> {
        match event {
            _ if event.finger().is_some() => Some(Device::Touch),
            Event::PointerMoved(_) | Event::MouseDown(_) if self.touch.pointer().is_some() => Some(Device::Touch),
            Event::PointerMoved(_) | Event::MouseDown(_) | Event::Wheel(_) | Event::Text(_) => Some(Device::Keyboard),
            Event::KeyDown(_) | Event::KeyRepeat(_) | Event::KeyUp(_) => Some(Device::Keyboard),
            _ => event.pad().map(Device::Pad),
        }
    }

    fn change(&mut self, event: Event) -> Option<Event> {
        let changed = match event {
            // Platforms mislabel repeats, so only what is held decides.
            Event::KeyDown(key) if self.held(key) => return Some(Event::KeyRepeat(key)),
            Event::KeyDown(key) => self.local.set(key.into(), true),
            Event::KeyRepeat(key) => self.held(key),
            Event::KeyUp(key) => self.local.set(key.into(), false),
            Event::MouseDown(button) => {
                if button == MouseButton::Left && !self.held(button) {
                    self.clicks.press(self.pointer);
                }
                self.local.set(button.into(), true)
            }
            _ if event.finger().is_some() => {
                let applied = self.touch.apply(event, self.slop);
                self.clicks.stroke.is_cancelled |=
                    self.touch.pointer().is_some_and(|finger| finger.stroke.is_cancelled);
                return applied;
            }
            Event::KeyNamed(key, name) => {
                let known = self.key_names.iter().position(|&(other, _)| other == key);
                let old = known.map(|index| self.key_names.remove(index).1).or(key.character());
                self.key_names.extend((key.character() != Some(name)).then_some((key, name)));
                self.key_names.sort_unstable();
                old != Some(name)
            }
            Event::MouseUp(button) => self.local.set(button.into(), false),
            Event::PointerMoved(point) => {
                if self.local.now.contains(&MouseButton::Left.into()) {
                    self.clicks.stroke.move_to(point, self.slop);
                }
                std::mem::replace(&mut self.pointer, point) != point
            }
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
