//! What the pointer, or the finger that stands for it, does to a UI.

use glam::Vec2;

use super::node::{Id, Kind};
use super::screen::Screen;
use crate::input::button::MouseButton;
use crate::input::state::Input;

/// How far one notch of the wheel scrolls, in reference units.
pub(crate) const NOTCH: f32 = 40.0;
/// A press that moves further than this is a drag.
const SLOP: f32 = 6.0;

#[derive(Clone, Copy, Debug)]
enum Grab {
    /// It clicks if it is let go on the same control, and becomes a drag of the viewport if it moves.
    Press { control: Option<Id>, viewport: Option<Id>, from: Vec2 },
    /// A slider's track.
    Track(Id),
    /// A viewport, which scrolls by the pointer's motion times this.
    Scroll(Id, Vec2),
}

/// What the pointer has done to a control.
pub(super) enum Gesture {
    Hover,
    Click,
    Drag,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Pointer {
    grab: Option<Grab>,
    /// The number of the last click that this page saw.
    seen_click: Option<u32>,
    pub is_over_ui: bool,
}

impl Pointer {
    /// The control that it is holding down.
    pub fn pressing(&self) -> Option<Id> {
        if let Some(Grab::Press { control, .. }) = self.grab { control } else { None }
    }

    /// Follows a control whose name has changed under the pointer.
    pub fn rename(&mut self, same: impl Fn(Id) -> Option<Id>) {
        if let Some(Grab::Press { control: Some(id), .. } | Grab::Track(id)) = &mut self.grab {
            *id = same(*id).unwrap_or(*id);
        }
    }

    /// Keeps the second click of a double click from working what the first has opened.
    pub fn turn_page(&mut self) {
        self.seen_click = None;
    }

    /// Scrolls, and gives the control that it acts on in this tick.
    pub fn update(&mut self, input: &Input, screen: &mut Screen) -> Option<(usize, Gesture)> {
        let at = input.pointer();
        let solid = screen.solid_at(at);
        if let Some(viewport) =
            solid.and_then(|index| screen.viewport_of(index)).filter(|_| input.wheel() != Vec2::ZERO)
        {
            screen.scroll_by(viewport, input.wheel() * Vec2::new(NOTCH, -NOTCH));
        }
        let under = screen.control_at(at);
        let pressed = input.pressed(MouseButton::Left);
        if pressed {
            let is_stray = input.clicks.is_stray(&mut self.seen_click);
            self.grab = solid.filter(|_| !is_stray).map(|solid| grab(screen, solid, under, at));
        }
        // A drag that began in the game stays the game's.
        let is_held = input.held(MouseButton::Left);
        self.is_over_ui = self.grab.is_some() || (solid.is_some() && (pressed || !is_held));
        let hover =
            under.filter(|_| pressed || input.pointer_motion() != Vec2::ZERO).map(|index| (index, Gesture::Hover));
        let Some(grab) = self.grab else { return hover.filter(|_| !is_held) };
        if !is_held {
            self.grab = None;
        }
        match grab {
            Grab::Track(id) => screen.find(id).filter(|_| is_held).map(|index| (index, Gesture::Drag)),
            Grab::Scroll(id, factor) => {
                if let Some(viewport) = screen.find(id).filter(|_| is_held && !pressed) {
                    screen.scroll_by(viewport, input.pointer_motion() * factor);
                }
                None
            }
            Grab::Press { viewport: Some(id), from, .. } if is_held && at.distance(from) > SLOP => {
                self.grab = Some(Grab::Scroll(id, Vec2::NEG_ONE));
                screen.scroll_by(screen.find(id)?, from - at);
                None
            }
            // A release that came while another scene was on top is no click.
            Grab::Press { control, .. } if input.ends_click() => {
                under.filter(|&index| Some(screen.nodes[index].id) == control).map(|index| (index, Gesture::Click))
            }
            Grab::Press { .. } => hover.filter(|_| pressed),
        }
    }
}

fn grab(screen: &Screen, solid: usize, control: Option<usize>, at: Vec2) -> Grab {
    let id = |index: usize| screen.nodes[index].id;
    let viewport = screen.viewport_of(solid);
    if let Some(viewport) = viewport
        && let Some(thumb) = screen.thumb(viewport).filter(|thumb| thumb.grown(SLOP / 2.0).contains(at))
    {
        let travel = (screen.window(viewport).size().y - thumb.size().y).max(1.0);
        return Grab::Scroll(id(viewport), Vec2::Y * screen.laid[viewport].overflow.y / travel);
    }
    match control {
        Some(slider)
            if screen.nodes[slider].kind() == Some(Kind::Slider) && at.x >= screen.value_area(slider).min.x - SLOP =>
        {
            Grab::Track(id(slider))
        }
        _ => Grab::Press { control: control.map(id), viewport: viewport.map(id), from: at },
    }
}
