//! The border of level geometry as a whole, which is what casts its shadows.

use glam::{DVec2, Vec2};

use crate::collision::ALL_LAYERS;
use crate::collision::boxes::form::spanning;
use crate::collision::tree::{Tree, Volume};

/// Edges are on one line if their directions and their distances from the origin round alike at these scales.
const DIRECTION_STEPS: f64 = 16_384.0;
const DISTANCE_STEPS: f64 = 64.0;

/// Each edge has the solid on the side that its direction's `perp` points to.
pub(in crate::collision) struct Border {
    pub edges: Vec<[Vec2; 2]>,
    pub tree: Tree,
}

/// The end of an edge.
struct End {
    line: [i64; 3],
    /// How far along that line it is.
    along: f64,
    point: Vec2,
    /// How many more edges run forwards than backwards from here on.
    change: i32,
    is_own: bool,
}

impl Border {
    /// Where two pieces share a stretch of a line, their edges run opposite ways and cancel. A piece with two
    /// corners is a wall with no thickness. Those `beside` it cancel edges, and add none.
    pub fn around<'a>(pieces: impl Iterator<Item = &'a Vec<Vec2>>, beside: &'a [Vec<Vec2>]) -> Self {
        let mut edges: Vec<[Vec2; 2]> = Vec::new();
        let mut ends: Vec<End> = Vec::new();
        for (corners, is_own) in pieces.map(|piece| (piece, true)).chain(beside.iter().map(|piece| (piece, false))) {
            let sides = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]);
            if corners.len() == 2 {
                edges.extend(sides.filter(|_| is_own));
                continue;
            }
            let area: f64 = sides.clone().map(|[from, to]| from.as_dvec2().perp_dot(to.as_dvec2())).sum();
            ends.extend(sides.filter(|[from, to]| from != to).flat_map(|side| End::both(side, area < 0.0, is_own)));
        }
        ends.sort_by(|a, b| a.line.cmp(&b.line).then(a.along.total_cmp(&b.along)));
        let (mut all, mut own, mut way): (i32, i32, i32) = (0, 0, 0);
        let mut start = Vec2::ZERO;
        for together in ends.chunk_by(|a, b| (a.line, a.along) == (b.line, b.along)) {
            all += together.iter().map(|end| end.change).sum::<i32>();
            own += together.iter().filter(|end| end.is_own).map(|end| end.change).sum::<i32>();
            let before = std::mem::replace(&mut way, if all.signum() == own.signum() { own.signum() } else { 0 });
            if way != before {
                let (from, to) = (std::mem::replace(&mut start, together[0].point), together[0].point);
                edges.extend((before != 0).then_some(if before > 0 { [from, to] } else { [to, from] }));
            }
        }
        let mut tree = Tree::default();
        let volume = |&[from, to]: &[Vec2; 2]| Volume { bounds: spanning(from, to), layer: 1, mask: ALL_LAYERS };
        tree.rebuild(edges.iter().map(volume).enumerate());
        Self { edges, tree }
    }
}

impl End {
    fn both([from, to]: [Vec2; 2], is_reversed: bool, is_own: bool) -> [Self; 2] {
        let is_forwards = (from.x, from.y) < (to.x, to.y);
        let [first, last] = if is_forwards { [from, to] } else { [to, from] };
        let direction: DVec2 = (last.as_dvec2() - first.as_dvec2()).normalize();
        let distance = direction.perp_dot(first.as_dvec2());
        let line = [direction.x * DIRECTION_STEPS, direction.y * DIRECTION_STEPS, distance * DISTANCE_STEPS];
        let line = line.map(|part| part.round() as i64);
        let change = if is_forwards == is_reversed { -1 } else { 1 };
        // A coordinate, unlike a rounded distance, is the same for every edge that ends at the point.
        let axis = usize::from(line[1].abs() > line[0].abs());
        let along = |point: Vec2| f64::from(point[axis]) * (line[axis].signum() as f64);
        [(first, change), (last, -change)].map(|(point, change)| Self {
            line,
            along: along(point),
            point,
            change,
            is_own,
        })
    }
}
