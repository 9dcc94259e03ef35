//! What a following camera looks at.

use glam::Vec2;

use crate::ecs::entity::Entity;
use crate::ecs::world::World;
use crate::math::exp;
use crate::math::rect::Rect;
use crate::math::transform::Transform;

/// The seconds in which the look ahead makes two thirds of a change, so that a turn does not throw the view across.
const LOOK_AHEAD_LAG: f32 = 0.4;

#[derive(Clone, Debug, Default)]
pub(super) struct Following {
    targets: Vec<Entity>,
    /// How many of them were alive in the last tick. A change is no motion to look ahead of.
    alive: usize,
    /// The middle of the dead zone.
    pub anchor: Vec2,
    pub ahead: Vec2,
}

impl Following {
    pub fn set(&mut self, targets: impl IntoIterator<Item = Entity>) {
        let old = self.targets.len();
        self.targets.extend(targets);
        if self.targets[..old] != self.targets[old..] {
            self.alive = 0;
        }
        self.targets.drain(..old);
    }

    /// The box around the targets that live, and how many those are. It is not finite if any of them is not.
    pub fn area(&self, world: &World) -> Option<(Rect, usize)> {
        let places = self.targets.iter().filter_map(|&target| Some(world.global_transform(target)?.translation));
        let boxes = places.map(|place| (Rect { min: place, max: place }, 1));
        boxes.reduce(|(area, count), (next, _)| {
            (if area.is_finite() && next.is_finite() { area.union(next) } else { area.moved(Vec2::NAN) }, count + 1)
        })
    }

    /// Whether a lone target has been teleported. One of several is followed there smoothly.
    pub fn has_jumped(&self, world: &World, alive: usize) -> bool {
        let jumped = |entity: Entity| world.get::<Transform>(entity).is_some_and(|transform| transform.teleported);
        alive == 1 && self.targets.iter().flat_map(|&target| world.lineage(target)).any(jumped)
    }

    pub fn start_at(&mut self, focus: Vec2, alive: usize) {
        self.anchor = focus;
        self.ahead = Vec2::ZERO;
        self.alive = alive;
    }

    /// Drags the dead zone after `focus`, and looks `seconds` ahead of how that moves, but no further than `limit`.
    pub fn advance(&mut self, (focus, alive): (Vec2, usize), dead_zone: Vec2, seconds: Vec2, limit: Vec2, dt: f32) {
        let slack = (dead_zone / 2.0).max(Vec2::ZERO);
        let before = self.anchor;
        // With no earlier target, the zone has no place yet.
        self.anchor = if self.alive == 0 { focus } else { before.max(focus - slack).min(focus + slack) };
        if std::mem::replace(&mut self.alive, alive) == alive && dt > 0.0 {
            let wanted = ((self.anchor - before) / dt * seconds).max(-limit).min(limit);
            let wanted = if seconds.is_finite() && wanted.is_finite() { wanted } else { Vec2::ZERO };
            self.ahead = wanted + (self.ahead - wanted) * exp(-dt / LOOK_AHEAD_LAG);
        }
    }
}
