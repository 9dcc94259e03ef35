//! Parents and children.

use glam::Affine2;

use super::change::Mut;
use super::entity::Entity;
use super::links::{Children, Parent};
use super::world::World;
use crate::error::{Error, Result};
use crate::math::transform::Transform;

/// Parents and children. A child's [`Transform`] is relative to its parent's, it is hidden when its
/// parent is, and it is despawned with it.
impl World {
    /// Spawns an entity as a child of `parent`.
    ///
    /// # Errors
    /// If the parent is gone. Nothing is spawned then.
    pub fn spawn_child(&mut self, parent: Entity, bundle: impl super::Bundle) -> Result<Entity> {
        self.require_alive(parent)?;
        let child = self.spawn(bundle);
        self.attach(child, parent);
        Ok(child)
    }

    /// Makes `child` a child of `parent`, instead of any parent that it had.
    ///
    /// # Errors
    /// If either is gone, or if `child` would become its own ancestor. Nothing changes then.
    pub fn set_parent(&mut self, child: Entity, parent: Entity) -> Result {
        self.require_alive(child)?;
        self.require_alive(parent)?;
        // What has no children is nobody's ancestor, which spares a long chain the walk.
        let reach = if self.has::<Children>(child) { usize::MAX } else { 1 };
        if self.lineage(parent).take(reach).any(|ancestor| ancestor == child) {
            return Err(Error::new(format!("{parent:?} cannot be the parent of {child:?}: that would make a cycle")));
        }
        self.remove_parent(child);
        self.attach(child, parent);
        Ok(())
    }

    /// Detaches `child`, and returns the parent that it had. Its transform is left as it is.
    pub fn remove_parent(&mut self, child: Entity) -> Option<Entity> {
        let Parent { entity, number } = self.remove(child)?;
        self.get_mut::<Children>(entity)?.remove(number);
        Some(entity)
    }

    /// The parent of `entity`.
    pub fn parent(&self, entity: Entity) -> Option<Entity> {
        self.get::<Parent>(entity).map(|parent| parent.entity)
    }

    /// The children of `entity`, in the order that they were attached.
    pub fn children(&self, entity: Entity) -> &[Entity] {
        self.get::<Children>(entity).map_or(&[], Children::as_slice)
    }

    /// The matrix from the entity's own space to the world, through all its ancestors. Its
    /// `translation` is the entity's place in the world. `None` if the entity has no [`Transform`].
    pub fn global_transform(&self, entity: Entity) -> Option<Affine2> {
        let transforms = self.lineage(entity).skip(1).filter_map(|ancestor| self.get::<Transform>(ancestor));
        Some(transforms.fold(self.get::<Transform>(entity)?.matrix(), |matrix, outer| outer.matrix() * matrix))
    }

    /// The entity, its parent, and so on upwards.
    pub(crate) fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(Some(entity), |&entity| self.parent(entity))
    }

    #[cold]
    pub(super) fn despawn_family(&mut self, root: Entity) {
        if let Some(&Parent { entity, number }) = self.get(root)
            && let Some(mut siblings) = self.get_mut::<Children>(entity)
        {
            siblings.remove(number);
        }
        // A loop, as a deep chain would overflow the stack. A childless entity allocates nothing.
        let mut doomed: Vec<Entity> = Vec::new();
        let mut next = Some(root);
        while let Some(entity) = next {
            doomed.extend_from_slice(self.children(entity));
            self.despawn_alone(entity);
            next = doomed.pop();
        }
    }

    fn attach(&mut self, child: Entity, parent: Entity) {
        let mut first = Children::default();
        let is_first = !self.has::<Children>(parent);
        let number = self.get_mut::<Children>(parent).map_or(&mut first, Mut::into_inner).push(child);
        // The order in which the two change tables decides the order of queries.
        self.insert(child, Parent { entity: parent, number });
        if is_first {
            self.insert(parent, first);
        }
    }

    fn require_alive(&self, entity: Entity) -> Result {
        if self.contains(entity) { Ok(()) } else { Err(Error::new(format!("{entity:?} has been despawned"))) }
    }
}
