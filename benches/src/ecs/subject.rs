//! What the workloads ask of an ECS.

use phosphor2d::Vec2;

/// An ECS under test. Each does these things in the way that its own documentation advises.
pub trait Subject: Default + 'static {
    const NAME: &'static str;
    type Id: Copy;

    fn spawn_uniform(&mut self, number: usize) -> Self::Id;
    fn spawn_mixed(&mut self, number: usize) -> Self::Id;
    fn despawn(&mut self, id: Self::Id);
    /// `position += velocity * DT`, in an ordinary `for` loop.
    fn advance(&mut self);
    /// The same with `Iterator::for_each`.
    fn advance_for_each(&mut self);
    /// The sum of the entities' whole x coordinates, with one `World::get` for each.
    fn sum_by_get(&mut self, ids: &[Self::Id]) -> u64;

    /// Every position, for checking.
    fn positions(&mut self) -> Vec<Vec2>;
    /// How many positions changed since the last call, if this ECS tracks changes.
    fn changes(&mut self) -> Option<usize>;
}

/// An ECS that can add and remove a `C`.
pub trait Stores<C>: Subject {
    fn add(&mut self, id: Self::Id, component: C);
    fn remove(&mut self, id: Self::Id);
    /// How many entities have one, for checking.
    fn holders(&mut self) -> usize;
}
