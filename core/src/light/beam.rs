//! Cuts the area that a light reaches into quads. Shadows are where there is none.

use std::f32::consts::{FRAC_PI_2, SQRT_2};
use std::ops::Range;

use glam::{Affine2, Vec2, vec2};

use super::clusters::Clusters;
use super::envelope::Envelope;
use super::outlines::{Edge, MAX_EDGES, Outlines};
use super::{Kind, Light};
use crate::frame::light_quad::LightQuad;
use crate::math::rect::{Rect, Region};

/// The directions in which the four quarters of a point light face, each turned a little further than the last.
const QUARTERS: [Vec2; 4] = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
/// A gap between occluders that is narrower than this, in ranges, is closed.
const LEAST_GAP: f32 = 1e-5;
/// Two wedges whose ends are closer than this, in pixels, end on the same corner.
const SAME_CORNER: f32 = 0.05;
/// How far behind an occluder a directional light's softness is measured.
const SOFTNESS_DISTANCE: f32 = 100.0;

/// A light as one view shows it.
#[derive(Clone, Debug)]
pub(crate) struct Beam {
    pub light: Light,
    /// From its own space to the world, and from the world to pixels.
    pub space: Affine2,
    pub to_pixels: Affine2,
    /// What the view shows of the world.
    pub visible: Rect,
    pub image: Region,
    /// Its scene's part of the frame's outlines.
    pub outlines: Range<usize>,
}

impl Beam {
    /// The box in the world in which an occluder can matter.
    pub fn reach(&self) -> Rect {
        if self.light.kind == Kind::Directional {
            return self.visible.union(self.visible.moved(-self.space.matrix2.x_axis));
        }
        let own = Rect::default().grown(1.0).transformed(self.space);
        // A soft edge reaches out of its shadow, but a hard one comes only from between the light and the view.
        let between = self.visible.union(Rect::around(&[self.space.translation]));
        if self.light.softness > 0.0 { own } else { own.intersection(between) }
    }
}

/// The rays that end on one edge, in the light's space. The first of each pair is at the lower angle.
#[derive(Clone, Copy, Debug)]
struct Wedge {
    starts: [Vec2; 2],
    ends: [Vec2; 2],
    /// Where its neighbours end, if that is before it does.
    shared: [Vec2; 2],
    penumbras: [Vec2; 4],
}

impl Wedge {
    fn new(starts: [Vec2; 2], ends: [Vec2; 2]) -> Self {
        Self { starts, ends, shared: ends, penumbras: [Vec2::ZERO; 4] }
    }
}

/// Keeps its room from light to light.
#[derive(Debug, Default)]
pub(crate) struct BeamCutter {
    envelopes: [Envelope; 4],
    /// The edges that may stop the light, in its space.
    facing: Vec<Edge>,
    wedges: Vec<Wedge>,
    clusters: Clusters,
    /// How many edges the lights of this frame have reached. Past [`MAX_EDGES`], they cast no shadows.
    pub edges: usize,
}

impl BeamCutter {
    pub fn begin_frame(&mut self) {
        self.edges = 0;
        self.clusters.forget();
    }

    pub fn cut(&mut self, beam: &Beam, outlines: &Outlines, quads: &mut Vec<LightQuad>) {
        let to_pixels = beam.to_pixels * beam.space;
        let template = template(beam, to_pixels);
        self.wedges.clear();
        let is_ring = if template.kind == LightQuad::POINT {
            self.cut_around(beam, outlines)
        } else {
            self.cut_across(beam, outlines);
            false
        };
        let scale = to_pixels.matrix2.x_axis.length().max(to_pixels.matrix2.y_axis.length());
        self.join(is_ring, SAME_CORNER / scale);
        if template.softness > 0.0 {
            self.soften(&template, is_ring);
        }
        let shown = |[a, b]: [Vec2; 2]| [to_pixels.transform_point2(a), to_pixels.transform_point2(b)];
        for &Wedge { starts, ends, shared, penumbras } in &self.wedges {
            // Neighbours must have the very same edge between them, or some pixels on it would be lit twice or never.
            let middle = shown(shared);
            quads.push(LightQuad { corners: bytemuck::cast([shown(starts), middle]), penumbras, ..template });
            if shared != ends {
                quads.push(LightQuad { corners: bytemuck::cast([middle, shown(ends)]), penumbras, ..template });
            }
        }
    }

    /// Fills `facing` with the edges near the light for which `stops` holds.
    #[inline]
    fn find_edges(&mut self, beam: &Beam, outlines: &Outlines, stops: impl Fn(Edge) -> bool) {
        self.facing.clear();
        if !beam.light.shadows || self.edges > MAX_EDGES {
            return;
        }
        let (origin, axes) = (beam.space.translation, beam.space.matrix2.inverse());
        let is_mirrored = axes.determinant() < 0.0;
        let lamp = (beam.light.kind != Kind::Directional).then_some(origin);
        self.clusters.near(outlines, beam.outlines.clone(), beam.reach(), lamp, |edges| {
            self.edges += edges.len();
            for &[from, to] in edges {
                let (from, to) = (axes * (from - origin), axes * (to - origin));
                let edge = if is_mirrored { [to, from] } else { [from, to] };
                // Half of them face away, which no branch could predict.
                let kept = self.facing.len() + usize::from(stops(edge));
                self.facing.push(edge);
                self.facing.truncate(kept);
            }
        });
    }

    /// The wedges of a point light, inside the square around its range. Returns whether they go all round.
    fn cut_around(&mut self, beam: &Beam, outlines: &Outlines) -> bool {
        // An image lights the corners of the square too.
        let reach_squared = if beam.light.kind == Kind::Point { 1.0 } else { 2.0 };
        self.find_edges(beam, outlines, |[from, to]| {
            let nearest = from.min(to).max(-from.max(to)).max(Vec2::ZERO);
            (from.perp_dot(to) > 0.0) & (nearest.length_squared() < reach_squared)
        });
        let Self { envelopes, facing, wedges, .. } = self;
        envelopes.iter_mut().for_each(|envelope| envelope.reset(-1.0..1.0, 1.0));
        for &[from, to] in &*facing {
            let (mut quarter, mut first) = seen(from);
            let (last_quarter, last) = seen(to);
            // An edge spans less than half a turn, so it passes at most two of the diagonals between quarters.
            let diagonals = (last_quarter + 4 - quarter) % 4;
            for _ in 0..if diagonals < 3 { diagonals } else { continue } {
                let diagonal = QUARTERS[quarter] + QUARTERS[quarter].perp();
                let nearness = diagonal.perp_dot(to - from) / from.perp_dot(to);
                envelopes[quarter].insert(first, (1.0, nearness));
                quarter = (quarter + 1) % 4;
                first = (-1.0, nearness);
            }
            envelopes[quarter].insert(first, last);
        }
        let quarters: &[usize] = match beam.light.spread {
            ..=FRAC_PI_2 => &[0],
            spread if spread <= 3.0 * FRAC_PI_2 => &[3, 0, 1],
            _ => &[0, 1, 2, 3],
        };
        for &quarter in quarters {
            let end =
                |(ray, nearness): (f32, f32)| (QUARTERS[quarter] + QUARTERS[quarter].perp() * ray) / nearness.max(1.0);
            let pieces = envelopes[quarter].pieces(LEAST_GAP);
            wedges.extend(pieces.map(|[first, last]| Wedge::new([Vec2::ZERO; 2], [end(first), end(last)])));
        }
        quarters.len() == 4
    }

    /// The wedges of a directional light, across the view.
    fn cut_across(&mut self, beam: &Beam, outlines: &Outlines) {
        let Rect { min, max } = beam.visible.grown(1.0).transformed(beam.space.inverse());
        self.find_edges(beam, outlines, |[from, to]| (from.y < to.y) & (from.x.max(to.x) >= min.x - 1.0));
        let Self { envelopes: [envelope, ..], facing, wedges, .. } = self;
        envelope.reset(min.y..max.y, -max.x);
        for &[from, to] in &*facing {
            let end = |point: Vec2| (point.y, -point.x.max(min.x));
            // What lies before the view stops rays where they start, so an edge that enters it bends there.
            let enters = (from.x < min.x) != (to.x < min.x);
            let bend = if enters { from.lerp(to, (min.x - from.x) / (to.x - from.x)) } else { to };
            envelope.insert(end(from), end(bend));
            envelope.insert(end(bend), end(to));
        }
        wedges.extend(envelope.pieces(LEAST_GAP * (max.y - min.y)).map(|ends| {
            Wedge::new(ends.map(|(ray, _)| vec2(min.x, ray)), ends.map(|(ray, nearness)| vec2(-nearness, ray)))
        }));
    }

    /// Tells each wedge where a neighbour ends before it does.
    fn join(&mut self, is_ring: bool, tolerance: f32) {
        let count = self.wedges.len();
        for index in usize::from(!is_ring)..count {
            let before = if index == 0 { count - 1 } else { index - 1 };
            let (start, own, other) =
                (self.wedges[index].starts[0], self.wedges[index].ends[0], self.wedges[before].ends[1]);
            if own.distance_squared(other) < tolerance * tolerance {
                self.wedges[index].ends[0] = other;
                self.wedges[index].shared[0] = other;
            } else if start.distance_squared(other) < start.distance_squared(own) {
                self.wedges[index].shared[0] = other;
            } else {
                self.wedges[before].shared[1] = own;
            }
        }
    }

    /// Where a wedge goes on past its neighbour's end, that end is the corner of a shadow. Its penumbra dims the
    /// wedges beside it, and so never lets light into a shadow.
    fn soften(&mut self, template: &LightQuad, is_ring: bool) {
        let count = self.wedges.len();
        for side in 0..2 {
            // A wedge has room for two on each side, so the corners that are nearest to it come first.
            for step in 0..count {
                let first = if side == 0 { count - 1 - step } else { step };
                let corner = self.wedges[first].shared[side];
                if corner == self.wedges[first].ends[side] {
                    continue;
                }
                let [away, width] = template.penumbra(corner, side == 0);
                let dims = |point: Vec2| (away - width).dot(point - corner) < 0.0;
                for along in 0..if is_ring { count } else { step + 1 } {
                    let index = if side == 0 { first + along } else { first + count - along };
                    let wedge = &mut self.wedges[if index < count { index } else { index - count }];
                    let (start, end) = (wedge.starts[side], wedge.ends[side]);
                    let furthest = if template.kind == LightQuad::POINT {
                        end.normalize_or_zero() * SQRT_2
                    } else {
                        end.with_x(start.x + 1.0)
                    };
                    if along > 0 && !dims(furthest) {
                        break;
                    }
                    let free = wedge.penumbras[side * 2..][..2].iter_mut().find(|slot| **slot == Vec2::ZERO);
                    if let Some(slot) = free.filter(|_| wedge.ends.into_iter().any(dims)) {
                        *slot = corner;
                    }
                }
            }
        }
    }
}

/// The quarter that a point is in, and its ray and nearness there.
#[inline(always)]
fn seen(point: Vec2) -> (usize, (f32, f32)) {
    let is_upright = point.y.abs() > point.x.abs();
    let (ahead, aside) = [(point.x, point.y), (point.y, -point.x)][usize::from(is_upright)];
    let inverse = 1.0 / ahead;
    (usize::from(is_upright) + 2 * usize::from(ahead < 0.0), (aside * inverse, inverse.abs()))
}

/// What all the quads of a light share.
fn template(beam: &Beam, to_pixels: Affine2) -> LightQuad {
    let Light { kind, range, falloff, shadows, softness, height, .. } = beam.light;
    let is_directional = kind == Kind::Directional;
    let axes = to_pixels.matrix2.inverse();
    let Region { x, y, width, height: rows } = beam.image;
    LightQuad {
        axes: [axes.x_axis, axes.y_axis],
        origin: to_pixels.translation,
        height: height.max(1e-3),
        softness: f32::from(shadows) * softness.max(0.0) / if is_directional { SOFTNESS_DISTANCE } else { range },
        color: beam.light.strength().to_array(),
        falloff: falloff.max(0.0),
        cone: beam.light.cone_edge(),
        kind: if is_directional { LightQuad::DIRECTIONAL } else { LightQuad::POINT },
        source: [x, y, width, rows],
        ..LightQuad::default()
    }
}
