//! What flies through everything, and what lasts only a while: shots, sparks and floating words.

use glam::Vec2;

use crate::ecs::entity::Entity;
use crate::ecs::world::World;
use crate::math::transform::Transform;

/// A component that moves its entity's [`Transform`] in a straight line, in units a second. Nothing stops it, though a
/// collider on it has contacts. For what walls should stop, use a [`Body`](crate::collision::Body).
///
/// ```
/// # use phosphor2d::prelude::*;
/// # use phosphor2d::{Lifetime, Velocity};
/// # let mut world = World::new();
/// world.spawn((Transform::xy(40.0, 90.0), Text::new("+100"), Velocity(vec2(0.0, -20.0)), Lifetime(0.8)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Velocity(pub Vec2);

/// A component with the seconds that are left, on the scene's clock, until its entity is despawned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lifetime(pub f32);

crate::state_hash!(Velocity(velocity));
crate::state_hash!(Lifetime(seconds));

pub(crate) fn update(world: &mut World, dt: f32) {
    if dt == 0.0 {
        return;
    }
    if world.count::<Velocity>() > 0 {
        world.query::<(&mut Transform, &Velocity)>().for_each(|(mut at, velocity)| at.position += velocity.0 * dt);
    }
    if world.count::<Lifetime>() > 0 {
        let commands = world.commands();
        for (entity, mut left) in world.query::<(Entity, &mut Lifetime)>() {
            left.0 -= dt;
            // Half a tick, so that the rounding of the sum does not add a whole one.
            if left.0 < dt / 2.0 {
                commands.despawn(entity);
            }
        }
        world.apply_deferred();
    }
}
