//! Objects: what is placed freely on a map, or drawn on a tile as its collision shape.

use glam::{Affine2, Vec2};

use super::placed::Placed;
use super::properties::Properties;
use crate::math::rect::Rect;

/// An object of Tiled, with its template applied, or an entity of LDtk.
#[derive(Clone, Debug, PartialEq)]
pub struct MapObject {
    /// Its id, which is unique within the map.
    pub id: u32,
    /// Its name, or an empty string. An entity has its `iid`.
    pub name: String,
    /// Its class, else its tile's class, else an empty string. An entity has its identifier.
    pub class: String,
    /// The point that it turns about, in map pixels: the top left of a rectangle, and by default
    /// the bottom left of a tile object. An entity has its pivot. `bounds.center()` is the middle of any.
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
