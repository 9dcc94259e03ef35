//! Move-and-slide as a component, which a query can steer.

use glam::Vec2;

use super::slide::Slide;

/// A component that moves its entity with [`move_and_slide`](super::Collisions::move_and_slide) after each
/// tick's systems, and before the late ones. The entity needs a [`Transform`](crate::Transform) and a [`Collider`](super::Collider).
///
/// ```
/// # use phosphor2d::prelude::*;
/// fn run_and_jump(cx: &mut Context) {
///     for mut body in cx.world.query::<&mut Body>() {
///         body.velocity.x = cx.input.axis("x") * 120.0;
///         body.velocity.y += 900.0 * cx.time.dt();
///         if body.slide().on_floor() && cx.input.pressed("jump") {
///             body.velocity.y = -300.0;
///         }
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Body {
    /// In world units a second. A move takes away the part that points into what it met.
    pub velocity: Vec2,
    /// Whether it passes through one-way platforms.
    pub dropping: bool,
    pub(super) slide: Slide,
}

impl Body {
    /// A body that starts at this velocity. The default is at rest.
    pub fn new(velocity: Vec2) -> Self {
        Self { velocity, ..Self::default() }
    }

    /// What happened in its last move.
    pub fn slide(&self) -> Slide {
        self.slide
    }
}

crate::state_hash!(Body { velocity, dropping, slide });
