//! Moves the members of crowds.

use glam::Vec2;

use super::body::Body;
use super::collider::Collider;
use super::collisions::Collisions;
use super::crowd::Crowd;
use super::index::{CONTACT_MARGIN, Scope};
use super::located::Located;
use super::piece::Placement;
use super::separation::Member;
use super::slide::{Extra, Motion, Slide};
use crate::diagnostics::Diagnostics;
use crate::ecs::entity::Entity;
use crate::ecs::links::Parent;
use crate::ecs::world::World;
use crate::math::transform::Transform;

impl Collisions {
    /// The index is left behind, since no member is in another's way. The next update catches up.
    pub(super) fn move_crowds(&mut self, world: &mut World, dt: f32, diagnostics: &Diagnostics) {
        let mut crowd = std::mem::take(&mut self.crowd);
        crowd.members.clear();
        for (entity, body, collider, transform, parent) in
            world.read::<(Entity, &Body, &Collider, &Transform, Option<&Parent>)>().with::<Crowd>()
        {
            let placement =
                if parent.is_some() { Placement::of(world, entity) } else { Some(Placement::root(transform)) };
            let Some((form, center)) = placement.and_then(|placement| placement.locate(collider)) else { continue };
            let step = body.motion(dt, diagnostics).offset;
            crowd.members.push(Member {
                entity,
                center,
                radius: form.bounds().min.abs().max(form.bounds().max.abs()).max_element(),
                step: if step.is_finite() { step } else { Vec2::ZERO },
                shove: body.slide.extra.shove,
                mask: collider.mask,
                in_the_open: parent.is_none(),
            });
        }
        if !crowd.members.is_empty() {
            crowd.keep_apart();
            self.move_in_the_open(world, &mut crowd.members);
            crowd
                .members
                .iter()
                .filter(|member| !member.in_the_open)
                .for_each(|member| self.move_member(world, member));
        }
        self.crowd = crowd;
    }

    /// Most members have nothing solid near, and need only an addition.
    fn move_in_the_open(&self, world: &mut World, members: &mut [Member]) {
        let mut members = members.iter_mut().peekable();
        // The same tables as before, and so the same order.
        for (entity, mut body, mut transform) in world.query::<(Entity, &mut Body, &mut Transform)>().with::<Crowd>() {
            let Some(member) = members.next_if(|member| member.entity == entity) else { continue };
            let area = member.swept_bounds().grown(CONTACT_MARGIN);
            self.index
                .near(area, Scope { mask: member.mask, crowds: false }, |piece| member.in_the_open &= piece.sensor);
            if !member.in_the_open {
                continue;
            }
            let extra = Extra { shove: member.shove, ..Extra::default() };
            let slide = Slide { moved: member.step, extra, ..Slide::default() };
            if member.step != Vec2::ZERO && (transform.position + member.step).is_finite() {
                transform.position += member.step;
            }
            if body.slide != slide {
                body.slide = slide;
            }
        }
    }

    fn move_member(&mut self, world: &mut World, &Member { entity, step, shove, .. }: &Member) {
        let (Some(&body), Some(located)) = (world.get::<Body>(entity), Located::of(world, entity)) else { return };
        let (end, mut slide) = self.walk(world, &located, Motion::new(step).dropping(body.dropping), &mut Vec::new());
        slide.extra.shove = shove;
        body.after(located.put_entity(world, end).map(|()| slide).unwrap_or_default(), world, entity);
    }
}
