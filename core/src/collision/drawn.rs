//! The shapes of colliders, for the debugger to draw and for shadows.

use glam::{Affine2, Mat2, Vec2};

use super::ALL_LAYERS;
use super::collider::Collider;
use super::level::border::Border;
use super::level::static_colliders::StaticColliders;
use super::piece::Placement;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;
use crate::math::rect::Rect;

/// Everything within `radius` of a convex polygon, a segment or a point, in the world.
pub(crate) struct DrawnCollider {
    pub corners: Vec<Vec2>,
    pub radius: f32,
    pub sensor: bool,
    pub is_static: bool,
}

pub(crate) fn all(world: &World) -> impl Iterator<Item = DrawnCollider> {
    let single = world.read::<(Entity, &Collider)>().filter_map(|(entity, collider)| on(world, entity, collider));
    let levels = world.read::<(Entity, &StaticColliders)>().flat_map(|(entity, level)| {
        let matrix = world.global_transform(entity).unwrap_or_default();
        level.pieces().into_iter().map(move |(_, corners)| {
            let corners = corners.into_iter().map(|corner| matrix.transform_point2(corner)).collect();
            DrawnCollider { corners, radius: 0.0, sensor: false, is_static: true }
        })
    });
    single.chain(levels)
}

/// The shape that a collider would have on an entity.
pub(crate) fn on(world: &World, entity: Entity, collider: &Collider) -> Option<DrawnCollider> {
    let placement = Placement::of(world, entity)?;
    let hull = placement.hull(collider)?;
    let center = placement.matrix.transform_point2(collider.offset);
    let mut corners: Vec<Vec2> = hull.corners().iter().map(|corner| center + corner.as_vec2()).collect();
    corners.dedup();
    Some(DrawnCollider { corners, radius: hull.radius as f32, sensor: collider.sensor, is_static: false })
}

fn scale_of(matrix: Affine2) -> Vec2 {
    Vec2::new(matrix.matrix2.x_axis.length(), matrix.matrix2.y_axis.length())
}

/// Adds a collider's corners through `matrix`. `round` gives the directions for a radius.
pub(crate) fn contour<I: Iterator<Item = Vec2>>(
    collider: &Collider,
    matrix: Affine2,
    round: fn(f32) -> I,
    corners: &mut Vec<Vec2>,
) {
    let Some(hull) = (Placement { matrix, scale: scale_of(matrix) }).hull(collider) else { return };
    let center = matrix.transform_point2(collider.offset);
    let core = hull.corners().iter().map(|corner| center + corner.as_vec2());
    let radius = hull.radius as f32;
    if radius == 0.0 {
        return corners.extend(core);
    }
    let furthest = |way: Vec2| Some(core.clone().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)))? + way * radius);
    corners.extend(round(radius).filter_map(furthest));
}

/// Gives the edges around a level, through `matrix`, whose boxes `matter`. Each has the solid to the side of its `perp`.
pub(crate) fn border(
    level: &StaticColliders,
    mut matrix: Affine2,
    matters: impl Fn(Rect) -> bool,
    mut visit: impl FnMut([Vec2; 2]),
) {
    // Boxes do not turn.
    if !level.0.has_outlines && matrix.matrix2.x_axis.y != 0.0 {
        matrix.matrix2 = Mat2::from_diagonal(scale_of(matrix));
    }
    let is_mirrored = matrix.matrix2.determinant() < 0.0;
    let admits = |bounds: Rect| matters(bounds.transformed(matrix));
    level.0.leaves(ALL_LAYERS, Vec2::ZERO, admits, |leaf, _| {
        let Border { edges, tree } = leaf.border();
        tree.search(ALL_LAYERS, Vec2::ZERO, admits, |id| {
            let [from, to] = edges[id].map(|end| matrix.transform_point2(end));
            visit(if is_mirrored { [to, from] } else { [from, to] });
        });
    });
}
