//! Tiles: what a tileset says about one, and how one is placed.

use std::num::NonZeroU32;
use std::sync::Arc;

use glam::{Affine2, Mat2, Vec2, Vec2Swizzles, vec2};

use super::grid::{Grid, Orientation};
use super::model::MapData;
use super::object::MapObject;
use super::properties::Properties;
use crate::math::rect::Region;

const FLIP_HORIZONTAL: u32 = 1 << 31;
const FLIP_VERTICAL: u32 = 1 << 30;
/// On a hexagonal map, a turn of 60°.
const FLIP_DIAGONAL: u32 = 1 << 29;
const TURN_120: u32 = 1 << 28;
/// The bits of a saved tile number that are not flips.
pub(super) const ID_MASK: u32 = TURN_120 - 1;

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

/// How a tile is mirrored and turned, in the order of these fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Flips {
    /// Whether x and y are swapped. Never on a hexagonal map.
    pub diagonal: bool,
    /// Whether left and right are swapped.
    pub horizontal: bool,
    /// Whether top and bottom are swapped.
    pub vertical: bool,
    /// Clockwise turns of 60°, from 0 to 3. Only on a hexagonal map.
    pub hex_turns: u8,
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

/// A tile's flips, and its index among the map's kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Placed(NonZeroU32);

impl Placed {
    /// `saved` has the flips in the bits where Tiled saves them.
    pub fn new(kind: usize, saved: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(kind as u32) | (saved & !ID_MASK))
    }

    pub fn of_object(kind: usize, tile: &tiled::ObjectTileData) -> Self {
        let bit = |set: bool, bit: u32| if set { bit } else { 0 };
        Self::new(
            kind,
            bit(tile.flip_h, FLIP_HORIZONTAL) | bit(tile.flip_v, FLIP_VERTICAL) | bit(tile.flip_d, FLIP_DIAGONAL),
        )
    }

    pub fn kind(self) -> usize {
        (self.0.get() & ID_MASK) as usize - 1
    }

    pub fn flips(self, grid: &Grid) -> Flips {
        let has = |bit: u32| self.0.get() & bit != 0;
        let hexagonal: bool = grid.orientation == Orientation::Hexagonal;
        Flips {
            diagonal: has(FLIP_DIAGONAL) && !hexagonal,
            horizontal: has(FLIP_HORIZONTAL),
            vertical: has(FLIP_VERTICAL),
            hex_turns: if hexagonal { u8::from(has(FLIP_DIAGONAL)) + 2 * u8::from(has(TURN_120)) } else { 0 },
        }
    }

    pub fn tile(self, map: &MapData) -> Tile<'_> {
        let TileKind { tileset, id, class, properties, shapes, .. } = &map.kinds[self.kind()];
        Tile { tileset, id: *id, class, properties, shapes, flips: self.flips(&map.grid) }
    }
}

impl TileKind {
    pub fn size(&self) -> Vec2 {
        self.picture.source.size().as_vec2()
    }

    pub fn picture_at(&self, time_ms: u64) -> Picture {
        let Some(&(length_ms, _)) = self.animation.last() else { return self.picture };
        let time_ms: u64 = time_ms % length_ms;
        self.animation[self.animation.partition_point(|&(end_ms, _)| end_ms <= time_ms)].1
    }

    /// From the unit square to the tile as a cell shows it, with the cell's anchor as the origin.
    pub fn in_cell(&self, grid: &Grid, flips: Flips) -> Affine2 {
        self.in_box(if self.fits_grid { grid.tile.as_vec2() } else { self.size() }, flips)
    }

    /// From the unit square to the tile in a box of `size`, whose bottom left corner is the origin.
    pub fn in_box(&self, size: Vec2, flips: Flips) -> Affine2 {
        let stretch: Vec2 = size / self.size();
        let (scale, drawn) = if self.keeps_aspect {
            (Vec2::splat(stretch.min_element()), self.size() * stretch.min_element())
        } else {
            (stretch, size)
        };
        let sign = |flipped: bool| if flipped { -1.0 } else { 1.0 };
        let mirror: Vec2 = vec2(sign(flips.horizontal), sign(flips.vertical));
        let (x_axis, y_axis, footprint) =
            if flips.diagonal { (Vec2::Y, Vec2::X, size.yx()) } else { (Vec2::X, Vec2::Y, size) };
        let mut axes = Mat2::from_cols(x_axis * mirror * drawn.x, y_axis * mirror * drawn.y);
        if flips.hex_turns > 0 {
            axes = rotation(60.0 * f32::from(flips.hex_turns)) * axes;
        }
        let center: Vec2 = footprint * vec2(0.5, -0.5) + self.offset * scale;
        Affine2::from_mat2_translation(axes, center - axes * Vec2::splat(0.5))
    }
}

/// A clockwise turn. Quarter turns are exact, so that turned rectangles stay axis-aligned.
pub(super) fn rotation(degrees: f32) -> Mat2 {
    let direction: Vec2 = Vec2::from_angle((degrees % 360.0).to_radians());
    let direction: Vec2 = if degrees % 90.0 == 0.0 { direction.round() } else { direction };
    Mat2::from_cols(direction, direction.perp())
}
