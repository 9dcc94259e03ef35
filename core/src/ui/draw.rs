//! How a UI looks.

use glam::{Vec2, vec2};

use super::node::{Face, Node};
use super::screen::Place;
use super::state::UiState;
use super::theme::{Skin, Theme};
use super::{Z, editing, layout};
use crate::canvas::Canvas;
use crate::canvas::shape::Shape;
use crate::canvas::sprite::{NineSlice, Sprite};
use crate::color::Color;
use crate::math::rect::Rect;
use crate::math::transform::Transform;
use crate::text::{Align, Text};
use crate::view::Layer;

const DISABLED_OPACITY: f32 = 0.4;

/// Under another scene, only the outermost containers that hold nothing to focus are drawn: a HUD, and no menu.
pub(crate) fn draw(canvas: &mut Canvas, state: &UiState, theme: &Theme, covered: bool) {
    let screen = &state.screen;
    let outermost = |index: usize| screen.lineage(index).last();
    let mut hidden: Vec<Option<usize>> = screen.focusable().filter(|_| covered).map(outermost).collect();
    hidden.dedup();
    let shown = || (0..screen.nodes.len()).filter(|&index| !hidden.contains(&outermost(index)));
    let mut painter = Painter { canvas, theme, clip: None, opacity: 1.0, ink: theme.text.color };
    for index in shown() {
        let node = &screen.nodes[index];
        let place = screen.places[index];
        // A text's outline and shadow reach outside it.
        if !place.area.grown(theme.text.size).overlaps(place.clip) {
            continue;
        }
        let control = screen.lineage(index).map(|outer| &screen.nodes[outer]).find(|outer| outer.control.is_some());
        let has_focus = control.is_some_and(|control| Some(control.id) == state.focus) && !state.is_touched;
        painter.clip_to(place.clip);
        painter.opacity = if node.style.disabled { DISABLED_OPACITY } else { 1.0 };
        painter.ink = if has_focus { theme.focus_color } else { theme.text.color };
        let background = match node.control {
            Some(_) if state.pointer.pressing() == Some(node.id) => Some(theme.pressed),
            Some(_) if has_focus => Some(theme.focused),
            Some(_) => node.style.background.or(Some(theme.control)),
            None => node.style.background,
        };
        if let Some(skin) = background {
            painter.skin(skin, place.area);
        }
        let padding = layout::padding(node);
        let area = Rect { min: place.area.min + padding, max: place.area.max - padding };
        painter.face(node, Place { area, ..place }, screen.laid[index].wraps);
    }
    painter.opacity = 1.0;
    for (index, thumb) in shown().filter_map(|index| Some((index, screen.thumb(index)?))) {
        painter.clip_to(screen.places[index].clip);
        painter.skin(theme.fill, thumb);
    }
}

struct Painter<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    theme: &'a Theme,
    clip: Option<Rect>,
    opacity: f32,
    /// The colour of plain text, and of arrows.
    ink: Color,
}

impl Painter<'_, '_> {
    /// Each change starts a batch.
    fn clip_to(&mut self, clip: Rect) {
        if self.clip.replace(clip) != Some(clip) {
            self.canvas.set_clip(self.clip);
        }
    }

    fn face(&mut self, node: &Node, Place { area, clip }: Place, wraps: bool) {
        let Theme { track, fill, .. } = *self.theme;
        let size = area.size();
        let part = |from: f32, width: f32| Rect::new(area.min.x + from.round(), area.min.y, width.round(), size.y);
        match node.face {
            Face::None => {}
            Face::Text(ref text) => self.text(text, area, wraps),
            Face::Image(sprite) => {
                let scale = (size / layout::image_size(&sprite, self.canvas.assets()).max(Vec2::ONE)).min_element();
                // Enlarged by a whole number, so that pixel art stays even.
                let scale = if scale >= 1.0 { scale.floor() } else { scale };
                self.canvas.draw(&self.in_front(sprite), Transform::at(area.center()).scaled(scale));
            }
            Face::Bar(share) => {
                self.skin(track, area);
                self.skin(node.style.fill.unwrap_or(fill), part(0.0, size.x * share));
            }
            Face::Slider(share) => {
                let groove = Rect::from_center(area.center(), vec2(size.x, size.y / 2.0));
                let knob = size.y / 2.0;
                self.skin(track, groove);
                self.skin(fill, groove.intersection(part(0.0, size.x * share)));
                self.skin(self.ink.into(), part((size.x - knob) * share, knob));
            }
            Face::Switch(on) => {
                self.skin(if on { fill } else { track }, area);
                let knob = part(if on { size.x - size.y } else { 0.0 }, size.y).grown(-(size.y / 7.0).round());
                self.skin(if on { track } else { self.ink.faded(0.6).into() }, knob);
            }
            Face::Arrow(heading) => {
                let corners = [vec2(-0.4, -0.5), vec2(0.5, 0.0), vec2(-0.4, 0.5)].map(|corner| corner * size);
                let arrow = Shape::polygon(corners, self.ink.faded(self.opacity)).layer(Layer::Hud).z(Z);
                self.canvas.draw(&arrow, Transform::at(area.center()).rotated(heading.to_angle()));
            }
            Face::Entry(ref text, caret) => {
                self.skin(track, area);
                self.clip_to(clip.intersection(area));
                let (assets, inset) = (self.canvas.assets(), editing::inset(text));
                let start = inset - editing::shift(text, caret, size.x - 2.0 * inset, assets);
                self.text(&text.clone().align(Align::Left), part(start, size.x), false);
                if let Some(caret) = caret {
                    self.skin(self.ink.into(), part(start + editing::caret_x(text, caret, assets), 1.0));
                }
            }
        }
    }

    fn text(&mut self, text: &Text, area: Rect, wraps: bool) {
        let across = match text.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let color = if text.color == self.theme.text.color { self.ink } else { text.color };
        let mut shown = text.clone().color(color.faded(self.opacity)).origin(vec2(across, 0.5)).layer(Layer::Hud).z(Z);
        shown.wrap = text.wrap.or(wraps.then_some(area.size().x.max(0.0)));
        self.canvas.draw(&shown, area.min + area.size() * vec2(across, 0.5));
    }

    fn skin(&mut self, skin: Skin, area: Rect) {
        match skin {
            _ if area.size().min_element() <= 0.0 => {}
            Skin::Color(Color { a: 0, .. }) => {}
            Skin::Color(color) => {
                self.canvas.draw(&Shape::area(area, color.faded(self.opacity)).layer(Layer::Hud).z(Z), Vec2::ZERO);
            }
            Skin::NineSlice(sprite, border) => {
                self.canvas.draw_nine_slice(
                    &self.in_front(sprite),
                    &NineSlice::new(area.size(), border),
                    area.center(),
                );
            }
        }
    }

    fn in_front(&self, sprite: Sprite) -> Sprite {
        sprite.tint(sprite.tint.faded(self.opacity)).origin(Vec2::splat(0.5)).layer(Layer::Hud).z(Z)
    }
}
