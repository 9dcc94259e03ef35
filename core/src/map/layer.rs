//! Layers, with the groups around them folded in.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use glam::{BVec2, Vec2};

use super::cells::Cells;
use super::properties::Properties;
use super::tile::{Picture, TileKind};
use crate::color::Color;

pub(super) const MAX_LAYERS: usize = 4096;

/// One layer of a [`TileMap`](super::TileMap). Its settings include those of the groups around it.
#[derive(Clone)]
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
    /// For an IntGrid, the plain cell of each value.
    pub(super) values: Option<Arc<[TileKind]>>,
}

/// What a layer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayerKind {
    /// Tiles on the grid, or the values of an IntGrid.
    Tiles,
    /// Freely placed objects.
    Objects,
    /// One image, which may repeat.
    Image,
}

#[derive(Clone)]
pub(super) enum Content {
    Tiles(Cells),
    /// Its part of the map's objects, and the indices of the visible tile objects in draw order.
    Objects {
        range: Range<usize>,
        drawn: Arc<[usize]>,
    },
    Image {
        picture: Option<Picture>,
        scale: Vec2,
        repeat: BVec2,
    },
}

impl Content {
    pub const NOTHING: Self = Self::Image { picture: None, scale: Vec2::ONE, repeat: BVec2::FALSE };
}

impl MapLayer {
    pub(super) fn new(name: &str, content: Content) -> Self {
        Self {
            name: name.to_owned(),
            path: name.to_owned(),
            class: String::new(),
            visible: true,
            offset: Vec2::ZERO,
            opacity: 1.0,
            tint: Color::WHITE,
            parallax: Vec2::ONE,
            properties: Properties::default(),
            content,
            values: None,
        }
    }

    pub(super) fn cells(&self) -> Option<&Cells> {
        if let Content::Tiles(cells) = &self.content { Some(cells) } else { None }
    }

    pub(super) fn cells_mut(&mut self) -> Option<&mut Cells> {
        if let Content::Tiles(cells) = &mut self.content { Some(cells) } else { None }
    }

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
