//! Particles: pools, the emitters that feed them, and their drawing.

mod drawing;
pub(crate) mod emitter;
mod looks;
pub(crate) mod pool;
