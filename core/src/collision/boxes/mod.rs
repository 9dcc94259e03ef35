//! The solver for upright boxes and circles.

pub(super) mod form;
pub(super) mod mover;
pub(super) mod surroundings;
pub(super) mod sweep;
