//! Things that fly.

use phosphor2d::prelude::*;

use super::shots::{EnemyShot, Shot};
use crate::SCREEN;

/// How far outside the screen an enemy or a power-up may be, and a shot.
const MARGINS: [f32; 2] = [80.0, 8.0];

/// In units a second.
#[derive(Clone, Copy, Debug)]
pub struct Velocity(pub Vec2);
state_hash!(Velocity(value));

/// Moves everything, and despawns what has left the screen.
pub(super) fn travel(cx: &mut Context) {
    for (entity, mut transform, velocity, shot, enemy_shot) in
        cx.world.query::<(Entity, &mut Transform, &Velocity, Option<&Shot>, Option<&EnemyShot>)>()
    {
        transform.position += velocity.0 * cx.time.dt();
        if !SCREEN.grown(MARGINS[usize::from(shot.is_some() || enemy_shot.is_some())]).contains(transform.position) {
            cx.commands.despawn(entity);
        }
    }
}

/// Where an entity is in the world.
pub(super) fn position(world: &World, entity: Entity) -> Vec2 {
    world.global_transform(entity).map_or(SCREEN.center(), |matrix| matrix.translation)
}
