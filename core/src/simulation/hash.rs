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

/// The components and resources that a [`Plugin`](crate::Plugin) adds to the state hash.
///
/// Each counts only where there is one of it, so a game's replays go on playing when it gains a plugin that their
/// scenes do not use.
#[derive(Debug)]
pub struct HashedTypes {
    pub(super) components: Vec<Named<HashComponent>>,
    pub(super) resources: Vec<Named<HashResource>>,
}

/// With the name of the type that it hashes.
type Named<Function> = (&'static str, Function);
type HashComponent = fn(&World, &mut StateHasher);
type HashResource = fn(&Resources, &mut StateHasher);

impl HashedTypes {
    /// Adds a component.
    pub fn component<T: Component + StateHash>(&mut self) -> &mut Self {
        self.components.push((type_name::<T>(), |world, hasher| {
            if world.count::<T>() > 0 {
                component::<T>(world, hasher);
            }
        }));
        self
    }

    /// Adds a resource, in each world and in the shared state.
    pub fn resource<T: Component + StateHash>(&mut self) -> &mut Self {
        self.resources.push((type_name::<T>(), |resources, hasher| {
            if let Some(resource) = resources.get::<T>() {
                hasher.add(resource);
            }
        }));
        self
    }

    /// Adds a component whose absence is hashed too, as version 1 replays have it for a game's own.
    pub(crate) fn own_component<T: Component + StateHash>(&mut self) -> &mut Self {
        self.components.push((type_name::<T>(), component::<T>));
        self
    }

    /// The same for a resource.
    pub(crate) fn own_resource<T: Component + StateHash>(&mut self) {
        self.resources.push((type_name::<T>(), |resources, hasher| _ = hasher.add(&resources.get::<T>())));
    }

    pub(super) fn new() -> Self {
        let mut types = Self { components: vec![(type_name::<Entity>(), entities)], resources: Vec::new() };
        types.own_component::<Transform>().own_component::<Score>().own_component::<Lives>();
        types
    }

    pub(super) fn add_world(&self, world: &World, hasher: &mut StateHasher) {
        self.components.iter().for_each(|(_, hash)| hash(world, hasher));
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

fn entities(world: &World, hasher: &mut StateHasher) {
    let family = world.read::<(Entity, Option<&Parent>)>();
    hasher.add(&sum(family.map(|(entity, parent)| (entity, parent.map(|parent| parent.entity)))));
}

fn component<T: Component + StateHash>(world: &World, hasher: &mut StateHasher) {
    hasher.add(&sum(world.read::<(Entity, &T)>()));
}
