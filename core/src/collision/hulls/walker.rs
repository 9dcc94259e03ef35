//! Move-and-slide for characters, and for any body among hulls or platforms.

use glam::DVec2;

use super::cast::Touch;
use super::hull::Hull;
use super::probe::{BURIED, FOOTING, NEGLIGIBLE, Probe};
use crate::collision::character::Character;
use crate::collision::slide::{LEVEL_NORMAL_Y, Motion, ROUNDING, Slide, deflect};
use crate::ecs::entity::Entity;
use crate::math;

/// How many surfaces one move through the air may slide along. Motion left after that is dropped.
const MAX_SLIDES: usize = 6;
/// A walk follows the ground in up to this many strides...
const STRIDES: f64 = 16.0;
/// ...and up to this many, counting those that end at a change of slope.
const MAX_STRIDES: usize = 64;
/// No floor is steeper than this, in radians, or a stride on it would have no end.
const STEEPEST: f32 = 1.5;
/// How far upwards a touch must push, at the least, for the corner of a ledge to hold a round body.
const LEDGE_NORMAL: f64 = 0.02;

#[derive(Clone, Copy, PartialEq)]
enum Surface {
    Floor,
    Wall,
    Ceiling,
}

/// What one move came to.
pub(in crate::collision) struct Walked {
    pub center: DVec2,
    pub slide: Slide,
    /// The wall that stopped it, and the motion into that wall which was left.
    pub blocked: Option<(Entity, DVec2)>,
}

pub(in crate::collision) struct Walker<'a> {
    probe: Probe<'a>,
    /// A unit direction, or zero.
    up: DVec2,
    /// The least that a floor's normal points up.
    floor_cosine: f64,
    /// Whether it holds on to floors, as a character with an up does.
    grips: bool,
    keeps_speed: bool,
    step_height: f64,
    corner_nudge: f64,
    slide: Slide,
    blocked: Option<(Entity, DVec2)>,
}

impl<'a> Walker<'a> {
    pub fn new(mut probe: Probe<'a>, character: Option<&Character>) -> Self {
        let rules = character.copied().unwrap_or_default();
        let up = rules.up.as_dvec2().normalize_or_zero();
        probe.up = up.normalize_or(DVec2::NEG_Y);
        let slope = if rules.max_slope > 0.0 { rules.max_slope.min(STEEPEST) } else { 0.0 };
        // The small allowance lets a limit of 45° take a slope of 45°.
        let cosine = character.map_or(LEVEL_NORMAL_Y, |_| math::cos(slope) - 1e-4);
        let length = |setting: f32| if setting.is_finite() { f64::from(setting.max(0.0)) } else { 0.0 };
        Self {
            probe,
            up,
            floor_cosine: cosine.into(),
            grips: character.is_some() && up != DVec2::ZERO,
            keeps_speed: rules.keeps_speed,
            step_height: length(rules.step_height),
            corner_nudge: length(rules.corner_nudge),
            slide: Slide::default(),
            blocked: None,
        }
    }

    pub fn run(mut self, motion: Motion) -> Walked {
        let mut offset = if motion.offset.is_finite() { motion.offset.as_dvec2() } else { DVec2::ZERO };
        // With a slanted up, rounding gives a level motion a trace of a rise.
        let rising = offset.dot(self.up) > offset.length() * f64::from(ROUNDING);
        if motion.dropping && !rising && self.footing().is_some_and(|floor| floor.piece.one_way) {
            // Far enough that the platform does not catch the body again on the next tick.
            offset -= self.up * (BURIED * self.probe.slop / self.floor_cosine + offset.dot(self.up)).max(0.0);
        }
        self.probe.dropping = motion.dropping;

        let standing = if self.grips && !rising { self.footing() } else { None };
        match standing {
            // On the ground, gravity does nothing, unless the walk leads off an edge.
            Some(floor) if self.walk(offset, floor) => {}
            Some(_) => self.fly(self.up * offset.dot(self.up)),
            None => self.fly(offset),
        }
        // Grazes must not add up over many ticks.
        self.probe.push_out();

        if !rising && let Some(floor) = self.footing() {
            // Less than this is what rounding to `f32` leaves, and a body at rest must not chase it.
            if floor.distance > self.probe.slop / 2.0 {
                self.probe.center -= self.up * floor.distance;
            }
            self.slide.floor = Some((floor.piece.entity, floor.normal.as_vec2() + 0.0));
        }
        if self.grips {
            self.slide.extra.up = self.up.as_vec2();
        }
        Walked { center: self.probe.center, slide: self.slide, blocked: self.blocked }
    }

    /// Follows the ground for the level part of `motion`. Returns whether it is still on it.
    fn walk(&mut self, motion: DVec2, floor: Touch) -> bool {
        let level = self.level(motion);
        if level.length() <= motion.length() * f64::from(ROUNDING) {
            return true;
        }
        let heading = level.normalize();
        let mut left = level.length();
        let mut normal = floor.normal;
        // A long move is made in strides, or it would cut across hollows, and be pulled down cliffs.
        let longest = (left / STRIDES).max(self.probe.hull.thickness());
        let steepest_drop = (1.0 - self.floor_cosine * self.floor_cosine).sqrt() / self.floor_cosine;
        for _ in 0..MAX_STRIDES {
            let along = normal.perp() * normal.perp().dot(heading).signum();
            // How much of what is left one unit along the floor uses up.
            let pace = if self.keeps_speed { 1.0 } else { along.dot(heading).max(self.floor_cosine) };
            let stride = left.min(longest) / pace;
            let touch = self.probe.advance(along * stride);
            let gone = touch.map_or(stride, |touch| touch.distance);
            left -= gone * pace;
            match touch {
                Some(next) if self.surface(&next) == Surface::Floor => {
                    normal = next.normal;
                    continue;
                }
                Some(_) if let Some(forward) = self.step_up(heading * left.min(longest)) => left -= forward,
                Some(wall) => {
                    self.slide.wall = Some((wall.piece.entity, wall.normal.as_vec2() + 0.0));
                    self.blocked = Some((wall.piece.entity, heading * left));
                    left = 0.0;
                }
                None => {}
            }
            // Past a crest the stride has ended in the air, by no more than the ground can fall away.
            let above = gone * (along.dot(self.up).max(0.0) + along.dot(heading) * steepest_drop);
            let Some(floor) = self.land(above + self.step_height) else {
                self.probe.slide(heading * left);
                return false;
            };
            normal = floor.normal;
            if left < NEGLIGIBLE {
                break;
            }
        }
        true
    }

    /// Goes up, forwards and down again, if that ends on a higher floor. Returns how far forwards.
    fn step_up(&mut self, motion: DVec2) -> Option<f64> {
        if self.step_height == 0.0 {
            return None;
        }
        let start = self.probe.center;
        self.probe.advance(self.up * self.step_height);
        self.probe.advance(motion);
        let raised = self.probe.center - start;
        let forward = self.level(raised).length();
        // A round foot can rest on an edge that is higher than the foot was raised.
        if forward > self.probe.slop
            && let Some(floor) = self.land(raised.dot(self.up))
            && self.is_within_a_step(self.point_of(&floor), start)
        {
            return Some(forward);
        }
        self.probe.center = start;
        None
    }

    /// Moves through the air, and slides along what it meets.
    fn fly(&mut self, mut motion: DVec2) {
        let mut previous: Option<DVec2> = None;
        for _ in 0..MAX_SLIDES {
            let before = self.probe.center;
            let Some(touch) = self.probe.advance(motion) else { return };
            motion -= self.probe.center - before;
            let surface = self.surface(&touch);
            let falling = motion.dot(self.up) <= 0.0;
            if surface == Surface::Floor && self.grips && falling {
                self.walk(motion, touch);
                return;
            }
            if surface != Surface::Floor && self.nudge(&touch, surface, motion) {
                continue;
            }

            let met = Some((touch.piece.entity, touch.normal.as_vec2() + 0.0));
            match surface {
                // A flat floor counts only if it is still there at the end. A slope is left by any slide along it.
                Surface::Floor if self.grips || touch.normal == self.up => {}
                Surface::Floor => self.slide.floor = met,
                Surface::Ceiling => self.slide.ceiling = met,
                Surface::Wall => self.slide.wall = met,
            }
            if surface == Surface::Wall && !self.grips {
                self.blocked = Some((touch.piece.entity, motion.project_onto_normalized(touch.normal)));
            }
            let steep = self.grips && surface == Surface::Wall;
            motion = deflect(motion, touch.normal, if steep { self.up } else { DVec2::ZERO });
            if let Some(other) = previous.replace(touch.normal).filter(|other| motion.dot(*other) < -NEGLIGIBLE) {
                // Wedged between two walls, a character must be able to jump out.
                if steep && falling && self.level(other).dot(self.level(touch.normal)) < 0.0 {
                    self.slide.floor = Some((touch.piece.entity, self.up.as_vec2()));
                }
                return;
            }
        }
    }

    /// Moves aside to clear a corner that is barely in the way, if that frees the path.
    fn nudge(&mut self, touch: &Touch, surface: Surface, motion: DVec2) -> bool {
        if self.corner_nudge == 0.0 {
            return false;
        }
        let ahead = if surface == Surface::Ceiling { self.up } else { -self.level(touch.normal).normalize() };
        let solid = self.probe.index.hull(&touch.piece);
        // A wall is cleared only over its top, and nothing against the way that the player steers.
        let is_allowed = |side: &DVec2| match surface {
            Surface::Wall if self.grips => side.dot(self.up) > 0.0,
            _ => side.dot(motion) >= -NEGLIGIBLE,
        };
        let needed = |side: DVec2| solid.reach(side) + self.probe.hull.reach(-side) - self.probe.center.dot(side);
        let sides = [ahead.perp(), -ahead.perp()].into_iter().filter(is_allowed);
        let Some(side) = sides.min_by(|&a, &b| needed(a).total_cmp(&needed(b))) else { return false };
        if !(0.0..=self.corner_nudge).contains(&needed(side)) {
            return false;
        }
        let mut aside = self.probe;
        let clear = aside.advance(side * needed(side)).is_none() && aside.cast(ahead * BURIED * aside.slop).is_none();
        if clear {
            self.probe = aside;
        }
        clear
    }

    /// The floor just under the body.
    fn footing(&self) -> Option<Touch> {
        self.floor_within(0.0)
    }

    fn floor_within(&self, depth: f64) -> Option<Touch> {
        if self.up == DVec2::ZERO {
            return None;
        }
        let touch = self.probe.cast(-self.up * (depth + FOOTING * self.probe.slop))?;
        let there =
            Self { probe: Probe { center: self.probe.center - self.up * touch.distance, ..self.probe }, ..*self };
        (there.surface(&touch) == Surface::Floor).then_some(touch)
    }

    fn land(&mut self, depth: f64) -> Option<Touch> {
        let floor = self.floor_within(depth)?;
        self.probe.center -= self.up * floor.distance;
        Some(floor)
    }

    /// What the body is touching, where it is now.
    fn surface(&self, touch: &Touch) -> Surface {
        match touch.normal.dot(self.up) {
            upwards if upwards >= self.floor_cosine => Surface::Floor,
            upwards if upwards <= -f64::from(LEVEL_NORMAL_Y) => Surface::Ceiling,
            upwards if upwards > LEDGE_NORMAL && self.is_on_ledge(touch) => Surface::Floor,
            _ => Surface::Wall,
        }
    }

    /// Whether a round or pointed foot is on the very edge of a floor that is low enough to step on. The normal there
    /// is the foot's own, and says nothing of the floor.
    fn is_on_ledge(&self, touch: &Touch) -> bool {
        if self.step_height == 0.0 {
            return false;
        }
        let Probe { center, slop, .. } = self.probe;
        let point = self.point_of(touch);
        let just_inside = point - self.level(touch.normal).normalize() * BURIED * slop;
        let drop = self.up * 2.0 * BURIED * slop;
        let ground = || self.probe.cast_shape(&Hull::POINT, just_inside + drop, -2.0 * drop, 0.0);
        self.is_within_a_step(point, center)
            && ground().is_some_and(|ground| ground.distance > 0.0 && ground.normal.dot(self.up) >= self.floor_cosine)
    }

    /// Where the body touches a solid.
    fn point_of(&self, touch: &Touch) -> DVec2 {
        let Probe { index, hull, center, .. } = self.probe;
        index.hull(&touch.piece).point_facing(&hull.moved(center), touch.normal)
    }

    /// Whether a point is no more than a step above the foot of a body at `center`.
    fn is_within_a_step(&self, point: DVec2, center: DVec2) -> bool {
        (point - center).dot(self.up) + self.probe.hull.reach(-self.up) <= self.step_height + self.probe.slop
    }

    /// The part of `vector` that is across up.
    fn level(&self, vector: DVec2) -> DVec2 {
        vector - self.up * vector.dot(self.up)
    }
}
