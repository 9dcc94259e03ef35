//! From what a backend reports to what a game sees.

use super::config::Config;
use super::window_event::WindowEvent;
use crate::input::button::Key;
use crate::input::event::Event;
use crate::input::pad_numbers::PadNumbers;
use crate::present::Display;
use crate::simulation::global::Global;
use crate::view::scaling::{Placement, Scaling};

#[derive(Default)]
pub(super) struct Translator {
    /// The fingers that are down are numbered as gamepads are.
    fingers: PadNumbers<u64>,
}

impl Translator {
    /// Notes what an event says of the window, and gives what the game should see of it.
    pub fn translate(
        &mut self,
        event: WindowEvent,
        config: &Config,
        global: &Global,
        display: &mut Display,
    ) -> Option<Event> {
        match event {
            // The simulation lifts all fingers, and the platform may never say that they were.
            WindowEvent::Input(Event::FocusLost) => {
                *self = Self::default();
                Some(Event::FocusLost)
            }
            WindowEvent::Input(input) => config.admits(input).then_some(input),
            WindowEvent::Key { by_layout, by_position, down } => {
                // A layout with other letters than Latin ones would leave a game without any.
                let letter = by_position.filter(|&key| key <= Key::Z);
                let key = if config.keys_by_position { by_position.or(by_layout) } else { by_layout.or(letter) };
                Event::for_button(key?.into(), down)
            }
            WindowEvent::Finger(id, pixel) => {
                let event = if self.fingers.connect(id).is_some() { Event::TouchDown } else { Event::TouchMoved };
                Some(event(self.fingers.number(&id)?, display.placement(global.screen).to_screen(pixel)))
            }
            WindowEvent::FingerUp(id) | WindowEvent::FingerCancelled(id) => {
                let finger = self.fingers.number(&id)?;
                self.fingers.disconnect(&id);
                Some(if event == WindowEvent::FingerUp(id) {
                    Event::TouchUp(finger)
                } else {
                    Event::TouchCancelled(finger)
                })
            }
            WindowEvent::Pointer(pixel) => Some(Event::PointerMoved(display.placement(global.screen).to_screen(pixel))),
            WindowEvent::Moved(position) => {
                display.position = Some(position);
                None
            }
            WindowEvent::Minimized(minimized) => {
                display.minimized = minimized;
                None
            }
            WindowEvent::Resized(size) => {
                display.resize(size);
                let expands = display.scaling == Scaling::Expand && size.min_element() > 0;
                expands.then(|| Event::Resized(Placement::expanded(global.resolution, display.window)))
            }
        }
    }
}
