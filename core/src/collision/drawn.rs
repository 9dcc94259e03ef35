//! The shapes of colliders, for the debugger to draw.

use glam::Vec2;

use super::collider::Collider;
use super::piece::Placement;
use super::static_colliders::StaticColliders;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;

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
