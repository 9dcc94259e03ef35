//! A copy of the world's colliders, placed in world space and ready to be searched.

use std::fmt;

use glam::{Affine2, Vec2};

use super::collider::Collider;
use super::form::{Form, spanning, touches};
use super::static_colliders::StaticColliders;
use super::tree::{Tree, Volume};
use crate::diagnostics::Diagnostics;
use crate::ecs::entity::Entity;
use crate::ecs::links::Parent;
use crate::ecs::world::World;
use crate::math::rect::Rect;
use crate::math::transform::Transform;

/// Shapes this close, in world units, are in contact. Without it, rounding would make the contact
/// of a resting body flicker.
pub(super) const CONTACT_MARGIN: f32 = 0.01;

/// One shape in world space: a collider, or one box of static colliders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Piece {
    pub entity: Entity,
    pub part: Option<u32>,
    pub form: Form,
    pub layer: u32,
    pub mask: u32,
    pub sensor: bool,
    pub one_way: bool,
}

impl Piece {
    pub fn of(entity: Entity, collider: &Collider, form: Form) -> Self {
        let Collider { layer, mask, sensor, one_way, .. } = *collider;
        Self { entity, part: None, form, layer, mask, sensor, one_way }
    }

    /// Settles ties, so that no result depends on the order of a search.
    pub fn id(&self) -> (Entity, Option<u32>) {
        (self.entity, self.part)
    }
}

/// An entity's transform through its parents.
pub(super) struct Placement {
    pub matrix: Affine2,
    /// Multiplied apart from the matrix, so that rotation cannot disturb a size.
    pub scale: Vec2,
}

impl Placement {
    fn root(transform: &Transform) -> Self {
        Self { matrix: transform.matrix(), scale: transform.scale }
    }

    pub fn of(world: &World, entity: Entity) -> Option<Self> {
        let scales = world.lineage(entity).filter_map(|member| Some(world.get::<Transform>(member)?.scale));
        Some(Self { matrix: world.global_transform(entity)?, scale: scales.product() })
    }

    /// The collider's shape around the origin, and where its centre is, if all is finite.
    pub fn locate(&self, collider: &Collider) -> Option<(Form, Vec2)> {
        let shape = collider.shape.form(self.scale);
        let center = self.matrix.transform_point2(collider.offset);
        shape.moved(center).is_finite().then_some((shape, center))
    }
}

/// Static colliders, placed.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Level {
    entity: Entity,
    colliders: StaticColliders,
    position: Vec2,
    scale: Vec2,
}

impl Level {
    fn place(&self, rect: Rect) -> Rect {
        spanning(rect.min * self.scale + self.position, rect.max * self.scale + self.position)
    }

    /// Places each node instead of taking the query into the level's space, which would round
    /// differently from the boxes and fail at scale 0.
    pub fn search(&self, mask: u32, heading: Vec2, admits: impl Fn(Rect) -> bool, mut visit: impl FnMut(&Piece)) {
        let visit_box = |part: usize| {
            let (rect, one_way, layer) = self.colliders.0.boxes[part];
            let entity = self.entity;
            let part = Some(part as u32);
            let form = Form::rect(self.place(rect));
            visit(&Piece { entity, part, form, layer, mask: super::ALL_LAYERS, sensor: false, one_way });
        };
        self.colliders.0.tree.search(mask, heading * self.scale, |bounds| admits(self.place(bounds)), visit_box);
    }
}

/// One component in the index.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Proxy {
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
        let volume = match self {
            Self::Single(piece) => Volume { bounds: piece.form.bounds(), layer: piece.layer, mask: piece.mask },
            Self::Level(level) => {
                let local = level.colliders.0.tree.volume()?;
                Volume { bounds: level.place(local.bounds), ..local }
            }
        };
        Some(Volume { bounds: volume.bounds.grown(CONTACT_MARGIN), ..volume })
    }
}

#[derive(Clone, Default)]
pub(super) struct Index {
    /// Sorted by key. The tree's ids count along it.
    proxies: Vec<Proxy>,
    tree: Tree,
    /// Whether a proxy has been replaced since the tree was built.
    edited: bool,
    /// Empty between updates.
    incoming: Vec<Proxy>,
}

impl Index {
    /// Reads the world. Returns whether anything differs from the last time.
    pub fn refresh(&mut self, world: &World, diagnostics: &Diagnostics) -> bool {
        gather_colliders(world, diagnostics, &mut self.incoming);
        gather_levels(world, diagnostics, &mut self.incoming);
        self.incoming.sort_unstable_by_key(Proxy::key);
        let changed = std::mem::take(&mut self.edited) || self.incoming != self.proxies;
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

    /// Brings one collider up to date, if the last refresh saw it.
    pub fn replace(&mut self, piece: Piece) {
        let Ok(id) = self.proxies.binary_search_by_key(&(piece.entity, false), Proxy::key) else { return };
        let old = std::mem::replace(&mut self.proxies[id], Proxy::Single(piece));
        if old != self.proxies[id]
            && let (Some(old), Some(new)) = (old.volume(), self.proxies[id].volume())
        {
            self.tree.replace(id, old.bounds, new);
            self.edited = true;
        }
    }

    /// Visits the pieces on a layer in `mask` whose bounds are admitted, in no fixed order.
    pub fn search(&self, mask: u32, heading: Vec2, admits: impl Fn(Rect) -> bool, mut visit: impl FnMut(&Piece)) {
        self.tree.search(mask, heading, &admits, |id| match &self.proxies[id] {
            Proxy::Single(piece) => visit(piece),
            Proxy::Level(level) => level.search(mask, heading, &admits, &mut visit),
        });
    }

    /// Visits the pieces whose bounds touch `area`, and perhaps some that nearly do.
    pub fn near(&self, area: Rect, mask: u32, visit: impl FnMut(&Piece)) {
        self.search(mask, Vec2::ZERO, |bounds| touches(bounds, area), visit);
    }

    /// Visits the pairs of proxies that may be in contact, in no fixed order.
    pub fn pairs(&self, mut visit: impl FnMut(&Proxy, &Proxy)) {
        self.tree.pairs(|a, b| visit(&self.proxies[a], &self.proxies[b]));
    }
}

/// Leaves out the tree, whose layout is not part of the state.
impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.proxies.fmt(f)
    }
}

fn gather_colliders(world: &World, diagnostics: &Diagnostics, proxies: &mut Vec<Proxy>) {
    for (entity, collider, transform, parent) in
        world.read::<(Entity, &Collider, Option<&Transform>, Option<&Parent>)>()
    {
        let placement = if parent.is_some() { Placement::of(world, entity) } else { transform.map(Placement::root) };
        // The messages name no entity, or a stream of bad bullets would crowd out all others.
        match placement.map(|placement| placement.locate(collider)) {
            Some(Some((shape, center))) => {
                proxies.push(Proxy::Single(Piece::of(entity, collider, shape.moved(center))))
            }
            Some(None) => diagnostics.report("a Collider was skipped: its size, offset or Transform is not finite"),
            None => diagnostics.report("a Collider was skipped: give its entity a Transform"),
        }
    }
}

fn gather_levels(world: &World, diagnostics: &Diagnostics, proxies: &mut Vec<Proxy>) {
    for (entity, colliders) in world.read::<(Entity, &StaticColliders)>() {
        let Some(Placement { matrix, scale }) = Placement::of(world, entity) else {
            diagnostics.report(format_args!("the StaticColliders of {entity:?} were skipped: give it a Transform"));
            continue;
        };
        let level = Proxy::Level(Level { entity, colliders: colliders.clone(), position: matrix.translation, scale });
        if !matrix.is_finite() || level.volume().is_some_and(|volume| !volume.bounds.is_finite()) {
            diagnostics.report(format_args!("the StaticColliders of {entity:?} were skipped: its place is not finite"));
            continue;
        }
        if let skipped @ 1.. = colliders.0.skipped {
            diagnostics.report(format_args!("{skipped} of the StaticColliders of {entity:?} were skipped: not finite"));
        }
        if matrix.matrix2.x_axis.y != 0.0 {
            diagnostics.report(format_args!("{entity:?} is rotated, but its StaticColliders stay axis-aligned"));
        }
        proxies.push(level);
    }
}
