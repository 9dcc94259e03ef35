//! How text, panels and menus look.

use phosphor2d::prelude::*;
use phosphor2d::{MenuItem, Widget};

use crate::SCREEN;
use crate::palette::{BLUE, CYAN, INK, NAVY, SLATE, STEEL, TEAL, WHITE};

/// Sizes at which the pixel font is sharp.
pub const SMALL: f32 = 8.0;
pub const NORMAL: f32 = 16.0;
pub const LARGE: f32 = 32.0;

const ROW_HEIGHT: f32 = 22.0;
const ROW_GAP: f32 = 2.0;
const SLIDER_CELLS: u8 = 10;

/// Text in the game's font, in the Hud layer.
pub fn label(content: impl Into<String>, size: f32, color: Color) -> Text {
    Text::new(content).font("ui/pixel.ttf").size(size).color(color).layer(Layer::Hud)
}

/// Draws text over its own shadow, so that it reads on any background.
pub fn draw_shadowed(canvas: &mut Canvas, text: Text, at: Vec2) {
    canvas.draw(&text.clone().color(INK.faded(f32::from(text.color.a) / 255.0)), at + text.size / SMALL);
    canvas.draw(&text, at);
}

pub fn draw_bar(canvas: &mut Canvas, area: Rect, color: Color) {
    canvas.draw(&Shape::area(area, color).layer(Layer::Hud), Vec2::ZERO);
}

/// Dims the scene below, and draws a panel with a heading in the middle of the screen.
pub fn draw_dialog(canvas: &mut Canvas, size: Vec2, heading: &str, color: Color) {
    draw_bar(canvas, SCREEN, INK.faded(0.55));
    canvas.draw_nine_slice(&Sprite::new("ui/panel.png").layer(Layer::Hud), &NineSlice::new(size, 8), SCREEN.center());
    draw_shadowed(canvas, label(heading, LARGE, color).centered(), SCREEN.center() - vec2(0.0, size.y / 2.0 - 32.0));
}

/// An empty menu, centred across the screen.
pub fn menu<Id: Copy + PartialEq>(top: f32, width: f32) -> Menu<Id> {
    Menu::new(Rect::new(SCREEN.center().x - width / 2.0, top, width, ROW_HEIGHT), ROW_GAP)
}

pub fn draw_menu<Id: Copy + PartialEq>(canvas: &mut Canvas, menu: &Menu<Id>) {
    for item in menu.items() {
        let Rect { min, max } = item.area;
        let middle = item.area.center();
        if item.focused {
            draw_bar(canvas, item.area, TEAL.faded(0.75));
            draw_bar(canvas, Rect::new(min.x, min.y, 2.0, ROW_HEIGHT), CYAN);
            draw_bar(canvas, Rect::new(max.x - 2.0, min.y, 2.0, ROW_HEIGHT), CYAN);
        }
        let text = label(&item.label, NORMAL, if item.focused { WHITE } else { STEEL }).centered();
        match item.widget {
            Widget::Button => draw_shadowed(canvas, text, middle),
            _ => draw_shadowed(canvas, text.origin(vec2(0.0, 0.5)), vec2(min.x + 12.0, middle.y)),
        }
        draw_value(canvas, item);
    }
}

fn draw_value<Id>(canvas: &mut Canvas, item: &MenuItem<Id>) {
    let track = item.track();
    match item.widget {
        Widget::Toggle(on) => {
            let text = if on { label("On", NORMAL, CYAN) } else { label("Off", NORMAL, SLATE) };
            draw_shadowed(canvas, text.origin(vec2(1.0, 0.5)), vec2(track.max.x, track.center().y));
        }
        Widget::Slider(value) => {
            let pitch = track.size().x / f32::from(SLIDER_CELLS);
            for cell in (0..SLIDER_CELLS).map(f32::from) {
                let lit = cell + 0.5 < value * f32::from(SLIDER_CELLS);
                let color = if !lit {
                    NAVY
                } else if item.focused {
                    CYAN
                } else {
                    BLUE
                };
                draw_bar(
                    canvas,
                    Rect::new(track.min.x + cell * pitch + 2.0, track.center().y - 5.0, pitch - 2.0, 10.0),
                    color,
                );
            }
        }
        _ => {}
    }
}
