//! The rapier colliders of each `RigidCollider`, `Collider` and `StaticColliders`.

use std::collections::BTreeMap;

use phosphor2d::collision::{ALL_LAYERS, Collider, ColliderShape, StaticColliders};
use phosphor2d::{Entity, Vec2};
use rapier2d::prelude::{
    ActiveEvents, CoefficientCombineRule, ColliderBuilder, ColliderHandle, Group, InteractionGroups,
    InteractionTestMode, PhysicsWorld, RigidBodyHandle, SharedShape,
};

use super::carriers::{Carriers, Seat};
use super::space::{RANGE, is_in_range, pose};
use super::{Mirror, shapes, surfaces};
use crate::body::RigidBody;
use crate::collider::RigidCollider;

/// A plain wall's. It is more than any body's, so that the body's counts.
const WALL_FRICTION: f32 = 1e6;

#[derive(Clone, Default)]
pub struct Colliders {
    /// Those on the entities of rigid bodies, which are looked at only when their body is.
    own: BTreeMap<Entity, Fixture>,
    /// Parts and walls, by their entity and whether they are its `StaticColliders`.
    others: BTreeMap<(Entity, bool), Fixture>,
    /// The entity of each rapier collider, by its handle's index.
    entities: Vec<Option<Entity>>,
}

#[derive(Clone, PartialEq)]
enum Source {
    Rigid(RigidCollider),
    Plain(Collider),
    Level(StaticColliders),
}

/// What was made from one component.
#[derive(Clone)]
struct Fixture {
    /// If any of these changes, it is made anew.
    recipe: (Source, Vec2, RigidBodyHandle),
    /// Its position and rotation on the body.
    place: (Vec2, f32),
    handles: Vec<ColliderHandle>,
}

impl Colliders {
    pub fn entity_of(&self, handle: ColliderHandle) -> Option<Entity> {
        *self.entities.get(handle.into_raw_parts().0 as usize)?
    }

    /// Follows the own colliders of the `changed` bodies, and every other collider.
    pub fn follow(&mut self, mirror: &mut Mirror, carriers: &mut Carriers, changed: &[Entity]) {
        let world = mirror.world;
        for &entity in changed {
            let source = world.get(entity).filter(|_| carriers.bodies.handle(entity).is_some()).copied();
            let old = self.own.remove(&entity);
            let new = self.refit(mirror, carriers, entity, old, source.map(Source::Rigid));
            self.own.extend(new.map(|fixture| (entity, fixture)));
        }

        let mut wanted: Vec<((Entity, bool), Source)> = Vec::new();
        let rigid = world.read::<(Entity, &RigidCollider)>().without::<RigidBody>();
        wanted.extend(rigid.map(|(entity, collider)| ((entity, false), Source::Rigid(*collider))));
        let plain = world.read::<(Entity, &Collider)>().without::<RigidCollider>();
        wanted.extend(plain.map(|(entity, collider)| ((entity, false), Source::Plain(*collider))));
        let levels = world.read::<(Entity, &StaticColliders)>();
        wanted.extend(levels.map(|(entity, level)| ((entity, true), Source::Level(level.clone()))));
        wanted.sort_unstable_by_key(|&(key, _)| key);

        let mut old = std::mem::take(&mut self.others);
        let kept = wanted.into_iter().filter_map(|(key, source)| {
            Some((key, self.refit(mirror, carriers, key.0, old.remove(&key), Some(source))?))
        });
        self.others = kept.collect();
        old.into_values().for_each(|fixture| fixture.remove(mirror.rapier));
    }

    /// Turns the `old` fixture of an entity into the one that `source` asks for.
    fn refit(
        &mut self,
        mirror: &mut Mirror,
        carriers: &mut Carriers,
        entity: Entity,
        old: Option<Fixture>,
        source: Option<Source>,
    ) -> Option<Fixture> {
        let wanted = source.and_then(|source| {
            let seat = carriers.seat(mirror, entity)?;
            Some((source.place_on(&seat)?, (source, seat.place.scale, seat.body)))
        });
        match (old, wanted) {
            (Some(mut old), Some((place, recipe))) if old.recipe == recipe && is_in_range(place.0.to_array()) => {
                if std::mem::replace(&mut old.place, place) != place {
                    for &handle in &old.handles {
                        mirror.rapier.colliders[handle].set_position_wrt_parent(pose(place.0, place.1));
                    }
                    mirror.rapier.wake_up(recipe.2, true);
                }
                Some(old)
            }
            (old, wanted) => {
                old.into_iter().for_each(|fixture| fixture.remove(mirror.rapier));
                let (place, recipe) = wanted?;
                let made = self.make(mirror.rapier, entity, place, recipe);
                let report = |fault: String| format!("rigid bodies ignore the collider of {entity:?}: {fault}");
                made.map_err(|fault| mirror.diagnostics.report(report(fault))).ok()
            }
        }
    }

    fn make(
        &mut self,
        rapier: &mut PhysicsWorld,
        entity: Entity,
        place: (Vec2, f32),
        recipe: (Source, Vec2, RigidBodyHandle),
    ) -> Result<Fixture, String> {
        if !is_in_range(place.0.to_array()) {
            return Err(format!("its offset is not {RANGE}"));
        }
        let (source, scale, body) = &recipe;
        let mut handles = Vec::new();
        for builder in source.builders(*scale)? {
            let handle = rapier.insert_collider(builder.position(pose(place.0, place.1)), Some(*body));
            let index = handle.into_raw_parts().0 as usize;
            self.entities.resize(self.entities.len().max(index + 1), None);
            self.entities[index] = Some(entity);
            handles.push(handle);
        }
        rapier.wake_up(*body, true);
        Ok(Fixture { recipe, place, handles })
    }
}

impl Fixture {
    fn remove(self, rapier: &mut PhysicsWorld) {
        for handle in self.handles {
            rapier.remove_collider(handle);
        }
    }
}

impl Source {
    /// Its position and rotation on the body, unless rigid bodies have nothing to do with it.
    fn place_on(&self, seat: &Seat) -> Option<(Vec2, f32)> {
        let center = |collider: &Collider| seat.place.matrix().transform_point2(collider.offset);
        // A wall lies where `cx.collisions` has it, and there a box stays axis-aligned.
        let wall_rotation = |is_box: bool| seat.mount_rotation.map(|rotation| if is_box { -rotation } else { 0.0 });
        Some(match self {
            Self::Rigid(rigid) => (center(&rigid.collider), seat.place.rotation),
            Self::Plain(plain) => (center(plain), wall_rotation(matches!(plain.shape, ColliderShape::Rect(_)))?),
            Self::Level(level) => (Vec2::ZERO, wall_rotation(level.outlines().is_empty())?),
        })
    }

    fn builders(&self, scale: Vec2) -> Result<Vec<ColliderBuilder>, String> {
        let wall = |collider: Collider| RigidCollider::new(collider).density(0.0).friction(WALL_FRICTION);
        match self {
            Self::Rigid(rigid) => Ok(vec![builder(shapes::single(rigid.collider.shape, scale)?, rigid)?]),
            Self::Plain(plain) => Ok(vec![builder(shapes::single(plain.shape, scale)?, &wall(*plain))?]),
            Self::Level(level) => {
                let groups = shapes::level(level, scale)?.into_iter().map(|((one_way, layer), shape)| {
                    let mut settings = Collider::circle(0.0).layer(layer).mask(ALL_LAYERS);
                    settings.one_way = one_way;
                    builder(shape, &wall(settings))
                });
                groups.collect()
            }
        }
    }
}

/// Takes all but the shape and the offset from `settings`.
fn builder(shape: SharedShape, settings: &RigidCollider) -> Result<ColliderBuilder, String> {
    let RigidCollider { collider, density, friction, bounce } = *settings;
    if !is_in_range([density, friction, bounce]) || density.min(friction).min(bounce) < 0.0 {
        return Err(format!("its density, friction and bounce must be at least 0, {RANGE}"));
    }
    let [layer, mask] = [collider.layer, collider.mask].map(Group::from_bits_retain);
    let builder = ColliderBuilder::new(shape)
        .sensor(collider.sensor)
        .collision_groups(InteractionGroups::new(layer, mask, InteractionTestMode::And))
        .density(density)
        .friction(friction)
        .friction_combine_rule(CoefficientCombineRule::Min)
        .restitution(bounce)
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .active_events(ActiveEvents::COLLISION_EVENTS);
    Ok(surfaces::mark(builder, collider.one_way))
}
