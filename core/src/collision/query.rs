//! Point, area, ray and swept queries.

use std::cell::Cell;
use std::cmp::Ordering;
use std::collections::BTreeSet;

use glam::{DVec2, Mat2, Vec2};

use super::boxes::form::{Entry, Form, Gap, spanning};
use super::boxes::sweep::{Sweep, slop};
use super::collisions::Collisions;
use super::filter::QueryFilter;
use super::hulls::cast::{Cast, Touch};
use super::hulls::hull::Hull;
use super::hulls::obstacle::{Meeting, Obstacle};
use super::index::Index;
use super::piece::Piece;
use super::shape::ColliderShape;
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
    /// With [`StaticColliders`](super::StaticColliders), the shape's place in their list.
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

    /// `body` is where it touches the piece.
    fn on_hull(index: &Index, piece: &Piece, body: &Hull, normal: DVec2, distance: f64) -> Self {
        Self {
            entity: piece.entity,
            point: index.hull(piece).point_facing(body, normal).as_vec2() + 0.0,
            normal: normal.as_vec2() + 0.0,
            distance: distance as f32 + 0.0,
            layer: piece.layer,
            part: index.listed_as(piece),
        }
    }

    fn along_cast(index: &Index, cast: &Cast, Touch { piece, distance, normal }: Touch) -> Self {
        // The cast lets corners graze, and the caller wants the very first touch.
        let exact = Obstacle::new(&index.hull(&piece), cast.shape).meeting(cast.from, cast.direction, 0.0);
        let distance = exact.map_or(distance, |exact| exact.distance.min(cast.length));
        Self::on_hull(index, &piece, &cast.shape.moved(cast.at(distance)), normal, distance)
    }

    /// The nearer of two, or of those that there are.
    fn nearer(a: Option<Self>, b: Option<Self>) -> Option<Self> {
        a.into_iter().chain(b).min_by(|a, b| a.distance.total_cmp(&b.distance).then(a.entity.cmp(&b.entity)))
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
        self.first_hit(world, &Sweep::new(Form::POINT, from, to - from, 0.0)?, to, filter.into())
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
        let mut hits: Vec<Hit> = entries.iter().map(|(piece, entry)| Hit::along(&ray, piece, entry)).collect();
        if self.index.has_hulls() {
            self.add_hulls_on_ray(world, from, to, filter, &mut hits);
        }
        hits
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
        let filter = filter.into();
        let Some(form) = shape.form(Vec2::ONE) else {
            let hull = shape.hull(Mat2::IDENTITY, Vec2::ONE).filter(|_| from.is_finite() && to.is_finite())?;
            let slop = f64::from(slop(hull.bounds().moved(from))).min(hull.thickness() / 2.0);
            let cast = Cast::new(&hull, from.as_dvec2(), to.as_dvec2() - from.as_dvec2(), slop);
            return self.first_cast_hit(&cast, filter, |piece| filter.admits(world, piece));
        };
        // Any more, and a tiny shape would fit between two boxes that touch.
        let slop = slop(form.moved(from).bounds()).min(form.bounds().max.min_element() / 2.0);
        self.first_hit(world, &Sweep::new(form, from, to - from, slop)?, to, filter)
    }

    fn first_hit(&self, world: &World, sweep: &Sweep, to: Vec2, filter: QueryFilter) -> Option<Hit> {
        let first = sweep.first(
            |reach, visit| sweep.search(&self.index, filter.mask, reach, visit),
            |piece, _| filter.admits(world, piece),
        );
        let hit = first.map(|(piece, entry)| Hit::along(sweep, &piece, &entry));
        if !self.index.has_hulls() {
            return hit;
        }
        let hull = Hull::of_form(&sweep.shape);
        let cast = Cast::new(&hull, sweep.from.as_dvec2(), to.as_dvec2() - sweep.from.as_dvec2(), sweep.slop.into());
        Hit::nearer(hit, self.first_cast_hit(&cast, filter, |piece| piece.is_hull && filter.admits(world, piece)))
    }

    fn first_cast_hit(&self, cast: &Cast, filter: QueryFilter, wanted: impl Fn(&Piece) -> bool) -> Option<Hit> {
        let touch = cast.first(&self.index, filter.mask.into(), DVec2::ZERO, wanted, |_, _, _| true)?;
        Some(Hit::along_cast(&self.index, cast, touch))
    }

    /// Leaves `hits` with one for each entity, nearest first.
    fn add_hulls_on_ray(&self, world: &World, from: Vec2, to: Vec2, filter: QueryFilter, hits: &mut Vec<Hit>) {
        let ray = Cast::new(&Hull::POINT, from.as_dvec2(), to.as_dvec2() - from.as_dvec2(), 0.0);
        let mut found: Vec<(Hit, bool, Option<u32>)> = hits.drain(..).map(|hit| (hit, false, None)).collect();
        let wanted = |piece: &Piece| piece.is_hull && filter.admits(world, piece);
        ray.each(&self.index, filter.mask.into(), wanted, |&piece, _, Meeting { distance, normal, inner, .. }| {
            found.push((Hit::along_cast(&self.index, &ray, Touch { piece, distance, normal }), inner, piece.part));
            ray.length
        });
        found.sort_by(|a, b| {
            a.0.distance.total_cmp(&b.0.distance).then((a.1, a.0.entity, a.2).cmp(&(b.1, b.0.entity, b.2)))
        });
        let mut seen = BTreeSet::new();
        hits.extend(found.into_iter().map(|(hit, ..)| hit).filter(|hit| seen.insert(hit.entity)));
    }

    fn overlapping(&self, world: &World, area: Form, filter: QueryFilter) -> Vec<Hit> {
        // Each with whether it is on an inner edge, and its piece's number.
        let mut found: Vec<(Hit, bool, Option<u32>)> = Vec::new();
        if area.is_finite() {
            self.index.near(area.bounds(), filter.mask, |piece| {
                let overlap = self.overlap(piece, &area).filter(|_| filter.admits(world, piece));
                found.extend(overlap.map(|(hit, inner)| (hit, inner, piece.part)));
            });
        }
        found.sort_unstable_by(|a, b| {
            (a.0.entity, a.1).cmp(&(b.0.entity, b.1)).then(a.0.distance.total_cmp(&b.0.distance)).then(a.2.cmp(&b.2))
        });
        found.dedup_by_key(|(hit, ..)| hit.entity);
        found.into_iter().map(|(hit, ..)| hit).collect()
    }

    fn overlap(&self, piece: &Piece, area: &Form) -> Option<(Hit, bool)> {
        if !piece.is_hull {
            let Gap { distance, normal } = piece.form.inflated(area).gap(Vec2::ZERO);
            return (distance <= 0.0).then(|| (Hit::new(piece, area, normal, distance), false));
        }
        let area = Hull::of_form(area);
        let found = Obstacle::new(&self.index.hull(piece), &area).clearance(DVec2::ZERO);
        // A point on a diagonal must not fall between the two triangles by rounding.
        (found.distance <= 1e-9)
            .then(|| (Hit::on_hull(&self.index, piece, &area, found.normal, -found.depth), found.inner))
    }
}
