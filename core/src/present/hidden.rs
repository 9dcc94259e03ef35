//! Hiding an entity.

/// A component that hides its entity and all the entity's descendants.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hidden;
