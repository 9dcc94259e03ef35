//! The component that holds level geometry.

use std::fmt;
use std::sync::Arc;

use glam::Vec2;

use super::geometry::Geometry;
use super::outline::Outline;
use crate::hash::{StateHash, StateHasher};
use crate::math::rect::Rect;

/// Any number of solid boxes, or of outlines, that act as one entity, such as the walls of a tile map.
///
/// They are indexed once and shared between clones, so their number adds nothing to the cost
/// of a tick, a snapshot or the state hash. They follow the position and scale of the entity and its
/// parents; outlines follow rotation too, and boxes do not. They meet every [`Collider`](crate::collision::Collider) whose mask has their
/// layer, and never other static colliders.
///
/// ```
/// # use phosphor2d::{collision::StaticColliders, prelude::*};
/// let ground = (Rect::new(0.0, 160.0, 320.0, 16.0), false, 1);
/// let one_way_ledge = (Rect::new(64.0, 112.0, 48.0, 4.0), true, 1);
/// World::new().spawn((Transform::IDENTITY, StaticColliders::new([ground, one_way_ledge])));
/// ```
#[derive(Clone)]
pub struct StaticColliders(pub(in crate::collision) Arc<Geometry>);

impl StaticColliders {
    /// Indexes a list of (box, one-way, layer bits), in the entity's own space. A box that is not
    /// finite is skipped, and reported at the next update.
    pub fn new(boxes: impl IntoIterator<Item = (Rect, bool, u32)>) -> Self {
        Self::boxes_among(boxes.into_iter().collect(), [])
    }

    /// Indexes polygons and chains, in the entity's own space. Concave polygons are split, and edges that lie
    /// inside the whole are no surfaces. One that cannot collide is skipped, and reported at the next update.
    pub fn from_outlines(outlines: impl IntoIterator<Item = Outline>) -> Self {
        Self::outlines_among(outlines.into_iter().collect(), Vec::new())
    }

    /// A part of something larger. Its edges that lie against the solids `around` it cast no shadow.
    pub(crate) fn boxes_among(own: Vec<(Rect, bool, u32)>, around: impl IntoIterator<Item = Rect>) -> Self {
        Self(Arc::new(Geometry::of_boxes(own, around.into_iter().map(|rect| Outline::rect(rect).points).collect())))
    }

    /// As [`boxes_among`](Self::boxes_among), and those edges are no surfaces.
    pub(crate) fn outlines_among(own: Vec<Outline>, around: Vec<Outline>) -> Self {
        Self(Arc::new(Geometry::of_outlines(own, around)))
    }

    /// With parts replaced, by their sorted keys of `depth` hexadecimal digits. It must have no shapes of its own.
    pub(crate) fn with_parts(&self, depth: u32, changes: &[(u64, Self)]) -> Self {
        let changes: Vec<_> = changes.iter().map(|(key, part)| (*key, Arc::clone(&part.0))).collect();
        Self(Arc::new(self.0.with_parts(depth, &changes)))
    }

    /// The outlines that it was made from: none, if it was made from boxes.
    pub fn outlines(&self) -> &[Outline] {
        self.0.outlines()
    }

    /// The corners of each convex piece that is in use, with the place in the list of the shape that it is part of.
    /// A segment of a chain has two. This is for handing the same walls to other code, such as a physics library.
    pub fn pieces(&self) -> Vec<(usize, Vec<Vec2>)> {
        self.0.pieces()
    }

    /// The list that it was made from, which [`Hit::part`](crate::collision::Hit::part) counts along. An outline is given as
    /// the box around it.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Rect, bool, u32)> {
        (0..self.0.count.shapes).map(|number| {
            let (leaf, before) = self.0.leaf_with(number, |count| count.shapes);
            leaf.boxes[number - before.shapes]
        })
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
        self.0.has_same_shapes(&other.0)
    }
}

/// Gives a hash in place of the boxes.
impl fmt::Debug for StaticColliders {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "StaticColliders({} boxes, {:016x})", self.0.count.shapes, self.0.digest)
    }
}

impl StateHash for StaticColliders {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.0.digest);
    }
}
