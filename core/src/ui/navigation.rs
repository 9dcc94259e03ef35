//! Where the focus goes.

use glam::Vec2;

use super::directions::Direction;
use super::node::{Id, Node};
use super::screen::Screen;
use crate::math::rect::Rect;

/// Lying off to one side counts this many times as much as lying far ahead.
const SIDEWAYS_COST: f32 = 3.0;

/// The control that lies in a direction from another. Past the last, it is the first of that row or column.
pub(super) fn neighbour(screen: &Screen, from: usize, direction: Direction) -> Option<usize> {
    let ahead = direction.vector();
    let home = screen.viewport_of(from);
    // How far a control is ahead, and how far to the side. One that is scrolled away is reached only from within.
    let lie = |index: usize| {
        let place = screen.places[index];
        let viewport = screen.viewport_of(index);
        let is_around = viewport.is_none_or(|viewport| screen.lineage(from).any(|outer| outer == viewport));
        let area =
            if is_around { place.area } else { Some(place.seen()).filter(|seen| seen.size().min_element() > 0.0)? };
        let (distance, aside) = relation(screen.places[from].area, area, ahead);
        Some((index, distance, aside, viewport != home))
    };
    let others = || screen.focusable().filter(|&index| index != from).filter_map(lie);
    let best = |found: &mut dyn Iterator<Item = (usize, f32, f32, bool)>| {
        let cost = |&(_, distance, aside, leaves): &(usize, f32, f32, bool)| (leaves, distance + SIDEWAYS_COST * aside);
        found.min_by(|a, b| cost(a).partial_cmp(&cost(b)).unwrap_or(std::cmp::Ordering::Equal)).map(|found| found.0)
    };
    let behind = others().filter(|&(_, distance, aside, _)| distance < 0.0 && (aside < 1.0 || ahead.y != 0.0));
    best(&mut others().filter(|&(_, distance, ..)| distance > 0.0))
        .or_else(|| best(&mut behind.map(|(index, distance, aside, _)| (index, distance, aside, false))))
}

/// How far `to` lies along `ahead`, which is 0 unless it is clear of `from` that way, and how far to the side.
fn relation(from: Rect, to: Rect, ahead: Vec2) -> (f32, f32) {
    let along = ahead.abs();
    let between = to.center() - from.center();
    let gaps = between.abs() - (from.size() + to.size()) / 2.0;
    let distance = if gaps.dot(along) >= -0.5 { between.dot(ahead) } else { 0.0 };
    // Of two that are both in line, the one whose middle is nearer wins, by less than a unit.
    let off_centre = between.abs().dot(1.0 - along);
    let gap = gaps.dot(1.0 - along);
    (distance, if gap < 0.0 { off_centre / (off_centre + 100.0) } else { gap + 1.0 })
}

/// The next or the previous control in the order in which they were made, round and round.
pub(super) fn in_order(screen: &Screen, from: usize, backwards: bool) -> Option<usize> {
    let mut all = screen.focusable();
    match backwards {
        false => all.clone().find(|&index| index > from).or(all.next()),
        true => all.clone().rfind(|&index| index < from).or(all.next_back()),
    }
}

/// The controls of one tick and of the next, to tell what has become of one.
pub(super) struct Succession {
    old: Vec<Id>,
    new: Vec<Id>,
}

impl Succession {
    pub fn new(old: &[Node], new: &[Node], counts: fn(&Node) -> bool) -> Self {
        let ids = |nodes: &[Node]| nodes.iter().filter(|node| counts(node)).map(|node| node.id).collect();
        Self { old: ids(old), new: ids(new) }
    }

    /// Whether most of the controls are others than before.
    pub fn is_new_page(&self) -> bool {
        if self.old == self.new || (self.old.len(), self.new.len()) == (1, 1) {
            return false;
        }
        let mut sorted = self.new.clone();
        sorted.sort_unstable();
        2 * self.old.iter().filter(|id| sorted.binary_search(id).is_ok()).count() < self.old.len()
    }

    /// A control itself, or the one that has taken its place under another name.
    pub fn same(&self, id: Id) -> Option<Id> {
        let place = self.old.iter().position(|&old| old == id).filter(|_| self.old.len() == self.new.len());
        self.new.contains(&id).then_some(id).or(place.map(|place| self.new[place]))
    }

    /// Where the focus goes from a control: to the same, or its neighbour if it is gone, or the start of a new page.
    pub fn heir(&self, id: Option<Id>) -> Option<Id> {
        id.and_then(|id| self.same(id)).or_else(|| {
            let place = self.old.iter().position(|&old| Some(old) == id).filter(|_| !self.is_new_page());
            self.new.get(place.unwrap_or(0)).or(self.new.last()).copied()
        })
    }
}
