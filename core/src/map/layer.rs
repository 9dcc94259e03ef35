//! Layers, with the groups around them folded in.

use std::fmt;
use std::ops::Range;

use glam::{BVec2, Vec2};

use super::cells::Cells;
use super::properties::Properties;
use super::tile::Picture;
use crate::color::Color;

/// One layer of a [`TileMap`](super::TileMap). Its settings include those of the groups around it.
pub struct MapLayer {
    /// Its own name.
    pub name: String,
    /// The names of its groups and its own, joined with `/`.
    pub path: String,
    /// Its class, or an empty string.
    pub class: String,
    /// Whether it and all its groups are visible.
    pub visible: bool,
    /// How far it is moved, in map pixels.
    pub offset: Vec2,
    /// From 0 to 1.
    pub opacity: f32,
    /// The colour that its pixels are multiplied by.
    pub tint: Color,
    /// How fast it scrolls with the view: 1 with the map, 0 not at all.
    pub parallax: Vec2,
    /// Its custom properties, and those of its groups that it does not set itself.
    pub properties: Properties,
    pub(super) content: Content,
}

/// What a layer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayerKind {
    /// Tiles on the grid.
    Tiles,
    /// Freely placed objects.
    Objects,
    /// One image, which may repeat.
    Image,
}

pub(super) enum Content {
    Tiles(Cells),
    /// Its part of the map's objects, and the indices of the visible tile objects in draw order.
    Objects {
        range: Range<usize>,
        drawn: Vec<usize>,
    },
    Image {
        picture: Option<Picture>,
        repeat: BVec2,
    },
}

impl MapLayer {
    /// What it holds.
    pub fn kind(&self) -> LayerKind {
        match self.content {
            Content::Tiles(_) => LayerKind::Tiles,
            Content::Objects { .. } => LayerKind::Objects,
            Content::Image { .. } => LayerKind::Image,
        }
    }
}

impl fmt::Debug for MapLayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MapLayer({:?}, {:?})", self.path, self.kind())
    }
}
