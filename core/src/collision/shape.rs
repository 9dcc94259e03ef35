//! The shapes that one collider can have.

use glam::{DAffine2, Mat2, Vec2};

use super::boxes::form::Form;
use super::hulls::hull::{Hull, MAX_CORNERS};
use super::polygon::{self, Fault};
use crate::hash::{StateHash, StateHasher};
use crate::math::rect::Rect;

/// The outline of a [`Collider`](super::Collider), or of a [sweep](super::Collisions::sweep). The sign of a size is
/// ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ColliderShape {
    /// An axis-aligned box of this width and height.
    Rect(Vec2),
    /// A circle of this radius.
    Circle(f32),
    /// A box of this width and height that turns with its entity.
    RotatingRect(Vec2),
    /// Everything within a radius of the line between two points. With a radius of 0, that is a segment.
    Capsule(Vec2, Vec2, f32),
    /// A convex polygon.
    Polygon(ConvexPolygon),
}

/// A convex polygon of three to eight corners, for [`ColliderShape::Polygon`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ConvexPolygon {
    corners: [Vec2; MAX_CORNERS],
    count: u8,
    fault: Option<Fault>,
}

impl ConvexPolygon {
    /// `corners` go round either way. If they make no such polygon, it touches nothing, and a collider that has it
    /// is reported.
    pub fn new(corners: impl IntoIterator<Item = Vec2>) -> Self {
        let mut convex = Self { corners: [Vec2::ZERO; MAX_CORNERS], count: 0, fault: None };
        match polygon::checked(&corners.into_iter().take(polygon::MAX_POINTS + 2).collect::<Vec<_>>()) {
            Ok(corners) if polygon::is_one_piece(&corners) => {
                convex.corners[..corners.len()].copy_from_slice(&corners);
                convex.count = corners.len() as u8;
            }
            Ok(_) => convex.fault = Some(Fault::NeedsSplitting),
            Err(fault) => convex.fault = Some(fault),
        }
        convex
    }

    /// Its corners: none, if it was not made from a convex polygon.
    pub fn corners(&self) -> &[Vec2] {
        &self.corners[..usize::from(self.count)]
    }

    /// Why it has no corners, if it has none.
    pub fn problem(&self) -> Option<String> {
        self.fault.map(|fault| fault.to_string())
    }
}

impl ColliderShape {
    #[inline]
    pub(super) fn turns(&self) -> bool {
        !matches!(self, Self::Rect(_) | Self::Circle(_))
    }

    /// The shape around the origin, if it is one of those that never turn.
    #[inline]
    pub(super) fn form(&self, scale: Vec2) -> Option<Form> {
        match *self {
            Self::Rect(size) => Some(Form::rect(Rect::from_center(Vec2::ZERO, (size * scale).abs()))),
            Self::Circle(radius) => Some(Form::circle(Vec2::ZERO, radius * scale.abs().max_element())),
            _ => None,
        }
    }

    /// The shape around the origin, turned and scaled by `axes`, which hold `scale`.
    pub(super) fn hull(&self, axes: Mat2, scale: Vec2) -> Option<Hull> {
        let upright = match self {
            Self::Rect(_) | Self::Circle(_) => {
                return self.form(scale).filter(Form::is_finite).as_ref().map(Hull::of_form);
            }
            Self::RotatingRect(size) => Self::Rect(*size).hull(Mat2::IDENTITY, Vec2::ONE)?,
            Self::Capsule(from, to, radius) => {
                Hull::new([from.as_dvec2(), to.as_dvec2()], 0, (radius * scale.abs().max_element()).abs().into())
            }
            Self::Polygon(polygon) if polygon.fault.is_some() => return None,
            Self::Polygon(polygon) => Hull::new(polygon.corners().iter().map(|corner| corner.as_dvec2()), 0, 0.0),
        };
        Some(upright.transformed(DAffine2::from_mat2(axes.as_dmat2()))).filter(Hull::is_finite)
    }
}

impl StateHash for ColliderShape {
    fn hash_state(&self, hasher: &mut StateHasher) {
        match self {
            Self::Rect(size) => hasher.add(&(0u8, size)),
            Self::Circle(radius) => hasher.add(&(1u8, radius)),
            Self::RotatingRect(size) => hasher.add(&(2u8, size)),
            Self::Capsule(from, to, radius) => hasher.add(&(3u8, from, to, radius)),
            Self::Polygon(polygon) => hasher.add(&(4u8, polygon.corners())),
        };
    }
}
