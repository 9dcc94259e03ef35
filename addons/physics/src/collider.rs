//! A shape, and what it is made of.

use phosphor2d::collision::Collider;
use phosphor2d::{Vec2, state_hash};

/// A component that gives a shape to the [`RigidBody`](crate::RigidBody) on its entity or on its topmost ancestor.
/// With no such body it is a wall or a sensor, which only the game moves.
///
/// Every shape turns with its entity, a `rect` too. Only rigid bodies meet it: to let characters stand on it and
/// `cx.collisions` find it, give the entity a plain `Collider` as well.
///
/// ```
/// # use {phosphor2d::prelude::*, phosphor2d_physics::RigidCollider};
/// let ball = RigidCollider::circle(6.0).bounce(0.8);
/// let goal = RigidCollider::new(Collider::rect(vec2(20.0, 60.0)).sensor());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RigidCollider {
    /// Its shape, offset and layers, and whether it is a sensor or one-way.
    pub collider: Collider,
    /// Its mass for each square world unit. The default is 1.
    pub density: f32,
    /// 0 is ice, and the default is 0.5. Of two that touch, the lesser counts.
    pub friction: f32,
    /// The share of its speed that it keeps in a bounce. The default is 0. Of two that touch, the greater counts.
    pub bounce: f32,
}

impl RigidCollider {
    /// With the shape and the settings of any plain collider.
    pub const fn new(collider: Collider) -> Self {
        Self { collider, density: 1.0, friction: 0.5, bounce: 0.0 }
    }

    /// A solid box of this width and height.
    pub const fn rect(size: Vec2) -> Self {
        Self::new(Collider::rotating_rect(size))
    }

    /// A solid circle.
    pub const fn circle(radius: f32) -> Self {
        Self::new(Collider::circle(radius))
    }

    /// With `density` set.
    pub const fn density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// With `friction` set.
    pub const fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// With `bounce` set.
    pub const fn bounce(self, bounce: f32) -> Self {
        Self { bounce, ..self }
    }
}

state_hash!(RigidCollider { collider, density, friction, bounce });
