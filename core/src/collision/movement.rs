//! Moving entities: one at once, or every body in a tick.

use glam::Vec2;

use super::body::Body;
use super::collider::Collider;
use super::collisions::Collisions;
use super::index::{Piece, Placement};
use super::mover::Mover;
use super::slide::{Motion, Slide};
use crate::diagnostics::Diagnostics;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;
use crate::math::transform::Transform;

impl Collisions {
    /// Moves an entity's [`Transform`] as far as its [`Collider`] can go, sliding along what is in
    /// the way. The whole path is tested, so no speed is too high.
    ///
    /// A body that starts inside a solid is first put out by a short way. Sensors and the body's own
    /// descendants never block it. If the entity is gone, has no collider or transform, or is not
    /// finite, nothing happens. A motion that is not finite counts as none.
    ///
    /// ```
    /// # use phosphor2d::{Diagnostics, collision::*, prelude::*};
    /// # let (mut world, mut collisions) = (World::new(), Collisions::default());
    /// world.spawn((Transform::xy(0.0, 20.0), Collider::rect(vec2(400.0, 8.0))));
    /// let hero = world.spawn((Transform::IDENTITY, Collider::rect(vec2(8.0, 16.0))));
    /// collisions.update(&mut world, &Diagnostics::default());
    ///
    /// let velocity = vec2(120.0, 900.0);
    /// let slide = collisions.move_and_slide(&mut world, hero, velocity / 60.0);
    /// assert!(slide.on_floor());
    /// assert_eq!(slide.clip(velocity), vec2(120.0, 0.0));
    /// ```
    pub fn move_and_slide(&mut self, world: &mut World, entity: Entity, motion: impl Into<Motion>) -> Slide {
        self.slide_body(world, entity, motion.into()).unwrap_or_default()
    }

    fn slide_body(&mut self, world: &mut World, entity: Entity, motion: Motion) -> Option<Slide> {
        let collider = *world.get::<Collider>(entity)?;
        let placement = Placement::of(world, entity)?;
        let (shape, start) = placement.locate(&collider)?;
        let (end, slide) = Mover::new(&self.index, world, Piece::of(entity, &collider, shape), start).run(motion);

        let old = world.get::<Transform>(entity)?.position;
        // The move is in the world, and a child's position is in its parent's space.
        let outer = world.lineage(entity).skip(1).find_map(|parent| world.global_transform(parent));
        let position = match outer {
            Some(outer) if outer.matrix2.determinant() == 0.0 => return None,
            Some(outer) => old + outer.matrix2.inverse() * slide.moved,
            // From the end itself, since adding the difference could round it off a whole number.
            None => Vec2::select(end.cmpeq(start), old, end - placement.matrix.transform_vector2(collider.offset)),
        };
        if !position.is_finite() || !shape.moved(end).is_finite() {
            return None;
        }
        // A body at rest must not count as changed.
        if position != old {
            world.get_mut::<Transform>(entity)?.position = position;
        }
        // So that the next body to move in this tick meets this one where it now is.
        self.index.replace(Piece::of(entity, &collider, shape.moved(end)));
        Some(slide)
    }

    /// Moves each [`Body`] for `dt` seconds, in order of entity ids.
    pub(crate) fn move_bodies(&mut self, world: &mut World, dt: f32, diagnostics: &Diagnostics) {
        if dt == 0.0 {
            return;
        }
        if world.read::<&Body>().without::<Collider>().next().is_some() {
            diagnostics.report("a `Body` with no `Collider` cannot move");
        }
        let mut bodies = std::mem::take(&mut self.bodies);
        bodies.extend(world.read::<(Entity, &Body)>().map(|(entity, body)| (entity, *body)));
        // Bodies block each other, so the order matters, and must not depend on how the ECS stores them.
        bodies.sort_unstable_by_key(|&(entity, _)| entity);
        for (entity, body) in bodies.drain(..) {
            if !body.velocity.is_finite() {
                diagnostics
                    .report("a `Body` whose velocity is not finite does not move; was a zero vector normalised?");
            }
            let slide = self.move_and_slide(world, entity, Motion::new(body.velocity * dt).dropping(body.dropping));
            let moved = Body { velocity: slide.clip(body.velocity), slide, ..body };
            if let Some(mut stored) = world.get_mut::<Body>(entity).filter(|_| moved != body) {
                *stored = moved;
            }
        }
        self.bodies = bodies;
    }
}
