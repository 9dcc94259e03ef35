//! Two entities that touch, and the events that say so.

use std::ops::Deref;

use glam::{DVec2, Vec2};

use super::boxes::form::Gap;
use super::hulls::obstacle::Obstacle;
use super::index::Index;
use super::piece::{CONTACT_MARGIN, Piece};
use crate::ecs::Component;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;

/// Two entities whose shapes overlap or touch, to within 0.01 units.
///
/// A pair has one contact. With [`StaticColliders`](super::StaticColliders), it describes the
/// deepest shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// One entity. It is the lesser id, except in [`contacts_of`](super::Collisions::contacts_of).
    pub a: Entity,
    /// The other entity.
    pub b: Entity,
    /// The middle of the overlap, in world space.
    pub point: Vec2,
    /// The unit direction that takes `a` out of `b`.
    pub normal: Vec2,
    /// How far `a` must move along the normal to be clear. It is 0 when they only touch.
    pub depth: f32,
}

impl Contact {
    /// A contact that other code has found, such as a physics add-on.
    pub const fn new(a: Entity, b: Entity, point: Vec2, normal: Vec2, depth: f32) -> Self {
        Self { a, b, point, normal, depth }
    }

    /// The entity with an `A` and the one with a `B`, in that order, if this contact is between
    /// such a pair. A despawned entity has no components, so a spent bullet does not hit twice.
    pub fn between<A: Component, B: Component>(&self, world: &World) -> Option<(Entity, Entity)> {
        self.both_ways().find(|&(first, second)| world.has::<A>(first) && world.has::<B>(second))
    }

    /// The entity with an `A`, and then the other, which may have been despawned.
    pub fn involving<A: Component>(&self, world: &World) -> Option<(Entity, Entity)> {
        self.both_ways().find(|&(first, _)| world.has::<A>(first))
    }

    /// The entity that `entity` touches, if `entity` is one of the two.
    pub fn other(&self, entity: Entity) -> Option<Entity> {
        self.both_ways().find(|&(first, _)| first == entity).map(|(_, second)| second)
    }

    #[inline]
    fn both_ways(&self) -> impl Iterator<Item = (Entity, Entity)> {
        [(self.a, self.b), (self.b, self.a)].into_iter()
    }

    #[inline]
    pub(super) fn pair(&self) -> (Entity, Entity) {
        (self.a, self.b)
    }

    pub(super) fn flipped(&self) -> Self {
        Self { a: self.b, b: self.a, normal: Vec2::ZERO - self.normal, ..*self }
    }

    /// The contact of two pieces, if they touch and belong to different entities.
    pub(super) fn of(a: &Piece, b: &Piece) -> Option<Self> {
        let Gap { distance, normal } = b.form.inflated(&a.form).gap(Vec2::ZERO);
        (distance <= CONTACT_MARGIN && a.entity != b.entity).then(|| {
            let depth = if distance < 0.0 { -distance } else { 0.0 };
            // Adding zero clears the sign of a zero, on which platforms disagree.
            let point = b.form.point_facing(&a.form, normal) - normal * (depth / 2.0) + 0.0;
            Self { a: a.entity, b: b.entity, point, normal, depth }
        })
    }

    /// The same where either is a hull, and whether it is on an inner edge.
    #[inline(never)]
    pub(super) fn of_hulls(a: &Piece, b: &Piece, index: &Index) -> Option<(Self, bool)> {
        // Only a solid's inner edges count, so the piece of a level takes that side.
        if a.part.is_some() {
            return Self::of_hulls(b, a, index).map(|(contact, inner)| (contact.flipped(), inner));
        }
        let (body, solid) = (index.hull(a), index.hull(b));
        let found = Obstacle::new(&solid, &body).clearance(DVec2::ZERO);
        (found.distance <= CONTACT_MARGIN.into() && a.entity != b.entity).then(|| {
            let depth = found.depth.max(0.0);
            let point = (solid.point_facing(&body, found.normal) - found.normal * (depth / 2.0)).as_vec2() + 0.0;
            let normal = found.normal.as_vec2() + 0.0;
            (Self { a: a.entity, b: b.entity, point, normal, depth: depth as f32 + 0.0 }, found.inner)
        })
    }
}

/// The event sent when two entities come into contact. It dereferences to the [`Contact`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContactBegan(pub Contact);

/// The event sent when two entities part, or when one is despawned or loses its collider. It
/// dereferences to the [`Contact`] as it last was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContactEnded(pub Contact);

impl Deref for ContactBegan {
    type Target = Contact;

    fn deref(&self) -> &Contact {
        &self.0
    }
}

impl Deref for ContactEnded {
    type Target = Contact;

    fn deref(&self) -> &Contact {
        &self.0
    }
}

crate::state_hash!(Contact { a, b, point, normal, depth });
crate::state_hash!(ContactBegan(contact));
crate::state_hash!(ContactEnded(contact));
