//! The instances that are drawn.

use glam::{Affine2, Vec2};

use crate::color::Color;
use crate::math::rect::{Rect, Region};

/// A parallelogram, or one triangle of a mesh. Both share a layout, so shapes never break a batch.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Quad {
    /// The corner at which the source's top left texel is drawn.
    pub origin: Vec2,
    /// The two edges from `origin`. For a triangle, its other two corners.
    pub axes: [Vec2; 2],
    /// x, y, width and height in texels. With no width there is no texture, and a height then marks
    /// a triangle.
    pub source: [u16; 4],
    /// Premultiplied. Additive blending is an alpha of 0.
    pub tint: [u8; 4],
    /// Replaces the texel's colour, by its alpha.
    pub flash: Color,
}

/// An untextured particle. It is a quad in 16 bytes, since what many particles cost is moving their bytes.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Square {
    pub center: Vec2,
    pub side: f32,
    /// As a quad's.
    pub tint: [u8; 4],
}

impl Square {
    /// The same square, showing `source`.
    #[inline(always)]
    pub fn quad(self, source: Region) -> Quad {
        let axes = [Vec2::new(self.side, 0.0), Vec2::new(0.0, self.side)];
        Quad { origin: self.center - self.side * 0.5, axes, ..Quad::new(Affine2::IDENTITY, source, self.tint) }
    }
}

impl Quad {
    /// The unit square through `matrix`.
    #[inline]
    pub fn new(matrix: Affine2, source: Region, tint: [u8; 4]) -> Self {
        Self {
            origin: matrix.translation,
            axes: [matrix.matrix2.x_axis, matrix.matrix2.y_axis],
            source: [source.x, source.y, source.width, source.height],
            tint,
            flash: Color::TRANSPARENT,
        }
    }

    /// `rect` through `matrix`.
    #[inline]
    pub fn from_rect(rect: Rect, matrix: Affine2, source: Region, tint: [u8; 4]) -> Self {
        Self {
            origin: matrix.transform_point2(rect.min),
            axes: [matrix.matrix2.x_axis * rect.size().x, matrix.matrix2.y_axis * rect.size().y],
            ..Self::new(matrix, source, tint)
        }
    }

    pub fn triangle([a, b, c]: [Vec2; 3], tint: [u8; 4]) -> Self {
        Self { origin: a, axes: [b, c], source: [0, 0, 0, 1], tint, flash: Color::TRANSPARENT }
    }

    /// A triangle with a tint for each corner. The second is in `flash`, and the third in the source's x and y.
    pub fn shaded_triangle(corners: [Vec2; 3], [first, second, third]: [[u8; 4]; 3]) -> Self {
        let [low, high]: [u16; 2] = bytemuck::cast(third);
        Self { source: [low, high, 0, 2], flash: bytemuck::cast(second), ..Self::triangle(corners, first) }
    }

    pub fn corner_tints(&self) -> Option<[[u8; 4]; 3]> {
        let [low, high, 0, 2] = self.source else { return None };
        Some([self.tint, bytemuck::cast(self.flash), bytemuck::cast([low, high])])
    }

    #[inline]
    pub fn is_textured(&self) -> bool {
        self.source[2] != 0
    }

    pub fn is_triangle(&self) -> bool {
        self.source[2] == 0 && self.source[3] != 0
    }

    /// The box around a parallelogram.
    #[inline]
    pub fn bounds(&self) -> Rect {
        let [across, down] = self.axes;
        Rect::from_center(self.origin + (across + down) * 0.5, across.abs() + down.abs())
    }
}
