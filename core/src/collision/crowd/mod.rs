//! Bodies that are one of many.

mod cells;
pub(super) mod index;
mod movement;
pub(super) mod separation;

/// A component that makes a [`Body`](super::Body) one of a crowd, of which there can be many thousands.
///
/// Members do not block each other and have no contacts with each other. Instead they keep apart softly, as circles,
/// and wait behind those in their way. To everything else, a member is an ordinary body: it never enters a wall.
///
/// ```
/// # use phosphor2d::collision::Crowd;
/// # use phosphor2d::prelude::*;
/// # let mut world = World::new();
/// for _ in 0..2000 {
///     world.spawn((Transform::xy(100.0, 100.0), Collider::circle(4.0), Body::default(), Crowd::new()));
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crowd {}

impl Crowd {
    /// The component.
    pub const fn new() -> Self {
        Self {}
    }
}

crate::state_hash!(Crowd {});
