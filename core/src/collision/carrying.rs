//! Platforms carry and push bodies, and those carry and push others in turn.

use glam::{DAffine2, DVec2, Vec2};
use rustc_hash::FxHashMap;

use super::ALL_LAYERS;
use super::body::Body;
use super::character::Character;
use super::collisions::Collisions;
use super::hulls::probe::{BURIED, FOOTING, Probe};
use super::located::Located;
use super::piece::Piece;
use super::platform::Platform;
use super::slide::Slide;
use crate::diagnostics::Diagnostics;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;
use crate::math::transform::Transform;

/// How many bodies in a row can pass a push on.
pub(super) const MAX_CHAIN: usize = 8;

/// What one move of a platform or a crate has set going.
#[derive(Default)]
pub(super) struct Carry {
    /// The solid that moved, and each body through which the push has come.
    chain: Vec<Entity>,
    /// How far each body has been moved so far.
    moved: FxHashMap<Entity, DVec2>,
    /// Each body that could not get out of the way, with what came at it.
    crushed: Vec<(Entity, Entity)>,
}

impl Carry {
    /// For a crate that these bodies have pushed.
    pub fn after(pushers: &[Entity]) -> Self {
        Self { chain: pushers.to_vec(), ..Self::default() }
    }
}

impl Collisions {
    /// Catches up with the platforms that the game has moved. Returns each crushed body with its crusher.
    pub(super) fn follow_platforms(
        &mut self,
        world: &mut World,
        dt: f32,
        diagnostics: &Diagnostics,
    ) -> Vec<(Entity, Entity)> {
        let mut changes: Vec<(Entity, DAffine2)> = Vec::new();
        self.has_platforms = world.read::<&Platform>().next().is_some();
        if !self.has_platforms {
            return Vec::new();
        }
        world.each::<(Entity, &mut Platform)>(|(entity, mut platform), world| {
            let jumped = |member: Entity| world.get::<Transform>(member).is_some_and(|at| at.teleported);
            let change = platform.follow(world.global_transform(entity), world.lineage(entity).any(jumped), dt);
            changes.extend(change.map(|change| (entity, change)));
        });
        if !changes.is_empty() {
            self.look_again(world, diagnostics);
        }
        changes.sort_unstable_by_key(|&(entity, _)| entity);
        let mut carry = Carry::default();
        for (platform, change) in changes {
            carry.moved.clear();
            self.displace(world, platform, change, &mut carry);
        }
        carry.crushed
    }

    /// Moves the bodies that stood on `mover`, or were in its way, after it has made the `change` of place.
    pub(super) fn displace(&mut self, world: &mut World, mover: Entity, change: DAffine2, carry: &mut Carry) {
        let Some(bounds) = self.index.bounds_of(mover).filter(|_| carry.chain.len() < MAX_CHAIN) else { return };
        let mut bodies: Vec<Entity> = Vec::new();
        carry.chain.push(mover);
        let swept = bounds.union(bounds.transformed(change.inverse().as_affine2()));
        self.index.near(swept, ALL_LAYERS, |&Piece { entity, .. }| {
            if world.has::<Body>(entity) && !world.has::<Platform>(entity) && !carry.chain.contains(&entity) {
                bodies.push(entity);
            }
        });
        bodies.sort_unstable();
        bodies.dedup();
        for body in bodies {
            let Some(located) = Located::of(world, body) else { continue };
            let Some(probe) = located.probe(&self.index, world) else { continue };
            let start = probe.center;
            let end = make_way(probe, mover, change, carry);
            if end != start && located.put(&mut self.index, world, end.as_vec2()).is_some() {
                *carry.moved.entry(body).or_default() += end - start;
                self.displace(world, body, DAffine2::from_translation(end - start), carry);
            }
        }
        carry.chain.pop();
    }
}

/// Where one body ends up.
fn make_way(probe: Probe, mover: Entity, change: DAffine2, carry: &mut Carry) -> DVec2 {
    let Probe { world, body, hull, center: start, slop, .. } = probe;
    let up = world.get::<Character>(body.entity).map_or(probe.up, |rules| rules.up.as_dvec2().normalize_or(probe.up));
    let state = world.get::<Body>(body.entity).copied().unwrap_or_default();
    // What passed the push on has moved already, and other bodies are pushed in their turn.
    let is_fixed = |piece: &Piece| !carry.chain.contains(&piece.entity) && !world.has::<Body>(piece.entity);
    let mut probe = Probe { up, heeds: &is_fixed, ..probe };
    let is_mover = |piece: &Piece| piece.entity == mover;
    let against_mover = Probe { heeds: &is_mover, dropping: state.dropping, ..probe };

    let shift_at = |point: DVec2| change.transform_point2(point) - point;
    // Another body may have pushed it part of the way already.
    let done = carry.moved.get(&body.entity).copied().unwrap_or_default();
    // As the mover saw it, the body came from where it would be now if it had gone along. So no speed is too high.
    let from = start - done + shift_at(start - done);
    // A body that has not moved yet knows of no floor.
    let was_put_on = || {
        state.slide == Slide::default()
            && world.get::<Character>(body.entity).is_none_or(|rules| rules.up != Vec2::ZERO)
            && Probe { center: from, ..against_mover }.cast(-up * FOOTING * slop).is_some()
    };
    if (state.slide.floor() == Some(mover) || was_put_on()) && !world.lineage(body.entity).any(|member| member == mover)
    {
        probe.slide(shift_at(start - up * hull.reach(-up)) - done);
        if change.matrix2 != glam::DMat2::IDENTITY {
            // A tilting floor drops away under one side of the foot.
            let tilt = change.matrix2.x_axis.y.abs() * hull.reach(up.perp()).max(hull.reach(-up.perp()));
            let below = Probe { center: probe.center, ..against_mover }.cast(-up * (2.0 * tilt + slop));
            probe.advance(-up * below.map_or(0.0, |floor| floor.distance));
        }
    }

    let approach = probe.center - from;
    if approach != DVec2::ZERO
        && let Some(touch) = (Probe { center: from, ..against_mover }).cast(approach)
    {
        let depth = -approach.dot(touch.normal) * (1.0 - touch.distance / approach.length());
        // A one-way platform just goes on through.
        if probe.give_way(touch.normal, depth) > BURIED * slop && !touch.piece.one_way {
            carry.crushed.push((body.entity, mover));
        }
    }
    probe.center
}
