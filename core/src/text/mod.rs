//! Text: the component, fonts, and shaping.

#[cfg(feature = "bitmap-fonts")]
pub(crate) mod bitmap;
pub(crate) mod fonts;
pub(crate) mod layout;
mod markup;
mod numbers;
pub(crate) mod outline;
pub(crate) mod rich;
pub(crate) mod shaped;
pub(crate) mod sizes;

use std::fmt::Display;
use std::sync::Arc;

use glam::Vec2;
use unicode_segmentation::UnicodeSegmentation;

use self::rich::{SpanStyle, Spans};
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
    /// The width and the colour of a line around each letter. It is at most a quarter of the font's size.
    pub outline: Option<(f32, Color)>,
    /// The offset and the colour of a copy behind it.
    pub shadow: Option<(Vec2, Color)>,
    /// How many [graphemes](Self::graphemes) are shown, if not all. The rest keep their room, so nothing moves
    /// as it grows.
    pub reveal: Option<usize>,
    spans: Option<Arc<Spans>>,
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
            outline: None,
            shadow: None,
            reveal: None,
            spans: None,
        }
    }

    /// With the block, and each line in it, centred on the position.
    pub fn centered(self) -> Self {
        self.align(Align::Center).origin(Vec2::splat(0.5))
    }

    /// With its content read as markup. Nothing else ever is, so put a player's words in with [`fill`](Self::fill).
    ///
    /// | Markup | Gives |
    /// |---|---|
    /// | `[color=#ffc145]`, `[color=red]` | A colour |
    /// | `[font=title.ttf]`, `[size=32]` | A loaded font; a size |
    /// | `[/]`, or `[/color]` and the like | The end of the last of those. The text's end closes them all |
    /// | `[icon=key.png]`, `[icon=items.png 32 0 16 16]` | A loaded image, or a region of it, as high as the font |
    /// | `[[` | A bracket |
    ///
    /// Broken markup is shown as it is written, with a diagnostic. Changing the content afterwards makes it plain.
    ///
    /// ```
    /// # use phosphor2d::prelude::*;
    /// let line = Text::new("Well met, [color=cyan]{name}[/]!").markup().fill("name", "[Ada]");
    /// assert_eq!(line.content, "Well met, [Ada]!");
    /// ```
    pub fn markup(self) -> Self {
        let spans = markup::parse(&self.content);
        self.with_spans(spans)
    }

    /// With each `{name}` replaced by `value`, as plain text in the look of that place. A later `fill` leaves it alone.
    pub fn fill(self, name: &str, value: impl Display) -> Self {
        let blank = format!("{{{name}}}");
        let value = value.to_string();
        let old = self.to_spans();
        let mut spans = Spans::default();
        spans.fault.clone_from(&old.fault);
        for (mut words, &look) in old.iter() {
            while let Some((before, after)) = words.split_once(&blank).filter(|_| !look.is_literal) {
                spans.push(before, look);
                spans.push(&value, SpanStyle { is_literal: true, ..look });
                words = after;
            }
            spans.push(words, look);
        }
        self.with_spans(spans)
    }

    /// With plain words added to its end, in another colour.
    pub fn span(self, words: &str, color: Color) -> Self {
        let mut spans = self.to_spans();
        spans.push(words, SpanStyle { color: Some(color), is_literal: true, ..SpanStyle::default() });
        self.with_spans(spans)
    }

    /// With a line of this width around each letter.
    pub fn outline(self, width: f32, color: Color) -> Self {
        Self { outline: Some((width, color)), ..self }
    }

    /// With a copy behind it, moved by `offset`.
    pub fn shadow(self, offset: Vec2, color: Color) -> Self {
        Self { shadow: Some((offset, color)), ..self }
    }

    /// How many characters a reader sees in it. A letter with its accents is one, and so is an icon.
    pub fn graphemes(&self) -> usize {
        self.content.graphemes(true).count()
    }

    /// The part of the content that [`reveal`](Self::reveal) lets be seen.
    pub fn revealed(&self) -> &str {
        let hidden = self.reveal.and_then(|count| self.content.grapheme_indices(true).nth(count));
        hidden.map_or(&self.content, |(start, _)| &self.content[..start])
    }

    pub(crate) fn spans(&self) -> Option<&Spans> {
        self.spans.as_deref().filter(|spans| spans.content == self.content)
    }

    fn to_spans(&self) -> Spans {
        self.spans().cloned().unwrap_or_else(|| Spans::plain(&self.content))
    }

    fn with_spans(self, spans: Spans) -> Self {
        Self { content: spans.content.clone(), spans: Some(Arc::new(spans)), ..self }
    }

    crate::setters::setters! {
        reveal: usize => Some(reveal),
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
