//! Blend modes: the formulas of the W3C's "Compositing and Blending", rounded as Aseprite rounds them.

use aseprite_loader::binary::blend_mode::BlendMode;

use crate::color::{Color, multiply};

/// `above` at `opacity`, drawn on `below`. All have straight alpha.
pub(super) fn blend(mode: BlendMode, below: Color, above: Color, opacity: u8) -> Color {
    let alpha = multiply(above.a, opacity);
    if alpha == 0 {
        return below;
    }
    let plain = over(below, Color { a: alpha, ..above });
    if mode == BlendMode::Normal || below.a == 0 {
        return plain;
    }
    let [r, g, b] = mix(mode, rgb(below), rgb(above)).map(|channel| channel as u8);
    let mixed = over(below, Color::rgba(r, g, b, alpha));
    // A mode counts only as far as there is something under it to mix with.
    towards(towards(plain, mixed, below.a), mixed, multiply(below.a, alpha))
}

fn over(below: Color, above: Color) -> Color {
    let alpha = above.a + (below.a - multiply(below.a, above.a));
    let share = |from: i32, to: i32| (from + (to - from) * i32::from(above.a) / i32::from(alpha)) as u8;
    per_channel(below, above, alpha, share)
}

fn towards(from: Color, to: Color, amount: u8) -> Color {
    per_channel(from, to, from.a, |from, to| (from + product(to - from, amount.into())) as u8)
}

fn per_channel(first: Color, second: Color, alpha: u8, combine: impl Fn(i32, i32) -> u8) -> Color {
    let first = rgb(first);
    let second = rgb(second);
    Color::rgba(combine(first[0], second[0]), combine(first[1], second[1]), combine(first[2], second[2]), alpha)
}

fn rgb(color: Color) -> [i32; 3] {
    [color.r.into(), color.g.into(), color.b.into()]
}

fn mix(mode: BlendMode, below: [i32; 3], above: [i32; 3]) -> [i32; 3] {
    let unit = |color: [i32; 3]| color.map(|channel| f64::from(channel) / 255.0);
    let (back, front) = (unit(below), unit(above));
    let color = match mode {
        BlendMode::Hue => with_luminosity(with_saturation(front, saturation(back)), luminosity(back)),
        BlendMode::Saturation => with_luminosity(with_saturation(back, saturation(front)), luminosity(back)),
        BlendMode::Color => with_luminosity(front, luminosity(back)),
        BlendMode::Luminosity => with_luminosity(back, luminosity(front)),
        _ => return std::array::from_fn(|index| mix_channel(mode, below[index], above[index])),
    };
    color.map(|channel| ((channel * 255.0) as i32).clamp(0, 255))
}

fn mix_channel(mode: BlendMode, below: i32, above: i32) -> i32 {
    match mode {
        BlendMode::Multiply => product(below, above),
        BlendMode::Screen => below + above - product(below, above),
        BlendMode::Overlay => mix_channel(BlendMode::HardLight, above, below),
        BlendMode::Darken => below.min(above),
        BlendMode::Lighten => below.max(above),
        BlendMode::ColorDodge => quotient(below, 255 - above),
        BlendMode::ColorBurn => 255 - quotient(255 - below, above),
        BlendMode::HardLight if above < 128 => product(below, 2 * above),
        BlendMode::HardLight => mix_channel(BlendMode::Screen, below, 2 * above - 255),
        BlendMode::SoftLight => (soft_light(f64::from(below) / 255.0, f64::from(above) / 255.0) * 255.0 + 0.5) as i32,
        BlendMode::Difference => (below - above).abs(),
        BlendMode::Exclusion => below + above - 2 * product(below, above),
        BlendMode::Addition => (below + above).min(255),
        BlendMode::Subtract => (below - above).max(0),
        BlendMode::Divide => quotient(below, above),
        _ => above,
    }
}

/// `a * b / 255`, rounded, for an `a` of either sign.
fn product(a: i32, b: i32) -> i32 {
    let scaled = a * b + 128;
    (scaled + (scaled >> 8)) >> 8
}

/// `255 * a / b`, rounded, and at most 255.
fn quotient(a: i32, b: i32) -> i32 {
    match a {
        0 => 0,
        _ if a >= b => 255,
        _ => (a * 255 + b / 2) / b,
    }
}

fn soft_light(below: f64, above: f64) -> f64 {
    let lightest = if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
    let reach = if above <= 0.5 { below * (1.0 - below) } else { lightest - below };
    below + (2.0 * above - 1.0) * reach
}

fn luminosity([r, g, b]: [f64; 3]) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn extremes([r, g, b]: [f64; 3]) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

fn saturation(color: [f64; 3]) -> f64 {
    let (low, high) = extremes(color);
    high - low
}

fn with_saturation(color: [f64; 3], wanted: f64) -> [f64; 3] {
    let (low, high) = extremes(color);
    color.map(|channel| if high > low { (channel - low) * wanted / (high - low) } else { 0.0 })
}

fn with_luminosity(color: [f64; 3], wanted: f64) -> [f64; 3] {
    let shift = wanted - luminosity(color);
    let shifted = color.map(|channel| channel + shift);
    let (low, high) = extremes(shifted);
    shifted.map(|channel| match channel - wanted {
        distance if low < 0.0 => wanted + distance * wanted / (wanted - low),
        distance if high > 1.0 => wanted + distance * (1.0 - wanted) / (high - wanted),
        _ => channel,
    })
}
