//! Moving entities: one at once, or every body in a tick.

use glam::{DAffine2, Vec2};

use super::body::Body;
use super::boxes::mover::Mover;
use super::carrying::{Carry, MAX_CHAIN};
use super::character::{Character, Pushable};
use super::collider::Collider;
use super::collisions::Collisions;
use super::crowd::Crowd;
use super::hulls::walker::{Walked, Walker};
use super::located::Located;
use super::platform::Platform;
use super::slide::{Motion, Slide};
use crate::diagnostics::Diagnostics;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;

impl Collisions {
    /// Moves an entity's [`Transform`](crate::Transform) as far as its [`Collider`] can go, sliding along what is in
    /// the way. The whole path is tested, so no speed is too high. A [`Character`] walks instead.
    ///
    /// A body that starts inside a solid is first put out by a short way. Sensors and the body's own
    /// descendants never block it. If the entity is gone, has no collider or transform, or is not
    /// finite, nothing happens. A motion that is not finite counts as none.
    ///
    /// ```
    /// # use phosphor2d::{Diagnostics, collision::*, prelude::*};
    /// # let (mut world, mut collisions) = (World::new(), Collisions::default());
    /// world.spawn((Transform::xy(0.0, 20.0), Collider::rect(vec2(400.0, 8.0))));
    /// let hero = world.spawn((Transform::IDENTITY, Collider::rect(vec2(8.0, 16.0))));
    /// collisions.update(&mut world, &Diagnostics::default());
    ///
    /// let velocity = vec2(120.0, 900.0);
    /// let slide = collisions.move_and_slide(&mut world, hero, velocity / 60.0);
    /// assert!(slide.on_floor());
    /// assert_eq!(slide.clip(velocity), vec2(120.0, 0.0));
    /// ```
    pub fn move_and_slide(&mut self, world: &mut World, entity: Entity, motion: impl Into<Motion>) -> Slide {
        let motion = motion.into();
        let Some(body) = Located::of(world, entity) else { return Slide::default() };
        let (end, slide) = if self.is_all_boxes_and_circles(world, &body, motion) {
            Mover::new(&self.index, world, body.piece, body.center, motion.offset.length(), &mut self.near).run(motion)
        } else {
            let mut pushers = Vec::new();
            self.walk(world, &body, motion, &mut pushers)
        };
        body.put(&mut self.index, world, end).map(|()| slide).unwrap_or_default()
    }

    /// Whether a move is one that [`Mover`] can make.
    fn is_all_boxes_and_circles(&self, world: &World, body: &Located, motion: Motion) -> bool {
        if body.piece.is_hull || body.piece.in_crowd || world.has::<Character>(body.piece.entity) {
            return false;
        }
        let mut plain = true;
        if self.index.has_hulls() || self.has_platforms {
            let bounds = body.form_at(body.center).bounds();
            // Far enough for any slide, and for a push out of a solid.
            let reach = motion.offset.length().max(0.0) + bounds.size().max_element() + 1.0;
            self.index.near(bounds.grown(reach), body.piece.mask, |piece| {
                plain &= !piece.is_hull && !world.has::<Platform>(piece.entity);
            });
        }
        plain
    }

    /// Where the general way of moving takes a body. Only the crates that it pushes are moved.
    pub(super) fn walk(
        &mut self,
        world: &mut World,
        body: &Located,
        motion: Motion,
        pushers: &mut Vec<Entity>,
    ) -> (Vec2, Slide) {
        let entity = body.piece.entity;
        let Some(mut walked) = self.try_walk(world, body, motion) else { return (body.center, Slide::default()) };
        let can_push = pushers.len() < MAX_CHAIN && (!pushers.is_empty() || world.has::<Character>(entity));
        if let Some((crate_entity, left)) = walked.blocked.filter(|(other, _)| can_push && !pushers.contains(other))
            && let Some(&Pushable(share)) = world.get(crate_entity)
            && let Some(pushed) = Located::of(world, crate_entity)
        {
            pushers.push(entity);
            let (end, _) = self.walk(world, &pushed, Motion::new(left.as_vec2() * share.clamp(0.0, 1.0)), pushers);
            if end != pushed.center && pushed.put(&mut self.index, world, end).is_some() {
                let change = DAffine2::from_translation((end - pushed.center).as_dvec2());
                self.displace(world, crate_entity, change, &mut Carry::after(pushers));
                // With the way clearer, the move is made again. The crate is no wall, so the pusher keeps its speed.
                walked = self.try_walk(world, body, motion).unwrap_or(walked);
                walked.slide.wall.take_if(|(wall, _)| *wall == crate_entity);
                walked.slide.extra.pushed = Some(crate_entity);
            }
            pushers.pop();
        }
        let end = walked.center.as_vec2();
        let mut slide = Slide { moved: end - body.center, ..walked.slide };
        slide.extra.floor_velocity = slide.floor().map_or(Vec2::ZERO, |floor| velocity_of(world, floor, end));
        (end, slide)
    }

    fn try_walk(&self, world: &World, body: &Located, motion: Motion) -> Option<Walked> {
        let mut probe = body.probe(&self.index, world)?;
        let buried_in = probe.push_out();
        // What was spawned in a wall is put outside it. What is squeezed must stay, or it would go through one.
        let crusher = buried_in.filter(|&solid| world.has::<Platform>(solid) || world.has::<Body>(solid));
        if buried_in.is_some() && crusher.is_none() {
            probe.escape();
        }
        let mut walked = Walker::new(probe, world.get(body.piece.entity)).run(motion);
        walked.slide.extra.crushed_by = crusher;
        Some(walked)
    }

    /// Lets platforms carry, and then moves each [`Body`] for `dt` seconds: in order of entity ids, and crowds last.
    pub(crate) fn move_bodies(&mut self, world: &mut World, dt: f32, diagnostics: &Diagnostics) {
        if dt == 0.0 {
            return;
        }
        if world.read::<&Body>().without::<Collider>().next().is_some() {
            diagnostics.report("a `Body` with no `Collider` cannot move");
        }
        let crushed = self.follow_platforms(world, dt, diagnostics);
        let mut bodies = std::mem::take(&mut self.bodies);
        bodies.extend(world.read::<(Entity, &Body)>().without::<Crowd>().map(|(entity, body)| (entity, *body)));
        // Bodies block each other, so the order matters, and must not depend on how the ECS stores them.
        bodies.sort_unstable_by_key(|&(entity, _)| entity);
        for (entity, body) in bodies.drain(..) {
            let slide = self.move_and_slide(world, entity, body.motion(dt, diagnostics));
            body.after(slide, world, entity);
        }
        self.bodies = bodies;
        self.move_crowds(world, dt, diagnostics);
        for (entity, crusher) in crushed {
            if let Some(mut body) = world.get_mut::<Body>(entity) {
                body.slide.extra.crushed_by = Some(crusher);
            }
        }
    }
}

/// How fast a floor moves at a point. One that is a body goes with its own floor.
fn velocity_of(world: &World, floor: Entity, point: Vec2) -> Vec2 {
    let of_platform = world.get::<Platform>(floor).map(|platform| platform.velocity_at(point));
    of_platform.or_else(|| Some(world.get::<Body>(floor)?.slide.floor_velocity())).unwrap_or_default()
}
