//! Rigid bodies for phosphor2d: things that tumble, stack, bounce and hang from joints.
//!
//! Add the [`Physics`] plugin, and give an entity a `Transform`, a [`RigidBody`] and a [`RigidCollider`]. Every
//! other collider, a map's too, is a wall to it. All of it is simulation state, so it rewinds and replays.
//!
//! ```
//! use phosphor2d::{prelude::*, testing::Harness};
//! use phosphor2d_physics::{Physics, RigidBody, RigidCollider};
//!
//! #[derive(Clone, Debug)]
//! struct Yard;
//!
//! impl Scene for Yard {
//!     fn init(&mut self, cx: &mut Context) -> Result {
//!         cx.world.spawn((Transform::xy(0.0, 110.0), Collider::rect(vec2(400.0, 20.0))));
//!         cx.world.spawn((Transform::IDENTITY, RigidBody::new(), RigidCollider::circle(8.0).bounce(0.3)));
//!         Ok(())
//!     }
//! }
//!
//! let mut play = Harness::new(|_| Ok(Engine::new(Config::default(), Yard).with_plugin(Physics::new(vec2(0.0, 600.0)))));
//! let ball = play.step_seconds(3.0).entity::<RigidBody>();
//! assert_eq!(play.get::<Transform>(ball).position.round(), vec2(0.0, 92.0));
//! ```

mod body;
mod collider;
mod contact;
mod joint;

mod solver;

mod outlines;
mod plugin;
mod query;

pub use body::{Force, Gravity, RigidBody};
pub use collider::RigidCollider;
pub use contact::{RigidContactBegan, RigidContactEnded};
pub use joint::{Hinge, JointEnd, Rope, Spring};
pub use plugin::Physics;
pub use query::{RigidHit, body_at, nearest, ray, touching};
