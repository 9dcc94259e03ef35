//! Copies of what a query finds, which leave the world free.

use super::entity::Entity;
use super::fetch::ReadOnly;
use super::filter::QueryFilter;
use super::for_tuples;
use super::query::ReadQuery;

/// What a [`ReadQuery`] yields, with a form that borrows nothing. This trait is sealed.
pub trait Borrowed: Sealed {
    /// The same with each `&T` as a `T`.
    type Owned;
    #[doc(hidden)]
    fn into_owned(self) -> Self::Owned;
}

pub trait Sealed {}

impl<T> Sealed for &T {}
impl<T: Clone> Borrowed for &T {
    type Owned = T;
    fn into_owned(self) -> T {
        self.clone()
    }
}

impl Sealed for Entity {}
impl Borrowed for Entity {
    type Owned = Self;
    fn into_owned(self) -> Self {
        self
    }
}

impl<B> Sealed for Option<B> {}
impl<B: Borrowed> Borrowed for Option<B> {
    type Owned = Option<B::Owned>;
    fn into_owned(self) -> Self::Owned {
        self.map(B::into_owned)
    }
}

macro_rules! borrowed_tuple {
    ($($part:ident $index:tt),*) => {
        impl<$($part),*> Sealed for ($($part,)*) {}
        impl<$($part: Borrowed),*> Borrowed for ($($part,)*) {
            type Owned = ($($part::Owned,)*);
            fn into_owned(self) -> Self::Owned {
                ($(self.$index.into_owned(),)*)
            }
        }
    };
}
for_tuples!(borrowed_tuple);

impl<'w, Q: ReadOnly<Item<'w>: Borrowed>, F: QueryFilter> ReadQuery<'w, Q, F> {
    /// Clones all that it finds: for a loop that calls a function which takes the whole `cx`, or for a save.
    ///
    /// ```
    /// # use phosphor2d::prelude::*;
    /// let mut world = World::new();
    /// world.spawn((Transform::xy(1.0, 2.0), Score(3)));
    /// for (at, score) in world.read::<(&Transform, &Score)>().to_vec() {
    ///     world.spawn((at, Score(score.0 * 2)));
    /// }
    /// assert_eq!(world.read::<&Score>().to_vec(), [Score(3), Score(6)]);
    /// ```
    pub fn to_vec(self) -> Vec<<Q::Item<'w> as Borrowed>::Owned> {
        self.map(Borrowed::into_owned).collect()
    }
}
