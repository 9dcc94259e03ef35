//! The state that a snapshot holds.

use super::global::Global;
use super::hash::HashedTypes;
use super::scene_state::SceneState;
use crate::assets::Loaded;
use crate::error::short_name;
use crate::hash::StateHasher;

/// Up to twice this many entities, every tick is hashed.
const ENTITY_STEP: usize = 1000;

/// A copy of all that a tick can change.
#[derive(Clone)]
pub(crate) struct StateCopy {
    pub state: State,
    pub assets: Loaded,
}

impl StateCopy {
    pub fn tick(&self) -> u64 {
        self.state.global.tick
    }
}

#[derive(Clone)]
pub(crate) struct State {
    /// From the bottom up.
    pub stack: Vec<SceneState>,
    pub global: Global,
    /// Whether the scenes' `destroy` has run. They stay on the stack, so that they can still be read.
    pub destroyed: bool,
}

impl State {
    /// Replays hold this number, so what goes into it, and in which order, is part of their format.
    pub(super) fn hash(&self, types: &HashedTypes) -> u64 {
        let mut hasher = StateHasher::default();
        hasher.add(&self.global.tick).add(&self.global.rng).add(&self.stack.len());
        types.add_resources(&self.global.shared, &mut hasher);
        for entry in &self.stack {
            hasher.add(entry.scene.scene_name()).add(&entry.time);
            entry.scene.hash_fields(&mut hasher);
            entry.maps.hash(&mut hasher);
            types.add_world(&entry.world, &mut hasher);
        }
        hasher.finish()
    }

    /// Fills `row` with a short hash of each part of what [`hash`](Self::hash) covers. A large world gives zeros in
    /// most ticks. Replays hold these too, so the parts and the rule are in `docs/formats.md`.
    pub(super) fn hash_parts(&self, types: &HashedTypes, row: &mut Vec<u16>) {
        row.clear();
        let period = ((self.entities() / ENTITY_STEP) as u64).pow(2).max(1);
        if period >= 60 || !self.global.tick.is_multiple_of(period) {
            return row.resize(2 + types.components.len() + types.resources.len(), 0);
        }
        let mut part = |fill: &dyn Fn(&mut StateHasher)| {
            let mut hasher = StateHasher::default();
            fill(&mut hasher);
            let is_absent = hasher.finish() == StateHasher::default().finish();
            row.push(if is_absent { 0 } else { hasher.finish() as u16 });
        };
        part(&|hasher| _ = hasher.add(&self.global.rng));
        part(&|hasher| {
            for entry in &self.stack {
                entry.scene.hash_fields(hasher.add(entry.scene.scene_name()).add(&entry.time));
                entry.maps.hash(hasher);
            }
        });
        for (_, hash) in &types.components {
            part(&|hasher| self.stack.iter().for_each(|entry| hash(&entry.world, hasher)));
        }
        for (_, hash) in &types.resources {
            part(&|hasher| {
                hash(&self.global.shared, hasher);
                self.stack.iter().for_each(|entry| hash(entry.world.resources(), hasher));
            });
        }
    }

    /// Words for each part of [`hash_parts`](Self::hash_parts).
    pub(super) fn part_names(&self, types: &HashedTypes) -> Vec<String> {
        let scene = format!("the scene `{}`", self.scene_names().last().unwrap_or(&""));
        let components = types.components[1..].iter().map(|(name, _)| format!("the component `{}`", short_name(name)));
        let resources = types.resources.iter().map(|(name, _)| format!("the resource `{}`", short_name(name)));
        let first = ["the random numbers".to_owned(), scene, "which entities there are".to_owned()];
        first.into_iter().chain(components).chain(resources).collect()
    }

    /// The number of entities in all scenes.
    pub fn entities(&self) -> usize {
        self.stack.iter().map(|entry| entry.world.len()).sum()
    }

    pub fn scene_names(&self) -> Vec<&str> {
        self.stack.iter().map(|entry| entry.scene.scene_name()).collect()
    }
}
