//! A text once it is laid out.

use cosmic_text::CacheKey;
use glam::Vec2;

use super::Text;
use crate::math::rect::Rect;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Glyph {
    /// Without a size or a subpixel offset, which depend on how the text is shown.
    pub key: CacheKey,
    /// The start of its line's baseline, from the block's top left corner.
    pub line: Vec2,
    /// From there.
    pub offset: Vec2,
    /// The byte of the content at which its cluster starts.
    pub start: u32,
    /// The index of its span.
    pub span: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Layout {
    pub glyphs: Vec<Glyph>,
    pub size: Vec2,
    /// The first character that no font has.
    pub missing: Option<char>,
}

impl Layout {
    /// The block in the text's own space.
    pub fn block(&self, text: &Text) -> Rect {
        Rect::from_corner(-text.origin * self.size, self.size)
    }
}
