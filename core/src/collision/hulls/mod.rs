//! The solver for convex shapes at any angle.

pub(super) mod cast;
pub(super) mod hull;
pub(super) mod obstacle;
pub(super) mod probe;
pub(super) mod walker;
