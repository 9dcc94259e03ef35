//! The painter's order.
//!
//! Quads are filed by band as they are gathered, so sorting by layer and z moves nothing. A band is
//! usually in order already; one that is not is radix-sorted. Quads that tie stay as they were gathered.

use std::ops::Range;

use crate::frame::TextureKey;
use crate::frame::quad::Quad;
use crate::simd::prefetch;

/// Below this many quads, a comparison sort is quicker.
const RADIX_THRESHOLD: usize = 256;
/// Sorted quads are fetched this many early.
const LOOKAHEAD: usize = 24;
const MAX_DIGIT_BITS: u32 = 11;
/// A band's blocks double up to this many quads, so that neither many bands nor large ones waste room.
const LARGEST_BLOCK: u32 = 512;

/// An integer that sorts as `y` does.
#[inline]
pub(crate) fn order_of(y: f32) -> u32 {
    // Only the bits in which the keys differ need a pass.
    let bits = (y + 0.0).to_bits();
    bits ^ (((bits as i32) >> 31) as u32 | 1 << 31)
}

/// What a quad is drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Look {
    pub state: u32,
    pub texture: TextureKey,
}

/// What is known of a quad within its band.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tag {
    /// Its order above its serial.
    pub place: u64,
    pub look: Look,
}

/// Neighbouring slots that belong to one band.
#[derive(Clone, Debug)]
struct Block {
    slots: Range<u32>,
    next: Option<u32>,
}

/// The blocks of one band.
#[derive(Clone, Debug)]
struct Chain {
    /// What is left of the last block.
    free: Range<u32>,
    /// The first and the last.
    blocks: Option<(u32, u32)>,
}

/// The quads of a frame, filed by band. All bands share one store, which is kept between frames.
#[derive(Debug, Default)]
pub(crate) struct Bins {
    quads: Vec<Quad>,
    tags: Vec<Tag>,
    blocks: Vec<Block>,
    chains: Vec<Chain>,
    /// A quad's order above its slot.
    keys: Vec<u64>,
    spare: Vec<u64>,
}

impl Bins {
    pub fn clear(&mut self) {
        self.blocks.clear();
        self.chains.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn band_is_empty(&self, band: u32) -> bool {
        self.chains[band as usize].blocks.is_none()
    }

    pub fn add_band(&mut self) {
        self.chains.push(Chain { free: 0..0, blocks: None });
    }

    #[inline(always)]
    pub(super) fn push(&mut self, band: u32, tag: Tag, quad: Quad) {
        let slot = match self.chains[band as usize].free.next() {
            Some(slot) => slot,
            None => self.add_block(band),
        };
        self.tags[slot as usize] = tag;
        self.quads[slot as usize] = quad;
    }

    /// Takes the first slot of the new block.
    #[cold]
    fn add_block(&mut self, band: u32) -> u32 {
        let chain = &mut self.chains[band as usize];
        let index = self.blocks.len() as u32;
        let start = self.blocks.last().map_or(0, |block| block.slots.end);
        let (first, length) = chain.blocks.map_or((index, 1), |(first, last)| {
            let full = &mut self.blocks[last as usize];
            full.next = Some(index);
            (first, (full.slots.len() as u32 * 2).min(LARGEST_BLOCK))
        });
        let end = start + length;
        *chain = Chain { free: start + 1..end, blocks: Some((first, index)) };
        self.blocks.push(Block { slots: start..end, next: None });
        if self.quads.len() < end as usize {
            self.quads.resize(end as usize, Quad::default());
            self.tags.resize(end as usize, Tag { place: 0, look: Look { state: 0, texture: TextureKey::NONE } });
        }
        start
    }

    /// Appends the quads of `bands` to `output`, sorted as one. `visit` gets the index in `output` of the
    /// first, and of each later one that may differ in its look from the one before.
    pub(super) fn append_sorted(&mut self, bands: &[u32], output: &mut Vec<Quad>, mut visit: impl FnMut(u32, Look)) {
        let Self { quads, tags, blocks, chains, keys, spare } = self;
        let filled = || bands.iter().flat_map(|&band| chains[band as usize].filled(blocks));
        let Some(first) = filled().next().map(|slots| tags[slots.start]) else { return };
        // One pass finds the two common cases: already in order, and all drawn alike.
        let mut ordered = true;
        let mut uniform = true;
        let mut last = 0;
        for slots in filled() {
            for tag in &tags[slots] {
                ordered &= std::mem::replace(&mut last, tag.place) <= tag.place;
                uniform &= (tag.look.state == first.look.state) & (tag.look.texture == first.look.texture);
            }
        }
        let start = output.len() as u32;
        if ordered {
            filled().for_each(|slots| output.extend_from_slice(&quads[slots]));
        } else {
            // Small keys are sorted in place of the quads, which then move only once.
            keys.clear();
            for slots in filled() {
                keys.extend(
                    tags[slots.clone()].iter().zip(slots).map(|(tag, slot)| tag.place >> 32 << 32 | slot as u64),
                );
            }
            sort_keys(keys, spare);
            break_ties(keys, tags);
            output.extend(keys.iter().enumerate().map(|(index, &key)| {
                prefetch(quads, keys.get(index + LOOKAHEAD).map_or(0, |&later| later as u32 as usize));
                quads[key as u32 as usize]
            }));
        }
        match (uniform, ordered) {
            (true, _) => visit(start, first.look),
            (_, true) => filled().flatten().zip(start..).for_each(|(slot, index)| visit(index, tags[slot].look)),
            _ => keys.iter().zip(start..).for_each(|(&key, index)| visit(index, tags[key as u32 as usize].look)),
        }
    }
}

impl Chain {
    fn filled(&self, blocks: &[Block]) -> impl Iterator<Item = Range<usize>> {
        let first = self.blocks.map(|(first, _)| &blocks[first as usize]);
        std::iter::successors(first, |block| Some(&blocks[block.next? as usize])).map(|block| {
            let end = if block.next.is_some() { block.slots.end } else { self.free.start };
            block.slots.start as usize..end as usize
        })
    }
}

/// Puts each run of equal orders in the order of its serials.
fn break_ties(keys: &mut [u64], tags: &[Tag]) {
    let mut rest = keys;
    while let Some(start) = rest.array_windows().position(|[a, b]| (a ^ b) >> 32 == 0) {
        let length: usize = rest[start..].iter().take_while(|&key| (key ^ rest[start]) >> 32 == 0).count();
        let (done, later) = rest.split_at_mut(start + length);
        done[start..].sort_unstable_by_key(|&key| (tags[key as u32 as usize].place, key));
        rest = later;
    }
}

/// Sorts keys by their high halves. Where those tie, low halves that were rising stay so.
pub(crate) fn sort_keys(keys: &mut Vec<u64>, spare: &mut Vec<u64>) {
    if keys.len() < RADIX_THRESHOLD {
        return keys.sort_unstable();
    }
    let (least, most) = keys
        .iter()
        .fold((u32::MAX, 0), |(least, most), &key| (least.min((key >> 32) as u32), most.max((key >> 32) as u32)));
    let bits = u32::BITS - (most - least).leading_zeros();
    spare.resize(keys.len(), 0);
    match bits.div_ceil(MAX_DIGIT_BITS) {
        0 => {}
        1 => radix_sort::<1>(keys, spare, least, bits),
        2 => radix_sort::<2>(keys, spare, least, bits),
        _ => radix_sort::<3>(keys, spare, least, bits),
    }
}

/// The keys' high halves, less `least`, fit in `bits`.
fn radix_sort<const PASSES: usize>(keys: &mut Vec<u64>, spare: &mut Vec<u64>, least: u32, bits: u32) {
    const DIGITS: usize = 1 << MAX_DIGIT_BITS;
    let digit_bits = if PASSES == 3 { MAX_DIGIT_BITS } else { bits.div_ceil(PASSES as u32) };
    let mask: usize = ((1 << digit_bits) - 1) % DIGITS;
    let digit = |key: u64, pass: usize| (((key >> 32) as u32 - least) >> (pass as u32 * digit_bits)) as usize & mask;
    // One reading of the keys counts the digits of every pass.
    let mut places = [[0u32; DIGITS]; PASSES];
    for &key in &*keys {
        (0..PASSES).for_each(|pass| places[pass][digit(key, pass)] += 1);
    }
    for (pass, places) in places.iter_mut().enumerate() {
        // Each count becomes the place of the first key with that digit.
        let mut total: u32 = 0;
        places[..=mask].iter_mut().for_each(|count| total += std::mem::replace(count, total));
        let sorted: &mut [u64] = spare;
        for &key in &*keys {
            let place = &mut places[digit(key, pass)];
            sorted[*place as usize] = key;
            *place += 1;
        }
        std::mem::swap(keys, spare);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    #[test]
    fn a_band_comes_out_as_a_stable_sort_would_leave_it() {
        let mut bins = Bins::default();
        let mut rng = Rng::new(1);
        for (count, order_mask) in [(0, 0), (40, 7), (5000, 0), (5000, 0xff), (5000, 0xf_ffff), (5000, u32::MAX)] {
            bins.clear();
            let mut expected: [Vec<(u64, u32)>; 3] = Default::default();
            expected.iter().for_each(|_| bins.add_band());
            for number in 0..count {
                let band = rng.bits() % 3;
                // The first band is gathered in order.
                let place = u64::from(rng.bits() & order_mask) << 32 | u64::from(rng.bits() % 4);
                let place = if band == 0 { number.into() } else { place };
                let tag = Tag { place, look: Look { state: number, texture: TextureKey::NONE } };
                bins.push(band, tag, Quad { tint: number.to_le_bytes(), ..Quad::default() });
                expected[band as usize].push((place, number));
            }
            for (expected, band) in expected.iter_mut().zip(0..) {
                let mut quads: Vec<Quad> = Vec::new();
                let mut states: Vec<u32> = Vec::new();
                bins.append_sorted(&[band], &mut quads, |_, look| states.push(look.state));
                expected.sort_by_key(|&(place, _)| place);
                assert!(expected.iter().map(|&(_, number)| number).eq(states.iter().copied()));
                assert!(quads.iter().map(|quad| u32::from_le_bytes(quad.tint)).eq(states));
            }
        }
    }
}
