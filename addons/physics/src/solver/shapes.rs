//! The engine's shapes as rapier's.

use std::collections::BTreeMap;

use phosphor2d::Vec2;
use phosphor2d::collision::{ColliderShape, StaticColliders};
use rapier2d::prelude::{Pose, SharedShape, Vector};

use super::space::{RANGE, is_in_range, to_rapier};

pub fn single(shape: ColliderShape, scale: Vec2) -> Result<SharedShape, String> {
    // What is round stays round, as it does for `cx.collisions`.
    let round = |radius: f32| Ok::<f32, String>(scaled(&[Vec2::splat(radius)], scale)?[0].abs().max_element());
    match shape {
        ColliderShape::Rect(size) | ColliderShape::RotatingRect(size) => {
            let half = scaled(&[size / 2.0], scale)?[0].abs();
            Ok(SharedShape::cuboid(half.x, half.y))
        }
        ColliderShape::Circle(radius) => Ok(SharedShape::ball(round(radius)?)),
        ColliderShape::Capsule(from, to, radius) => {
            let ends = scaled(&[from, to], scale)?;
            let radius = round(radius)?;
            Ok(if ends[0] == ends[1] {
                SharedShape::ball(radius)
            } else {
                SharedShape::capsule(ends[0], ends[1], radius)
            })
        }
        ColliderShape::Polygon(polygon) => match polygon.problem() {
            Some(problem) => Err(problem),
            None => convex(scaled(polygon.corners(), scale)?).ok_or_else(|| "it has no area".into()),
        },
        other => Err(format!("this version of the add-on does not know {other:?}")),
    }
}

/// Whether a wall is one-way, and its layers.
type Kind = (bool, u32);

/// One shape for each kind of wall in a level.
pub fn level(level: &StaticColliders, scale: Vec2) -> Result<Vec<(Kind, SharedShape)>, String> {
    let kinds: Vec<Kind> = level.iter().map(|(_, one_way, layer)| (one_way, layer)).collect();
    let mut groups: BTreeMap<Kind, Vec<(Pose, SharedShape)>> = BTreeMap::new();
    for (part, corners) in level.pieces() {
        if let Some(shape) = convex(scaled(&corners, scale)?) {
            groups.entry(kinds[part]).or_default().push((Pose::IDENTITY, shape));
        }
    }
    Ok(groups.into_iter().map(|(kind, pieces)| (kind, SharedShape::compound(pieces))).collect())
}

fn scaled(points: &[Vec2], scale: Vec2) -> Result<Vec<Vector>, String> {
    let points: Vec<Vector> = points.iter().map(|&point| to_rapier(point * scale)).collect();
    match is_in_range(points.iter().flat_map(Vector::to_array)) {
        true => Ok(points),
        false => Err(format!("its size is not {RANGE}")),
    }
}

/// The segment or the convex polygon with these corners, which may go round either way.
fn convex(mut corners: Vec<Vector>) -> Option<SharedShape> {
    corners.dedup();
    let first = *corners.first()?;
    let twice_the_area: f64 =
        corners.windows(2).map(|edge| (edge[0] - first).as_dvec2().perp_dot((edge[1] - first).as_dvec2())).sum();
    if twice_the_area == 0.0 {
        // A flat box is a wall all the same.
        let far = corners.iter().copied().max_by(|a, b| a.distance(first).total_cmp(&b.distance(first)))?;
        return (far != first).then(|| SharedShape::segment(first, far));
    }
    if twice_the_area < 0.0 {
        corners.reverse();
    }
    // The other constructor drops the corners of a thin sliver, which would leave a crack.
    SharedShape::convex_polyline_unmodified(corners)
}
