//! The glyph atlas, and the layouts of text that is drawn directly.

use cosmic_text::CacheKey;
use glam::IVec2;
use rustc_hash::FxHashMap;

use super::atlas::{Page, Placed};
use crate::frame::{Filter, Frame};
use crate::text::fonts::{Fonts, Raster};
use crate::text::layout::CachedLayout;
use crate::text::outline;

const PAGE_SIDE: u32 = 1024;
/// With more pages than this, and than one frame was seen to need, the atlas starts again.
const SPARE_PAGES: usize = 2;
/// The most pages that the atlas can have: 128 MB.
const MAX_PAGES: usize = 32;
/// How many frames the layout of directly drawn text outlives its last use.
const LAYOUT_FRAMES: u64 = 120;

#[derive(Clone, Copy)]
pub(super) struct PlacedGlyph {
    pub placed: Placed,
    /// Relative to the pen.
    pub corner: IVec2,
    /// Whether it has colours of its own, as an emoji does.
    pub has_colors: bool,
}

#[derive(Default)]
pub(crate) struct Glyphs {
    pages: Vec<Page>,
    /// How many pages the first frame after the last restart filled.
    needed_pages: Option<usize>,
    /// By the glyph and its outline's width. Blank glyphs have none.
    placed: FxHashMap<(CacheKey, u8), Option<PlacedGlyph>>,
    /// By the hash of what affects the layout, with the frame of the last use.
    pub(super) layouts: FxHashMap<u64, (CachedLayout, u64)>,
    pub(super) frame_number: u64,
    font_generation: u64,
}

impl Glyphs {
    /// Pages are given up only here, between frames, so text that is already drawn stays right.
    pub fn begin(&mut self, frame: &mut Frame, font_generation: u64) {
        self.frame_number += 1;
        if std::mem::replace(&mut self.font_generation, font_generation) != font_generation
            || self.pages.len() > *self.needed_pages.get_or_insert(self.pages.len()) + SPARE_PAGES
            || self.pages.len() == MAX_PAGES
        {
            self.pages.drain(..).for_each(|page| frame.free_texture(page.key));
            self.placed.clear();
            self.needed_pages = None;
        }
        self.layouts.retain(|_, (_, used)| self.frame_number - *used <= LAYOUT_FRAMES);
    }

    /// With an `outline`, in quarters of a pixel, it is the glyph's shape grown by that.
    pub(super) fn place(
        &mut self,
        key: CacheKey,
        outline: u8,
        fonts: &mut Fonts,
        frame: &mut Frame,
    ) -> Option<PlacedGlyph> {
        *self.placed.entry((key, outline)).or_insert_with(|| {
            let Raster { mut image, mut corner, has_colors } = fonts.rasterise(key).or_else(|| {
                let stand_in = fonts.stand_in(key)?;
                frame.diagnostics.report("a glyph is a box: its font has it only as SVG or COLR version 1");
                fonts.rasterise(stand_in)
            })?;
            if outline > 0 {
                let (grown, margin) = outline::grow(&image, f32::from(outline) / 4.0);
                image = grown;
                corner -= margin;
            }
            let mut packed = self.pages.iter_mut().find_map(|page| page.pack(frame, &image));
            if packed.is_none() && self.pages.len() < MAX_PAGES && image.size().max_element() <= PAGE_SIDE {
                packed = self.pages.push_mut(Page::new(frame, PAGE_SIDE, Filter::Linear)).pack(frame, &image);
            }
            if packed.is_none() {
                frame.diagnostics.report("some glyphs are skipped: the text of one frame overfills the glyph atlas");
            }
            Some(PlacedGlyph { placed: packed?.0, corner, has_colors })
        })
    }
}
