//! State that belongs to no entity.

use std::any::{Any, type_name};
use std::fmt::Debug;

use super::Component;
use super::world::World;
use crate::error::name_of;

/// A [`Component`] with its type erased.
pub(crate) trait Value: Any + Debug + Send + Sync {
    fn duplicate(&self) -> Box<dyn Value>;
    fn type_name(&self) -> &'static str;
}

impl<T: Component> Value for T {
    fn duplicate(&self) -> Box<dyn Value> {
        Box::new(self.clone())
    }

    fn type_name(&self) -> &'static str {
        type_name::<T>()
    }
}

/// At most one value of each type. Each world has its own, and one more is shared by all scenes.
#[derive(Debug, Default)]
pub struct Resources(Vec<Box<dyn Value>>);

impl Resources {
    /// Stores `value`, and returns the one that it replaces.
    pub fn insert<T: Component>(&mut self, value: T) -> Option<T> {
        match self.get_mut::<T>() {
            Some(old) => Some(std::mem::replace(old, value)),
            None => {
                self.0.push(Box::new(value));
                None
            }
        }
    }

    /// Takes the `T` out.
    pub fn remove<T: Component>(&mut self) -> Option<T> {
        self.take().map(|(_, value)| *value)
    }

    /// Takes the `T` out in its box, with its place in the list.
    fn take<T: Component>(&mut self) -> Option<(usize, Box<T>)> {
        let index = self.0.iter().position(|value| (&**value as &dyn Any).is::<T>())?;
        Some((index, (self.0.remove(index) as Box<dyn Any>).downcast().ok()?))
    }

    /// The `T`, if there is one.
    pub fn get<T: Component>(&self) -> Option<&T> {
        self.0.iter().find_map(|value| (&**value as &dyn Any).downcast_ref())
    }

    /// The `T`, if there is one, to change.
    pub fn get_mut<T: Component>(&mut self) -> Option<&mut T> {
        self.0.iter_mut().find_map(|value| (&mut **value as &mut dyn Any).downcast_mut())
    }

    /// The `T`, which starts as its default.
    pub fn get_or_default<T: Component + Default>(&mut self) -> &mut T {
        if self.get::<T>().is_none() {
            self.0.push(Box::new(T::default()));
        }
        self.get_mut().expect("it was just inserted")
    }

    /// Each value with its type's name.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (&'static str, &dyn Debug)> {
        self.0.iter().map(|value| ((**value).type_name(), &**value as &dyn Debug))
    }
}

impl Clone for Resources {
    fn clone(&self) -> Self {
        Self(self.0.iter().map(|value| (**value).duplicate()).collect())
    }
}

#[track_caller]
fn missing<T>() -> ! {
    panic!("the world has no `{}` resource; add one with `insert_resource`", name_of::<T>())
}

/// Resources.
impl World {
    /// Stores a resource, replacing any of the same type.
    pub fn insert_resource<T: Component>(&mut self, value: T) {
        self.resources.insert(value);
    }

    /// A resource.
    ///
    /// # Panics
    /// If there is none. [`resources`](Self::resources) has the forms that return an `Option`.
    #[track_caller]
    pub fn resource<T: Component>(&self) -> &T {
        let Some(value) = self.resources.get() else { missing::<T>() };
        value
    }

    /// A resource, to change.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn resource_mut<T: Component>(&mut self) -> &mut T {
        let Some(value) = self.resources.get_mut() else { missing::<T>() };
        value
    }

    /// Lends out a resource and the rest of the world together, so that a query can use it.
    ///
    /// # Panics
    /// If there is none.
    #[track_caller]
    pub fn with_resource<T: Component, R>(&mut self, body: impl FnOnce(&mut World, &mut T) -> R) -> R {
        let Some((index, mut value)) = self.resources.take::<T>() else { missing::<T>() };
        let result = body(self, &mut value);
        // The same box goes back to the same place, so nothing is allocated or reordered.
        self.resources.take::<T>();
        self.resources.0.insert(index.min(self.resources.0.len()), value);
        result
    }

    /// All resources.
    pub fn resources(&self) -> &Resources {
        &self.resources
    }

    /// All resources, to change.
    pub fn resources_mut(&mut self) -> &mut Resources {
        &mut self.resources
    }
}
