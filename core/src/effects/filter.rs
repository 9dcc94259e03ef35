//! What the built-in filters have in common.

use crate::frame::surface::FilterJob;

/// A built-in filter. Its GLSL defines `vec3 filtered(vec2 pixel)`.
#[derive(Debug)]
pub(crate) struct BuiltIn {
    pub name: &'static str,
    pub glsl: &'static str,
    pub cpu: fn(FilterJob),
}

/// A setting as a number that a shader and its CPU form treat alike: within `0..=most`, never NaN.
pub(super) fn bounded(value: f32, most: f32) -> f32 {
    if value > 0.0 { value.min(most) } else { 0.0 }
}

/// The high half of a product, which is one vector instruction.
#[inline(always)]
pub(super) fn multiply_high(a: u16, b: u16) -> u16 {
    ((u32::from(a) * u32::from(b)) >> 16) as u16
}

/// Splits `scratch` into rows of the given lengths, whose contents are stale.
#[inline(always)]
pub(super) fn scratch_rows<const N: usize>(scratch: &mut Vec<u32>, lengths: [usize; N]) -> [&mut [u32]; N] {
    scratch.resize(scratch.len().max(lengths.iter().sum()), 0);
    let mut rest: &mut [u32] = scratch;
    lengths.map(|length| rest.split_off_mut(..length).expect("the scratch was sized for these rows"))
}
