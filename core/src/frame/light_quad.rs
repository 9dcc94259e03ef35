//! A piece of the area that a light reaches, and the GLSL that adds it to a light map. `cpu::light` is its CPU form.
//!
//! In a light's own space it is at the origin and points along x, and its range is 1.

use glam::Vec2;

use super::glsl::{PLACE, SAMPLERS, TEXEL, header};

/// The level in a light map that leaves a colour as it is. The top level nearly doubles it.
pub(crate) const FULL_LIGHT: f32 = 128.0;
/// How strongly a normal map brightens what faces a light, and darkens what faces away.
pub(crate) const RELIEF: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct LightQuad {
    /// In pixels, in the order of `Program::CORNERS`.
    pub corners: [Vec2; 4],
    /// The corners of occluders whose soft edges cross it, in the light's space, or zero. The shadows of the first two
    /// end as the angle rises, and those of the others begin.
    pub penumbras: [Vec2; 4],
    /// From pixels to the light's space, once `origin` is taken off.
    pub axes: [Vec2; 2],
    pub origin: Vec2,
    /// Both in the light's space.
    pub height: f32,
    pub softness: f32,
    /// 1 is full light.
    pub color: [f32; 3],
    pub falloff: f32,
    /// The cosine at which a cone ends, and how quickly it brightens from there.
    pub cone: [f32; 2],
    pub kind: f32,
    /// The image that shapes it, if it has a width.
    pub source: [u16; 4],
}

impl LightQuad {
    pub const POINT: f32 = 0.0;
    pub const DIRECTIONAL: f32 = 1.0;
    /// Raises the ambient light, which is its colour, to each pixel's own glow.
    pub const GLOW: f32 = 2.0;
    pub const NO_CONE: [f32; 2] = [-2.0, 1.0];

    /// Two vectors for a penumbra. Dotted with the way from its corner to a point, they give how far the point is
    /// from the shadow, and how wide the penumbra is there.
    #[inline]
    pub fn penumbra(&self, corner: Vec2, is_rising: bool) -> [Vec2; 2] {
        let (ray, spread) = if self.kind == Self::POINT {
            let distance = corner.length();
            // Close to the lamp it would spread without limit.
            (corner / distance, self.softness / distance.max(2.0 * self.softness))
        } else {
            (Vec2::X, self.softness)
        };
        [if is_rising { ray.perp() } else { -ray.perp() }, ray * spread]
    }
}

const VARYINGS: &str = "
varying vec4 v_place;
varying vec4 v_color;
varying vec4 v_beam;
varying vec4 v_source;
varying vec4 v_side;
varying vec4 v_width;
";

const VERTEX: &str = "
attribute vec4 a_near;
attribute vec4 a_far;
attribute vec4 a_rising;
attribute vec4 a_falling;
attribute vec4 a_axes;
attribute vec4 a_lamp;
attribute vec4 a_color;
attribute vec3 a_beam;
attribute vec4 a_source;

vec2 penumbra(vec2 point, vec2 corner, float side) {
    if (corner == vec2(0.0)) {
        return vec2(1.0, -1.0);
    }
    float away = length(corner);
    vec2 ray = a_beam.z > 0.5 ? vec2(1.0, 0.0) : corner / away;
    float spread = a_beam.z > 0.5 ? a_lamp.w : a_lamp.w / max(away, 2.0 * a_lamp.w);
    return vec2(dot(vec2(-ray.y, ray.x), point - corner) * side, dot(ray, point - corner) * spread);
}

void main() {
    vec4 pair = a_corner.y > 0.5 ? a_far : a_near;
    place(a_corner.x > 0.5 ? pair.zw : pair.xy);
    vec2 way = p2d_point - a_lamp.xy;
    vec2 point = mat2(a_axes.xy, a_axes.zw) * way;
    float area = a_axes.x * a_axes.w - a_axes.y * a_axes.z;
    vec2 backwards = normalize(vec2(-a_axes.w, a_axes.y) * sign(area));
    // Where it is for fading, and the way to the light on the screen.
    v_place = a_beam.z > 0.5 ? vec4(0.0, 0.0, backwards) : vec4(point, -way * sqrt(abs(area)));
    v_color = a_color;
    v_beam = vec4(a_beam, a_lamp.z);
    v_source = a_source;
    vec4 rising = vec4(penumbra(point, a_rising.xy, 1.0), penumbra(point, a_rising.zw, 1.0));
    vec4 falling = vec4(penumbra(point, a_falling.xy, -1.0), penumbra(point, a_falling.zw, -1.0));
    v_side = vec4(rising.xz, falling.xz);
    v_width = vec4(rising.yw, falling.yw);
}
";

/// The first parameter says whether the second texture holds the surfaces of the scene.
const FRAGMENT: &str = "
void main() {
    vec2 point = v_place.xy;
    float square = dot(point, point);
    float rim = max(1.0 - square, 0.0);
    vec3 color = v_color.rgb / (1.0 + v_color.a * square);
    if (v_source.z > 0.5) {
        color *= texel((point * 0.5 + 0.5) * v_source.zw).rgb;
    } else {
        color *= rim * rim;
    }
    color *= clamp((point.x * inversesqrt(max(square, 1e-12)) - v_beam.x) * v_beam.y, 0.0, 1.0);

    vec4 shown = max(clamp(v_side / max(v_width, 1e-9), 0.0, 1.0), step(v_width, vec4(0.0)));
    shown = shown * shown * (3.0 - 2.0 * shown);
    color *= shown.x * shown.y * shown.z * shown.w;

    if (PARAMS(0).x > 0.5) {
        vec3 surface = texture2D(t1, p2d_point / TARGET_SIZE).rgb;
        vec2 slope = (surface.xy * 255.0 - 128.0) / 127.0;
        // The normal less that of a flat surface, which is lit as if it had no normal map.
        vec3 tilt = vec3(slope, sqrt(max(1.0 - dot(slope, slope), 0.0)) - 1.0);
        color *= max(1.0 + RELIEF * dot(tilt, normalize(vec3(v_place.zw, v_beam.w))), 0.0);
        if (v_beam.z > 1.5) {
            color = max(surface.b - v_color.rgb, 0.0);
        }
    }
    gl_FragColor = vec4(color * (FULL_LIGHT / 255.0), 0.0);
}
";

pub(super) fn vertex() -> String {
    [&header(), VARYINGS, PLACE, VERTEX].concat()
}

pub(super) fn fragment() -> String {
    let constants = format!("#define FULL_LIGHT {FULL_LIGHT:?}\n#define RELIEF {RELIEF:?}\n");
    [&header(), &constants, VARYINGS, SAMPLERS, TEXEL, FRAGMENT].concat()
}
