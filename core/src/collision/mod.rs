//! Colliders, contacts, spatial queries and move-and-slide. Rigid bodies are in `phosphor2d-physics`.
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

// There are two solvers. `movement` gives a box or a circle among boxes and circles to `boxes`, whose `f32` roundings
// released replays depend on. It gives characters, and every move near a slanted shape or a platform, to `hulls`, which
// works in `f64`.

mod body;
mod boxes;
mod carrying;
mod character;
mod collider;
mod collisions;
mod contact;
mod crowd;
pub(crate) mod drawn;
mod filter;
mod heaps;
mod hulls;
mod index;
mod level;
mod located;
mod movement;
mod piece;
mod platform;
mod polygon;
mod query;
mod shape;
mod slide;
mod tree;

pub use body::Body;
pub use character::{Character, Pushable};
pub use collider::Collider;
pub use collisions::Collisions;
pub use contact::{Contact, ContactBegan, ContactEnded};
pub use crowd::Crowd;
pub use filter::QueryFilter;
pub use level::outline::Outline;
pub use level::static_colliders::StaticColliders;
pub use platform::Platform;
pub use query::Hit;
pub use shape::{ColliderShape, ConvexPolygon};
pub use slide::{Motion, Slide};

/// The mask with every layer in it.
pub const ALL_LAYERS: u32 = u32::MAX;
