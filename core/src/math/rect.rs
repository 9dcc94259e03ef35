//! Rectangles in continuous space and on the pixel grid.

use glam::{Affine2, UVec2, Vec2, uvec2, vec2};

/// An axis-aligned rectangle. `min` is the top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// The smallest box around `points`.
    pub(crate) fn around(points: &[Vec2]) -> Self {
        points.iter().map(|&point| Self { min: point, max: point }).reduce(|a, b| a.union(b)).unwrap_or_default()
    }

    /// A rectangle from its top left corner and its size.
    #[inline]
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: vec2(x, y), max: vec2(x + width, y + height) }
    }

    /// A rectangle from its top left corner and its size, as vectors.
    #[inline]
    pub fn from_corner(corner: Vec2, size: Vec2) -> Self {
        Self { min: corner, max: corner + size }
    }

    /// A rectangle from its centre and its size.
    #[inline]
    pub fn from_center(center: Vec2, size: Vec2) -> Self {
        Self { min: center - size / 2.0, max: center + size / 2.0 }
    }

    /// Width and height.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    #[inline]
    pub fn center(&self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Whether `point` is inside. The right and bottom edges are outside.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    /// Whether the two share any area. Rectangles that only touch do not.
    #[inline]
    pub fn overlaps(&self, other: Rect) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// The nearest point that is inside or on the edge.
    #[inline]
    pub fn clamp(&self, point: Vec2) -> Vec2 {
        point.max(self.min).min(self.max)
    }

    /// The rectangle with each side moved outwards, or inwards for a negative `margin`.
    #[inline]
    pub fn grown(&self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The rectangle moved by `offset`.
    #[inline]
    pub fn moved(&self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The smallest rectangle that holds both.
    #[inline]
    pub fn union(&self, other: Rect) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The area that both share, which has no size if they do not overlap.
    pub fn intersection(&self, other: Rect) -> Self {
        let min = self.min.max(other.min);
        Self { min, max: self.max.min(other.max).max(min) }
    }

    /// The axis-aligned box around this rectangle after `matrix`.
    #[inline]
    pub fn transformed(&self, matrix: Affine2) -> Self {
        Self::from_center(matrix.transform_point2(self.center()), matrix.matrix2.abs() * self.size())
    }

    #[inline]
    pub(crate) fn is_finite(&self) -> bool {
        self.min.is_finite() && self.max.is_finite()
    }
}

/// A rectangle of whole pixels: part of an image, a texture or a window.
///
/// Values above 65,535 are clamped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Region {
    pub(crate) x: u16,
    pub(crate) y: u16,
    pub(crate) width: u16,
    pub(crate) height: u16,
}

impl Region {
    /// A region from its top left pixel and its size.
    #[inline]
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        const fn narrow(value: u32) -> u16 {
            if value > u16::MAX as u32 { u16::MAX } else { value as u16 }
        }
        Self { x: narrow(x), y: narrow(y), width: narrow(width), height: narrow(height) }
    }

    /// The cell at `column` and `row` of a sheet whose cells all have one size.
    #[inline]
    pub const fn cell(column: u32, row: u32, width: u32, height: u32) -> Self {
        Self::new(column.saturating_mul(width), row.saturating_mul(height), width, height)
    }

    /// The top left pixel.
    #[inline]
    pub fn corner(&self) -> UVec2 {
        uvec2(self.x.into(), self.y.into())
    }

    /// Width and height.
    #[inline]
    pub fn size(&self) -> UVec2 {
        uvec2(self.width.into(), self.height.into())
    }

    #[inline]
    pub(crate) fn from_corner(corner: UVec2, size: UVec2) -> Self {
        Self::new(corner.x, corner.y, size.x, size.y)
    }

    /// The pixels whose centres lie inside `rect`.
    pub(crate) fn covering(rect: Rect) -> Self {
        let min = rect.min.round().as_uvec2();
        Self::from_corner(min, rect.max.round().as_uvec2().saturating_sub(min))
    }

    pub(crate) fn to_rect(self) -> Rect {
        Rect::from_corner(self.corner().as_vec2(), self.size().as_vec2())
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.width == 0 || self.height == 0
    }

    #[inline]
    pub(crate) fn fits_in(&self, size: UVec2) -> bool {
        (self.corner() + self.size()).cmple(size).all()
    }
}
