//! Between the engine's vectors and rapier's, and which numbers rapier is given.

use phosphor2d::{Transform, Vec2, math, vec2};
use rapier2d::prelude::{Pose, Rotation, Vector};

/// Squares and products of anything up to this stay far from overflow.
const LIMIT: f32 = 1e7;
/// The same, for messages.
pub const RANGE: &str = "finite and within ±10,000,000";

pub fn is_in_range(values: impl IntoIterator<Item = f32>) -> bool {
    values.into_iter().all(|value| value.abs() <= LIMIT)
}

pub fn is_placeable(transform: &Transform) -> bool {
    let Transform { position, rotation, scale, .. } = *transform;
    is_in_range([position.x, position.y, rotation, scale.x, scale.y])
}

pub fn to_rapier(vector: Vec2) -> Vector {
    Vector::new(vector.x, vector.y)
}

/// Adding zero clears the sign of a zero, on which platforms disagree.
pub fn from_rapier(vector: Vector) -> Vec2 {
    vec2(vector.x, vector.y) + 0.0
}

pub fn pose(position: Vec2, rotation: f32) -> Pose {
    Pose::from_parts(to_rapier(position), Rotation::from_cos_sin_unchecked(math::cos(rotation), math::sin(rotation)))
}

pub fn angle(rotation: &Rotation) -> f32 {
    math::atan2(rotation.sin() + 0.0, rotation.cos())
}
