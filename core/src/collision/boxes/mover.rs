//! Move-and-slide for a box or a circle among boxes and circles, which needs no slanted arithmetic.
//!
//! Replays depend on every rounding here. All other moves are made in `walker`.

use std::cell::Cell;

use glam::Vec2;

use super::form::{Entry, Form, Gap, touches};
use super::surroundings::Surroundings;
use super::sweep::{Sweep, slop};
use crate::collision::index::Index;
use crate::collision::piece::Piece;
use crate::collision::slide::{LEVEL_NORMAL_Y, Motion, Slide, clip};
use crate::ecs::world::World;
use crate::math::rect::Rect;

/// How many surfaces one move may slide along. Motion left after that is dropped.
const MAX_SLIDES: usize = 6;
/// How many overlaps are undone one by one.
const MAX_PUSHES: usize = 6;
/// How many solids in a row a buried body looks past for open space.
const MAX_ESCAPE_STEPS: usize = 256;
/// In slops: how far below its top a one-way platform still holds, and how far a floor is felt for.
const FOOTING: f32 = 2.0;

pub(in crate::collision) struct Mover<'a> {
    near: Surroundings<'a>,
    world: &'a World,
    /// Its form is around the origin.
    body: Piece,
    center: Vec2,
    slide: Slide,
}

impl<'a> Mover<'a> {
    /// For a move of about `length`. `room` is memory to work in.
    pub fn new(
        index: &'a Index,
        world: &'a World,
        mut body: Piece,
        center: Vec2,
        length: f32,
        room: &'a mut Vec<Piece>,
    ) -> Self {
        // A body thinner than the tolerance would fall into seams.
        let least = 2.0 * slop(body.form.moved(center).bounds()) - body.form.radius;
        let half = body.form.core.max.max(Vec2::splat(least));
        body.form.core = Rect { min: -half, max: half };
        let bounds = body.form.moved(center).bounds();
        let near = Surroundings::new(index, &body, bounds.grown(length + 4.0 * FOOTING * slop(bounds)), room);
        Self { near, world, body, center, slide: Slide::default() }
    }

    /// Gives where the body's centre ends up.
    pub fn run(mut self, motion: Motion) -> (Vec2, Slide) {
        let start = self.center;
        let mut offset = if motion.offset.is_finite() { motion.offset } else { Vec2::ZERO };
        // A sweep that starts inside a solid has nothing to stop at, so the body is freed first.
        self.recover();
        if motion.dropping && offset.y >= 0.0 && self.footing(false).is_some_and(|(piece, _)| piece.one_way) {
            // Far enough that the platform does not catch the body again on the next tick.
            offset.y = offset.y.max(2.0 * FOOTING * self.slop());
        }
        self.travel(offset, motion.dropping);
        self.settle(offset);

        // A flat floor met on the way may have been left behind. A round one is left by any slide
        // along it, so it counts as it is.
        self.slide.floor.take_if(|(_, normal)| normal.x == 0.0);
        // Feeling for the floor keeps a body grounded without any downward motion. A rising one has left it.
        if offset.y >= 0.0
            && let Some((piece, entry)) = self.footing(motion.dropping)
        {
            self.slide.record(piece.entity, entry.normal);
            // Only onto a flat floor: on a round one, a body at rest would creep sideways.
            if entry.normal.x == 0.0 {
                self.center = self.obstacle(&piece).project(self.center, entry.normal);
            }
        }
        self.slide.moved = self.center - start;
        (self.center, self.slide)
    }

    fn slop(&self) -> f32 {
        slop(self.body.form.moved(self.center).bounds())
    }

    /// Where the body's centre cannot go.
    fn obstacle(&self, piece: &Piece) -> Form {
        piece.form.inflated(&self.body.form)
    }

    fn first_blocker(&self, sweep: &Sweep, dropping: bool) -> Option<(Piece, Entry)> {
        // A one-way platform holds only what was above its top when the move began.
        let feet = sweep.from.y + self.body.form.bounds().max.y - FOOTING * sweep.slop;
        let search = |reach: &Cell<f32>, visit: &mut dyn FnMut(&Piece)| {
            self.near.search(sweep.bounds(), sweep.direction, |bounds| sweep.reaches(bounds, reach.get()), visit);
        };
        sweep.first(search, |piece, entry| {
            let lands =
                || !dropping && sweep.direction.y > 0.0 && entry.normal.y < 0.0 && feet <= piece.form.core.min.y;
            // A surface that the body runs along or leaves must not stop it.
            entry.normal.dot(sweep.direction) < 0.0
                && (!piece.one_way || lands())
                && piece.blocks(&self.body, self.world)
        })
    }

    /// The floor just under the body.
    fn footing(&self, dropping: bool) -> Option<(Piece, Entry)> {
        let sweep = Sweep::new(self.body.form, self.center, Vec2::Y * FOOTING * self.slop(), self.slop())?;
        self.first_blocker(&sweep, dropping).filter(|(_, entry)| entry.normal.y <= -LEVEL_NORMAL_Y)
    }

    fn travel(&mut self, mut remaining: Vec2, dropping: bool) {
        let mut previous: Option<Vec2> = None;
        for _ in 0..MAX_SLIDES {
            let sweep = Sweep::new(self.body.form, self.center, remaining, self.slop());
            let Some(sweep) = sweep.filter(|sweep| sweep.length > 0.0) else { return };
            let Some((piece, Entry { distance, normal, .. })) = self.first_blocker(&sweep, dropping) else {
                self.center += remaining;
                return;
            };
            self.slide.record(piece.entity, normal);
            let obstacle = self.obstacle(&piece);
            let gap = obstacle.gap(self.center);
            // Against it already, the motion is left whole, which keeps a walk at exactly its speed.
            let against = gap.distance <= sweep.slop / 4.0 && obstacle.flatten(gap.normal, sweep.slop) == normal;
            let distance = if against { 0.0 } else { distance };
            // Go as far as the surface, and keep the rest of the motion for sliding.
            self.center = sweep.at(distance);
            remaining -= sweep.direction * distance;
            // A body that is still buried stays put: the way out of one solid may lead into another.
            if gap.distance >= -FOOTING * sweep.slop {
                self.center = obstacle.project(self.center, normal);
            }
            // The surface before counts too, or in a corner each would slide the body into the other.
            remaining = clip(remaining, [normal].into_iter().chain(previous));
            previous = Some(normal);
        }
    }

    /// Undoes the grazes that a sweep lets through, so that they cannot add up over many ticks.
    fn settle(&mut self, offset: Vec2) {
        for _ in 0..MAX_PUSHES {
            let Some((piece, gap)) = self.deepest(self.center, self.slop() / 4.0) else { return };
            // Deeper than a graze, the body is buried, and `recover` found no way out.
            if gap.distance < -FOOTING * self.slop() {
                return;
            }
            self.center = self.obstacle(&piece).project(self.center, gap.normal);
            if offset.dot(gap.normal) < 0.0 {
                self.slide.record(piece.entity, gap.normal);
            }
        }
    }

    /// The solid that a body at `center` is deepest in, if that is more than `tolerance`.
    fn deepest(&self, center: Vec2, tolerance: f32) -> Option<(Piece, Gap)> {
        let bounds = self.body.form.moved(center).bounds();
        // At equal depths the broader overlap is the real surface, and the other a corner in a seam.
        let rank = |piece: &Piece, gap: &Gap| {
            (gap.distance, -bounds.intersection(piece.form.bounds()).size().element_sum(), piece.id())
        };
        let mut best: Option<(Piece, Gap)> = None;
        self.near.search(
            bounds,
            Vec2::ZERO,
            |other| touches(other, bounds),
            |piece| {
                let obstacle = self.obstacle(piece);
                let gap = obstacle.gap(center);
                if gap.distance < -tolerance
                    && !piece.one_way
                    && best.is_none_or(|(other, known)| rank(piece, &gap) < rank(&other, &known))
                    && piece.blocks(&self.body, self.world)
                {
                    best = Some((*piece, Gap { normal: obstacle.flatten(gap.normal, self.slop()), ..gap }));
                }
            },
        );
        best
    }

    /// Puts a body that starts inside solids in the nearest open space that it can find.
    fn recover(&mut self) {
        if self.deepest(self.center, self.slop()).is_none() {
            return;
        }
        // Pushing finds the way out of a corner, but among tiles it only goes from one to the next.
        let mut best = self.pushed_out();
        // So each axis is tried too. Up comes first, and wins a tie.
        for direction in [Vec2::NEG_Y, Vec2::NEG_X, Vec2::X, Vec2::Y] {
            let limit = best.map_or(f32::INFINITY, |best| best.distance(self.center));
            best = self.escaped(direction, limit).or(best);
        }
        self.center = best.unwrap_or(self.center);
    }

    fn pushed_out(&self) -> Option<Vec2> {
        let mut center = self.center;
        for _ in 0..MAX_PUSHES {
            let Some((piece, gap)) = self.deepest(center, self.slop()) else { return Some(center) };
            center = self.obstacle(&piece).project(center, gap.normal);
        }
        None
    }

    /// The first open space along an axis, if it is nearer than `limit`.
    fn escaped(&self, direction: Vec2, limit: f32) -> Option<Vec2> {
        let mut center = self.center;
        for _ in 0..MAX_ESCAPE_STEPS {
            let Some((piece, _)) = self.deepest(center, self.slop()) else { return Some(center) };
            center = self.obstacle(&piece).project(center, direction);
            if center.distance(self.center) >= limit {
                break;
            }
        }
        None
    }
}
