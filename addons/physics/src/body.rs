//! A rigid body, and what pushes it.

use phosphor2d::glam::DVec2;
use phosphor2d::{Vec2, state_hash};

/// A component that lets gravity, forces, contacts and joints move its entity's `Transform`.
///
/// Its shape and mass come from the [`RigidCollider`](crate::RigidCollider)s on it and on its descendants. It cannot
/// have a parent. A game may write its fields and its `Transform` at any time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RigidBody {
    /// In world units a second.
    pub velocity: Vec2,
    /// In radians a second, clockwise on screen.
    pub spin: f32,
    /// How quickly it loses velocity and spin: at 1, it keeps about a third after a second. The default is 0.
    pub drag: f32,
    /// How much of the [`Gravity`] it feels. The default is 1.
    pub gravity_scale: f32,
    /// Whether nothing can turn it.
    pub upright: bool,
    /// Whether its whole path is tested against things that move, as it always is against those that never have.
    pub bullet: bool,
    pub(crate) kicks: Kicks,
    pub(crate) mass: f32,
    pub(crate) asleep: bool,
}

/// The impulses since the last step, summed so that the centre of mass need not be known yet.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Kicks {
    pub central: Vec2,
    pub at_points: DVec2,
    /// Of those at points, about the world's origin.
    pub moment: f64,
}

impl RigidBody {
    /// A body at rest.
    pub fn new() -> Self {
        Self {
            velocity: Vec2::ZERO,
            spin: 0.0,
            drag: 0.0,
            gravity_scale: 1.0,
            upright: false,
            bullet: false,
            kicks: Kicks::default(),
            mass: 0.0,
            asleep: false,
        }
    }

    /// With `velocity` set.
    pub fn velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// With `spin` set.
    pub fn spin(self, spin: f32) -> Self {
        Self { spin, ..self }
    }

    /// With `drag` set.
    pub fn drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// With `gravity_scale` set.
    pub fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// As one that nothing can turn.
    pub fn upright(self) -> Self {
        Self { upright: true, ..self }
    }

    /// As one that is too fast and small for other bodies to stop otherwise.
    pub fn bullet(self) -> Self {
        Self { bullet: true, ..self }
    }

    /// Gives it an impulse in the next step, which changes its velocity by `impulse` divided by its mass.
    pub fn kick(&mut self, impulse: Vec2) {
        self.kicks.central += impulse;
    }

    /// The same at a point of the world, so that it also turns.
    pub fn kick_at(&mut self, impulse: Vec2, point: Vec2) {
        self.kicks.at_points += impulse.as_dvec2();
        self.kicks.moment += point.as_dvec2().perp_dot(impulse.as_dvec2());
    }

    /// The area of its colliders times their density. It is 0 until its first step.
    pub fn mass(&self) -> f32 {
        self.mass
    }

    /// Whether it has come to rest. It then costs almost nothing, until it is touched or changed.
    pub fn is_asleep(&self) -> bool {
        self.asleep
    }
}

impl Default for RigidBody {
    fn default() -> Self {
        Self::new()
    }
}

/// A component that pushes and turns a [`RigidBody`] in every step, such as a thruster or a wind.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Force {
    /// In the world's axes. Divided by the mass, it gives world units a second squared.
    pub push: Vec2,
    /// Clockwise on screen.
    pub torque: f32,
}

impl Force {
    /// A push through the centre of mass.
    pub fn new(push: Vec2) -> Self {
        Self { push, torque: 0.0 }
    }

    /// With `torque` set.
    pub fn torque(self, torque: f32) -> Self {
        Self { torque, ..self }
    }
}

/// The resource that pulls on a scene's bodies, in world units a second squared. A scene may insert its own at any time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gravity(pub Vec2);

state_hash!(RigidBody { velocity, spin, drag, gravity_scale, upright, bullet, kicks, mass, asleep });
state_hash!(Force { push, torque });
state_hash!(Gravity(pull));

impl phosphor2d::StateHash for Kicks {
    fn hash_state(&self, hasher: &mut phosphor2d::StateHasher) {
        hasher.add(&(self.central, self.at_points.to_array(), self.moment));
    }
}
