//! How a colour meets the picture.

use crate::color::Color;

/// How a colour is combined with what is behind it. Only what is `Normal` takes light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blend {
    /// Covers it, by its alpha.
    #[default]
    Normal,
    /// Adds light to it.
    Additive,
    /// Darkens it, as coloured glass does. White changes nothing.
    Multiply,
    /// Lightens it, and never past white. Black changes nothing.
    Screen,
}

impl Blend {
    #[inline]
    pub(crate) fn tint(self, color: Color) -> [u8; 4] {
        let keep = if self == Self::Additive { 0x00ff_ffff } else { u32::MAX };
        (u32::from_le_bytes(color.premultiplied()) & keep).to_le_bytes()
    }

    /// Whether it takes a program of its own. Adding does not: that is a tint with no alpha.
    #[inline]
    pub(crate) fn needs_program(self) -> bool {
        matches!(self, Self::Multiply | Self::Screen)
    }
}
