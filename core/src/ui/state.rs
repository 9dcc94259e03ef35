//! What a scene's UI keeps from tick to tick, and what a tick's input does to it.

use std::collections::BTreeSet;

use glam::Vec2;

use super::directions::{Direction, MenuButtons, Repeater};
use super::editing;
use super::navigation::{self, Succession};
use super::node::{Face, Id, Kind, Node};
use super::pointer::{Gesture, NOTCH, Pointer};
use super::screen::Screen;
use super::theme::Theme;
use super::typewriter::Typewriters;
use crate::assets::Assets;
use crate::audio::command::SoundId;
use crate::input::button::{Button, Device, Key, MouseButton, PadAxis};
use crate::input::event::Event;
use crate::input::state::Input;
use crate::math::rect::Rect;

/// How long a binding waits for a button. A pad has no key to spare for giving up.
const LISTEN_SECONDS: u32 = 5;
/// How many notches a second the right stick scrolls by.
const STICK_NOTCHES: f32 = 10.0;

/// What the player did to a control in this tick. The control acts on it when the game next describes it.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum ControlInput {
    Choose,
    /// -1 for left, and 1 for right.
    Step(i8),
    /// To this share of a slider's track.
    Slide(f32),
    Type(Vec<Event>),
    Bind(Button),
}

/// Which of the theme's sounds a tick makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feedback {
    Move,
    Choose,
}

impl Feedback {
    pub fn sound(self, theme: &Theme) -> Option<SoundId> {
        match self {
            Self::Move => theme.move_sound,
            Self::Choose => theme.choose_sound,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct UiState {
    pub screen: Screen,
    pub(super) focus: Option<Id>,
    /// Whether the touch screen is in use, for which the focus means nothing.
    pub(super) is_touched: bool,
    pub(super) pointer: Pointer,
    repeater: Repeater,
    pub(super) act: Option<(Id, ControlInput)>,
    pub(super) back: bool,
    pub(super) took_keys: bool,
    /// The byte that the caret of the focused field is before. Past the end is at the end.
    pub(super) caret: usize,
    /// The binding that waits for a button, and for how many ticks it has.
    pub(super) listening: Option<(Id, u32)>,
    /// The branches that are open.
    pub(super) unfolded: BTreeSet<Id>,
    pub(super) typewriters: Typewriters,
    pub(super) feedback: Option<Feedback>,
    /// Whether the focus must be scrolled into view once this tick's UI is laid out.
    pub(super) seeks_focus: bool,
}

impl UiState {
    /// Applies a tick's input to what the player was looking at.
    pub fn begin(&mut self, input: &Input, events: &[Event], tick_rate: u32, theme: &Theme, assets: &Assets) {
        self.is_touched = input.device() == Device::Touch;
        if self.screen.nodes.is_empty() {
            self.took_keys = false;
            self.pointer = Pointer::default();
            return;
        }
        self.took_keys = self.focus.is_some();
        if let Some((id, waited)) = self.listening.take() {
            self.pointer.is_over_ui = true;
            match input.any_pressed() {
                Some(Button::Key(Key::Escape)) => {}
                Some(_) if input.device() == Device::Touch => {}
                Some(button) => self.act = Some((id, ControlInput::Bind(button))),
                None => self.listening = (waited < LISTEN_SECONDS * tick_rate).then_some((id, waited + 1)),
            }
            return;
        }
        let buttons =
            theme.controls.as_ref().map_or(MenuButtons::USUAL, |controls| MenuButtons::bound(input, controls));
        self.back = buttons.back.iter().any(|&button| input.pressed(button));
        let clicks_aside = input.pressed(MouseButton::Left) && self.screen.control_at(input.pointer()).is_none();
        let hurries = clicks_aside || buttons.confirm.iter().any(|&button| input.pressed(button));
        if self.typewriters.advance(theme.typing_speed / tick_rate as f32, hurries) {
            // The press that finishes a line chooses no reply.
            self.took_keys = true;
            self.pointer.is_over_ui = true;
            return;
        }
        self.scroll_by_keys(input, tick_rate);
        self.follow_keys(input, &buttons, events);
        if let Some((index, gesture)) = self.pointer.update(input, &mut self.screen) {
            self.follow_pointer(index, gesture, input.pointer(), assets);
        }
    }

    fn scroll_by_keys(&mut self, input: &Input, tick_rate: u32) {
        let pages = f32::from(input.pressed(Key::PageDown)) - f32::from(input.pressed(Key::PageUp));
        let stick: f32 = input.pads().map(|(_, pad)| pad.axis(PadAxis::RightY)).sum();
        if pages == 0.0 && stick == 0.0 {
            return;
        }
        let screen = &mut self.screen;
        let of_focus = self.focus.and_then(|id| screen.viewport_of(screen.find(id)?));
        if let Some(viewport) = of_focus.or((0..screen.nodes.len()).rfind(|&index| screen.scrolls(index))) {
            let distance = pages * screen.window(viewport).size().y + stick * STICK_NOTCHES * NOTCH / tick_rate as f32;
            screen.scroll_by(viewport, Vec2::Y * distance);
        }
    }

    fn follow_keys(&mut self, input: &Input, buttons: &MenuButtons, events: &[Event]) {
        let Some((id, index)) = self.focus.and_then(|id| Some((id, self.screen.find(id)?))) else { return };
        let kind = self.screen.nodes[index].kind();
        // A field keeps the keys that type, and those that move its caret.
        let is_field = kind == Some(Kind::Field);
        let counts = |button: Button| match button {
            Button::Key(key) if is_field => matches!(key, Key::Up | Key::Down | Key::Enter | Key::KeypadEnter),
            _ => true,
        };
        if is_field && !events.is_empty() {
            self.act = Some((id, ControlInput::Type(events.to_vec())));
        }
        let confirms = buttons.confirm.iter().any(|&button| counts(button) && input.pressed(button));
        let target = match self.repeater.direction(input, buttons, counts) {
            Some(side @ (Direction::Left | Direction::Right)) if matches!(kind, Some(Kind::Stepper | Kind::Slider)) => {
                self.act = Some((id, ControlInput::Step(side.vector().x as i8)));
                Some(index)
            }
            Some(direction) => navigation::neighbour(&self.screen, index, direction),
            // Asking the input would claim Tab, and a menu is no reason to keep a web page's visitor from leaving.
            None if events.contains(&Event::KeyDown(Key::Tab)) || (confirms && is_field) => {
                let backwards = input.held(Key::LeftShift) || input.held(Key::RightShift);
                navigation::in_order(&self.screen, index, backwards && !confirms)
            }
            None if confirms => {
                self.act = Some((id, ControlInput::Choose));
                Some(index)
            }
            None => None,
        };
        if let Some(target) = target {
            self.move_focus(target);
            self.screen.scroll_to(target);
        }
    }

    fn follow_pointer(&mut self, index: usize, gesture: Gesture, at: Vec2, assets: &Assets) {
        let Node { id, .. } = self.screen.nodes[index];
        let kind = self.screen.nodes[index].kind();
        // A pointer that is only nudged must not take a field away from someone who is typing.
        if !(self.is_typing() && matches!(gesture, Gesture::Hover)) {
            self.move_focus(index);
        }
        let value = self.screen.value_area(index);
        let act = match (gesture, kind) {
            (Gesture::Hover, _) => return,
            (Gesture::Drag, _) => ControlInput::Slide((at.x - value.min.x) / value.size().x),
            (Gesture::Click, Some(Kind::Field)) => return self.place_caret(index, at.x, assets),
            (Gesture::Click, _) if self.is_on_left_arrow(index, at) => ControlInput::Step(-1),
            (Gesture::Click, _) => ControlInput::Choose,
        };
        self.act = Some((id, act));
    }

    /// With some room around it, for a finger.
    fn is_on_left_arrow(&self, control: usize, at: Vec2) -> bool {
        self.screen.children(control).any(|child| {
            let area = self.screen.places[child].area;
            self.screen.nodes[child].face == Face::Arrow(Vec2::NEG_X)
                && (at.x - area.center().x).abs() < 2.0 * area.size().x
        })
    }

    fn place_caret(&mut self, field: usize, x: f32, assets: &Assets) {
        let Some(entry) = self.screen.children(field).nth(1) else { return };
        let Face::Entry(text, caret) = &self.screen.nodes[entry].face else { return };
        let area = self.screen.places[entry].area.grown(-editing::inset(text));
        let from_start = x - area.min.x + editing::shift(text, *caret, area.size().x, assets);
        let is_on_label = x < self.screen.places[entry].area.min.x;
        self.caret = if is_on_label { usize::MAX } else { editing::caret_at(text, from_start, assets) };
    }

    fn move_focus(&mut self, index: usize) {
        let node = &self.screen.nodes[index];
        if node.takes_focus() && self.focus.replace(node.id) != Some(node.id) {
            self.caret = usize::MAX;
            self.feedback = Some(Feedback::Move);
        }
    }

    /// Shows what the game has described in this tick, and gives the sound that the tick makes.
    pub(super) fn finish(&mut self, nodes: Vec<Node>, area: Rect, assets: &Assets) -> Option<Feedback> {
        self.act = None;
        self.back = false;
        self.typewriters.end_tick();
        if nodes.is_empty() && self.screen.nodes.is_empty() {
            return None;
        }
        let old = self.screen.show(nodes, area, assets);
        let usable = Succession::new(&old, &self.screen.nodes, Node::is_usable);
        self.pointer.rename(|id| usable.same(id));
        if usable.is_new_page() {
            self.pointer.turn_page();
        }
        let heir = Succession::new(&old, &self.screen.nodes, Node::takes_focus).heir(self.focus);
        if std::mem::replace(&mut self.focus, heir) != heir {
            self.caret = usize::MAX;
        }
        if let Some(index) = heir.filter(|_| std::mem::take(&mut self.seeks_focus)).and_then(|id| self.screen.find(id))
        {
            self.screen.scroll_to(index);
        }
        self.listening = self.listening.filter(|&(id, _)| self.screen.find(id).is_some());
        self.feedback.take()
    }

    fn focused(&self) -> Option<&Node> {
        Some(&self.screen.nodes[self.screen.find(self.focus?)?])
    }

    /// Whether a text field has the focus.
    pub fn is_typing(&self) -> bool {
        self.focused().and_then(Node::kind) == Some(Kind::Field)
    }

    pub fn focused_name(&self) -> Option<&str> {
        Some(&self.focused()?.control.as_ref()?.name)
    }
}
