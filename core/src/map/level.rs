//! A map's name, and its place among others.

use glam::Vec2;

use crate::name::named_id;

named_id! {
    /// Names a [`TileMap`](super::TileMap).
    MapId
}

/// Where a map is in its LDtk project.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// Its identifier.
    pub name: String,
    /// The identifier of its world, or an empty string if the project has only the one.
    pub world: String,
    /// Its top left corner in that world, in pixels.
    pub position: Vec2,
    /// Its floor: a higher one is above.
    pub depth: i32,
    /// The levels that it touches.
    pub neighbours: Vec<Neighbour>,
}

/// A level that touches another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Neighbour {
    /// Its map.
    pub map: MapId,
    /// Where it is, seen from the other.
    pub side: Side,
}

/// Where a [`Neighbour`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Side {
    /// Along the top edge.
    North,
    /// At the top right corner.
    NorthEast,
    /// Along the right edge.
    East,
    /// At the bottom right corner.
    SouthEast,
    /// Along the bottom edge.
    South,
    /// At the bottom left corner.
    SouthWest,
    /// Along the left edge.
    West,
    /// At the top left corner.
    NorthWest,
    /// On a higher floor.
    Above,
    /// On a lower floor.
    Below,
    /// Over a part of it, on the same floor.
    Overlapping,
}
