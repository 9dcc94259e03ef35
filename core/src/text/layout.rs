//! Shaping, wrapping and aligning. The result does not depend on the window.

use cosmic_text::{Attrs, Buffer, CacheKey, CacheKeyFlags, Family, Metrics, Shaping, SubpixelBin, Wrap};
use glam::{Vec2, vec2};

use super::fonts::Fonts;
use super::{Align, Text};
use crate::diagnostics::Diagnostics;
use crate::math::rect::Rect;

const MAX_BYTES: usize = 1 << 16;
/// The shaper takes minutes over tens of thousands.
const MAX_LINE_BREAKS: usize = 2000;
/// Beyond this, sums of advances would overflow.
const MAX_LENGTH: f32 = 1e9;
/// Unicode's other line and paragraph separators. The shaper does not break lines at them, and panics
/// if the writing direction changes there.
const SEPARATORS: [char; 6] = ['\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2028}', '\u{2029}'];

#[derive(Clone, Debug)]
pub(crate) struct Glyph {
    /// Without a size or a subpixel offset, which depend on how the text is shown.
    pub key: CacheKey,
    /// The start of its line's baseline, from the block's top left corner.
    pub line: Vec2,
    /// From there.
    pub offset: Vec2,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub glyphs: Vec<Glyph>,
    pub size: Vec2,
}

impl Layout {
    /// The block in the text's own space.
    pub fn block(&self, text: &Text) -> Rect {
        Rect::from_corner(-text.origin * self.size, self.size)
    }
}

/// A layout, with what it was made from.
#[derive(Debug, Default)]
pub(crate) struct CachedLayout {
    source: Option<(Text, u64)>,
    layout: Option<Layout>,
}

impl CachedLayout {
    /// The layout of `text`, made again only if something that affects it has changed.
    pub fn refresh(&mut self, text: &Text, fonts: &mut Fonts) -> Option<&Layout> {
        if !self
            .source
            .as_ref()
            .is_some_and(|(old, revision)| layout_key(old) == layout_key(text) && *revision == fonts.revision)
        {
            self.layout = fonts.lay_out(text);
            self.source = Some((text.clone(), fonts.revision));
        }
        self.layout.as_ref()
    }
}

/// Everything of a text that affects its layout.
pub(crate) fn layout_key(text: &Text) -> impl std::hash::Hash + Eq {
    (
        text.content.as_str(),
        text.font,
        text.align,
        text.size.to_bits(),
        text.line_height.to_bits(),
        text.wrap.map(f32::to_bits),
    )
}

/// Why `text` has no layout.
pub(crate) fn explain_failure(text: &Text, fonts: &Fonts, diagnostics: &Diagnostics) {
    if !fonts.has(text.font) {
        diagnostics.report(format_args!("text in the font {:?} is skipped: the font is not loaded", text.font));
    } else if is_too_long(&text.content) {
        diagnostics
            .report(format_args!("text of more than {MAX_BYTES} bytes or {MAX_LINE_BREAKS} line breaks is skipped"));
    } else {
        diagnostics.report("text whose size, line height or wrap width is not a usable number is skipped");
    }
}

fn is_too_long(content: &str) -> bool {
    let breaks = content.matches(|c: char| c == '\n' || c == '\r' || SEPARATORS.contains(&c));
    content.len() > MAX_BYTES || breaks.count() - content.matches("\r\n").count() > MAX_LINE_BREAKS
}

impl Fonts {
    pub(crate) fn lay_out(&mut self, text: &Text) -> Option<Layout> {
        let line_height = text.size * text.line_height;
        let usable =
            [text.size, line_height, text.wrap.unwrap_or(0.0)].iter().all(|length| (0.0..MAX_LENGTH).contains(length));
        let face = self.face(text.font).filter(|_| usable && !is_too_long(&text.content))?;
        if line_height == 0.0 {
            return Some(Layout::default());
        }
        let mut buffer = Buffer::new_empty(Metrics::new(text.size, line_height));
        buffer.set_wrap(if text.wrap.is_some() { Wrap::WordOrGlyph } else { Wrap::None });
        buffer.set_size(text.wrap, None);
        let attrs = Attrs::new().family(Family::Name(&face.family)).weight(face.weight);
        buffer.set_text(
            &text.content.replace(SEPARATORS, "\n"),
            &attrs,
            Shaping::Advanced,
            Some(cosmic_text::Align::Left),
        );
        buffer.shape_until_scroll(&mut self.system, false);
        self.layouts_made += 1;

        let widest = buffer.layout_runs().map(|run| run.line_w).fold(0.0, f32::max);
        let mut layout = Layout { glyphs: Vec::new(), size: vec2(text.wrap.unwrap_or(widest), 0.0) };
        for run in buffer.layout_runs() {
            let spare = layout.size.x - run.line_w;
            let indent = match text.align {
                Align::Left => 0.0,
                Align::Center => spare / 2.0,
                Align::Right => spare,
            };
            layout.size.y = run.line_top + run.line_height;
            layout.glyphs.extend(run.glyphs.iter().map(|glyph| Glyph {
                key: CacheKey {
                    font_id: glyph.font_id,
                    glyph_id: glyph.glyph_id,
                    font_size_bits: 0,
                    x_bin: SubpixelBin::Zero,
                    y_bin: SubpixelBin::Zero,
                    font_weight: glyph.font_weight,
                    // Hinting would move outlines away from the advances that were measured.
                    flags: CacheKeyFlags::DISABLE_HINTING,
                },
                line: vec2(indent, run.line_y),
                offset: vec2(glyph.x, glyph.y) + vec2(glyph.x_offset, -glyph.y_offset) * glyph.font_size,
            }));
        }
        Some(layout)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::color::Color;

    #[test]
    fn a_layout_is_redone_only_when_something_that_affects_it_changes() {
        let mut fonts = Fonts::new();
        let mut cached = CachedLayout::default();
        let text = Text::new("Score");
        let mut made_after = |text: Text| {
            cached.refresh(&text, &mut fonts);
            fonts.layouts_made
        };
        assert_eq!(made_after(text.clone()), 1);
        assert_eq!(made_after(text.clone()), 1);
        assert_eq!(made_after(text.clone().color(Color::RED).z(3).origin(Vec2::ONE)), 1);
        assert_eq!(made_after(text.clone().size(30.0)), 2);
        assert_eq!(made_after(text.size(30.0).wrap(40.0)), 3);
        assert_eq!(made_after(Text::new("Lives").size(30.0).wrap(40.0)), 4);
    }

    #[test]
    fn arabic_runs_from_right_to_left_in_joined_forms() {
        let mut fonts = Fonts::new();
        let bytes = include_bytes!("../../tests/fixtures/fonts/arabic.ttf");
        fonts.add("arabic".into(), std::sync::Arc::new(bytes)).unwrap();
        let mut glyphs = |content: &str| fonts.lay_out(&Text::new(content).font("arabic")).unwrap().glyphs;
        let word = glyphs("سلام");
        let alone = [glyphs("س"), glyphs("م")].concat();
        let leftmost = word.iter().min_by(|a, b| a.offset.x.total_cmp(&b.offset.x)).unwrap();
        assert_eq!(leftmost.key.glyph_id, alone[1].key.glyph_id, "the last letter stands alone, on the left");
        assert!(word.iter().all(|glyph| ![0, alone[0].key.glyph_id].contains(&glyph.key.glyph_id)));
    }
}
