//! The numbers that a batch gives its shader.

/// How many `vec4`s the uniform array has.
pub const UNIFORM_VECTORS: usize = 12;

/// The parameter block that a shader and its CPU form share.
pub(crate) type Params = [[f32; 4]; 8];
