//! Look-ups: those whose failure is an error, so that a system can use `?`, and many of one type.

use super::entity::Entity;
use super::world::World;
use super::{Component, Mut};
use crate::error::{Error, Result, name_of};

/// One type of component, ready to be looked up by entity. It is made by [`World::lookup`].
#[derive(Debug)]
pub struct Lookup<'w, T> {
    world: &'w World,
    /// By table.
    columns: Vec<&'w [T]>,
}

impl<'w, T> Lookup<'w, T> {
    /// As [`World::get`].
    #[inline]
    pub fn get(&self, entity: Entity) -> Option<&'w T> {
        let at = self.world.location(entity)?;
        self.columns.get(at.table as usize)?.get(at.row as usize)
    }
}

/// Look-ups.
impl World {
    /// Finds each table's `T`s once, for a loop that would call [`get`](Self::get) many thousands of times.
    ///
    /// ```
    /// # use phosphor2d::prelude::*;
    /// let mut world = World::new();
    /// let team = [world.spawn((Score(3),)), world.spawn((Score(4), Hidden)), world.spawn((Hidden,))];
    /// let scores = world.lookup::<Score>();
    /// assert_eq!(team.map(|member| scores.get(member)), [Some(&Score(3)), Some(&Score(4)), None]);
    /// ```
    pub fn lookup<T: Component>(&self) -> Lookup<'_, T> {
        Lookup { world: self, columns: self.tables.iter().map(|table| table.values().unwrap_or_default()).collect() }
    }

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
