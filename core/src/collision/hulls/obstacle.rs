//! The narrow phase for hulls. One hull inflated by another is where the other's origin cannot go, so every test
//! between two of them is a test between a point and a rounded polygon.

use glam::DVec2;

use super::hull::{Hull, MAX_CORNERS};

/// Lengths and slopes below this are rounding.
const TINY: f64 = 1e-9;
/// In slops: how far under a side a path may clip a corner, and still count as meeting that side.
const GLANCE: f64 = 4.0;

#[derive(Clone, Copy, Default)]
struct Side {
    start: DVec2,
    /// A unit direction.
    along: DVec2,
    length: f64,
    inner: bool,
    /// Whether it is a side of the body against a corner of the solid.
    of_body: bool,
}

impl Side {
    fn normal(&self) -> DVec2 {
        -self.along.perp()
    }

    /// How far `point` is outside its line.
    fn height(&self, point: DVec2) -> f64 {
        self.normal().dot(point - self.start)
    }
}

/// How a point lies to an obstacle.
#[derive(Clone, Copy, Debug)]
pub(in crate::collision) struct Clearance {
    /// Negative inside.
    pub distance: f64,
    /// The way out, which is never through an inner edge if there is another.
    pub normal: DVec2,
    /// How far it is to the outside that way.
    pub depth: f64,
    /// Whether an inner edge is nearest, so that a neighbouring piece knows the real surface better.
    pub inner: bool,
}

/// Where a path meets an obstacle.
#[derive(Clone, Copy, Debug)]
pub(in crate::collision) struct Meeting {
    /// To the first touch.
    pub distance: f64,
    /// To where it would be a slop deep.
    pub deep_distance: f64,
    pub normal: DVec2,
    pub inner: bool,
}

pub(in crate::collision) struct Obstacle {
    sides: [Side; 2 * MAX_CORNERS],
    count: usize,
    radius: f64,
}

impl Obstacle {
    /// The offsets by which `body` can be moved to touch or overlap `solid`.
    pub fn new(solid: &Hull, body: &Hull) -> Self {
        // Its edges are those of the solid and of the body turned round, in the order of their angles.
        let solid_edges = solid.edges().map(|(from, to, inner)| (to - from, inner, false));
        let body_edges = body.edges().map(|(from, to, _)| (from - to, false, true));
        let mut sides = [Side::default(); 2 * MAX_CORNERS];
        let mut count = 0;
        for (edge, inner, of_body) in solid_edges.chain(body_edges).filter(|&(edge, ..)| edge != DVec2::ZERO) {
            let place = sides[..count].iter().position(|side| !turns_before(side.along, edge)).unwrap_or(count);
            if place < count && !turns_before(edge, sides[place].along) {
                // Where the body's side lies along an inner edge, the whole side is inner.
                sides[place].along += edge;
                continue;
            }
            sides.copy_within(place..count, place + 1);
            sides[place] = Side { along: edge, inner, of_body, ..Side::default() };
            count += 1;
        }

        // The first edge starts at the sum of the two first corners.
        let first = |a: DVec2, b: DVec2| if (b.y, b.x) < (a.y, a.x) { b } else { a };
        let solid_start = solid.corners().iter().copied().reduce(first).unwrap_or_default();
        let mut start = solid_start + body.corners().iter().map(|&corner| -corner).reduce(first).unwrap_or_default();
        for side in &mut sides[..count] {
            let length = side.along.length();
            let end = start + side.along;
            *side = Side { start, along: side.along / length, length, ..*side };
            start = end;
        }
        if count == 0 {
            sides[0] = Side { start, along: DVec2::X, ..Side::default() };
        }
        Self { sides, count: count.max(1), radius: solid.radius + body.radius }
    }

    fn sides(&self) -> &[Side] {
        &self.sides[..self.count]
    }

    fn has_area(&self) -> bool {
        self.count > 2
    }

    pub fn clearance(&self, point: DVec2) -> Clearance {
        // Of equally near sides, a surface is better than an inner edge, and up than sideways.
        let rank = |side: &Side| side.height(point) - TINY * (side.normal().y + 4.0 * f64::from(side.inner));
        let nearer = |a: &&Side, b: &&Side| rank(a).total_cmp(&rank(b));
        let nearest = self.sides().iter().max_by(nearer).unwrap_or(&self.sides[0]);
        if self.has_area() && nearest.height(point) <= 0.0 {
            let surface = self.sides().iter().filter(|side| !side.inner).max_by(nearer).unwrap_or(nearest);
            let distance = nearest.height(point) - self.radius;
            let depth = self.radius - surface.height(point);
            return Clearance { distance, normal: surface.normal(), depth, inner: nearest.inner };
        }

        // From outside the polygon, the way is straight off that side, or else away from a corner.
        let (away, inner) = match nearest.along.dot(point - nearest.start) {
            along if (0.0..=nearest.length).contains(&along) && nearest.length > 0.0 => {
                (nearest.normal() * nearest.height(point), nearest.inner)
            }
            _ => {
                let from_corners = self.sides().iter().map(|side| point - side.start);
                (
                    from_corners.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default(),
                    false,
                )
            }
        };
        let distance = away.length() - self.radius;
        Clearance { distance, normal: away.normalize_or(nearest.normal()), depth: -distance, inner }
    }

    /// Where a ray with a unit `direction` meets it, if it goes on to get `slop` deep. One that starts so deep meets
    /// it at once, and the normal is the way out.
    pub fn meeting(&self, origin: DVec2, direction: DVec2, slop: f64) -> Option<Meeting> {
        let Clearance { distance, normal, inner, .. } = self.clearance(origin);
        if distance <= -slop {
            let leaving = distance == 0.0 && normal.dot(direction) > 0.0;
            return (!leaving).then_some(Meeting { distance: 0.0, deep_distance: 0.0, normal, inner });
        }
        if self.has_area() && self.radius <= slop {
            self.sharp_meeting(origin, direction, slop)
        } else {
            self.round_meeting(origin, direction, (self.radius - slop).max(0.0))
        }
    }

    fn sharp_meeting(&self, origin: DVec2, direction: DVec2, slop: f64) -> Option<Meeting> {
        let mut enter = 0.0f64;
        let mut exit = f64::INFINITY;
        for side in self.sides() {
            let height = side.height(origin) - self.radius + slop;
            match side.normal().dot(direction) {
                rate if rate < -TINY => enter = enter.max(height / -rate),
                rate if rate > TINY => exit = exit.min(height / -rate),
                _ if height > TINY => return None,
                _ => {}
            }
        }
        if enter > exit + TINY {
            return None;
        }
        // At a seam the path may come in through the end of a piece. The solid's own surface is the one that goes on,
        // and of two such sides, the one that is met at the shallower angle.
        let point = origin + direction * enter;
        let rate = |side: &Side| side.normal().dot(direction);
        let near = |side: &&Side| rate(side) < -TINY && side.height(point) - self.radius >= -GLANCE * slop - TINY;
        let kind = |side: &Side| (side.inner, side.of_body);
        let side =
            self.sides().iter().filter(near).min_by(|a, b| kind(a).cmp(&kind(b)).then(rate(b).total_cmp(&rate(a))))?;
        Some(self.meeting_with(side, origin, direction, enter))
    }

    /// `radius` is that of the depth which stops the ray.
    fn round_meeting(&self, origin: DVec2, direction: DVec2, radius: f64) -> Option<Meeting> {
        let on_sides = self.sides().iter().filter_map(|side| {
            let rate = side.normal().dot(direction);
            let enter = (side.height(origin) - radius) / -rate;
            let along = side.along.dot(origin + direction * enter - side.start);
            let hits = rate < -TINY && enter >= 0.0 && (-TINY..=side.length + TINY).contains(&along);
            hits.then(|| self.meeting_with(side, origin, direction, enter))
        });
        let on_corners = self.sides().iter().filter_map(|side| {
            let to_corner = side.start - origin;
            let ahead = to_corner.dot(direction);
            let across = direction.perp_dot(to_corner);
            let enter = |radius: f64| (ahead - (radius * radius - across * across).max(0.0).sqrt()).max(0.0);
            (ahead > 0.0 && across.abs() <= radius + TINY).then(|| {
                let distance = enter(self.radius);
                let normal = (direction * distance - to_corner).normalize_or(-direction);
                // A side that ends in this corner wins the tie.
                let normal = if self.radius > 0.0 { normal } else { -direction };
                Meeting { distance, deep_distance: enter(radius) + 2.0 * TINY, normal, inner: false }
            })
        });
        on_sides.chain(on_corners).min_by(|a, b| a.deep_distance.total_cmp(&b.deep_distance))
    }

    fn meeting_with(&self, side: &Side, origin: DVec2, direction: DVec2, deep_distance: f64) -> Meeting {
        let distance = (side.height(origin) - self.radius) / -side.normal().dot(direction);
        Meeting {
            distance: distance.max(0.0).min(deep_distance),
            deep_distance,
            normal: side.normal(),
            inner: side.inner,
        }
    }
}

/// Whether `a` has the lesser angle, from 0 up to a whole turn.
fn turns_before(a: DVec2, b: DVec2) -> bool {
    let is_late = |edge: DVec2| (edge.y, edge.x) < (0.0, 0.0);
    if is_late(a) == is_late(b) { a.perp_dot(b) > 0.0 } else { is_late(b) }
}
