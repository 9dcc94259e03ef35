//! The rapier joint of each `Rope`, `Hinge` and `Spring`.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use phosphor2d::Entity;
use phosphor2d::ecs::Component;
use rapier2d::prelude::{
    GenericJoint, ImpulseJointHandle, JointAxesMask, JointAxis, MotorModel, RevoluteJointBuilder, RigidBodyHandle,
    RigidBodySet, RopeJointBuilder, SpringJointBuilder, Vector,
};

use super::Mirror;
use super::carriers::Carriers;
use super::space::{RANGE, is_in_range, pose};
use crate::joint::{Hinge, JointEnd, Rope, Spring};

/// How hard a motor goes for its speed, for each radian a second that is missing. Its torque is the real limit.
const MOTOR_GAIN: f32 = 1e4;
/// The further passes of the solver for a body that is held off its middle. With none, a loaded chain stretches by
/// half, and a motor that swings an arm loses a third of its speed.
const LEVER_PASSES: usize = 15;
/// rapier takes the direction of a rope or a spring from its ends, so neither can be as short as nothing.
const MIN_LENGTH: f32 = 1e-3;

#[derive(Clone, Default)]
pub struct Joints {
    ropes: BTreeMap<Entity, Link>,
    hinges: BTreeMap<Entity, Link>,
    springs: BTreeMap<Entity, Link>,
    /// The bodies that have [`LEVER_PASSES`].
    levers: Vec<RigidBodyHandle>,
}

#[derive(Clone)]
struct Link {
    handle: ImpulseJointHandle,
    bodies: [RigidBodyHandle; 2],
    /// As it was given. rapier's copy also holds the last step's impulses.
    settings: GenericJoint,
    /// Whether its component was found in this step.
    used: bool,
}

trait Joint: Component {
    const NAME: &str;

    fn ends(&self) -> [JointEnd; 2];

    /// All but the ends, if its numbers are sound.
    fn settings(&self) -> Option<GenericJoint>;
}

impl Joints {
    pub fn follow(&mut self, mirror: &mut Mirror, carriers: &mut Carriers) {
        follow::<Rope>(&mut self.ropes, mirror, carriers);
        follow::<Hinge>(&mut self.hinges, mirror, carriers);
        follow::<Spring>(&mut self.springs, mirror, carriers);
        self.stiffen_levers(&mut mirror.rapier.bodies);
    }

    fn stiffen_levers(&mut self, bodies: &mut RigidBodySet) {
        let ends = (self.ropes.values().chain(self.hinges.values())).flat_map(|link| {
            link.bodies.into_iter().zip([link.settings.local_anchor1(), link.settings.local_anchor2()])
        });
        let levers = ends.filter(|&(body, anchor)| anchor != Vector::ZERO && bodies[body].is_dynamic());
        let levers: Vec<RigidBodyHandle> = levers.map(|(body, _)| body).collect();
        if levers != self.levers {
            for (handles, passes) in [(&self.levers, 0), (&levers, LEVER_PASSES)] {
                for &handle in handles {
                    if let Some(body) = bodies.get_mut(handle) {
                        body.set_additional_pgs_iterations(passes);
                    }
                }
            }
            self.levers = levers;
        }
    }
}

fn follow<J: Joint>(links: &mut BTreeMap<Entity, Link>, mirror: &mut Mirror, carriers: &mut Carriers) {
    let mut joints: Vec<_> = mirror.world.read::<(Entity, &J)>().collect();
    joints.sort_unstable_by_key(|&(entity, _)| entity);
    for (entity, joint) in joints {
        let Some((bodies, settings)) = resolve(mirror, carriers, entity, joint) else { continue };
        let rapier = &mut *mirror.rapier;
        match links.get_mut(&entity) {
            Some(link) if link.bodies == bodies => {
                link.used = true;
                if link.settings != settings
                    && let Some(joint) = rapier.impulse_joints.get_mut(link.handle, true)
                {
                    link.settings = settings;
                    joint.data = settings;
                }
            }
            _ => {
                let handle = rapier.insert_impulse_joint(bodies[0], bodies[1], settings);
                if let Some(old) = links.insert(entity, Link { handle, bodies, settings, used: true }) {
                    rapier.remove_impulse_joint(old.handle);
                }
            }
        }
    }
    links.retain(|_, link| {
        if !link.used {
            mirror.rapier.remove_impulse_joint(link.handle);
        }
        std::mem::take(&mut link.used)
    });
}

/// The two bodies and the whole joint, if there is one to be had.
fn resolve<J: Joint>(
    mirror: &mut Mirror,
    carriers: &mut Carriers,
    entity: Entity,
    joint: &J,
) -> Option<([RigidBodyHandle; 2], GenericJoint)> {
    let [a, b] = joint.ends().map(|end| {
        let seat = end.entity.map_or(Some(carriers.ground()), |holder| carriers.seat(mirror, holder))?;
        Some((seat, seat.place.matrix().transform_point2(end.point)))
    });
    let [(a, on_a), (b, on_b)] = [a?, b?];
    // rapier stops a body whose motion overflows, and then panics at its joints.
    if [a.body, b.body].iter().any(|&body| !mirror.rapier.bodies[body].is_enabled()) {
        return None;
    }
    let refuse = |fault: std::fmt::Arguments| {
        mirror.diagnostics.report(format_args!("the `{}` of {entity:?} is ignored: {fault}", J::NAME));
        None
    };
    if a.body == b.body || (a.mount_rotation.is_some() && b.mount_rotation.is_some()) {
        return refuse(format_args!("it needs a rigid body at one end, and something else at the other"));
    }
    let Some(mut settings) = joint.settings().filter(|_| is_in_range([on_a.x, on_a.y, on_b.x, on_b.y])) else {
        return refuse(format_args!("its numbers must be {RANGE}, with no length, rate or range below 0"));
    };
    settings.local_frame1 = pose(on_a, a.place.rotation);
    settings.local_frame2 = pose(on_b, b.place.rotation);
    Some(([a.body, b.body], settings))
}

fn are_amounts<const N: usize>(values: [f32; N]) -> bool {
    is_in_range(values) && values.iter().all(|&value| value >= 0.0)
}

impl Joint for Rope {
    const NAME: &str = "Rope";

    fn ends(&self) -> [JointEnd; 2] {
        self.ends
    }

    fn settings(&self) -> Option<GenericJoint> {
        are_amounts([self.length]).then(|| RopeJointBuilder::new(self.length.max(MIN_LENGTH)).into())
    }
}

impl Joint for Hinge {
    const NAME: &str = "Hinge";

    fn ends(&self) -> [JointEnd; 2] {
        self.ends
    }

    fn settings(&self) -> Option<GenericJoint> {
        let mut hinge = RevoluteJointBuilder::new().contacts_enabled(false);
        if let Some((least, most)) = self.limits {
            are_amounts([most - least]).then_some(())?;
            hinge = hinge.limits([least.clamp(-PI, PI), most.clamp(-PI, PI)]);
        }
        if self.motor_torque > 0.0 {
            hinge = hinge.motor_velocity(self.motor_speed, MOTOR_GAIN).motor_max_force(self.motor_torque.min(f32::MAX));
        }
        (self.motor_torque >= 0.0 && is_in_range([self.motor_speed])).then(|| hinge.into())
    }
}

impl Joint for Spring {
    const NAME: &str = "Spring";

    fn ends(&self) -> [JointEnd; 2] {
        self.ends
    }

    fn settings(&self) -> Option<GenericJoint> {
        are_amounts([self.length, self.frequency, self.damping]).then_some(())?;
        let rate = TAU * self.frequency;
        let (stiffness, damping) = (rate * rate, 2.0 * self.damping * rate);
        if self.length >= MIN_LENGTH {
            let spring = SpringJointBuilder::new(self.length, stiffness, damping);
            return Some(spring.spring_model(MotorModel::AccelerationBased).into());
        }
        // One spring for each axis, since damping along the line alone would let a body circle for ever.
        let mut joint = GenericJoint::new(JointAxesMask::empty());
        for axis in [JointAxis::LinX, JointAxis::LinY] {
            joint
                .set_motor_position(axis, 0.0, stiffness, damping)
                .set_motor_model(axis, MotorModel::AccelerationBased);
        }
        Some(joint)
    }
}
