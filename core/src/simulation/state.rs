//! The state that a snapshot holds.

use super::global::Global;
use super::hash::HashedTypes;
use super::scene_state::SceneState;
use crate::hash::StateHasher;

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
            types.add_world(&entry.world, &mut hasher);
        }
        hasher.finish()
    }

    /// The number of entities in all scenes.
    pub fn entities(&self) -> usize {
        self.stack.iter().map(|entry| entry.world.len()).sum()
    }

    pub fn scene_names(&self) -> Vec<&str> {
        self.stack.iter().map(|entry| entry.scene.scene_name()).collect()
    }
}
