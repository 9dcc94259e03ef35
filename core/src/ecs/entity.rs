//! The id of an entity.

use std::fmt;

use slotmap::Key;

use crate::hash::{StateHash, StateHasher};

slotmap::new_key_type! {
    pub(super) struct Slot;
}

/// The id of an entity. Once the entity is despawned, its id never reaches another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity(pub(super) Slot);

impl Entity {
    /// An id that no entity has.
    pub(super) fn none() -> Self {
        Self(Slot::null())
    }

    /// A number that no other id has.
    #[inline]
    pub(crate) fn to_bits(self) -> u64 {
        self.0.data().as_ffi()
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Entity({:?})", self.0.data())
    }
}

impl StateHash for Entity {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.0.data().as_ffi());
    }
}
