//! The size and colour of each particle over its life.

use super::column::Column;

/// A column for each number, so that many particles are shaded at once.
#[derive(Clone, Debug, Default)]
pub(super) struct Looks {
    per_lifetime: Vec<f32>,
    /// At the start and at the end.
    sizes: [Vec<f32>; 2],
    /// Premultiplied, at the start and at the end.
    tints: [Vec<u32>; 2],
}

impl Looks {
    pub fn for_each_column(&mut self, mut visit: impl FnMut(&mut dyn Column)) {
        visit(&mut self.per_lifetime);
        self.sizes.iter_mut().for_each(|column| visit(column));
        self.tints.iter_mut().for_each(|column| visit(column));
    }

    pub fn push(&mut self, lifetime: f32, sizes: [f32; 2], tints: [[u8; 4]; 2]) {
        self.per_lifetime.push(1.0 / lifetime);
        self.sizes.iter_mut().zip(sizes).for_each(|(column, size)| column.push(size));
        self.tints.iter_mut().zip(tints).for_each(|(column, tint)| column.push(u32::from_le_bytes(tint)));
    }

    pub fn hide(&mut self, row: usize) {
        self.sizes.iter_mut().for_each(|column| column[row] = 0.0);
    }

    pub fn is_additive(&self, row: usize) -> bool {
        self.tints.iter().all(|column| column[row] >> 24 == 0)
    }

    /// Writes the sizes and tints of the rows from `first` on, which have `remaining` plus `lag` seconds left.
    #[inline(always)]
    pub fn shade(&self, first: usize, remaining: &[f32], lag: f32, sizes: &mut [f32], tints: &mut [u32]) {
        // Adding this leaves a small number's nearest integer in the low bits of the sum.
        const ROUNDER: f32 = 8_388_608.0;
        const EVEN: u32 = 0x00ff_00ff;
        let count = remaining.len();
        let (sizes, tints) = (&mut sizes[..count], &mut tints[..count]);
        let per_lifetime = &self.per_lifetime[first..][..count];
        let (start_sizes, end_sizes) = (&self.sizes[0][first..][..count], &self.sizes[1][first..][..count]);
        let (start_tints, end_tints) = (&self.tints[0][first..][..count], &self.tints[1][first..][..count]);
        for row in 0..count {
            let life = (remaining[row] + lag) * per_lifetime[row];
            let life = if life < 1.0 { life } else { 1.0 };
            // The blend from start to end and the fade are one weighted sum, out of 256.
            let weight = |share: f32| (share * 256.0 + ROUNDER).to_bits() & 0x1ff;
            let of_start = weight(life * life);
            let of_end: u32 = weight(life).wrapping_sub(of_start);
            let lanes = |start: u32, end: u32| {
                ((start & EVEN) * of_start).wrapping_add((end & EVEN).wrapping_mul(of_end)).wrapping_add(0x0080_0080)
            };
            let (start, end) = (start_tints[row], end_tints[row]);
            tints[row] = (lanes(start, end) >> 8 & EVEN) | (lanes(start >> 8, end >> 8) & !EVEN);
            sizes[row] = end_sizes[row] + (start_sizes[row] - end_sizes[row]) * life;
        }
    }
}
