//! One collider, placed in the world.

use glam::{Affine2, Vec2};

use super::boxes::form::Form;
use super::collider::Collider;
use super::hulls::hull::Hull;
use super::tree::Volume;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;
use crate::math::transform::Transform;

/// Shapes this close, in world units, are in contact. Without it, rounding would make the contact
/// of a resting body flicker.
pub(super) const CONTACT_MARGIN: f32 = 0.01;

/// One convex shape in world space: a collider, or one box or piece of static colliders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Piece {
    pub entity: Entity,
    pub part: Option<u32>,
    pub form: Form,
    pub layer: u32,
    pub mask: u32,
    pub sensor: bool,
    pub one_way: bool,
    /// Whether `form` is only the box around it, and the index has its real shape.
    pub is_hull: bool,
    pub in_crowd: bool,
}

impl Piece {
    #[inline]
    pub fn of(entity: Entity, collider: &Collider, form: Form, in_crowd: bool) -> Self {
        let Collider { layer, mask, sensor, one_way, .. } = *collider;
        Self { entity, part: None, form, layer, mask, sensor, one_way, is_hull: collider.shape.turns(), in_crowd }
    }

    /// Its extent, with the margin within which it has contacts.
    #[inline]
    pub fn volume(&self) -> Volume {
        Volume { bounds: self.form.bounds().grown(CONTACT_MARGIN), layer: self.layer, mask: self.mask }
    }

    /// Settles ties, so that no result depends on the order of a search.
    pub fn id(&self) -> (Entity, Option<u32>) {
        (self.entity, self.part)
    }

    /// Whether it can stop `body`, whose mask is left to the search.
    pub fn blocks(&self, body: &Piece, world: &World) -> bool {
        !self.sensor
            && self.mask & body.layer != 0
            && world.contains(self.entity)
            && world.lineage(self.entity).all(|member| member != body.entity)
    }
}

/// An entity's transform through its parents.
pub(super) struct Placement {
    pub matrix: Affine2,
    /// Multiplied apart from the matrix, so that rotation cannot disturb a size.
    pub scale: Vec2,
}

impl Placement {
    #[inline]
    pub fn root(transform: &Transform) -> Self {
        Self { matrix: transform.matrix(), scale: transform.scale }
    }

    pub fn of(world: &World, entity: Entity) -> Option<Self> {
        let scales = world.lineage(entity).filter_map(|member| Some(world.get::<Transform>(member)?.scale));
        Some(Self { matrix: world.global_transform(entity)?, scale: scales.product() })
    }

    /// The collider's shape around the origin, or the box around a hull, and where its centre is, if all is sound.
    #[inline(always)]
    pub fn locate(&self, collider: &Collider) -> Option<(Form, Vec2)> {
        let shape = collider.shape.form(self.scale).or_else(|| Some(Form::rect(self.hull(collider)?.bounds())))?;
        let center = self.matrix.transform_point2(collider.offset);
        shape.moved(center).is_finite().then_some((shape, center))
    }

    /// The collider's shape around the origin.
    #[inline(never)]
    pub fn hull(&self, collider: &Collider) -> Option<Hull> {
        collider.shape.hull(self.matrix.matrix2, self.scale)
    }
}
