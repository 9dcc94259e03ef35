//! What the debugger shows of rigid bodies.

use phosphor2d::collision::ColliderShape;
use phosphor2d::{Color, DebugLog, Entity, World};

use crate::body::RigidBody;
use crate::collider::RigidCollider;
use crate::joint::{Hinge, Rope, Spring};

const JOINT: Color = Color::MAGENTA;
/// The radius of the ring at a joint's end, as a share of the meter.
const RING: f32 = 0.08;

pub fn draw(world: &World, debug: &mut DebugLog, meter: f32) {
    for (entity, &RigidCollider { mut collider, .. }) in world.read::<(Entity, &RigidCollider)>() {
        if let ColliderShape::Rect(size) = collider.shape {
            collider.shape = ColliderShape::RotatingRect(size);
        }
        let top = std::iter::successors(Some(entity), |&part| world.parent(part)).last().unwrap_or(entity);
        let is_awake = world.get::<RigidBody>(top).is_some_and(|body| !body.is_asleep());
        debug.collider(world, entity, &collider, if is_awake { Color::ORANGE } else { Color::GRAY });
    }
    let ropes = world.read::<&Rope>().map(|rope| rope.span(world));
    let hinges = world.read::<&Hinge>().map(|hinge| hinge.span(world));
    let springs = world.read::<&Spring>().map(|spring| spring.span(world));
    for [from, to] in ropes.chain(hinges).chain(springs).flatten() {
        debug.line(from, to, JOINT);
        [from, to].into_iter().for_each(|end| debug.circle(end, RING * meter, JOINT));
    }
}
