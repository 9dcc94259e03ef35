//! What a layer shows in a view.

use glam::{Affine2, Vec2, vec2};

use super::geometry::box_of;
use super::layer::Content;
use super::model::TileMap;
use super::tile::Picture;
use crate::assets::TextureId;
use crate::color::Color;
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

impl TileMap {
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
        let scroll =
            if parallax { (Vec2::ONE - layer.parallax) * (view.center() - map.parallax_origin) } else { Vec2::ZERO };
        let origin = layer.offset + scroll;
        let tint = layer.tint.faded(layer.opacity);
        let mut emit = |Picture { texture, source }: Picture, mut matrix: Affine2, shift: Vec2, tint: Color| {
            matrix.translation += shift;
            if box_of(matrix).overlaps(view) {
                draw(TileDraw { texture, source, matrix, tint });
            }
        };
        match &layer.content {
            Content::Tiles(cells) => cells.near(view.moved(-origin), |anchor, placed| {
                let kind = &map.kinds[placed];
                if let Some(picture) = kind.picture_at(time_ms) {
                    emit(picture, kind.in_cell(&cells.grid, placed.flips(&cells.grid)), anchor + origin, tint);
                }
                for part in &kind.stack {
                    emit(part.picture, part.matrix, anchor + origin, tint.faded(part.opacity));
                }
            }),
            Content::Objects { drawn, .. } => {
                for object in drawn.iter().map(|&index| &map.objects[index]) {
                    if let Some(picture) = object.tile.and_then(|placed| map.kinds[placed].picture_at(time_ms)) {
                        emit(picture, object.frame, scroll, tint.faded(object.opacity));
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
                        emit(*picture, Affine2::from_scale(size), corner, tint);
                    }
                }
            }
            Content::Image { picture: None, .. } => {}
        }
    }
}
