//! A line from the engine to the player, across the foot of the screen.

use glam::vec2;

use super::Z;
use super::theme::Theme;
use crate::canvas::Canvas;
use crate::canvas::shape::Shape;
use crate::color::Color;
use crate::text::{Align, Text};
use crate::view::Layer;

pub(crate) fn draw(canvas: &mut Canvas, words: &str, theme: &Theme) {
    let screen = canvas.size();
    let padding = theme.control_padding;
    // The theme's text may be markup, and these words may come from another machine.
    let text = Text::new(words).font(theme.text.font).size(theme.text.size).wrap(screen.x - 2.0 * padding.x);
    let text = text.align(Align::Center).centered().layer(Layer::Hud).z(Z + 1);
    let height = canvas.assets().measure(&text).y + 2.0 * padding.y;
    let center = vec2(screen.x / 2.0, screen.y - height / 2.0);
    canvas.draw(&Shape::rect(vec2(screen.x, height), Color::BLACK.faded(0.85)).layer(Layer::Hud).z(Z), center);
    canvas.draw(&text, center);
}
