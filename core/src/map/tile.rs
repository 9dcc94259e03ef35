//! Tiles: what a tileset says about one, and how one is placed.

use std::sync::Arc;

use glam::{Affine2, Mat2, Vec2, Vec2Swizzles, vec2};

use super::geometry::{box_of, rotation};
use super::grid::Grid;
use super::object::MapObject;
use super::placed::Flips;
use super::properties::Properties;
use crate::assets::TextureId;
use crate::math::rect::{Rect, Region};
use crate::name::Name;

/// A tile in a cell or an object. Of the tiles that LDtk has stacked in one cell, it is the top one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tile<'a> {
    /// The name of its tileset.
    pub tileset: &'a str,
    /// Its id within that tileset.
    pub id: u32,
    /// Its class, or an empty string. In an IntGrid, the name of its value, or else the number.
    pub class: &'a str,
    /// Its custom properties.
    pub properties: &'a Properties,
    /// What was drawn in Tiled's collision editor, in pixels from the top left of the unflipped tile.
    pub shapes: &'a [MapObject],
    /// How it is mirrored and turned here.
    pub flips: Flips,
    /// The value of its cell in an IntGrid, or 0.
    pub value: i32,
}

/// A tile to put in a cell: the name of one of the map's tilesets and an id within that, such as `("rock.png", 5)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileId {
    pub(super) tileset: Name,
    pub(super) id: u32,
    pub(super) flips: Flips,
}

impl TileId {
    /// Ids count from 0, row by row.
    pub const fn new(tileset: &str, id: u32) -> Self {
        let flips = Flips { diagonal: false, horizontal: false, vertical: false, hex_turns: 0 };
        Self { tileset: Name::new(tileset), id, flips }
    }

    /// With left and right swapped, or not.
    pub fn flip_x(self, horizontal: bool) -> Self {
        Self { flips: Flips { horizontal, ..self.flips }, ..self }
    }

    /// With top and bottom swapped, or not.
    pub fn flip_y(self, vertical: bool) -> Self {
        Self { flips: Flips { vertical, ..self.flips }, ..self }
    }

    /// With x and y swapped first, or not. Together with [`flip_x`](Self::flip_x), that is a quarter turn clockwise.
    pub fn flip_diagonal(self, diagonal: bool) -> Self {
        Self { flips: Flips { diagonal, ..self.flips }, ..self }
    }
}

impl From<(&str, u32)> for TileId {
    fn from((tileset, id): (&str, u32)) -> Self {
        Self::new(tileset, id)
    }
}

impl From<Tile<'_>> for TileId {
    fn from(tile: Tile) -> Self {
        Self { flips: tile.flips, ..Self::new(tile.tileset, tile.id) }
    }
}

/// Part of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Picture {
    pub texture: TextureId,
    pub source: Region,
}

/// One of the pictures that are stacked in a cell.
#[derive(Clone, Copy)]
pub(super) struct Stacked {
    pub picture: Picture,
    /// From the unit square to its place, with the cell's anchor as the origin.
    pub matrix: Affine2,
    pub opacity: f32,
}

/// What a cell can hold: one tile of a tileset, or a stack of pictures.
#[derive(Clone, Default)]
pub(super) struct TileKind {
    /// Tells it from the others of its map, on every platform.
    pub key: u64,
    pub tileset: Arc<str>,
    pub id: u32,
    pub class: String,
    pub properties: Properties,
    pub shapes: Vec<MapObject>,
    pub value: i32,
    /// Whether it leaves its cell open, as the grass that LDtk puts beside a wall does.
    pub is_decoration: bool,
    /// From the bottom up.
    pub stack: Vec<Stacked>,
    pub picture: Option<Picture>,
    /// Each picture with the time at which it ends, in milliseconds.
    pub animation: Vec<(u64, Picture)>,
    /// The tileset's drawing offset, in pixels of the picture.
    pub offset: Vec2,
    /// Whether a cell shows it at the grid's size instead of its own.
    pub fits_grid: bool,
    pub keeps_aspect: bool,
    /// The point of a tile object that is at its position, as a share of its size.
    pub alignment: Vec2,
}

impl TileKind {
    pub fn size(&self) -> Vec2 {
        self.picture.map_or(Vec2::ONE, |picture| picture.source.size().as_vec2())
    }

    pub fn picture_at(&self, time_ms: u64) -> Option<Picture> {
        let Some(&(length_ms, _)) = self.animation.last() else { return self.picture };
        let time_ms = time_ms % length_ms;
        Some(self.animation[self.animation.partition_point(|&(end_ms, _)| end_ms <= time_ms)].1)
    }

    /// Whether it fills its cell, and has one of `classes` if there are any.
    pub fn is_solid(&self, classes: &[String]) -> bool {
        !self.is_decoration && (classes.is_empty() || classes.contains(&self.class))
    }

    /// The box around all that it draws in a cell, from the anchor.
    pub fn reach(&self, grid: &Grid, flips: Flips) -> Rect {
        self.stack.iter().fold(box_of(self.in_cell(grid, flips)), |reach, part| reach.union(box_of(part.matrix)))
    }

    /// From the unit square to the tile as a cell shows it, with the cell's anchor as the origin.
    pub fn in_cell(&self, grid: &Grid, flips: Flips) -> Affine2 {
        self.in_box(if self.fits_grid { grid.tile.as_vec2() } else { self.size() }, flips)
    }

    /// From the unit square to the tile in a box of `size`, whose bottom left corner is the origin.
    pub fn in_box(&self, size: Vec2, flips: Flips) -> Affine2 {
        let stretch = size / self.size();
        let (scale, drawn) = if self.keeps_aspect {
            (Vec2::splat(stretch.min_element()), self.size() * stretch.min_element())
        } else {
            (stretch, size)
        };
        let sign = |flipped: bool| if flipped { -1.0 } else { 1.0 };
        let mirror = vec2(sign(flips.horizontal), sign(flips.vertical));
        let (x_axis, y_axis, footprint) =
            if flips.diagonal { (Vec2::Y, Vec2::X, size.yx()) } else { (Vec2::X, Vec2::Y, size) };
        let mut axes = Mat2::from_cols(x_axis * mirror * drawn.x, y_axis * mirror * drawn.y);
        if flips.hex_turns > 0 {
            axes = rotation(60.0 * f32::from(flips.hex_turns)) * axes;
        }
        let center = footprint * vec2(0.5, -0.5) + self.offset * scale;
        Affine2::from_mat2_translation(axes, center - axes * Vec2::splat(0.5))
    }
}
