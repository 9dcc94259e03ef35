//! Which types the state hash covers.

use std::any::type_name;

use crate::ecs::Component;
use crate::ecs::entity::Entity;
use crate::ecs::links::Parent;
use crate::ecs::resources::Resources;
use crate::ecs::world::World;
use crate::hash::{StateHash, StateHasher};
use crate::math::transform::Transform;
use crate::ui::hud::{Lives, Score};

/// The components and resources that are part of the state hash, for a [`Plugin`](crate::Plugin) to add to.
#[derive(Debug)]
pub struct HashedTypes {
    pub(super) components: Vec<Named<HashComponent>>,
    pub(super) resources: Vec<Named<HashResource>>,
}

/// With the name of the type that it hashes.
type Named<Function> = (&'static str, Function);
type HashComponent = fn(&World) -> u64;
type HashResource = fn(&Resources, &mut StateHasher);

impl HashedTypes {
    /// As [`Engine::hash_component`](crate::Engine::hash_component).
    pub fn component<T: Component + StateHash>(&mut self) -> &mut Self {
        self.components.push((type_name::<T>(), component::<T>));
        self
    }

    /// As [`Engine::hash_resource`](crate::Engine::hash_resource).
    pub fn resource<T: Component + StateHash>(&mut self) -> &mut Self {
        self.resources.push((type_name::<T>(), |resources, hasher| _ = hasher.add(&resources.get::<T>())));
        self
    }

    pub(super) fn new() -> Self {
        let mut types = Self { components: vec![(type_name::<Entity>(), entities)], resources: Vec::new() };
        types.component::<Transform>().component::<Score>().component::<Lives>();
        types
    }

    pub(super) fn add_world(&self, world: &World, hasher: &mut StateHasher) {
        self.components.iter().for_each(|(_, hash)| _ = hasher.add(&hash(world)));
        self.add_resources(world.resources(), hasher);
    }

    pub(super) fn add_resources(&self, resources: &Resources, hasher: &mut StateHasher) {
        self.resources.iter().for_each(|(_, hash)| hash(resources, hasher));
    }
}

/// Entities' hashes are summed, so the result does not depend on how the ECS stores them.
fn sum(values: impl Iterator<Item = impl StateHash>) -> u64 {
    values.fold(0, |sum, value| sum.wrapping_add(StateHasher::default().add(&value).finish()))
}

fn entities(world: &World) -> u64 {
    sum(world.read::<(Entity, Option<&Parent>)>().map(|(entity, parent)| (entity, parent.map(|parent| parent.entity))))
}

fn component<T: Component + StateHash>(world: &World) -> u64 {
    sum(world.read::<(Entity, &T)>())
}
