//! How the members of a crowd keep apart.
//!
//! Each is pushed away from those that it overlaps, and slows for those ahead. Without the slowing, a crowd that makes
//! for one point would press harder on its middle the larger it is, and collapse.

use std::ops::Range;

use glam::Vec2;

use crate::ecs::entity::Entity;
use crate::math::rect::Rect;

/// The share of an overlap that each of the two undoes in a tick. Any more, and a packed crowd shivers.
const STIFFNESS: f32 = 0.25;
/// The share of its last shove that a member keeps while it is pressed. Without it, room would spread through a large
/// crowd as slowly as heat.
const MOMENTUM: f32 = 0.85;
/// A member stops when it overlaps those ahead by this share of its width.
const PATIENCE: f32 = 0.15;
/// A member looks at up to this many others in a row of three cells, so that a heap costs no more than a packed crowd.
const MAX_SAMPLES: usize = 12;
/// Members share a grid if their radii are within this factor.
const SIZE_RANGE: f32 = 3.0;
/// The turn that spreads directions most evenly, in radians.
const GOLDEN_ANGLE: f32 = 2.399_963;

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub entity: Entity,
    pub center: Vec2,
    pub radius: f32,
    /// The move that it wants, and afterwards the one that it makes.
    pub step: Vec2,
    /// The part of its last move, and afterwards of this one, that the others cause.
    pub shove: Vec2,
    pub mask: u32,
    /// Whether no solid is near its path.
    pub in_the_open: bool,
}

impl Member {
    pub fn swept_bounds(&self) -> Rect {
        let end = self.center + self.step;
        Rect { min: self.center.min(end), max: self.center.max(end) }.grown(self.radius)
    }
}

#[derive(Clone, Copy, Default)]
struct Disc {
    center: Vec2,
    radius: f32,
    member: u32,
}

/// What a member's neighbours do to it.
#[derive(Clone, Copy, Default)]
struct Pressure {
    push: Vec2,
    /// How far it overlaps those ahead.
    hindrance: f32,
}

/// Only room to work in: it keeps nothing from tick to tick.
#[derive(Default)]
pub(super) struct Separation {
    pub members: Vec<Member>,
    pressures: Vec<Pressure>,
    grid: Grid,
}

impl Clone for Separation {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Separation {
    pub fn keep_apart(&mut self) {
        let Self { members, pressures, grid } = self;
        pressures.clear();
        pressures.resize(members.len(), Pressure::default());
        // One grid for each range of sizes, from the largest down. A member feels its own and larger ones, so the
        // small make way for the large, and one giant does not make everyone's cells huge.
        let mut above = f32::INFINITY;
        while let Some(largest) =
            members.iter().map(|member| member.radius).filter(|&radius| radius <= above).reduce(f32::max)
            && largest > 0.0
        {
            let below = (largest / SIZE_RANGE).min(largest.next_down());
            grid.fill(members, |radius| radius > below && radius <= largest, 2.0 * largest);
            for disc in &grid.discs {
                grid.press(members, disc.member as usize, STIFFNESS, pressures);
            }
            for index in (0..members.len()).filter(|&index| members[index].radius <= below) {
                grid.press(members, index, 2.0 * STIFFNESS, pressures);
            }
            above = below;
        }
        for (member, pressure) in members.iter_mut().zip(pressures) {
            let blocked = pressure.hindrance / (PATIENCE * 2.0 * member.radius).max(f32::MIN_POSITIVE);
            let kept = if pressure.push == Vec2::ZERO { Vec2::ZERO } else { member.shove * MOMENTUM };
            member.shove = (kept + pressure.push).clamp_length_max(member.radius);
            member.step = member.step * (1.0 - blocked).max(0.0) + member.shove;
        }
    }
}

/// Discs sorted by cell. The plane's rows of cells wrap into one table, so it needs no bounds.
#[derive(Default)]
struct Grid {
    discs: Vec<Disc>,
    /// Where each slot's discs start, and after those, where the last one's end.
    starts: Vec<u32>,
    cells_per_unit: f32,
    /// How many slots further the next row of cells is.
    row_stride: usize,
}

impl Grid {
    fn fill(&mut self, members: &[Member], has_size: impl Fn(f32) -> bool, cell_size: f32) {
        let chosen = || members.iter().zip(0..).filter(|(member, _)| has_size(member.radius));
        let count = chosen().count();
        let slots = (4 * count).next_power_of_two().max(64);
        self.cells_per_unit = 1.0 / cell_size;
        // Odd, so that a column of cells visits every slot before it repeats.
        self.row_stride = (slots.isqrt() * 9 / 8) | 1;
        self.starts.clear();
        self.starts.resize(slots + 1, 0);
        // A counting sort: each slot's end is found, and then counted back to its start.
        for (member, _) in chosen() {
            let slot = self.slot(member.center);
            self.starts[slot] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.discs.resize(count, Disc::default());
        for (&Member { center, radius, .. }, member) in chosen() {
            let slot = self.slot(center);
            self.starts[slot] -= 1;
            self.discs[self.starts[slot] as usize] = Disc { center, radius, member };
        }
    }

    fn wrapped(&self, slot: usize) -> usize {
        slot & (self.starts.len() - 2)
    }

    fn slot(&self, point: Vec2) -> usize {
        let cell = (point * self.cells_per_unit).floor().as_ivec2();
        self.wrapped((cell.y as usize).wrapping_mul(self.row_stride).wrapping_add(cell.x as usize))
    }

    /// Adds what the discs around a member do to it.
    fn press(&self, members: &[Member], index: usize, stiffness: f32, pressures: &mut [Pressure]) {
        let Member { center, radius, step, .. } = members[index];
        let heading = step.normalize_or_zero();
        let mut pressure = pressures[index];
        let mut feel = |discs: Range<u32>| {
            let discs = &self.discs[discs.start as usize..discs.end as usize];
            // In a heap, each sample stands for those that are passed over.
            let stride = if discs.len() <= MAX_SAMPLES { 1 } else { discs.len().div_ceil(MAX_SAMPLES) };
            let first = if stride == 1 { 0 } else { index % stride };
            for other in discs[first..].iter().step_by(stride) {
                let apart = center - other.center;
                let reach = radius + other.radius;
                if apart.length_squared() >= reach * reach || other.member as usize == index {
                    continue;
                }
                let distance = apart.length();
                let away = if distance > 0.0 { apart / distance } else { parting(index, other.member as usize) };
                let overlap = (reach - distance) * stride as f32;
                pressure.push += away * (overlap * stiffness);
                pressure.hindrance += overlap * (-away.dot(heading)).max(0.0);
            }
        };
        let own = self.slot(center);
        let slots = self.starts.len() - 1;
        for row in [own.wrapping_sub(self.row_stride), own, own + self.row_stride] {
            // Three cells in a row are three slots in a row, unless the table ends among them.
            let first = self.wrapped(row.wrapping_sub(1));
            feel(self.starts[first]..self.starts[slots.min(first + 3)]);
            if first + 3 > slots {
                feel(0..self.starts[first + 3 - slots]);
            }
        }
        pressures[index] = pressure;
    }
}

/// The way that one of two members on the same spot goes. The other goes the opposite way.
#[cold]
fn parting(member: usize, other: usize) -> Vec2 {
    let own =
        |index: usize| Vec2::from_angle((index % 4096) as f32 * GOLDEN_ANGLE) * (1.0 + (index % 61) as f32 / 61.0);
    (own(member) - own(other)).normalize_or_zero()
}
