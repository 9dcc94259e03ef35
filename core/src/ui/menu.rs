//! A column of buttons, toggles and sliders.

use glam::{Vec2, vec2};

use super::directions::{BACK, CONFIRM, Direction, MenuButtons, Repeater};
use crate::canvas::Canvas;
use crate::canvas::shape::Shape;
use crate::color::Color;
use crate::hash::{StateHash, StateHasher};
use crate::input::button::{Button, MouseButton};
use crate::input::state::Input;
use crate::math::rect::Rect;
use crate::text::Text;
use crate::view::Layer;

/// A slider moves in this many steps.
const SLIDER_STEPS: f32 = 10.0;

/// What kind of item it is, with its value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Widget {
    /// Something to choose.
    Button,
    /// On or off.
    Toggle(bool),
    /// From 0 to 1, in tenths.
    Slider(f32),
}

/// What the player did to a [`Menu`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum MenuEvent<Id> {
    /// Moved the focus to this item.
    Focused(Id),
    /// Chose this button.
    Chosen(Id),
    /// Switched this toggle to this value.
    Toggled(Id, bool),
    /// Moved this slider to this value.
    Slid(Id, f32),
    /// Asked to go back: Escape, the east button of a gamepad, or the right button of the pointer.
    Back,
}

/// One row of a [`Menu`], with all that is needed to draw it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MenuItem<Id> {
    /// The game's name for it.
    pub id: Id,
    /// What it says.
    pub label: String,
    /// Its kind and value.
    pub widget: Widget,
    /// Where it is on the screen.
    pub area: Rect,
    /// Whether it has the focus.
    pub focused: bool,
}

impl<Id> MenuItem<Id> {
    /// Where a slider's track is: the pointer sets the value along it.
    pub fn track(&self) -> Rect {
        let size = self.area.size();
        Rect::from_center(self.area.center() + vec2(size.x * 0.25, 0.0), size * vec2(0.4, 0.25))
    }
}

/// A column of items that the keyboard, the pointer and gamepads can all work. For anything more, use [`Ui`](crate::Ui).
///
/// Keep it in a scene, call [`update`](Self::update) on each tick, and either [`draw`](Self::draw) it
/// plainly or give its [`items`](Self::items) a look of your own.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # fn example(cx: &mut Context) {
/// let mut menu = Menu::new(Rect::new(200.0, 100.0, 240.0, 32.0), 8.0).button("play", "Play").slider("music", "Music", 0.8);
/// match menu.update(cx.input) {
///     Some(MenuEvent::Chosen("play")) => { /* switch scene */ }
///     Some(MenuEvent::Slid("music", volume)) => cx.audio.set_music_volume(volume),
///     _ => {}
/// }
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Menu<Id> {
    items: Vec<MenuItem<Id>>,
    next_area: Rect,
    gap: f32,
    focus: usize,
    /// Whether the pointer's button went down on the focused item, and is still down.
    grabbed: bool,
    repeater: Repeater,
    /// The number of the last click that it saw.
    seen_click: Option<u32>,
}

impl<Id: Copy + PartialEq> Menu<Id> {
    /// An empty menu. Its first item will fill `first`, and the others follow downwards, `gap` apart.
    pub fn new(first: Rect, gap: f32) -> Self {
        Self {
            items: Vec::new(),
            next_area: first,
            gap,
            focus: 0,
            grabbed: false,
            repeater: Repeater::default(),
            seen_click: None,
        }
    }

    /// With a button added.
    pub fn button(self, id: Id, label: &str) -> Self {
        self.with(id, label, Widget::Button)
    }

    /// With a toggle added.
    pub fn toggle(self, id: Id, label: &str, on: bool) -> Self {
        self.with(id, label, Widget::Toggle(on))
    }

    /// With a slider added, whose value is from 0 to 1.
    pub fn slider(self, id: Id, label: &str, value: f32) -> Self {
        self.with(id, label, Widget::Slider(if value > 0.0 { value.min(1.0) } else { 0.0 }))
    }

    /// The items, from the top.
    pub fn items(&self) -> &[MenuItem<Id>] {
        &self.items
    }

    /// An item, to change its label, value or place.
    pub fn item_mut(&mut self, id: Id) -> Option<&mut MenuItem<Id>> {
        self.items.iter_mut().find(|item| item.id == id)
    }

    /// The item that has the focus.
    pub fn focused(&self) -> Option<Id> {
        self.items.get(self.focus).map(|item| item.id)
    }

    /// Moves the focus to an item.
    pub fn focus(&mut self, id: Id) {
        if let Some(index) = self.items.iter().position(|item| item.id == id) {
            self.move_focus(index);
        }
    }

    /// Acts on this tick's input.
    pub fn update(&mut self, input: &Input) -> Option<MenuEvent<Id>> {
        let pressed = |buttons: &[Button]| buttons.iter().any(|&button| input.pressed(button));
        if pressed(&BACK) {
            return Some(MenuEvent::Back);
        }
        let count = self.items.len();
        let &MenuItem { id, widget, .. } = self.items.get(self.focus)?;
        match (self.repeater.direction(input, &MenuButtons::USUAL, |_| true), widget) {
            (Some(Direction::Up), _) => self.move_focus((self.focus + count - 1) % count),
            (Some(Direction::Down), _) => self.move_focus((self.focus + 1) % count),
            (Some(side), Widget::Slider(value)) => self.slide(value + side.vector().x / SLIDER_STEPS),
            (Some(side), Widget::Toggle(on)) if on == (side == Direction::Left) => self.activate(),
            _ if pressed(&CONFIRM) => self.activate(),
            _ => self.follow_pointer(input),
        }
        .filter(|event| *event != MenuEvent::Focused(id))
    }

    /// Draws the menu plainly, in the Hud layer and the default font.
    pub fn draw(&self, canvas: &mut Canvas) {
        let fill = |canvas: &mut Canvas, area: Rect, color: Color| {
            canvas.draw(&Shape::area(area, color).layer(Layer::Hud), Vec2::ZERO)
        };
        for item in &self.items {
            let (height, middle) = (item.area.size().y, item.area.center());
            let text =
                |words: &str, x: f32| Text::new(words).size(height * 0.55).origin(vec2(x, 0.5)).layer(Layer::Hud);
            fill(canvas, item.area, Color::hex(if item.focused { 0x3a5fa8 } else { 0x232836 }));
            match item.widget {
                Widget::Button => canvas.draw(&text(&item.label, 0.5), middle),
                _ => canvas.draw(&text(&item.label, 0.0), vec2(item.area.min.x + height * 0.3, middle.y)),
            }
            let track = item.track();
            match item.widget {
                Widget::Button => {}
                Widget::Toggle(on) => {
                    canvas.draw(&text(if on { "On" } else { "Off" }, 1.0), vec2(track.max.x, middle.y))
                }
                Widget::Slider(value) => {
                    fill(canvas, track, Color::BLACK.faded(0.5));
                    fill(canvas, Rect::from_corner(track.min, track.size() * vec2(value, 1.0)), Color::WHITE);
                }
            }
        }
    }

    fn with(mut self, id: Id, label: &str, widget: Widget) -> Self {
        self.items.push(MenuItem {
            id,
            label: label.to_owned(),
            widget,
            area: self.next_area,
            focused: self.items.is_empty(),
        });
        self.next_area = self.next_area.moved(vec2(0.0, self.next_area.size().y + self.gap));
        self
    }

    fn follow_pointer(&mut self, input: &Input) -> Option<MenuEvent<Id>> {
        let pointer = input.pointer();
        let clicked = input.pressed(MouseButton::Left) && !input.clicks.is_stray(&mut self.seen_click);
        let under = self.items.iter().position(|item| item.area.contains(pointer));
        let mut event: Option<MenuEvent<Id>> = None;
        // A pointer at rest leaves the focus to the keys.
        if let Some(index) = under.filter(|_| !self.grabbed && (clicked || input.pointer_motion() != Vec2::ZERO)) {
            event = self.move_focus(index);
        }
        let item = &self.items[self.focus];
        let track = item.track();
        let is_slider = matches!(item.widget, Widget::Slider(_));
        self.grabbed |= clicked && under.is_some() && (!is_slider || pointer.x >= item.area.center().x);
        let released = self.grabbed && !input.held(MouseButton::Left);
        if self.grabbed && is_slider {
            event = self.slide((pointer.x - track.min.x) / track.size().x).or(event);
        } else if released && input.released(MouseButton::Left) && under == Some(self.focus) {
            // A release that came while another scene was on top is no click.
            event = self.activate();
        }
        self.grabbed &= !released;
        event
    }

    fn move_focus(&mut self, index: usize) -> Option<MenuEvent<Id>> {
        self.focus = index;
        self.grabbed = false;
        self.items.iter_mut().enumerate().for_each(|(other, item)| item.focused = other == index);
        self.focused().map(MenuEvent::Focused)
    }

    fn activate(&mut self) -> Option<MenuEvent<Id>> {
        let item = &mut self.items[self.focus];
        match &mut item.widget {
            Widget::Button => Some(MenuEvent::Chosen(item.id)),
            Widget::Toggle(on) => {
                *on = !*on;
                Some(MenuEvent::Toggled(item.id, *on))
            }
            Widget::Slider(_) => None,
        }
    }

    fn slide(&mut self, to: f32) -> Option<MenuEvent<Id>> {
        let item = &mut self.items[self.focus];
        let value = f32::from((to.min(1.0) * SLIDER_STEPS).round() as u8) / SLIDER_STEPS;
        (std::mem::replace(&mut item.widget, Widget::Slider(value)) != item.widget)
            .then_some(MenuEvent::Slid(item.id, value))
    }
}

impl<Id> StateHash for Menu<Id> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.focus).add(&self.grabbed).add(&self.repeater);
        for item in &self.items {
            match item.widget {
                Widget::Button => hasher.add(&0u8),
                Widget::Toggle(on) => hasher.add(&on),
                Widget::Slider(value) => hasher.add(&value),
            };
        }
    }
}
