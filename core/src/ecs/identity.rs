//! What tells one world from another.

use std::sync::Arc;

/// Tells a world from every other, its own clones included, whose stamps would mean something else.
#[derive(Debug, Default)]
pub(super) struct Identity(pub(super) Arc<()>);

impl Clone for Identity {
    fn clone(&self) -> Self {
        Self::default()
    }
}
