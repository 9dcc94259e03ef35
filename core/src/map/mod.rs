//! Maps from the Tiled editor.

pub(crate) mod asset;
mod cells;
mod collision;
mod draw;
mod grid;
mod layer;
mod model;
mod object;
mod properties;
#[cfg(test)]
mod tests;
mod tile;
mod tiled;
pub(crate) mod view;

pub use asset::MapId;
pub use collision::{Colliders, TileCollider};
pub use grid::Orientation;
pub use layer::{LayerKind, MapLayer};
pub use model::TileMap;
pub use object::{MapObject, ObjectShape};
pub use properties::{Properties, Property};
pub use tile::{Flips, Tile};
pub use view::{MapColliders, MapView};
