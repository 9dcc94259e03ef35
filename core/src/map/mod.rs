//! Maps from the Tiled editor.

pub(crate) mod asset;
mod cells;
mod collision;
mod draw;
mod geometry;
mod grid;
mod layer;
mod model;
mod object;
mod outline;
mod placed;
mod properties;
pub(crate) mod solid;
#[cfg(test)]
mod tests;
mod tile;
mod tiled;
mod view;
mod walls;

pub use asset::MapId;
pub use collision::{Colliders, TileCollider};
pub use grid::Orientation;
pub use layer::{LayerKind, MapLayer};
pub use model::TileMap;
pub use object::{MapObject, ObjectShape};
pub use placed::Flips;
pub use properties::{Properties, Property};
pub use solid::MapColliders;
pub use tile::Tile;
pub use view::MapView;
pub use walls::Walls;
