//! What the engine reads from a game's GLSL without compiling it.

mod loops;
#[cfg(feature = "cpu-shaders")]
pub(crate) mod newer;
pub(crate) mod source;
pub(crate) mod tokens;
