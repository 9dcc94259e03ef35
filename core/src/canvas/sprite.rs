//! Images in the world.

use glam::{Affine2, BVec2, UVec2, Vec2, vec2};

use super::commands::DrawKind;
use super::draw_state::DrawState;
use super::quad_writer::{DrawOrigin, QuadWriter};
use crate::assets::{Assets, TextureId};
use crate::color::Color;
use crate::error::Result;
use crate::frame::blend::Blend;
use crate::frame::quad::Quad;
use crate::math::rect::{Rect, Region};
use crate::view::Layer;

/// An image: a component beside a [`Transform`](crate::Transform), or something to
/// [`draw`](crate::Canvas::draw). One texel is one unit before scaling.
///
/// ```
/// # use phosphor2d::prelude::*;
/// let ghost = Sprite::new("enemies.png").source(Region::cell(2, 0, 16, 16)).tint(Color::WHITE.faded(0.5)).z(3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// The image. If it is not loaded, the sprite is skipped with a diagnostic.
    pub texture: TextureId,
    /// The part of the image to show, if not all of it.
    pub source: Option<Region>,
    /// The point that is at the transform's position: (0, 0) is top left. The default is the centre.
    pub origin: Vec2,
    /// Multiplies the image's colours. Its alpha fades the sprite.
    pub tint: Color,
    /// Replaces the image's colours by its own alpha, keeping the outline: white for a hit.
    pub flash: Color,
    /// Mirrors the image left to right, within the same rectangle.
    pub flip_x: bool,
    /// Mirrors the image top to bottom, within the same rectangle.
    pub flip_y: bool,
    /// Whether it is drawn. An invisible sprite hides the entity's children too.
    pub visible: bool,
    /// How it is combined with what is behind it.
    pub blend: Blend,
    /// The default is Game.
    pub layer: Layer,
    /// The order within the layer: higher is in front.
    pub z: i32,
}

impl Sprite {
    /// The whole of an image, centred, in the Game layer at z 0.
    pub fn new(texture: impl Into<TextureId>) -> Self {
        Self {
            texture: texture.into(),
            source: None,
            origin: Vec2::splat(0.5),
            tint: Color::WHITE,
            flash: Color::TRANSPARENT,
            flip_x: false,
            flip_y: false,
            visible: true,
            blend: Blend::Normal,
            layer: Layer::Game,
            z: 0,
        }
    }

    crate::setters::setters! {
        source: Region => Some(source),
        origin: Vec2 => origin,
        tint: Color => tint,
        flash: Color => flash,
        flip_x: bool => flip_x,
        flip_y: bool => flip_y,
        visible: bool => visible,
        blend: Blend => blend,
        layer: Layer => layer,
        z: i32 => z,
    }

    /// The rectangle that it fills in its own space, when drawn at `size`.
    #[inline]
    pub(crate) fn area(&self, size: Vec2) -> Rect {
        Rect::from_corner(-self.origin * size, size)
    }

    /// Its size and its origin, given its texels. A flip negates the one, and measures the other from the far side.
    #[inline(always)]
    pub(crate) fn frame(&self, texels: Region) -> (Vec2, Vec2) {
        let size = texels.size().as_vec2();
        let flips = BVec2::new(self.flip_x, self.flip_y);
        (Vec2::select(flips, -size, size), Vec2::select(flips, 1.0 - self.origin, self.origin))
    }

    /// The quad for the whole sprite, given its texels.
    #[inline(always)]
    pub(crate) fn quad(&self, matrix: Affine2, texels: Region) -> Quad {
        let (size, pivot) = self.frame(texels);
        let (across, down) = (matrix.matrix2.x_axis * size.x, matrix.matrix2.y_axis * size.y);
        let origin = matrix.translation - (across * pivot.x + down * pivot.y);
        let source = [texels.x, texels.y, texels.width, texels.height];
        Quad { origin, axes: [across, down], source, tint: self.blend.tint(self.tint), flash: self.flash }
    }
}

/// Atlases.
impl Assets {
    /// A sprite that shows a frame of a [loaded](Self::load) atlas, with the frame's pivot as its origin. The frame's
    /// name can leave out its extension.
    ///
    /// # Errors
    /// If there is no such atlas or frame.
    pub fn sprite(&self, atlas: impl Into<TextureId>, frame: &str) -> Result<Sprite> {
        let id: TextureId = atlas.into();
        self.named_frame(id, frame).map(|(region, pivot)| Sprite::new(id).source(region).origin(pivot))
    }
}

/// A component that stretches its entity's [`Sprite`] to any size while the corners keep theirs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NineSlice {
    /// The size to draw at.
    pub size: Vec2,
    /// The left and top borders, in texels.
    pub top_left: UVec2,
    /// The right and bottom borders, in texels.
    pub bottom_right: UVec2,
}

impl NineSlice {
    /// With the same border on all sides.
    pub fn new(size: Vec2, border: u32) -> Self {
        Self { size, top_left: UVec2::splat(border), bottom_right: UVec2::splat(border) }
    }

    /// With a border for each side.
    pub fn borders(self, left: u32, top: u32, right: u32, bottom: u32) -> Self {
        Self { top_left: UVec2::new(left, top), bottom_right: UVec2::new(right, bottom), ..self }
    }
}

impl QuadWriter<'_> {
    pub(crate) fn sprite(
        &mut self,
        draw_state: &DrawState,
        sprite: &Sprite,
        nine: Option<&NineSlice>,
        matrix: Affine2,
        origin: DrawOrigin,
    ) {
        if !sprite.visible {
            return;
        }
        let Some((key, texels)) = self.texels(&sprite.texture, sprite.source.as_ref()) else { return };
        let area = sprite.area(nine.map_or(texels.size().as_vec2(), |nine| nine.size));
        let kind = || DrawKind::Sprite { texture: sprite.texture, source: sprite.source };
        let Some(item) = self.begin(draw_state, (sprite.layer, sprite.z), area, matrix, origin, kind) else { return };
        let item = self.blended(item, sprite.blend);
        let Some(nine) = nine else { return self.list.push(item.textured(key), sprite.quad(matrix, texels)) };

        let first = nine.top_left.min(texels.size());
        let last = nine.bottom_right.min(texels.size() - first);
        // Borders that do not fit are squeezed.
        let squeeze = (nine.size / (first + last).as_vec2()).min(Vec2::ONE);
        let cuts = [UVec2::ZERO, first, texels.size() - last, texels.size()];
        let edges = [Vec2::ZERO, first.as_vec2() * squeeze, nine.size - last.as_vec2() * squeeze, nine.size];
        let flips = BVec2::new(sprite.flip_x, sprite.flip_y);
        let edges = edges.map(|edge| Vec2::select(flips, area.max - edge, area.min + edge));
        for (column, row) in (0..9).map(|cell: usize| (cell % 3, cell / 3)) {
            let (from, to) = (UVec2::new(cuts[column].x, cuts[row].y), UVec2::new(cuts[column + 1].x, cuts[row + 1].y));
            let source = Region::from_corner(texels.corner() + from, to - from);
            let cell =
                Rect { min: vec2(edges[column].x, edges[row].y), max: vec2(edges[column + 1].x, edges[row + 1].y) };
            if !source.is_empty() {
                let quad = Quad::from_rect(cell, matrix, source, sprite.blend.tint(sprite.tint));
                self.list.push(item.textured(key), Quad { flash: sprite.flash, ..quad });
            }
        }
    }
}
