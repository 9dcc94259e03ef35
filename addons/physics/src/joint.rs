//! Components that tie two things together. Each can be on any entity, and does nothing while an end is gone.

use phosphor2d::{Canvas, Entity, Vec2, World, state_hash};

/// One end of a joint. It converts from an `Entity`, from an `(Entity, Vec2)` for a point in that entity's own
/// space, and from a `Vec2` for a fixed point of the world.
///
/// An entity that is no rigid body, nor part of one, holds the end wherever the game puts its `Transform`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointEnd {
    /// What it is fixed to, if not to the world.
    pub entity: Option<Entity>,
    /// Where, in the space of that.
    pub point: Vec2,
}

impl JointEnd {
    /// The point of an entity that is now at `point` of the world. An entity with no `Transform` counts as at the origin.
    pub fn at(world: &World, entity: Entity, point: Vec2) -> Self {
        (entity, world.global_transform(entity).unwrap_or_default().inverse().transform_point2(point)).into()
    }

    /// Where it is in the world, unless its entity is gone.
    pub fn position(&self, world: &World) -> Option<Vec2> {
        match self.entity {
            Some(entity) => Some(world.global_transform(entity)?.transform_point2(self.point)),
            None => Some(self.point),
        }
    }

    fn shown(&self, canvas: &Canvas) -> Option<Vec2> {
        match self.entity {
            Some(entity) => Some(canvas.interpolated(entity)?.matrix().transform_point2(self.point)),
            None => Some(self.point),
        }
    }
}

impl From<Entity> for JointEnd {
    fn from(entity: Entity) -> Self {
        (entity, Vec2::ZERO).into()
    }
}

impl From<(Entity, Vec2)> for JointEnd {
    fn from((entity, point): (Entity, Vec2)) -> Self {
        Self { entity: Some(entity), point }
    }
}

impl From<Vec2> for JointEnd {
    fn from(point: Vec2) -> Self {
        Self { entity: None, point }
    }
}

/// A joint that keeps its ends from being further apart than its length. It has no mass and meets nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rope {
    /// What it ties together.
    pub ends: [JointEnd; 2],
    /// In world units.
    pub length: f32,
}

impl Rope {
    /// A rope from `a` to `b`.
    pub fn new(a: impl Into<JointEnd>, b: impl Into<JointEnd>, length: f32) -> Self {
        Self { ends: [a.into(), b.into()], length }
    }
}

/// A joint that keeps its ends on one point, about which they turn. The two do not collide with each other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hinge {
    /// What it pins together.
    pub ends: [JointEnd; 2],
    /// The least and the most of the second end's rotation minus the first's, in radians from -π to π.
    pub limits: Option<(f32, f32)>,
    /// How fast its motor turns the second end against the first, in radians a second.
    pub motor_speed: f32,
    /// The most torque that the motor gives. At 0, the default, there is no motor.
    pub motor_torque: f32,
}

impl Hinge {
    /// A hinge that turns freely.
    pub fn new(a: impl Into<JointEnd>, b: impl Into<JointEnd>) -> Self {
        Self { ends: [a.into(), b.into()], limits: None, motor_speed: 0.0, motor_torque: 0.0 }
    }

    /// With `limits` set.
    pub fn limits(self, least: f32, most: f32) -> Self {
        Self { limits: Some((least, most)), ..self }
    }

    /// With a motor. Its torque can be infinite, and with a speed of 0 it is a brake.
    pub fn motor(self, motor_speed: f32, motor_torque: f32) -> Self {
        Self { motor_speed, motor_torque, ..self }
    }
}

/// A joint that pulls and pushes its ends towards a distance. It feels the same whatever their masses.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spring {
    /// What it connects.
    pub ends: [JointEnd; 2],
    /// Its length at rest, in world units.
    pub length: f32,
    /// How stiff it is, in swings a second. The default is 2.
    pub frequency: f32,
    /// At 0 it swings on and on, and at 1 it stops without a swing. The default is 0.2.
    pub damping: f32,
}

impl Spring {
    /// A spring from `a` to `b`.
    pub fn new(a: impl Into<JointEnd>, b: impl Into<JointEnd>, length: f32) -> Self {
        Self { ends: [a.into(), b.into()], length, frequency: 2.0, damping: 0.2 }
    }

    /// With `frequency` set.
    pub fn frequency(self, frequency: f32) -> Self {
        Self { frequency, ..self }
    }

    /// With `damping` set.
    pub fn damping(self, damping: f32) -> Self {
        Self { damping, ..self }
    }
}

macro_rules! with_span {
    ($($joint:ty),*) => {$(
        impl $joint {
            /// Where its ends are in the world, unless one is gone: the line that a swipe must cross.
            pub fn span(&self, world: &World) -> Option<[Vec2; 2]> {
                Some([self.ends[0].position(world)?, self.ends[1].position(world)?])
            }

            /// Where they are shown in this frame, so that a line between them stays tied to what moves.
            pub fn shown(&self, canvas: &Canvas) -> Option<[Vec2; 2]> {
                Some([self.ends[0].shown(canvas)?, self.ends[1].shown(canvas)?])
            }
        }
    )*};
}
with_span!(Rope, Hinge, Spring);

state_hash!(JointEnd { entity, point });
state_hash!(Rope { ends, length });
state_hash!(Hinge { ends, limits, motor_speed, motor_torque });
state_hash!(Spring { ends, length, frequency, damping });
