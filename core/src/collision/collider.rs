//! The component that gives an entity a shape.

use glam::Vec2;

use super::ALL_LAYERS;
use super::shape::{ColliderShape, ConvexPolygon};

/// A shape that touches and blocks others, centred on its entity's [`Transform`](crate::Transform).
///
/// It follows the transforms of the entity and its parents, except that **a [`rect`](Self::rect) stays
/// axis-aligned**: rotation only swings its offset around. What is round stays round, and takes the larger scale.
///
/// Two colliders touch or block only if each one's mask has a layer of the other.
///
/// ```
/// # use phosphor2d::{collision::Collider, prelude::*};
/// const ENEMIES: u32 = 1 << 1;
/// const BULLETS: u32 = 1 << 2;
///
/// let bullet = Collider::circle(2.0).sensor().layer(BULLETS).mask(ENEMIES);
/// World::new().spawn((Transform::xy(40.0, 30.0), bullet));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collider {
    /// The outline, before scaling.
    pub shape: ColliderShape,
    /// The shape's centre, in the entity's own space.
    pub offset: Vec2,
    /// The layers that it is on, one bit each. The default is 1.
    pub layer: u32,
    /// The layers that it meets. The default is all of them.
    pub mask: u32,
    /// Whether it only reports contacts, and blocks nothing.
    pub sensor: bool,
    /// Whether it blocks only bodies that come down on it from above.
    pub one_way: bool,
}

impl Collider {
    /// A solid collider on the first layer, whose bit is 1, that meets every layer.
    pub const fn new(shape: ColliderShape) -> Self {
        Self { shape, offset: Vec2::ZERO, layer: 1, mask: ALL_LAYERS, sensor: false, one_way: false }
    }

    /// A solid box of this width and height.
    pub const fn rect(size: Vec2) -> Self {
        Self::new(ColliderShape::Rect(size))
    }

    /// A solid circle.
    pub const fn circle(radius: f32) -> Self {
        Self::new(ColliderShape::Circle(radius))
    }

    /// A solid box that turns with its entity.
    pub const fn rotating_rect(size: Vec2) -> Self {
        Self::new(ColliderShape::RotatingRect(size))
    }

    /// A solid box of this width and height whose ends are half circles.
    pub fn capsule(size: Vec2) -> Self {
        let half = size.abs() / 2.0;
        let end = half - half.min_element();
        Self::new(ColliderShape::Capsule(-end, end, half.min_element()))
    }

    /// A solid line with no thickness.
    pub const fn segment(from: Vec2, to: Vec2) -> Self {
        Self::new(ColliderShape::Capsule(from, to, 0.0))
    }

    /// A solid convex polygon of three to eight corners. Any other is skipped, with a diagnostic: for those, use
    /// [`StaticColliders::from_outlines`](super::StaticColliders::from_outlines).
    pub fn polygon(corners: impl IntoIterator<Item = Vec2>) -> Self {
        Self::new(ColliderShape::Polygon(ConvexPolygon::new(corners)))
    }

    /// With its centre away from the entity's origin.
    pub const fn offset(mut self, offset: Vec2) -> Self {
        self.offset = offset;
        self
    }

    /// On the layers whose bits are set.
    pub const fn layer(mut self, layer: u32) -> Self {
        self.layer = layer;
        self
    }

    /// Meeting only the layers whose bits are set.
    pub const fn mask(mut self, mask: u32) -> Self {
        self.mask = mask;
        self
    }

    /// As a sensor: a pickup, a hit box or a trigger.
    pub const fn sensor(mut self) -> Self {
        self.sensor = true;
        self
    }

    /// As a platform that bodies can jump up through.
    pub const fn one_way(mut self) -> Self {
        self.one_way = true;
        self
    }
}

crate::state_hash!(Collider { shape, offset, layer, mask, sensor, one_way });
