//! How text, panels and menus look.

use phosphor2d::prelude::*;
use phosphor2d::{Skin, Theme};

use crate::SCREEN;
use crate::palette::{CYAN, INK, NAVY, ORANGE, STEEL, TEAL, WHITE};

/// Sizes at which the pixel font is sharp.
pub const SMALL: f32 = 8.0;
pub const NORMAL: f32 = 16.0;
pub const LARGE: f32 = 32.0;

/// Text in the game's font, in the Hud layer.
pub fn label(content: impl Into<String>, size: f32, color: Color) -> Text {
    Text::new(content).font("ui/pixel.ttf").size(size).color(color).layer(Layer::Hud)
}

/// A [`label`] over its own shadow, so that it reads on any background.
pub fn shadowed(content: impl Into<String>, size: f32, color: Color) -> Text {
    label(content, size, color).shadow(Vec2::splat(size / SMALL), INK)
}

pub fn theme() -> Theme {
    Theme::default()
        .text(shadowed("", NORMAL, STEEL))
        .heading(shadowed("", LARGE, CYAN).centered())
        .focus_color(WHITE)
        .warning_color(ORANGE)
        .panel(Skin::nine_slice("ui/panel.png", 8))
        .control(Color::TRANSPARENT)
        .focused(TEAL.faded(0.85))
        .pressed(TEAL)
        .track(NAVY)
        .fill(CYAN)
        .gap(2.0)
        .panel_padding(vec2(20.0, 14.0))
        .control_padding(vec2(12.0, 2.0))
        .prompt("Press...")
        .move_sound("sound/menu_move.wav")
        .choose_sound("sound/menu_select.wav")
}

pub fn draw_bar(canvas: &mut Canvas, area: Rect, color: Color) {
    canvas.draw(&Shape::area(area, color).layer(Layer::Hud), Vec2::ZERO);
}

/// Dims the scenes below.
pub fn draw_veil(canvas: &mut Canvas) {
    draw_bar(canvas, SCREEN, INK.faded(0.55));
}
