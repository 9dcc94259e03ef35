//! Move-and-slide as a component, which a query can steer.

use glam::Vec2;

use super::slide::{Motion, Slide};
use crate::diagnostics::Diagnostics;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;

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

    /// The move that it wants to make.
    #[inline]
    pub(super) fn motion(&self, dt: f32, diagnostics: &Diagnostics) -> Motion {
        if !self.velocity.is_finite() {
            diagnostics.report("a `Body` whose velocity is not finite does not move; was a zero vector normalised?");
        }
        Motion::new(self.velocity * dt).dropping(self.dropping)
    }

    /// Gives `entity` this body as a move has left it. One at rest does not count as changed.
    #[inline]
    pub(super) fn after(self, slide: Slide, world: &mut World, entity: Entity) {
        let moved = Self { velocity: slide.clip(self.velocity), slide, ..self };
        if let Some(mut stored) = world.get_mut::<Self>(entity).filter(|_| moved != self) {
            *stored = moved;
        }
    }
}

crate::state_hash!(Body { velocity, dropping, slide });
