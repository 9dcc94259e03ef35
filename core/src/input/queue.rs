//! Events that wait for a tick.

use std::collections::{BTreeSet, VecDeque};

use super::button::{Button, Key, PadAxis, PadButton};
use super::event::Event;
use super::gamepad::Gamepad;
use super::state::Input;

/// More events than this can only pile up while no tick runs. The oldest are dropped.
const MAX_WAITING: usize = 4096;

/// Shares events out among ticks, so that each press and each release is seen by exactly one.
#[derive(Clone, Debug, Default)]
pub(crate) struct EventQueue(VecDeque<Event>);

impl EventQueue {
    pub fn push(&mut self, event: Event) {
        if !event.is_valid() {
            return;
        }
        match (self.0.back_mut(), event) {
            (Some(last @ Event::PointerMoved(_)), Event::PointerMoved(_)) => *last = event,
            (Some(last @ Event::Resized(_)), Event::Resized(_)) => *last = event,
            (Some(Event::TouchMoved(last, at)), Event::TouchMoved(finger, to)) if *last == finger => *at = to,
            _ => self.0.push_back(event),
        }
        if self.0.len() > MAX_WAITING {
            self.drop_oldest();
        }
    }

    /// A release that is dropped must not leave its button held. Losing focus lets go of all
    /// buttons, and the last word on everything else is kept.
    fn drop_oldest(&mut self) {
        let dropped: Vec<Event> = self.0.drain(..MAX_WAITING / 2).collect();
        let mut settled: BTreeSet<Subject> = BTreeSet::new();
        for event in dropped.into_iter().rev() {
            if Subject::of(event).is_some_and(|subject| settled.insert(subject)) {
                self.0.push_front(event);
            }
        }
        self.put_first(&[Event::FocusLost, Event::FocusGained]);
    }

    /// Puts `events` before all that are waiting.
    pub fn put_first(&mut self, events: &[Event]) {
        events.iter().rev().for_each(|&event| self.0.push_front(event));
    }

    /// Applies one tick's events to `input`, and lists them in `taken`. It stops before a button's
    /// second change, which is left for the next tick.
    pub fn feed(&mut self, input: &mut Input, taken: &mut Vec<Event>) {
        while let Some(&waiting) = self.0.front() {
            let event = prelude(waiting, input).unwrap_or(waiting);
            if input.would_change_again(event) {
                return;
            }
            if event == waiting {
                self.0.pop_front();
            }
            if let Some(applied) = input.apply(event) {
                taken.push(applied);
                // They are recorded like a mouse's, so a replay need not work them out.
                self.put_first(&input.touch.pointer_events(applied));
            }
        }
    }
}

/// The lasting state that an event sets.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Subject {
    Pad(u8),
    PadButton(u8, PadButton),
    PadAxis(u8, PadAxis),
    Pointer,
    Screen,
    Fullscreen,
    KeyName(Key),
}

impl Subject {
    fn of(event: Event) -> Option<Self> {
        Some(match event {
            Event::PadConnected(pad) | Event::PadDisconnected(pad) => Self::Pad(pad),
            Event::PadDown(pad, button) | Event::PadUp(pad, button) => Self::PadButton(pad, button),
            Event::PadMoved(pad, axis, _) => Self::PadAxis(pad, axis),
            Event::PointerMoved(_) => Self::Pointer,
            Event::Resized(_) => Self::Screen,
            Event::Fullscreen(_) => Self::Fullscreen,
            Event::KeyNamed(key, _) => Self::KeyName(key),
            _ => return None,
        })
    }
}

/// An event that must come before `event`, and that the platform may never send.
fn prelude(event: Event, input: &Input) -> Option<Event> {
    match event {
        Event::FocusLost if let Some((finger, _)) = input.touches().next() => Some(Event::TouchUp(finger)),
        // Sticks are left: one that is pushed to its rim would send nothing to put it back.
        Event::FocusLost => match input.local_buttons().next() {
            Some(button) => Event::for_button(button, false),
            None => input.pads().find_map(|(number, pad)| next_release(number, pad)),
        },
        Event::PadDisconnected(number) => {
            let pad = input.pad(number)?;
            let moved = PadAxis::ALL.iter().find(|&&axis| pad.raw_axis(axis) != 0.0);
            next_release(number, pad).or(moved.map(|&axis| Event::PadMoved(number, axis, 0.0)))
        }
        Event::PadDown(number, _) | Event::PadMoved(number, ..) if !input.is_connected(number) => {
            Some(Event::PadConnected(number))
        }
        _ => None,
    }
}

/// The release of one of a pad's buttons, if any is down.
fn next_release(number: u8, pad: &Gamepad) -> Option<Event> {
    pad.buttons().find_map(|button| match button {
        Button::Pad(button) => Some(Event::PadUp(number, button)),
        _ => None,
    })
}
