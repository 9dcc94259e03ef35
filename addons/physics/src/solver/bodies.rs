//! The rapier body of each `RigidBody`.

use std::collections::BTreeMap;

use phosphor2d::{Diagnostics, Entity, Transform, Vec2, World};
use rapier2d::prelude::{PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};

use super::Mirror;
use super::space::{RANGE, angle, from_rapier, is_in_range, is_placeable, pose, to_rapier};
use crate::body::{Force, Kicks, RigidBody};
use crate::collider::RigidCollider;

#[derive(Clone, Default)]
pub struct Bodies {
    links: BTreeMap<Entity, Link>,
    /// Those that were left out for a fault. They are tried again in each step.
    refused: Vec<Entity>,
    /// Those that were given a force in the last step.
    forced: Vec<RigidBodyHandle>,
}

/// A rapier body, and the components as they were when the two last agreed.
#[derive(Clone)]
struct Link {
    handle: RigidBodyHandle,
    place: (Vec2, f32),
    body: RigidBody,
}

impl Bodies {
    pub fn is_empty(&self) -> bool {
        self.links.is_empty()
    }

    pub fn handle(&self, entity: Entity) -> Option<RigidBodyHandle> {
        self.links.get(&entity).map(|link| link.handle)
    }

    /// Makes, changes and removes rapier's bodies. Returns the entities that it had to look at, in order of ids.
    pub fn follow(&mut self, mirror: &mut Mirror) -> Vec<Entity> {
        let world = mirror.world;
        let bodies = || world.read::<Entity>().with::<RigidBody>();
        let mut changed = std::mem::take(&mut self.refused);
        changed.extend(bodies().changed::<RigidBody>());
        changed.extend(bodies().changed::<Transform>());
        changed.extend(bodies().changed::<RigidCollider>());
        // Nothing marks a removal, so each state that one can lead to is looked for.
        changed.extend(bodies().without::<RigidCollider>());
        changed.extend(bodies().without::<Transform>());
        changed.extend(self.links.keys().filter(|&&it| !world.has::<RigidBody>(it) || world.parent(it).is_some()));
        // rapier's results depend on the order in which it is told things, which must not depend on the ECS's.
        changed.sort_unstable();
        changed.dedup();

        for &entity in &changed {
            match world.get::<RigidBody>(entity).map(|body| (body, checked(world, entity, body))) {
                Some((body, Ok(transform))) => self.update(mirror.rapier, entity, transform, body),
                Some((_, Err(fault))) => {
                    mirror.diagnostics.report(format_args!("the `RigidBody` of {entity:?} is left out: {fault}"));
                    self.refused.push(entity);
                    self.remove(mirror.rapier, entity);
                }
                None => self.remove(mirror.rapier, entity),
            }
        }
        changed
    }

    fn remove(&mut self, rapier: &mut PhysicsWorld, entity: Entity) {
        if let Some(link) = self.links.remove(&entity) {
            rapier.remove_body(link.handle);
        }
    }

    fn update(&mut self, rapier: &mut PhysicsWorld, entity: Entity, transform: &Transform, body: &RigidBody) {
        let place = (transform.position, transform.rotation);
        let link = self.links.entry(entity).or_insert_with(|| {
            let handle = rapier.insert_body(RigidBodyBuilder::dynamic().pose(pose(place.0, place.1)));
            Link { handle, place, body: RigidBody::new() }
        });
        if (link.place, link.body) == (place, *body) {
            return;
        }
        let solid = &mut rapier.bodies[link.handle];
        // An angle does not give back the rotation that it came from, so a pose that the game left alone is kept.
        if link.place != place {
            solid.set_position(pose(place.0, place.1), true);
        }
        solid.set_enabled(true);
        solid.set_linvel(to_rapier(body.velocity), true);
        solid.lock_rotations(body.upright, true);
        solid.set_angvel(body.spin, true);
        solid.set_linear_damping(body.drag.max(0.0));
        solid.set_angular_damping(body.drag.max(0.0));
        solid.set_gravity_scale(body.gravity_scale, true);
        solid.enable_ccd(body.bullet);
        link.place = place;
        link.body = *body;
    }

    /// Applies the kicks of the `changed` bodies, and every force.
    pub fn push(&mut self, mirror: &mut Mirror, changed: &[Entity]) {
        let PhysicsWorld { bodies, colliders, .. } = mirror.rapier;
        for entity in changed {
            let Some(link) = self.links.get(entity).filter(|link| link.body.kicks != Kicks::default()) else {
                continue;
            };
            let Kicks { central, at_points, moment } = link.body.kicks;
            if !(central.is_finite() && at_points.is_finite() && moment.is_finite()) {
                mirror.diagnostics.report(format_args!("a kick of {entity:?} is ignored: it is not finite"));
                continue;
            }
            let solid = &mut bodies[link.handle];
            solid.recompute_mass_properties_from_colliders(colliders);
            let center = from_rapier(solid.center_of_mass()).as_dvec2();
            solid.apply_impulse(to_rapier(central + at_points.as_vec2()), true);
            solid.apply_torque_impulse((moment - center.perp_dot(at_points)) as f32, true);
        }

        for handle in self.forced.drain(..) {
            if let Some(solid) = bodies.get_mut(handle) {
                solid.reset_forces(true);
                solid.reset_torques(true);
            }
        }
        let mut forces: Vec<_> = mirror.world.read::<(Entity, &Force)>().collect();
        forces.sort_unstable_by_key(|&(entity, _)| entity);
        for (entity, force) in forces {
            let Some(handle) = self.handle(entity).filter(|_| *force != Force::default()) else { continue };
            if !(force.push.is_finite() && force.torque.is_finite()) {
                mirror.diagnostics.report(format_args!("the `Force` on {entity:?} is ignored: it is not finite"));
                continue;
            }
            bodies[handle].add_force(to_rapier(force.push), true);
            bodies[handle].add_torque(force.torque, true);
            self.forced.push(handle);
        }
    }

    /// Gives the components what rapier has made of them. Those of a sleeping body do not count as changed.
    pub fn write_back(&mut self, rapier: &PhysicsWorld, world: &mut World, diagnostics: &Diagnostics) {
        for (&entity, link) in &mut self.links {
            let solid = &rapier.bodies[link.handle];
            if link.body.asleep && solid.is_sleeping() {
                continue;
            }
            if !solid.is_enabled() {
                diagnostics.report(format_args!("the `RigidBody` of {entity:?} is stopped: its motion overflowed"));
            } else if solid.mass() == 0.0 && !solid.is_sleeping() {
                diagnostics
                    .report(format_args!("the `RigidBody` of {entity:?} has no mass: give it a `RigidCollider`"));
            }
            link.place = (from_rapier(solid.translation()), angle(solid.rotation()));
            link.body.velocity = from_rapier(solid.linvel());
            link.body.spin = solid.angvel() + 0.0;
            link.body.kicks = Kicks::default();
            link.body.mass = solid.mass();
            link.body.asleep = solid.is_sleeping();
            if let Some((mut transform, mut body)) = world.query_one::<(&mut Transform, &mut RigidBody)>(entity) {
                let (position, rotation) = link.place;
                transform.position = position;
                transform.rotation = rotation;
                *body = link.body;
            }
        }
    }
}

/// The body's transform, if rapier can be given both.
fn checked<'w>(world: &'w World, entity: Entity, body: &RigidBody) -> Result<&'w Transform, String> {
    let transform = world.get::<Transform>(entity).ok_or("it has no `Transform`")?;
    let RigidBody { velocity, spin, drag, gravity_scale, .. } = *body;
    if world.parent(entity).is_some() {
        Err("it has a parent; use a joint, or make it a part with only a `RigidCollider`".into())
    } else if !is_placeable(transform) {
        Err(format!("its `Transform` is not {RANGE}"))
    } else if !is_in_range([velocity.x, velocity.y, spin, drag, gravity_scale]) {
        Err(format!("its velocity, spin, drag or gravity scale is not {RANGE}"))
    } else {
        Ok(transform)
    }
}
