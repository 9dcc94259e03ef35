//! Tiles: what a tileset says about one, and how one is placed.

use std::sync::Arc;

use glam::{Affine2, Mat2, Vec2, Vec2Swizzles, vec2};

use super::geometry::rotation;
use super::grid::Grid;
use super::object::MapObject;
use super::placed::Flips;
use super::properties::Properties;
use crate::math::rect::Region;

/// A tile in a cell or an object.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tile<'a> {
    /// The name of its tileset.
    pub tileset: &'a str,
    /// Its id within that tileset.
    pub id: u32,
    /// Its class, or an empty string.
    pub class: &'a str,
    /// Its custom properties.
    pub properties: &'a Properties,
    /// What was drawn in Tiled's collision editor, in pixels from the top left of the unflipped tile.
    pub shapes: &'a [MapObject],
    /// How it is mirrored and turned here.
    pub flips: Flips,
}

/// Part of one of the map's images.
#[derive(Clone, Copy, Debug)]
pub(super) struct Picture {
    pub image: usize,
    pub source: Region,
}

/// One tile of a tileset.
pub(super) struct TileKind {
    pub tileset: Arc<str>,
    pub id: u32,
    pub class: String,
    pub properties: Properties,
    pub shapes: Vec<MapObject>,
    pub picture: Picture,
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
        self.picture.source.size().as_vec2()
    }

    pub fn picture_at(&self, time_ms: u64) -> Picture {
        let Some(&(length_ms, _)) = self.animation.last() else { return self.picture };
        let time_ms = time_ms % length_ms;
        self.animation[self.animation.partition_point(|&(end_ms, _)| end_ms <= time_ms)].1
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
