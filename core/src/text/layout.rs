//! Shaping, wrapping and aligning. The result does not depend on the window.

use cosmic_text::{Attrs, Buffer, CacheKey, CacheKeyFlags, Family, LayoutRun, Metrics, Shaping, SubpixelBin, Wrap};
use glam::vec2;

use super::fonts::Fonts;
use super::rich::{ICON, Spans};
use super::shaped::{Glyph, Layout};
use super::{Align, FontId, Text};
use crate::diagnostics::Diagnostics;
use crate::math::rect::Rect;

const MAX_BYTES: usize = 1 << 16;
/// The shaper takes minutes over tens of thousands.
const MAX_LINE_BREAKS: usize = 2000;
/// Beyond this, sums of advances would overflow.
const MAX_LENGTH: f32 = 1e9;
/// The steps in which a wrap width is narrowed until every line fits.
const NARROWINGS: u32 = 32;
/// Unicode's other line and paragraph separators. The shaper does not break lines at them, and panics
/// if the writing direction changes there.
const SEPARATORS: [char; 6] = ['\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2028}', '\u{2029}'];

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
            let mut numbers = std::mem::take(&mut fonts.numbers);
            if !numbers.lay_out(text, self.layout.get_or_insert_default(), |text| fonts.lay_out(text)) {
                self.layout = fonts.lay_out(text);
            }
            fonts.numbers = numbers;
            // The old text's memory is used again.
            let mut content = self.source.take().map(|(old, _)| old.content).unwrap_or_default();
            content.clone_from(&text.content);
            self.source = Some((Text { content, spans: text.spans.clone(), ..*text }, fonts.revision));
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
        text.spans(),
    )
}

/// A box in a text's own space that is sure to hold all that it draws, found without shaping it. There is none for a
/// text that may have a fault to report, or whose spans could make it any size.
pub(crate) fn greatest_extent(text: &Text, fonts: &Fonts) -> Option<Rect> {
    /// In font sizes. A tab is eight spaces, and the widest characters take three bytes.
    const WIDEST_BYTE: f32 = 8.0;
    const LONGEST_BYTES: usize = 1000;
    let bytes = text.content.len();
    if bytes > LONGEST_BYTES || text.spans.is_some() || !has_usable_lengths(text) || !fonts.has(text.font) {
        return None;
    }
    let is_one_line = text.wrap.is_none() && text.content.bytes().all(|byte| (b' '..=b'~').contains(&byte));
    let lines = if is_one_line { 1 } else { bytes + 1 };
    let width = text.wrap.unwrap_or(bytes as f32 * WIDEST_BYTE * text.size);
    let size = vec2(width, lines as f32 * text.size * text.line_height);
    let shadow = text.shadow.map_or(0.0, |(offset, _)| offset.abs().element_sum());
    // Any smaller block lies between this one and the origin.
    let extent = Rect::from_corner(-text.origin * size, size).union(Rect::default()).grown(text.size + shadow);
    (text.origin.is_finite() && shadow.is_finite()).then_some(extent)
}

fn has_usable_lengths(text: &Text) -> bool {
    let lengths = [text.size, text.size * text.line_height, text.wrap.unwrap_or(0.0)];
    lengths.iter().all(|length| (0.0..MAX_LENGTH).contains(length))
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
        if !has_usable_lengths(text) || !self.has(text.font) || is_too_long(&text.content) {
            return None;
        }
        if text.size * text.line_height == 0.0 {
            return Some(Layout::default());
        }
        self.layouts_made += 1;
        let mut buffer = self.shape(text, &[])?;
        if let Some(spans) = text.spans().filter(|spans| spans.content.contains(ICON)) {
            buffer = self.shape(text, &icon_spacings(spans, &buffer))?;
        }

        let line_starts = line_starts(&text.content, &buffer);
        let widest = buffer.layout_runs().map(|run| run.line_w).fold(0.0, f32::max);
        let mut layout = Layout { glyphs: Vec::new(), size: vec2(text.wrap.unwrap_or(widest), 0.0), missing: None };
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
                start: (line_starts[run.line_i] + glyph.start) as u32,
                span: glyph.metadata as u32,
            }));
            let boxes = run.glyphs.iter().filter(|glyph| glyph.glyph_id == 0);
            let mut missing = boxes.filter_map(|glyph| run.text.get(glyph.start..)?.chars().next());
            layout.missing = layout.missing.or(missing.find(|&character| character != ICON));
        }
        Some(layout)
    }

    /// `spacings` has the room to add after each glyph of a span, in font sizes.
    fn shape(&mut self, text: &Text, spacings: &[f32]) -> Option<Buffer> {
        let mut buffer = Buffer::new_empty(Metrics::new(text.size, text.size * text.line_height));
        buffer.set_wrap(if text.wrap.is_some() { Wrap::WordOrGlyph } else { Wrap::None });
        buffer.set_size(text.wrap, None);
        let in_font = |font: FontId| {
            self.face(font).map(|face| Attrs::new().family(Family::Name(&face.family)).weight(face.weight))
        };
        let plain = in_font(text.font)?;
        let left = Some(cosmic_text::Align::Left);
        if let Some(spans) = text.spans() {
            let words: Vec<String> = spans.iter().map(|(words, _)| words.replace(SEPARATORS, "\n")).collect();
            let styled = spans.iter().enumerate().map(|(index, (_, look))| {
                let size = look.size.unwrap_or(text.size);
                let attrs = look.font.and_then(|font| in_font(FontId(font))).unwrap_or_else(|| plain.clone());
                let attrs = attrs.metadata(index).metrics(Metrics::new(size, size * text.line_height));
                (words[index].as_str(), attrs.letter_spacing(spacings.get(index).copied().unwrap_or(0.0)))
            });
            buffer.set_rich_text(styled, &plain, Shaping::Advanced, left);
        } else {
            buffer.set_text(&text.content.replace(SEPARATORS, "\n"), &plain, Shaping::Advanced, left);
        }
        buffer.shape_until_scroll(&mut self.system, false);
        // Where the writing direction changes, the shaper can overfill a line. Another width moves that break.
        let has_rtl = buffer.layout_runs().flat_map(|run| run.glyphs).any(|glyph| glyph.level.is_rtl());
        for step in (1..NARROWINGS).rev().filter(|_| has_rtl) {
            let Some(wrap) = text.wrap.filter(|&wrap| buffer.layout_runs().any(|run| is_overfull(&run, wrap))) else {
                break;
            };
            buffer.set_size(Some(wrap * step as f32 / NARROWINGS as f32), None);
            buffer.shape_until_scroll(&mut self.system, false);
        }
        Some(buffer)
    }
}

/// Whether a line is too wide, and has somewhere to break.
fn is_overfull(run: &LayoutRun, wrap: f32) -> bool {
    run.line_w > wrap + 0.01 && run.glyphs.iter().any(|glyph| glyph.start != run.glyphs[0].start)
}

/// The shaper knows no icons. It shapes the character that stands for one, and this is what its width lacks.
fn icon_spacings(spans: &Spans, shaped: &Buffer) -> Vec<f32> {
    let mut spacings = vec![0.0; spans.iter().count()];
    for glyph in shaped.layout_runs().flat_map(|run| run.glyphs) {
        if let Some(width) = spans.look(glyph.metadata).and_then(|look| look.icon_width()) {
            spacings[glyph.metadata] = width - glyph.w / glyph.font_size;
        }
    }
    spacings
}

/// The byte of `content` at which each of the shaper's lines starts.
fn line_starts(content: &str, shaped: &Buffer) -> Vec<usize> {
    let mut next = 0;
    let start_of = |line: &cosmic_text::BufferLine| {
        // Between two lines there are only breaks, which may be written in any of several ways.
        let start = next + content[next..].find(line.text()).unwrap_or(0);
        next = content.ceil_char_boundary(start + line.text().len());
        start
    };
    shaped.lines.iter().map(start_of).collect()
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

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
        fonts.add("arabic".into(), crate::text::fonts::FontFile::outlines(bytes)).unwrap();
        let mut glyphs = |content: &str| fonts.lay_out(&Text::new(content).font("arabic")).unwrap().glyphs;
        let word = glyphs("سلام");
        let alone = [glyphs("س"), glyphs("م")].concat();
        let leftmost = word.iter().min_by(|a, b| a.offset.x.total_cmp(&b.offset.x)).unwrap();
        assert_eq!(leftmost.key.glyph_id, alone[1].key.glyph_id, "the last letter stands alone, on the left");
        assert!(word.iter().all(|glyph| ![0, alone[0].key.glyph_id].contains(&glyph.key.glyph_id)));
    }
}
