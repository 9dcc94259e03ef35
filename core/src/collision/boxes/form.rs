//! The narrow phase. Boxes and circles are both rounded boxes, and so is one inflated by another,
//! so every test between two shapes is a test between a point and a rounded box.

use glam::{Vec2, vec2};

use crate::math::rect::Rect;

/// Everything within `radius` of `core`. A box has no radius, and a circle's core is a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::collision) struct Form {
    pub core: Rect,
    pub radius: f32,
}

/// How a point lies to a form's surface.
#[derive(Clone, Copy, Debug)]
pub(in crate::collision) struct Gap {
    /// Negative inside.
    pub distance: f32,
    /// Points out of the form.
    pub normal: Vec2,
}

/// Where a ray enters a form.
#[derive(Clone, Copy, Debug)]
pub(in crate::collision) struct Entry {
    pub distance: f32,
    pub normal: Vec2,
    /// Whether it is on a corner, which may be buried in a seam, rather than on a flat side.
    pub corner: bool,
}

impl Form {
    pub const POINT: Self = Self::rect(Rect::new(0.0, 0.0, 0.0, 0.0));

    pub const fn rect(core: Rect) -> Self {
        Self { core, radius: 0.0 }
    }

    #[inline]
    pub fn circle(center: Vec2, radius: f32) -> Self {
        Self { core: Rect { min: center, max: center }, radius: radius.abs() }
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        self.core.grown(self.radius)
    }

    #[inline]
    pub fn is_finite(&self) -> bool {
        self.bounds().is_finite()
    }

    #[inline]
    pub fn moved(&self, offset: Vec2) -> Self {
        Self { core: self.core.moved(offset), radius: self.radius }
    }

    /// The offsets by which `body` can be moved to touch or overlap this form.
    #[inline]
    pub fn inflated(&self, body: &Form) -> Self {
        let core = Rect { min: self.core.min - body.core.max, max: self.core.max - body.core.min };
        Self { core, radius: self.radius + body.radius }
    }

    /// With the surface moved inwards.
    pub fn shrunk(&self, margin: f32) -> Self {
        let from_radius = margin.min(self.radius);
        let from_core = Vec2::splat(margin - from_radius).min(self.core.size() / 2.0);
        let core = Rect { min: self.core.min + from_core, max: self.core.max - from_core };
        Self { core, radius: self.radius - from_radius }
    }

    #[inline]
    pub fn gap(&self, point: Vec2) -> Gap {
        let before = self.core.min - point;
        let after = point - self.core.max;
        let outside = before.max(after);
        let side = Vec2::select(before.cmpge(after), Vec2::NEG_ONE, Vec2::ONE);
        let (distance, normal) = if outside.x > 0.0 && outside.y > 0.0 {
            (outside.length(), (outside * side).normalize_or(vec2(0.0, side.y)))
        } else if outside.x > outside.y {
            (outside.x, vec2(side.x, 0.0))
        } else {
            (outside.y, vec2(0.0, side.y))
        };
        Gap { distance: distance - self.radius, normal }
    }

    /// `normal`, or that of a flat side where a round corner has fallen less than half of `margin`
    /// below it. Rounding leaves hairline gaps and steps between boxes, which a circle would feel as slopes.
    pub fn flatten(&self, normal: Vec2, margin: f32) -> Vec2 {
        /// Keeps the corners of a form that is hardly larger than the margin.
        const MAX_TILT: f32 = 0.05;

        let tilt = normal.abs().min_element();
        if tilt > 0.0 && tilt < MAX_TILT && tilt * tilt * self.radius < margin { normal.round() } else { normal }
    }

    /// Moves `point` along `normal` to the surface. On a flat side the result is exact, so a body
    /// comes to rest on whole numbers.
    pub fn project(&self, point: Vec2, normal: Vec2) -> Vec2 {
        let side = self.side(normal) + normal * self.radius;
        Vec2::select(normal.cmpeq(Vec2::ZERO), point, side)
    }

    /// The point of the surface that faces `body` along `normal`: the middle, where sides meet.
    pub fn point_facing(&self, body: &Form, normal: Vec2) -> Vec2 {
        let shared = self.core.clamp(body.core.min) / 2.0 + self.core.clamp(body.core.max) / 2.0;
        self.project(shared, normal)
    }

    fn side(&self, normal: Vec2) -> Vec2 {
        Vec2::select(normal.cmpgt(Vec2::ZERO), self.core.max, self.core.min)
    }

    /// Where a ray from outside, with a unit `direction`, enters or grazes the form.
    pub fn entry(&self, origin: Vec2, direction: Vec2) -> Option<Entry> {
        let enter = slab_entry(self.bounds(), origin, direction)?;
        let distance = enter.max_element().max(0.0);
        let point = origin + direction * distance;
        let nearest = self.core.clamp(point);
        if self.radius > 0.0 && point.cmpne(nearest).all() {
            return circle_entry(nearest - origin, self.radius, direction);
        }
        let normal =
            if enter.x > enter.y { vec2(-direction.x.signum(), 0.0) } else { vec2(0.0, -direction.y.signum()) };
        Some(Entry { distance, normal, corner: enter.x == enter.y })
    }
}

/// How far along a ray it comes between the sides of `rect` on each axis, if it meets `rect`.
pub(in crate::collision) fn slab_entry(rect: Rect, origin: Vec2, direction: Vec2) -> Option<Vec2> {
    let mut enter = Vec2::NEG_INFINITY;
    let mut exit = f32::INFINITY;
    for axis in 0..2 {
        let (low, high) = (rect.min[axis] - origin[axis], rect.max[axis] - origin[axis]);
        if direction[axis] != 0.0 {
            let (first, second) = (low / direction[axis], high / direction[axis]);
            enter[axis] = first.min(second);
            exit = exit.min(first.max(second));
        } else if low > 0.0 || high < 0.0 {
            return None;
        }
    }
    (exit >= enter.max_element().max(0.0)).then_some(enter)
}

/// Works from the ray's closest approach: the quadratic formula loses its digits on a long ray.
fn circle_entry(center: Vec2, radius: f32, direction: Vec2) -> Option<Entry> {
    let along = center.dot(direction);
    let across = direction.perp_dot(center);
    if along <= 0.0 || across.abs() > radius {
        return None;
    }
    let half_chord = ((radius - across) * (radius + across)).sqrt();
    let normal = (-direction * half_chord - direction.perp() * across).normalize_or(-direction);
    Some(Entry { distance: (along - half_chord).max(0.0), normal, corner: true })
}

/// Like [`Rect::overlaps`], but a shared edge is enough.
#[inline]
pub(in crate::collision) fn touches(a: Rect, b: Rect) -> bool {
    (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) & (b.min.y <= a.max.y)
}

/// The rectangle between two opposite corners, in any order.
#[inline]
pub(in crate::collision) fn spanning(a: Vec2, b: Vec2) -> Rect {
    Rect { min: a.min(b), max: a.max(b) }
}
