//! Text: the component, fonts, and shaping.

pub(crate) mod fonts;
pub(crate) mod layout;

use glam::Vec2;

use crate::color::Color;
use crate::name::named_id;
use crate::view::Layer;

named_id! {
    /// Names a font.
    FontId
}

impl FontId {
    /// The built-in font: Noto Sans, with Latin, Greek and Cyrillic.
    pub const DEFAULT: Self = Self::new("default");
}

/// Where each line lies within a block of text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// Against the left edge.
    #[default]
    Left,
    /// In the middle.
    Center,
    /// Against the right edge.
    Right,
}

/// A piece of text: a component beside a [`Transform`](crate::Transform), or something to
/// [`draw`](crate::Canvas::draw).
///
/// It is shaped, and rasterised at the size at which it is shown. A character that its font lacks
/// comes from another loaded font, or else shows as a box.
///
/// ```
/// # use phosphor2d::prelude::*;
/// let title = Text::new("GAME OVER").size(48.0).color(Color::RED).centered().layer(Layer::Hud);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Text {
    /// What it says. More than 64 kB, or 2,000 line breaks, is skipped with a diagnostic.
    pub content: String,
    /// The font. If it is not loaded, nothing is drawn.
    pub font: FontId,
    /// The font's size, in the units of the layer. The default is 24.
    pub size: f32,
    /// The default is white.
    pub color: Color,
    /// How lines of different lengths line up.
    pub align: Align,
    /// The width at which lines are wrapped, which is then also the width of the block.
    pub wrap: Option<f32>,
    /// The distance between lines, in font sizes. The default is 1.25.
    pub line_height: f32,
    /// The point of the block that is at the transform's position: (0, 0), the default, is top left.
    pub origin: Vec2,
    /// The default is Game, or Hud beside [`Score`](crate::Score) or [`Lives`](crate::Lives).
    pub layer: Option<Layer>,
    /// The order within the layer: higher is in front.
    pub z: i32,
    /// Whether it is drawn.
    pub visible: bool,
}

impl Text {
    /// White text in the default font.
    pub fn new(content: impl Into<String>) -> Self {
        Self {
            content: content.into(),
            font: FontId::DEFAULT,
            size: 24.0,
            color: Color::WHITE,
            align: Align::Left,
            wrap: None,
            line_height: 1.25,
            origin: Vec2::ZERO,
            layer: None,
            z: 0,
            visible: true,
        }
    }

    /// With the block, and each line in it, centred on the position.
    pub fn centered(self) -> Self {
        self.align(Align::Center).origin(Vec2::splat(0.5))
    }

    crate::setters::setters! {
        font: impl Into<FontId> => font.into(),
        size: f32 => size,
        color: Color => color,
        align: Align => align,
        wrap: f32 => Some(wrap),
        line_height: f32 => line_height,
        origin: Vec2 => origin,
        layer: Layer => Some(layer),
        z: i32 => z,
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::new("")
    }
}
