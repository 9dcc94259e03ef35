//! Tile maps: from Tiled, from LDtk, or made and changed by the game.

// What only files fill in.
#![cfg_attr(not(feature = "all-formats"), allow(dead_code))]

pub(crate) mod asset;
mod cell_set;
mod cells;
mod collision;
mod draw;
mod edit;
mod field;
mod geometry;
mod grid;
pub(crate) mod kept;
mod kinds;
mod layer;
#[cfg(feature = "ldtk")]
pub(crate) mod ldtk;
mod level;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
mod loader;
mod model;
mod object;
mod outline;
mod patches;
mod placed;
mod properties;
pub(crate) mod scene_maps;
mod sight;
pub(crate) mod solid;
mod spawned;
mod terrain;
#[cfg(test)]
mod tests;
mod tile;
#[cfg(feature = "tiled")]
pub(crate) mod tiled;
mod tileset;
mod view;
mod walls;

pub use cell_set::CellSet;
pub use collision::{Colliders, TileCollider};
pub use field::FlowField;
pub use grid::Orientation;
pub use layer::{LayerKind, MapLayer};
pub use level::{Level, MapId, Neighbour, Side};
pub use model::TileMap;
pub use object::{MapObject, ObjectShape};
pub use placed::Flips;
pub use properties::{Properties, Property};
pub use solid::MapColliders;
pub use spawned::SpawnedObjects;
pub use terrain::Terrain;
pub use tile::{Tile, TileId};
pub use tileset::Tileset;
pub use view::MapView;
pub use walls::Walls;
