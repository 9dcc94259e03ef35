//! The look of a picture tube.

use std::f32::consts::TAU;

use bytemuck::{cast_slice, cast_slice_mut};
use glam::{Vec2, vec2};

use super::filter::{BuiltIn, bounded, multiply_high, scratch_rows};
use super::passes::{Filters, Target};
use crate::frame::Filter;
use crate::frame::surface::{FilterJob, OPAQUE, Pixel, Surface, blend_pixels};
use crate::math;
use crate::simd::vectorised;

/// Scanlines that roll past a point in a second.
const ROLL_SPEED: f64 = 0.5;
/// Lines at least this many pixels apart are drawn in full.
const CLEAR_PERIOD: f32 = 3.0;
/// Lines this close would beat against the pixel grid, so only their average is left.
const MOIRE_PERIOD: f32 = 2.4;

/// Settings of [`Effect::Monitor`](crate::Effect::Monitor). None depends on the window's size.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Monitor {
    /// The number of scanlines from top to bottom. The default is 120.
    pub lines: f32,
    /// How dark they are, up to 1. The default is 0.14.
    pub scanlines: f32,
    /// How dark the middle of each edge is, up to 1. The default is 0.16.
    pub vignette: f32,
    /// How far red and blue are shifted apart, in picture widths. The default is 0; try 0.001.
    pub fringe: f32,
    /// How much the picture bulges, up to 1. The default is 0; try 0.05.
    pub curvature: f32,
}

impl Monitor {
    /// The default settings.
    pub const fn new() -> Self {
        Self { lines: 120.0, scanlines: 0.14, vignette: 0.16, fringe: 0.0, curvature: 0.0 }
    }

    /// With the number of scanlines and their darkness set.
    pub const fn scanlines(self, lines: f32, darkness: f32) -> Self {
        Self { lines, scanlines: darkness, ..self }
    }

    /// With `vignette` set.
    pub const fn vignette(self, vignette: f32) -> Self {
        Self { vignette, ..self }
    }

    /// With `fringe` set.
    pub const fn fringe(self, fringe: f32) -> Self {
        Self { fringe, ..self }
    }

    /// With `curvature` set.
    pub const fn curvature(self, curvature: f32) -> Self {
        Self { curvature, ..self }
    }

    pub(super) fn append(&self, filters: &mut Filters, input: Target, output: Target) {
        let (lines, depth) = (bounded(self.lines, 4096.0), bounded(self.scanlines, 1.0) / 2.0);
        let period = output.size.y as f32 / lines;
        let swing = depth * bounded((period - MOIRE_PERIOD) / (CLEAR_PERIOD - MOIRE_PERIOD), 1.0);
        let phase = (filters.time * ROLL_SPEED).fract() as f32;
        let shape = [bounded(self.vignette, 1.0), bounded(self.fringe, 0.1), bounded(self.curvature, 1.0), 0.0];
        filters.run(&MONITOR, &[input], output, &[[lines, phase, 1.0 - depth, swing], shape]);
    }
}

impl Default for Monitor {
    fn default() -> Self {
        Self::new()
    }
}

static MONITOR: BuiltIn = BuiltIn {
    name: "monitor",
    glsl: "
vec3 filtered(vec2 pixel) {
    vec4 scan = PARAMS(0);
    float vignette = PARAMS(1).x, fringe = PARAMS(1).y, curvature = PARAMS(1).z;
    vec2 uv = pixel / TARGET_SIZE;
    vec2 centred = uv * 2.0 - 1.0;

    vec2 bent = 0.5 + 0.5 * centred * (1.0 + curvature * centred.yx * centred.yx);
    vec3 color = texture2D(t0, bent).rgb;
    if (fringe > 0.0) {
        color.r = texture2D(t0, bent + vec2(fringe, 0.0)).r;
        color.b = texture2D(t0, bent - vec2(fringe, 0.0)).b;
    }
    vec2 inside = clamp((0.5 - abs(bent - 0.5)) * TARGET_SIZE + 0.5, 0.0, 1.0);
    color *= inside.x * inside.y;

    vec2 shade = 1.0 - vignette * centred * centred;
    float line = scan.z + scan.w * cos(6.2831853 * fract(uv.y * scan.x - scan.y));
    return (color + 0.25 * color * (1.0 - color)) * shade.x * shade.y * line;
}",
    cpu: |job| {
        vectorised(
            #[inline(always)]
            |_| monitor(job),
        )
    },
};

#[inline(always)]
fn monitor(FilterJob { inputs: [input, _], output, params, scratch }: FilterJob) {
    let ([lines, phase, mean, swing], [vignette, fringe, curvature, _]) = (params[0], params[1]);
    let size = input.size().as_vec2();
    let shade = |uv: f32| 1.0 - vignette * (uv * 2.0 - 1.0) * (uv * 2.0 - 1.0);
    let fixed = |gain: f32| (gain * 65535.0) as u16;

    let [columns, bent] = scratch_rows(scratch, [input.width * 2, input.width]);
    let columns: &mut [u16] = cast_slice_mut(columns);
    for (x, gains) in columns.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        *gains = [fixed(shade((x as f32 + 0.5) / size.x)); 4];
    }
    for y in 0..input.height {
        let v = (y as f32 + 0.5) / size.y;
        let row_gain = fixed(shade(v) * (mean + swing * math::cos(TAU * (v * lines - phase).rem_euclid(1.0))));
        let source: &[Pixel] = if fringe > 0.0 || curvature > 0.0 {
            bend_row(input, v, fringe, curvature, bent);
            bent
        } else {
            input.row(y)
        };
        let bytes = cast_slice_mut::<_, u8>(output.row_mut(y)).iter_mut().zip(cast_slice::<_, u8>(source));
        for ((byte, &source), &column_gain) in bytes.zip(&*columns) {
            let level = u16::from(source);
            let toned: u16 = (level << 8) + ((level * (255 - level)) >> 2);
            *byte = ((multiply_high(toned, multiply_high(column_gain, row_gain)) + 128) >> 8) as u8;
        }
        output.row_mut(y).iter_mut().for_each(|pixel| *pixel |= OPAQUE);
    }
}

/// Curvature leaves the rows, so this part samples pixel by pixel.
#[inline(always)]
fn bend_row(input: &Surface, v: f32, fringe: f32, curvature: f32, output: &mut [Pixel]) {
    let texels = input.all_texels();
    let size = input.size().as_vec2();
    for (x, pixel) in output.iter_mut().enumerate() {
        let centred = vec2((x as f32 + 0.5) / size.x, v) * 2.0 - 1.0;
        let bent = 0.5 + 0.5 * centred * (1.0 + curvature * vec2(centred.y * centred.y, centred.x * centred.x));
        let sample = |shift: f32| texels.sample(vec2(bent.x + shift, bent.y) * size, Filter::Linear);
        let color = match fringe > 0.0 {
            true => (sample(fringe) & 0xff) | (sample(0.0) & 0xff00) | (sample(-fringe) & 0xff_0000),
            false => sample(0.0),
        };
        let inside = ((0.5 - (bent - 0.5).abs()) * size + 0.5).clamp(Vec2::ZERO, Vec2::ONE);
        *pixel = blend_pixels(0, color, (inside.x * inside.y * 256.0 + 0.5) as u32);
    }
}
