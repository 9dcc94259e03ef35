//! Hiding an entity.

use crate::canvas::shape::Shape;
use crate::canvas::sprite::Sprite;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;
use crate::text::Text;

/// A component that hides its entity and all the entity's descendants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hidden;

pub(super) fn hides_descendants(world: &World, entity: Entity) -> bool {
    world.has::<Hidden>(entity)
        || world.get::<Sprite>(entity).is_some_and(|sprite| !sprite.visible)
        || world.get::<Shape>(entity).is_some_and(|shape| !shape.visible)
        || world.get::<Text>(entity).is_some_and(|text| !text.visible)
}

pub(super) fn is_hidden(world: &World, entity: Entity) -> bool {
    world.has::<Hidden>(entity) || world.lineage(entity).skip(1).any(|ancestor| hides_descendants(world, ancestor))
}
