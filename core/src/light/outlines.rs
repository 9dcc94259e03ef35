//! The edges that cast shadows.
//!
//! An edge has its solid on the side that its direction's `perp` points to. Only an edge through which a ray *leaves*
//! a solid stops it. So an occluder is itself lit, and its shadow starts behind it.

use std::ops::Range;

use glam::{Vec2, Vec4};

use crate::math::rect::Rect;

pub(crate) type Edge = [Vec2; 2];

/// The most edges that one frame has, counting each once for every light that reaches it.
pub(crate) const MAX_EDGES: usize = 1 << 20;
/// How many loose edges share one box.
const GROUP_EDGES: u32 = 8;

/// Edges that lie near each other.
#[derive(Clone, Debug)]
struct Group {
    bounds: Rect,
    edges: Range<u32>,
    /// Whether they are one whole outline, which does not stop a light that is inside it.
    is_closed: bool,
}

/// The outlines of occluders, in the world.
#[derive(Debug, Default)]
pub(crate) struct Outlines {
    edges: Vec<Edge>,
    groups: Vec<Group>,
    /// Loose edges join no group before this one.
    sealed: usize,
    /// Room for the corners of one solid.
    pub corners: Vec<Vec2>,
}

impl Outlines {
    pub fn clear(&mut self) {
        self.edges.clear();
        self.groups.clear();
        self.sealed = 0;
    }

    pub fn is_full(&self) -> bool {
        self.edges.len() >= MAX_EDGES
    }

    /// Stands for all that has been added since the last call.
    pub fn seal(&mut self) -> Range<usize> {
        std::mem::replace(&mut self.sealed, self.groups.len())..self.groups.len()
    }

    /// A solid whose corners go round either way. Two make a wall with no thickness.
    pub fn add_solid(&mut self, corners: &[Vec2]) {
        let start = self.edges.len();
        let next = corners.iter().cycle().skip(1);
        self.edges.extend(corners.iter().zip(next).map(|(&from, &to)| [from, to]));
        let edges = &mut self.edges[start..];
        if edges.iter().map(|[from, to]| (from - corners[0]).perp_dot(to - corners[0])).sum::<f32>() < 0.0 {
            edges.iter_mut().for_each(|edge| edge.reverse());
        }
        let edges = start as u32..self.edges.len() as u32;
        self.groups.push(Group { bounds: Rect::around(corners), edges, is_closed: true });
    }

    /// One edge of a level.
    pub fn add_edge(&mut self, edge: Edge) {
        let bounds = Rect::around(&edge);
        let index = self.edges.len() as u32;
        self.edges.push(edge);
        match self.groups[self.sealed..].last_mut() {
            Some(group) if !group.is_closed && index - group.edges.start < GROUP_EDGES => {
                group.bounds = group.bounds.union(bounds);
                group.edges.end += 1;
            }
            _ => self.groups.push(Group { bounds, edges: index..index + 1, is_closed: false }),
        }
    }

    pub fn bounds(&self, group: usize) -> Rect {
        self.groups[group].bounds
    }

    /// Gives the edges of `groups` that may touch `area`, but for the solids that hold `lamp`.
    #[inline]
    pub fn near(&self, groups: Range<usize>, area: Rect, lamp: Option<Vec2>, mut visit: impl FnMut(&[Edge])) {
        let limits = Vec4::from((area.max, -area.min));
        // A branch for each group would often be mispredicted, so the near ones are first found as bits.
        for chunk in self.groups[groups].chunks(u64::BITS as usize) {
            let is_within =
                |group: &Group, limits: Vec4| Vec4::from((group.bounds.min, -group.bounds.max)).cmple(limits).all();
            let mut near =
                chunk.iter().rev().fold(0, |bits: u64, group| bits << 1 | u64::from(is_within(group, limits)));
            while near != 0 {
                let group = &chunk[near.trailing_zeros() as usize];
                near &= near - 1;
                let edges = &self.edges[group.edges.start as usize..group.edges.end as usize];
                let holds =
                    |lamp: Vec2| group.is_closed & is_within(group, (lamp, -lamp).into()) && encloses(edges, lamp);
                if !lamp.is_some_and(holds) {
                    visit(edges);
                }
            }
        }
    }
}

fn encloses(edges: &[Edge], point: Vec2) -> bool {
    let crosses = |&&[from, to]: &&Edge| {
        (from.y > point.y) != (to.y > point.y) && ((to - from).perp_dot(point - from) > 0.0) == (to.y > from.y)
    };
    edges.iter().filter(crosses).count() % 2 == 1
}

/// Whether a ray from `lamp` leaves a solid through an edge before it gets to `point`.
pub(crate) fn stops([from, to]: Edge, lamp: Vec2, point: Vec2) -> bool {
    let [from, to, point] = [from, to, point].map(|place| (place - lamp).as_dvec2());
    let is_between = from.perp_dot(point) >= 0.0 && point.perp_dot(to) >= 0.0;
    from.perp_dot(to) > 0.0 && is_between && (to - from).perp_dot(point - from) < 0.0
}
