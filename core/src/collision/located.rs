//! Where an entity's collider is before a move, and putting it somewhere else.

use glam::Vec2;

use super::boxes::form::Form;
use super::collider::Collider;
use super::crowd::Crowd;
use super::hulls::probe::Probe;
use super::index::Index;
use super::piece::{Piece, Placement};
use crate::ecs::entity::Entity;
use crate::ecs::world::World;
use crate::math::transform::Transform;

pub(super) struct Located {
    /// Its form is around the origin.
    pub piece: Piece,
    pub center: Vec2,
    collider: Collider,
    placement: Placement,
}

impl Located {
    #[inline]
    pub fn of(world: &World, entity: Entity) -> Option<Self> {
        let collider = *world.get::<Collider>(entity)?;
        let placement = Placement::of(world, entity)?;
        let (shape, center) = placement.locate(&collider)?;
        Some(Self {
            piece: Piece::of(entity, &collider, shape, world.has::<Crowd>(entity)),
            center,
            collider,
            placement,
        })
    }

    pub fn form_at(&self, center: Vec2) -> Form {
        self.piece.form.moved(center)
    }

    pub fn probe<'a>(&self, index: &'a Index, world: &'a World) -> Option<Probe<'a>> {
        let piece = Piece { form: self.form_at(self.center), ..self.piece };
        Some(Probe::new(index, world, piece, self.placement.hull(&self.collider)?, self.center.as_dvec2()))
    }

    /// Moves the entity so that its collider's centre is at `end`, unless no position gives that.
    #[inline]
    pub fn put(&self, index: &mut Index, world: &mut World, end: Vec2) -> Option<()> {
        self.put_entity(world, end)?;
        // So that the next body to move in this tick meets this one where it now is.
        let hull = if self.piece.is_hull { self.placement.hull(&self.collider) } else { None };
        index.replace(Piece { form: self.form_at(end), ..self.piece }, hull.map(|hull| hull.moved(end.as_dvec2())));
        Some(())
    }

    /// The same, but leaves the index behind.
    #[inline]
    pub fn put_entity(&self, world: &mut World, end: Vec2) -> Option<()> {
        let entity = self.piece.entity;
        let old = world.get::<Transform>(entity)?.position;
        // The move is in the world, and a child's position is in its parent's space.
        let outer = world.lineage(entity).skip(1).find_map(|parent| world.global_transform(parent));
        let position = match outer {
            Some(outer) if outer.matrix2.determinant() == 0.0 => return None,
            Some(outer) => old + outer.matrix2.inverse() * (end - self.center),
            // From the end itself, since adding the difference could round it off a whole number.
            None => {
                let offset = self.placement.matrix.transform_vector2(self.collider.offset);
                Vec2::select(end.cmpeq(self.center), old, end - offset)
            }
        };
        if !position.is_finite() || !self.form_at(end).is_finite() {
            return None;
        }
        // A body at rest must not count as changed.
        if position != old {
            world.get_mut::<Transform>(entity)?.position = position;
        }
        Some(())
    }
}
