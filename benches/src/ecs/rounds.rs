//! The work itself, written once for every ECS, with the checks that it was done.

use std::hint::black_box;

use phosphor2d::{Rng, Vec2};

use super::components::{DT, VELOCITY, start};
use super::subject::{Stores, Subject};
use crate::{Side, timed};

pub const ENTITIES: usize = 100_000;
/// One pass is too short to time well.
pub const PASSES: usize = 20;
/// How many times a random quarter of a mixed world is despawned and spawned again.
const CHURNS: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Population {
    /// Every entity has the same four components.
    Uniform,
    /// Eight interleaved kinds, half of which move.
    Mixed,
}

impl Population {
    fn spawn_all<S: Subject>(self, subject: &mut S, ids: &mut Vec<S::Id>) {
        match self {
            Self::Uniform => ids.extend((0..ENTITIES).map(|number| subject.spawn_uniform(black_box(number)))),
            Self::Mixed => ids.extend((0..ENTITIES).map(|number| subject.spawn_mixed(black_box(number)))),
        }
    }

    /// A full world, after churn if it is mixed, and its ids by number.
    fn build<S: Subject>(self) -> (S, Vec<S::Id>) {
        let mut subject = S::default();
        let mut ids = Vec::with_capacity(ENTITIES);
        self.spawn_all(&mut subject, &mut ids);
        if self == Self::Mixed {
            let mut rng = Rng::new(1);
            let mut numbers: Vec<usize> = (0..ENTITIES).collect();
            for _ in 0..CHURNS {
                rng.shuffle(&mut numbers);
                let churned = &numbers[..ENTITIES / 4];
                churned.iter().for_each(|&number| subject.despawn(ids[number]));
                churned.iter().for_each(|&number| ids[number] = subject.spawn_mixed(number));
            }
        }
        (subject, ids)
    }

    /// The same after one pass, so that change stamps exist and must move with their rows.
    fn build_and_play<S: Subject>(self) -> (S, Vec<S::Id>) {
        let (mut subject, ids): (S, Vec<S::Id>) = self.build();
        subject.changes();
        subject.advance();
        (subject, ids)
    }

    fn moves(self, number: usize) -> bool {
        self == Self::Uniform || number.is_multiple_of(2)
    }

    /// Panics unless there is every entity, each where `passes` passes leave it.
    fn check<S: Subject>(self, subject: &mut S, passes: usize) {
        let travelled = VELOCITY * DT * passes as f32;
        let mut seen = vec![false; ENTITIES];
        for position in subject.positions() {
            let number = (position.x - if position.y == 0.0 { 0.0 } else { travelled.x }) as usize;
            let expected = start(number).0 + if self.moves(number) { travelled } else { Vec2::ZERO };
            assert_eq!(position, expected, "{} misplaced an entity", S::NAME);
            seen[number] = true;
        }
        assert!(seen.iter().all(|&seen| seen), "{} lost an entity", S::NAME);
    }
}

fn shuffled<T>(mut ids: Vec<T>) -> Vec<T> {
    Rng::new(2).shuffle(&mut ids);
    ids
}

pub fn iterate<S: Subject>(population: Population, advance: fn(&mut S)) -> Side {
    /// Past this, `f32` would no longer add the steps exactly.
    const MAX_PASSES: usize = 1 << 22;
    let movers = (0..ENTITIES).filter(|&number| population.moves(number)).count();
    let mut subject: S = population.build().0;
    let mut passes: usize = 0;
    Side::new(S::NAME, move || {
        if passes > MAX_PASSES {
            subject = population.build().0;
            passes = 0;
        }
        subject.changes();
        let time = timed(|| (0..PASSES).for_each(|_| advance(black_box(&mut subject))));
        passes += PASSES;
        population.check(&mut subject, passes);
        assert!(subject.changes().is_none_or(|changes| changes == movers), "{} did not track changes", S::NAME);
        time
    })
}

/// Into a new world, so that growing the storage counts.
pub fn spawn<S: Subject>(population: Population) -> Side {
    let mut ids: Vec<S::Id> = Vec::with_capacity(ENTITIES);
    Side::new(S::NAME, move || {
        let mut subject = S::default();
        ids.clear();
        let time = timed(|| population.spawn_all(&mut subject, &mut ids));
        population.check(&mut subject, 0);
        time
    })
}

/// An item is one addition and one removal.
pub fn add_remove<S: Stores<C>, C: Default>(population: Population) -> Side {
    let (mut subject, ids): (S, Vec<S::Id>) = population.build_and_play();
    Side::new(S::NAME, move || {
        let adding = timed(|| ids.iter().for_each(|&id| subject.add(id, black_box(C::default()))));
        assert_eq!(subject.holders(), ENTITIES, "{} did not add", S::NAME);
        let removing = timed(|| ids.iter().for_each(|&id| subject.remove(id)));
        assert_eq!(subject.holders(), 0, "{} did not remove", S::NAME);
        population.check(&mut subject, 1);
        adding + removing
    })
}

pub fn get<S: Subject>(population: Population, sum: fn(&mut S, &[S::Id]) -> u64) -> Side {
    let (mut subject, ids) = population.build();
    let ids = shuffled(ids);
    Side::new(S::NAME, move || {
        let mut total: u64 = 0;
        let time = timed(|| total = sum(black_box(&mut subject), &ids));
        assert_eq!(total, (0..ENTITIES as u64).sum::<u64>(), "{} read wrong values", S::NAME);
        time
    })
}

pub fn despawn<S: Subject>(population: Population) -> Side {
    Side::new(S::NAME, move || {
        let (mut subject, ids): (S, Vec<S::Id>) = population.build_and_play();
        population.check(&mut subject, 1);
        let ids = shuffled(ids);
        let time = timed(|| ids.iter().for_each(|&id| subject.despawn(id)));
        assert!(subject.positions().is_empty(), "{} did not despawn", S::NAME);
        time
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ecs::ours::Ours;
    use crate::ecs::{mixed_workloads, workloads};

    #[test]
    fn every_side_of_every_workload_passes_its_checks() {
        for workload in workloads().into_iter().chain(mixed_workloads()) {
            for mut side in (workload.sides)() {
                assert!(side.round() > std::time::Duration::ZERO, "{} on {}", side.name, workload.name);
            }
        }
    }

    #[test]
    #[should_panic(expected = "misplaced an entity")]
    fn a_side_that_skips_the_work_is_caught() {
        iterate::<Ours>(Population::Mixed, |_| {}).round();
    }
}
