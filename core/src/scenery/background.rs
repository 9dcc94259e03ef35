//! Backgrounds that scroll and tile.

use glam::{Affine2, Vec2, vec2};

use crate::assets::TextureId;
use crate::canvas::commands::DrawKind;
use crate::canvas::draw_state::DrawState;
use crate::canvas::quad_writer::{DrawOrigin, QuadWriter};
use crate::color::Color;
use crate::ecs::world::World;
use crate::frame::blend::Blend;
use crate::frame::quad::Quad;
use crate::math::rect::{Rect, Region};
use crate::view::Layer;

/// Where a view would need more tiles than this, they are drawn larger.
const MAX_TILES: f32 = 262_144.0;

/// A component that draws an image which moves, and tiles to cover the view. It needs no transform.
/// Several at different speeds make parallax.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # let mut world = World::new();
/// world.spawn((ScrollingBackground::new("far.png", vec2(-10.0, 0.0)),));
/// world.spawn((ScrollingBackground::new("hills.png", vec2(-40.0, 0.0)).repeat(true, false).at(vec2(0.0, 200.0)),));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ScrollingBackground {
    /// The image.
    pub texture: TextureId,
    /// The part of the image to use, if not all of it.
    pub source: Option<Region>,
    /// In units a second.
    pub velocity: Vec2,
    /// Whether it tiles from left to right. The default is true.
    pub repeat_x: bool,
    /// Whether it tiles from top to bottom. The default is true.
    pub repeat_y: bool,
    /// The size of a texel.
    pub scale: f32,
    /// How much it moves with the world when the camera does: 1, the default, is fully, and 0 not at all.
    pub parallax: Vec2,
    /// Multiplies the image's colours.
    pub tint: Color,
    /// How it is combined with what is behind it.
    pub blend: Blend,
    /// The default is Background.
    pub layer: Layer,
    /// The order within the layer: higher is in front.
    pub z: i32,
    /// The top left corner of one tile. It is wide enough to scroll for years without losing precision.
    position: [f64; 2],
    /// The velocity of the last tick, which a frame between ticks blends along.
    moved: Vec2,
}

impl ScrollingBackground {
    /// An image that tiles both ways, from the world's origin.
    pub fn new(texture: impl Into<TextureId>, velocity: Vec2) -> Self {
        Self {
            texture: texture.into(),
            source: None,
            velocity,
            repeat_x: true,
            repeat_y: true,
            scale: 1.0,
            parallax: Vec2::ONE,
            tint: Color::WHITE,
            blend: Blend::Normal,
            layer: Layer::Background,
            z: 0,
            position: [0.0; 2],
            moved: Vec2::ZERO,
        }
    }

    /// With the axes along which it tiles set.
    pub fn repeat(self, repeat_x: bool, repeat_y: bool) -> Self {
        Self { repeat_x, repeat_y, ..self }
    }

    /// With the image's top left corner at `position`.
    pub fn at(self, position: Vec2) -> Self {
        Self { position: position.to_array().map(f64::from), ..self }
    }

    /// Where the image's top left corner has got to.
    pub fn position(&self) -> Vec2 {
        vec2(self.position[0] as f32, self.position[1] as f32)
    }

    crate::setters::setters! {
        source: Region => Some(source),
        scale: f32 => scale,
        parallax: Vec2 => parallax,
        tint: Color => tint,
        blend: Blend => blend,
        layer: Layer => layer,
        z: i32 => z,
    }

    /// Whether a pixel-art view draws it behind its grid, on which it could move only by whole pixels of the world.
    pub(crate) fn is_distant(&self) -> bool {
        self.layer == Layer::Background && self.parallax != Vec2::ONE
    }

    /// `lag` is how many seconds before the last tick the picture is.
    pub(crate) fn draw(&self, writer: &mut QuadWriter, draw_state: &DrawState, lag: f32, origin: DrawOrigin) {
        let projection = draw_state.projection(self.layer);
        let Some((key, texels)) =
            writer.texels(&self.texture, self.source.as_ref()).filter(|_| projection.visible.is_finite())
        else {
            return;
        };
        let mut tile = texels.size().as_vec2() * self.scale.abs();
        let repeats = glam::BVec2::new(self.repeat_x, self.repeat_y);
        let count =
            |tile: Vec2| Vec2::select(repeats, projection.visible.size() / tile + 1.0, Vec2::ONE).element_product();
        if self.scale == 0.0 || !projection.visible.size().is_finite() {
            return;
        }
        if count(tile) > MAX_TILES {
            writer
                .frame
                .diagnostics
                .report(format_args!("the background {:?} is too small to tile, so it is enlarged", self.texture));
            while count(tile) > MAX_TILES {
                tile = Vec2::select(repeats, tile * 2.0, tile);
            }
        }
        let shift =
            (projection.view.center - draw_state.draw_target.size / 2.0) * (1.0 - self.parallax) - self.moved * lag;
        let [(left, columns), (top, rows)] = [0, 1].map(|axis| {
            let start = self.position[axis] + f64::from(shift[axis]);
            let side = f64::from(tile[axis]);
            if !repeats.test(axis) {
                return (start, 1);
            }
            let first = f64::from(projection.visible.min[axis])
                - (f64::from(projection.visible.min[axis]) - start).rem_euclid(side);
            (first, ((f64::from(projection.visible.max[axis]) - first) / side) as u32 + 1)
        });
        let edge = |start: f64, index: u32, side: f32| start + f64::from(index) * f64::from(side);
        // On the finest grid that f32 holds exactly, so that neighbours share their edge to the last bit.
        let ends = [left, top, edge(left, columns, tile.x), edge(top, rows, tile.y)];
        let reach: f32 = ends.into_iter().fold(0.0, |reach, end| reach.max(end.abs() as f32));
        let grid: f64 = f64::from(reach.next_up() - reach) * 2.0;
        let snap = |edge: f64| ((edge / grid).round() * grid) as f32;
        let corner = |column: u32, row: u32| vec2(snap(edge(left, column, tile.x)), snap(edge(top, row, tile.y)));
        let area = Rect { min: corner(0, 0), max: corner(columns, rows) };
        let kind = || DrawKind::Background { texture: self.texture };
        let Some(item) = writer.begin(draw_state, (self.layer, self.z), area, Affine2::IDENTITY, origin, kind) else {
            return;
        };
        let item = writer.blended(item, self.blend).textured(key);
        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
            let cell = Rect { min: corner(column, row), max: corner(column + 1, row + 1) };
            writer.list.push(item, Quad::from_rect(cell, Affine2::IDENTITY, texels, self.blend.tint(self.tint)));
        }
    }
}

pub(crate) fn update(world: &mut World, dt: f64) {
    for background in world.query::<&mut ScrollingBackground>() {
        let background = background.into_inner();
        background.moved = background.velocity;
        background.position = [0, 1].map(|axis| background.position[axis] + f64::from(background.velocity[axis]) * dt);
    }
}
