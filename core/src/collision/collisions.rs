//! The collision state of one world, and how it follows that world.

use std::fmt;

use glam::Vec2;

use super::body::Body;
use super::contact::{Contact, ContactBegan, ContactEnded};
use super::form::touches;
use super::index::{CONTACT_MARGIN, Index, Level, Piece, Proxy};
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
    /// Each contact with the boxes that made it, to settle ties. Empty between updates.
    found: Vec<(Contact, [Option<u32>; 2])>,
    /// Room for the bodies while they move. Empty between moves.
    pub(super) bodies: Vec<(Entity, Body)>,
}

impl Collisions {
    /// Reads every collider, and sends [`ContactEnded`] and [`ContactBegan`] events for what has
    /// changed since the last update, each kind in order of entity ids.
    ///
    /// A collider with no [`Transform`](crate::Transform), or that is not finite, is skipped and
    /// reported. Once its buffers have grown, this allocates nothing.
    pub fn update(&mut self, world: &mut World, diagnostics: &Diagnostics) {
        if !self.index.refresh(world, diagnostics) {
            return;
        }
        self.find_contacts();
        let current = self.found.iter().map(|(contact, _)| contact);
        missing_from(self.contacts.iter(), current.clone()).for_each(|contact| world.send(ContactEnded(contact)));
        missing_from(current, self.contacts.iter()).for_each(|contact| world.send(ContactBegan(contact)));
        self.contacts.clear();
        self.contacts.extend(self.found.drain(..).map(|(contact, _)| contact));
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
            self.found.extend(Contact::of(a, b).map(|contact| (contact, [a.part, b.part])));
        };
        self.index.pairs(|first, second| match (first, second) {
            (Proxy::Single(a), Proxy::Single(b)) => test(a, b),
            (Proxy::Single(piece), Proxy::Level(level)) | (Proxy::Level(level), Proxy::Single(piece)) => {
                boxes_near(level, piece, |other| test(piece, other));
            }
            (Proxy::Level(_), Proxy::Level(_)) => {}
        });
        self.found.sort_unstable_by(|(a, a_parts), (b, b_parts)| {
            a.pair().cmp(&b.pair()).then_with(|| b.depth.total_cmp(&a.depth).then(a_parts.cmp(b_parts)))
        });
        self.found.dedup_by_key(|(contact, _)| contact.pair());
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
