//! The negative of the picture.

use super::filter::BuiltIn;
use crate::frame::surface::{FilterJob, OPAQUE};

pub(super) static INVERSION: BuiltIn = BuiltIn {
    name: "inversion",
    glsl: "vec3 filtered(vec2 pixel) { return 1.0 - texture2D(t0, pixel / TARGET_SIZE).rgb; }",
    cpu: |FilterJob { inputs: [input, _], output, .. }| {
        output.pixels.iter_mut().zip(&input.pixels).for_each(|(output, &pixel)| *output = !pixel | OPAQUE);
    },
};
