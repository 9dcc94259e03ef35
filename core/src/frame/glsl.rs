//! The GLSL that draws quads, and that a game's own is set in.
//!
//! A name that starts with `p2d_` cannot clash with a game's.

use super::uniforms::UNIFORM_VECTORS;
use crate::glsl::source::Source;

/// `Frame::uniforms` fills the array that these names stand for.
pub(crate) const UNIFORM_NAMES: &str = "
#define VIEW mat2(u[0].xy, u[0].zw)
#define VIEW_OFFSET u[1].xy
#define TARGET_SIZE u[1].zw
#define TEXEL_SIZE u[2].xy
#define LINEAR u[2].z
#define UP u[2].w
#define TIME u[3].x
#define P2D_BOXED u[3].y
#define P2D_ADDITIVE u[3].z
#define P2D_GLOW u[3].w
#define PARAMS(index) u[4 + index]
";

/// What every shader starts with.
///
/// GLSL ES gives `gl_FragCoord` medium precision, which on some GPUs ends at 2,048 pixels, so `p2d_pixel` stands in.
pub(super) fn header() -> String {
    format!(
        "#version 100
precision highp float;
uniform vec4 u[{UNIFORM_VECTORS}];{UNIFORM_NAMES}
varying vec2 p2d_point;
#define p2d_pixel (floor(p2d_point) + 0.5)
"
    )
}

/// Corners snap to 1/32 px and then shift by -1/64 px, so no straight edge passes through a pixel's
/// centre, where rasterisers disagree. `cpu::coverage` does the same.
pub(super) const PLACE: &str = "
attribute vec2 a_corner;
void place(vec2 pixel) {
    p2d_point = floor(pixel * 32.0 + 0.5) / 32.0 - 1.0 / 64.0;
    gl_Position = vec4((p2d_point / TARGET_SIZE * 2.0 - 1.0) * vec2(1.0, UP), 0.0, 1.0);
}
";

const VARYINGS: &str = "
varying vec2 v_texel;
varying vec4 v_source;
varying vec4 v_tint;
varying vec4 v_flash;
varying vec4 p2d_axes;
";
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
const VERTEX: &str = "
attribute vec4 a_tint;

void main() {
    vec2 point = a_origin + a_axes.xy * a_corner.x + a_axes.zw * a_corner.y;
    vec4 tint = a_tint;
    vec4 flash = a_flash;
    // `Quad::triangle` and `Quad::shaded_triangle` say what their fields hold.
    if (a_source.z == 0.0 && a_source.w > 0.5) {
        point = a_corner.x > 0.5 ? a_axes.xy : (a_corner.y > 0.5 ? a_axes.zw : a_origin);
        if (a_source.w > 1.5) {
            vec2 high = floor(a_source.xy / 256.0);
            vec4 third = vec4(a_source.xy - high * 256.0, high).xzyw;
            tint = a_corner.x > 0.5 ? a_flash : (a_corner.y > 0.5 ? third : a_tint);
            flash = vec4(0.0);
        }
    }
    place(VIEW * point + VIEW_OFFSET);

    // Takes the shift out of a linear texture's coordinates, or it would be blurred at 1:1.
    vec2 across = VIEW * a_axes.xy;
    vec2 down = VIEW * a_axes.zw;
    float area = across.x * down.y - across.y * down.x;
    vec2 unshift = area == 0.0 ? vec2(0.0) : vec2(down.x - down.y, across.y - across.x) / (64.0 * area);
    // The last term is `cpu::raster::NEAREST_BIAS`.
    v_texel = (a_corner + unshift * LINEAR) * max(a_source.zw, 1.0) + 0.0007 * (1.0 - LINEAR);
    v_source = a_source;
    v_tint = tint / 255.0;
    v_flash = flash / 255.0;
    p2d_axes = vec4(across / max(length(across), 1e-9), down / max(length(down), 1e-9));
}
";

pub(super) fn vertex(of_squares: bool) -> String {
    [header().as_str(), VARYINGS, PLACE, if of_squares { SQUARE_INPUTS } else { QUAD_INPUTS }, VERTEX].concat()
}

const PLAIN_VERTEX: &str = "
attribute vec4 a_tint;
varying vec2 v_uv;
varying vec4 v_tint;
void main() {
    place(VIEW * (a_origin + a_axes.xy * a_corner.x + a_axes.zw * a_corner.y) + VIEW_OFFSET);
    v_uv = (a_source.xy + (a_corner * a_source.zw + 0.0007)) * TEXEL_SIZE;
    v_tint = a_tint / 255.0;
}
";

pub(super) fn plain_vertex() -> String {
    [header().as_str(), PLACE, QUAD_INPUTS, PLAIN_VERTEX].concat()
}

pub(super) const PLAIN_FRAGMENT: &str = "#version 100
precision highp float;
uniform sampler2D t0;
varying vec2 v_uv;
varying vec4 v_tint;
void main() { gl_FragColor = texture2D(t0, v_uv) * v_tint; }
";

pub(super) const SAMPLERS: &str = "uniform sampler2D t0;\nuniform sampler2D t1;\n";

/// Sampling stays inside the source rectangle, so that neighbours in an atlas or a sheet never show.
pub(super) const TEXEL: &str = "
vec4 texel(vec2 at) {
    at = clamp(mix(floor(at) + 0.5, at, LINEAR), vec2(0.5), v_source.zw - 0.5);
    vec4 color = texture2D(t0, (v_source.xy + at) * TEXEL_SIZE);
    return v_source.z < 0.5 ? vec4(1.0) : color;
}
";
/// In a light map, 128 is full light. What is added to the picture, and so has no alpha, shines by itself.
const FINISH: &str = "
vec4 finish(vec4 color) {
    return vec4(mix(color.rgb, v_flash.rgb * color.a, v_flash.a), color.a) * v_tint;
}
vec4 p2d_lit(vec4 color) {
    vec3 light = max(texture2D(t1, p2d_point / TARGET_SIZE).rgb * (255.0 / 128.0), P2D_GLOW);
    return vec4(color.rgb * (v_tint.a == 0.0 ? vec3(1.0) : light), color.a);
}
";

fn of_quads(parts: &[&str]) -> String {
    [&header(), VARYINGS, SAMPLERS].concat() + &parts.concat()
}

pub(super) fn sprite(is_lit: bool) -> String {
    let light = if is_lit { "p2d_lit" } else { "" };
    of_quads(&[TEXEL, FINISH, &format!("void main() {{ gl_FragColor = {light}(finish(texel(v_texel))); }}")])
}

/// Red and green are a normal's x and y around 128, and blue is glow. The first parameter says whether the texture
/// holds those, or is an ordinary image, which is flat.
const SURFACE: &str = "
void main() {
    vec4 color = texel(v_texel);
    float level = color.a * 128.0 / 255.0;
    vec3 surface = v_source.z < 0.5 ? vec3(0.0) : (color.rgb - vec3(level, level, 0.0)) * PARAMS(0).x;
    gl_FragColor = vec4(p2d_axes.xy * surface.x + p2d_axes.zw * surface.y + level, surface.z, color.a) * v_tint.a;
}";

pub(super) fn surface() -> String {
    of_quads(&[TEXEL, SURFACE])
}

pub(super) fn filter(source: &Source) -> String {
    of_quads(&[&source.body, "\nvoid main() { gl_FragColor = vec4(filtered(p2d_pixel), 1.0); }"])
}

const CUSTOM: &str = "
float time;
vec2 size;
float params[8];
vec2 p2d_position() {
    vec2 way = p2d_pixel - VIEW_OFFSET;
    return vec2(u[0].w * way.x - u[0].z * way.y, u[0].x * way.y - u[0].y * way.x) / (u[0].x * u[0].w - u[0].y * u[0].z);
}
void set_inputs(vec2 source_size) {
    time = TIME;
    size = source_size;
    for (int i = 0; i < 4; i++) {
        params[i] = PARAMS(0)[i];
        params[i + 4] = PARAMS(1)[i];
    }
}
";

/// A game's text follows `before`, and counts its own lines. The engine's functions that follow it only call others,
/// since the game's macros would change them.
fn custom(before: &[&str], source: &Source) -> String {
    let mut text = of_quads(&[CUSTOM]) + &before.concat();
    text.extend((0..source.textures()).map(|index| format!("uniform sampler2D p2d_t{};\n", index + 2)));
    let (declaration, position) = match source.uses_position {
        true => ("vec2 position;\n", "position = p2d_position();\n"),
        false => ("", ""),
    };
    let (body, named) = (&source.body, source.assignments());
    format!("{text}{declaration}#line 1\n{body}\nvoid main() {{\n{position}{named}p2d_end(shade(p2d_begin()));\n}}")
}

/// A shape or a text is *boxed*: `uv` spans all its quads, and its colour is part of its source.
const MATERIAL: &str = "
vec2 p2d_offset;
vec4 source(vec2 uv) {
    return texel(uv * size + p2d_offset) * (P2D_BOXED > 0.5 ? v_tint : vec4(1.0));
}
vec2 p2d_begin() {
    bool boxed = P2D_BOXED > 0.5;
    set_inputs(boxed ? PARAMS(7).zw : max(floor(v_source.zw + 0.5), 1.0));
    vec2 uv = boxed ? mat2(PARAMS(6).xy, PARAMS(6).zw) * p2d_pixel + PARAMS(7).xy : v_texel / size;
    p2d_offset = boxed ? v_texel - uv * size : vec2(0.0);
    return uv;
}
void p2d_end(vec4 color) {
    color = clamp(color, 0.0, 1.0);
    color = P2D_BOXED > 0.5 ? vec4(color.rgb, color.a * (1.0 - P2D_ADDITIVE)) : finish(color);
    if (P2D_GLOW >= 0.0) {
        color = p2d_lit(color);
    }
    gl_FragColor = color;
}
";

pub(super) fn material(source: &Source) -> String {
    custom(&[TEXEL, FINISH, MATERIAL], source)
}

const EFFECT: &str = "
vec4 source(vec2 uv) { return texture2D(t0, uv); }
vec2 p2d_begin() { set_inputs(TARGET_SIZE); return p2d_pixel / size; }
void p2d_end(vec4 color) { gl_FragColor = vec4(color.rgb, 1.0); }
";

pub(super) fn effect(source: &Source) -> String {
    custom(&[EFFECT], source)
}

/// Stands in for a shader that cannot run.
pub(super) const UNCHANGED: &str = "vec4 shade(vec2 uv) { return source(uv); }";
