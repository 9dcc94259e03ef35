//! Geometry, and functions that give the same bits on every platform.
//!
//! `f32::sin` and its relatives call the platform's C library, whose last digit varies. Gameplay
//! that should replay everywhere uses the functions here, or the methods of [`Vec2`].

pub(crate) mod rect;
pub(crate) mod transform;

use std::f32::consts::{FRAC_2_PI, PI, TAU};

use glam::{IVec2, Vec2, ivec2};

/// The sine of an angle in radians.
pub fn sin(angle: f32) -> f32 {
    libm::sinf(angle)
}

/// The cosine of an angle in radians.
pub fn cos(angle: f32) -> f32 {
    libm::cosf(angle)
}

/// The tangent of an angle in radians.
pub fn tan(angle: f32) -> f32 {
    libm::tanf(angle)
}

/// The angle of the point (`x`, `y`), in `-π..=π`.
pub fn atan2(y: f32, x: f32) -> f32 {
    libm::atan2f(y, x)
}

/// e raised to `power`.
pub fn exp(power: f32) -> f32 {
    libm::expf(power)
}

/// The natural logarithm.
pub fn ln(value: f32) -> f32 {
    libm::logf(value)
}

/// `base` raised to `power`.
pub fn pow(base: f32, power: f32) -> f32 {
    libm::powf(base, power)
}

/// `from` at `amount` 0 and `to` at 1.
#[inline]
pub fn lerp(from: f32, to: f32, amount: f32) -> f32 {
    from + (to - from) * amount
}

/// Like [`lerp`], but turns the short way round the circle.
#[inline]
pub fn lerp_angle(from: f32, to: f32, amount: f32) -> f32 {
    let mut turn = to - from;
    if turn.abs() > PI {
        turn = (turn + PI).rem_euclid(TAU) - PI;
    }
    from + turn * amount
}

/// The cells of the rectangle that has `a` and `b` at opposite corners, both included, row by row from the top left.
pub fn cells(a: IVec2, b: IVec2) -> impl Iterator<Item = IVec2> + Clone {
    let (min, max) = (a.min(b), a.max(b));
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| ivec2(x, y)))
}

/// Where two line segments cross or touch, unless they are parallel.
///
/// ```
/// # use phosphor2d::prelude::*;
/// let rope = [vec2(4.0, 0.0), vec2(4.0, 9.0)];
/// assert_eq!(math::crossing([vec2(0.0, 2.0), vec2(8.0, 4.0)], rope), Some(vec2(4.0, 3.0)));
/// assert_eq!(math::crossing([vec2(0.0, 2.0), vec2(3.0, 4.0)], rope), None);
/// assert_eq!(math::crossing(rope, rope), None);
/// ```
pub fn crossing([a, b]: [Vec2; 2], [c, d]: [Vec2; 2]) -> Option<Vec2> {
    let across = (b - a).perp_dot(d - c);
    let shares = [(c - a).perp_dot(d - c) / across, (c - a).perp_dot(b - a) / across];
    shares.iter().all(|share| (0.0..=1.0).contains(share)).then(|| a.lerp(b, shares[0]))
}

/// The largest angle that [`polynomial_sin_cos`] is accurate for.
const ACCURATE_RADIANS: f32 = 8192.0;

/// Sine and cosine to within 1e-6, several times faster than `libm`. Used for drawing.
#[inline]
pub(crate) fn fast_sin_cos(angle: f32) -> (f32, f32) {
    if angle.abs() > ACCURATE_RADIANS { libm::sincosf(angle) } else { polynomial_sin_cos(angle) }
}

/// [`fast_sin_cos`] of many angles, in a loop that vectorises.
#[inline(always)]
pub(crate) fn fast_sin_cos_all<const N: usize>(angles: &[f32; N], sines: &mut [f32; N], cosines: &mut [f32; N]) {
    let mut any_large = false;
    for index in 0..N {
        (sines[index], cosines[index]) = polynomial_sin_cos(angles[index]);
        any_large |= angles[index].abs() > ACCURATE_RADIANS;
    }
    if any_large {
        (0..N).for_each(|index| (sines[index], cosines[index]) = fast_sin_cos(angles[index]));
    }
}

#[inline(always)]
fn polynomial_sin_cos(angle: f32) -> (f32, f32) {
    // Adding this leaves the nearest integer in the low bits of the sum.
    const ROUNDER: f32 = 12_582_912.0;
    // π/2 in two parts, the first short enough to multiply exactly.
    const QUARTER_TURN: [f32; 2] = [1.570_312_5, 4.838_268e-4];

    let shifted = angle * FRAC_2_PI + ROUNDER;
    let quadrant = shifted.to_bits();
    let quarters = shifted - ROUNDER;
    let x = angle - quarters * QUARTER_TURN[0] - quarters * QUARTER_TURN[1];
    let x2 = x * x;
    let sine = x + x * x2 * (-1.0 / 6.0 + x2 * (1.0 / 120.0 - x2 * (1.0 / 5040.0)));
    let cosine = 1.0 + x2 * (-0.5 + x2 * (1.0 / 24.0 + x2 * (-1.0 / 720.0 + x2 * (1.0 / 40320.0))));
    // Masks instead of branches: the quadrants of many sprites are unpredictable.
    let swap: u32 = (sine.to_bits() ^ cosine.to_bits()) & (quadrant & 1).wrapping_neg();
    (
        f32::from_bits(sine.to_bits() ^ swap ^ ((quadrant & 2) << 30)),
        f32::from_bits(cosine.to_bits() ^ swap ^ ((quadrant.wrapping_add(1) & 2) << 30)),
    )
}

/// Scrambles the bits of `value`, the same way everywhere.
pub(crate) const fn mix(mut value: u64) -> u64 {
    value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// A value in `-1..1` that depends only on its two arguments.
pub(crate) fn noise(first: u64, second: u64) -> f32 {
    (mix(mix(first) ^ second.wrapping_add(1)) >> 40) as f32 / (1 << 23) as f32 - 1.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_sine_and_cosine_match_libm() {
        for step in -20_000..20_000 {
            let angle = step as f32 * 0.4567;
            let (sine, cosine) = fast_sin_cos(angle);
            assert!((sine - sin(angle)).abs() < 1e-6, "sine of {angle}");
            assert!((cosine - cos(angle)).abs() < 1e-6, "cosine of {angle}");
        }
        assert_eq!(fast_sin_cos(0.0), (0.0, 1.0));
    }

    #[test]
    fn angles_blend_the_short_way() {
        assert!((lerp_angle(3.0, -3.0, 0.5) - PI).abs() < 1e-5);
        assert!((lerp_angle(0.1, TAU - 0.1, 0.5)).abs() < 1e-5);
    }
}
