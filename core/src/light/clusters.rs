//! Finds the outlines near each of many lights, without a look at them all.

use std::ops::Range;

use glam::Vec2;

use super::outlines::{Edge, Outlines};
use crate::math::rect::Rect;

/// How many groups of edges share a box.
const CLUSTER: usize = 32;
/// Sorting the groups takes as long as looking through them all about this many times.
const SEARCHES_BEFORE_SORTING: u32 = 32;
/// So few are looked through at once.
const FEW_GROUPS: usize = 8 * CLUSTER;

#[derive(Debug, Default)]
pub(super) struct Clusters {
    /// The groups that were searched last, and how often.
    groups: Range<usize>,
    searches: u32,
    /// Each group's box and number, with neighbours side by side.
    members: Vec<(Rect, usize)>,
    boxes: Vec<Rect>,
    found: Vec<usize>,
}

impl Clusters {
    /// Call it when the outlines have changed.
    pub fn forget(&mut self) {
        self.searches = 0;
    }

    /// Gives what [`Outlines::near`] does, in the same order.
    #[inline]
    pub fn near(
        &mut self,
        outlines: &Outlines,
        groups: Range<usize>,
        area: Rect,
        lamp: Option<Vec2>,
        mut visit: impl FnMut(&[Edge]),
    ) {
        self.searches = if self.groups == groups { self.searches + 1 } else { 1 };
        self.groups = groups.clone();
        if self.searches < SEARCHES_BEFORE_SORTING || groups.len() <= FEW_GROUPS {
            return outlines.near(groups, area, lamp, visit);
        }
        if self.searches == SEARCHES_BEFORE_SORTING {
            self.sort(outlines);
        }
        let touches = |bounds: &Rect| (bounds.min.cmple(area.max) & area.min.cmple(bounds.max)).all();
        self.found.clear();
        for (_, members) in self.boxes.iter().zip(self.members.chunks(CLUSTER)).filter(|(bounds, _)| touches(bounds)) {
            self.found.extend(members.iter().filter(|(bounds, _)| touches(bounds)).map(|&(_, group)| group));
        }
        self.found.sort_unstable();
        self.found.iter().for_each(|&group| outlines.near(group..group + 1, area, lamp, &mut visit));
    }

    fn sort(&mut self, outlines: &Outlines) {
        self.members.clear();
        self.members.extend(self.groups.clone().map(|group| (outlines.bounds(group), group)));
        self.boxes.clear();
        halve(&mut self.members, &mut self.boxes);
    }
}

/// Parts `members` along their longer side, down to clusters, and adds the box of each.
fn halve(members: &mut [(Rect, usize)], boxes: &mut Vec<Rect>) {
    let around = members.iter().fold(members[0].0, |all, &(bounds, _)| all.union(bounds));
    if members.len() <= CLUSTER {
        return boxes.push(around);
    }
    let axis = around.size().max_position();
    let middle = (members.len() / 2).next_multiple_of(CLUSTER);
    members.select_nth_unstable_by(middle, |(a, _), (b, _)| a.min[axis].total_cmp(&b.min[axis]));
    let (first, second) = members.split_at_mut(middle);
    halve(first, boxes);
    halve(second, boxes);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn it_finds_what_a_look_at_them_all_does() {
        let mut rng = Rng::new(1);
        let field = Rect::new(0.0, 0.0, 1000.0, 600.0);
        let mut outlines = Outlines::default();
        for _ in 0..1001 {
            let center = rng.point_in(field);
            outlines.add_solid(&[(); 3].map(|()| center + rng.direction() * 20.0));
        }
        let groups = outlines.seal();
        let mut clusters = Clusters::default();
        for _ in 0..100 {
            let lamp = rng.point_in(field);
            let area = Rect::from_center(lamp, Vec2::splat(150.0));
            let [mut all, mut found] = [Vec::new(), Vec::new()];
            outlines.near(groups.clone(), area, Some(lamp), |edges| all.extend_from_slice(edges));
            clusters.near(&outlines, groups.clone(), area, Some(lamp), |edges| found.extend_from_slice(edges));
            assert!(!all.is_empty() && all == found);
        }
        assert_eq!(clusters.boxes.len(), 32);
    }
}
