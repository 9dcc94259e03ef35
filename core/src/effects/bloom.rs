//! Bloom: downsample, blur down, blur across, and add to the original.

use bytemuck::{cast_slice, cast_slice_mut};

use super::filter::{BuiltIn, bounded, multiply_high, scratch_rows};
use super::passes::{Filters, Target};
use super::resample::{blend_bytes, plan_row, resample_row, taps};
use crate::frame::surface::FilterJob;
use crate::simd::vectorised;

/// Settings of [`Effect::Bloom`](crate::Effect::Bloom).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bloom {
    /// How much of the blurred picture is added, up to 8. The default is 0.7.
    pub strength: f32,
    /// How bright a channel must be to glow, up to 0.9. The default is 0.
    pub threshold: f32,
}

impl Bloom {
    /// The default settings.
    pub const fn new() -> Self {
        Self { strength: 0.7, threshold: 0.0 }
    }

    /// With `strength` set.
    pub const fn strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }

    /// With `threshold` set.
    pub const fn threshold(self, threshold: f32) -> Self {
        Self { threshold, ..self }
    }

    pub(super) fn append(&self, filters: &mut Filters, input: Target, output: Target) {
        let [a, b] = filters.half_size_targets();
        // Whole 8-bit levels, so that the CPU form subtracts the same amount.
        let threshold = (bounded(self.threshold, 0.9) * 255.0).round() / 255.0;
        filters.run(&DOWNSAMPLE, &[input], a, &[[threshold, 0.0, 0.0, 0.0]]);
        filters.run(&BLUR_DOWN, &[a], b, &[[0.0, 1.0, 0.0, 0.0]]);
        filters.run(&BLUR_ACROSS, &[b], a, &[[1.0, 0.0, 0.0, 0.0]]);
        filters.run(&COMBINE, &[input, a], output, &[[bounded(self.strength, 8.0), 0.0, 0.0, 0.0]]);
    }
}

impl Default for Bloom {
    fn default() -> Self {
        Self::new()
    }
}

static DOWNSAMPLE: BuiltIn = BuiltIn {
    name: "bloom downsample",
    glsl: "
vec3 filtered(vec2 pixel) {
    float threshold = PARAMS(0).x;
    return max(texture2D(t0, pixel / TARGET_SIZE).rgb - threshold, 0.0) / (1.0 - threshold);
}",
    cpu: |job| {
        vectorised(
            #[inline(always)]
            |_| downsample(job),
        )
    },
};

#[inline(always)]
fn downsample(FilterJob { inputs: [input, _], output, params, scratch }: FilterJob) {
    let threshold = (params[0][0] * 255.0).round() as u8;
    let gain = scale_factor(1.0 / (1.0 - params[0][0]));
    let [blended, table] = scratch_rows(scratch, [input.width, output.width]);
    plan_row(table, input.width);
    for y in 0..output.height {
        let ([upper, lower], weight) = taps(y, input.height, output.height);
        let pairs = cast_slice::<_, u8>(input.row(upper)).iter().zip(cast_slice::<_, u8>(input.row(lower)));
        for (byte, (&a, &b)) in cast_slice_mut::<_, u8>(blended).iter_mut().zip(pairs) {
            *byte = blend_bytes(a, b, weight as u16);
        }
        resample_row(blended, output.row_mut(y), table);
        if threshold > 0 {
            for byte in cast_slice_mut::<_, u8>(output.row_mut(y)) {
                *byte = scaled(byte.saturating_sub(threshold), gain).min(255) as u8;
            }
        }
    }
}

/// A Gaussian over nine texels, from the centre outwards, out of 256.
const WEIGHTS: [u16; 5] = [52, 46, 32, 17, 7];

const BLUR_GLSL: &str = "
vec3 pair(vec2 uv, float texels) {
    vec2 offset = PARAMS(0).xy * TEXEL_SIZE * texels;
    return texture2D(t0, uv - offset).rgb + texture2D(t0, uv + offset).rgb;
}
vec3 filtered(vec2 pixel) {
    vec2 uv = pixel * TEXEL_SIZE;
    vec3 sum = texture2D(t0, uv).rgb * 52.0;
    sum += pair(uv, 1.0) * 46.0 + pair(uv, 2.0) * 32.0 + pair(uv, 3.0) * 17.0 + pair(uv, 4.0) * 7.0;
    return sum / 256.0;
}";

static BLUR_DOWN: BuiltIn = BuiltIn { name: "bloom vertical blur", glsl: BLUR_GLSL, cpu: blur };
static BLUR_ACROSS: BuiltIn = BuiltIn { name: "bloom horizontal blur", glsl: BLUR_GLSL, cpu: blur };

fn blur(FilterJob { inputs: [input, _], output, params, scratch }: FilterJob) {
    const REACH: usize = WEIGHTS.len() - 1;
    let width = input.width;
    let across = params[0][0] > 0.0;
    let [padded] = scratch_rows(scratch, [width + 2 * REACH]);
    for y in 0..input.height {
        if across {
            padded[..REACH].fill(input.row(y)[0]);
            padded[REACH..REACH + width].copy_from_slice(input.row(y));
            padded[REACH + width..].fill(input.row(y)[width - 1]);
        }
        let rows: [&[u8]; 9] = std::array::from_fn(|tap| match across {
            true => cast_slice(&padded[tap..]),
            false => cast_slice(input.row((y + tap).saturating_sub(REACH).min(input.height - 1))),
        });
        let output: &mut [u8] = cast_slice_mut(output.row_mut(y));
        vectorised(
            #[inline(always)]
            |_| weigh(rows, output),
        );
    }
}

#[inline(always)]
fn weigh([a, b, c, d, e, f, g, h, i]: [&[u8]; 9], output: &mut [u8]) {
    let n = output.len();
    let (a, b, c, d, e, f, g, h, i) = (&a[..n], &b[..n], &c[..n], &d[..n], &e[..n], &f[..n], &g[..n], &h[..n], &i[..n]);
    for x in 0..n {
        let pair = |near: &[u8], far: &[u8]| u16::from(near[x]) + u16::from(far[x]);
        let inner = u16::from(e[x]) * WEIGHTS[0] + pair(d, f) * WEIGHTS[1] + pair(c, g) * WEIGHTS[2];
        output[x] = ((inner + pair(b, h) * WEIGHTS[3] + pair(a, i) * WEIGHTS[4] + 128) >> 8) as u8;
    }
}

static COMBINE: BuiltIn = BuiltIn {
    name: "bloom combine",
    glsl: "
vec3 filtered(vec2 pixel) {
    vec2 uv = pixel / TARGET_SIZE;
    return texture2D(t0, uv).rgb + texture2D(t1, uv).rgb * PARAMS(0).x;
}",
    cpu: |job| {
        vectorised(
            #[inline(always)]
            |_| combine(job),
        )
    },
};

#[inline(always)]
fn combine(FilterJob { inputs: [original, glow], output, params, scratch }: FilterJob) {
    let strength = scale_factor(params[0][0]);
    let [even, odd, table] = scratch_rows(scratch, [output.width; 3]);
    plan_row(table, glow.width);
    // Each row of the glow is widened once, into the buffer for its parity.
    let widened = [even, odd];
    let mut held = [usize::MAX; 2];
    for y in 0..output.height {
        let (rows, weight) = taps(y, glow.height, output.height);
        for row in rows {
            if std::mem::replace(&mut held[row % 2], row) != row {
                resample_row(glow.row(row), widened[row % 2], table);
            }
        }
        let glows = cast_slice::<_, u8>(widened[rows[0] % 2]).iter().zip(cast_slice::<_, u8>(widened[rows[1] % 2]));
        let bytes = cast_slice_mut::<_, u8>(output.row_mut(y)).iter_mut().zip(cast_slice::<_, u8>(original.row(y)));
        for ((byte, &original), (&upper, &lower)) in bytes.zip(glows) {
            *byte = (u16::from(original) + scaled(blend_bytes(upper, lower, weight as u16), strength)).min(255) as u8;
        }
    }
}

/// A multiplier below 128, in the form that [`scaled`] takes.
fn scale_factor(multiplier: f32) -> u16 {
    (multiplier * 512.0).round() as u16
}

#[inline(always)]
fn scaled(byte: u8, factor: u16) -> u16 {
    (multiply_high(u16::from(byte) << 8, factor) + 1) >> 1
}
