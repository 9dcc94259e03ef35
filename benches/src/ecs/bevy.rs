//! bevy_ecs's side. Its query is built once and kept, as a system's would be.

use bevy_ecs::prelude::{Changed, Component, Entity, QueryState, World};
use phosphor2d::Vec2;

use super::components::{DT, Position, Velocity, spawn_mixed, uniform};
use super::subject::{Stores, Subject};

/// A shield in the storage that bevy_ecs offers for components that come and go.
#[derive(Component, Default)]
#[component(storage = "SparseSet")]
pub struct SparseShield {
    _strength: u32,
}

pub struct Bevy {
    world: World,
    movers: QueryState<(&'static mut Position, &'static Velocity)>,
}

impl Default for Bevy {
    fn default() -> Self {
        let mut world = World::new();
        Self { movers: world.query(), world }
    }
}

impl Bevy {
    #[inline(never)]
    pub fn advance_slices(&mut self) {
        for (mut positions, velocities) in self.movers.contiguous_iter_mut(&mut self.world).unwrap() {
            for (position, velocity) in positions.iter_mut().zip(velocities) {
                position.0 += velocity.0 * DT;
            }
        }
    }
}

impl Subject for Bevy {
    const NAME: &'static str = "bevy_ecs";
    type Id = Entity;

    fn spawn_uniform(&mut self, number: usize) -> Entity {
        self.world.spawn(uniform(number)).id()
    }

    fn spawn_mixed(&mut self, number: usize) -> Entity {
        spawn_mixed!(self.world, number, id)
    }

    fn despawn(&mut self, id: Entity) {
        self.world.despawn(id);
    }

    #[inline(never)]
    fn advance(&mut self) {
        for (mut position, velocity) in self.movers.iter_mut(&mut self.world) {
            position.0 += velocity.0 * DT;
        }
    }

    #[inline(never)]
    fn advance_for_each(&mut self) {
        self.movers.iter_mut(&mut self.world).for_each(|(mut position, velocity)| position.0 += velocity.0 * DT);
    }

    #[inline(never)]
    fn sum_by_get(&mut self, ids: &[Entity]) -> u64 {
        ids.iter().map(|&id| self.world.get::<Position>(id).unwrap().0.x as i32 as u64).sum()
    }

    fn positions(&mut self) -> Vec<Vec2> {
        self.world.query::<&Position>().iter(&self.world).map(|position| position.0).collect()
    }

    fn changes(&mut self) -> Option<usize> {
        let changes: usize = self.world.query_filtered::<Entity, Changed<Position>>().iter(&self.world).count();
        self.world.clear_trackers();
        Some(changes)
    }
}

impl<C: Component> Stores<C> for Bevy {
    fn add(&mut self, id: Entity, component: C) {
        self.world.entity_mut(id).insert(component);
    }

    fn remove(&mut self, id: Entity) {
        self.world.entity_mut(id).remove::<C>();
    }

    fn holders(&mut self) -> usize {
        // An app does this every frame. Without it, the log of removals would grow without end.
        self.world.clear_trackers();
        self.world.query::<&C>().iter(&self.world).count()
    }
}
