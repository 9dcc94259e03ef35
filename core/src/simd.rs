//! Vector instructions, chosen at run time. Every path gives the same bytes.
#![allow(unsafe_code)]

/// Proof that the processor has AVX2.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

/// Runs `kernel` compiled for the widest vectors that this processor has.
///
/// Only what is inlined into it benefits, so mark the closure and its callees `#[inline(always)]`.
#[inline(always)]
pub(crate) fn vectorised<R>(kernel: impl FnOnce(Option<Avx2>) -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && !forced_portable() {
        #[target_feature(enable = "avx2")]
        fn with_avx2<R>(kernel: impl FnOnce(Option<Avx2>) -> R) -> R {
            kernel(Some(Avx2(())))
        }
        // SAFETY: the processor has AVX2.
        return unsafe { with_avx2(kernel) };
    }
    kernel(None)
}

#[cfg(test)]
thread_local! {
    /// Lets a test compare the portable path with the vector one.
    pub(crate) static FORCE_PORTABLE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

#[cfg(target_arch = "x86_64")]
fn forced_portable() -> bool {
    cfg_select! {
        test => FORCE_PORTABLE.get(),
        _ => false,
    }
}

/// Starts to fetch `items[index]` into the cache, for a loop that will need it soon. Any index is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    prefetch_start(items, index);
    // An item that is no larger than its alignment lies in one line of the cache.
    if size_of::<T>() > align_of::<T>() {
        prefetch_byte(items.as_ptr().wrapping_add(index + 1).cast::<i8>().wrapping_sub(1));
    }
}

/// Only the item's first byte, which is enough in a loop that goes through all the items.
#[inline(always)]
pub(crate) fn prefetch_start<T>(items: &[T], index: usize) {
    prefetch_byte(items.as_ptr().wrapping_add(index).cast());
}

#[inline(always)]
fn prefetch_byte(_byte: *const i8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_byte);
    }
}

/// Premultiplied `source` over `target`.
#[inline(always)]
fn over(source: u32, target: u32) -> u32 {
    const EVEN: u32 = 0x00ff_00ff;
    let keep: u32 = 255 - (source >> 24);
    let lanes = |source: u32, target: u32| {
        let product = (target & EVEN) * keep + 0x0080_0080;
        let sum: u32 = (source & EVEN) + (((product + ((product >> 8) & EVEN)) >> 8) & EVEN);
        (sum | (((sum >> 8) & EVEN) * 255)) & EVEN
    };
    lanes(source, target) | (lanes(source >> 8, target >> 8) << 8)
}

/// Blends a row of premultiplied pixels over another of the same length.
#[inline(always)]
pub(crate) fn blend_row(avx2: Option<Avx2>, source: &[u32], target: &mut [u32]) {
    // No closure here: one that is not inlined would lose AVX2, and call a function for each instruction.
    let done = if let Some(avx2) = avx2 { avx2.blend_eights(source, target) } else { 0 };
    for (target, &source) in target[done..].iter_mut().zip(&source[done..]) {
        *target = over(source, *target);
    }
}

/// How many pixels one instruction takes. A row that is padded to a multiple of this has no slow end.
pub(crate) const LANES: usize = 8;

/// Blends a block of pixels over another. Each comes with the distance between its rows.
#[inline(always)]
pub(crate) fn blend_block(
    avx2: Option<Avx2>,
    (source, source_stride): (&[u32], usize),
    (target, target_stride): (&mut [u32], usize),
    width: usize,
    height: usize,
) {
    // With a constant width, a row is a few instructions and no loop.
    macro_rules! rows {
        ($width:expr) => {
            for row in 0..height {
                blend_row(avx2, &source[row * source_stride..][..$width], &mut target[row * target_stride..][..$width]);
            }
        };
    }
    match width {
        8 => rows!(8),
        16 => rows!(16),
        32 => rows!(32),
        _ => rows!(width),
    }
}

impl Avx2 {
    /// Fills the first `width` of `row` with the nearest texels along a line, and the rest with nothing. `texels` has
    /// `stride` in each row, and coordinates are clamped to `last`. They have `BITS` of fraction, which is at most 24.
    ///
    /// Returns false, and does nothing, if the line is too far out or too quick for 32 bits.
    #[inline(always)]
    pub fn gather<const BITS: i32>(
        self,
        (texels, stride, last): (&[u32], usize, [i64; 2]),
        (mut at, step): ([i64; 2], [i64; 2]),
        row: &mut [[u32; LANES]],
        width: usize,
    ) -> bool {
        let is_small = (at[0].abs() | at[1].abs()) < 1 << 48 && (step[0].abs() | step[1].abs()) < 1 << 27;
        let end = last[1] * stride as i64 + last[0];
        if !is_small || last[0] | last[1] < 0 || end >= texels.len().min(i32::MAX as usize) as i64 {
            return false;
        }
        cfg_select! {
            target_arch = "x86_64" => {
                use std::arch::x86_64::*;
                // SAFETY: `self` proves AVX2. Each index is clamped to at most `end`, which is inside `texels`, and each
                // store is of one array of 32 bytes.
                unsafe {
                    let lanes = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
                    macro_rules! along {
                        ($axis:literal) => {{
                            let fraction = _mm256_set1_epi32((at[$axis] & ((1 << BITS) - 1)) as i32);
                            let way = _mm256_add_epi32(fraction, _mm256_mullo_epi32(lanes, _mm256_set1_epi32(step[$axis] as i32)));
                            let texel = _mm256_add_epi32(_mm256_srai_epi32::<BITS>(way), _mm256_set1_epi32((at[$axis] >> BITS) as i32));
                            at[$axis] += step[$axis] * LANES as i64;
                            _mm256_min_epi32(_mm256_max_epi32(texel, _mm256_setzero_si256()), _mm256_set1_epi32(last[$axis] as i32))
                        }};
                    }
                    for (index, pixels) in row.iter_mut().enumerate() {
                        let place = _mm256_add_epi32(along!(0), _mm256_mullo_epi32(along!(1), _mm256_set1_epi32(stride as i32)));
                        let wanted = _mm256_cmpgt_epi32(_mm256_set1_epi32((width - index * LANES) as i32), lanes);
                        let found = _mm256_i32gather_epi32::<4>(texels.as_ptr().cast(), place);
                        _mm256_storeu_si256(pixels.as_mut_ptr().cast(), _mm256_and_si256(found, wanted));
                    }
                }
                true
            }
            _ => {
                let _ = (&mut at, row, width);
                false
            }
        }
    }

    /// Returns how many pixels it has blended.
    #[inline(always)]
    fn blend_eights(self, source: &[u32], target: &mut [u32]) -> usize {
        cfg_select! {
            target_arch = "x86_64" => {
                use std::arch::x86_64::*;
                let (sources, targets) = (source.as_chunks::<8>().0, target.as_chunks_mut::<8>().0);
                for (source, target) in sources.iter().zip(targets) {
                    // SAFETY: `self` proves AVX2, and each load and store is of one array of 32 bytes.
                    unsafe {
                        let source = _mm256_loadu_si256(source.as_ptr().cast());
                        let at = target.as_mut_ptr().cast();
                        let target = _mm256_loadu_si256(at);
                        // Each pixel's 255 - alpha, in both of its 16-bit halves.
                        let keep = _mm256_srli_epi32::<24>(_mm256_xor_si256(source, _mm256_set1_epi8(-1)));
                        let keep = _mm256_or_si256(keep, _mm256_slli_epi32::<16>(keep));
                        let (half, by_255) = (_mm256_set1_epi16(128), _mm256_set1_epi16(257));
                        let even = _mm256_mullo_epi16(_mm256_and_si256(target, _mm256_set1_epi16(255)), keep);
                        let odd = _mm256_mullo_epi16(_mm256_srli_epi16::<8>(target), keep);
                        let even = _mm256_mulhi_epu16(_mm256_add_epi16(even, half), by_255);
                        let odd = _mm256_mulhi_epu16(_mm256_add_epi16(odd, half), by_255);
                        let kept = _mm256_or_si256(even, _mm256_slli_epi16::<8>(odd));
                        _mm256_storeu_si256(at, _mm256_adds_epu8(source, kept));
                    }
                }
                sources.len() * 8
            }
            _ => {
                let _ = (source, target);
                0
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::color::multiply;

    #[test]
    fn both_blends_round_to_nearest_and_saturate() {
        let mut rng = crate::Rng::new(1);
        let [source, target]: [Vec<u32>; 2] = [(); 2].map(|()| (0..20_003).map(|_| rng.bits()).collect());
        let expected = source.iter().zip(&target).map(|(source, target)| {
            let (source, target) = (source.to_le_bytes(), target.to_le_bytes());
            u32::from_le_bytes(std::array::from_fn(|i| source[i].saturating_add(multiply(target[i], 255 - source[3]))))
        });
        let mut portable = target.clone();
        let mut vector = target.clone();
        blend_row(None, &source, &mut portable);
        vectorised(|avx2| blend_row(avx2, &source, &mut vector));
        assert!(expected.eq(portable.iter().copied()));
        assert!(portable == vector);
    }
}
