//! The collision state of one world, and how it follows that world.

use std::fmt;

use glam::Vec2;

use super::body::Body;
use super::contact::{Contact, ContactBegan, ContactEnded};
use super::form::touches;
use super::index::{CONTACT_MARGIN, Index, Proxy};
use super::level::Level;
use super::piece::Piece;
use super::platform::Platform;
use super::separation::Separation;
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
    /// Empty between updates.
    found: Vec<Found>,
    /// Room for the bodies while they move. Empty between moves.
    pub(super) bodies: Vec<(Entity, Body)>,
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
    }

    /// Every contact at the last update, in order of entity ids. An entity that was despawned since
    /// is still listed, but [`Contact::between`] never matches it.
    pub fn contacts(&self) -> &[Contact] {
        &self.contacts
    }

    /// The [contacts](Self::contacts) of one entity, turned so that it is `a`. This looks through
    /// them all.
    pub fn contacts_of(&self, entity: Entity) -> impl Iterator<Item = Contact> {
        let own = self.contacts.iter().filter(move |contact| contact.other(entity).is_some());
        own.map(move |contact| if contact.a == entity { *contact } else { contact.flipped() })
    }

    /// Whether the two were in contact at the last update.
    pub fn touching(&self, a: Entity, b: Entity) -> bool {
        self.contacts.binary_search_by_key(&(a.min(b), a.max(b)), Contact::pair).is_ok()
    }

    fn find_contacts(&mut self) {
        let mut test = |first: &Piece, second: &Piece| {
            let (a, b) = if first.entity < second.entity { (first, second) } else { (second, first) };
            let contact = match a.is_hull || b.is_hull {
                true => Contact::of_hulls(a, b, &self.index),
                false => Contact::of(a, b).map(|contact| (contact, false)),
            };
            self.found.extend(contact.map(|(contact, inner)| Found { contact, inner, parts: [a.part, b.part] }));
        };
        self.index.pairs(|first, second| match (first, second) {
            (Proxy::Single(a), Proxy::Single(b)) => test(a, b),
            (Proxy::Single(piece), Proxy::Level(level)) | (Proxy::Level(level), Proxy::Single(piece)) => {
                boxes_near(level, piece, |other| test(piece, other));
            }
            (Proxy::Level(_), Proxy::Level(_)) => {}
        });
        self.found.sort_unstable_by(|a, b| {
            let deeper = || b.contact.depth.total_cmp(&a.contact.depth).then(a.parts.cmp(&b.parts));
            a.contact.pair().cmp(&b.contact.pair()).then_with(|| a.inner.cmp(&b.inner).then_with(deeper))
        });
        self.found.dedup_by_key(|found| found.contact.pair());
    }
}

fn boxes_near(level: &Level, piece: &Piece, visit: impl FnMut(&Piece)) {
    let area = piece.form.bounds().grown(2.0 * CONTACT_MARGIN);
    level.search(piece.mask, Vec2::ZERO, |bounds| touches(bounds, area), visit);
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
