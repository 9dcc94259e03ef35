//! Shaders, each with the form in which the CPU runs it.

use super::quad::{Quad, Square};
use super::surface::{CpuShader, FilterJob};
use super::uniforms::UNIFORM_VECTORS;

/// Names a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProgramKey(pub(crate) u32);

impl ProgramKey {
    pub(crate) const SPRITE: Self = Self(0);
    /// The one program whose instances are [`Square`]s.
    pub(crate) const SQUARE: Self = Self(1);
}

/// The type of an instance attribute. Integers reach the shader as floats, not normalised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttributeFormat {
    /// One `f32`.
    Float1,
    /// Two `f32`.
    Float2,
    /// Three `f32`.
    Float3,
    /// Four `f32`.
    Float4,
    /// Four `u16`.
    Short4,
    /// Four `u8`.
    Byte4,
}

/// One field of an instance.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Attribute {
    /// Its name in the vertex shader.
    pub name: &'static str,
    /// Its type.
    pub format: AttributeFormat,
    /// Its place in the instance, in bytes.
    pub offset: usize,
}

const QUAD_ATTRIBUTES: &[Attribute] = &[
    Attribute { name: "a_origin", format: AttributeFormat::Float2, offset: 0 },
    Attribute { name: "a_axes", format: AttributeFormat::Float4, offset: 8 },
    Attribute { name: "a_source", format: AttributeFormat::Short4, offset: 24 },
    Attribute { name: "a_tint", format: AttributeFormat::Byte4, offset: 32 },
    Attribute { name: "a_flash", format: AttributeFormat::Byte4, offset: 36 },
];
const SQUARE_ATTRIBUTES: &[Attribute] = &[
    Attribute { name: "a_center", format: AttributeFormat::Float2, offset: 0 },
    Attribute { name: "a_side", format: AttributeFormat::Float1, offset: 8 },
    Attribute { name: "a_tint", format: AttributeFormat::Byte4, offset: 12 },
];

#[derive(Clone, Copy, Debug)]
pub(crate) enum CpuForm {
    Sprite,
    Filter(fn(FilterJob)),
    Material(Option<CpuShader>),
    Effect(Option<CpuShader>),
}

/// A vertex and a fragment shader in GLSL ES 1.00. Programs differ only in the layout of their instances.
#[derive(Clone, Debug)]
pub struct Program {
    key: ProgramKey,
    pub(crate) name: String,
    pub(super) glsl: String,
    pub(crate) cpu: CpuForm,
}

impl Program {
    /// The name of the one per-vertex attribute, a `vec2`.
    pub const CORNER: &str = "a_corner";
    /// Its values.
    pub const CORNERS: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]];
    /// The two triangles that every instance is drawn as.
    pub const INDICES: [u16; 6] = [0, 1, 2, 2, 1, 3];
    /// The name of the one uniform, an array of [`UNIFORM_VECTORS`] `vec4`s.
    pub const UNIFORM: &str = "u";
    /// The names of the samplers, on texture units 0 and 1.
    pub const SAMPLERS: [&str; 2] = ["t0", "t1"];

    pub(crate) fn new(key: ProgramKey, name: &str, glsl: &str, cpu: CpuForm) -> Self {
        Self { key, name: name.to_owned(), glsl: glsl.to_owned(), cpu }
    }

    /// Its name from now on.
    pub fn key(&self) -> ProgramKey {
        self.key
    }

    /// The per-instance attributes, in order and with no padding.
    pub fn attributes(&self) -> &'static [Attribute] {
        if self.key == ProgramKey::SQUARE { SQUARE_ATTRIBUTES } else { QUAD_ATTRIBUTES }
    }

    /// The size of an instance in bytes.
    pub fn instance_bytes(&self) -> usize {
        if self.key == ProgramKey::SQUARE { size_of::<Square>() } else { size_of::<Quad>() }
    }

    /// Whether to blend with `ONE, ONE_MINUS_SRC_ALPHA`. Otherwise the output replaces the target.
    pub fn blends(&self) -> bool {
        matches!(self.cpu, CpuForm::Sprite | CpuForm::Material(_))
    }

    pub(super) fn vertex(&self) -> String {
        let inputs = if self.key == ProgramKey::SQUARE { SQUARE_INPUTS } else { QUAD_INPUTS };
        format!("{}{inputs}{VERTEX}", header())
    }

    pub(super) fn fragment(&self, body: &str) -> String {
        let header = header() + SAMPLERS;
        match self.cpu {
            CpuForm::Sprite => format!("{header}{TEXEL}void main() {{ finish(texel(v_texel)); }}"),
            CpuForm::Filter(_) => format!("{header}{body}\n{FILTER_MAIN}"),
            CpuForm::Material(_) => format!("{header}{TEXEL}{CUSTOM}{MATERIAL_SOURCE}#line 1\n{body}\n{MATERIAL_MAIN}"),
            CpuForm::Effect(_) => format!("{header}{CUSTOM}{EFFECT_SOURCE}#line 1\n{body}\n{EFFECT_MAIN}"),
        }
    }
}

/// `Frame::uniforms` fills the array that these names stand for.
fn header() -> String {
    format!(
        "#version 100
precision highp float;
uniform vec4 u[{UNIFORM_VECTORS}];
#define VIEW mat2(u[0].xy, u[0].zw)
#define VIEW_OFFSET u[1].xy
#define TARGET_SIZE u[1].zw
#define TEXEL_SIZE u[2].xy
#define LINEAR u[2].z
#define UP u[2].w
#define TIME u[3].x
#define PARAMS(index) u[4 + index]
varying vec2 v_texel;
varying vec4 v_source;
varying vec4 v_tint;
varying vec4 v_flash;
"
    )
}

const QUAD_INPUTS: &str = "
attribute vec2 a_origin;
attribute vec4 a_axes;
attribute vec4 a_source;
attribute vec4 a_flash;
";
const SQUARE_INPUTS: &str = "
attribute vec2 a_center;
attribute float a_side;
#define a_origin (a_center - a_side * 0.5)
#define a_axes vec4(a_side, 0.0, 0.0, a_side)
#define a_source vec4(0.0)
#define a_flash vec4(0.0)
";

/// Corners snap to 1/32 px and then shift by -1/64 px, so no straight edge passes through a pixel's
/// centre, where rasterisers disagree. `cpu::raster` does the same.
const VERTEX: &str = "
attribute vec2 a_corner;
attribute vec4 a_tint;

void main() {
    vec2 point = a_origin + a_axes.xy * a_corner.x + a_axes.zw * a_corner.y;
    if (a_source.z == 0.0 && a_source.w == 1.0) {
        point = a_corner.x > 0.5 ? a_axes.xy : (a_corner.y > 0.5 ? a_axes.zw : a_origin);
    }
    vec2 pixel = floor((VIEW * point + VIEW_OFFSET) * 32.0 + 0.5) / 32.0 - 1.0 / 64.0;
    gl_Position = vec4((pixel / TARGET_SIZE * 2.0 - 1.0) * vec2(1.0, UP), 0.0, 1.0);

    // Takes the shift out of a linear texture's coordinates, or it would be blurred at 1:1.
    vec2 across = VIEW * a_axes.xy;
    vec2 down = VIEW * a_axes.zw;
    float area = across.x * down.y - across.y * down.x;
    vec2 unshift = area == 0.0 ? vec2(0.0) : vec2(down.x - down.y, across.y - across.x) / (64.0 * area);
    // The last term is `cpu::raster::NEAREST_BIAS`.
    v_texel = (a_corner + unshift * LINEAR) * a_source.zw + 0.0007 * (1.0 - LINEAR);
    v_source = a_source;
    v_tint = a_tint / 255.0;
    v_flash = a_flash / 255.0;
}
";

const SAMPLERS: &str = "uniform sampler2D t0;\nuniform sampler2D t1;\n";

/// Sampling stays inside the source rectangle, so that neighbours in an atlas or a sheet never show.
const TEXEL: &str = "
vec4 texel(vec2 at) {
    at = clamp(mix(floor(at) + 0.5, at, LINEAR), vec2(0.5), v_source.zw - 0.5);
    vec4 color = texture2D(t0, (v_source.xy + at) * TEXEL_SIZE);
    return v_source.z < 0.5 ? vec4(1.0) : color;
}
void finish(vec4 color) {
    gl_FragColor = vec4(mix(color.rgb, v_flash.rgb * color.a, v_flash.a), color.a) * v_tint;
}
";

const FILTER_MAIN: &str = "void main() { gl_FragColor = vec4(filtered(gl_FragCoord.xy), 1.0); }";

const CUSTOM: &str = "
float time;
vec2 size;
float params[8];
void set_inputs(vec2 source_size) {
    time = TIME;
    size = source_size;
    for (int i = 0; i < 4; i++) {
        params[i] = PARAMS(0)[i];
        params[i + 4] = PARAMS(1)[i];
    }
}
";
const MATERIAL_SOURCE: &str = "vec4 source(vec2 uv) { return texel(uv * size); }\n";
const MATERIAL_MAIN: &str =
    "void main() { set_inputs(floor(v_source.zw + 0.5)); finish(clamp(shade(v_texel / size), 0.0, 1.0)); }";
const EFFECT_SOURCE: &str = "vec4 source(vec2 uv) { return texture2D(t0, uv); }\n";
const EFFECT_MAIN: &str =
    "void main() { set_inputs(TARGET_SIZE); gl_FragColor = vec4(shade(gl_FragCoord.xy / size).rgb, 1.0); }";
pub(super) const UNCHANGED: &str = "vec4 shade(vec2 uv) { return source(uv); }";
