//! phosphor2d's side, through its public API.

use phosphor2d::ecs::Untracked;
use phosphor2d::{Entity, Vec2, World};

use super::components::{DT, Position, Shield, Velocity, spawn_mixed, uniform};
use super::subject::{Stores, Subject};

#[derive(Default)]
pub struct Ours(World);

impl Ours {
    #[inline(never)]
    pub fn advance_untracked(&mut self) {
        self.0.run(|world| {
            for (position, velocity) in world.query::<(Untracked<Position>, &Velocity)>() {
                position.0 += velocity.0 * DT;
            }
        });
    }

    #[inline(never)]
    pub fn sum_by_lookup(&mut self, ids: &[Entity]) -> u64 {
        let positions = self.0.lookup::<Position>();
        ids.iter().map(|&id| positions.get(id).unwrap().0.x as i32 as u64).sum()
    }

    #[inline(never)]
    pub fn advance_slices(&mut self) {
        self.0.run(|world| {
            for (positions, velocities) in world.query::<(&mut Position, &Velocity)>().slices() {
                for (position, velocity) in positions.iter_mut().zip(velocities) {
                    position.0 += velocity.0 * DT;
                }
            }
        });
    }
}

impl Subject for Ours {
    const NAME: &'static str = "phosphor2d";
    type Id = Entity;

    fn spawn_uniform(&mut self, number: usize) -> Entity {
        self.0.spawn(uniform(number))
    }

    fn spawn_mixed(&mut self, number: usize) -> Entity {
        spawn_mixed!(self.0, number)
    }

    fn despawn(&mut self, id: Entity) {
        self.0.despawn(id);
    }

    #[inline(never)]
    fn advance(&mut self) {
        self.0.run(|world| {
            for (mut position, velocity) in world.query::<(&mut Position, &Velocity)>() {
                position.0 += velocity.0 * DT;
            }
        });
    }

    #[inline(never)]
    fn advance_for_each(&mut self) {
        self.0.run(|world| {
            world
                .query::<(&mut Position, &Velocity)>()
                .for_each(|(mut position, velocity)| position.0 += velocity.0 * DT);
        });
    }

    #[inline(never)]
    fn sum_by_get(&mut self, ids: &[Entity]) -> u64 {
        ids.iter().map(|&id| self.0.get::<Position>(id).unwrap().0.x as i32 as u64).sum()
    }

    fn positions(&mut self) -> Vec<Vec2> {
        self.0.read::<&Position>().map(|position| position.0).collect()
    }

    fn changes(&mut self) -> Option<usize> {
        Some(self.0.run(|world| world.read::<Entity>().changed::<Position>().count()))
    }
}

impl Stores<Shield> for Ours {
    fn add(&mut self, id: Entity, component: Shield) {
        self.0.insert(id, component);
    }

    fn remove(&mut self, id: Entity) {
        self.0.remove::<Shield>(id);
    }

    fn holders(&mut self) -> usize {
        self.0.count::<Shield>()
    }
}
