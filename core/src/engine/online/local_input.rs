//! This machine's input in an online match, and the bytes in which each player's travels.

use std::collections::VecDeque;

use crate::input::event::Event;
use crate::input::queue::EventQueue;
use crate::input::state::Input;
use crate::replay::wire::{Reader, Writer};

/// No pointer is this far away, and no wheel turns this far. Sums of larger numbers could stop being finite.
const MAX_COORDINATE: f32 = 1e6;

pub(crate) struct LocalInput {
    /// What the player holds. The game learns of it after the input delay.
    pub controls: Input,
    /// What did not fit in the last tick's bytes.
    unsent: VecDeque<Event>,
    /// The gamepad that was pressed last.
    pub pad: u8,
}

impl LocalInput {
    pub fn new(controls: Input) -> Self {
        Self { controls, unsent: VecDeque::new(), pad: 0 }
    }

    /// Makes one gamepad of all that this machine has.
    pub fn on_one_pad(&mut self, event: Event) -> Event {
        if let Event::PadDown(pad, _) = event {
            self.pad = pad;
        }
        event.on_pad(0)
    }

    /// One tick's events, in at most `limit` bytes.
    pub fn take(&mut self, queue: &mut EventQueue, limit: usize) -> Vec<u8> {
        // Taking more now could change a button twice in one tick.
        if self.unsent.is_empty() {
            let mut events = Vec::new();
            self.controls.begin_tick();
            queue.feed(&mut self.controls, &mut events);
            self.unsent.extend(events.into_iter().filter(Event::is_shared));
        }
        let mut bytes = Writer::default();
        while let Some(&event) = self.unsent.front() {
            let length = bytes.0.len();
            if bytes.event(event).0.len() > limit {
                bytes.0.truncate(length);
                break;
            }
            self.unsent.pop_front();
        }
        bytes.0
    }
}

/// The events that a player's machine has sent, up to the first that makes no sense.
pub(super) fn decode(bytes: &[u8], player: u8) -> impl Iterator<Item = Event> {
    let mut reader = Reader(bytes);
    let is_in_reach = |event: &Event| match event {
        Event::PointerMoved(value) | Event::Wheel(value) => value.abs().max_element() <= MAX_COORDINATE,
        _ => true,
    };
    let events = std::iter::from_fn(move || reader.event());
    events.filter(Event::is_shared).filter(is_in_reach).map(move |event| event.on_pad(player))
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, vec2};

    use super::*;
    use crate::diagnostics::Diagnostics;
    use crate::input::button::{Key, PadButton};

    fn decoded(events: &[Event]) -> Vec<Event> {
        let mut bytes = Writer::default();
        events.iter().for_each(|&event| _ = bytes.event(event));
        decode(&bytes.0, 2).collect()
    }

    #[test]
    fn another_machine_can_only_press_its_own_controls() {
        let sent = [
            Event::CloseRequested,
            Event::FromPlayer(0),
            Event::PlayerLeft(0),
            Event::Resized(vec2(9.0, 9.0)),
            Event::Wheel(vec2(0.0, f32::MAX)),
            Event::PadDown(0, PadButton::South),
        ];
        assert_eq!(decoded(&sent), [Event::PadDown(2, PadButton::South)]);
    }

    #[test]
    fn an_input_that_is_not_finite_is_dropped() {
        let key = Event::KeyDown(Key::A);
        for bad in [Event::PointerMoved(Vec2::NAN), Event::Wheel(Vec2::INFINITY)] {
            assert_eq!(decoded(&[key, bad]), [key]);
        }
    }

    #[test]
    fn what_does_not_fit_goes_in_the_next_tick_and_in_order() {
        let mut local_input = LocalInput::new(Input::new(Vec2::ONE, 60, Diagnostics::default()));
        let mut queue = EventQueue::default();
        let [a, b, c] = [Key::A, Key::B, Key::C].map(Event::KeyDown);
        [a, b, c, Event::KeyUp(Key::C)].into_iter().for_each(|event| queue.push(event));
        let ticks: Vec<Vec<Event>> = (0..3).map(|_| decode(&local_input.take(&mut queue, 5), 0).collect()).collect();
        assert_eq!(ticks, [vec![a, b], vec![c], vec![Event::KeyUp(Key::C)]]);
    }
}
