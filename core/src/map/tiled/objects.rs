//! From Tiled's objects to a map's.

use std::sync::Arc;

use glam::{Affine2, Vec2, vec2};

use crate::map::geometry::{box_of, rotation};
use crate::map::grid::Grid;
use crate::map::object::{MapObject, ObjectShape};
use crate::map::placed::Placed;
use crate::map::properties::Properties;
use crate::map::tile::TileKind;
use crate::map::tileset::Tileset;
use crate::math::rect::Rect;

/// An object in the units in which it is saved. Its shape's points are from its position.
#[derive(Clone)]
pub(super) struct SavedObject {
    pub id: u32,
    pub name: String,
    pub class: String,
    pub position: Vec2,
    pub size: Vec2,
    pub degrees: f32,
    pub opacity: f32,
    pub visible: bool,
    pub shape: ObjectShape,
    pub properties: Properties,
    /// With its id, and the saved number that has its flips.
    pub tile: Option<(Arc<Tileset>, u32, u32)>,
}

impl Default for SavedObject {
    fn default() -> Self {
        let (id, name, class, position, size, degrees, properties, tile) = Default::default();
        let shape = ObjectShape::Rectangle;
        Self { id, name, class, position, size, degrees, opacity: 1.0, visible: true, shape, properties, tile }
    }
}

impl SavedObject {
    /// `projection` leads from the units in which the object is saved to map pixels.
    pub fn placed(self, projection: Affine2) -> MapObject {
        let Self { id, name, class, mut size, degrees, visible, mut shape, properties, .. } = self;
        let position = projection.transform_point2(self.position);
        let turned = Affine2::from_mat2_translation(rotation(degrees), position);
        let mut local = turned * Affine2::from_mat2(projection.matrix2);
        match &mut shape {
            ObjectShape::Point => size = Vec2::ZERO,
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => {
                points.iter_mut().for_each(|point| *point = local.transform_point2(*point));
                size = Vec2::ZERO;
            }
            ObjectShape::Text(_) => local = turned,
            _ => {}
        }
        let frame = local * Affine2::from_scale(size);
        let bounds = match &shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => Rect::around(points),
            ObjectShape::Ellipse => {
                let rows = frame.matrix2.transpose();
                Rect::from_center(box_of(frame).center(), vec2(rows.x_axis.length(), rows.y_axis.length()))
            }
            _ => box_of(frame),
        };
        let (rotation, opacity) = (degrees.to_radians(), self.opacity.clamp(0.0, 1.0));
        MapObject {
            id,
            name,
            class,
            position,
            size,
            bounds,
            rotation,
            visible,
            shape,
            properties,
            opacity,
            frame,
            tile: None,
        }
    }
}

impl MapObject {
    /// The object as one that shows a tile, which stands upright in every orientation.
    pub(super) fn showing(mut self, placed: Placed, kind: &TileKind, grid: &Grid, degrees: f32) -> Self {
        self.size = Vec2::select(self.size.cmpeq(Vec2::ZERO), kind.size(), self.size);
        let bottom_left = (Vec2::Y - kind.alignment) * self.size;
        self.frame = Affine2::from_mat2_translation(rotation(degrees), self.position)
            * Affine2::from_translation(bottom_left)
            * kind.in_box(self.size, placed.flips(grid));
        self.bounds = box_of(self.frame);
        self.tile = Some(placed);
        self.shape = ObjectShape::Tile;
        self.properties = self.properties.inheriting(&kind.properties);
        if self.class.is_empty() {
            self.class.clone_from(&kind.class);
        }
        self
    }
}
