//! Contacts that do not count: those at the seams of a level, and those from the wrong side of a one-way platform.

use rapier2d::prelude::{
    ActiveHooks, Collider, ColliderBuilder, ContactModificationContext, PhysicsHooks, SolverContact, Vector,
};

/// The `user_data` of a one-way collider.
const ONE_WAY: u128 = 1;
/// The steepest one-way surface that holds a body, in radians.
const ONE_WAY_SLOPE: f32 = 1.0;
/// A contact is at a seam if its surface slopes against it by more than this.
const SEAM_SLOPE: f32 = 0.02;
/// The same once a body has sunk in. A tilted box whose low corner is just over a seam has nothing else to hold it.
const DEEP_SEAM_SLOPE: f32 = 1.0;

/// Lets [`Surfaces`] see the contacts of a collider that needs it.
pub fn mark(builder: ColliderBuilder, one_way: bool) -> ColliderBuilder {
    if one_way || builder.shape.as_compound().is_some() {
        builder.active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS).user_data(if one_way { ONE_WAY } else { 0 })
    } else {
        builder
    }
}

pub struct Surfaces {
    /// How far apart two shapes can be, and still have a contact.
    pub skin: f32,
}

impl PhysicsHooks for Surfaces {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let [first, second] = [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
        if let Some(manifold) = context.rigid_mut() {
            // It points from the first to the second.
            let normal = *manifold.normal;
            manifold.solver_contacts.retain(|contact: &mut SolverContact| {
                let slope = if contact.dist < -self.skin / 2.0 { DEEP_SEAM_SLOPE } else { SEAM_SLOPE };
                !self.is_seam(first, contact.anchor1, normal, slope)
                    && !self.is_seam(second, contact.anchor2, -normal, slope)
            });
        }
        let up = if first.user_data == ONE_WAY { Vector::NEG_Y } else { Vector::Y };
        if [first, second].iter().any(|collider| collider.user_data == ONE_WAY) {
            context.update_as_oneway_platform(first.rotation().inverse_transform_vector(up), ONE_WAY_SLOPE);
        }
    }
}

impl Surfaces {
    /// Whether a contact is with the corner of a piece, where the surface goes on over the next piece. rapier has a
    /// cure only for pieces that share whole edges, which those of a tile map seldom do.
    fn is_seam(&self, level: &Collider, point: Vector, normal: Vector, slope: f32) -> bool {
        let is_solid = |point: Vector| level.shape().contains_point(level.position(), point);
        let along = normal.perp() * self.skin;
        let out = normal * (self.skin * slope);
        // On a true surface, the solid cannot rise above the contact on one side and fall away below it on the other.
        let is_askew = |side: Vector| is_solid(point + side + out) && !is_solid(point - side - out);
        level.shape().as_compound().is_some() && (is_askew(along) || is_askew(-along))
    }
}
