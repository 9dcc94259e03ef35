//! A scene as it was, to go back to.

use std::fmt;
use std::rc::Rc;

use crate::collision::Collisions;
use crate::ecs::Component;
use crate::ecs::entity::Entity;
use crate::ecs::world::World;
use crate::map::scene_maps::SceneMaps;
use crate::particles::pool::Particles;
use crate::time::Time;
use crate::view::camera::Camera;

/// A scene's world, maps, cameras, particles and clock, for an undo or a restart from a checkpoint. It comes from
/// [`Context::copy_scene`](crate::Context::copy_scene), and goes to [`Scenes::restore`](crate::Scenes::restore). A clone
/// is cheap.
#[derive(Clone)]
pub struct SceneCopy(pub(crate) Rc<Copied>);

impl SceneCopy {
    /// Without the entities that have a `T`, and their children: the sparks and trails that an undo should not bring back.
    pub fn without<T: Component>(mut self) -> Self {
        let world = &mut Rc::make_mut(&mut self.0).world;
        let unwanted: Vec<Entity> = world.read::<(Entity, &T)>().map(|(entity, _)| entity).collect();
        unwanted.into_iter().for_each(|entity| _ = world.despawn(entity));
        self
    }

    /// Without the particles of the scene's own pool.
    pub fn without_particles(mut self) -> Self {
        Rc::make_mut(&mut self.0).particles.clear();
        self
    }
}

#[derive(Clone)]
pub(crate) struct Copied {
    pub scene: SceneKey,
    pub world: World,
    pub maps: SceneMaps,
    pub collisions: Collisions,
    pub particles: Particles,
    /// The scene's own, and then each seat's.
    pub cameras: Vec<Camera>,
    pub time: Time,
}

/// Tells one scene of a run from the others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct SceneKey {
    pub depth: usize,
    pub born: u64,
}

impl fmt::Debug for SceneCopy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SceneCopy(tick {}, {} entities)", self.0.time.tick(), self.0.world.len())
    }
}
