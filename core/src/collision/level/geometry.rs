//! The shapes of static colliders, indexed. Those of a map that changes are a tree of parts, which its versions share.

use std::sync::{Arc, OnceLock};

use glam::Vec2;

use super::border::Border;
use super::outline::Outline;
use super::split::SplitOutlines;
use crate::collision::ALL_LAYERS;
use crate::collision::boxes::form::spanning;
use crate::collision::tree::{Tree, Volume};
use crate::hash::StateHasher;
use crate::math::rect::Rect;

/// A box or an outline's bounds, whether it is one-way, and its layer bits.
pub(in crate::collision) type Listed = (Rect, bool, u32);

/// It has either shapes or parts.
#[derive(Default)]
pub(in crate::collision) struct Geometry {
    /// As they were given.
    pub boxes: Vec<Listed>,
    /// The pieces of the outlines, if it was made from those. The tree then holds these, not the boxes.
    pub split: Option<SplitOutlines>,
    /// Those of its parts are gathered when they are first asked for.
    outlines: OnceLock<Vec<Outline>>,
    parts: Vec<Part>,
    pub tree: Tree,
    /// How many boxes were left out of the tree for not being finite.
    pub skipped: usize,
    /// The corners of the solids beside it, which hide some of its edges.
    around: Vec<Vec<Vec2>>,
    /// Found when it first casts a shadow.
    border: OnceLock<Border>,
    /// These count its parts too.
    pub has_outlines: bool,
    pub count: Count,
    pub digest: u64,
}

/// A number of listed shapes, and of the pieces that collide.
#[derive(Clone, Copy, Default)]
pub(in crate::collision) struct Count {
    pub shapes: usize,
    pub pieces: usize,
}

struct Part {
    /// Its digit in a key.
    slot: u64,
    /// Of the parts before it.
    before: Count,
    geometry: Arc<Geometry>,
}

impl Geometry {
    pub fn of_boxes(boxes: Vec<Listed>, around: Vec<Vec<Vec2>>) -> Self {
        let finite = boxes.iter().enumerate().filter(|(_, (rect, ..))| rect.is_finite());
        let skipped = boxes.len() - finite.clone().count();
        let mut tree = Tree::default();
        tree.rebuild(finite.map(|(id, &(rect, _, layer))| {
            (id, Volume { bounds: spanning(rect.min, rect.max), layer, mask: ALL_LAYERS })
        }));
        let digest = StateHasher::default().add(&boxes).finish();
        let count = Count { shapes: boxes.len(), pieces: boxes.len() };
        Self { boxes, tree, skipped, around, count, digest, ..Self::default() }
    }

    pub fn of_outlines(mut outlines: Vec<Outline>, around: Vec<Outline>) -> Self {
        let own = outlines.len();
        outlines.extend(around);
        let (split, tree, around) = SplitOutlines::new(&outlines, own);
        outlines.truncate(own);
        Self {
            boxes: outlines.iter().map(|outline| (outline.bounds(), outline.one_way, outline.layer)).collect(),
            count: Count { shapes: own, pieces: split.pieces.len() },
            digest: StateHasher::default().add(&outlines).finish(),
            split: Some(split),
            outlines: outlines.into(),
            has_outlines: true,
            tree,
            around,
            ..Self::default()
        }
    }

    /// With some of the parts that are `depth` below it replaced. A key has a hexadecimal digit for each step down.
    pub fn with_parts(&self, depth: u32, changes: &[(u64, Arc<Self>)]) -> Self {
        let slot_of = |key: u64| key >> (4 * (depth - 1)) & 15;
        let mut members: [Option<Arc<Self>>; 16] = Default::default();
        self.parts.iter().for_each(|part| members[part.slot as usize] = Some(Arc::clone(&part.geometry)));
        for below in changes.chunk_by(|a, b| slot_of(a.0) == slot_of(b.0)) {
            let member = &mut members[slot_of(below[0].0) as usize];
            let old = member.take().unwrap_or_default();
            *member =
                Some(if depth == 1 { Arc::clone(&below[0].1) } else { Arc::new(old.with_parts(depth - 1, below)) });
        }
        let mut whole = Self::default();
        let mut hasher = StateHasher::default();
        for (slot, member) in (0..).zip(members) {
            let Some(geometry) = member.filter(|member| member.count.shapes > 0) else { continue };
            let before = whole.count;
            whole.count =
                Count { shapes: before.shapes + geometry.count.shapes, pieces: before.pieces + geometry.count.pieces };
            whole.has_outlines |= geometry.has_outlines;
            whole.digest = hasher.add(&geometry.digest).finish();
            whole.parts.push(Part { slot, before, geometry });
        }
        whole
            .tree
            .rebuild(whole.parts.iter().enumerate().filter_map(|(id, part)| Some((id, part.geometry.tree.volume()?))));
        whole
    }

    /// Visits itself or, if it has parts, those with shapes whose bounds are admitted. Each comes with what is before it.
    #[inline]
    pub fn leaves(&self, mask: u32, heading: Vec2, admits: impl Fn(Rect) -> bool, mut visit: impl FnMut(&Self, Count)) {
        if self.parts.is_empty() {
            visit(self, Count::default());
        } else {
            self.descend(Count::default(), mask, heading, &admits, &mut visit);
        }
    }

    fn descend(
        &self,
        before: Count,
        mask: u32,
        heading: Vec2,
        admits: &dyn Fn(Rect) -> bool,
        visit: &mut dyn FnMut(&Self, Count),
    ) {
        if self.parts.is_empty() {
            return visit(self, before);
        }
        self.tree.search(mask, heading, admits, |id| {
            let part = &self.parts[id];
            part.geometry.descend(before.plus(part.before), mask, heading, admits, visit);
        });
    }

    /// The leaf that has the shape or piece with this number, and what is before that leaf.
    pub fn leaf_with(&self, number: usize, counted: fn(Count) -> usize) -> (&Self, Count) {
        let (mut leaf, mut before) = (self, Count::default());
        while let Some(part) = leaf.parts.iter().rfind(|part| counted(before.plus(part.before)) <= number) {
            leaf = &part.geometry;
            before = before.plus(part.before);
        }
        (leaf, before)
    }

    pub fn outlines(&self) -> &[Outline] {
        self.outlines.get_or_init(|| self.parts.iter().flat_map(|part| part.geometry.outlines()).cloned().collect())
    }

    /// The corners of each convex piece that is in use, with the number of its shape.
    pub fn pieces(&self) -> Vec<(usize, Vec<Vec2>)> {
        if let Some(split) = &self.split {
            let pieces = split.pieces.iter().enumerate();
            return pieces.map(|(id, piece)| (piece.outline as usize, split.corners_of(id).to_vec())).collect();
        }
        let finite = self.boxes.iter().enumerate().filter(|(_, (rect, ..))| rect.is_finite());
        let mut pieces: Vec<_> = finite.map(|(shape, &(rect, ..))| (shape, Outline::rect(rect).points)).collect();
        for part in &self.parts {
            pieces.extend(
                part.geometry.pieces().into_iter().map(|(shape, corners)| (part.before.shapes + shape, corners)),
            );
        }
        pieces
    }

    /// Of a leaf.
    pub fn border(&self) -> &Border {
        self.border.get_or_init(|| Border::around(self.pieces().iter().map(|(_, corners)| corners), &self.around))
    }

    pub fn has_same_shapes(&self, other: &Self) -> bool {
        let same_parts = |(a, b): (&Part, &Part)| a.geometry.has_same_shapes(&b.geometry);
        std::ptr::eq(self, other)
            || (self.digest == other.digest
                && self.boxes == other.boxes
                && self.parts.len() == other.parts.len()
                && self.parts.iter().zip(&other.parts).all(same_parts)
                && (!self.parts.is_empty() || self.outlines() == other.outlines()))
    }
}

impl Count {
    fn plus(self, other: Self) -> Self {
        Self { shapes: self.shapes + other.shapes, pieces: self.pieces + other.pieces }
    }
}
