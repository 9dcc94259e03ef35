//! Where an entity is.

use glam::{Affine2, Mat2, Vec2, vec2};

use super::{fast_sin_cos, lerp_angle};

/// An entity's position, rotation and scale, relative to its parent if it has one.
///
/// The origin is top left and y points down. Drawing blends from the previous tick's transform to
/// this one, so motion is smooth at any frame rate.
///
/// ```
/// # use phosphor2d::prelude::*;
/// let transform = Transform::at(vec2(40.0, 30.0)).scaled(2.0);
/// assert_eq!(transform.matrix().transform_point2(Vec2::X), vec2(42.0, 30.0));
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Transform {
    /// In world units.
    pub position: Vec2,
    /// In radians, clockwise on screen.
    pub rotation: f32,
    /// 1 is the natural size; a negative value mirrors.
    pub scale: Vec2,
    /// Set by `teleport`, and cleared when the next tick starts.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) teleported: bool,
}

impl Transform {
    /// At the origin, unrotated and unscaled.
    pub const IDENTITY: Self = Self::at(Vec2::ZERO);

    /// At `position`, unrotated and unscaled.
    pub const fn at(position: Vec2) -> Self {
        Self { position, rotation: 0.0, scale: Vec2::ONE, teleported: false }
    }

    /// At (`x`, `y`), unrotated and unscaled.
    pub const fn xy(x: f32, y: f32) -> Self {
        Self::at(vec2(x, y))
    }

    /// With the rotation set, in radians.
    pub const fn rotated(mut self, rotation: f32) -> Self {
        self.rotation = rotation;
        self
    }

    /// With the same scale on both axes.
    pub const fn scaled(self, scale: f32) -> Self {
        self.stretched(Vec2::splat(scale))
    }

    /// With a scale for each axis.
    pub const fn stretched(mut self, scale: Vec2) -> Self {
        self.scale = scale;
        self
    }

    /// Moves to `position` without being drawn on the way there.
    pub fn teleport(&mut self, position: Vec2) {
        self.position = position;
        self.teleported = true;
    }

    /// Whether [`teleport`](Self::teleport) was called in this tick.
    pub const fn was_teleported(&self) -> bool {
        self.teleported
    }

    /// The matrix from the entity's own space to its parent's, or to the world.
    #[inline]
    pub fn matrix(&self) -> Affine2 {
        let matrix2 = if self.rotation == 0.0 {
            Mat2::from_diagonal(self.scale)
        } else {
            let (sine, cosine) = fast_sin_cos(self.rotation);
            Mat2::from_cols(vec2(cosine, sine) * self.scale.x, vec2(-sine, cosine) * self.scale.y)
        };
        Affine2 { matrix2, translation: self.position }
    }

    /// A child's transform in the space that its `parent` is placed in, without any skew.
    pub fn within(&self, parent: &Self) -> Self {
        // Seen in a mirror, a turn goes the other way.
        let turn = if parent.scale.element_product() < 0.0 { -self.rotation } else { self.rotation };
        let position = parent.matrix().transform_point2(self.position);
        Self::at(position).rotated(parent.rotation + turn).stretched(parent.scale * self.scale)
    }

    /// Where an entity that was at `previous` is drawn, `alpha` of the way to this transform.
    #[inline]
    pub(crate) fn blended_from(&self, previous: &Self, alpha: f32) -> Self {
        if self.teleported {
            return *self;
        }
        // Measured back from the current value, so that alpha 1 gives it exactly.
        let back = 1.0 - alpha;
        Self {
            position: self.position + (previous.position - self.position) * back,
            rotation: lerp_angle(self.rotation, previous.rotation, back),
            scale: self.scale + (previous.scale - self.scale) * back,
            teleported: false,
        }
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl PartialEq for Transform {
    fn eq(&self, other: &Self) -> bool {
        (self.position, self.rotation, self.scale) == (other.position, other.rotation, other.scale)
    }
}

impl From<Vec2> for Transform {
    fn from(position: Vec2) -> Self {
        Self::at(position)
    }
}
