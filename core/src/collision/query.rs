//! Point, area, ray and swept queries.

use std::cell::Cell;
use std::cmp::Ordering;

use glam::Vec2;

use super::collider::ColliderShape;
use super::collisions::Collisions;
use super::filter::QueryFilter;
use super::form::{Entry, Form, Gap, spanning};
use super::index::Piece;
use super::sweep::{Sweep, slop};
use crate::ecs::entity::Entity;
use crate::ecs::world::World;
use crate::math::rect::Rect;

/// Something that a query found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The entity, which is alive.
    pub entity: Entity,
    /// The point of its surface that was reached, or that is the nearest way out, in world space.
    pub point: Vec2,
    /// The unit direction out of its surface there.
    pub normal: Vec2,
    /// For a ray or a sweep, how far it went. For a point or an area, minus the depth of the overlap.
    pub distance: f32,
    /// The layer bits of the shape that was hit.
    pub layer: u32,
    /// With [`StaticColliders`](super::StaticColliders), the box's place in their list.
    pub part: Option<usize>,
}

impl Hit {
    fn new(piece: &Piece, body: &Form, normal: Vec2, distance: f32) -> Self {
        // Adding zero clears the sign of a zero, on which platforms disagree.
        Self {
            entity: piece.entity,
            point: piece.form.point_facing(body, normal) + 0.0,
            normal: normal + 0.0,
            distance: distance + 0.0,
            layer: piece.layer,
            part: piece.part.map(|part| part as usize),
        }
    }

    fn along(sweep: &Sweep, piece: &Piece, entry: &Entry) -> Self {
        // The entry is `slop` deep, and the caller wants the first touch.
        let obstacle = piece.form.inflated(&sweep.shape);
        let touch = obstacle.entry(sweep.from, sweep.direction);
        let distance = touch.map_or(entry.distance, |touch| touch.distance.min(entry.distance));
        let distance = if obstacle.gap(sweep.from).distance <= 0.0 { 0.0 } else { distance };
        let normal = match touch {
            Some(touch) if distance > 0.0 && obstacle.radius > 0.0 => touch.normal,
            _ => entry.normal,
        };
        Self::new(piece, &sweep.shape.moved(sweep.at(distance)), normal, distance)
    }
}

crate::state_hash!(Hit { entity, point, normal, distance, layer, part });

/// Queries. They never give a despawned entity, nor one entity twice, and find nothing if an
/// argument is not finite. The filter can be a plain mask.
impl Collisions {
    /// Everything that `point` is in or on the edge of, in order of entity ids.
    pub fn at_point(&self, world: &World, point: Vec2, filter: impl Into<QueryFilter>) -> Vec<Hit> {
        self.overlapping(world, Form::POINT.moved(point), filter.into())
    }

    /// Everything that overlaps or touches `area`, in order of entity ids.
    pub fn in_rect(&self, world: &World, area: Rect, filter: impl Into<QueryFilter>) -> Vec<Hit> {
        if !area.is_finite() {
            return Vec::new();
        }
        self.overlapping(world, Form::rect(spanning(area.min, area.max)), filter.into())
    }

    /// Everything that overlaps or touches a circle, in order of entity ids.
    pub fn in_circle(&self, world: &World, center: Vec2, radius: f32, filter: impl Into<QueryFilter>) -> Vec<Hit> {
        self.overlapping(world, Form::circle(center, radius), filter.into())
    }

    /// The first thing on the line from `from` to `to`. A ray that starts inside something hits it
    /// at distance 0. One that runs along an edge hits it too, so none slips through a seam.
    pub fn ray(&self, world: &World, from: Vec2, to: Vec2, filter: impl Into<QueryFilter>) -> Option<Hit> {
        self.first_hit(world, &Sweep::new(Form::POINT, from, to - from, 0.0)?, filter.into())
    }

    /// Everything on the line from `from` to `to`, nearest first.
    pub fn ray_all(&self, world: &World, from: Vec2, to: Vec2, filter: impl Into<QueryFilter>) -> Vec<Hit> {
        let filter: QueryFilter = filter.into();
        let Some(ray) = Sweep::new(Form::POINT, from, to - from, 0.0) else { return Vec::new() };
        let mut entries: Vec<(Piece, Entry)> = Vec::new();
        ray.search(&self.index, filter.mask, &Cell::new(ray.length), |piece| {
            entries.extend(ray.entry(piece).filter(|_| filter.admits(world, piece)).map(|entry| (*piece, entry)));
        });
        let nearer = |(a, a_entry): &(Piece, Entry), (b, b_entry): &(Piece, Entry)| -> Ordering {
            let distance = (a_entry.distance + 0.0).total_cmp(&(b_entry.distance + 0.0));
            distance.then((a_entry.corner, a.id()).cmp(&(b_entry.corner, b.id())))
        };
        entries.sort_unstable_by(|a, b| a.0.entity.cmp(&b.0.entity).then_with(|| nearer(a, b)));
        entries.dedup_by_key(|(piece, _)| piece.entity);
        entries.sort_unstable_by(nearer);
        entries.iter().map(|(piece, entry)| Hit::along(&ray, piece, entry)).collect()
    }

    /// The first thing in the way of `shape` as its centre goes from `from` to `to`. A shape that
    /// starts inside something hits it at distance 0; one that only glides along a surface does not.
    ///
    /// ```
    /// # use phosphor2d::{Diagnostics, collision::*, prelude::*};
    /// # let (mut world, mut collisions) = (World::new(), Collisions::default());
    /// world.spawn((Transform::xy(50.0, 0.0), Collider::rect(vec2(2.0, 100.0))));
    /// collisions.update(&mut world, &Diagnostics::default());
    ///
    /// let hit = collisions.sweep(&world, ColliderShape::Circle(4.0), Vec2::ZERO, vec2(500.0, 0.0), ALL_LAYERS);
    /// assert_eq!(hit.map(|hit| (hit.distance, hit.point)), Some((45.0, vec2(49.0, 0.0))));
    /// ```
    pub fn sweep(
        &self,
        world: &World,
        shape: ColliderShape,
        from: Vec2,
        to: Vec2,
        filter: impl Into<QueryFilter>,
    ) -> Option<Hit> {
        let shape = shape.form(Vec2::ONE);
        // Any more, and a tiny shape would fit between two boxes that touch.
        let slop = slop(shape.moved(from).bounds()).min(shape.bounds().max.min_element() / 2.0);
        self.first_hit(world, &Sweep::new(shape, from, to - from, slop)?, filter.into())
    }

    fn first_hit(&self, world: &World, sweep: &Sweep, filter: QueryFilter) -> Option<Hit> {
        let (piece, entry) = sweep.first(&self.index, filter.mask, |piece, _| filter.admits(world, piece))?;
        Some(Hit::along(sweep, &piece, &entry))
    }

    fn overlapping(&self, world: &World, area: Form, filter: QueryFilter) -> Vec<Hit> {
        let mut hits: Vec<Hit> = Vec::new();
        if area.is_finite() {
            self.index.near(area.bounds(), filter.mask, |piece| {
                let Gap { distance, normal } = piece.form.inflated(&area).gap(Vec2::ZERO);
                if distance <= 0.0 && filter.admits(world, piece) {
                    hits.push(Hit::new(piece, &area, normal, distance));
                }
            });
        }
        hits.sort_unstable_by(|a, b| {
            a.entity.cmp(&b.entity).then(a.distance.total_cmp(&b.distance)).then(a.part.cmp(&b.part))
        });
        hits.dedup_by_key(|hit| hit.entity);
        hits
    }
}
