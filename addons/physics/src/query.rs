//! Questions about rigid bodies. They see the world as of the last step, without what was despawned since.

use phosphor2d::{Entity, Vec2, World};
use rapier2d::prelude::{Collider, ColliderHandle, QueryFilter, Ray};

use crate::collider::RigidCollider;
use crate::solver::Solver;
use crate::solver::space::{from_rapier, is_in_range, to_rapier};

/// What a [`ray`] met, or what is [`nearest`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RigidHit {
    /// The entity that has the collider.
    pub entity: Entity,
    /// Where, in world space.
    pub point: Vec2,
    /// The unit direction out of the surface. It is zero if the query starts inside.
    pub normal: Vec2,
    /// How far from where the query starts, in world units.
    pub distance: f32,
}

/// The rigid body that has a solid collider at `point`, on a layer in `mask`. Of several, it is the one with the least id.
pub fn body_at(world: &World, point: Vec2, mask: u32) -> Option<Entity> {
    let solver = world.resources().get::<Solver>().filter(|_| is_in_range(point.to_array()))?;
    let admits = |handle: ColliderHandle, collider: &Collider| admits(solver, world, handle, collider, mask);
    let there = solver.rapier.intersect_point(to_rapier(point), QueryFilter::only_dynamic().predicate(&admits));
    let root = |part: Entity| std::iter::successors(Some(part), |&member| world.parent(member)).last();
    there.filter_map(|(handle, _)| root(solver.colliders.entity_of(handle)?)).min()
}

/// The solid [`RigidCollider`] that is nearest to `point`, within `reach` and on a layer in `mask`, whether it has a body
/// or not: what a finger meant to touch.
pub fn nearest(world: &World, point: Vec2, reach: f32, mask: u32) -> Option<RigidHit> {
    let solver = world.resources().get::<Solver>().filter(|_| is_in_range([point.x, point.y, reach]))?;
    let admits = |handle: ColliderHandle, collider: &Collider| {
        admits(solver, world, handle, collider, mask)
            && solver.colliders.entity_of(handle).is_some_and(|entity| world.has::<RigidCollider>(entity))
    };
    let (handle, found) =
        solver.rapier.project_point(to_rapier(point), reach, true, QueryFilter::new().predicate(&admits))?;
    let touched = from_rapier(found.point);
    let (normal, distance) = ((point - touched).normalize_or_zero(), point.distance(touched));
    (distance <= reach).then_some(RigidHit {
        entity: solver.colliders.entity_of(handle)?,
        point: touched,
        normal,
        distance,
    })
}

/// The first solid collider of a rigid body on the line from `from` to `to`, on a layer in `mask`. For walls, ask
/// `cx.collisions`.
pub fn ray(world: &World, from: Vec2, to: Vec2, mask: u32) -> Option<RigidHit> {
    let solver = world.resources().get::<Solver>().filter(|_| is_in_range([from.x, from.y, to.x, to.y]))?;
    let admits = |handle: ColliderHandle, collider: &Collider| admits(solver, world, handle, collider, mask);
    let direction = (to - from).try_normalize()?;
    let ray = Ray::new(to_rapier(from), to_rapier(direction));
    let filter = QueryFilter::only_dynamic().predicate(&admits);
    let (handle, hit) = solver.rapier.cast_ray_and_get_normal(&ray, from.distance(to), true, filter)?;
    let distance = hit.time_of_impact;
    let normal = if distance > 0.0 { from_rapier(hit.normal) } else { Vec2::ZERO };
    Some(RigidHit { entity: solver.colliders.entity_of(handle)?, point: from + direction * distance, normal, distance })
}

/// Whether a contact between the colliders of these two entities has begun, and not ended.
pub fn touching(world: &World, a: Entity, b: Entity) -> bool {
    world.contains(a) && world.contains(b) && world.resources().get().is_some_and(|it: &Solver| it.contacts.has(a, b))
}

fn admits(solver: &Solver, world: &World, handle: ColliderHandle, collider: &Collider, mask: u32) -> bool {
    !collider.is_sensor()
        && collider.collision_groups().memberships.bits() & mask != 0
        && solver.colliders.entity_of(handle).is_some_and(|entity| world.contains(entity))
}
