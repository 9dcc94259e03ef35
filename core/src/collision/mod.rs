//! Colliders, contacts, spatial queries and move-and-slide. There are no rigid-body dynamics.
//!
//! Give an entity a [`Transform`](crate::Transform) and a [`Collider`], or [`StaticColliders`] for
//! level geometry. [`Collisions`] then finds what touches, answers queries and moves bodies.
//!
//! ```
//! # use phosphor2d::{Diagnostics, prelude::*};
//! use phosphor2d::collision::{Collider, Collisions, ContactBegan};
//! # #[derive(Clone, Debug)] struct Player;
//! # #[derive(Clone, Debug)] struct Coin;
//!
//! let (mut world, mut collisions) = (World::new(), Collisions::default());
//! world.spawn((Player, Transform::xy(0.0, 0.0), Collider::rect(vec2(16.0, 24.0))));
//! world.spawn((Coin, Transform::xy(10.0, 0.0), Collider::circle(4.0).sensor()));
//! collisions.update(&mut world, &Diagnostics::default());
//!
//! for contact in world.events::<ContactBegan>() {
//!     if let Some((_player, coin)) = contact.between::<Player, Coin>(&world) {
//!         world.despawn(coin);
//!     }
//! }
//! assert_eq!(world.count::<Coin>(), 0);
//! ```

mod body;
mod collider;
mod collisions;
mod contact;
mod filter;
mod form;
mod index;
mod movement;
mod mover;
mod query;
mod slide;
mod static_colliders;
mod sweep;
mod tree;

pub use body::Body;
pub use collider::{Collider, ColliderShape};
pub use collisions::Collisions;
pub use contact::{Contact, ContactBegan, ContactEnded};
pub use filter::QueryFilter;
pub use query::Hit;
pub use slide::{Motion, Slide};
pub use static_colliders::StaticColliders;

/// The mask with every layer in it.
pub const ALL_LAYERS: u32 = u32::MAX;
