//! Changes to a world that are made later.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::entity::Entity;
use super::world::World;
use super::{Bundle, Component};

trait Change: Send {
    fn apply(self: Box<Self>, world: &mut World);
    fn duplicate(&self) -> Box<dyn Change>;
}

impl<F: FnOnce(&mut World) + Clone + Send + 'static> Change for F {
    fn apply(self: Box<Self>, world: &mut World) {
        self(world);
    }

    fn duplicate(&self) -> Box<dyn Change> {
        Box::new(self.clone())
    }
}

enum Command {
    /// The commonest command needs no allocation.
    Despawn(Entity),
    Other(Box<dyn Change>),
}

/// Queues changes to a world without borrowing it, so it works inside a query.
///
/// The changes are made in order at the next [`World::apply_deferred`], and at the end of each phase of a tick.
/// A command for an entity that is gone by then does nothing. Do not keep the handle between ticks.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # let mut world = World::new();
/// # world.spawn((Transform::xy(-1.0, 0.0),));
/// let commands = world.commands();
/// for (entity, transform) in world.query::<(Entity, &Transform)>() {
///     if transform.position.x < 0.0 {
///         commands.despawn(entity);
///     }
/// }
/// world.apply_deferred();
/// assert!(world.is_empty());
/// ```
pub struct Commands(Arc<Mutex<Vec<Command>>>);

impl Commands {
    /// Queues [`World::spawn`].
    pub fn spawn(&self, bundle: impl Bundle) {
        self.run(move |world| _ = world.spawn(bundle));
    }

    /// Queues [`World::despawn`].
    pub fn despawn(&self, entity: Entity) {
        self.lock().push(Command::Despawn(entity));
    }

    /// Queues [`World::insert`].
    pub fn insert(&self, entity: Entity, component: impl Component) {
        self.run(move |world| _ = world.insert(entity, component));
    }

    /// Queues [`World::remove`].
    pub fn remove<T: Component>(&self, entity: Entity) {
        self.run(move |world| _ = world.remove::<T>(entity));
    }

    /// Queues [`World::send`].
    pub fn send(&self, event: impl Component) {
        self.run(move |world| world.send(event));
    }

    /// Queues any change, such as a spawn whose id is needed.
    pub fn run(&self, change: impl FnOnce(&mut World) + Clone + Send + 'static) {
        self.lock().push(Command::Other(Box::new(change)));
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Command>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Commands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Commands({} pending)", self.lock().len())
    }
}

/// A world's own end of the queue. Its clone has a queue of its own.
pub(super) struct Queue {
    pending: Commands,
    /// Swapped with the pending list, so that both keep their capacity.
    spare: Vec<Command>,
}

impl Default for Queue {
    fn default() -> Self {
        Self { pending: Commands(Arc::default()), spare: Vec::new() }
    }
}

impl Clone for Queue {
    fn clone(&self) -> Self {
        let copy = Self::default();
        copy.pending.lock().extend(self.pending.lock().iter().map(|command| match command {
            Command::Despawn(entity) => Command::Despawn(*entity),
            Command::Other(change) => Command::Other((**change).duplicate()),
        }));
        copy
    }
}

/// Deferred commands.
impl World {
    /// A handle for queueing changes to this world. Code that may only read the world, as drawing
    /// does, cannot get one:
    ///
    /// ```compile_fail,E0596
    /// fn render(world: &phosphor2d::World) {
    ///     world.commands().send(0u8);
    /// }
    /// ```
    pub fn commands(&mut self) -> Commands {
        Commands(Arc::clone(&self.commands.pending.0))
    }

    /// Makes the queued changes, and any that they queue in turn.
    pub fn apply_deferred(&mut self) {
        let mut batch = std::mem::take(&mut self.commands.spare);
        while !self.commands.pending.lock().is_empty() {
            std::mem::swap(&mut batch, &mut self.commands.pending.lock());
            for command in batch.drain(..) {
                match command {
                    Command::Despawn(entity) => _ = self.despawn(entity),
                    Command::Other(change) => change.apply(self),
                }
            }
        }
        self.commands.spare = batch;
    }
}
