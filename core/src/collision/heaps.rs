//! Lays out a heap of solid bodies side by side.
//!
//! Left to themselves, each would touch all the rest, and be put outside them in turn. That takes the square of their
//! number, and strings them out in four long lines.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{IVec2, Vec2};
use rustc_hash::FxHashSet;

use super::body::Body;
use super::boxes::sweep::slop;
use super::collider::Collider;
use super::collisions::Collisions;
use super::crowd::Crowd;
use super::index::Scope;
use super::located::Located;
use super::piece::{CONTACT_MARGIN, Piece, Placement};
use crate::diagnostics::Diagnostics;
use crate::ecs::entity::Entity;
use crate::ecs::links::Parent;
use crate::ecs::world::World;
use crate::math::rect::Rect;
use crate::math::transform::Transform;

/// More than this many in one place are a heap. Replays depend on how fewer part.
const MOST_IN_ONE_PLACE: usize = 100;

impl Collisions {
    /// Moves the bodies of each heap to the nearest free places.
    pub(crate) fn spread_heaps(&mut self, world: &mut World, diagnostics: &Diagnostics) {
        if world.count::<Body>() <= MOST_IN_ONE_PLACE {
            return;
        }
        let mut spots = std::mem::take(&mut self.spots);
        let bodies =
            world.read::<(Entity, &Collider, &Transform)>().with::<Body>().without::<Crowd>().without::<Parent>();
        for (entity, collider, transform) in bodies {
            let blocks_its_like = !collider.sensor && !collider.one_way && collider.layer & collider.mask != 0;
            if blocks_its_like && let Some((form, center)) = Placement::root(transform).locate(collider) {
                // One place is a cell of half the body's size.
                let cell = (2.0 * center / form.bounds().size()).round().as_ivec2();
                spots.push(((cell.to_array(), collider.layer), entity));
            }
        }
        spots.sort_unstable();
        for heap in spots.chunk_by(|(a, _), (b, _)| a == b).filter(|heap| heap.len() > MOST_IN_ONE_PLACE) {
            self.look_again(world, diagnostics);
            let bodies: Vec<Located> = heap.iter().filter_map(|&(_, entity)| Located::of(world, entity)).collect();
            let places = self.places_for(world, &bodies);
            if places.len() < bodies.len() {
                diagnostics.report("many solid bodies lie in one place, with no room for them all: add `Crowd`");
            }
            bodies.iter().zip(places).for_each(|(body, place)| _ = body.put_entity(world, place));
        }
        spots.clear();
        self.spots = spots;
    }

    /// The heap is in the order of its entities.
    fn places_for(&self, world: &World, heap: &[Located]) -> Vec<Vec2> {
        let [Located { piece: first, center, .. }, ..] = heap else { return Vec::new() };
        let size = heap.iter().fold(Vec2::ZERO, |size, body| size.max(body.piece.form.bounds().size()));
        let gap = CONTACT_MARGIN + slop(Rect::from_center(*center, size * heap.len() as f32));
        let is_in_heap = |piece: &Piece| heap.binary_search_by_key(&piece.entity, |body| body.piece.entity).is_ok();
        free_places(Rect::from_center(*center, size + 2.0 * gap), heap.len(), |area| {
            let mut ground = Ground::Free;
            self.index.near(area, Scope { mask: first.mask, crowds: false }, |piece| {
                if !is_in_heap(piece) && piece.blocks(first, world) {
                    ground = ground.max(if world.has::<Body>(piece.entity) { Ground::Taken } else { Ground::Walled });
                }
            });
            ground
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ground {
    Free,
    /// By another body, which the heap can spread past.
    Taken,
    Walled,
}

/// The centres of up to `count` free cells of a grid around `middle`, the nearest first. None lies beyond a wall.
fn free_places(middle: Rect, count: usize, ground: impl Fn(Rect) -> Ground) -> Vec<Vec2> {
    let mut places = Vec::new();
    let mut seen = FxHashSet::from_iter([IVec2::ZERO]);
    let mut nearest = BinaryHeap::from([Reverse((0, [0, 0]))]);
    // The limit is for a heap inside a huge body.
    while places.len() < count
        && seen.len() < 8 * count
        && let Some(Reverse((_, cell))) = nearest.pop()
    {
        let cell = IVec2::from(cell);
        let area = middle.moved(cell.as_vec2() * middle.size());
        match ground(area) {
            Ground::Free => places.push(area.center()),
            Ground::Walled if cell != IVec2::ZERO => continue,
            _ => {}
        }
        let around = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|way| cell + way);
        let new = around.into_iter().filter(|&next| seen.insert(next));
        nearest.extend(new.map(|next| Reverse((next.as_i64vec2().length_squared(), next.to_array()))));
    }
    places
}
