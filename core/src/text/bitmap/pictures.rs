//! The glyphs of a bitmap font, at any size.

use glam::{UVec2, Vec2, ivec2, uvec2, vec2};

use super::font::{BitmapFont, Glyph};
use crate::color::Color;
use crate::image::Image;
use crate::text::fonts::{GlyphPictures, Raster};

/// Where a size is no whole multiple of the font's own, each pixel is the mean of this many samples each way.
const SAMPLES: u32 = 4;

#[derive(Debug)]
pub(super) struct Pictures {
    font: BitmapFont,
    /// Each with whether it has no clear pixel, so that its glyphs are white on black.
    pages: Vec<(Image, bool)>,
}

impl Pictures {
    pub fn new(font: BitmapFont, pages: Vec<Image>) -> Self {
        let opaque: Vec<bool> = pages.iter().map(|page| page.pixels().iter().all(|pixel| pixel.a == 255)).collect();
        Self { font, pages: pages.into_iter().zip(opaque).collect() }
    }

    fn texel(&self, glyph: &Glyph, at: UVec2) -> Color {
        let (page, is_opaque) = &self.pages[glyph.page];
        let at = glyph.source.corner() + at.min(glyph.source.size() - 1);
        let color @ Color { r, g, b, a } = page.pixel(at.x, at.y);
        match glyph.channel {
            Some(channel) => Color { a: [r, g, b, a][channel], ..Color::WHITE },
            None if *is_opaque => Color { a: r.max(g).max(b), ..Color::WHITE },
            None => color,
        }
    }
}

impl GlyphPictures for Pictures {
    fn rasterise(&self, number: u16, size: f32) -> Option<Raster> {
        let number = Some(number).filter(|&number| number > 0).or_else(|| self.font.number_of('?'.into()))?;
        let glyph = self.font.glyphs.get(usize::from(number) - 1).filter(|glyph| !glyph.source.is_empty())?;
        let scale = size / self.font.size as f32;
        let shown = (glyph.source.size().as_vec2() * scale).round().max(Vec2::ONE);
        let samples = if scale.fract() == 0.0 { 1 } else { SAMPLES };
        let step = glyph.source.size().as_vec2() / shown / samples as f32;
        let size = shown.as_uvec2();
        let mut image = Image::new(size.x + 2, size.y + 2, Color::TRANSPARENT);
        for pixel in (0..size.element_product()).map(|index| uvec2(index % size.x, index / size.x)) {
            // Colours are weighted by their alpha, or clear texels would darken an edge.
            let mut sums = [0; 4];
            for sample in 0..samples * samples {
                let at = (pixel * samples).as_vec2() + vec2((sample % samples) as f32, (sample / samples) as f32) + 0.5;
                let Color { r, g, b, a } = self.texel(glyph, (at * step).as_uvec2());
                sums.iter_mut().zip([r, g, b, 1]).for_each(|(sum, part)| *sum += u32::from(part) * u32::from(a));
            }
            let [r, g, b, _] = sums.map(|sum| (sum / sums[3].max(1)) as u8);
            image.set_pixel(pixel.x + 1, pixel.y + 1, Color::rgba(r, g, b, (sums[3] / (samples * samples)) as u8));
        }
        let corner = ((glyph.offset - ivec2(0, self.font.base)).as_vec2() * scale).round().as_ivec2() - 1;
        Some(Raster { image, corner, has_colors: false })
    }
}
