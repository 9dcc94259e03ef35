//! Solids that move.

use glam::{Affine2, DAffine2, Vec2};

use crate::ecs::entity::Entity;
use crate::ecs::world::World;

/// A component for a collider that the game moves, by its [`Transform`](crate::Transform), in `update` or an ordinary
/// system: a lift, a door or a piston. In the same tick, it carries each [`Body`](super::Body) that stands on it, and
/// pushes those in its way. A [`teleport`](crate::Transform::teleport) does neither.
///
/// ```
/// # use phosphor2d::collision::Platform;
/// # use phosphor2d::prelude::*;
/// World::new().spawn((Transform::IDENTITY, Collider::rect(vec2(48.0, 6.0)).one_way(), Platform::default()));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Platform {
    /// Where it was when bodies last moved.
    place: Option<Affine2>,
    /// How it had moved since the time before, and in how many seconds.
    change: Option<(DAffine2, f32)>,
}

impl Platform {
    /// Notes where the new ones are, so that their first move counts.
    pub(super) fn place_new(world: &mut World) {
        world.each::<(Entity, &mut Self)>(|(entity, mut platform), world| {
            if platform.place.is_none() {
                platform.place = world.global_transform(entity);
            }
        });
    }

    /// Notes where it is after `dt` seconds. Returns the map from its old place to that, if it has moved.
    pub(super) fn follow(&mut self, place: Option<Affine2>, teleported: bool, dt: f32) -> Option<DAffine2> {
        let before = std::mem::replace(&mut self.place, place);
        let moved = before.zip(place).filter(|(before, now)| before != now && !teleported);
        let change = moved.map(|(before, now)| match before.matrix2 == now.matrix2 {
            // Exactly, so that a rider does not drift.
            true => DAffine2::from_translation(now.translation.as_dvec2() - before.translation.as_dvec2()),
            false => now.as_daffine2() * before.as_daffine2().inverse(),
        });
        self.change = change.filter(DAffine2::is_finite).map(|change| (change, dt));
        self.change.map(|(change, _)| change)
    }

    /// How fast it moved at a point of the world, in the last tick.
    pub(super) fn velocity_at(&self, point: Vec2) -> Vec2 {
        let point = point.as_dvec2();
        self.change.map_or(Vec2::ZERO, |(change, dt)| (change.transform_point2(point) - point).as_vec2() / dt + 0.0)
    }
}
