//! Parts of a text that look different from the rest.

use std::hash::{Hash, Hasher};

use crate::color::Color;
use crate::math::rect::Region;
use crate::name::Name;

/// What stands for an icon in a text's content.
pub(crate) const ICON: char = '\u{fffc}';

/// What a span changes. Fonts and images are kept as names, since assets are built on text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SpanStyle {
    pub color: Option<Color>,
    pub font: Option<Name>,
    pub size: Option<f32>,
    pub icon: Option<(Name, Option<Region>)>,
    /// Whether it was put in from outside, so that no blank is looked for in it.
    pub is_literal: bool,
}

impl SpanStyle {
    /// How wide an icon is, in font sizes.
    pub fn icon_width(&self) -> Option<f32> {
        let (_, source) = self.icon?;
        Some(source.map_or(1.0, |source| source.size().x as f32 / source.size().y as f32))
    }
}

/// A text, span by span.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Spans {
    /// What they say together. They hold only while the text still says this.
    pub content: String,
    /// Each with the byte at which it ends.
    looks: Vec<(usize, SpanStyle)>,
    /// Why markup was left as it was written.
    pub fault: Option<String>,
}

impl Spans {
    pub fn plain(words: &str) -> Self {
        let mut spans = Self::default();
        spans.push(words, SpanStyle::default());
        spans
    }

    pub fn push(&mut self, words: &str, look: SpanStyle) {
        self.content.push_str(words);
        match self.looks.last_mut() {
            _ if words.is_empty() => {}
            Some((end, last)) if *last == look && look.icon.is_none() => *end = self.content.len(),
            _ => self.looks.push((self.content.len(), look)),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &SpanStyle)> {
        let starts = std::iter::once(0).chain(self.looks.iter().map(|&(end, _)| end));
        starts.zip(&self.looks).map(|(start, (end, look))| (&self.content[start..*end], look))
    }

    pub fn look(&self, index: usize) -> Option<&SpanStyle> {
        self.looks.get(index).map(|(_, look)| look)
    }
}

// A size is never NaN, since markup refuses that.
impl Eq for Spans {}

impl Hash for Spans {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for (end, SpanStyle { color, font, size, icon, .. }) in &self.looks {
            (end, color, font, size.map(f32::to_bits), icon).hash(state);
        }
    }
}
