//! A game's own shaders.

use glam::Vec4;

use crate::frame::surface::{CpuShader, Fragment};
use crate::name::named_id;

named_id! {
    /// Names a [`Shader`].
    ShaderId
}

/// A game's own fragment shader, for an [`Effect::Custom`](crate::Effect::Custom) or a sprite's
/// [`Material`].
///
/// The GLSL (ES 1.00) defines `vec4 shade(vec2 uv)`, which returns a premultiplied colour. It can use
/// `source(uv)`, `size`, `time` and `params`, which [`Fragment`] describes.
///
/// ```
/// # use phosphor2d::{Shader, vec4};
/// let red_only = Shader::new("vec4 shade(vec2 uv) { return source(uv) * vec4(1.0, 0.0, 0.0, 1.0); }")
///     .with_cpu(|pixel| pixel.source(pixel.uv) * vec4(1.0, 0.0, 0.0, 1.0));
/// ```
///
/// A shader that does not compile, or that has no CPU form when the CPU renders, is skipped with a
/// diagnostic.
#[derive(Clone, Debug)]
pub struct Shader {
    pub(crate) glsl: String,
    pub(crate) cpu: Option<CpuShader>,
}

impl Shader {
    /// A shader from its GLSL.
    pub fn new(glsl: impl Into<String>) -> Self {
        Self { glsl: glsl.into(), cpu: None }
    }

    /// Adds the same function in Rust, so that it shows headless and in screenshot tests.
    pub fn with_cpu(mut self, shade: fn(&Fragment) -> Vec4) -> Self {
        self.cpu = Some(shade);
        self
    }
}

/// A [`Shader`] with its parameters. As a component, it colours the entity's sprite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// The shader.
    pub shader: ShaderId,
    /// The shader's `params`.
    pub params: [f32; 8],
}

impl Material {
    /// A material whose parameters are all 0.
    pub fn new(shader: impl Into<ShaderId>) -> Self {
        Self { shader: shader.into(), params: [0.0; 8] }
    }

    /// With the first parameters set. More than eight do not compile.
    pub fn params<const N: usize>(mut self, values: [f32; N]) -> Self {
        const { assert!(N <= 8, "a material has eight parameters") };
        self.params[..N].copy_from_slice(&values);
        self
    }

    pub(crate) fn block(&self) -> crate::frame::Params {
        let mut block = crate::frame::Params::default();
        block.as_flattened_mut()[..8].copy_from_slice(&self.params);
        block
    }
}
