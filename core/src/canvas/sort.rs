//! The painter's order.
//!
//! One counting pass groups the items by band. A band is usually in order already; one that is not
//! is radix-sorted. Items that tie stay in the order in which they were gathered.

use super::list::{Band, Item};

/// Below this many items, a comparison sort is quicker.
const RADIX_THRESHOLD: usize = 256;
const MAX_DIGIT_BITS: u32 = 11;

/// An integer that sorts as `y` does.
#[inline]
pub(crate) fn order_of(y: f32) -> u32 {
    let bits: u32 = (y + 0.0).to_bits();
    bits ^ (((bits as i32) >> 31) as u32 | 1 << 31)
}

#[derive(Debug, Default)]
pub(super) struct Sorter {
    /// An item's order above its index.
    keys: Vec<u64>,
    spare: Vec<u64>,
    by_rank: Vec<u32>,
    /// For each band, its group: bands that differ only in their section share one.
    group_of: Vec<u32>,
    /// For each group, where its next key goes, and whether it is sorted by y.
    groups: Vec<(u32, bool)>,
}

impl Sorter {
    /// The sorted keys, whose low 32 bits are indices of items.
    pub fn order(&self) -> &[u64] {
        &self.keys
    }

    pub fn sort(&mut self, items: &[Item], bands: &[Band]) {
        let place = |band: &u32| (bands[*band as usize].rank, bands[*band as usize].layer, bands[*band as usize].z);
        self.by_rank.clear();
        self.by_rank.extend(0..bands.len() as u32);
        self.by_rank.sort_unstable_by_key(place);
        self.group_of.resize(bands.len(), 0);
        self.groups.clear();
        for equals in self.by_rank.chunk_by(|a, b| place(a) == place(b)) {
            equals.iter().for_each(|&band| self.group_of[band as usize] = self.groups.len() as u32);
            self.groups.push((0, bands[equals[0] as usize].y_sorted));
        }

        let (groups, group_of) = (self.groups.as_mut_slice(), self.group_of.as_slice());
        items.iter().for_each(|item| groups[group_of[item.band as usize] as usize].0 += 1);
        let mut total: u32 = 0;
        groups.iter_mut().for_each(|(count, _)| total += std::mem::replace(count, total));
        self.keys.resize(items.len(), 0);
        self.spare.resize(items.len(), 0);
        let keys: &mut [u64] = &mut self.keys;
        for (item, index) in items.iter().zip(0u64..) {
            let next: &mut u32 = &mut groups[group_of[item.band as usize] as usize].0;
            keys[*next as usize] = u64::from(item.order) << 32 | index;
            *next += 1;
        }

        let mut start: usize = 0;
        for &(end, y_sorted) in &*groups {
            let keys: &mut [u64] = &mut keys[std::mem::replace(&mut start, end as usize)..end as usize];
            if !keys.is_sorted() {
                sort_keys(keys, &mut self.spare[..keys.len()]);
            }
            if y_sorted {
                for ties in keys.chunk_by_mut(|a, b| a >> 32 == b >> 32).filter(|ties| ties.len() > 1) {
                    ties.sort_unstable_by_key(|&key| (items[key as u32 as usize].serial, key));
                }
            }
        }
    }
}

/// Sorts keys whose low halves are already ascending.
fn sort_keys(keys: &mut [u64], spare: &mut [u64]) {
    if keys.len() < RADIX_THRESHOLD {
        return keys.sort_unstable();
    }
    let (least, most) = keys
        .iter()
        .fold((u32::MAX, 0), |(least, most), &key| (least.min((key >> 32) as u32), most.max((key >> 32) as u32)));
    let bits: u32 = u32::BITS - (most - least).leading_zeros();
    let passes: u32 = bits.div_ceil(MAX_DIGIT_BITS);
    let digit_bits: u32 = bits.div_ceil(passes.max(1));
    let (mut from, mut to) = (keys, spare);
    for pass in 0..passes {
        let mask: u32 = (1 << digit_bits) - 1;
        let digit =
            |key: u64| (((key >> 32) as u32 - least) >> (pass * digit_bits) & mask) as usize % (1 << MAX_DIGIT_BITS);
        let mut places = [0u32; 1 << MAX_DIGIT_BITS];
        from.iter().for_each(|&key| places[digit(key)] += 1);
        let mut total: u32 = 0;
        places[..=mask as usize].iter_mut().for_each(|count| total += std::mem::replace(count, total));
        for &key in &*from {
            let place: &mut u32 = &mut places[digit(key)];
            to[*place as usize] = key;
            *place += 1;
        }
        std::mem::swap(&mut from, &mut to);
    }
    if passes % 2 == 1 {
        to.copy_from_slice(from);
    }
}
