//! The first box or circle in the way of a moving one.

use std::cell::Cell;

use glam::Vec2;

use super::form::{Entry, Form, Gap, slab_entry};
use crate::collision::index::{Index, Scope};
use crate::collision::piece::Piece;
use crate::math::rect::Rect;

/// The least tolerance, in world units.
const MIN_SLOP: f32 = 1.0 / 512.0;
/// The tolerance as a share of a coordinate: four to eight steps of an `f32`.
const RELATIVE_SLOP: f32 = 4.0 * f32::EPSILON;

/// How deep a shape with these bounds may graze another without being stopped. It is what lets a
/// body that rests on one box pass the corner of the next, however their edges were rounded.
pub(in crate::collision) fn slop(bounds: Rect) -> f32 {
    (bounds.min.abs().max(bounds.max.abs()).max_element() * RELATIVE_SLOP).max(MIN_SLOP)
}

/// A shape, given around the origin, on a straight path.
pub(in crate::collision) struct Sweep {
    pub shape: Form,
    pub from: Vec2,
    pub direction: Vec2,
    pub length: f32,
    pub slop: f32,
}

impl Sweep {
    /// `None` if anything is not finite. Without motion, the direction is arbitrary.
    pub fn new(shape: Form, from: Vec2, motion: Vec2, slop: f32) -> Option<Self> {
        // Scaled down first, so that the square of a very long motion does not overflow.
        let longest = motion.abs().max_element();
        let unit = if longest > 0.0 { motion / longest } else { Vec2::Y };
        let direction = unit / unit.length();
        let length = unit.length() * longest;
        (shape.moved(from).is_finite() && motion.is_finite()).then_some(Self { shape, from, direction, length, slop })
    }

    pub fn at(&self, distance: f32) -> Vec2 {
        self.from + self.direction * distance
    }

    /// Where the shape first gets `slop` deep into `piece`. If it starts there, the distance is 0
    /// and the normal is the way out. Hulls are left to a [`Cast`](crate::collision::hulls::cast::Cast).
    pub fn entry(&self, piece: &Piece) -> Option<Entry> {
        if piece.is_hull {
            return None;
        }
        let obstacle = piece.form.inflated(&self.shape).shrunk(self.slop);
        let Gap { distance, normal } = obstacle.gap(self.from);
        if distance <= 0.0 {
            let leaving = distance == 0.0 && normal.dot(self.direction) > 0.0;
            let normal = obstacle.flatten(normal, self.slop);
            return (!leaving).then_some(Entry { distance: 0.0, normal, corner: false });
        }
        let entry = obstacle.entry(self.from, self.direction).filter(|entry| entry.distance <= self.length)?;
        let point = self.at(entry.distance);
        let along = entry.normal.perp().abs();
        let from_end = (point - obstacle.core.min).min(obstacle.core.max - point).dot(along);
        let corner = entry.corner || (self.slop > 0.0 && from_end < self.slop);
        let glanced = self.glanced_side(&obstacle, point).filter(|_| corner);
        Some(Entry { corner, normal: glanced.unwrap_or(obstacle.flatten(entry.normal, self.slop)), ..entry })
    }

    /// The normal of the side that the path closes on at the shallower angle, if `point` is barely
    /// under it. On such a path a box that is higher by a rounding error is met long before the
    /// surface, and must count as more of that surface rather than as a step.
    fn glanced_side(&self, obstacle: &Form, point: Vec2) -> Option<Vec2> {
        let axis = usize::from(self.direction.y.abs() <= self.direction.x.abs());
        let bounds = obstacle.bounds();
        let closing = self.direction[axis];
        let depth = if closing > 0.0 { point[axis] - bounds.min[axis] } else { bounds.max[axis] - point[axis] };
        (closing != 0.0 && self.slop > 0.0 && depth < self.slop).then(|| Vec2::AXES[axis] * -closing.signum() + 0.0)
    }

    /// Visits the pieces near the path, up to a distance that `visit` may lower.
    pub fn search(&self, index: &Index, scope: impl Into<Scope>, reach: &Cell<f32>, visit: impl FnMut(&Piece)) {
        index.search(scope, self.direction, |bounds| self.reaches(bounds, reach.get()), visit);
    }

    /// Whether the shape may meet what has these bounds, within a distance.
    pub fn reaches(&self, bounds: Rect, distance: f32) -> bool {
        let bounds = Form::rect(bounds).inflated(&self.shape).bounds();
        slab_entry(bounds, self.from, self.direction).is_some_and(|enter| enter.max_element() <= distance)
    }

    /// All that the shape passes over.
    pub fn bounds(&self) -> Rect {
        self.shape.moved(self.from).bounds().union(self.shape.moved(self.at(self.length)).bounds())
    }

    /// Orders entries along the path. At a seam the flat side of one box and the buried corner of
    /// the next are reached together, and the side must win.
    pub fn rank(&self, entry: &Entry) -> (f32, bool) {
        (if entry.corner { entry.distance + self.slop } else { entry.distance }, entry.corner)
    }

    /// The first entry that `blocks` accepts. `search` visits the pieces, as [`search`](Self::search) does.
    #[inline]
    pub fn first(
        &self,
        search: impl FnOnce(&Cell<f32>, &mut dyn FnMut(&Piece)),
        blocks: impl Fn(&Piece, &Entry) -> bool,
    ) -> Option<(Piece, Entry)> {
        let reach = Cell::new(self.length);
        let mut best: Option<(Piece, Entry)> = None;
        search(&reach, &mut |piece| {
            let Some(entry) = self.entry(piece) else { return };
            let rank = self.rank(&entry);
            if best.is_none_or(|(other, known)| (rank, piece.id()) < (self.rank(&known), other.id()))
                && blocks(piece, &entry)
            {
                best = Some((*piece, entry));
                // With room for rounding, or the order of the search could decide a near tie.
                reach.set(self.length.min(rank.0 * (1.0 + RELATIVE_SLOP) + MIN_SLOP));
            }
        });
        best
    }
}
