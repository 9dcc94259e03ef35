//! Where children are shown, through all their ancestors.

use std::cell::RefCell;

use glam::Affine2;
use rustc_hash::FxHashMap;

use super::hidden::hides_descendants;
use super::previous::PreviousTransforms;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;

/// A child with up to this many ancestors multiplies them in from the nearest outwards, as gameplay does. Further
/// down, that would make a chain cost the square of its length.
const SHALLOW: usize = 32;

/// What one frame has found out about the entities that are deep in a hierarchy.
#[derive(Debug, Default)]
pub(super) struct Ancestry {
    /// The matrix to the world of each one's children, unless they are hidden.
    deep: RefCell<FxHashMap<Entity, Option<Affine2>>>,
    path: RefCell<Vec<Entity>>,
}

impl Ancestry {
    pub fn begin_frame(&mut self) {
        self.deep.get_mut().clear();
    }

    /// The matrix to the world of a child whose own is `own`. None if an ancestor is hidden.
    pub fn through(
        &self,
        world: &World,
        earlier: &PreviousTransforms,
        alpha: f32,
        parent: Entity,
        own: Affine2,
    ) -> Option<Affine2> {
        let shown = |ancestor: Entity| earlier.shown(world, ancestor, alpha).map(|transform| transform.matrix());
        let deep = &mut *self.deep.borrow_mut();
        let path = &mut *self.path.borrow_mut();
        path.clear();
        path.extend(world.lineage(parent).take_while(|ancestor| !deep.contains_key(ancestor)));
        let known = path.last().map_or(Some(parent), |&outermost| world.parent(outermost));
        if known.is_none() && path.len() <= SHALLOW {
            return path.iter().try_fold(own, |matrix, &ancestor| {
                (!hides_descendants(world, ancestor)).then(|| shown(ancestor).map_or(matrix, |outer| outer * matrix))
            });
        }
        let mut outer = known.map_or(Some(Affine2::IDENTITY), |known| deep[&known]);
        for (depth, &ancestor) in path.iter().rev().enumerate() {
            outer = outer.filter(|_| !hides_descendants(world, ancestor));
            outer = outer.map(|outer| shown(ancestor).map_or(outer, |inner| outer * inner));
            if known.is_some() || depth >= SHALLOW {
                deep.insert(ancestor, outer);
            }
        }
        Some(outer? * own)
    }
}
