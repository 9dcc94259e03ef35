//! Text as quads.

use std::hash::BuildHasher;

use cosmic_text::{CacheKey, SubpixelBin};
use glam::{Affine2, Vec2};
use rustc_hash::FxBuildHasher;

use super::atlas::Placed;
use super::commands::DrawKind;
use super::draw_state::{DrawState, Projection};
use super::glyphs::PlacedGlyph;
use super::list::Item;
use super::quad_writer::{DrawOrigin, QuadWriter};
use super::rank::DrawStep;
use crate::assets::TextureId;
use crate::color::Color;
use crate::diagnostics::Diagnostics;
use crate::frame::quad::Quad;
use crate::math::rect::Rect;
use crate::text::fonts::Fonts;
use crate::text::layout::{CachedLayout, explain_failure, greatest_extent, layout_key};
use crate::text::rich::{SpanStyle, Spans};
use crate::text::shaped::{Glyph, Layout};
use crate::text::{FontId, Text};
use crate::view::Layer;

/// Larger text is enlarged from glyphs of this many pixels.
const MAX_GLYPH_PIXELS: f32 = 512.0;
/// Larger text is placed on whole pixels; smaller, on quarters.
const SUBPIXEL_LIMIT: f32 = 48.0;
/// How much of an icon is above the baseline, so that its middle is about that of a capital letter.
const ICON_RISE: f32 = 0.875;

impl QuadWriter<'_> {
    /// Draws text that belongs to no entity.
    pub(crate) fn direct_text(&mut self, draw_state: &DrawState, text: &Text, matrix: Affine2, origin: DrawOrigin) {
        if !self.may_show(draw_state, text, text.layer.unwrap_or_default(), matrix) {
            return;
        }
        let key = FxBuildHasher.hash_one(layout_key(text));
        let mut cached = std::mem::take(&mut self.glyphs.layouts.entry(key).or_default().0);
        self.text(draw_state, text, text.layer.unwrap_or_default(), &mut cached, matrix, origin);
        self.glyphs.layouts.entry(key).insert_entry((cached, self.glyphs.frame_number));
    }

    /// False if a text is so far out of view that it need not be shaped.
    #[inline]
    pub(crate) fn may_show(&self, draw_state: &DrawState, text: &Text, layer: Layer, matrix: Affine2) -> bool {
        let visible = draw_state.projection(layer).visible;
        visible.contains(matrix.translation)
            || greatest_extent(text, &self.assets.fonts())
                .map(|extent| extent.transformed(matrix))
                .is_none_or(|extent| !extent.is_finite() || extent.overlaps(visible))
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
        let (shadow_offset, _) = text.shadow.unwrap_or_default();
        // Marks, swashes and the shadow reach outside the block.
        if !self.can_see(projection, block.grown(text.size + shadow_offset.length()).transformed(matrix)) {
            return;
        }
        let mut item = self.item(draw_state, (layer, text.z), matrix.translation.y, origin);
        let revealed = text.revealed();
        let kind = || DrawKind::Text { content: revealed.to_owned(), color: text.color };
        self.record(item, projection, (layer, text.z), block.transformed(matrix), origin, kind);

        let spans = text.spans();
        spans.iter().for_each(|spans| report_faults(spans, fonts, &self.frame.diagnostics));
        // The debugger shows a game's words in its own font, which is no fault of the game.
        if let Some(missing) =
            layout.missing.filter(|_| self.list.rank_of(projection.section).phase != DrawStep::Window)
        {
            let code = u32::from(missing);
            self.frame
                .diagnostics
                .report(format_args!("no loaded font has {missing:?} (U+{code:04X}), so it is a box"));
        }
        let placer = GlyphPlacer::new(projection, matrix);
        if self.has_material(item) {
            item = self.boxed(item, block, matrix, block.size() * placer.scale, false);
        }
        let opacity = f32::from(text.color.a) / 255.0;
        let outline = text.outline.map_or(0.0, |(width, _)| width.min(text.size / 4.0));
        // From back to front: the offset, the outline's width, and the colour if it is not the glyph's own.
        let coats = [
            text.shadow.map(|(offset, color)| (offset, outline, Some(color))),
            text.outline.map(|(_, color)| (Vec2::ZERO, outline, Some(color))),
            Some((Vec2::ZERO, 0.0, None)),
        ];
        for (offset, outline, coat) in coats.into_iter().flatten() {
            let outline = (outline * placer.scale * 4.0).round() as u8;
            for glyph in layout.glyphs.iter().filter(|glyph| (glyph.start as usize) < revealed.len()) {
                let look = spans.and_then(|spans| spans.look(glyph.span as usize)).copied().unwrap_or_default();
                let size = look.size.unwrap_or(text.size);
                let line = block.min + glyph.line + offset;
                if look.icon.is_some() {
                    if coat.is_none() {
                        self.icon(item, &look, line + glyph.offset, size, matrix, opacity);
                    }
                    continue;
                }
                let color = coat.or(look.color).map_or(text.color, |color| color.faded(opacity));
                let Some((key, to_layer)) = placer.place(glyph, line, size) else { continue };
                if let Some(found) = self.glyphs.place(key, outline, fonts, self.frame) {
                    let PlacedGlyph { placed: Placed { key, region }, corner, has_colors } = found;
                    let keeps_own = has_colors && coat.is_none();
                    let tint = if keeps_own { Color { a: color.a, ..Color::WHITE } } else { color }.premultiplied();
                    let area = Rect::from_corner(corner.as_vec2(), region.size().as_vec2());
                    self.list.push(item.textured(key), Quad::from_rect(area, to_layer, region, tint));
                }
            }
        }
    }

    /// `pen` is on the baseline, at the left of the icon's room.
    fn icon(&mut self, item: Item, look: &SpanStyle, pen: Vec2, size: f32, matrix: Affine2, opacity: f32) {
        let (Some((texture, source)), Some(width)) = (look.icon, look.icon_width()) else { return };
        let Some((key, texels)) = self.texels(&TextureId(texture), source.as_ref()) else { return };
        let room = Rect::from_corner(pen - Vec2::Y * size * ICON_RISE, Vec2::new(width, 1.0) * size);
        let image = texels.size().as_vec2();
        let area = Rect::from_center(room.center(), image * (room.size() / image).min_element());
        let tint = Color::WHITE.faded(opacity).premultiplied();
        self.list.push(item.textured(key), Quad::from_rect(area, matrix, texels, tint));
    }
}

fn report_faults(spans: &Spans, fonts: &Fonts, diagnostics: &Diagnostics) {
    spans.fault.iter().for_each(|fault| diagnostics.report(fault));
    for font in spans.iter().filter_map(|(_, look)| look.font.map(FontId)).filter(|&font| !fonts.has(font)) {
        diagnostics.report(format_args!("a span is shown in its text's font: the font {font:?} is not loaded"));
    }
}

/// Fits the glyphs of one text to the pixels.
struct GlyphPlacer {
    matrix: Affine2,
    /// From the text's space to pixels, and from pixels to its layer's space.
    shown: Affine2,
    from_pixels: Affine2,
    /// Pixels for each unit.
    scale: f32,
    upright: bool,
    visible: Rect,
}

impl GlyphPlacer {
    fn new(projection: &Projection, matrix: Affine2) -> Self {
        let shown = projection.to_pixels * matrix;
        let (across, down) = (shown.matrix2.x_axis, shown.matrix2.y_axis);
        Self {
            matrix,
            shown,
            from_pixels: projection.to_pixels.inverse(),
            scale: across.length().max(down.length()),
            upright: across.y == 0.0 && down.x == 0.0 && across.x > 0.0 && (across.x - down.y).abs() < 0.01 * across.x,
            visible: projection.visible,
        }
    }

    /// Which picture a glyph needs, and the matrix from that to the layer, unless it is out of sight.
    fn place(&self, glyph: &Glyph, line: Vec2, size: f32) -> Option<(CacheKey, Affine2)> {
        let pixels = size * self.scale;
        // Sizes are rounded a little, so that a zoom does not rasterise anew on every frame.
        let glyph_pixels = (if pixels < SUBPIXEL_LIMIT { (pixels * 8.0).round() / 8.0 } else { pixels.round() })
            .clamp(1.0, MAX_GLYPH_PIXELS);
        let mut key = CacheKey { font_size_bits: glyph_pixels.to_bits(), ..glyph.key };
        let to_layer = if self.upright && (1.0..=MAX_GLYPH_PIXELS).contains(&pixels) {
            // Each line starts on a whole pixel, which keeps a pixel font sharp.
            let line_pixel = (self.shown.transform_point2(line) + 0.499).floor();
            let mut pen_pixel = line_pixel + glyph.offset * self.shown.matrix2.x_axis.x;
            if glyph_pixels < SUBPIXEL_LIMIT {
                let (whole, bin) = SubpixelBin::new(pen_pixel.x.clamp(-1e9, 1e9));
                pen_pixel.x = whole as f32;
                key.x_bin = bin;
            }
            self.from_pixels * Affine2::from_translation(pen_pixel.round())
        } else {
            self.matrix
                * Affine2::from_translation(line + glyph.offset)
                * Affine2::from_scale(Vec2::splat(size / glyph_pixels))
        };
        let reach = Rect::default().grown(4.0 * glyph_pixels).transformed(to_layer);
        reach.overlaps(self.visible).then_some((key, to_layer))
    }
}
