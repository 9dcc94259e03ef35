//! Outlines as convex pieces, with the edges between pieces marked as no surface.

use std::cell::Cell;
use std::ops::Range;

use glam::{DVec2, Vec2};

use super::outline::Outline;
use crate::collision::ALL_LAYERS;
use crate::collision::boxes::form::{spanning, touches};
use crate::collision::hulls::hull::Hull;
use crate::collision::polygon::Fault;
use crate::collision::tree::{Tree, Volume};
use crate::math::rect::Rect;

/// An edge is inner if there is solid this far outside it...
const PROBE_DEPTH: f64 = 1.0 / 256.0;
/// ...along all of it, but for stretches this short, as beside the tip of a thin triangle.
const UNCOVERED: f64 = 1.0 / 8.0;
/// An edge with more neighbours than this is left a surface, which bounds the cost of a heap of shapes.
const MAX_NEIGHBOURS: usize = 4096;

pub(in crate::collision) struct Convex {
    corners: Range<u32>,
    inner: u8,
    /// The outline that it is part of.
    pub outline: u32,
}

#[derive(Default)]
pub(in crate::collision) struct SplitOutlines {
    pub pieces: Vec<Convex>,
    corners: Vec<Vec2>,
    /// The outlines that were left out, by their places in the list.
    pub faults: Vec<(usize, Fault)>,
}

impl SplitOutlines {
    /// The pieces of the first `own` outlines, a tree whose ids count along them, and the corners of the other outlines'
    /// pieces, which only hide edges.
    pub fn new(outlines: &[Outline], own: usize) -> (Self, Tree, Vec<Vec<Vec2>>) {
        let mut split = Self::default();
        for (index, outline) in outlines.iter().enumerate() {
            if let Err(fault) = outline.split(|corners| split.add(corners, index)) {
                split.faults.extend((index < own).then_some((index, fault)));
            }
        }
        let own_pieces = split.pieces.partition_point(|piece| (piece.outline as usize) < own);
        let mut tree = split.tree(outlines);
        for id in 0..own_pieces {
            split.pieces[id].inner = split.inner_edges(id, outlines, &tree);
        }
        let around: Vec<Vec<Vec2>> = (own_pieces..split.pieces.len()).map(|id| split.corners_of(id).to_vec()).collect();
        if !around.is_empty() {
            split.pieces.truncate(own_pieces);
            tree = split.tree(outlines);
        }
        (split, tree, around)
    }

    fn tree(&self, outlines: &[Outline]) -> Tree {
        let mut tree = Tree::default();
        tree.rebuild(self.pieces.iter().enumerate().map(|(id, piece)| {
            (id, Volume { bounds: self.bounds(id), layer: outlines[piece.outline as usize].layer, mask: ALL_LAYERS })
        }));
        tree
    }

    pub fn hull(&self, id: usize) -> Hull {
        Hull::new(self.corners_of(id).iter().map(|corner| corner.as_dvec2()), self.pieces[id].inner, 0.0)
    }

    pub fn bounds(&self, id: usize) -> Rect {
        Rect::around(self.corners_of(id))
    }

    pub fn corners_of(&self, id: usize) -> &[Vec2] {
        let Range { start, end } = self.pieces[id].corners;
        &self.corners[start as usize..end as usize]
    }

    fn add(&mut self, corners: &[Vec2], outline: usize) {
        // Kept as a hull orders them, so that the bits of `inner` mean the same edges.
        let hull = Hull::new(corners.iter().map(|corner| corner.as_dvec2()), 0, 0.0);
        let start = self.corners.len() as u32;
        self.corners.extend(hull.corners().iter().map(|corner| corner.as_vec2()));
        self.pieces.push(Convex { corners: start..self.corners.len() as u32, inner: 0, outline: outline as u32 });
    }

    fn inner_edges(&self, id: usize, outlines: &[Outline], tree: &Tree) -> u8 {
        let own = self.pieces[id].outline;
        let Outline { layer, one_way, .. } = outlines[own as usize];
        // A neighbour hides an edge only if it stops whatever this piece stops.
        let hides = |other: u32| {
            let neighbour = &outlines[other as usize];
            other == own || (neighbour.layer & layer == layer && !neighbour.one_way && !one_way)
        };
        let mut inner = 0;
        let mut covered: Vec<[f64; 2]> = Vec::new();
        for (bit, (from, to, _)) in self.hull(id).edges().enumerate() {
            let along = (to - from).normalize();
            let start = from - along.perp() * PROBE_DEPTH;
            let area = spanning(from.as_vec2(), to.as_vec2()).grown(2.0 * PROBE_DEPTH as f32);
            let seen = Cell::new(0);
            covered.clear();
            tree.search(
                layer,
                Vec2::ZERO,
                |bounds| seen.get() <= MAX_NEIGHBOURS && touches(bounds, area),
                |other| {
                    seen.set(seen.get() + 1);
                    if other != id && hides(self.pieces[other].outline) {
                        covered.extend(stretch_inside(&self.hull(other), start, along));
                    }
                },
            );
            inner |= u8::from(seen.get() <= MAX_NEIGHBOURS && covers(&mut covered, from.distance(to))) << bit;
        }
        inner
    }
}

/// From where to where a line is inside `hull`.
fn stretch_inside(hull: &Hull, start: DVec2, along: DVec2) -> Option<[f64; 2]> {
    let [mut enter, mut exit] = [f64::MIN, f64::MAX];
    for (from, to, _) in hull.edges() {
        let depth = (to - from).perp_dot(start - from);
        match (to - from).perp_dot(along) {
            rate if rate > 0.0 => enter = enter.max(-depth / rate),
            rate if rate < 0.0 => exit = exit.min(-depth / rate),
            _ if depth < 0.0 => return None,
            _ => {}
        }
    }
    (hull.has_area() && enter < exit).then_some([enter, exit])
}

fn covers(stretches: &mut [[f64; 2]], length: f64) -> bool {
    let allowance = UNCOVERED.min(length / 4.0);
    stretches.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
    let extend = |reached: f64, &[enter, exit]: &[f64; 2]| {
        if enter <= reached + allowance { reached.max(exit) } else { reached }
    };
    stretches.iter().fold(0.0, extend) >= length - allowance
}
