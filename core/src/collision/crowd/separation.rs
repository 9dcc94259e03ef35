//! How the members of a crowd keep apart.
//!
//! Each is pushed away from those that it overlaps, and slows for those ahead. Without the slowing, a crowd that makes
//! for one point would press harder on its middle the larger it is, and collapse.

use glam::{Mat4, Vec2, Vec4, vec2};

use super::cells::Cells;
use crate::collision::piece::{CONTACT_MARGIN, Piece};
use crate::ecs::entity::Entity;
use crate::simd::{prefetch, vectorised};

/// The share of an overlap that each of the two undoes in a tick. Any more, and a packed crowd shivers.
const STIFFNESS: f32 = 0.25;
/// The share of its last shove that a member keeps while it is pressed. Without it, room would spread through a large
/// crowd as slowly as heat.
const MOMENTUM: f32 = 0.85;
/// A member stops when it overlaps those ahead by this share of its width.
const PATIENCE: f32 = 0.15;
/// A member looks at up to this many others in a row of three cells, so that a heap costs no more than a packed crowd.
const MAX_SAMPLES: usize = 16;
/// How many others it looks at in one go.
const LANES: usize = 8;
/// Members are not in the order of their cells, so each is fetched this many early.
const LOOKAHEAD: usize = 8;
/// Two that are nearer than this, in world units, have no direction between them.
const SAME_SPOT: f32 = 1e-6;
/// Members share a grid if their radii are within this factor.
const SIZE_RANGE: f32 = 3.0;
/// The turn that spreads directions most evenly, in radians.
const GOLDEN_ANGLE: f32 = 2.399_963;

#[derive(Clone, Copy)]
pub(in crate::collision) struct Member {
    pub entity: Entity,
    pub center: Vec2,
    /// Above zero.
    pub radius: f32,
    /// The move that it wants, and afterwards the one that it makes.
    pub step: Vec2,
    /// The part of its last move, and afterwards of this one, that the others cause.
    pub shove: Vec2,
    pub mask: u32,
    pub pressure: Pressure,
    /// Whether no solid is near its path.
    pub in_the_open: bool,
}

/// What a member's neighbours do to it.
#[derive(Clone, Copy, Default)]
pub(in crate::collision) struct Pressure {
    push: Vec2,
    /// How far it overlaps those ahead.
    hindrance: f32,
}

impl Member {
    /// Turns the move that it wants into the one that it makes.
    #[inline(always)]
    fn give_way(&mut self) {
        let Pressure { push, hindrance } = self.pressure;
        let blocked = hindrance / (PATIENCE * 2.0 * self.radius);
        let shove = self.shove * (if push == Vec2::ZERO { 0.0 } else { MOMENTUM }) + push;
        let length = shove.length_squared().sqrt();
        self.shove = shove * if length > self.radius { self.radius / length } else { 1.0 };
        self.step = self.step * (if blocked < 1.0 { 1.0 - blocked } else { 0.0 }) + self.shove;
    }

    /// How far it can reach in this tick, even if a wall turns its step aside.
    #[inline(always)]
    pub fn reach(&self) -> f32 {
        self.radius + self.step.abs().element_sum() + CONTACT_MARGIN
    }
}

/// Only room to work in: it keeps nothing from tick to tick.
#[derive(Default)]
pub(in crate::collision) struct Separation {
    pub members: Vec<Member>,
    /// Each solid that is within reach, after the member's number.
    pub solids: Vec<(u32, Piece)>,
    grid: Buckets,
}

impl Clone for Separation {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Separation {
    /// Settles each member's step. `settled` is given the cells of each range of sizes, once their steps are.
    pub fn keep_apart(&mut self, mut settled: impl FnMut(&Cells, &mut [Member], &mut Vec<(u32, Piece)>)) {
        // One grid for each range of sizes, from the largest down. A member feels its own and larger ones, so the
        // small make way for the large, and one giant does not make everyone's cells huge.
        let mut above = f32::INFINITY;
        let mut left = self.members.len();
        while left > 0 {
            let radii = self.members.iter().map(|member| member.radius).filter(|&radius| radius <= above);
            let largest = radii.fold(0.0, |largest, radius| if radius > largest { radius } else { largest });
            above = largest / SIZE_RANGE;
            vectorised(
                #[inline(always)]
                |_| self.keep_sizes_apart(above, largest),
            );
            left -= self.grid.cells.order.len();
            settled(&self.grid.cells, &mut self.members, &mut self.solids);
        }
    }

    #[inline(always)]
    fn keep_sizes_apart(&mut self, below: f32, largest: f32) {
        let Self { members, grid, .. } = self;
        grid.fill(members, |radius| radius > below && radius <= largest, 2.0 * largest);
        for (place, &number) in grid.cells.order.iter().enumerate() {
            prefetch(members, grid.cells.order.get(place + LOOKAHEAD).map_or(0, |&later| later as usize));
            grid.press(&mut members[number as usize], number as usize, true);
        }
        for (number, member) in members.iter_mut().enumerate() {
            if member.radius <= below {
                grid.press(member, number, false);
            } else if member.radius <= largest {
                member.give_way();
            }
        }
    }
}

/// The members of one range of sizes, as discs in the order of their cells.
#[derive(Default)]
struct Buckets {
    cells: Cells,
    /// Their x, y and radius. Each list runs on, so that whole lanes can be read from any disc.
    columns: [Vec<f32>; 3],
}

impl Buckets {
    #[inline(always)]
    fn fill(&mut self, members: &[Member], has_size: impl Fn(f32) -> bool, cell_size: f32) {
        let chosen = (0..).zip(members).filter(|(_, member)| has_size(member.radius));
        self.cells.sort(chosen.map(|(number, member)| (number, member.center)), cell_size, 2 * members.len());
        self.columns.iter_mut().for_each(|column| column.resize(self.cells.order.len() + LANES, 0.0));
        let [xs, ys, radii] = &mut self.columns;
        for (((x, y), radius), &number) in xs.iter_mut().zip(ys).zip(radii).zip(&self.cells.order) {
            let member = &members[number as usize];
            [*x, *y, *radius] = [member.center.x, member.center.y, member.radius];
        }
    }

    /// Adds what the discs around a member do to it. `is_here` says whether it is one of them.
    #[inline(always)]
    fn press(&self, member: &mut Member, number: usize, is_here: bool) {
        let speed = member.step.length_squared().sqrt();
        let heading = member.step * if speed > 0.0 { 1.0 / speed } else { 0.0 };
        let felt = self.feel(member, heading, is_here).unwrap_or_else(|| self.feel_in_heap(member, heading, number));
        // A larger member does not give way, so this one must do it all.
        member.pressure.push += felt.push * if is_here { STIFFNESS } else { 2.0 * STIFFNESS };
        member.pressure.hindrance += felt.hindrance;
    }

    /// Looks at several discs at once, with no branch. It gives nothing in a heap, or if another is on the same spot.
    #[inline(always)]
    fn feel(&self, &Member { center, radius, .. }: &Member, heading: Vec2, is_here: bool) -> Option<Pressure> {
        // Each lane has its own sums, so the result is the same with any vector instructions or none.
        let [mut pushes_x, mut pushes_y, mut hindrances, mut on_the_spot] = [[0.0f32; LANES]; 4];
        let mut is_heap = false;
        self.cells.around(
            center,
            #[inline(always)]
            |discs| {
                is_heap |= discs.len() > MAX_SAMPLES;
                if is_heap {
                    return;
                }
                let mut first = discs.start;
                loop {
                    let lanes =
                        |column: usize| self.columns[column][first..].first_chunk::<LANES>().expect("it runs on");
                    let (xs, ys, radii) = (lanes(0), lanes(1), lanes(2));
                    let left = (discs.end - first) as u8 as f32;
                    // Each `if` chooses between two numbers, which is one vector instruction.
                    for lane in 0..LANES {
                        let (x, y) = (center.x - xs[lane], center.y - ys[lane]);
                        let distance = (x * x + y * y).sqrt();
                        let reach = if (lane as f32) < left { radius + radii[lane] } else { 0.0 };
                        let overlap = if reach > distance { reach - distance } else { 0.0 };
                        let share = overlap / if distance > SAME_SPOT { distance } else { f32::INFINITY };
                        let ahead = -(x * heading.x + y * heading.y);
                        pushes_x[lane] += x * share;
                        pushes_y[lane] += y * share;
                        hindrances[lane] += share * if ahead > 0.0 { ahead } else { 0.0 };
                        on_the_spot[lane] += if distance > SAME_SPOT { 0.0 } else { reach };
                    }
                    first += LANES;
                    if first >= discs.end {
                        break;
                    }
                }
            },
        );
        let [x, y, hindrance, on_the_spot] = sum_lanes([pushes_x, pushes_y, hindrances, on_the_spot]).to_array();
        (!is_heap && on_the_spot == f32::from(is_here) * 2.0 * radius)
            .then_some(Pressure { push: vec2(x, y), hindrance })
    }

    #[cold]
    fn feel_in_heap(&self, &Member { center, radius, .. }: &Member, heading: Vec2, number: usize) -> Pressure {
        let [xs, ys, radii] = &self.columns;
        let mut pressure = Pressure::default();
        self.cells.around(center, |discs| {
            // Each sample stands for those that are passed over.
            let stride = discs.len().div_ceil(MAX_SAMPLES).max(1);
            for disc in discs.skip(number % stride).step_by(stride) {
                let other = self.cells.order[disc] as usize;
                let apart = center - vec2(xs[disc], ys[disc]);
                let distance = apart.length();
                let overlap = (radius + radii[disc] - distance) * stride as f32;
                if overlap > 0.0 && other != number {
                    let away = if distance > SAME_SPOT { apart / distance } else { parting(number, other) };
                    pressure.push += away * overlap;
                    pressure.hindrance += overlap * (-away.dot(heading)).max(0.0);
                }
            }
        });
        pressure
    }
}

/// The sum of each of four sets of lanes.
#[inline(always)]
fn sum_lanes(sets: [[f32; LANES]; 4]) -> Vec4 {
    let [a, b, c, d] = sets.map(|lanes| Vec4::from_slice(&lanes[..4]) + Vec4::from_slice(&lanes[4..]));
    let Mat4 { x_axis, y_axis, z_axis, w_axis } = Mat4::from_cols(a, b, c, d).transpose();
    (x_axis + y_axis) + (z_axis + w_axis)
}

/// The way that one of two members on the same spot goes. The other goes the opposite way.
#[cold]
fn parting(member: usize, other: usize) -> Vec2 {
    let own =
        |index: usize| Vec2::from_angle((index % 4096) as f32 * GOLDEN_ANGLE) * (1.0 + (index % 61) as f32 / 61.0);
    (own(member) - own(other)).normalize_or_zero()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::FORCE_PORTABLE;
    use crate::{Rect, Rng, World};

    fn members(count: usize) -> Vec<Member> {
        let mut rng = Rng::new(1);
        let entity = World::new().spawn(());
        let member = |_| Member {
            entity,
            center: rng.point_in(Rect::new(-90.0, -90.0, 180.0, 180.0)),
            radius: rng.range(2.0..4.0),
            step: rng.direction(),
            shove: Vec2::ZERO,
            mask: 0,
            pressure: Pressure::default(),
            in_the_open: true,
        };
        (0..count).map(member).collect()
    }

    #[test]
    fn every_overlap_is_felt_and_vectors_change_no_bit() {
        let before = members(600);
        let [portable, vector] = [true, false].map(|portable| {
            FORCE_PORTABLE.set(portable);
            let mut crowd = Separation { members: before.clone(), ..Separation::default() };
            crowd.keep_apart(|_, _, _| {});
            crowd.members.iter().map(|member| (member.pressure.push, member.step)).collect::<Vec<_>>()
        });
        assert_eq!(portable, vector);
        for (own, (push, _)) in before.iter().zip(vector) {
            let away = |other: &Member| {
                let apart = own.center - other.center;
                apart.normalize_or_zero() * (own.radius + other.radius - apart.length()).max(0.0)
            };
            assert!(push.abs_diff_eq(before.iter().map(away).sum::<Vec2>() * STIFFNESS, 1e-4));
        }
    }
}
