//! The events that say what rigid bodies have met and left.

use std::ops::Deref;

use phosphor2d::collision::Contact;

/// The event sent when a collider of a rigid body meets another collider or enters a sensor. It dereferences to
/// the [`Contact`], which names the entities that have the colliders.
///
/// ```
/// # use {phosphor2d::prelude::*, phosphor2d_physics::RigidContactBegan};
/// # #[derive(Clone, Debug)] struct Vase;
/// fn shatter(world: &mut World) {
///     for hit in world.events::<RigidContactBegan>() {
///         if let Some((vase, _)) = hit.involving::<Vase>(world).filter(|_| hit.speed > 200.0) {
///             world.despawn(vase);
///         }
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RigidContactBegan {
    /// Which two met, and where.
    pub contact: Contact,
    /// How fast they were closing along the normal, in world units a second.
    pub speed: f32,
}

/// The event sent when the two part, or when one is despawned or loses its collider. It dereferences to the
/// [`Contact`] as it began.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RigidContactEnded(pub Contact);

impl Deref for RigidContactBegan {
    type Target = Contact;

    fn deref(&self) -> &Contact {
        &self.contact
    }
}

impl Deref for RigidContactEnded {
    type Target = Contact;

    fn deref(&self) -> &Contact {
        &self.0
    }
}
