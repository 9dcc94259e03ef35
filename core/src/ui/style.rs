//! Where a part of the UI goes, and how it arranges what is in it.

use glam::Vec2;

use super::theme::Skin;
use crate::text::Align;

/// A corner, a side or the middle of the screen or of a container.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Anchor {
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Flow {
    #[default]
    Column,
    Row,
    Grid(u16),
}

/// The size and the place of a container or a widget, in reference units. What is not set follows from its content and
/// from the [`Theme`](crate::Theme).
///
/// ```
/// # use phosphor2d::prelude::*;
/// # use phosphor2d::{Anchor, Style};
/// let inventory = Style::grid(6).height(120.0).scroll();
/// let hint_bar = Style::row().anchor(Anchor::Bottom).margin(8.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    pub(super) flow: Flow,
    pub(super) width: Option<f32>,
    pub(super) height: Option<f32>,
    pub(super) grows: bool,
    pub(super) gap: Option<f32>,
    pub(super) padding: Option<Vec2>,
    pub(super) margin: f32,
    pub(super) align: Option<Align>,
    pub(super) anchor: Option<Anchor>,
    pub(super) scrolls: bool,
    pub(super) background: Option<Skin>,
    pub(super) fill: Option<Skin>,
    pub(super) disabled: bool,
    pub(super) pointer_only: bool,
}

impl Style {
    /// Its content goes from top to bottom, each as wide as the widest. This is the default.
    pub fn column() -> Self {
        Self::default()
    }

    /// Its content goes from left to right.
    pub fn row() -> Self {
        Self { flow: Flow::Row, ..Self::default() }
    }

    /// Its content fills rows of this many equally wide columns, from 1 to 1,000.
    pub fn grid(columns: usize) -> Self {
        Self { flow: Flow::Grid(columns.clamp(1, 1000) as u16), ..Self::default() }
    }

    /// With this width, padding included. A label that is wider wraps.
    pub fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    /// With this height, padding included.
    pub fn height(self, height: f32) -> Self {
        Self { height: Some(height), ..self }
    }

    /// With both set.
    pub fn size(self, width: f32, height: f32) -> Self {
        self.width(width).height(height)
    }

    /// Takes an equal share of the spare room in its row or column. With an anchor, it takes the whole width.
    pub fn grow(self) -> Self {
        Self { grows: true, ..self }
    }

    /// With this much room between the things in it.
    pub fn gap(self, gap: f32) -> Self {
        Self { gap: Some(gap), ..self }
    }

    /// With this much room inside its edge, across and down.
    pub fn padding(self, across: f32, down: f32) -> Self {
        Self { padding: Some(Vec2::new(across, down)), ..self }
    }

    /// With this much room outside its edge.
    pub fn margin(self, margin: f32) -> Self {
        Self { margin, ..self }
    }

    /// With the things in it as wide as they need, and put to the left, the middle or the right.
    pub fn align(self, align: Align) -> Self {
        Self { align: Some(align), ..self }
    }

    /// Takes it out of the flow, and puts it there in its container, or on the screen if it has none.
    pub fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor: Some(anchor), ..self }
    }

    /// Lets it be smaller than its content, which then scrolls. What is outermost or anchored always does.
    pub fn scroll(self) -> Self {
        Self { scrolls: true, ..self }
    }

    /// With this behind it.
    pub fn background(self, skin: impl Into<Skin>) -> Self {
        Self { background: Some(skin.into()), ..self }
    }

    /// For a bar: with this as its full part, in place of the theme's.
    pub fn fill(self, skin: impl Into<Skin>) -> Self {
        Self { fill: Some(skin.into()), ..self }
    }

    /// Sets whether the controls in it can be used. If not, they are faded.
    pub fn enabled(self, enabled: bool) -> Self {
        Self { disabled: !enabled, ..self }
    }

    /// Keeps the focus out of it, so that keys and pads go on playing the game: for buttons in a HUD.
    pub fn pointer_only(self) -> Self {
        Self { pointer_only: true, ..self }
    }
}
