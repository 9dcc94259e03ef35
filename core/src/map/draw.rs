//! What a layer shows in a view.

use glam::{Affine2, Vec2, vec2};

use super::geometry::box_of;
use super::grid::Grid;
use super::layer::{Content, MapLayer};
use super::model::TileMap;
use super::placed::Placed;
use super::tile::{Picture, TileKind};
use crate::assets::TextureId;
use crate::canvas::quad_writer::QuadWriter;
use crate::color::Color;
use crate::frame::TextureKey;
use crate::frame::quad::Quad;
use crate::math::rect::{Rect, Region};

/// The most copies of a repeating image along one axis, which bounds the cost of an absurd view.
const MAX_REPEATS: f32 = 512.0;

/// One quad of a map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TileDraw {
    pub texture: TextureId,
    /// A part of it, never empty and never outside it.
    pub source: Region,
    /// From the unit square to map pixels, with flips.
    pub matrix: Affine2,
    /// The layer's tint and opacity, with straight alpha.
    pub tint: Color,
}

impl TileDraw {
    #[inline]
    pub(super) fn quad(&self, writer: &mut QuadWriter) -> Option<(TextureKey, Quad)> {
        let (key, texels) = writer.texels(&self.texture, Some(&self.source))?;
        Some((key, Quad::new(self.matrix, texels, self.tint.premultiplied())))
    }
}

/// How one layer is shown in one frame.
#[derive(Clone, Copy)]
pub(super) struct LayerLook {
    /// In map pixels.
    pub view: Rect,
    /// How far parallax has moved it.
    pub scroll: Vec2,
    /// That with its own offset.
    pub origin: Vec2,
    pub tint: Color,
    pub time_ms: u64,
}

impl LayerLook {
    #[inline]
    fn show(&self, picture: Picture, mut matrix: Affine2, shift: Vec2, tint: Color, draw: &mut impl FnMut(TileDraw)) {
        matrix.translation += shift;
        if box_of(matrix).overlaps(self.view) {
            draw(TileDraw { texture: picture.texture, source: picture.source, matrix, tint });
        }
    }

    #[inline]
    pub fn show_cell(
        &self,
        kind: &TileKind,
        grid: &Grid,
        anchor: Vec2,
        placed: Placed,
        draw: &mut impl FnMut(TileDraw),
    ) {
        if let Some(picture) = kind.picture_at(self.time_ms) {
            self.show(picture, kind.in_cell(grid, placed.flips(grid)), anchor + self.origin, self.tint, draw);
        }
        for part in &kind.stack {
            self.show(part.picture, part.matrix, anchor + self.origin, self.tint.faded(part.opacity), draw);
        }
    }
}

impl TileMap {
    pub(super) fn look(&self, layer: &MapLayer, view: Rect, time_ms: u64, parallax: bool) -> LayerLook {
        let scroll =
            if parallax { (Vec2::ONE - layer.parallax) * (view.center() - self.0.parallax_origin) } else { Vec2::ZERO };
        LayerLook { view, scroll, origin: layer.offset + scroll, tint: layer.tint.faded(layer.opacity), time_ms }
    }

    /// Gives what a layer draws in `view`, in Tiled's order, without allocating.
    ///
    /// The layer's `visible` flag is left to the caller, so that a game can show a hidden layer.
    pub(crate) fn visit(
        &self,
        layer_index: usize,
        view: Rect,
        time_ms: u64,
        parallax: bool,
        mut draw: impl FnMut(TileDraw),
    ) {
        let map = &*self.0;
        let Some(layer) = map.layers.get(layer_index).filter(|_| view.is_finite()) else { return };
        let look @ LayerLook { scroll, origin, tint, .. } = self.look(layer, view, time_ms, parallax);
        match &layer.content {
            Content::Tiles(cells) => cells.near(view.moved(-origin), |anchor, placed| {
                look.show_cell(&map.kinds[placed], &cells.grid, anchor, placed, &mut draw);
            }),
            Content::Objects { drawn, .. } => {
                for object in drawn.iter().map(|&index| &map.objects[index]) {
                    if let Some(picture) = object.tile.and_then(|placed| map.kinds[placed].picture_at(time_ms)) {
                        look.show(picture, object.frame, scroll, tint.faded(object.opacity), &mut draw);
                    }
                }
            }
            Content::Image { picture: Some(picture), scale, repeat } => {
                let size = picture.source.size().as_vec2() * scale;
                let first = Vec2::select(*repeat, ((view.min - origin) / size).floor(), Vec2::ZERO);
                let end = Vec2::select(*repeat, ((view.max - origin) / size).ceil(), Vec2::ONE);
                let count = (end - first).min(Vec2::splat(MAX_REPEATS)).as_uvec2();
                for row in 0..count.y {
                    for column in 0..count.x {
                        let corner = origin + (first + vec2(column as f32, row as f32)) * size;
                        look.show(*picture, Affine2::from_scale(size), corner, tint, &mut draw);
                    }
                }
            }
            Content::Image { picture: None, .. } => {}
        }
    }
}
