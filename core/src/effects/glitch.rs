//! Bands of rows that jump sideways.
//!
//! The bands are chosen here, in whole pixels, so no renderer needs noise of its own.

use super::filter::{BuiltIn, bounded};
use super::passes::{Filters, Target};
use crate::frame::Params;
use crate::frame::surface::FilterJob;
use crate::math::noise;

/// The height of the tallest band, in picture heights.
const TALLEST_BAND: f32 = 0.07;

/// Settings of [`Effect::Glitch`](crate::Effect::Glitch). None depends on the window's size.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glitch {
    /// The furthest that a band jumps, in picture widths. The default is 0.04.
    pub distance: f32,
    /// How many times a second the bands change. The default is 12.
    pub rate: f32,
}

impl Glitch {
    /// The default settings.
    pub const fn new() -> Self {
        Self { distance: 0.04, rate: 12.0 }
    }

    /// With `distance` set.
    pub const fn distance(self, distance: f32) -> Self {
        Self { distance, ..self }
    }

    /// With `rate` set.
    pub const fn rate(self, rate: f32) -> Self {
        Self { rate, ..self }
    }

    pub(super) fn append(&self, filters: &mut Filters, input: Target, output: Target) {
        let step = (filters.time * f64::from(bounded(self.rate, 1000.0))) as u64;
        let size = output.size.as_vec2();
        let bands: Params = std::array::from_fn(|band| {
            let [place, height, shift] = [0, 1, 2].map(|part| noise(step, band as u64 * 3 + part));
            let top = place.abs();
            let bottom = top + TALLEST_BAND * height * height;
            [top * size.y, bottom * size.y, shift * bounded(self.distance, 1.0) * size.x, 0.0].map(f32::round)
        });
        filters.run(&GLITCH, &[input], output, &bands);
    }
}

impl Default for Glitch {
    fn default() -> Self {
        Self::new()
    }
}

static GLITCH: BuiltIn = BuiltIn {
    name: "glitch",
    glsl: "
vec3 filtered(vec2 pixel) {
    float shift = 0.0;
    for (int i = 0; i < 8; i++) {
        vec4 band = PARAMS(i);
        shift += pixel.y > band.x && pixel.y < band.y ? band.z : 0.0;
    }
    return texture2D(t0, vec2(mod(pixel.x - shift, TARGET_SIZE.x), pixel.y) / TARGET_SIZE).rgb;
}",
    cpu: glitch,
};

fn glitch(FilterJob { inputs: [input, _], output, params, .. }: FilterJob) {
    for y in 0..input.height {
        let bands = params.iter().filter(|[top, bottom, ..]| (*top..*bottom).contains(&(y as f32)));
        let shift = bands.map(|band| band[2] as i64).sum::<i64>().rem_euclid(input.width as i64) as usize;
        let (kept, wrapped) = input.row(y).split_at(input.width - shift);
        output.row_mut(y)[..shift].copy_from_slice(wrapped);
        output.row_mut(y)[shift..].copy_from_slice(kept);
    }
}
