//! Checks a polygon, and splits it into convex pieces.

use std::fmt;

use glam::{DVec2, Vec2};
use lyon_tessellation::path::Polygon;
use lyon_tessellation::{BuffersBuilder, FillOptions, FillTessellator, FillVertex, VertexBuffers};

use super::boxes::form::spanning;
use super::hulls::hull::{MAX_CORNERS, twice_the_area};
use super::tree::{Tree, Volume};

/// The most points in one polygon or chain.
pub(super) const MAX_POINTS: usize = 16_384;
/// No point is further from the origin than this, where an `f32` still holds whole units.
const MAX_COORDINATE: f32 = 16_777_216.0;

/// Why a list of points cannot collide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    NotFinite,
    TooFar,
    TooFewPoints(u8),
    TooManyPoints,
    CrossesItself,
    NoArea,
    /// It is sound, but no single [`Hull`](super::hulls::hull::Hull).
    NeedsSplitting,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFinite => write!(f, "a point is not finite"),
            Self::TooFar => write!(f, "a point is more than {MAX_COORDINATE} from the origin"),
            Self::TooFewPoints(least) => write!(f, "it has fewer than {least} different points"),
            Self::TooManyPoints => write!(f, "it has more than the limit of {MAX_POINTS} points"),
            Self::CrossesItself => write!(f, "it crosses itself"),
            Self::NoArea => write!(f, "it has no area"),
            Self::NeedsSplitting => write!(
                f,
                "it is concave or has more than {MAX_CORNERS} corners, which needs `StaticColliders::from_outlines`"
            ),
        }
    }
}

/// `points` without repeats, if at least `least` are left.
pub(super) fn distinct(points: &[Vec2], least: u8) -> Result<Vec<Vec2>, Fault> {
    let mut points = points.to_vec();
    points.dedup();
    match points.iter().find(|point| !point.abs().cmple(Vec2::splat(MAX_COORDINATE)).all()) {
        Some(point) => Err(if point.is_finite() { Fault::TooFar } else { Fault::NotFinite }),
        None if points.len() > MAX_POINTS => Err(Fault::TooManyPoints),
        None if points.len() < least.into() => Err(Fault::TooFewPoints(least)),
        None => Ok(points),
    }
}

/// The corners of a polygon that is fit to collide.
pub(super) fn checked(points: &[Vec2]) -> Result<Vec<Vec2>, Fault> {
    // Some editors repeat the first point to close the outline.
    let open = points.split_last().filter(|(last, rest)| rest.first() == Some(last)).map_or(points, |(_, rest)| rest);
    let corners = distinct(open, 3)?;
    let exact: Vec<DVec2> = corners.iter().map(|corner| corner.as_dvec2()).collect();
    if crosses_itself(&exact) {
        return Err(Fault::CrossesItself);
    }
    if twice_the_area(&exact) == 0.0 { Err(Fault::NoArea) } else { Ok(corners) }
}

/// Whether checked `corners` make one hull as they are.
pub(super) fn is_one_piece(corners: &[Vec2]) -> bool {
    let corner = |index: usize| corners[index % corners.len()].as_dvec2();
    let turn = |index: usize| (corner(index + 1) - corner(index)).perp_dot(corner(index + 2) - corner(index + 1));
    let all_turns = |sign: f64| (0..corners.len()).all(|index| turn(index) * sign >= 0.0);
    corners.len() <= MAX_CORNERS && (all_turns(1.0) || all_turns(-1.0))
}

/// Gives the convex pieces of checked `corners`.
pub(super) fn split(corners: &[Vec2], mut piece: impl FnMut(&[Vec2])) {
    if is_one_piece(corners) {
        return piece(corners);
    }
    let points: Vec<_> = corners.iter().map(|corner| lyon_tessellation::math::point(corner.x, corner.y)).collect();
    let mut mesh: VertexBuffers<Vec2, u32> = VertexBuffers::new();
    let mut output = BuffersBuilder::new(&mut mesh, |vertex: FillVertex| Vec2::from(vertex.position().to_array()));
    // It fails only on what `checked` has refused.
    let _ = FillTessellator::new().tessellate_polygon(
        Polygon { points: &points, closed: true },
        &FillOptions::non_zero().with_tolerance(1e-3),
        &mut output,
    );
    for indices in mesh.indices.as_chunks::<3>().0 {
        let triangle = indices.map(|index| mesh.vertices[index as usize]);
        if twice_the_area(&triangle.map(|corner| corner.as_dvec2())) != 0.0 {
            piece(&triangle);
        }
    }
}

/// Edges that only touch do not cross.
fn crosses_itself(corners: &[DVec2]) -> bool {
    let edge = |index: usize| [corners[index], corners[(index + 1) % corners.len()]];
    let parts = |[from, to]: [DVec2; 2], [a, b]: [DVec2; 2]| {
        (to - from).perp_dot(a - from) * (to - from).perp_dot(b - from) < 0.0
    };
    let mut edges = Tree::default();
    edges.rebuild((0..corners.len()).map(|index| {
        let [from, to] = edge(index).map(|end| end.as_vec2());
        (index, Volume { bounds: spanning(from, to), layer: 1, mask: 1 })
    }));
    let mut crosses = false;
    edges.pairs(|a, b| crosses |= parts(edge(a), edge(b)) && parts(edge(b), edge(a)));
    crosses
}
