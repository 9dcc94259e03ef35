//! The broad phase: a bounding volume hierarchy, split at medians.
//!
//! Unlike a grid it has no cell size to suit to the colliders, and unlike a sweep along one axis
//! it does not mind rows or columns. It is always balanced, so recursion is shallow. The order of
//! its visits may vary with the standard library, so no result may depend on that order.

use std::ops::Range;

use glam::Vec2;

use super::boxes::form::touches;
use crate::math::rect::Rect;

const LEAF_ITEMS: usize = 8;
/// A tree is built anew once its nodes have, on average, grown to this multiple of their first size.
const STALE_GROWTH: f32 = 1.3;
/// The most that one node counts for in that average, so that a lone teleport forces nothing.
const MAX_NODE_GROWTH: f32 = 16.0;

/// The extent of an item, or of all the items below a node.
#[derive(Clone, Copy)]
pub(super) struct Volume {
    pub bounds: Rect,
    pub layer: u32,
    pub mask: u32,
}

impl Volume {
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { bounds: self.bounds.union(other.bounds), layer: self.layer | other.layer, mask: self.mask | other.mask }
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        touches(self.bounds, other.bounds) & (self.layer & other.mask != 0) & (self.mask & other.layer != 0)
    }
}

#[derive(Clone, Copy)]
struct Item {
    volume: Volume,
    id: u32,
}

#[derive(Clone)]
struct Node {
    volume: Volume,
    items: Range<u32>,
    /// The second child, or 0 in a leaf. The first child is the next node.
    second: u32,
    /// The first child is the lower one on this axis.
    axis: u8,
    /// Its width plus its height when it was built.
    first_size: f32,
}

#[derive(Clone, Default)]
pub(super) struct Tree {
    items: Vec<Item>,
    nodes: Vec<Node>,
    /// By id, where each item is. It is filled when it is first needed.
    places: Vec<u32>,
}

impl Tree {
    /// Replaces the contents, reusing the buffers. Each item comes with its id.
    pub fn rebuild(&mut self, items: impl Iterator<Item = (usize, Volume)>) {
        self.items.clear();
        self.nodes.clear();
        self.places.clear();
        self.items.extend(items.map(|(id, volume)| Item { volume, id: id as u32 }));
        if !self.items.is_empty() {
            build(&mut self.nodes, &mut self.items, 0);
        }
    }

    /// Gives the ids below `count` new volumes, and keeps the shape of the tree. Returns false, and needs a
    /// [`rebuild`](Self::rebuild), if those are not its ids or if neighbours have drifted too far apart.
    pub fn refit(&mut self, count: usize, volume_of: impl Fn(usize) -> Option<Volume>) -> bool {
        let renew = |item: &mut Item| volume_of(item.id as usize).map(|volume| item.volume = volume);
        if count != self.items.len() || !self.items.iter_mut().all(|item| renew(item).is_some()) {
            return false;
        }
        let mut growth = 0.0;
        // Children come after their parent.
        for index in (0..self.nodes.len()).rev() {
            let node = &self.nodes[index];
            let volume = match node.second as usize {
                0 => around(self.items_of(node)),
                second => self.nodes[index + 1].volume.union(self.nodes[second].volume),
            };
            // Loose nodes overlap more, and make every search slower. A point has no size to divide by.
            growth += (volume.bounds.size().element_sum().max(f32::MIN_POSITIVE) / node.first_size)
                .clamp(1.0, MAX_NODE_GROWTH);
            self.nodes[index].volume = volume;
        }
        growth <= STALE_GROWTH * self.nodes.len() as f32
    }

    /// The extent of everything.
    pub fn volume(&self) -> Option<Volume> {
        self.nodes.first().map(|root| root.volume)
    }

    /// Visits the items on a layer in `mask` whose bounds are admitted, roughly in order along
    /// `heading`, so that a cast can narrow what it admits as it goes.
    pub fn search(&self, mask: u32, heading: Vec2, admits: impl Fn(Rect) -> bool, mut visit: impl FnMut(usize)) {
        let wanted = |volume: &Volume| volume.layer & mask != 0 && admits(volume.bounds);
        // One pending node for each level of a balanced tree of `u32` ids.
        let mut pending: [u32; 32] = [0; 32];
        let mut count = usize::from(!self.nodes.is_empty());
        while count > 0 {
            count -= 1;
            let index = pending[count];
            let node = &self.nodes[index as usize];
            if !wanted(&node.volume) {
                continue;
            }
            if node.second == 0 {
                self.items_of(node).iter().filter(|item| wanted(&item.volume)).for_each(|item| visit(item.id as usize));
            } else {
                // The last child pushed is visited first, and should be the nearer.
                let backwards = heading[usize::from(node.axis)] < 0.0;
                let children = if backwards { [index + 1, node.second] } else { [node.second, index + 1] };
                pending[count..count + 2].copy_from_slice(&children);
                count += 2;
            }
        }
    }

    /// Visits once each pair of items whose bounds touch and whose masks admit each other.
    pub fn pairs(&self, mut visit: impl FnMut(usize, usize)) {
        // Every pair is either within a leaf, or parted by exactly one node.
        for (index, node) in self.nodes.iter().enumerate() {
            if node.second != 0 {
                self.pairs_across(index + 1, node.second as usize, &mut visit);
                continue;
            }
            let items = self.items_of(node);
            for (position, item) in items.iter().enumerate() {
                pairs_with(item, &items[position + 1..], &mut visit);
            }
        }
    }

    /// Pairs what is below the node `first` with what is below the node `second`.
    fn pairs_across(&self, first: usize, second: usize, visit: &mut impl FnMut(usize, usize)) {
        let (a, b) = (&self.nodes[first], &self.nodes[second]);
        if !a.volume.meets(&b.volume) {
            return;
        }
        // Between two leaves, an item that misses the whole of the other is spared its eight tests.
        if a.second == 0 && b.second == 0 {
            for item in self.items_of(a).iter().filter(|item| item.volume.meets(&b.volume)) {
                pairs_with(item, self.items_of(b), visit);
            }
            return;
        }
        // Splitting the larger side keeps the two alike in size, which prunes soonest. It is never a leaf
        // unless both are.
        if a.items.len() >= b.items.len() {
            self.pairs_across(first + 1, second, visit);
            self.pairs_across(a.second as usize, second, visit);
        } else {
            self.pairs_across(first, second + 1, visit);
            self.pairs_across(first, b.second as usize, visit);
        }
    }

    /// Changes one item that the tree has. The nodes above it only grow; the next refit makes them tight again.
    pub fn replace(&mut self, id: usize, new: Volume) {
        if self.places.is_empty() {
            self.places.resize(self.items.iter().map(|item| item.id as usize + 1).max().unwrap_or(0), 0);
            self.items.iter().zip(0..).for_each(|(item, place)| self.places[item.id as usize] = place);
        }
        let place = self.places[id];
        self.items[place as usize].volume = new;
        let mut index = 0;
        loop {
            let node = &mut self.nodes[index];
            node.volume = node.volume.union(new);
            index = match node.second as usize {
                0 => return,
                second if place < self.nodes[second].items.start => index + 1,
                second => second,
            };
        }
    }

    fn items_of(&self, node: &Node) -> &[Item] {
        &self.items[node.items.start as usize..node.items.end as usize]
    }
}

#[inline]
fn pairs_with(item: &Item, others: &[Item], visit: &mut impl FnMut(usize, usize)) {
    for other in others.iter().filter(|other| item.volume.meets(&other.volume)) {
        visit(item.id as usize, other.id as usize);
    }
}

/// The extent of `items`, which is not empty.
fn around(items: &[Item]) -> Volume {
    items.iter().fold(items[0].volume, |all, item| all.union(item.volume))
}

/// Appends the subtree of `items`, which is not empty and begins at `start` in the whole list.
fn build(nodes: &mut Vec<Node>, items: &mut [Item], start: u32) -> Volume {
    let index = nodes.len();
    let range = start..start + items.len() as u32;
    // The node takes its index before its children do, and is completed after them.
    nodes.push(Node { volume: items[0].volume, items: range, second: 0, axis: 0, first_size: 0.0 });
    let volume = if items.len() <= LEAF_ITEMS {
        around(items)
    } else {
        // Corners rather than whole bounds, so that one long floor does not choose the axis.
        let corners = items.iter().map(|item| item.volume.bounds.min);
        let (low, high) = corners.fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let vertical = high.y - low.y > high.x - low.x;
        // Halving by count, not by space, bounds the depth however the items are bunched.
        let middle = items.len() / 2;
        if vertical {
            items.select_nth_unstable_by(middle, |a, b| a.volume.bounds.min.y.total_cmp(&b.volume.bounds.min.y));
        } else {
            items.select_nth_unstable_by(middle, |a, b| a.volume.bounds.min.x.total_cmp(&b.volume.bounds.min.x));
        }
        let (lower, upper) = items.split_at_mut(middle);
        let first = build(nodes, lower, start);
        nodes[index].second = nodes.len() as u32;
        nodes[index].axis = u8::from(vertical);
        first.union(build(nodes, upper, start + middle as u32))
    };
    nodes[index].volume = volume;
    nodes[index].first_size = volume.bounds.size().element_sum().max(f32::MIN_POSITIVE);
    volume
}
