//! A body among the solids: it feels its way, and never moves but along a tested path.

use glam::DVec2;

use super::cast::{Cast, Touch};
use super::hull::Hull;
use super::obstacle::{Clearance, Obstacle};
use crate::collision::boxes::sweep::slop;
use crate::collision::index::{Index, Scope};
use crate::collision::piece::Piece;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;

/// In slops: how far a floor is felt for, and how far below its top a one-way platform still holds.
pub(in crate::collision) const FOOTING: f64 = 2.0;
/// In slops: an overlap that is deeper than this is no graze.
pub(in crate::collision) const BURIED: f64 = 8.0;
/// A length, or a motion along a unit normal, below which there is only rounding.
pub(in crate::collision) const NEGLIGIBLE: f64 = 1e-9;
/// How many surfaces one push may slide along, and how many overlaps are undone one by one.
const MAX_PUSHES: usize = 6;
/// How many solids in a row a buried body looks past for open space.
const MAX_ESCAPE_STEPS: usize = 256;
/// A push slides along a surface only if at least this share of the slide goes its way. Otherwise it is stuck.
const LEAST_SLIDE: f64 = 0.3;

#[derive(Clone, Copy)]
pub(in crate::collision) struct Probe<'a> {
    pub index: &'a Index,
    pub world: &'a World,
    pub body: Piece,
    /// Around the origin.
    pub hull: Hull,
    pub center: DVec2,
    pub slop: f64,
    /// The side from which one-way platforms hold it.
    pub up: DVec2,
    pub dropping: bool,
    /// Which of the solids it heeds.
    pub heeds: &'a dyn Fn(&Piece) -> bool,
}

impl<'a> Probe<'a> {
    pub fn new(index: &'a Index, world: &'a World, body: Piece, mut hull: Hull, center: DVec2) -> Self {
        let slop = f64::from(slop(body.form.bounds()));
        // A body thinner than the tolerance would fall through lines and into seams.
        hull.radius += (2.0 * slop - hull.thickness()).max(0.0);
        Self { index, world, body, hull, center, slop, up: DVec2::NEG_Y, dropping: false, heeds: &|_| true }
    }

    fn is_solid(&self, piece: &Piece) -> bool {
        (self.heeds)(piece) && piece.blocks(&self.body, self.world) && !(piece.one_way && self.dropping)
    }

    /// What is first in the way of `motion` from where the body is.
    pub fn cast(&self, motion: DVec2) -> Option<Touch> {
        self.cast_shape(&self.hull, self.center, motion, self.slop)
    }

    pub fn cast_shape(&self, shape: &Hull, from: DVec2, motion: DVec2, slop: f64) -> Option<Touch> {
        let cast = Cast::new(shape, from, motion, slop);
        cast.first(
            self.index,
            Scope::of(&self.body),
            self.up,
            |piece| self.is_solid(piece),
            |piece, obstacle, meeting| {
                let lands = || {
                    meeting.normal.dot(self.up) > 0.01
                        && obstacle.clearance(from).distance >= -FOOTING * self.slop
                        && !self.is_passing_through(piece, &shape.moved(cast.at(meeting.distance)), meeting.normal)
                };
                meeting.normal.dot(cast.direction) < -NEGLIGIBLE && (!piece.one_way || lands())
            },
        )
    }

    /// Whether `body`, which has come down on a one-way piece, is part of the way through the piece that joins it
    /// there. It has then caught on a joint, not landed on the surface.
    fn is_passing_through(&self, piece: &Piece, body: &Hull, normal: DVec2) -> bool {
        let point = self.index.hull(piece).point_facing(body, normal);
        let joint = Hull::new([point], 0, BURIED * self.slop);
        let mut passing = false;
        self.index.near(joint.bounds(), Scope::of(&self.body), |other| {
            if other.one_way && other.entity == piece.entity && other.part != piece.part {
                let other = self.index.hull(other);
                let distance = |shape: &Hull| Obstacle::new(&other, shape).clearance(DVec2::ZERO).distance;
                passing |= distance(&joint) <= 0.0 && distance(body) < -BURIED * self.slop;
            }
        });
        passing
    }

    /// Moves as far along `motion` as it can, and says what stopped it.
    pub fn advance(&mut self, motion: DVec2) -> Option<Touch> {
        if motion == DVec2::ZERO {
            return None;
        }
        let touch = self.cast(motion);
        self.center += touch.map_or(motion, |touch| motion / motion.length() * touch.distance);
        touch
    }

    /// Moves by `motion`, and slides along what is in the way.
    pub fn slide(&mut self, mut motion: DVec2) {
        for _ in 0..MAX_PUSHES {
            let before = self.center;
            let Some(touch) = self.advance(motion) else { return };
            motion = (motion - (self.center - before)).reject_from_normalized(touch.normal);
        }
    }

    /// Gets `depth` further along `normal`, by way of any slope that is in the way. Returns how far it falls short.
    pub fn give_way(&mut self, normal: DVec2, depth: f64) -> f64 {
        let goal = self.center.dot(normal) + depth;
        let mut direction = normal;
        for _ in 0..MAX_PUSHES {
            let left = goal - self.center.dot(normal);
            let Some(touch) = self.advance(direction * (left / direction.dot(normal))) else { return 0.0 };
            direction = normal.reject_from_normalized(touch.normal);
            if direction.length() < LEAST_SLIDE {
                break;
            }
        }
        goal - self.center.dot(normal)
    }

    /// Pushes the body out of what it overlaps, without passing through anything. Returns what it is left buried in.
    pub fn push_out(&mut self) -> Option<Entity> {
        for _ in 0..MAX_PUSHES {
            let (piece, way_out) = self.deepest(self.center, self.slop / 2.0)?;
            let heeds = self.heeds;
            let mut others = Probe { heeds: &|other| other.id() != piece.id() && heeds(other), ..*self };
            let shortfall = others.give_way(way_out.normal, way_out.depth);
            self.center = others.center;
            if shortfall > self.slop {
                break;
            }
        }
        self.deepest(self.center, BURIED * self.slop).map(|(piece, _)| piece.entity)
    }

    /// Puts a buried body in the nearest open space along an axis, through whatever is between.
    pub fn escape(&mut self) {
        let mut best: Option<DVec2> = None;
        for direction in [self.up, self.up.perp(), -self.up.perp(), -self.up] {
            let limit = best.map_or(f64::INFINITY, |best| best.distance(self.center));
            best = self.open_space(direction, limit).or(best);
        }
        self.center = best.unwrap_or(self.center);
    }

    fn open_space(&self, direction: DVec2, limit: f64) -> Option<DVec2> {
        let mut center = self.center;
        for _ in 0..MAX_ESCAPE_STEPS {
            let Some((piece, _)) = self.deepest(center, self.slop) else { return Some(center) };
            // The far side of the piece is found by coming back at it from beyond.
            let solid = self.index.hull(&piece);
            let beyond = solid.reach(direction) + self.hull.reach(-direction) - center.dot(direction) + 1.0;
            let far_side = Obstacle::new(&solid, &self.hull).meeting(center + direction * beyond, -direction, 0.0)?;
            center += direction * (beyond - far_side.distance);
            if center.distance(self.center) >= limit {
                break;
            }
        }
        None
    }

    /// The solid that a body at `center` is deepest in, if that is more than `tolerance`.
    fn deepest(&self, center: DVec2, tolerance: f64) -> Option<(Piece, Clearance)> {
        let rank = |piece: &Piece, found: &Clearance| (found.inner, found.distance, piece.id());
        let mut best: Option<(Piece, Clearance)> = None;
        self.index.near(self.hull.moved(center).bounds(), Scope::of(&self.body), |piece| {
            if piece.one_way || !self.is_solid(piece) {
                return;
            }
            let found = Obstacle::new(&self.index.hull(piece), &self.hull).clearance(center);
            if found.distance < -tolerance
                && best.is_none_or(|(other, known)| rank(piece, &found) < rank(&other, &known))
            {
                best = Some((*piece, found));
            }
        });
        best
    }
}
