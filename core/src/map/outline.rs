//! The outline of a map's object.

use std::f32::consts::TAU;

use glam::{Affine2, Vec2};

use super::geometry::corners;
use super::object::{MapObject, ObjectShape};
use crate::collision::Outline;

/// A round shape becomes a polygon with this many corners, which strays from it by under 0.5% of its radius.
const ROUND_CORNERS: usize = 32;

/// The object's outline after `matrix`. A point and a text have none.
pub(super) fn outline_of(object: &MapObject, matrix: Affine2) -> Option<Outline> {
    let mut outline = match &object.shape {
        ObjectShape::Rectangle | ObjectShape::Tile => Outline::polygon(corners(object.frame)),
        ObjectShape::Ellipse => rounded(object.frame, Vec2::splat(0.5)),
        ObjectShape::Capsule => rounded(object.frame, object.size.min_element() / object.size / 2.0),
        ObjectShape::Polygon(points) => Outline::polygon(points.iter().copied()),
        ObjectShape::Polyline(points) => Outline::chain(points.iter().copied()),
        ObjectShape::Point | ObjectShape::Text(_) => return None,
    };
    outline.points.iter_mut().for_each(|point| *point = matrix.transform_point2(*point));
    Some(outline)
}

/// The unit square with its corners rounded off by these radii, after `frame`.
fn rounded(frame: Affine2, radii: Vec2) -> Outline {
    let steps = ROUND_CORNERS / 4;
    let mut quarter: Vec<Vec2> =
        (0..steps).map(|step| Vec2::from_angle(TAU * step as f32 / ROUND_CORNERS as f32)).collect();
    quarter.push(Vec2::Y);
    let mut points = Vec::new();
    // Quarter turns are exact, so neighbouring arcs of an ellipse end on the very same point.
    for turn in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let center = 0.5 + turn.rotate(Vec2::ONE) * (0.5 - radii);
        points.extend(quarter.iter().map(|&way| frame.transform_point2(center + turn.rotate(way) * radii)));
    }
    Outline::polygon(points)
}
