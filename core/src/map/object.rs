//! Objects: what is placed freely on a map, or drawn on a tile as its collision shape.

use glam::{Affine2, Vec2, vec2};

use super::grid::Grid;
use super::properties::Properties;
use super::tile::{Placed, TileKind, rotation};
use crate::math::rect::Rect;

/// An object, with its template applied.
#[derive(Clone, Debug, PartialEq)]
pub struct MapObject {
    /// Its id, which is unique within the map.
    pub id: u32,
    /// Its name, or an empty string.
    pub name: String,
    /// Its class, else its tile's class, else an empty string.
    pub class: String,
    /// The point that it turns about, in map pixels: the top left of a rectangle, and by default
    /// the bottom left of a tile object. `bounds.center()` is the middle of either.
    pub position: Vec2,
    /// Its width and height as Tiled lists them, before rotation and isometric projection.
    pub size: Vec2,
    /// The box around it as it is shown, in map pixels.
    pub bounds: Rect,
    /// Clockwise, in radians.
    pub rotation: f32,
    /// Whether it is visible, whatever its layer is.
    pub visible: bool,
    /// Its outline.
    pub shape: ObjectShape,
    /// Its custom properties, and those of its tile that it does not set itself.
    pub properties: Properties,
    pub(super) opacity: f32,
    /// From the unit square to its box in map pixels, with the flips of its tile.
    pub(super) frame: Affine2,
    pub(super) tile: Option<Placed>,
}

/// The outline of a [`MapObject`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ObjectShape {
    /// A rectangle.
    Rectangle,
    /// An ellipse.
    Ellipse,
    /// A rectangle with round ends.
    Capsule,
    /// A point.
    Point,
    /// A closed outline. The corners are in map pixels, with the rotation applied.
    Polygon(Vec<Vec2>),
    /// An open line. The points are in map pixels, with the rotation applied.
    Polyline(Vec<Vec2>),
    /// A box with this text, which the map does not draw.
    Text(String),
    /// A tile, which [`TileMap::object_tile`](super::TileMap::object_tile) gives.
    Tile,
}

impl MapObject {
    /// `projection` leads from the units in which the object is saved to map pixels.
    pub(super) fn new(parsed: &tiled::ObjectData, projection: Affine2) -> Self {
        use tiled::ObjectShape as Parsed;
        let position: Vec2 = projection.transform_point2(vec2(parsed.x, parsed.y));
        let turned = Affine2::from_mat2_translation(rotation(parsed.rotation), position);
        let mut local: Affine2 = turned * Affine2::from_mat2(projection.matrix2);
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
        let frame: Affine2 = local * Affine2::from_scale(size);
        let bounds: Rect = match &shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => around(points),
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
            properties: Properties::new(&parsed.properties),
            opacity: parsed.opacity.clamp(0.0, 1.0),
            frame,
            tile: None,
        }
    }

    /// The object as one that shows a tile, which stands upright in every orientation.
    pub(super) fn showing(mut self, placed: Placed, kind: &TileKind, grid: &Grid, degrees: f32) -> Self {
        self.size = Vec2::select(self.size.cmpeq(Vec2::ZERO), kind.size(), self.size);
        let bottom_left: Vec2 = (Vec2::Y - kind.alignment) * self.size;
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

/// Where `matrix` puts the corners of the unit square, in order around it.
pub(super) fn corners(matrix: Affine2) -> [Vec2; 4] {
    [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| matrix.transform_point2(corner))
}

/// The box around the unit square after `matrix`.
pub(super) fn box_of(matrix: Affine2) -> Rect {
    around(&corners(matrix))
}

pub(super) fn around(points: &[Vec2]) -> Rect {
    points.iter().map(|&point| Rect { min: point, max: point }).reduce(|a, b| a.union(b)).unwrap_or_default()
}
