//! From the parser's objects to a map's.

use glam::{Affine2, Vec2, vec2};

use crate::map::geometry::{box_of, rotation};
use crate::map::grid::Grid;
use crate::map::object::{MapObject, ObjectShape};
use crate::map::placed::{FLIP_DIAGONAL, FLIP_HORIZONTAL, FLIP_VERTICAL, Placed};
use crate::map::properties::Properties;
use crate::map::tile::TileKind;
use crate::math::rect::Rect;

impl MapObject {
    /// `projection` leads from the units in which the object is saved to map pixels.
    pub(super) fn parsed(parsed: &tiled::ObjectData, projection: Affine2) -> Self {
        use tiled::ObjectShape as Parsed;
        let position = projection.transform_point2(vec2(parsed.x, parsed.y));
        let turned = Affine2::from_mat2_translation(rotation(parsed.rotation), position);
        let mut local = turned * Affine2::from_mat2(projection.matrix2);
        let placed = |points: &[(f32, f32)]| points.iter().map(|&point| local.transform_point2(point.into())).collect();
        let (shape, size) = match &parsed.shape {
            Parsed::Rect { width, height } => (ObjectShape::Rectangle, vec2(*width, *height)),
            Parsed::Ellipse { width, height } => (ObjectShape::Ellipse, vec2(*width, *height)),
            Parsed::Capsule { width, height } => (ObjectShape::Capsule, vec2(*width, *height)),
            Parsed::Point(..) => (ObjectShape::Point, Vec2::ZERO),
            Parsed::Polygon { points } => (ObjectShape::Polygon(placed(points)), Vec2::ZERO),
            Parsed::Polyline { points } => (ObjectShape::Polyline(placed(points)), Vec2::ZERO),
            Parsed::Text { text, width, height, .. } => {
                local = turned;
                (ObjectShape::Text(text.clone()), vec2(*width, *height))
            }
        };
        let frame = local * Affine2::from_scale(size);
        let bounds = match &shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => Rect::around(points),
            ObjectShape::Ellipse => {
                let rows = frame.matrix2.transpose();
                Rect::from_center(box_of(frame).center(), vec2(rows.x_axis.length(), rows.y_axis.length()))
            }
            _ => box_of(frame),
        };
        Self {
            id: parsed.id(),
            name: parsed.name.clone(),
            class: parsed.user_type.clone(),
            position,
            size,
            bounds,
            rotation: parsed.rotation.to_radians(),
            visible: parsed.visible,
            shape,
            properties: Properties::parsed(&parsed.properties),
            opacity: parsed.opacity.clamp(0.0, 1.0),
            frame,
            tile: None,
        }
    }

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

impl Placed {
    pub(super) fn of_object(kind: usize, tile: &tiled::ObjectTileData) -> Self {
        let bit = |set: bool, bit: u32| if set { bit } else { 0 };
        Self::new(
            kind,
            bit(tile.flip_h, FLIP_HORIZONTAL) | bit(tile.flip_v, FLIP_VERTICAL) | bit(tile.flip_d, FLIP_DIAGONAL),
        )
    }
}
