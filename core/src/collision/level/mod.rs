//! Level geometry: many shapes that stand still, on one entity.

pub(super) mod border;
pub(super) mod geometry;
pub(super) mod outline;
pub(super) mod placed;
mod split;
pub(super) mod static_colliders;
