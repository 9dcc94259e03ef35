//! Where cells are, in each orientation.

use glam::{Affine2, IVec2, UVec2, Vec2, Vec2Swizzles, ivec2, vec2};

use crate::error::{Error, Result};
use crate::image::Image;
use crate::math::rect::Rect;

/// No column or row is further than this from 0, so that sums of them cannot overflow.
pub(super) const MAX_COORDINATE: i32 = 1 << 24;

/// How a map's cells are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles in rows and columns.
    Orthogonal,
    /// Diamonds, in a map that is itself a diamond.
    Isometric,
    /// Diamonds, with every other row or column shifted.
    Staggered,
    /// Hexagons, with every other row or column shifted.
    Hexagonal,
}

/// A cell's place in draw order: a line of cells at one height on screen, and a slot along it.
pub(super) type Place = (i32, i32);

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Grid {
    pub orientation: Orientation,
    pub tile: IVec2,
    /// The direction in which an orthogonal map's columns and rows are drawn: 1 or -1.
    order: IVec2,
    /// Where the top corner of an isometric map is.
    origin_x: f32,
    /// Whether columns are staggered, not rows.
    stagger_x: bool,
    /// The remainder, by 2, of the rows or columns that are shifted.
    shifted_parity: i32,
    /// How far the slanted sides of a staggered cell reach along the stagger axis.
    slant: f32,
    /// The distance between neighbouring staggered cells.
    pitch: Vec2,
}

/// A grid as a file describes it.
pub(super) struct GridSettings {
    pub orientation: Orientation,
    /// The size of a cell, in pixels.
    pub tile: UVec2,
    pub rows: u32,
    /// The direction in which an orthogonal map's columns and rows are drawn: 1 or -1.
    pub order: IVec2,
    /// Whether columns are staggered, not rows.
    pub stagger_x: bool,
    /// Whether the odd ones are shifted, not the even ones.
    pub shifts_odd: bool,
    /// The length of a hexagon's straight sides, in pixels.
    pub hex_side: i32,
}

impl Grid {
    /// With Tiled's defaults: odd rows are shifted, and a hexagon's sides are half its height.
    pub fn plain(orientation: Orientation, tile: UVec2, rows: u32) -> Result<Self> {
        let hex_side = (tile.y / 2) as i32;
        Self::new(GridSettings {
            orientation,
            tile,
            rows,
            order: IVec2::ONE,
            stagger_x: false,
            shifts_odd: true,
            hex_side,
        })
    }

    pub fn new(settings: GridSettings) -> Result<Self> {
        let GridSettings { orientation, tile, rows, order, stagger_x, shifts_odd, hex_side } = settings;
        let staggered = matches!(orientation, Orientation::Staggered | Orientation::Hexagonal);
        let UVec2 { x: width, y: height } = tile;
        let least = if staggered { 2 } else { 1 };
        if width.min(height) < least || width.max(height) > Image::MAX_SIDE {
            let most = Image::MAX_SIDE;
            return Err(Error::new(format!("its cells are {width}×{height} pixels; a side must be {least} to {most}")));
        }
        // Tiled rounds staggered cells down to even sizes.
        let tile = ivec2(width as i32, height as i32) & if staggered { !1 } else { !0 };
        let length = if stagger_x { tile.x } else { tile.y };
        let side = if orientation == Orientation::Hexagonal { hex_side } else { 0 };
        if !(0..=Image::MAX_SIDE as i32).contains(&side) {
            return Err(Error::new(format!("a hexagon's side cannot be {side} pixels long")));
        }
        let slant = (length - side) / 2;
        Ok(Self {
            orientation,
            tile,
            order,
            origin_x: (u64::from(rows) * u64::from(width) / 2) as f32,
            stagger_x,
            shifted_parity: shifts_odd.into(),
            slant: slant as f32,
            pitch: if stagger_x { tile.with_x(slant + side) } else { tile.with_y(slant + side) }.as_vec2(),
        })
    }

    pub fn cell_bounds(&self, cell: IVec2) -> Rect {
        let (tile, at) = (self.tile.as_vec2(), cell.as_vec2());
        let corner = match self.orientation {
            Orientation::Orthogonal => at * tile,
            Orientation::Isometric => {
                vec2(at.x - at.y, at.x + at.y) * tile / 2.0 + vec2(self.origin_x - (self.tile.x / 2) as f32, 0.0)
            }
            _ if self.stagger_x => (at + vec2(0.0, self.shift(cell.x) as f32 / 2.0)) * self.pitch,
            _ => (at + vec2(self.shift(cell.y) as f32 / 2.0, 0.0)) * self.pitch,
        };
        Rect::from_corner(corner, tile)
    }

    /// The corners of a cell, in order around it.
    pub fn cell_corners(&self, cell: IVec2) -> Vec<Vec2> {
        let Rect { min, max } = self.cell_bounds(cell);
        let turn = |point: Vec2| if self.stagger_x { point.yx() } else { point };
        let Vec2 { x: width, y: height } = turn(max - min);
        // A diamond is a hexagon whose straight sides have no length.
        let (top, bottom) = match self.orientation {
            Orientation::Orthogonal => return vec![min, min.with_x(max.x), max, max.with_x(min.x)],
            Orientation::Isometric => (height / 2.0, height / 2.0),
            Orientation::Staggered | Orientation::Hexagonal => (self.slant, turn(self.pitch).y),
        };
        let middle = width / 2.0;
        let around = [(middle, 0.0), (width, top), (width, bottom), (middle, top + bottom), (0.0, bottom), (0.0, top)];
        let mut corners = around.map(|(x, y)| min + turn(vec2(x, y))).to_vec();
        corners.dedup();
        corners
    }

    /// The bottom left corner of a cell's box, on which its tile stands.
    pub fn anchor(&self, cell: IVec2) -> Vec2 {
        let bounds = self.cell_bounds(cell);
        vec2(bounds.min.x, bounds.max.y)
    }

    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        let tile = self.tile.as_vec2();
        match self.orientation {
            Orientation::Orthogonal => (point / tile).floor().as_ivec2(),
            Orientation::Isometric => {
                let scaled = (point - vec2(self.origin_x, 0.0)) / tile;
                vec2(scaled.y + scaled.x, scaled.y - scaled.x).floor().as_ivec2()
            }
            Orientation::Staggered | Orientation::Hexagonal => {
                // How much a cell would have to grow to hold the point: at most 1 for the right one.
                let growth = |cell: &IVec2| -> f32 {
                    let away = (point - self.cell_bounds(*cell).center()).abs();
                    let (away, half) = if self.stagger_x { (away.yx(), tile.yx() / 2.0) } else { (away, tile / 2.0) };
                    (away.x / half.x).max((away.y + self.slant * away.x / half.x) / half.y)
                };
                let guess = (point / self.pitch).floor().as_ivec2();
                let near = [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)].map(|back| guess.saturating_sub(back));
                near.into_iter().min_by(|a, b| growth(a).total_cmp(&growth(b))).unwrap_or(guess)
            }
        }
    }

    pub fn place(&self, cell: IVec2) -> Place {
        match self.orientation {
            Orientation::Orthogonal => (cell.y * self.order.y, cell.x * self.order.x),
            Orientation::Isometric => (cell.x + cell.y, cell.x),
            _ if self.stagger_x => (2 * cell.y + self.shift(cell.x), cell.x >> 1),
            _ => (cell.y, cell.x),
        }
    }

    pub fn cell(&self, (line, slot): Place) -> IVec2 {
        match self.orientation {
            Orientation::Orthogonal => ivec2(slot, line) * self.order,
            Orientation::Isometric => ivec2(slot, line - slot),
            _ if self.stagger_x => ivec2(2 * slot + self.shift(line), line >> 1),
            _ => ivec2(slot, line),
        }
    }

    /// How far an anchor moves in x from slot to slot, and in y from line to line.
    pub fn step(&self) -> Vec2 {
        match self.orientation {
            Orientation::Orthogonal => (self.tile * self.order).as_vec2(),
            Orientation::Isometric => self.tile.as_vec2() * vec2(1.0, 0.5),
            _ if self.stagger_x => self.pitch * vec2(2.0, 0.5),
            _ => self.pitch,
        }
    }

    /// From the units in which objects are saved to map pixels.
    pub fn projection(&self) -> Affine2 {
        if self.orientation != Orientation::Isometric {
            return Affine2::IDENTITY;
        }
        let across = self.tile.x as f32 / self.tile.y as f32 / 2.0;
        Affine2::from_cols(vec2(across, 0.5), vec2(-across, 0.5), vec2(self.origin_x, 0.0))
    }

    /// The box around `count` cells from `first`, whose column and row are even.
    pub fn frame(&self, (first, count): (IVec2, UVec2)) -> Rect {
        let tile = self.tile.as_vec2();
        let first = first.as_vec2();
        let count = count.as_vec2();
        let overhang = |cells: f32, length: f32| if cells > 1.0 { length / 2.0 } else { 0.0 };
        let (corner, size) = match self.orientation {
            Orientation::Orthogonal => (first * tile, count * tile),
            Orientation::Isometric => (
                (vec2(first.x - first.y - count.y, first.x + first.y) * tile / 2.0).trunc() + Vec2::X * self.origin_x,
                (count.element_sum() * tile / 2.0).trunc(),
            ),
            _ if self.stagger_x => {
                (first * self.pitch, count * self.pitch + vec2(self.slant, overhang(count.x, tile.y)))
            }
            _ => (first * self.pitch, count * self.pitch + vec2(overhang(count.y, tile.x), self.slant)),
        };
        Rect::from_corner(corner, size)
    }

    /// 1 for a row or column that is shifted, otherwise 0.
    fn shift(&self, index: i32) -> i32 {
        (index & 1 == self.shifted_parity).into()
    }
}
