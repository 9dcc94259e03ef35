//! The debugger's colours and sizes.

use glam::{Vec2, vec2};

use crate::canvas::Canvas;
use crate::canvas::shape::Shape;
use crate::color::Color;
use crate::math::rect::Rect;
use crate::text::Text;
use crate::ui::builder::Ui;
use crate::ui::style::Style;
use crate::ui::theme::Theme;
use crate::view::Layer;

pub(super) const ACCENT: Color = Color::hex(0x7db4ff);
/// For what changed in this tick, and for trouble.
pub(super) const CHANGED: Color = Color::hex(0xffb347);
pub(super) const DIM: Color = Color::hex(0x929bb0);
pub(super) const CHOSEN: Color = Color::hex(0x2f5496);
pub(super) const TRACK: Color = Color::hex(0x05060a);

pub(super) const TEXT_SIZE: f32 = 13.0;
pub(super) const ROW_HEIGHT: f32 = 20.0;
/// A little more than the average, so that a line which is cut to a count of characters fits.
const CHARACTER_WIDTH: f32 = 7.0;

/// The panels are at z 1000.
pub(super) const UNDER_PANELS: i32 = 0;
pub(super) const OVER_PANELS: i32 = 2000;

pub(super) fn theme() -> Theme {
    Theme::default()
        .text(Text::default().size(TEXT_SIZE).color(Color::hex(0xe2e7f2)))
        .heading(Text::default().size(TEXT_SIZE + 2.0))
        .panel(Color::hex(0x11141d).faded(0.98))
        .focused(Color::hex(0x454b5c))
        .gap(3.0)
        .panel_padding(vec2(8.0, 6.0))
        .control_padding(vec2(7.0, 2.0))
        .value_width(190.0)
}

pub(super) fn tinted(ui: &mut Ui, words: impl Into<String>, color: Color) {
    let text = ui.text(words).color(color);
    ui.label(text);
}

/// A button that stands out while it is `on`.
pub(super) fn latch(ui: &mut Ui, label: &str, on: bool) -> bool {
    ui.style(if on { Style::column().background(CHOSEN) } else { Style::column() }).button(label)
}

/// A row of a list that can be chosen, with one line of text that is cut to `width`.
pub(super) fn list_row(ui: &mut Ui, name: &str, line: &str, width: f32, color: Option<Color>, chosen: bool) -> bool {
    let background = if chosen { CHOSEN } else { Color::TRANSPARENT };
    let clicked = ui.open_button(name, Style::row().padding(2.0, 0.0).background(background));
    let color = color.unwrap_or(ui.theme().text.color);
    tinted(ui, cut(line, (width / CHARACTER_WIDTH) as usize), color);
    ui.end();
    clicked
}

/// On one line, of at most `most` characters.
pub(super) fn cut(text: &str, most: usize) -> String {
    let mut characters = text.chars().map(|character| if character.is_control() { ' ' } else { character });
    let line: String = characters.by_ref().take(most).collect();
    if characters.next().is_some() { line + "…" } else { line }
}

pub(super) fn fill(canvas: &mut Canvas, area: Rect, color: Color) {
    canvas.draw(&Shape::area(area, color).layer(Layer::Hud).z(OVER_PANELS), Vec2::ZERO);
}
