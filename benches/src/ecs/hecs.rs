//! hecs's side. It tracks no changes, and `query_mut` and `view_mut` skip its borrow checks.

use hecs::{Entity, World};
use phosphor2d::Vec2;

use super::components::{DT, Position, Shield, Velocity, spawn_mixed, uniform};
use super::subject::{Stores, Subject};

#[derive(Default)]
pub struct Hecs(World);

impl Hecs {
    #[inline(never)]
    pub fn sum_by_view(&mut self, ids: &[Entity]) -> u64 {
        let view = self.0.view_mut::<&Position>();
        ids.iter().map(|&id| view.get(id).unwrap().0.x as i32 as u64).sum()
    }
}

impl Subject for Hecs {
    const NAME: &'static str = "hecs";
    type Id = Entity;

    fn spawn_uniform(&mut self, number: usize) -> Entity {
        self.0.spawn(uniform(number))
    }

    fn spawn_mixed(&mut self, number: usize) -> Entity {
        spawn_mixed!(self.0, number)
    }

    fn despawn(&mut self, id: Entity) {
        self.0.despawn(id).unwrap();
    }

    #[inline(never)]
    fn advance(&mut self) {
        for (position, velocity) in self.0.query_mut::<(&mut Position, &Velocity)>() {
            position.0 += velocity.0 * DT;
        }
    }

    #[inline(never)]
    fn advance_for_each(&mut self) {
        self.0
            .query_mut::<(&mut Position, &Velocity)>()
            .into_iter()
            .for_each(|(position, velocity)| position.0 += velocity.0 * DT);
    }

    #[inline(never)]
    fn sum_by_get(&mut self, ids: &[Entity]) -> u64 {
        ids.iter().map(|&id| self.0.get::<&Position>(id).unwrap().0.x as i32 as u64).sum()
    }

    fn positions(&mut self) -> Vec<Vec2> {
        self.0.query_mut::<&Position>().into_iter().map(|position| position.0).collect()
    }

    fn changes(&mut self) -> Option<usize> {
        None
    }
}

impl Stores<Shield> for Hecs {
    fn add(&mut self, id: Entity, component: Shield) {
        self.0.insert_one(id, component).unwrap();
    }

    fn remove(&mut self, id: Entity) {
        self.0.remove_one::<Shield>(id).unwrap();
    }

    fn holders(&mut self) -> usize {
        self.0.query_mut::<&Shield>().into_iter().count()
    }
}
