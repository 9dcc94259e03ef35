//! Text as quads.

use std::hash::BuildHasher;

use cosmic_text::{CacheKey, SubpixelBin};
use glam::{Affine2, Vec2};
use rustc_hash::FxBuildHasher;

use super::atlas::Placed;
use super::commands::DrawKind;
use super::draw_state::DrawState;
use super::quad_writer::{DrawOrigin, QuadWriter};
use crate::frame::quad::Quad;
use crate::math::rect::Rect;
use crate::text::Text;
use crate::text::fonts::Fonts;
use crate::text::layout::{CachedLayout, Layout, explain_failure, layout_key};
use crate::view::Layer;

/// Larger text is enlarged from glyphs of this many pixels.
const MAX_GLYPH_PIXELS: f32 = 512.0;
/// Larger text is placed on whole pixels; smaller, on quarters.
const SUBPIXEL_LIMIT: f32 = 48.0;

impl QuadWriter<'_> {
    /// Draws text that belongs to no entity.
    pub(crate) fn direct_text(&mut self, draw_state: &DrawState, text: &Text, matrix: Affine2, origin: DrawOrigin) {
        let key = FxBuildHasher.hash_one(layout_key(text));
        let mut cached = std::mem::take(&mut self.glyphs.layouts.entry(key).or_default().0);
        self.text(draw_state, text, text.layer.unwrap_or_default(), &mut cached, matrix, origin);
        self.glyphs.layouts.entry(key).insert_entry((cached, self.glyphs.frame_number));
    }

    /// Returns the text's block in its own space, if it is shown at all.
    pub(crate) fn text(
        &mut self,
        draw_state: &DrawState,
        text: &Text,
        layer: Layer,
        cached: &mut CachedLayout,
        matrix: Affine2,
        origin: DrawOrigin,
    ) -> Option<Rect> {
        if !text.visible {
            return None;
        }
        let assets = self.assets;
        let fonts = &mut assets.fonts();
        let Some(layout) = cached.refresh(text, fonts) else {
            explain_failure(text, fonts, &self.frame.diagnostics);
            return None;
        };
        let block = layout.block(text);
        self.glyph_quads(draw_state, text, layer, layout, fonts, (matrix, origin));
        Some(block)
    }

    fn glyph_quads(
        &mut self,
        draw_state: &DrawState,
        text: &Text,
        layer: Layer,
        layout: &Layout,
        fonts: &mut Fonts,
        (matrix, origin): (Affine2, DrawOrigin),
    ) {
        let block = layout.block(text);
        let projection = draw_state.projection(layer);
        // Marks and swashes reach outside the block.
        if !self.can_see(projection, block.grown(text.size).transformed(matrix)) {
            return;
        }
        let item = self.item(draw_state, (layer, text.z), matrix.translation.y, origin);
        let kind = || DrawKind::Text { content: text.content.clone(), color: text.color };
        self.record(item, projection, (layer, text.z), block.transformed(matrix), origin, kind);

        let shown = projection.to_pixels * matrix;
        let (across, down) = (shown.matrix2.x_axis, shown.matrix2.y_axis);
        let pixels = text.size * across.length().max(down.length());
        // Sizes are rounded a little, so that a zoom does not rasterise anew on every frame.
        let glyph_pixels = (if pixels < SUBPIXEL_LIMIT { (pixels * 8.0).round() / 8.0 } else { pixels.round() })
            .clamp(1.0, MAX_GLYPH_PIXELS);
        let upright = across.y == 0.0 && down.x == 0.0 && across.x > 0.0 && (across.x - down.y).abs() < 0.01 * across.x;
        let on_grid = upright && (1.0..=MAX_GLYPH_PIXELS).contains(&pixels);
        let from_pixels = projection.to_pixels.inverse();
        let tint = text.color.premultiplied();

        for glyph in &layout.glyphs {
            let line = block.min + glyph.line;
            let mut key = CacheKey { font_size_bits: glyph_pixels.to_bits(), ..glyph.key };
            let glyph_to_layer = if on_grid {
                // Each line starts on a whole pixel, which keeps a pixel font sharp.
                let mut pen_pixel = (shown.transform_point2(line) + 0.499).floor() + glyph.offset * across.x;
                if glyph_pixels < SUBPIXEL_LIMIT {
                    let (whole, bin) = SubpixelBin::new(pen_pixel.x.clamp(-1e9, 1e9));
                    pen_pixel.x = whole as f32;
                    key.x_bin = bin;
                }
                from_pixels * Affine2::from_translation(pen_pixel.round())
            } else {
                matrix
                    * Affine2::from_translation(line + glyph.offset)
                    * Affine2::from_scale(Vec2::splat(text.size / glyph_pixels))
            };
            let reach = Rect::default().grown(4.0 * glyph_pixels).transformed(glyph_to_layer);
            if reach.overlaps(projection.visible)
                && let Some((Placed { key, region }, corner)) = self.glyphs.place(key, fonts, self.frame)
            {
                let area = Rect::from_corner(corner.as_vec2(), region.size().as_vec2());
                self.list.push(item.textured(key), Quad::from_rect(area, glyph_to_layer, region, tint));
            }
        }
    }
}
