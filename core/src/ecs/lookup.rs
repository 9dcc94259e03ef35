//! Look-ups whose failure is an error, so that a system can use `?`.

use super::entity::Entity;
use super::world::World;
use super::{Component, Mut};
use crate::error::{Error, Result, name_of};

/// Look-ups for what must be there.
impl World {
    /// The one entity that has a `T`.
    ///
    /// ```
    /// # use phosphor2d::prelude::*;
    /// # #[derive(Clone, Debug)] struct Player;
    /// fn fall(world: &mut World) -> Result {
    ///     let player = world.entity::<Player>()?;
    ///     world.require_mut::<Transform>(player)?.position.y += 1.0;
    ///     Ok(())
    /// }
    /// let error = fall(&mut World::new()).unwrap_err();
    /// assert_eq!(error.to_string(), "expected one entity with `Player`, and found 0");
    /// ```
    ///
    /// # Errors
    /// Unless there is exactly one.
    pub fn entity<T: Component>(&self) -> Result<Entity> {
        let count = self.count::<T>();
        self.find::<T>()
            .filter(|_| count == 1)
            .ok_or_else(|| Error::new(format!("expected one entity with `{}`, and found {count}", name_of::<T>())))
    }

    /// The one `T` in the world.
    ///
    /// ```
    /// # use phosphor2d::prelude::*;
    /// # fn main() -> Result {
    /// let mut world = World::new();
    /// world.spawn((Score(0),));
    /// world.single_mut::<Score>()?.0 += 10;
    /// assert_eq!(world.single::<Score>()?.0, 10);
    ///
    /// world.spawn((Score(0),));
    /// assert!(world.single::<Score>().is_err() && world.single_mut::<Score>().is_err());
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// Unless exactly one entity has a `T`.
    pub fn single<T: Component>(&self) -> Result<&T> {
        self.require(self.entity::<T>()?)
    }

    /// The one `T` in the world, to change.
    ///
    /// # Errors
    /// Unless exactly one entity has a `T`.
    pub fn single_mut<T: Component>(&mut self) -> Result<Mut<'_, T>> {
        self.require_mut(self.entity::<T>()?)
    }

    /// [`get`](Self::get), for a component that must be there.
    ///
    /// # Errors
    /// If the entity is gone or has no `T`.
    pub fn require<T: Component>(&self, entity: Entity) -> Result<&T> {
        self.get(entity).ok_or_else(|| absent::<T>(entity, self.contains(entity)))
    }

    /// [`get_mut`](Self::get_mut), for a component that must be there.
    ///
    /// # Errors
    /// If the entity is gone or has no `T`.
    pub fn require_mut<T: Component>(&mut self, entity: Entity) -> Result<Mut<'_, T>> {
        let alive = self.contains(entity);
        self.get_mut(entity).ok_or_else(|| absent::<T>(entity, alive))
    }
}

fn absent<T>(entity: Entity, alive: bool) -> Error {
    Error::new(format!(
        "expected {entity:?} to have `{}`, and {}",
        name_of::<T>(),
        if alive { "it has none" } else { "it is despawned" }
    ))
}
