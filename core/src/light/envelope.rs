//! The nearest edge along each ray of a light.
//!
//! Rays are told apart by one number, and the *nearness* of an edge is a straight line in that number. For parallel
//! rays, the number is y and nearness is -x. For a quarter of a point light's, they are y / x and 1 / x. So what a
//! light sees is the upper envelope of line segments, which needs no angle and no sorting.

use std::ops::Range;

/// A stretch of rays that end on one edge. It lasts until the next one starts.
#[derive(Clone, Copy, Debug)]
struct Piece {
    start: f32,
    /// At the start.
    nearness: f32,
    slope: f32,
}

impl Piece {
    #[inline(always)]
    fn at(&self, ray: f32) -> f32 {
        self.nearness + self.slope * (ray - self.start)
    }

    #[inline(always)]
    fn from(&self, start: f32) -> Self {
        Self { start, nearness: self.at(start), slope: self.slope }
    }
}

#[derive(Debug, Default)]
pub(super) struct Envelope {
    /// The last one only marks the end.
    pieces: Vec<Piece>,
    replacement: Vec<Piece>,
}

impl Envelope {
    /// Every one of `rays` goes as far as `nearness`.
    pub fn reset(&mut self, rays: Range<f32>, nearness: f32) {
        self.pieces.clear();
        self.pieces.extend([rays.start, rays.end].map(|start| Piece { start, nearness, slope: 0.0 }));
    }

    /// Adds an edge between two ends, each a ray and a nearness.
    #[inline(always)]
    pub fn insert(&mut self, (first, near_first): (f32, f32), (last, near_last): (f32, f32)) {
        let Self { pieces, replacement } = self;
        let (start, end) = (first.max(pieces[0].start), last.min(pieces[pieces.len() - 1].start));
        let edge = Piece { start: first, nearness: near_first, slope: (near_last - near_first) / (last - first) };
        if !(start < end && edge.slope.is_finite()) {
            return;
        }
        // Most edges are hidden, so nothing is written until one is known to show.
        let mut index = pieces.partition_point(|piece| piece.start <= start) - 1;
        let leads = |index: usize| {
            let (old, from, to) =
                (pieces[index], greater(pieces[index].start, start), lesser(pieces[index + 1].start, end));
            (from, to, edge.at(from) - old.at(from), edge.at(to) - old.at(to))
        };
        while let (_, to, ..=0.0, ..=0.0) = leads(index) {
            if to >= end {
                return;
            }
            index += 1;
        }

        // Of the rest, most lie wholly in front of one piece.
        let (from, to, lead_from, lead_to) = leads(index);
        let old = pieces[index];
        if (old.start < from) & (end < pieces[index + 1].start) & (lead_from > 0.0) & (lead_to > 0.0) {
            return replace(pieces, index + 1..index + 1, &[edge.from(from), old.from(to)]);
        }

        let changed = index;
        replacement.clear();
        let mut is_showing = false;
        while pieces[index].start < end {
            let old = pieces[index];
            let (from, to, lead_from, lead_to) = leads(index);
            if old.start < from || lead_from <= 0.0 {
                replacement.push(old);
                is_showing = false;
            }
            if lead_from > 0.0 && !is_showing {
                replacement.push(edge.from(from));
            }
            is_showing = lead_to > 0.0;
            if (lead_from > 0.0) != is_showing {
                // The two edges cross.
                let crossing = (from + (to - from) * lead_from / (lead_from - lead_to)).max(from).min(to);
                replacement.push(if is_showing { edge } else { old }.from(crossing));
            }
            index += 1;
            if is_showing && end < pieces[index].start {
                replacement.push(old.from(end));
            }
        }
        replace(pieces, changed..index, replacement);
    }

    /// Each piece's two ends, as rays and nearnesses. One narrower than `least` goes to the piece before it: such a
    /// gap is rounding between two walls that touch, and must let no light through.
    pub fn pieces(&self, least: f32) -> impl Iterator<Item = [(f32, f32); 2]> {
        let end = self.pieces[self.pieces.len() - 1].start;
        let mut start = self.pieces[0].start;
        let mut wide =
            self.pieces.array_windows().filter(move |[piece, next]| next.start - piece.start >= least).peekable();
        std::iter::from_fn(move || {
            let [piece, next] = wide.next()?;
            let until = wide.peek().map_or(end, |[later, _]| later.start);
            Some([(std::mem::replace(&mut start, until), piece.nearness), (until, piece.at(next.start))])
        })
    }
}

/// One instruction, where `f32::max` takes several to deal with NaN.
#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// As `Vec::splice`, which is several times slower on so few items.
#[inline(always)]
fn replace(pieces: &mut Vec<Piece>, range: Range<usize>, new: &[Piece]) {
    let length = pieces.len();
    let new_length = length + new.len() - range.len();
    pieces.resize(length.max(new_length), pieces[0]);
    pieces.copy_within(range.end..length, range.start + new.len());
    pieces[range.start..][..new.len()].copy_from_slice(new);
    pieces.truncate(new_length);
}
