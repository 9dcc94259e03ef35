//! A game's own shaders.

use std::sync::Arc;

use glam::Vec4;

use crate::frame::fragment::{CpuShader, Fragment};
use crate::glsl::source::Source;
use crate::name::named_id;

named_id! {
    /// Names a [`Shader`].
    ShaderId
}

/// A game's own fragment shader, for an [`Effect::Custom`](crate::Effect::Custom) or a [`Material`](crate::Material).
///
/// The GLSL (ES 1.00) defines `vec4 shade(vec2 uv)`, which returns a premultiplied colour. It can use
/// `source(uv)`, `size`, `time`, `position` and `params`, which [`Fragment`] describes, and declare uniforms.
///
/// ```
/// # use phosphor2d::Shader;
/// let tinted = Shader::new("uniform vec4 tint; vec4 shade(vec2 uv) { return source(uv) * tint; }");
/// ```
///
/// With the feature `cpu-shaders`, the CPU renderer runs the same GLSL. A shader that does not compile is skipped
/// with a diagnostic.
#[derive(Clone, Debug)]
pub struct Shader {
    pub(crate) source: Arc<Source>,
    pub(crate) cpu: Option<CpuShader>,
}

impl Shader {
    /// A shader from its GLSL.
    pub fn new(glsl: impl Into<String>) -> Self {
        Self { source: Arc::new(Source::new(&glsl.into())), cpu: None }
    }

    /// Adds the same function in Rust, which the CPU renderer then runs instead. That needs no feature, and
    /// is faster for a shader that mostly reads texels.
    pub fn with_cpu(mut self, shade: fn(&Fragment) -> Vec4) -> Self {
        self.cpu = Some(shade);
        self
    }
}
