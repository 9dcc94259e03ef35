//! The hash of a whole simulation.

use crate::ecs::Component;
use crate::ecs::entity::Entity;
use crate::ecs::resources::Resources;
use crate::ecs::world::World;
use crate::engine::Engine;
use crate::hash::{StateHash, StateHasher};
use crate::math::transform::Transform;
use crate::ui::hud::{Lives, Score};

/// The components and resources that are part of the state hash, for a [`Plugin`](crate::Plugin) to add to.
#[derive(Debug)]
pub struct HashedTypes {
    components: Vec<fn(&World) -> u64>,
    resources: Vec<fn(&Resources, &mut StateHasher)>,
}

impl HashedTypes {
    /// As [`Engine::hash_component`](crate::Engine::hash_component).
    pub fn component<T: Component + StateHash>(&mut self) -> &mut Self {
        self.components.push(component::<T>);
        self
    }

    /// As [`Engine::hash_resource`](crate::Engine::hash_resource).
    pub fn resource<T: Component + StateHash>(&mut self) -> &mut Self {
        self.resources.push(|resources, hasher| _ = hasher.add(&resources.get::<T>()));
        self
    }

    pub(crate) fn new() -> Self {
        Self {
            components: vec![entities, component::<Transform>, component::<Score>, component::<Lives>],
            resources: Vec::new(),
        }
    }
}

/// Entities' hashes are summed, so the result does not depend on how the ECS stores them.
fn sum(values: impl Iterator<Item = impl StateHash>) -> u64 {
    values.fold(0, |sum, value| sum.wrapping_add(StateHasher::default().add(&value).finish()))
}

fn entities(world: &World) -> u64 {
    sum(world.read::<Entity>().map(|entity| (entity, world.parent(entity))))
}

fn component<T: Component + StateHash>(world: &World) -> u64 {
    sum(world.read::<(Entity, &T)>())
}

/// The state hash.
impl Engine {
    /// Adds a game's own component to the state hash.
    pub fn hash_component<T: Component + StateHash>(mut self) -> Self {
        self.hashed.component::<T>();
        self
    }

    /// Adds a game's own resource to the state hash, in each world and in the shared state.
    pub fn hash_resource<T: Component + StateHash>(mut self) -> Self {
        self.hashed.resource::<T>();
        self
    }

    /// A hash that is the same on every backend, build and platform for the same seed and inputs.
    ///
    /// It covers the tick, the random numbers, the scene stack with each scene's clock, entities and
    /// their parents, [`Transform`], [`Score`] and [`Lives`], and whatever the game has added.
    pub fn state_hash(&self) -> u64 {
        let (global, mut hasher) = (&self.simulation.global, StateHasher::default());
        hasher.add(&global.tick).add(&global.rng).add(&self.simulation.stack.len());
        self.hashed.resources.iter().for_each(|hash| hash(&global.shared, &mut hasher));
        for state in &self.simulation.stack {
            state.scene.hash_fields(hasher.add(state.scene.scene_name()).add(&state.time));
            self.hashed.components.iter().for_each(|hash| _ = hasher.add(&hash(&state.world)));
            self.hashed.resources.iter().for_each(|hash| hash(state.world.resources(), &mut hasher));
        }
        hasher.finish()
    }
}
