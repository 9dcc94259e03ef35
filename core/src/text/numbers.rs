//! Lays out whole numbers without the shaper, which takes fifty times as long. Games show many, and change them often.
//!
//! In nearly every font, a digit's advance depends at most on the next digit. So once a style has shaped many numbers,
//! its pairs are tabled. The table is used only if it gives just what the shaper does for every run of three digits.

use glam::{Vec2, vec2};
use rustc_hash::FxHashMap;

use super::shaped::{Glyph, Layout};
use super::{FontId, Text};

/// The digits, and then the signs.
const CHARACTERS: &[u8; 12] = b"0123456789+-";
/// In place of the next digit, after the last.
const END: usize = 10;
/// Making a table takes as long as shaping about this many numbers.
const NUMBERS_BEFORE_TABLE: u32 = 300;
/// Past this many, as when a size is animated, they are all forgotten.
const MAX_STYLES: usize = 256;
const MAX_BYTES: usize = 40;

/// By font, size and line height.
#[derive(Debug, Default)]
pub(super) struct NumberStyles(FxHashMap<(FontId, u32, u32), Style>);

#[derive(Debug, Default)]
struct Style {
    shaped: u32,
    table: Option<Box<Table>>,
}

#[derive(Debug)]
struct Table {
    /// Each character as it is shaped alone.
    glyphs: Vec<Glyph>,
    /// By the character and the next.
    advances: [[f32; END + 1]; CHARACTERS.len()],
    height: f32,
}

impl NumberStyles {
    /// Returns false, and leaves `layout` alone, if the text needs the shaper.
    pub fn lay_out(
        &mut self,
        text: &Text,
        layout: &mut Layout,
        mut shape: impl FnMut(&Text) -> Option<Layout>,
    ) -> bool {
        let digits = text.content.strip_prefix(['+', '-']).unwrap_or(&text.content);
        let is_number = (1..=MAX_BYTES).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit());
        if !is_number || text.wrap.is_some() || text.spans().is_some() {
            return false;
        }
        let key = (text.font, text.size.to_bits(), text.line_height.to_bits());
        if self.0.len() > MAX_STYLES {
            self.0.clear();
        }
        let style = self.0.entry(key).or_default();
        if let Some(table) = &style.table {
            table.lay_out(text.content.as_bytes(), layout);
            return true;
        }
        style.shaped = style.shaped.saturating_add(1);
        if style.shaped == NUMBERS_BEFORE_TABLE {
            let table = Table::of(|content| shape(&Text { content: content.to_owned(), ..text.clone() }));
            style.table = table.map(Box::new);
        }
        false
    }
}

impl Table {
    fn of(mut shape: impl FnMut(&str) -> Option<Layout>) -> Option<Self> {
        let mut table = Self { glyphs: Vec::new(), advances: Default::default(), height: 0.0 };
        let mut shaped: Vec<(String, Layout)> = Vec::new();
        for (&character, advances) in CHARACTERS.iter().zip(&mut table.advances) {
            let character = char::from(character);
            for (next, advance) in advances.iter_mut().enumerate() {
                let content = if next == END { character.to_string() } else { format!("{character}{next}") };
                let layout = shape(&content)?;
                *advance = if next == END { layout.size.x } else { layout.glyphs.get(1)?.offset.x };
                shaped.push((content, layout));
            }
            let (_, alone) = shaped.last()?;
            table.glyphs.push(alone.glyphs.first()?.clone());
            table.height = alone.size.y;
        }
        let triples: String = (0..1000).map(|number| format!("{number:03}")).collect();
        let layout = shape(&triples)?;
        shaped.push((triples, layout));
        let mut tabled = Layout::default();
        let is_right = shaped.iter().all(|(content, layout)| {
            table.lay_out(content.as_bytes(), &mut tabled);
            tabled == *layout
        });
        is_right.then_some(table)
    }

    fn lay_out(&self, content: &[u8], layout: &mut Layout) {
        let place = |byte: u8| match byte {
            b'+' => 10,
            b'-' => 11,
            digit => usize::from(digit - b'0'),
        };
        let mut pen = Vec2::ZERO;
        layout.glyphs.clear();
        for (start, &byte) in content.iter().enumerate() {
            layout.glyphs.push(Glyph { offset: pen, start: start as u32, ..self.glyphs[place(byte)] });
            pen.x += self.advances[place(byte)][content.get(start + 1).map_or(END, |&next| place(next))];
        }
        layout.size = vec2(pen.x, self.height);
        layout.missing = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;
    use crate::text::fonts::Fonts;

    #[test]
    fn a_tabled_number_is_just_what_the_shaper_gives() {
        let mut fonts = Fonts::new();
        let mut rng = Rng::new(1);
        let mut numbers = NumberStyles::default();
        let mut tabled = 0;
        for _ in 0..1500 {
            let number = (rng.bits() as i32) >> rng.range(0..32);
            let content = if rng.chance(0.5) { format!("{number}") } else { format!("{number:+}") };
            let text = Text::new(content).size([11.3, 24.0][rng.range(0..2_usize)]).centered();
            let mut layout = Layout::default();
            if numbers.lay_out(&text, &mut layout, |text| fonts.lay_out(text)) {
                tabled += 1;
                assert_eq!(Some(layout), fonts.lay_out(&text), "{text:?}");
            }
        }
        assert_eq!(tabled, 1500 - 2 * NUMBERS_BEFORE_TABLE);
        assert!(!numbers.lay_out(&Text::new("1st").size(24.0), &mut Layout::default(), |text| fonts.lay_out(text)));
    }

    #[test]
    fn a_font_that_looks_further_than_the_next_digit_gets_no_table() {
        let mut fonts = Fonts::new();
        assert!(Table::of(|content| fonts.lay_out(&Text::new(content))).is_some());
        assert!(Table::of(|content| fonts.lay_out(&Text::new(content.replace("737", "7i7")))).is_none());
    }
}
