//! Bodies that walk.

use glam::Vec2;

/// A component that makes a [`Body`](super::Body), or a [`move_and_slide`](super::Collisions::move_and_slide), walk
/// instead of slide. The game still supplies gravity.
///
/// It stands still on a slope that it can climb, keeps to the ground over a crest, and pushes what is [`Pushable`].
///
/// ```
/// # use phosphor2d::collision::Character;
/// # use phosphor2d::prelude::*;
/// let hero = Character::new().step_height(4.0).corner_nudge(3.0);
/// World::new().spawn((Transform::IDENTITY, Collider::rect(vec2(10.0, 18.0)), Body::default(), hero));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Character {
    /// Against gravity: negative y by default. With zero, as in a top-down game, every surface is a wall.
    pub up: Vec2,
    /// The steepest floor, in radians. Anything steeper is a wall, down which it slides. The default is 50°.
    pub max_slope: f32,
    /// Whether its speed along a slope is the one asked for. By default its level speed is, so a slope is covered
    /// faster.
    pub keeps_speed: bool,
    /// The highest ledge that it walks up or down without a jump. The default is 0.
    pub step_height: f32,
    /// How far it is moved aside to clear a corner that it hits in the air, or from any side if it has no up. The
    /// default is 0.
    pub corner_nudge: f32,
}

impl Character {
    /// A character for a game that is seen from the side.
    pub const fn new() -> Self {
        Self { up: Vec2::NEG_Y, max_slope: 50f32.to_radians(), keeps_speed: false, step_height: 0.0, corner_nudge: 0.0 }
    }

    /// A character with no up.
    pub const fn top_down() -> Self {
        Self { up: Vec2::ZERO, ..Self::new() }
    }

    crate::setters::setters! {
        up: Vec2 => up,
        max_slope: f32 => max_slope,
        keeps_speed: bool => keeps_speed,
        step_height: f32 => step_height,
        corner_nudge: f32 => corner_nudge,
    }
}

impl Default for Character {
    fn default() -> Self {
        Self::new()
    }
}

/// A component that lets a [`Character`] push its entity's collider: a crate. The number is how fast it then moves,
/// from 0 to 1 times the pusher's speed. To fall as well, a crate needs a [`Body`](super::Body).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pushable(pub f32);

crate::state_hash!(Character { up, max_slope, keeps_speed, step_height, corner_nudge });
crate::state_hash!(Pushable(share));
