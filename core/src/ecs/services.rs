//! State that is not part of the simulation.

use std::any::Any;
use std::fmt;

/// At most one value of each type, for what only presents the game: node registries and caches.
///
/// Services are never snapshotted or hashed, so gameplay must not depend on them. Each scene has
/// its own.
#[derive(Default)]
pub struct Services(Vec<Box<dyn Any>>);

impl Services {
    /// No services.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stores `service`, replacing any of the same type.
    pub fn insert<T: 'static>(&mut self, service: T) {
        self.take::<T>();
        self.put_back(Box::new(service));
    }

    /// Takes the `T` out.
    pub fn remove<T: 'static>(&mut self) -> Option<T> {
        self.take().map(|service| *service)
    }

    /// The `T`, if there is one.
    pub fn get<T: 'static>(&self) -> Option<&T> {
        self.0.iter().find_map(|service| service.downcast_ref())
    }

    /// The `T`, if there is one, to change.
    pub fn get_mut<T: 'static>(&mut self) -> Option<&mut T> {
        self.0.iter_mut().find_map(|service| service.downcast_mut())
    }

    pub(super) fn take<T: 'static>(&mut self) -> Option<Box<T>> {
        let index = self.0.iter().position(|service| service.is::<T>())?;
        self.0.swap_remove(index).downcast().ok()
    }

    pub(super) fn put_back<T: 'static>(&mut self, service: Box<T>) {
        self.0.push(service);
    }
}

impl fmt::Debug for Services {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Services({})", self.0.len())
    }
}
