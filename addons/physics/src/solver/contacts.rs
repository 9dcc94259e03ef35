//! Turns rapier's events, which are about its colliders, into one beginning and one end for a pair of entities.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::{Mutex, PoisonError};

use phosphor2d::collision::Contact;
use phosphor2d::{Entity, World};
use rapier2d::parry::query;
use rapier2d::prelude::{
    Collider, ColliderHandle, ColliderSet, CollisionEvent, ContactPair, EventHandler, RigidBodySet, SoftBodySet,
    SoftBodyTearEvent, Vector,
};

use super::colliders::Colliders;
use super::space::from_rapier;
use crate::contact::{RigidContactBegan, RigidContactEnded};

/// Two of rapier's handles, the lesser first.
type Handles = [(u32, u32); 2];

#[derive(Clone, Default)]
pub struct Contacts {
    /// The entities of each pair of colliders that touch. By the time that they part, a collider may be gone.
    colliders: BTreeMap<Handles, (Entity, Entity)>,
    /// For each pair of entities, how many pairs of their colliders touch, and how the first met.
    entities: BTreeMap<(Entity, Entity), (u32, Contact)>,
}

/// What began and ended during one step, in order.
pub struct ContactLog<'a> {
    colliders: &'a Colliders,
    changes: Mutex<Vec<(Handles, Option<RigidContactBegan>)>>,
}

impl Contacts {
    pub fn is_empty(&self) -> bool {
        self.entities.is_empty()
    }

    pub fn has(&self, a: Entity, b: Entity) -> bool {
        self.entities.contains_key(&(a.min(b), a.max(b)))
    }

    /// Sends the events of a step, each kind in order of entity ids.
    pub fn announce(&mut self, log: ContactLog, world: &mut World) {
        let mut began: Vec<RigidContactBegan> = Vec::new();
        let mut parted: Vec<(Entity, Entity)> = Vec::new();
        for (handles, start) in log.changes.into_inner().unwrap_or_else(PoisonError::into_inner) {
            if let Some(pair) = self.colliders.remove(&handles) {
                self.entities.entry(pair).and_modify(|(count, _)| *count -= 1);
                parted.push(pair);
            }
            if let Some(event) = start {
                self.colliders.insert(handles, (event.a, event.b));
                let (count, _) = self.entities.entry((event.a, event.b)).or_insert_with(|| {
                    began.push(event);
                    (0, event.contact)
                });
                *count += 1;
            }
        }
        // Judged only now, so that a contact which one collider has handed on to another does not end.
        parted.sort_unstable();
        for pair in parted {
            if let Entry::Occupied(entry) = self.entities.entry(pair)
                && entry.get().0 == 0
            {
                world.send(RigidContactEnded(entry.remove().1));
            }
        }
        began.sort_unstable_by_key(|event| (event.a, event.b));
        began.into_iter().for_each(|event| world.send(event));
    }
}

impl<'a> ContactLog<'a> {
    pub fn new(colliders: &'a Colliders) -> Self {
        Self { colliders, changes: Mutex::default() }
    }

    fn describe(
        &self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        handles: [ColliderHandle; 2],
        pair: Option<&ContactPair>,
    ) -> Option<RigidContactBegan> {
        let [first, second] = [colliders.get(handles[0])?, colliders.get(handles[1])?];
        let (point, normal, gap) = pair.and_then(|pair| meeting(first, pair)).unwrap_or_else(|| overlap(first, second));
        let velocity = |of: &Collider| of.parent().map_or(Vector::ZERO, |body| bodies[body].velocity_at_point(point));
        let speed = (velocity(first) - velocity(second)).dot(normal).max(0.0) + 0.0;

        let [a, b] = [self.colliders.entity_of(handles[0])?, self.colliders.entity_of(handles[1])?];
        let out_of_b = from_rapier(if a < b { -normal } else { normal });
        let contact = Contact::new(a.min(b), a.max(b), from_rapier(point), out_of_b, (-gap).max(0.0) + 0.0);
        Some(RigidContactBegan { contact, speed })
    }
}

/// Where two solids meet, the normal from the first to the second, and the gap between them.
fn meeting(first: &Collider, pair: &ContactPair) -> Option<(Vector, Vector, f32)> {
    let active = pair.manifolds().iter().filter(|manifold| !manifold.data.solver_contacts.is_empty());
    let deepest = active.filter_map(|manifold| Some((manifold, manifold.find_deepest_contact()?)));
    let (manifold, contact) = deepest.min_by(|a, b| a.1.dist.total_cmp(&b.1.dist))?;
    let normal = manifold.data.normal;
    // The pieces of a level all lie at its origin, so a point on one is a point on the whole.
    Some((first.position().transform_point(contact.local_p1) + normal * (contact.dist / 2.0), normal, contact.dist))
}

/// The same for a sensor, of which rapier knows only that it overlaps.
fn overlap(first: &Collider, second: &Collider) -> (Vector, Vector, f32) {
    match query::contact(first.position(), first.shape(), second.position(), second.shape(), f32::MAX) {
        Ok(Some(found)) => (found.point1.midpoint(found.point2), found.normal1, found.dist),
        _ => (first.translation().midpoint(second.translation()), Vector::Y, 0.0),
    }
}

impl EventHandler for ContactLog<'_> {
    fn handle_collision_event(
        &self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        pair: Option<&ContactPair>,
    ) {
        let handles = pair.map_or([event.collider1(), event.collider2()], |pair| [pair.collider1, pair.collider2]);
        let start = if event.started() { self.describe(bodies, colliders, handles, pair) } else { None };
        let mut key = handles.map(ColliderHandle::into_raw_parts);
        key.sort_unstable();
        self.changes.lock().unwrap_or_else(PoisonError::into_inner).push((key, start));
    }

    fn handle_contact_force_event(&self, _: f32, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: f32) {}

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
