//! What casts shadows.

use std::f32::consts::{PI, TAU};

use glam::{Affine2, Vec2};

use crate::canvas::shape::Shape;
use crate::collision::{Collider, StaticColliders, drawn};
use crate::diagnostics::Diagnostics;
use crate::ecs::entity::Entity;
use crate::ecs::table::Table;
use crate::ecs::world::World;
use crate::light::outlines::Outlines;
use crate::math::fast_sin_cos;
use crate::math::rect::Rect;

/// How far the flat sides of a round occluder may stray from it, in units.
const ROUND_TOLERANCE: f32 = 0.125;

/// A component that makes its entity cast shadows, by its [`Shape`], or else by its
/// [`Collider`](crate::collision::Collider), or else by its [`StaticColliders`], which a map's walls are.
///
/// The occluder itself is lit, and its shadow starts behind it. A shape or a collider does not stop a light that is
/// inside it, so a hero can carry a lamp. An invisible shape still casts a shadow, and a
/// [`Hidden`](crate::Hidden) entity does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Occluder {}

impl Occluder {
    /// The component.
    pub const fn new() -> Self {
        Self {}
    }
}

/// Adds the outlines that touch any of `areas`. `place` gives the matrix of a table's row, unless it is hidden.
pub(crate) fn gather(
    world: &World,
    place: impl Fn(usize, usize) -> Option<Affine2>,
    areas: &[Rect],
    outlines: &mut Outlines,
    diagnostics: &Diagnostics,
) {
    let matters =
        |Rect { min, max }: Rect| areas.iter().any(|area| min.cmple(area.max).all() && max.cmpge(area.min).all());
    let mut corners = std::mem::take(&mut outlines.corners);
    for (index, table) in world.tables().iter().enumerate().filter(|(_, table)| table.has::<Occluder>()) {
        let (shapes, colliders) = (table.values::<Shape>(), table.values::<Collider>());
        for (row, &entity) in table.entities().iter().enumerate() {
            let Some(matrix) = place(index, row).filter(|matrix| matrix.is_finite() && !outlines.is_full()) else {
                continue;
            };
            corners.clear();
            if let Some(shapes) = shapes {
                shapes[row].contour(matrix, round, &mut corners);
            } else if let Some(colliders) = colliders {
                drawn::contour(&colliders[row], matrix, round, &mut corners);
            } else {
                gather_level((table, row, entity), matrix, matters, outlines, diagnostics);
            }
            if corners.len() > 1 && corners.iter().all(|corner| corner.is_finite()) && matters(Rect::around(&corners)) {
                outlines.add_solid(&corners);
            }
        }
    }
    outlines.corners = corners;
}

fn gather_level(
    (table, row, entity): (&Table, usize, Entity),
    matrix: Affine2,
    matters: impl Fn(Rect) -> bool,
    outlines: &mut Outlines,
    diagnostics: &Diagnostics,
) {
    match table.value::<StaticColliders>(row) {
        Some(level) => drawn::border(level, matrix, matters, |edge| outlines.add_edge(edge)),
        // The map's walls arrive at the end of the tick, or say themselves why they do not.
        None if table.has::<crate::map::MapColliders>() => {}
        None => diagnostics.report(format_args!("{entity:?} casts no shadow: an Occluder needs a shape or a collider")),
    }
}

/// Directions all round, as many as a circle of this radius needs.
fn round(radius: f32) -> impl Iterator<Item = Vec2> {
    let sides = ((PI * (radius / (2.0 * ROUND_TOLERANCE)).sqrt()).clamp(8.0, 128.0) as u32).next_multiple_of(4);
    (0..sides).map(move |side| {
        let (sine, cosine) = fast_sin_cos(side as f32 * TAU / sides as f32);
        Vec2::new(cosine, sine)
    })
}
