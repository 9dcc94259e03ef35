//! Events that wait for a tick.

use std::collections::{BTreeSet, VecDeque};

use glam::Vec2;

use super::button::{Button, Key, PadAxis, PadButton};
use super::event::Event;
use super::gamepad::Gamepad;
use super::state::Input;

/// More events than this can only pile up while no tick runs. The oldest are dropped.
const MAX_WAITING: usize = 4096;
/// How far back a motion looks for the one that it outdates.
const MOTION_REACH: usize = 256;

/// Shares events out among ticks, so that each press and each release is seen by exactly one.
#[derive(Clone, Debug, Default)]
pub(crate) struct EventQueue(VecDeque<Event>);

impl EventQueue {
    pub fn push(&mut self, event: Event) {
        if !event.is_valid() {
            return;
        }
        // Of motions with nothing else between them, a tick needs only where each thing ends up.
        let mut motions = self.0.iter_mut().rev().take_while(|waiting| is_motion(**waiting)).take(MOTION_REACH);
        let outdated = motions.find(|waiting| match (**waiting, event) {
            (Event::PointerMoved(_), Event::PointerMoved(_)) | (Event::Resized(_), Event::Resized(_)) => true,
            (Event::TouchMoved(finger, _), Event::TouchMoved(other, _)) => finger == other,
            _ => false,
        });
        match outdated {
            Some(waiting) => *waiting = event,
            None => self.0.push_back(event),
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
            if self.is_passing(waiting, input) {
                self.0.pop_front();
                continue;
            }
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
                self.put_first(&input.touch.consequences(applied));
            }
        }
    }

    /// Whether the first event is a stick's position on its way to a later one, which does all that this would.
    fn is_passing(&self, first: Event, input: &Input) -> bool {
        let Event::PadMoved(number, axis, value) = first else { return false };
        let Some(pad) = input.pad(number) else { return false };
        let mut later = self.0.iter().skip(1).take_while(|&&event| event != Event::PadDisconnected(number));
        let next = later.find_map(|&event| match event {
            Event::PadMoved(other, its_axis, next) if (other, its_axis) == (number, axis) => Some(next),
            _ => None,
        });
        let directions = pad.directions(axis, value);
        let presses_nothing = directions.iter().all(|&(button, down)| pad.held(button) == down);
        next.is_some_and(|next| presses_nothing || directions == pad.directions(axis, next))
    }

    /// The size that the screen will have once all that is waiting has been taken, if that changes it.
    pub fn last_resize(&self) -> Option<Vec2> {
        self.0.iter().rev().find_map(|&event| if let Event::Resized(size) = event { Some(size) } else { None })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn is_motion(event: Event) -> bool {
    matches!(event, Event::PointerMoved(_) | Event::TouchMoved(..) | Event::PadMoved(..) | Event::Resized(_))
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
