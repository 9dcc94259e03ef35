//! Finds the pixels that a triangle covers, by the same rules as GL.
//!
//! Positions here are in 1/64 px. They are snapped and shifted as in the vertex shader.

use std::ops::Range;

use glam::Vec2;

use crate::math::rect::Region;

pub(super) type Point = [i64; 2];

pub(super) const PIXEL: i64 = 64;
/// Corners further out than this many pixels are pulled in, so that no product overflows.
const FAR: f32 = 4_194_304.0;

/// The first pixel whose centre is at or after `position`.
#[inline(always)]
fn first_pixel(position: i64) -> i64 {
    (position + PIXEL / 2 - 1) >> PIXEL.ilog2()
}

#[inline(always)]
pub(super) fn center(pixel: i64) -> i64 {
    pixel * PIXEL + PIXEL / 2
}

#[inline(always)]
pub(super) fn snap(pixel: Vec2) -> Point {
    // To 1/32 px, and then 1/64 px back, so that no upright edge passes through a pixel's centre.
    let snap = |value: f32| i64::from((value.clamp(-FAR, FAR) * 32.0 + 0.5).floor() as i32) * 2 - 1;
    [snap(pixel.x), snap(pixel.y)]
}

/// The pixels along `axis` whose centres lie between two positions, within the clip.
#[inline(always)]
pub(super) fn pixels(clip: Region, axis: usize, a: i64, b: i64) -> Range<i64> {
    let start = i64::from(clip.corner()[axis]);
    first_pixel(a.min(b)).max(start)..first_pixel(a.max(b)).min(start + i64::from(clip.size()[axis]))
}

/// Twice the signed area. Its sign says which way round the corners go.
#[inline(always)]
pub(super) fn area([a, b, c]: [Point; 3]) -> i64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

/// Gives each row of a triangle that has pixels and is in `band`, with their columns.
#[inline(always)]
pub(super) fn spans([a, b, c]: [Point; 3], clip: Region, band: Range<i64>, mut visit: impl FnMut(i64, Range<i64>)) {
    // Going clockwise, an edge that rises bounds each row on the left, and one that falls on the right.
    let clockwise = match area([a, b, c]) {
        0 => return,
        1.. => [a, b, c],
        _ => [a, c, b],
    };
    let reach = pixels(clip, 0, a[0].min(b[0]).min(c[0]), a[0].max(b[0]).max(c[0]));
    let rows = pixels(clip, 1, a[1].min(b[1]).min(c[1]), a[1].max(b[1]).max(c[1]));
    let rows = rows.start.max(band.start)..rows.end.min(band.end);
    if reach.is_empty() || rows.is_empty() {
        return;
    }
    let mut edges = [Edge::default(); 3];
    for (index, edge) in edges.iter_mut().enumerate() {
        *edge = Edge::new(clockwise[index], clockwise[(index + 1) % 3], rows.start);
    }
    for y in rows {
        let Range { start: mut left, end: mut right } = reach;
        for edge in &mut edges {
            // A level edge bounds only the range of rows.
            left = if edge.rise < 0 { left.max(edge.pixel) } else { left };
            right = if edge.rise > 0 { right.min(edge.pixel) } else { right };
            edge.descend();
        }
        if left < right {
            visit(y, left..right);
        }
    }
}

/// Where an edge crosses one row after another, as an exact fraction that is stepped without dividing.
#[derive(Clone, Copy, Default)]
struct Edge {
    rise: i64,
    /// The first pixel at or right of the edge: a left edge owns the centres on it.
    pixel: i64,
    /// How far that pixel's centre is beyond the edge, out of `whole`.
    excess: i64,
    whole: i64,
    /// What each row adds to those two.
    step: [i64; 2],
}

impl Edge {
    #[inline(always)]
    fn new(from: Point, to: Point, first_row: i64) -> Self {
        let (run, rise) = (to[0] - from[0], to[1] - from[1]);
        let whole = rise.abs().max(1) * PIXEL;
        let rounded_up = |share: i64| [-(-share).div_euclid(whole), (-share).rem_euclid(whole)];
        let [pixel, excess] =
            rounded_up(((from[0] - PIXEL / 2) * rise + (center(first_row) - from[1]) * run) * rise.signum());
        Self { rise, pixel, excess, whole, step: rounded_up(PIXEL * run * rise.signum()) }
    }

    #[inline(always)]
    fn descend(&mut self) {
        self.excess += self.step[1];
        let carries = self.excess >= self.whole;
        self.pixel += self.step[0] - i64::from(carries);
        self.excess -= if carries { self.whole } else { 0 };
    }
}
