//! The collision state of one world, and how it follows that world.

use std::fmt;
use std::sync::OnceLock;

use super::body::Body;
use super::contact::{Contact, ContactBegan, ContactEnded};
use super::crowd::separation::Separation;
use super::index::Index;
use super::piece::Piece;
use super::platform::Platform;
use crate::diagnostics::Diagnostics;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;
use crate::hash::{StateHash, StateHasher};

/// Where a world's colliders were at the last [`update`](Self::update), and which of them touched.
///
/// Queries and [`move_and_slide`](Self::move_and_slide) work on that picture, with two corrections:
/// despawned entities are left out, and a body that has slid since is seen in its new place. To
/// have them see any other change within the same tick, update again.
///
/// ```
/// # use phosphor2d::{Diagnostics, collision::*, prelude::*};
/// let (mut world, mut collisions) = (World::new(), Collisions::default());
/// let rock = world.spawn((Transform::xy(50.0, 0.0), Collider::circle(10.0)));
/// collisions.update(&mut world, &Diagnostics::default());
///
/// let hit = collisions.ray(&world, Vec2::ZERO, vec2(100.0, 0.0), ALL_LAYERS).unwrap();
/// assert_eq!((hit.entity, hit.distance), (rock, 40.0));
/// ```
#[derive(Clone, Default)]
pub struct Collisions {
    pub(super) index: Index,
    /// Sorted by pair.
    contacts: Vec<Contact>,
    /// The second entity of each contact with the contact's place, sorted. It is kept once a game has needed it.
    by_second: OnceLock<Vec<(Entity, u32)>>,
    /// Empty between updates.
    found: Vec<Found>,
    /// Room for the bodies while they move. Empty between moves.
    pub(super) bodies: Vec<(Entity, Body)>,
    /// Room for what is around one move.
    pub(super) near: Vec<Piece>,
    /// Room for each solid body's cell and layer, while heaps are looked for.
    pub(super) spots: Vec<(([i32; 2], u32), Entity)>,
    pub(super) crowd: Separation,
    /// Whether the world had a [`Platform`](super::Platform) when its bodies last moved.
    pub(super) has_platforms: bool,
}

/// A contact of two pieces, with what decides which of a pair's contacts counts.
#[derive(Clone)]
struct Found {
    contact: Contact,
    inner: bool,
    parts: [Option<u32>; 2],
}

impl Collisions {
    /// Reads the colliders in the middle of a tick, and leaves the contacts for the next update.
    pub(crate) fn look_again(&mut self, world: &World, diagnostics: &Diagnostics) {
        if self.index.refresh(world, diagnostics) {
            // Or the next update would find nothing new, and keep the old contacts.
            self.index.mark_edited();
        }
    }

    /// Reads every collider, and sends [`ContactEnded`] and [`ContactBegan`] events for what has
    /// changed since the last update, each kind in order of entity ids.
    ///
    /// A collider with no [`Transform`](crate::Transform), or that is not finite, is skipped and
    /// reported. Once its buffers have grown, this allocates nothing.
    pub fn update(&mut self, world: &mut World, diagnostics: &Diagnostics) {
        if !self.index.refresh(world, diagnostics) {
            return;
        }
        Platform::place_new(world);
        self.find_contacts();
        let current = self.found.iter().map(|found| &found.contact);
        missing_from(self.contacts.iter(), current.clone()).for_each(|contact| world.send(ContactEnded(contact)));
        missing_from(current, self.contacts.iter()).for_each(|contact| world.send(ContactBegan(contact)));
        self.contacts.clear();
        self.contacts.extend(self.found.drain(..).map(|found| found.contact));
        if let Some(order) = self.by_second.get_mut() {
            sort_by_second(&self.contacts, order);
        }
    }

    /// Every contact at the last update, in order of entity ids. An entity that was despawned since
    /// is still listed, but [`Contact::between`] never matches it.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// The [contacts](Self::contacts) of one entity, turned so that it is `a`.
    pub fn contacts_of(&self, entity: Entity) -> impl Iterator<Item = Contact> {
        let order = self.by_second.get_or_init(|| {
            let mut order = Vec::new();
            sort_by_second(&self.contacts, &mut order);
            order
        });
        let as_second = order[order.partition_point(|&(b, _)| b < entity)..].iter();
        let as_second = as_second.take_while(move |&&(b, _)| b == entity);
        let as_first = self.contacts[self.contacts.partition_point(|contact| contact.a < entity)..].iter();
        let as_first = as_first.take_while(move |contact| contact.a == entity);
        as_second.map(|&(_, place)| self.contacts[place as usize].flipped()).chain(as_first.copied())
    }

    /// Whether the two were in contact at the last update.
    pub fn touching(&self, a: Entity, b: Entity) -> bool {
        self.contacts.binary_search_by_key(&(a.min(b), a.max(b)), Contact::pair).is_ok()
    }

    /// Whether both have the same colliders and contacts.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.index.is_same(&other.index) && self.contacts == other.contacts
    }

    fn find_contacts(&mut self) {
        self.index.pairs(|first: &Piece, second: &Piece| {
            let (a, b) = if first.entity < second.entity { (first, second) } else { (second, first) };
            let contact = match a.is_hull || b.is_hull {
                true => Contact::of_hulls(a, b, &self.index),
                false => Contact::of(a, b).map(|contact| (contact, false)),
            };
            self.found.extend(contact.map(|(contact, inner)| Found { contact, inner, parts: [a.part, b.part] }));
        });
        self.found.sort_unstable_by(|a, b| {
            let deeper = || b.contact.depth.total_cmp(&a.contact.depth).then(a.parts.cmp(&b.parts));
            a.contact.pair().cmp(&b.contact.pair()).then_with(|| a.inner.cmp(&b.inner).then_with(deeper))
        });
        self.found.dedup_by_key(|found| found.contact.pair());
    }
}

fn sort_by_second(contacts: &[Contact], order: &mut Vec<(Entity, u32)>) {
    order.clear();
    order.extend(contacts.iter().map(|contact| contact.b).zip(0..));
    order.sort_unstable();
}

/// Those of `contacts` whose pair is not in `others`. Both are sorted by pair.
fn missing_from<'a>(
    contacts: impl Iterator<Item = &'a Contact>,
    others: impl Iterator<Item = &'a Contact>,
) -> impl Iterator<Item = Contact> {
    let mut others = others.map(Contact::pair).peekable();
    contacts.copied().filter(move |contact| {
        while others.next_if(|&pair| pair < contact.pair()).is_some() {}
        others.peek() != Some(&contact.pair())
    })
}

impl fmt::Debug for Collisions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Collisions").field("colliders", &self.index).field("contacts", &self.contacts).finish()
    }
}

/// Hashes the current contacts.
impl StateHash for Collisions {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.contacts);
    }
}
