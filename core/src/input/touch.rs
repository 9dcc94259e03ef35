//! Fingers, and the sticks and buttons on the screen that they work.

use glam::{Vec2, vec2};

use super::button::MouseButton;
use super::event::Event;
use super::stroke::Stroke;

/// A thumb lands on a control within this many radii of its centre.
const REACH: f32 = 1.4;
/// The share of a stick's radius in which it gives nothing, and that at which it gives all.
const TRAVEL: (f32, f32) = (0.15, 0.75);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Feeds {
    Action(&'static str),
    Axes([&'static str; 2]),
}

/// A component: a stick or a button on the screen, which feeds ordinary axes and actions.
///
/// It works while its scene is on top, and is drawn there while the touch screen is the
/// [device in use](crate::Input::device). A finger that comes down on it is not the pointer.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # use phosphor2d::TouchControl;
/// # let mut world = World::new();
/// world.spawn((TouchControl::stick("x", "y", vec2(70.0, -70.0), 44.0),));
/// world.spawn((TouchControl::button("jump", vec2(-60.0, -60.0), 32.0).label("A"),));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TouchControl {
    pub(crate) feeds: Feeds,
    /// On the screen. A negative number counts back from the right or the bottom edge.
    pub center: Vec2,
    /// In reference units. It takes a finger that lands a little further out, too.
    pub radius: f32,
    /// What is written on it.
    pub label: &'static str,
    /// Whether the engine draws it. Turn that off for a look of your own.
    pub visible: bool,
}

impl TouchControl {
    /// A button that holds an action.
    pub fn button(action: &'static str, center: Vec2, radius: f32) -> Self {
        Self { feeds: Feeds::Action(action), center, radius, label: "", visible: true }
    }

    /// A stick that pushes two axes.
    pub fn stick(x_axis: &'static str, y_axis: &'static str, center: Vec2, radius: f32) -> Self {
        Self { feeds: Feeds::Axes([x_axis, y_axis]), center, radius, label: "", visible: true }
    }

    crate::setters::setters! {
        label: &'static str => label,
        visible: bool => visible,
    }

    /// With its centre counted from the top left of a screen of this size.
    pub(crate) fn on_screen(self, size: Vec2) -> Self {
        Self { center: Vec2::select(self.center.cmplt(Vec2::ZERO), size + self.center, self.center), ..self }
    }

    /// How far a point is from its centre, in radii.
    pub(crate) fn offset(&self, point: Vec2) -> Vec2 {
        (point - self.center) / self.radius
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Finger {
    pub number: u8,
    pub position: Vec2,
    /// Whether it came down in this tick.
    pub is_new: bool,
    /// Whether it was lifted in this tick, which is its last.
    pub lifted: bool,
    /// The one that it came down on. It keeps that, wherever it moves.
    pub control: Option<TouchControl>,
    is_pointer: bool,
    pub stroke: Stroke,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Touch {
    fingers: Vec<Finger>,
    /// Those of the top scene, placed on the screen.
    pub controls: Vec<TouchControl>,
}

impl Touch {
    pub fn begin_tick(&mut self) {
        self.fingers.retain(|finger| !finger.lifted);
        for finger in &mut self.fingers {
            finger.is_new = false;
            finger.stroke.begin_tick();
        }
    }

    /// Those that are down.
    pub fn fingers(&self) -> impl Iterator<Item = &Finger> {
        self.fingers.iter().filter(|finger| !finger.lifted)
    }

    /// The one that works the pointer.
    pub fn pointer(&self) -> Option<&Finger> {
        self.fingers().find(|finger| finger.is_pointer)
    }

    /// Those that work neither the pointer nor a control, with any that has just been lifted.
    pub fn free_fingers(&self) -> impl Iterator<Item = &Finger> {
        self.fingers.iter().filter(|finger| !finger.is_pointer && finger.control.is_none())
    }

    /// Those on a button for `action`, with any that has just been lifted.
    pub fn fingers_on(&self, action: &str) -> impl Iterator<Item = &Finger> {
        let feeds_it = move |control: TouchControl| matches!(control.feeds, Feeds::Action(name) if name == action);
        self.fingers.iter().filter(move |finger| finger.control.is_some_and(feeds_it))
    }

    /// Whether a control feeds an action or an axis of this name.
    pub fn feeds(&self, name: &str) -> bool {
        self.controls.iter().any(|control| match control.feeds {
            Feeds::Action(action) => action == name,
            Feeds::Axes(axes) => axes.contains(&name),
        })
    }

    pub fn axis(&self, name: &str) -> f32 {
        let push = |finger: &Finger| {
            let control = finger.control?;
            let Feeds::Axes(axes) = control.feeds else { return None };
            let (direction, length) = control.offset(finger.position).normalize_and_length();
            let strength = ((length - TRAVEL.0) / (TRAVEL.1 - TRAVEL.0)).clamp(0.0, 1.0);
            Some(direction.dot(vec2(f32::from(axes[0] == name), f32::from(axes[1] == name))) * strength)
        };
        self.fingers().filter_map(push).sum()
    }

    /// Whether `event` would put down or lift a finger that has already changed in this tick.
    pub fn would_change_again(&self, event: Event) -> bool {
        self.fingers.iter().any(|finger| match event {
            Event::TouchDown(number, _) => finger.number == number && finger.lifted,
            Event::TouchUp(number) => finger.number == number && finger.is_new && !finger.lifted,
            _ => false,
        })
    }

    /// Returns the event as the scene should see it, or nothing if it changes nothing.
    pub fn apply(&mut self, event: Event, slop: f32) -> Option<Event> {
        let number = event.finger()?;
        match (event, self.fingers.iter_mut().find(|finger| finger.number == number && !finger.lifted)) {
            (Event::TouchDown(_, to) | Event::TouchMoved(_, to), Some(finger)) => {
                finger.stroke.move_to(to, slop);
                (std::mem::replace(&mut finger.position, to) != to).then_some(Event::TouchMoved(number, to))
            }
            (Event::TouchCancelled(_), Some(finger)) => {
                finger.stroke.is_cancelled = true;
                Some(event)
            }
            (Event::TouchUp(_), Some(finger)) => {
                finger.lifted = true;
                Some(event)
            }
            (Event::TouchDown(_, position), None) => {
                let distance = |control: &TouchControl| control.offset(position).length();
                let near = self.controls.iter().copied().filter(|control| distance(control) <= REACH);
                let control = near.min_by(|a, b| distance(a).total_cmp(&distance(b)));
                let is_pointer = control.is_none() && self.pointer().is_none();
                let stroke = Stroke::new(position);
                self.fingers.push(Finger {
                    number,
                    position,
                    is_new: true,
                    lifted: false,
                    control,
                    is_pointer,
                    stroke,
                });
                Some(event)
            }
            _ => None,
        }
    }

    /// What follows from an event that has just been applied: mostly what the pointer does.
    pub fn consequences(&self, event: Event) -> Vec<Event> {
        let is_pointer = |number: u8| self.fingers.iter().any(|finger| finger.number == number && finger.is_pointer);
        match event {
            Event::TouchDown(number, at) if is_pointer(number) => {
                vec![Event::PointerMoved(at), Event::MouseDown(MouseButton::Left)]
            }
            Event::TouchMoved(number, to) if is_pointer(number) => vec![Event::PointerMoved(to)],
            Event::TouchUp(number) if is_pointer(number) => vec![Event::MouseUp(MouseButton::Left)],
            Event::TouchCancelled(number) => vec![Event::TouchUp(number)],
            _ => Vec::new(),
        }
    }
}
