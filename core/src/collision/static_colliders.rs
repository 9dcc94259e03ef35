//! Level geometry: many shapes on one entity.

use std::fmt;
use std::sync::{Arc, OnceLock};

use glam::Vec2;

use super::ALL_LAYERS;
use super::border::Border;
use super::form::spanning;
use super::outline::Outline;
use super::split::SplitOutlines;
use super::tree::{Tree, Volume};
use crate::hash::{StateHash, StateHasher};
use crate::math::rect::Rect;

/// Any number of solid boxes, or of outlines, that act as one entity, such as the walls of a tile map.
///
/// They are indexed once and shared between clones, so their number adds nothing to the cost
/// of a tick, a snapshot or the state hash. They follow the position and scale of the entity and its
/// parents; outlines follow rotation too, and boxes do not. They meet every [`Collider`](super::Collider) whose mask has their
/// layer, and never other static colliders.
///
/// ```
/// # use phosphor2d::{collision::StaticColliders, prelude::*};
/// let ground = (Rect::new(0.0, 160.0, 320.0, 16.0), false, 1);
/// let one_way_ledge = (Rect::new(64.0, 112.0, 48.0, 4.0), true, 1);
/// World::new().spawn((Transform::IDENTITY, StaticColliders::new([ground, one_way_ledge])));
/// ```
#[derive(Clone)]
pub struct StaticColliders(pub(super) Arc<Geometry>);

pub(super) struct Geometry {
    /// As they were given: the box or the outline's bounds, whether it is one-way, and its layer bits.
    pub boxes: Vec<(Rect, bool, u32)>,
    /// The outlines, if it was made from those. The tree then holds their pieces, not the boxes.
    pub outlines: Option<(Vec<Outline>, SplitOutlines)>,
    pub tree: Tree,
    /// How many boxes were left out of the tree for not being finite.
    pub skipped: usize,
    /// Found when it first casts a shadow.
    pub border: OnceLock<Border>,
    digest: u64,
}

impl StaticColliders {
    /// Indexes a list of (box, one-way, layer bits), in the entity's own space. A box that is not
    /// finite is skipped, and reported at the next update.
    pub fn new(boxes: impl IntoIterator<Item = (Rect, bool, u32)>) -> Self {
        let boxes: Vec<(Rect, bool, u32)> = boxes.into_iter().collect();
        let finite = boxes.iter().enumerate().filter(|(_, (rect, ..))| rect.is_finite());
        let skipped = boxes.len() - finite.clone().count();
        let mut tree = Tree::default();
        tree.rebuild(finite.map(|(id, &(rect, _, layer))| {
            (id, Volume { bounds: spanning(rect.min, rect.max), layer, mask: ALL_LAYERS })
        }));
        let digest = StateHasher::default().add(&boxes).finish();
        Self(Arc::new(Geometry { boxes, outlines: None, tree, skipped, border: OnceLock::new(), digest }))
    }

    /// Indexes polygons and chains, in the entity's own space. Concave polygons are split, and edges that lie
    /// inside the whole are no surfaces. One that cannot collide is skipped, and reported at the next update.
    pub fn from_outlines(outlines: impl IntoIterator<Item = Outline>) -> Self {
        let outlines: Vec<Outline> = outlines.into_iter().collect();
        let boxes = outlines.iter().map(|outline| (outline.bounds(), outline.one_way, outline.layer)).collect();
        let (split, tree) = SplitOutlines::new(&outlines);
        let digest = StateHasher::default().add(&outlines).finish();
        Self(Arc::new(Geometry {
            boxes,
            outlines: Some((outlines, split)),
            tree,
            skipped: 0,
            border: OnceLock::new(),
            digest,
        }))
    }

    /// The outlines that it was made from: none, if it was made from boxes.
    pub fn outlines(&self) -> &[Outline] {
        self.0.outlines.as_ref().map_or(&[], |(outlines, _)| outlines)
    }

    /// The corners of each convex piece that is in use, with the place in the list of the shape that it is part of.
    /// A segment of a chain has two. This is for handing the same walls to other code, such as a physics library.
    pub fn pieces(&self) -> Vec<(usize, Vec<Vec2>)> {
        let Some((_, split)) = &self.0.outlines else {
            let finite = self.iter().enumerate().filter(|(_, (rect, ..))| rect.is_finite());
            return finite.map(|(part, (rect, ..))| (part, Outline::rect(rect).points)).collect();
        };
        let pieces = split.pieces.iter().enumerate();
        pieces.map(|(id, piece)| (piece.outline as usize, split.corners_of(id).to_vec())).collect()
    }

    /// The list that it was made from, which [`Hit::part`](super::Hit::part) counts along. An outline is given as
    /// the box around it.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Rect, bool, u32)> {
        self.0.boxes.iter().copied()
    }
}

impl Default for StaticColliders {
    fn default() -> Self {
        Self::new([])
    }
}

impl FromIterator<(Rect, bool, u32)> for StaticColliders {
    fn from_iter<I: IntoIterator<Item = (Rect, bool, u32)>>(boxes: I) -> Self {
        Self::new(boxes)
    }
}

impl PartialEq for StaticColliders {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || (self.0.digest == other.0.digest && self.0.boxes == other.0.boxes && self.outlines() == other.outlines())
    }
}

/// Gives a hash in place of the boxes.
impl fmt::Debug for StaticColliders {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "StaticColliders({} boxes, {:016x})", self.0.boxes.len(), self.0.digest)
    }
}

impl StateHash for StaticColliders {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.0.digest);
    }
}
