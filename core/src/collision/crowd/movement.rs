//! Moves the members of crowds.

use std::cell::Cell;

use glam::Vec2;

use super::Crowd;
use super::cells::Cells;
use super::separation::{Member, Pressure};
use crate::collision::body::Body;
use crate::collision::boxes::form::touches;
use crate::collision::boxes::sweep::slop;
use crate::collision::character::Character;
use crate::collision::collider::Collider;
use crate::collision::collisions::Collisions;
use crate::collision::index::Scope;
use crate::collision::located::Located;
use crate::collision::piece::{CONTACT_MARGIN, Piece, Placement};
use crate::collision::platform::Platform;
use crate::collision::slide::{Extra, LEVEL_NORMAL_Y, Motion, Slide};
use crate::diagnostics::Diagnostics;
use crate::ecs::entity::Entity;
use crate::ecs::links::Parent;
use crate::ecs::world::World;
use crate::math::rect::Rect;
use crate::math::transform::Transform;

/// The radius of a member that has no size, in world units.
const LEAST_RADIUS: f32 = 1e-3;
/// A short step is put out of at most this many solids.
const MAX_PUSHES: usize = 3;
/// A search for the solids around one member takes about as long as testing this many members against one solid.
const WORK_PER_MEMBER: isize = 16;

impl Collisions {
    /// The index is left behind, since no member is in another's way. The next update catches up.
    pub(in crate::collision) fn move_crowds(&mut self, world: &mut World, dt: f32, diagnostics: &Diagnostics) {
        let mut crowd = std::mem::take(&mut self.crowd);
        gather(world, dt, diagnostics, &mut crowd.members);
        if !crowd.members.is_empty() {
            crowd.solids.clear();
            crowd.keep_apart(|cells, members, solids| self.find_solids(cells, members, solids));
            crowd.solids.sort_unstable_by_key(|(number, piece)| (*number, piece.id()));
            crowd.solids.dedup_by_key(|(number, piece)| (*number, piece.id()));
            move_in_the_open(world, &crowd.members);
            let mut solids: &[(u32, Piece)] = &crowd.solids;
            for (number, member) in (0..).zip(&crowd.members).filter(|(_, member)| !member.in_the_open) {
                let own;
                (own, solids) = solids.split_at(solids.iter().take_while(|(owner, _)| *owner == number).count());
                self.move_member(world, member, own);
            }
        }
        self.crowd = crowd;
    }

    /// Adds the solids that are within reach of the members in `cells`, each after its member's number.
    fn find_solids(&self, cells: &Cells, members: &mut [Member], solids: &mut Vec<(u32, Piece)>) {
        let (mut centers, mut reach, mut mask) = (Rect { min: Vec2::MAX, max: Vec2::MIN }, 0.0, 0);
        for member in &*members {
            centers = centers.union(Rect { min: member.center, max: member.center });
            reach = if member.reach() > reach { member.reach() } else { reach };
            mask |= member.mask;
        }
        let mut note = |number: u32, member: &mut Member, piece: &Piece| {
            let area = piece.form.bounds().grown(member.reach());
            if !piece.sensor
                && member.mask & piece.layer != 0
                && touches(area, Rect { min: member.center, max: member.center })
            {
                member.in_the_open = false;
                solids.push((number, *piece));
            }
        };
        // Most often there are far fewer solids than members, so each solid looks for the members around it.
        let work_left = Cell::new(WORK_PER_MEMBER * cells.order.len() as isize);
        let spend = |work: usize| work_left.set(work_left.get() - work as isize);
        let is_wanted = |bounds: Rect| work_left.get() >= 0 && touches(bounds, centers.grown(reach));
        self.index.search(Scope { mask, crowds: false }, Vec2::ZERO, is_wanted, |piece| {
            spend(WORK_PER_MEMBER as usize);
            if !piece.sensor {
                cells.within(piece.form.bounds().grown(reach), |places| {
                    spend(1 + places.len());
                    cells.order[places].iter().for_each(|&number| note(number, &mut members[number as usize], piece));
                });
            }
        });
        if work_left.get() < 0 {
            for &number in &cells.order {
                let member = &mut members[number as usize];
                let area = Rect::from_center(member.center, Vec2::splat(2.0 * (member.reach() + CONTACT_MARGIN)));
                self.index.near(area, Scope { mask: member.mask, crowds: false }, |piece| note(number, member, piece));
            }
        }
    }

    fn move_member(&mut self, world: &mut World, &Member { entity, step, shove, .. }: &Member, near: &[(u32, Piece)]) {
        let (Some(&body), Some(located)) = (world.get::<Body>(entity), Located::of(world, entity)) else { return };
        let (end, mut slide) = self
            .nudge(world, &located, step, near)
            .unwrap_or_else(|| self.walk(world, &located, Motion::new(step).dropping(body.dropping), &mut Vec::new()));
        slide.extra.shove = shove;
        body.after(located.put_entity(world, end).map(|()| slide).unwrap_or_default(), world, entity);
    }

    /// A circle that steps less than its radius cannot pass through anything. So among plain boxes and circles it
    /// takes its step and is put back outside them, which costs a tenth of a walk. Any other move gives nothing.
    fn nudge(&self, world: &World, body: &Located, step: Vec2, near: &[(u32, Piece)]) -> Option<(Vec2, Slide)> {
        let form = body.piece.form;
        let can_carry =
            |entity: Entity| self.has_platforms && (world.has::<Platform>(entity) || world.has::<Body>(entity));
        let is_plain = |piece: &Piece| {
            !piece.is_hull && !piece.one_way && !can_carry(piece.entity) && piece.blocks(&body.piece, world)
        };
        let is_short = step.length_squared() < form.radius * form.radius;
        if !is_short || world.has::<Character>(body.piece.entity) || !near.iter().all(|(_, piece)| is_plain(piece)) {
            return None;
        }
        let slop = slop(body.form_at(body.center).bounds());
        let gaps = |at: Vec2| near.iter().map(move |(_, piece)| (piece, piece.form.inflated(&form).gap(at)));
        if gaps(body.center).any(|(_, gap)| gap.distance < -slop) {
            return None;
        }
        let mut slide = Slide::default();
        let mut end = body.center + step;
        for _ in 0..=MAX_PUSHES {
            let (piece, gap) = gaps(end).min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))?;
            if gap.distance < -slop / 4.0 {
                end = piece.form.inflated(&form).project(end, gap.normal);
                slide.record(piece.entity, gap.normal);
                continue;
            }
            // It stands on a floor without any downward motion, as other bodies do.
            if step.y >= 0.0 && gap.distance <= slop && gap.normal.y <= -LEVEL_NORMAL_Y {
                slide.record(piece.entity, gap.normal);
            }
            slide.moved = end - body.center;
            // Only the solids within the step's reach were looked at.
            return (slide.moved.abs().max_element() <= step.abs().element_sum() + slop).then_some((end, slide));
        }
        None
    }
}

fn gather(world: &World, dt: f32, diagnostics: &Diagnostics, members: &mut Vec<Member>) {
    members.clear();
    for (entity, body, collider, transform, parent) in
        world.read::<(Entity, &Body, &Collider, &Transform, Option<&Parent>)>().with::<Crowd>()
    {
        let located = match parent {
            None => Placement::root(transform).locate(collider),
            Some(_) => Placement::of(world, entity).and_then(|placement| placement.locate(collider)),
        };
        let Some((form, center)) = located else { continue };
        let step = body.motion(dt, diagnostics).offset;
        let half = form.bounds().max.max(-form.bounds().min);
        members.push(Member {
            entity,
            center,
            radius: half.max(Vec2::splat(LEAST_RADIUS)).max_element(),
            step: if step.is_finite() { step } else { Vec2::ZERO },
            shove: body.slide.extra.shove,
            mask: collider.mask,
            pressure: Pressure::default(),
            in_the_open: parent.is_none(),
        });
    }
}

/// Most members have nothing solid near, and need only an addition.
fn move_in_the_open(world: &mut World, members: &[Member]) {
    let mut members = members.iter();
    // The same tables as before, and so the same order.
    for (entity, mut body, mut transform) in world.query::<(Entity, &mut Body, &mut Transform)>().with::<Crowd>() {
        let Some(member) = members.as_slice().first().filter(|member| member.entity == entity) else { continue };
        members.next();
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
