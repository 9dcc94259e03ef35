//! A test's hands on the controls.

use glam::{Vec2, uvec2};

use super::Harness;
use crate::engine::window_event::WindowEvent;
use crate::input::action::{Control, ControlRef};
use crate::input::button::MouseButton;
use crate::input::event::Event;
use crate::input::state::Input;

/// Input. A control is a key, a button, or the name of an action or of half an axis, which stands for its first
/// binding: the shared one, or else that of the first player who has one.
/// Input waits for the next tick, and only pressing, clicking and tapping step.
impl Harness {
    /// Puts a control down, until it is [released](Self::release).
    ///
    /// # Panics
    /// If it is an action with no binding.
    #[track_caller]
    pub fn hold(&mut self, control: impl Control) -> &mut Self {
        self.set(control, true)
    }

    /// Lets a control go.
    #[track_caller]
    pub fn release(&mut self, control: impl Control) -> &mut Self {
        self.set(control, false)
    }

    /// Taps a control, and runs the two ticks that see it go down and come up.
    #[track_caller]
    pub fn press(&mut self, control: impl Control + Copy) -> &mut Self {
        self.hold(control).step(1).release(control).step(1)
    }

    /// Types characters.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        text.chars().for_each(|character| self.engine.event(Event::Text(character)));
        self
    }

    /// Moves the pointer to a point in reference units.
    pub fn move_pointer(&mut self, to: Vec2) -> &mut Self {
        self.send(Event::PointerMoved(to))
    }

    /// Moves the pointer, and [presses](Self::press) its left button.
    #[track_caller]
    pub fn click(&mut self, at: Vec2) -> &mut Self {
        self.move_pointer(at).press(MouseButton::Left)
    }

    /// Puts a finger, from 0 to 9, down at a point in reference units, or moves it there if it is down.
    pub fn touch(&mut self, finger: u8, at: Vec2) -> &mut Self {
        self.send(Event::TouchDown(finger, at))
    }

    /// Lifts a finger.
    pub fn lift(&mut self, finger: u8) -> &mut Self {
        self.send(Event::TouchUp(finger))
    }

    /// Touches a point with finger 0, and runs the two ticks that see it go down and come up.
    #[track_caller]
    pub fn tap(&mut self, at: Vec2) -> &mut Self {
        self.touch(0, at).step(1).lift(0).step(1)
    }

    /// Draws finger 0 along a straight line in this many ticks, and runs two more that see it go down and come up.
    #[track_caller]
    pub fn swipe(&mut self, from: Vec2, to: Vec2, ticks: u64) -> &mut Self {
        self.touch(0, from).step(1);
        for tick in 1..=ticks {
            self.touch(0, from.lerp(to, tick as f32 / ticks as f32)).step(1);
        }
        self.lift(0).step(1)
    }

    /// Resizes the window, in pixels.
    pub fn resize(&mut self, width: u32, height: u32) -> &mut Self {
        self.send(WindowEvent::Resized(uvec2(width, height)))
    }

    /// Sends any event, as a backend would.
    pub fn send(&mut self, event: impl Into<WindowEvent>) -> &mut Self {
        self.engine.event(event);
        self
    }

    #[track_caller]
    fn set(&mut self, control: impl Control, down: bool) -> &mut Self {
        let name = format!("{:?}", control.resolve());
        let player = self.engine.simulation().services().player;
        let input = self.engine.simulation().global().input.as_bound_for(player);
        let has_it = |own: &&Input| match control.resolve() {
            ControlRef::Action(name) => !own.all_bindings().buttons(name).is_empty(),
            ControlRef::Button(_) => false,
        };
        let owner = [input].into_iter().chain(input.players().map(|(_, own)| own)).find(has_it);
        let Some(button) = owner.unwrap_or(input).button_for(control) else {
            self.fail(format_args!("expected {name} to have a binding; half an axis is named like \"x-\" or \"x+\""));
        };
        if let Some(event) = Event::for_button(button, down) {
            self.engine.event(event);
        }
        self
    }
}
