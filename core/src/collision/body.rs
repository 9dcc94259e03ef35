//! Move-and-slide as a component, which a query can steer.

use glam::Vec2;

use super::collider::Collider;
use super::collisions::Collisions;
use super::slide::{Motion, Slide};
use crate::diagnostics::Diagnostics;
use crate::ecs::world::{Entity, World};

/// A component that moves its entity with [`move_and_slide`](Collisions::move_and_slide) at the end of
/// each tick. The entity needs a [`Transform`](crate::Transform) and a [`Collider`].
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
    slide: Slide,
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

impl Collisions {
    /// Moves each [`Body`] for `dt` seconds, in order of entity ids.
    pub(crate) fn move_bodies(&mut self, world: &mut World, dt: f32, diagnostics: &Diagnostics) {
        if dt == 0.0 {
            return;
        }
        if world.read::<&Body>().without::<Collider>().next().is_some() {
            diagnostics.report("a `Body` with no `Collider` cannot move");
        }
        let mut bodies: Vec<(Entity, Body)> = std::mem::take(&mut self.bodies);
        bodies.extend(world.read::<(Entity, &Body)>().map(|(entity, body)| (entity, *body)));
        bodies.sort_unstable_by_key(|&(entity, _)| entity);
        for (entity, body) in bodies.drain(..) {
            if !body.velocity.is_finite() {
                diagnostics
                    .report("a `Body` whose velocity is not finite does not move; was a zero vector normalised?");
            }
            let slide: Slide =
                self.move_and_slide(world, entity, Motion::new(body.velocity * dt).dropping(body.dropping));
            let moved = Body { velocity: slide.clip(body.velocity), slide, ..body };
            if let Some(mut stored) = world.get_mut::<Body>(entity).filter(|_| moved != body) {
                *stored = moved;
            }
        }
        self.bodies = bodies;
    }
}
