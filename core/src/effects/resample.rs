//! Bilinear resampling, a row at a time and at the true ratio of the sizes.

use crate::frame::surface::{ONE_TEXEL, Pixel, blend_pixels, split_linear};

/// For one of `to` samples across `from` texels: the two texels, and the second's weight out of 256.
#[inline(always)]
pub(super) fn taps(index: usize, from: usize, to: usize) -> ([usize; 2], u32) {
    let (first, weight) = split_linear((2 * index as i64 + 1) * from as i64 * ONE_TEXEL / (2 * to as i64));
    ([first, first + 1].map(|texel| texel.clamp(0, from as i64 - 1) as usize), weight)
}

/// Fills `table` with what [`resample_row`] needs to make rows of its length from rows of `from`.
#[inline(always)]
pub(super) fn plan_row(table: &mut [u32], from: usize) {
    let to = table.len();
    for (index, entry) in table.iter_mut().enumerate() {
        let ([first, second], weight) = taps(index, from, to);
        *entry = ((first as u32) << 9) | (u32::from(second > first) << 8) | weight;
    }
}

#[inline(always)]
pub(super) fn resample_row(source: &[Pixel], output: &mut [Pixel], table: &[u32]) {
    // The two exact ratios need no table, so they vectorise. They give what the table would.
    if source.len() == output.len() * 2 {
        for (output, &[left, right]) in output.iter_mut().zip(source.as_chunks::<2>().0) {
            *output = blend_pixels(left, right, 128);
        }
    } else if output.len() == source.len() * 2 {
        let last = output.len() - 1;
        output[0] = source[0];
        output[last] = source[source.len() - 1];
        for ((pair, &left), &right) in output[1..].as_chunks_mut::<2>().0.iter_mut().zip(source).zip(&source[1..]) {
            *pair = [blend_pixels(left, right, 64), blend_pixels(left, right, 192)];
        }
    } else {
        for (output, &entry) in output.iter_mut().zip(table) {
            let first = (entry >> 9) as usize;
            *output = blend_pixels(source[first], source[first + (entry >> 8 & 1) as usize], entry & 255);
        }
    }
}

/// `a` with `weight` out of 256 of `b`.
#[inline(always)]
pub(super) fn blend_bytes(a: u8, b: u8, weight: u16) -> u8 {
    ((u16::from(a) * (256 - weight) + u16::from(b) * weight + 128) >> 8) as u8
}
