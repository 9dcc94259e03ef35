//! Which rapier body carries an entity's colliders and joint ends.

use std::collections::BTreeMap;

use phosphor2d::{Entity, Transform, Vec2, World};
use rapier2d::prelude::{PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, RigidBodyType};

use super::Mirror;
use super::bodies::Bodies;
use super::space::{RANGE, is_placeable, pose};
use crate::body::RigidBody;

#[derive(Clone)]
pub struct Carriers {
    pub bodies: Bodies,
    /// The bodies of entities that only the game moves.
    mounts: BTreeMap<Entity, Mount>,
    /// What holds the points of the world.
    ground: RigidBodyHandle,
}

#[derive(Clone)]
struct Mount {
    handle: RigidBodyHandle,
    place: (Vec2, f32),
    /// Whether anything has asked for it in this step.
    used: bool,
}

/// Where an entity is on the rapier body that carries it.
#[derive(Clone, Copy)]
pub struct Seat {
    pub body: RigidBodyHandle,
    /// From the entity's own space to the body's, which has no scale.
    pub place: Transform,
    /// The body's rotation, if it is one that the game moves.
    pub mount_rotation: Option<f32>,
}

impl Carriers {
    pub fn new(rapier: &mut PhysicsWorld) -> Self {
        let ground = rapier.insert_body(RigidBodyBuilder::fixed());
        Self { bodies: Bodies::default(), mounts: BTreeMap::new(), ground }
    }

    pub fn ground(&self) -> Seat {
        Seat { body: self.ground, place: Transform::IDENTITY, mount_rotation: Some(0.0) }
    }

    /// Nothing carries an entity that has no sound transform, or whose rigid body was left out.
    pub fn seat(&mut self, mirror: &mut Mirror, entity: Entity) -> Option<Seat> {
        let world = mirror.world;
        world.get::<Transform>(entity)?;
        let (root, below_root, teleported) = climb(world, entity);
        let of_root = world.get::<Transform>(root).copied().unwrap_or_default();
        let is_part = world.has::<RigidBody>(root);
        let place = below_root.within(&if is_part { Transform::IDENTITY.stretched(of_root.scale) } else { of_root });
        if !is_placeable(&place) {
            mirror.diagnostics.report(format_args!("rigid bodies ignore {entity:?}: its `Transform` is not {RANGE}"));
            return None;
        }
        if is_part {
            return Some(Seat { body: self.bodies.handle(root)?, place, mount_rotation: None });
        }
        let body = self.mount(mirror.rapier, entity, (place.position, place.rotation), teleported);
        Some(Seat { body, place: Transform::IDENTITY.stretched(place.scale), mount_rotation: Some(place.rotation) })
    }

    fn mount(&mut self, rapier: &mut PhysicsWorld, entity: Entity, place: (Vec2, f32), jumps: bool) -> RigidBodyHandle {
        let mount = self.mounts.entry(entity).or_insert_with(|| {
            // Fixed until it first moves, since only against those does rapier test every body's whole path.
            let handle = rapier.insert_body(RigidBodyBuilder::fixed().pose(pose(place.0, place.1)));
            Mount { handle, place, used: true }
        });
        mount.used = true;
        if std::mem::replace(&mut mount.place, place) != place {
            let solid = &mut rapier.bodies[mount.handle];
            solid.set_body_type(RigidBodyType::KinematicPositionBased, true);
            if jumps {
                solid.set_position(pose(place.0, place.1), true);
            }
            solid.set_next_kinematic_position(pose(place.0, place.1));
        }
        mount.handle
    }

    /// Removes the mounts that nothing has asked for since the last call.
    pub fn drop_unused(&mut self, rapier: &mut PhysicsWorld) {
        self.mounts.retain(|_, mount| {
            if !mount.used {
                rapier.remove_body(mount.handle);
            }
            std::mem::take(&mut mount.used)
        });
    }
}

/// The topmost ancestor, the entity's transform in that one's own space, and whether any of them was teleported.
fn climb(world: &World, entity: Entity) -> (Entity, Transform, bool) {
    let mut member = entity;
    let mut place = Transform::IDENTITY;
    let mut teleported = false;
    loop {
        let transform = world.get::<Transform>(member).copied().unwrap_or_default();
        teleported |= transform.was_teleported();
        let Some(parent) = world.parent(member) else { return (member, place, teleported) };
        place = place.within(&transform);
        member = parent;
    }
}
