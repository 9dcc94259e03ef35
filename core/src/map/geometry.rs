//! The little geometry that tiles and objects share.

use glam::{Affine2, Mat2, Vec2};

use crate::math::rect::Rect;

/// A clockwise turn. Quarter turns are exact, so that turned rectangles stay axis-aligned.
pub(super) fn rotation(degrees: f32) -> Mat2 {
    let direction = Vec2::from_angle((degrees % 360.0).to_radians());
    let direction = if degrees % 90.0 == 0.0 { direction.round() } else { direction };
    Mat2::from_cols(direction, direction.perp())
}

/// Where `matrix` puts the corners of the unit square, in order around it.
pub(super) fn corners(matrix: Affine2) -> [Vec2; 4] {
    [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| matrix.transform_point2(corner))
}

/// The box around the unit square after `matrix`.
pub(super) fn box_of(matrix: Affine2) -> Rect {
    Rect::around(&corners(matrix))
}
