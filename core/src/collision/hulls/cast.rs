//! The first thing in the way of a moving hull.

use std::cell::Cell;

use glam::DVec2;

use super::hull::Hull;
use super::obstacle::{Meeting, Obstacle};
use crate::collision::boxes::form::Form;
use crate::collision::boxes::sweep::{Sweep, slop};
use crate::collision::index::{Index, Scope};
use crate::collision::piece::Piece;

/// In slops: how far past the end of a path to look, to tell running into a surface from gliding along it.
const LOOKAHEAD: f64 = 16.0;

/// A piece that a path meets.
#[derive(Clone, Copy, Debug)]
pub(in crate::collision) struct Touch {
    pub piece: Piece,
    pub distance: f64,
    pub normal: DVec2,
}

/// A hull, given around the origin, on a straight path.
pub(in crate::collision) struct Cast<'a> {
    pub shape: &'a Hull,
    pub from: DVec2,
    pub direction: DVec2,
    pub length: f64,
    /// How deep it may graze a piece without meeting it.
    pub slop: f64,
}

impl<'a> Cast<'a> {
    /// Without motion, the direction is arbitrary.
    pub fn new(shape: &'a Hull, from: DVec2, motion: DVec2, slop: f64) -> Self {
        let length = motion.length();
        Self { shape, from, direction: if length > 0.0 { motion / length } else { DVec2::Y }, length, slop }
    }

    pub fn at(&self, distance: f64) -> DVec2 {
        self.from + self.direction * distance
    }

    /// Visits each `wanted` piece on the path. `visit` returns how much of the path is still of interest.
    pub fn each(
        &self,
        index: &Index,
        scope: Scope,
        wanted: impl Fn(&Piece) -> bool,
        mut visit: impl FnMut(&Piece, &Obstacle, Meeting) -> f64,
    ) {
        // The broad phase is in `f32`, so it gets a margin.
        let margin = 4.0 * slop(self.shape.bounds().moved(self.from.as_vec2()));
        let (from, direction) = (self.from.as_vec2(), self.direction.as_vec2());
        let shape = Form::rect(self.shape.bounds().grown(margin));
        let broad = Sweep { shape, from, direction, length: self.length as f32, slop: 0.0 };
        let padded = |length: f64| length as f32 * 1.001 + margin;
        let reach = Cell::new(padded(self.length));
        broad.search(index, scope, &reach, |piece| {
            if !wanted(piece) {
                return;
            }
            let obstacle = Obstacle::new(&index.hull(piece), self.shape);
            if let Some(meeting) = obstacle.meeting(self.from, self.direction, self.slop)
                && meeting.distance <= self.length
                && meeting.deep_distance <= self.length + LOOKAHEAD * self.slop + 1e-6
            {
                reach.set(reach.get().min(padded(visit(piece, &obstacle, meeting))));
            }
        });
    }

    /// The first meeting that `blocks` accepts. Of those that are met together, a surface comes before an inner
    /// edge, and then the one that faces most towards `favoured`.
    pub fn first(
        &self,
        index: &Index,
        scope: Scope,
        favoured: DVec2,
        wanted: impl Fn(&Piece) -> bool,
        blocks: impl Fn(&Piece, &Obstacle, &Meeting) -> bool,
    ) -> Option<Touch> {
        // A handicap, unlike a tolerance, gives the same winner in any order of the search.
        let handicap = self.slop.max(1e-7);
        let mut best: Option<(f64, Touch)> = None;
        let mut nearest = self.length;
        self.each(index, scope, wanted, |piece, obstacle, meeting| {
            if blocks(piece, obstacle, &meeting) {
                let rank =
                    meeting.distance + handicap * (3.0 * f64::from(meeting.inner) - meeting.normal.dot(favoured));
                if best.is_none_or(|(known, touch)| (rank, piece.id()) < (known, touch.piece.id())) {
                    best = Some((rank, Touch { piece: *piece, distance: meeting.distance, normal: meeting.normal }));
                }
                nearest = nearest.min(meeting.distance);
            }
            nearest + 6.0 * handicap
        });
        best.map(|(_, touch)| Touch { distance: nearest, ..touch })
    }
}
