//! Particles: pools, the emitters that feed them, and their drawing.

mod column;
mod drawing;
pub(crate) mod emitter;
mod looks;
pub(crate) mod particle;
pub(crate) mod pool;

use self::emitter::Emitter;
use self::pool::Particles;
use crate::ecs::world::World;

/// Runs the emitters, and then updates the pools that leave that to the engine.
pub(crate) fn update(world: &mut World, scene_pool: &mut Particles, dt: f32) {
    for table in 0..world.tables().len() {
        let rows = world.tables()[table].values::<Emitter>().map_or(0, <[Emitter]>::len);
        for row in 0..rows {
            let entity = world.tables()[table].entities()[row];
            let Some(matrix) = world.global_transform(entity) else { continue };
            let Some((mut emitter, own_pool)) = world.query_one::<(&mut Emitter, Option<&mut Particles>)>(entity)
            else {
                continue;
            };
            let due = emitter.owed + f64::from((emitter.rate * dt).clamp(0.0, f32::MAX).max(0.0));
            emitter.owed = due.fract();
            match own_pool.map(|pool| pool.into_inner()) {
                // Every new pool has the same numbers, so it borrows the scene's, which follow the seed.
                Some(pool) => {
                    std::mem::swap(&mut pool.rng, &mut scene_pool.rng);
                    pool.burst_from(&emitter, matrix, due as usize);
                    std::mem::swap(&mut pool.rng, &mut scene_pool.rng);
                }
                None => _ = scene_pool.burst_from(&emitter, matrix, due as usize),
            }
        }
    }
    for pool in world.query::<&mut Particles>().map(|pool| pool.into_inner()).chain([scene_pool]) {
        if pool.auto_update {
            pool.update(dt);
        }
    }
}
