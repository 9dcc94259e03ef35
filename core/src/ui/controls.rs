//! What a player can operate.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::builder::Ui;
use super::editing;
use super::layout::sane;
use super::node::{Control, Face, Id, Kind, Node, UiContent};
use super::state::{ControlInput, Feedback};
use super::style::{Flow, Style};
use crate::input::state::Input;
use crate::text::Align;

/// A slider moves in this many steps by keys.
const KEY_STEPS: f32 = 10.0;
/// It moves in this many by the pointer.
const POINTER_STEPS: f32 = 100.0;

/// Controls. Each is known by its label and its container, so it keeps the focus when others come and go.
impl Ui<'_> {
    /// Adds a button with words, a text or an image on it. Returns whether it was chosen.
    pub fn button(&mut self, content: impl Into<UiContent>) -> bool {
        let content: UiContent = content.into();
        let name = match &content {
            UiContent::Words(words) => words.clone(),
            UiContent::Text(text) => text.content.clone(),
            UiContent::Image(sprite) => format!("{:?}", sprite.texture).replace('"', ""),
        };
        let style = self.widget_style();
        let align = style.align.unwrap_or(Align::Center);
        let (button, act) = self.control(&name, Kind::Button, Style { flow: Flow::Column, align: None, ..style });
        match self.face(content) {
            Face::Text(text) => self.part(button, Style::column(), Face::Text(text.align(align))),
            image => self.part(button, Style::column().grow(), image),
        };
        self.is_chosen(&act)
    }

    /// Opens a container that is a button, such as a slot with an icon and a count. It does not show `name`, by which
    /// tests know it. Returns whether it was chosen.
    pub fn open_button(&mut self, name: &str, style: Style) -> bool {
        let (button, act) = self.control(name, Kind::Button, style);
        self.enter(button);
        self.is_chosen(&act)
    }

    /// Adds a switch. Returns whether `on` has changed.
    pub fn toggle(&mut self, label: &str, on: &mut bool) -> bool {
        let (row, act) = self.labelled(label, Kind::Stepper);
        let flips =
            matches!(act, Some(ControlInput::Choose)) || act == Some(ControlInput::Step(if *on { -1 } else { 1 }));
        *on ^= flips;
        self.part(row, Style::column().size(self.em() * 1.75, self.em() * 0.875), Face::Switch(*on));
        self.sound_if(flips, Feedback::Choose)
    }

    /// Adds a slider, which keys move by tenths of `range`. Returns whether `value` has changed.
    pub fn slider(&mut self, label: &str, value: &mut f32, range: RangeInclusive<f32>) -> bool {
        let (row, act) = self.labelled(label, Kind::Slider);
        let (start, length) = (*range.start(), range.end() - range.start());
        let within = |share: f32| sane(share).min(1.0);
        let before = within((*value - start) / length);
        let share = within(match act {
            Some(ControlInput::Step(side)) => ((before * KEY_STEPS).round() + f32::from(side)) / KEY_STEPS,
            Some(ControlInput::Slide(to)) => (to * POINTER_STEPS).round() / POINTER_STEPS,
            _ => before,
        });
        let moved = start + share * length;
        let changed = share != before && moved.is_finite() && std::mem::replace(value, moved) != moved;
        self.part(row, Style::column().size(self.theme.value_width, self.em() * 0.75), Face::Slider(share));
        self.sound_if((share * KEY_STEPS).round() != (before * KEY_STEPS).round(), Feedback::Move);
        changed
    }

    /// Adds a choice of one of `options`, which left and right go round. Returns whether `chosen` has changed.
    pub fn choice(&mut self, label: &str, chosen: &mut usize, options: &[impl AsRef<str>]) -> bool {
        let (row, act) = self.labelled(label, Kind::Stepper);
        let before = *chosen;
        let count = options.len();
        match act {
            Some(ControlInput::Step(-1)) if count > 0 => *chosen = (before.min(count) + count - 1) % count,
            Some(ControlInput::Step(_) | ControlInput::Choose) if count > 0 => {
                *chosen = (before.min(count - 1) + 1) % count
            }
            _ => {}
        }
        let arrow = Style::column().size(self.em() / 2.0, self.em() / 2.0);
        let gap = self.draft.nodes[row].style.gap.unwrap_or(0.0);
        let words = self.text(options.get(*chosen).map_or("", AsRef::as_ref)).align(Align::Center);
        self.part(row, arrow, Face::Arrow(Vec2::NEG_X));
        self.part(row, Style::column().width(self.theme.value_width - self.em() - 2.0 * gap), Face::Text(words));
        self.part(row, arrow, Face::Arrow(Vec2::X));
        self.sound_if(*chosen != before, Feedback::Move)
    }

    /// Adds one line of text, of at most `most` graphemes, which takes what is typed while it has the focus. Enter
    /// moves on to the next control. Returns whether `line` has changed.
    pub fn field(&mut self, label: &str, line: &mut String, most: usize) -> bool {
        let (row, act) = self.labelled(label, Kind::Field);
        let mut changed = false;
        if let Some(ControlInput::Type(events)) = act {
            let before = line.clone();
            events.into_iter().for_each(|event| editing::edit(line, &mut self.state.caret, event, most));
            changed = *line != before;
        }
        let text = self.text(line.as_str());
        let size = Style::column().size(self.theme.value_width, (text.size * text.line_height).ceil());
        let caret = self.has_focus().then_some(self.state.caret.min(line.len()));
        self.part(row, size, Face::Entry(text, caret));
        changed
    }

    /// Adds a row that shows the button of an action, or of half an axis such as `x-`, on the device in use. When it is
    /// chosen, it waits for another button, and [rebinds](crate::Bindings::rebind) the control to that. Escape, or five
    /// seconds, gives up. Rows that show the same button have the theme's warning colour. Returns whether it has rebound.
    pub fn binding(&mut self, label: &str, control: &str, input: &mut Input) -> bool {
        let (row, act) = self.labelled(label, Kind::Button);
        let id = self.draft.nodes[row].id;
        if self.is_chosen(&act) {
            self.state.listening = Some((id, 0));
        }
        if let Some(ControlInput::Bind(button)) = act {
            input.all_bindings_mut().rebind(control, button);
        }
        let waits = self.state.listening.is_some_and(|(listener, _)| listener == id);
        let button = input.button_in_use(control).filter(|_| !waits);
        let words =
            if waits { self.theme.prompt.clone() } else { button.map_or("-".to_owned(), |button| input.name(button)) };
        let text = self.text(words).align(Align::Right);
        let node = self.part(row, Style::column().width(self.theme.value_width), Face::Text(text));
        self.draft.bindings.extend(button.map(|button| (node, button)));
        self.sound_if(matches!(act, Some(ControlInput::Bind(_))), Feedback::Choose)
    }

    /// Adds a branch of a tree, which the player opens and closes. If it is open, this returns true and opens an
    /// indented container for its leaves, which needs an [`end`](Self::end).
    pub fn branch(&mut self, label: &str) -> bool {
        let style = self.widget_style();
        let (row, act) = self.control(label, Kind::Stepper, Style { flow: Flow::Row, ..style });
        let id = self.draft.nodes[row].id;
        let was_open = self.state.unfolded.remove(&id);
        let is_open = match act {
            Some(ControlInput::Step(side)) => side > 0,
            Some(ControlInput::Choose) => !was_open,
            _ => was_open,
        };
        self.part(
            row,
            Style::column().size(self.em() / 2.0, self.em() / 2.0),
            Face::Arrow(if is_open { Vec2::Y } else { Vec2::X }),
        );
        self.part(row, Style::column(), Face::Text(self.text(label)));
        self.sound_if(is_open != was_open, Feedback::Move);
        if is_open {
            self.state.unfolded.insert(id);
            let indent = self.add(label, Style::row(), Face::None, None);
            self.part(indent, Style::column().width(self.em()), Face::None);
            let leaves = self.part(indent, Style::column().gap(self.theme.gap).grow(), Face::None);
            self.enter(leaves);
        }
        is_open
    }
}

impl Ui<'_> {
    /// Adds a control's own node, and takes what the player has done to it.
    fn control(&mut self, name: &str, kind: Kind, style: Style) -> (usize, Option<ControlInput>) {
        let padding = style.padding.or(Some(self.theme.control_padding));
        let style = Style { padding, gap: style.gap.or(Some(self.em() / 2.0)), ..style };
        let index = self.add(name, style, Face::None, Some(Control { kind, name: name.to_owned() }));
        let node = &self.draft.nodes[index];
        self.draft.last_control = Some(node.id);
        (index, self.state.act.take_if(|(id, _)| *id == node.id && node.is_usable()).map(|(_, act)| act))
    }

    /// Adds a control that has its label on the left, and room for its value on the right.
    fn labelled(&mut self, label: &str, kind: Kind) -> (usize, Option<ControlInput>) {
        let style = self.widget_style();
        let (row, act) = self.control(label, kind, Style { flow: Flow::Row, ..style });
        self.part(row, Style::column().grow(), Face::Text(self.text(label)));
        (row, act)
    }

    fn part(&mut self, whole: usize, style: Style, face: Face) -> usize {
        let Node { id, style: Style { disabled, pointer_only, .. }, .. } = self.draft.nodes[whole];
        // Only the last part of any whole holds others, so the parts can share an id.
        let id: Id = crate::math::mix(id);
        self.push(Node {
            id,
            parent: Some(whole),
            style: Style { disabled, pointer_only, ..style },
            face,
            control: None,
        })
    }

    fn is_chosen(&mut self, act: &Option<ControlInput>) -> bool {
        self.sound_if(*act == Some(ControlInput::Choose), Feedback::Choose)
    }

    fn sound_if(&mut self, happened: bool, feedback: Feedback) -> bool {
        if happened {
            self.state.feedback = Some(feedback);
        }
        happened
    }
}
