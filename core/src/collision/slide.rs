//! Move-and-slide: what a game asks for, and what it gets back.

use glam::{DVec2, Vec2};

use crate::ecs::entity::Entity;
use crate::hash::{StateHash, StateHasher};

/// A surface is a floor or a ceiling if its normal's y is at least this large: up to about 45°.
pub(super) const LEVEL_NORMAL_Y: f32 = 0.7;
/// The share of a motion that rounding may leave pointing into a surface.
pub(super) const ROUNDING: f32 = 1e-5;

/// How a body wants to move in one tick. A bare `Vec2` converts to one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub(super) offset: Vec2,
    pub(super) dropping: bool,
}

impl Motion {
    /// A move by `offset`, in world units: the velocity times the length of a tick.
    pub const fn new(offset: Vec2) -> Self {
        Self { offset, dropping: false }
    }

    /// Whether to pass through one-way platforms. One tick of it leaves the platform underfoot.
    pub const fn dropping(mut self, dropping: bool) -> Self {
        self.dropping = dropping;
        self
    }
}

impl From<Vec2> for Motion {
    fn from(offset: Vec2) -> Self {
        Self::new(offset)
    }
}

/// What happened in a [`move_and_slide`](super::Collisions::move_and_slide). Up is towards negative y,
/// unless the body is a [`Character`](super::Character) with an up of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slide {
    pub(super) moved: Vec2,
    pub(super) floor: Option<(Entity, Vec2)>,
    pub(super) wall: Option<(Entity, Vec2)>,
    pub(super) ceiling: Option<(Entity, Vec2)>,
    pub(super) extra: Extra,
}

/// What only characters, platforms and crowds bring about.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Extra {
    /// A character's up, or zero.
    pub up: Vec2,
    pub floor_velocity: Vec2,
    pub crushed_by: Option<Entity>,
    pub pushed: Option<Entity>,
    /// How far the rest of its crowd moved it.
    pub shove: Vec2,
}

impl Slide {
    /// How far the body went, in world units, including any push out of a solid.
    pub fn moved(&self) -> Vec2 {
        self.moved
    }

    /// Whether the body ended up standing on something. It needs no downward motion to stay so.
    pub fn on_floor(&self) -> bool {
        self.floor.is_some()
    }

    /// Whether the body ran into a wall.
    pub fn on_wall(&self) -> bool {
        self.wall.is_some()
    }

    /// Whether the body ran into a ceiling.
    pub fn on_ceiling(&self) -> bool {
        self.ceiling.is_some()
    }

    /// What the body stands on.
    pub fn floor(&self) -> Option<Entity> {
        self.floor.map(|(entity, _)| entity)
    }

    /// The wall that it ran into.
    pub fn wall(&self) -> Option<Entity> {
        self.wall.map(|(entity, _)| entity)
    }

    /// The ceiling that it ran into.
    pub fn ceiling(&self) -> Option<Entity> {
        self.ceiling.map(|(entity, _)| entity)
    }

    /// The unit direction away from that wall: the way to jump off it.
    pub fn wall_normal(&self) -> Option<Vec2> {
        self.wall.map(|(_, normal)| normal)
    }

    /// The unit direction away from the floor.
    pub fn floor_normal(&self) -> Option<Vec2> {
        self.floor.map(|(_, normal)| normal)
    }

    /// How fast the floor is carrying the body, in world units a second. Add it to a jump to keep a lift's momentum.
    pub fn floor_velocity(&self) -> Vec2 {
        self.extra.floor_velocity
    }

    /// What has squeezed the body against a solid: a [`Platform`](super::Platform), or another body. The two are
    /// left overlapping, and it is the game's choice what that means.
    pub fn crushed_by(&self) -> Option<Entity> {
        self.extra.crushed_by
    }

    /// The [`Pushable`](super::Pushable) that the body moved out of its way.
    pub fn pushed(&self) -> Option<Entity> {
        self.extra.pushed
    }

    /// `velocity` without what points into the floor, wall or ceiling: the velocity to keep.
    pub fn clip(&self, velocity: Vec2) -> Vec2 {
        if self.extra.up != Vec2::ZERO {
            return self.clip_for_character(velocity.as_dvec2()).as_vec2() + 0.0;
        }
        let normals = [self.floor, self.ceiling, self.wall].into_iter().flatten().map(|(_, normal)| normal);
        clip(velocity, normals)
    }

    /// `velocity` reflected off the floor, wall or ceiling: the velocity of a ball.
    pub fn bounce(&self, velocity: Vec2) -> Vec2 {
        let normals = [self.floor, self.ceiling, self.wall].into_iter().flatten().map(|(_, normal)| normal);
        normals.fold(velocity, |velocity, normal| velocity - 2.0 * velocity.dot(normal).min(0.0) * normal)
    }

    /// A character's floor takes away only the fall, so that no slope turns it into a slide.
    fn clip_for_character(&self, mut velocity: DVec2) -> DVec2 {
        let up = self.extra.up.as_dvec2().normalize();
        for (_, normal) in [self.ceiling, self.wall].into_iter().flatten() {
            let normal = normal.as_dvec2();
            let upright = normal.reject_from_normalized(up).normalize_or_zero();
            velocity = deflect(velocity, if self.on_floor() { upright } else { normal }, up);
        }
        if !self.on_floor() || velocity.dot(up) >= 0.0 {
            return velocity;
        }
        // With a slanted up, what rounding leaves of gravity would add up to a creep.
        let level = velocity.reject_from_normalized(up);
        if level.length() > velocity.length() * f64::from(ROUNDING) { level } else { DVec2::ZERO }
    }

    pub(super) fn record(&mut self, entity: Entity, normal: Vec2) {
        let surface = match normal.y {
            y if y <= -LEVEL_NORMAL_Y => &mut self.floor,
            y if y >= LEVEL_NORMAL_Y => &mut self.ceiling,
            _ => &mut self.wall,
        };
        *surface = Some((entity, normal + 0.0));
    }
}

crate::state_hash!(Motion { offset, dropping });
crate::state_hash!(Extra { up, floor_velocity, crushed_by, pushed, shove });

impl StateHash for Slide {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self { moved, floor, wall, ceiling, extra } = self;
        hasher.add(moved).add(floor).add(wall).add(ceiling);
        // Games without any of it have replays whose hashes end here.
        if *extra != Extra::default() {
            hasher.add(extra);
        }
    }
}

/// `motion` without what points into a surface. With an `up`, running at a steep slope does not climb it.
pub(super) fn deflect(mut motion: DVec2, normal: DVec2, up: DVec2) -> DVec2 {
    let facing = normal - up * normal.dot(up);
    if normal.dot(up) > 0.0 && motion.dot(facing) < 0.0 {
        motion = motion.reject_from(facing);
    }
    motion - normal * motion.dot(normal).min(0.0)
}

/// The part of `motion` that goes into none of the surfaces. In a plane that is the whole of it, or
/// runs along one surface, or is nothing.
pub(super) fn clip(motion: Vec2, normals: impl Iterator<Item = Vec2> + Clone) -> Vec2 {
    let allowance = motion.abs().max_element() * ROUNDING;
    let mut opposed = normals.clone().filter(|&normal| motion.dot(normal) < 0.0).peekable();
    if opposed.peek().is_none() {
        return motion;
    }
    // Of the slides along each opposing surface, one that runs into no other is the answer.
    let mut slides = opposed.map(|normal| motion - normal * motion.dot(normal));
    slides.find(|slide| normals.clone().all(|normal| slide.dot(normal) >= -allowance)).unwrap_or(Vec2::ZERO)
}
