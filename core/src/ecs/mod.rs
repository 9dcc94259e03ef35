//! The entity component system.
//!
//! Entities with the same set of components share a table, with one column for each component.
//! The everyday types ([`World`](crate::World), [`Entity`](crate::Entity)) are at the crate root;
//! this module has the ones that a game seldom needs to name.

mod bundle;
mod change;
mod clock;
mod column;
pub(crate) mod commands;
pub(crate) mod entity;
pub(crate) mod events;
mod fetch;
mod filter;
mod hierarchy;
mod identity;
pub(crate) mod likeness;
pub(crate) mod links;
mod lookup;
pub(crate) mod no_rewind;
mod owned;
mod query;
pub(crate) mod resources;
pub(crate) mod services;
mod stamps;
pub(crate) mod sync;
pub(crate) mod table;
mod untracked;
pub(crate) mod watch;
pub(crate) mod world;

pub use bundle::Bundle;
pub use change::Mut;
pub(crate) use change::{ChangeStamp, SystemId};
pub use fetch::{Fetch, ReadOnly, SliceFetch};
pub use filter::{Added, Changed, QueryFilter, With, Without};
pub use lookup::Lookup;
pub use owned::Borrowed;
pub use query::{Query, ReadQuery};
pub use untracked::Untracked;

/// Data that can live in a world: as a component, a resource or an event.
///
/// Every type with these bounds is one. `Clone` makes snapshots possible, and `Debug` lets a failed
/// determinism check show what differed. [`NoRewind`](crate::NoRewind) admits a type without them.
pub trait Component: Clone + std::fmt::Debug + Send + Sync + 'static {}

impl<T: Clone + std::fmt::Debug + Send + Sync + 'static> Component for T {}

/// Calls `$implement` for tuples of 1 to 12 type parameters, each with its index.
macro_rules! for_tuples {
    ($implement:ident) => {
        $crate::ecs::for_tuples!($implement; []; A 0, B 1, C 2, D 3, E 4, F 5, G 6, H 7, I 8, J 9, K 10, L 11,);
    };
    ($implement:ident; [$($done:tt)*]; $next:ident $index:tt, $($rest:tt)*) => {
        $implement!($($done)* $next $index);
        $crate::ecs::for_tuples!($implement; [$($done)* $next $index,]; $($rest)*);
    };
    ($implement:ident; [$($done:tt)*];) => {};
}
use for_tuples;
