//! A convex shape at any angle.
//!
//! Slanted edges are worked with in `f64`. In `f32`, the normal of a short edge far from the origin is too rough to
//! tell a seam from a step.

use glam::{DAffine2, DVec2, dvec2};

use crate::collision::boxes::form::Form;
use crate::math::rect::Rect;

pub(in crate::collision) const MAX_CORNERS: usize = 8;

/// Everything within `radius` of a convex polygon, a segment or a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::collision) struct Hull {
    /// Each edge turns positively into the next.
    corners: [DVec2; MAX_CORNERS],
    count: u8,
    /// A bit for each edge that lies inside a larger solid, and so is no surface.
    inner: u8,
    pub radius: f64,
}

impl Hull {
    pub const POINT: Self = Self { corners: [DVec2::ZERO; MAX_CORNERS], count: 1, inner: 0, radius: 0.0 };

    /// `points` go round either way. Bit `n` of `inner` is for the edge that starts at point `n`.
    pub fn new(points: impl IntoIterator<Item = DVec2>, inner: u8, radius: f64) -> Self {
        let mut hull = Self { count: 0, inner, radius, ..Self::POINT };
        for (corner, point) in hull.corners.iter_mut().zip(points) {
            *corner = point;
            hull.count += 1;
        }
        let count = usize::from(hull.count);
        let area = twice_the_area(hull.corners());
        if area < 0.0 {
            // The first corner stays, so that the edges are exactly reversed.
            hull.corners[1..count].reverse();
            hull.inner = inner.reverse_bits() >> (MAX_CORNERS - count);
        } else if area == 0.0 && count > 2 {
            // Squashed flat, by a scale of 0.
            hull.corners[..count].sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
            return Self::new([hull.corners[0], hull.corners[count - 1]], 0, radius);
        }
        hull
    }

    pub fn of_form(form: &Form) -> Self {
        let (min, max) = (form.core.min.as_dvec2(), form.core.max.as_dvec2());
        Self::new([min, dvec2(max.x, min.y), max, dvec2(min.x, max.y)], 0, form.radius.into())
    }

    pub fn corners(&self) -> &[DVec2] {
        &self.corners[..usize::from(self.count)]
    }

    /// Each edge's start and end, and whether it is inner. A segment has one each way.
    pub fn edges(&self) -> impl Iterator<Item = (DVec2, DVec2, bool)> {
        let corners = self.corners();
        let edge =
            move |index: usize| (corners[index], corners[(index + 1) % corners.len()], self.inner >> index & 1 != 0);
        (0..corners.len()).map(edge)
    }

    pub fn has_area(&self) -> bool {
        self.count > 2
    }

    pub fn moved(&self, offset: DVec2) -> Self {
        Self { corners: self.corners.map(|corner| corner + offset), ..*self }
    }

    /// The radius stays as it is.
    pub fn transformed(&self, matrix: DAffine2) -> Self {
        Self::new(self.corners().iter().map(|&corner| matrix.transform_point2(corner)), self.inner, self.radius)
    }

    pub fn is_finite(&self) -> bool {
        self.corners().iter().all(|corner| corner.is_finite()) && self.bounds().is_finite()
    }

    pub fn bounds(&self) -> Rect {
        let first = self.corners[0];
        let (min, max) = self.corners().iter().fold((first, first), |(min, max), &at| (min.min(at), max.max(at)));
        Rect { min: (min - self.radius).as_vec2(), max: (max + self.radius).as_vec2() }
    }

    /// How far it extends along a unit `direction`, from the origin.
    pub fn reach(&self, direction: DVec2) -> f64 {
        self.corners().iter().map(|corner| corner.dot(direction)).fold(f64::MIN, f64::max) + self.radius
    }

    /// Half of its least width, or a little less.
    pub fn thickness(&self) -> f64 {
        let perimeter: f64 = self.edges().map(|(from, to, _)| from.distance(to)).sum();
        self.radius + if self.has_area() { twice_the_area(self.corners()) / perimeter / 2.0 } else { 0.0 }
    }

    /// The point of its surface that faces `body` along `normal`: the middle, where sides meet.
    pub fn point_facing(&self, body: &Self, normal: DVec2) -> DVec2 {
        let along = normal.perp();
        let [low, high] = self.side(normal, along);
        let middle = body.side(-normal, along).map(|end| end.max(low).min(high) / 2.0);
        normal * self.reach(normal) + along * (middle[0] + middle[1])
    }

    /// The stretch along `along` that its furthest side or corner in `direction` covers.
    fn side(&self, direction: DVec2, along: DVec2) -> [f64; 2] {
        /// Corners this nearly level are one side.
        const LEVEL: f64 = 1e-3;
        let furthest = self.reach(direction) - self.radius;
        let ends = self.corners().iter().filter(|corner| corner.dot(direction) >= furthest - LEVEL);
        ends.fold([f64::MAX, f64::MIN], |[low, high], end| [low.min(end.dot(along)), high.max(end.dot(along))])
    }
}

/// It is positive if the corners turn positively.
pub(in crate::collision) fn twice_the_area(corners: &[DVec2]) -> f64 {
    corners.array_windows().map(|[a, b]| (a - corners[0]).perp_dot(b - corners[0])).sum()
}
