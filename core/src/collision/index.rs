//! A copy of the world's colliders, placed in world space and ready to be searched.

use std::fmt;

use glam::Vec2;

use super::boxes::form::touches;
use super::collider::Collider;
use super::crowd::Crowd;
use super::crowd::index::CrowdIndex;
use super::hulls::hull::Hull;
use super::level::placed::Level;
use super::level::static_colliders::StaticColliders;
use super::piece::{CONTACT_MARGIN, Piece, Placement};
use super::shape::ColliderShape;
use super::tree::{Tree, Volume};
use crate::diagnostics::Diagnostics;
use crate::ecs::entity::Entity;
use crate::ecs::links::Parent;
use crate::ecs::world::World;
use crate::math::rect::Rect;
use crate::math::transform::Transform;

/// One component in the index.
#[derive(Clone, Debug, PartialEq)]
enum Proxy {
    Single(Piece),
    Level(Level),
}

impl Proxy {
    fn key(&self) -> (Entity, bool) {
        match self {
            Self::Single(piece) => (piece.entity, false),
            Self::Level(level) => (level.entity, true),
        }
    }

    fn volume(&self) -> Option<Volume> {
        match self {
            Self::Single(piece) => Some(piece.volume()),
            Self::Level(level) => {
                level.volume().map(|volume| Volume { bounds: volume.bounds.grown(CONTACT_MARGIN), ..volume })
            }
        }
    }
}

/// Proxies with a tree over them.
#[derive(Clone, Default)]
struct Group {
    /// Sorted by key. The tree's ids count along it.
    proxies: Vec<Proxy>,
    tree: Tree,
    /// Empty between updates.
    incoming: Vec<Proxy>,
}

impl Group {
    /// Takes in what was gathered. Returns whether that differs, or the tree was `edited`.
    fn adopt(&mut self, edited: bool) -> bool {
        self.incoming.sort_unstable_by_key(Proxy::key);
        let changed = edited || self.incoming != self.proxies;
        if changed {
            std::mem::swap(&mut self.proxies, &mut self.incoming);
            let proxies = &self.proxies;
            if !self.tree.refit(proxies.len(), |id| proxies.get(id)?.volume()) {
                self.tree.rebuild(proxies.iter().enumerate().filter_map(|(id, proxy)| Some((id, proxy.volume()?))));
            }
        }
        self.incoming.clear();
        changed
    }

    fn find(&self, key: (Entity, bool)) -> Option<usize> {
        self.proxies.binary_search_by_key(&key, Proxy::key).ok()
    }
}

#[derive(Clone, Default)]
pub(super) struct Index {
    /// All that is in no crowd.
    main: Group,
    /// The members of crowds, which are never paired with each other.
    crowds: CrowdIndex,
    /// The real shapes of the colliders that are hulls, sorted.
    hulls: Vec<(Entity, Hull)>,
    /// Empty between updates.
    incoming_hulls: Vec<(Entity, Hull)>,
    has_hulls: bool,
    /// Whether a proxy has been replaced since the trees were fitted.
    edited: bool,
}

impl Index {
    /// Reads the world. Returns whether anything differs from the last time.
    pub fn refresh(&mut self, world: &World, diagnostics: &Diagnostics) -> bool {
        self.gather_colliders(world, diagnostics);
        self.has_hulls = !self.incoming_hulls.is_empty();
        for (entity, colliders) in world.read::<(Entity, &StaticColliders)>() {
            if let Some(level) = Level::of(world, entity, colliders, diagnostics) {
                self.has_hulls |= level.has_hulls();
                self.main.incoming.push(Proxy::Level(level));
            }
        }
        let edited = std::mem::take(&mut self.edited);
        let mut changed = self.main.adopt(edited) | self.crowds.adopt(edited);
        if !(self.hulls.is_empty() && self.incoming_hulls.is_empty()) {
            // A hull can turn inside the same bounds.
            self.incoming_hulls.sort_unstable_by_key(|&(entity, _)| entity);
            changed |= self.incoming_hulls != self.hulls;
            std::mem::swap(&mut self.hulls, &mut self.incoming_hulls);
            self.incoming_hulls.clear();
        }
        changed
    }

    fn gather_colliders(&mut self, world: &World, diagnostics: &Diagnostics) {
        let colliders = world.read::<(Entity, &Collider, Option<&Transform>, Option<&Parent>, Option<&Crowd>)>();
        for (entity, collider, transform, parent, crowd) in colliders {
            let placement =
                if parent.is_some() { Placement::of(world, entity) } else { transform.map(Placement::root) };
            let Some((placement, (shape, center))) = placement.as_ref().and_then(|at| Some((at, at.locate(collider)?)))
            else {
                report_skipped(entity, collider, placement.is_some(), diagnostics);
                continue;
            };
            let piece = Piece::of(entity, collider, shape.moved(center), crowd.is_some());
            match piece.in_crowd {
                true => self.crowds.incoming.push(piece),
                false => self.main.incoming.push(Proxy::Single(piece)),
            }
            if piece.is_hull {
                self.incoming_hulls
                    .extend(placement.hull(collider).map(|hull| (entity, hull.moved(center.as_dvec2()))));
            }
        }
    }

    /// Brings one collider up to date, if the last refresh saw it.
    pub fn replace(&mut self, piece: Piece, hull: Option<Hull>) {
        if piece.in_crowd {
            self.edited |= self.crowds.replace(piece);
        } else {
            let Some(id) = self.main.find((piece.entity, false)) else { return };
            if std::mem::replace(&mut self.main.proxies[id], Proxy::Single(piece)) != self.main.proxies[id] {
                self.main.tree.replace(id, piece.volume());
                self.edited = true;
            }
        }
        if let Some(hull) = hull {
            let entry = (piece.entity, hull);
            match self.hulls.binary_search_by_key(&piece.entity, |&(entity, _)| entity) {
                Ok(place) => self.edited |= std::mem::replace(&mut self.hulls[place], entry) != entry,
                Err(place) => self.hulls.insert(place, entry),
            }
            self.has_hulls = true;
        }
    }

    /// Makes the next refresh say that something differs.
    pub fn mark_edited(&mut self) {
        self.edited = true;
    }

    /// Whether any piece is a hull. If none is, the code for boxes and circles does all the work.
    pub fn has_hulls(&self) -> bool {
        self.has_hulls
    }

    /// The shape of any piece, in world space.
    pub fn hull(&self, piece: &Piece) -> Hull {
        let real = match piece.part {
            _ if !piece.is_hull => None,
            Some(part) => self.level(piece.entity).and_then(|level| level.hull(part as usize)),
            None => {
                self.hulls.binary_search_by_key(&piece.entity, |&(entity, _)| entity).ok().map(|at| self.hulls[at].1)
            }
        };
        real.unwrap_or_else(|| Hull::of_form(&piece.form))
    }

    /// The place of a piece's shape in the list of its static colliders.
    pub fn listed_as(&self, piece: &Piece) -> Option<usize> {
        let part = piece.part? as usize;
        if piece.is_hull { Some(self.level(piece.entity)?.listed_as(part)) } else { Some(part) }
    }

    fn level(&self, entity: Entity) -> Option<&Level> {
        let group = &self.main;
        if let Proxy::Level(level) = &group.proxies[group.find((entity, true))?] { Some(level) } else { None }
    }

    /// The box around all that an entity collides with, unless it is in a crowd.
    pub fn bounds_of(&self, entity: Entity) -> Option<Rect> {
        let group = &self.main;
        let volumes =
            [false, true].into_iter().filter_map(|level| group.proxies[group.find((entity, level))?].volume());
        volumes.map(|volume| volume.bounds).reduce(|a, b| a.union(b))
    }

    /// Visits the pieces that are in `scope`, and whose bounds are admitted, in no fixed order.
    pub fn search(
        &self,
        scope: impl Into<Scope>,
        heading: Vec2,
        admits: impl Fn(Rect) -> bool,
        mut visit: impl FnMut(&Piece),
    ) {
        let Scope { mask, crowds } = scope.into();
        self.main.tree.search(mask, heading, &admits, |id| match &self.main.proxies[id] {
            Proxy::Single(piece) => visit(piece),
            Proxy::Level(level) => level.search(mask, heading, &admits, &mut visit),
        });
        if crowds && !self.crowds.pieces.is_empty() {
            self.crowds.search(mask, heading, admits, visit);
        }
    }

    /// Visits the pieces whose bounds touch `area`, and perhaps some that nearly do.
    pub fn near(&self, area: Rect, scope: impl Into<Scope>, visit: impl FnMut(&Piece)) {
        self.search(scope, Vec2::ZERO, |bounds| touches(bounds, area), visit);
    }

    /// Visits the pairs of pieces that may be in contact, in no fixed order.
    pub fn pairs(&self, mut visit: impl FnMut(&Piece, &Piece)) {
        let Self { main, crowds, .. } = self;
        main.tree.pairs(|a, b| match (&main.proxies[a], &main.proxies[b]) {
            (Proxy::Single(a), Proxy::Single(b)) => visit(a, b),
            (Proxy::Single(piece), Proxy::Level(level)) | (Proxy::Level(level), Proxy::Single(piece)) => {
                pieces_near(level, piece.volume(), |other| visit(piece, other));
            }
            (Proxy::Level(_), Proxy::Level(_)) => {}
        });
        let Some(all) = crowds.volume() else { return };
        let mut with_members = |piece: &Piece| crowds.meeting(piece.volume(), |member| visit(member, piece));
        main.tree.search(
            all.mask,
            Vec2::ZERO,
            |bounds| touches(bounds, all.bounds),
            |id| match &main.proxies[id] {
                Proxy::Single(piece) => with_members(piece),
                Proxy::Level(level) => {
                    level.search(
                        all.mask,
                        Vec2::ZERO,
                        |bounds| crowds.is_near(bounds.grown(CONTACT_MARGIN)),
                        &mut with_members,
                    );
                }
            },
        );
    }

    /// Whether both have the same colliders.
    pub fn is_same(&self, other: &Self) -> bool {
        self.main.proxies == other.main.proxies
            && self.crowds.pieces == other.crowds.pieces
            && self.hulls == other.hulls
    }
}

fn pieces_near(level: &Level, volume: Volume, visit: impl FnMut(&Piece)) {
    let area = volume.bounds.grown(CONTACT_MARGIN);
    level.search(volume.mask, Vec2::ZERO, |bounds| touches(bounds, area), visit);
}

/// What a search looks among.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub mask: u32,
    pub crowds: bool,
}

impl Scope {
    /// What can be in the way of `body`.
    pub fn of(body: &Piece) -> Self {
        Self { mask: body.mask, crowds: !body.in_crowd }
    }
}

impl From<u32> for Scope {
    fn from(mask: u32) -> Self {
        Self { mask, crowds: true }
    }
}

/// Leaves out the trees, whose layout is not part of the state.
impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.main.proxies).entries(&self.crowds.pieces).entries(&self.hulls).finish()
    }
}

#[cold]
fn report_skipped(entity: Entity, collider: &Collider, has_transform: bool, diagnostics: &Diagnostics) {
    if let ColliderShape::Polygon(polygon) = &collider.shape
        && let Some(problem) = polygon.problem()
    {
        return diagnostics.report(format_args!("the polygon Collider of {entity:?} was skipped: {problem}"));
    }
    // These name no entity, or a stream of bad bullets would crowd out all other messages.
    diagnostics.report(match has_transform {
        true => "a Collider was skipped: its size, offset or Transform is not finite",
        false => "a Collider was skipped: give its entity a Transform",
    });
}
