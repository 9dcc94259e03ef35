//! A bitmap font as its file describes it. Lengths are in pixels.

use glam::{IVec2, UVec2};

use crate::error::{Error, Result};
use crate::image::Image;
use crate::math::rect::Region;

const MAX_SIZE: i32 = 1024;
/// No length of a glyph is more than this many times the font's size.
const MAX_REACH: i32 = 8;
const MAX_GLYPHS: usize = 65_000;
const MAX_PAIRS: usize = 1 << 20;

#[derive(Debug, Default, PartialEq)]
pub(crate) struct BitmapFont {
    /// The text size at which its pictures are not scaled.
    pub size: i32,
    pub line_height: i32,
    /// From the top of a line to its baseline.
    pub base: i32,
    /// The paths of its images, as they are written.
    pub pages: Vec<String>,
    pub glyphs: Vec<Glyph>,
    /// Two characters, and what is added to the distance between them.
    pub kerning: Vec<(u32, u32, i16)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Glyph {
    pub character: u32,
    pub page: usize,
    pub source: Region,
    /// From the pen, at the top of the line.
    pub offset: IVec2,
    pub advance: i32,
    /// Which of red, green, blue and alpha holds its shape, if the others hold other glyphs.
    pub channel: Option<usize>,
}

impl BitmapFont {
    /// `characters` fill the cells of an image of `size` row by row. A line break starts the next row.
    pub fn grid(size: UVec2, cell: UVec2, characters: &str) -> Result<Self> {
        if cell.min_element() == 0 || cell.cmpgt(size).any() {
            return Err(Error::new(format!("a cell of {}×{} pixels does not fit its image", cell.x, cell.y)));
        }
        let lines: Vec<Vec<char>> = characters.lines().map(|line| line.chars().collect()).collect();
        let rows = lines
            .iter()
            .flat_map(|line| line.chunks((size.x / cell.x) as usize).chain(line.is_empty().then_some(&[][..])));
        let advance = cell.x as i32;
        let glyph = |character: char, source: Region| Glyph {
            character: character.into(),
            page: 0,
            source,
            offset: IVec2::ZERO,
            advance,
            channel: None,
        };
        let mut glyphs: Vec<Glyph> = Vec::new();
        for (row, y) in rows.zip(0..) {
            glyphs.extend(row.iter().zip(0..).map(|(&shown, x)| glyph(shown, Region::cell(x, y, cell.x, cell.y))));
        }
        // Of two glyphs for one character the first counts, so this serves only if the grid has no space.
        glyphs.push(glyph(' ', Region::default()));
        let height = cell.y as i32;
        Ok(Self { size: height, line_height: height, base: height, glyphs, ..Self::default() })
    }

    /// With its glyphs sorted by their characters, and known to lie in `pages`.
    pub(super) fn checked(mut self, pages: &[Image]) -> Result<Self> {
        self.glyphs.retain(|glyph| char::from_u32(glyph.character).is_some());
        self.glyphs.sort_by_key(|glyph| glyph.character);
        self.glyphs.dedup_by_key(|glyph| glyph.character);
        if !(1..=MAX_GLYPHS).contains(&self.glyphs.len()) || self.kerning.len() > MAX_PAIRS {
            return Err(Error::new(format!(
                "a font must have 1 to {MAX_GLYPHS} glyphs, and at most {MAX_PAIRS} pairs"
            )));
        }
        let fits = |length: i32| length.saturating_abs() <= self.size * MAX_REACH;
        if !((1..=MAX_SIZE).contains(&self.size) && fits(self.line_height) && fits(self.base)) {
            return Err(Error::new(format!("its size must be 1 to {MAX_SIZE} pixels, and its lines about as high")));
        }
        for &Glyph { character, page, source, offset, advance, .. } in &self.glyphs {
            if !source.is_empty() && !pages.get(page).is_some_and(|page| source.fits_in(page.size())) {
                return Err(Error::new(format!("the glyph for U+{character:04X} lies outside its image")));
            }
            if ![source.width.into(), source.height.into(), offset.x, offset.y, advance].into_iter().all(fits) {
                return Err(Error::new(format!(
                    "the glyph for U+{character:04X} is over {MAX_REACH} times the font's size"
                )));
            }
        }
        Ok(self)
    }

    /// The number that the shaper knows a character's glyph by. Number 0 is for those that the font lacks.
    pub(super) fn number_of(&self, character: u32) -> Option<u16> {
        self.glyphs.binary_search_by_key(&character, |glyph| glyph.character).ok().map(|index| index as u16 + 1)
    }
}
