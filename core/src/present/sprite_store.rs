//! The quads of a world's plain sprites, kept in the order in which they are drawn.
//!
//! They are one list, so that a frame can borrow it. Each layer and z has a stretch of it, with some room to grow.
//! The store only gives each sprite its place, and keeps the other places blank. Every frame writes the quads.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::frame::quad::Quad;
use crate::frame::{Lent, TextureKey};
use crate::simd::prefetch;
use crate::view::Layer;

/// A bucket closes its gaps when more than one entry in this many is one. It gets room for as many more to grow by.
const ENTRIES_PER_GAP: usize = 16;
/// The store starts again when its empty buckets outnumber the others by this many.
const SPARE_BUCKETS: usize = 1024;
/// The table of an entry that is a gap.
const GONE: u32 = u32::MAX;

/// What is known of a sprite beside its quad.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tag {
    /// [`TextureKey::NONE`] if nothing is drawn. The quad then has no source and no area.
    pub texture: TextureKey,
    pub serial: u32,
    pub table: u32,
    pub row: u32,
}

const GAP: Tag = Tag { texture: TextureKey::NONE, serial: 0, table: GONE, row: 0 };

/// Where a sprite's entry is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    bucket: u32,
    /// Among all the entries.
    pub index: u32,
    /// As in its tag, which is far away in memory.
    texture: TextureKey,
}

impl Slot {
    pub const NONE: Self = Self { bucket: u32::MAX, index: 0, texture: TextureKey::NONE };
}

/// The sprites of one layer and z, by serial.
#[derive(Debug)]
pub(super) struct ZBucket {
    pub place: (Layer, i32),
    pub start: usize,
    /// How many entries it has, with the gaps, and how many it has room for. The rest of the room is blank.
    pub len: usize,
    pub room: usize,
    /// The texture of its sprites, unless they may have several.
    pub texture: Option<TextureKey>,
    gaps: usize,
    /// Those that wait for [`SpriteStore::tidy`] to give them their indices.
    arrivals: Vec<Tag>,
}

impl ZBucket {
    fn note_texture(&mut self, texture: TextureKey) {
        if self.texture != Some(texture) && texture != TextureKey::NONE {
            self.texture = self.texture.filter(|&known| known == TextureKey::NONE).and(Some(texture));
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct SpriteStore {
    /// Empty while it is lent.
    pub quads: Vec<Quad>,
    pub tags: Vec<Tag>,
    /// They are never removed or moved, since slots point at them.
    pub buckets: Vec<ZBucket>,
    /// The buckets from back to front.
    pub order: Vec<u32>,
    bucket_of_place: FxHashMap<(Layer, i32), u32>,
    lent: Arc<Vec<Quad>>,
    spare_tags: Vec<Tag>,
}

impl SpriteStore {
    pub fn is_mostly_empty_buckets(&self) -> bool {
        let empty = self.buckets.iter().filter(|bucket| bucket.len == 0).count();
        empty > self.buckets.len() - empty + SPARE_BUCKETS
    }

    /// Swaps the quads between where they are written and where they are lent.
    pub fn hand_over(&mut self) {
        std::mem::swap(&mut self.quads, Arc::make_mut(&mut self.lent));
    }

    pub fn lent_quads(&self) -> &[Quad] {
        &self.lent
    }

    pub fn lend(&self) -> Lent {
        Lent { quads: Arc::clone(&self.lent), lasting: None }
    }

    /// Whether a sprite's entry is still right for it.
    #[inline(always)]
    pub fn suits(&self, slot: &Slot, place: (Layer, i32), texture: TextureKey) -> bool {
        slot.texture == texture && self.buckets.get(slot.bucket as usize).is_some_and(|bucket| bucket.place == place)
    }

    /// Writes the entry of the sprite that had `old`, in the bucket where it now belongs.
    #[inline(never)]
    pub fn file(&mut self, old: Slot, place: (Layer, i32), tag: Tag) -> Slot {
        let number = *self.bucket_of_place.entry(place).or_insert_with(|| {
            let texture = Some(TextureKey::NONE);
            self.buckets.push(ZBucket { place, start: 0, len: 0, room: 0, texture, gaps: 0, arrivals: Vec::new() });
            self.buckets.len() as u32 - 1
        });
        let bucket = &mut self.buckets[number as usize];
        bucket.note_texture(tag.texture);
        // With the same layer and z, the sprite keeps its place in the order.
        if old.bucket == number {
            self.tags[old.index as usize] = tag;
            return Slot { texture: tag.texture, ..old };
        }
        bucket.arrivals.push(tag);
        self.remove(old);
        Slot { bucket: number, index: 0, texture: tag.texture }
    }

    pub fn prefetch(&self, slot: Slot) {
        prefetch(&self.tags, slot.index as usize);
        prefetch(&self.quads, slot.index as usize);
    }

    /// Leaves a gap. Closing it now would move every later entry, and the slot of each.
    pub fn remove(&mut self, slot: Slot) {
        let Some(bucket) = self.buckets.get_mut(slot.bucket as usize) else { return };
        let index = slot.index as usize;
        bucket.gaps += 1;
        self.quads[index] = Quad::default();
        self.tags[index] = Tag { serial: self.tags[index].serial, ..GAP };
    }

    /// Puts the arrivals in their places, and closes gaps where there are many. `moved` is told each entry's new index.
    pub fn tidy(&mut self, mut moved: impl FnMut(&Tag, u32)) {
        if self.order.len() < self.buckets.len() {
            self.order.extend(self.order.len() as u32..self.buckets.len() as u32);
            self.order.sort_unstable_by_key(|&bucket| self.buckets[bucket as usize].place);
        }
        let is_full = |bucket: &ZBucket| bucket.len + bucket.arrivals.len() > bucket.room;
        for bucket in &mut self.buckets {
            if bucket.gaps * ENTRIES_PER_GAP > bucket.len || (bucket.gaps > 0 && is_full(bucket)) {
                close_gaps(bucket, &mut self.quads[bucket.start..], &mut self.tags[bucket.start..], &mut moved);
            }
        }
        let needed: usize = self.buckets.iter().map(|bucket| bucket.len + bucket.arrivals.len()).sum();
        // Without the second, a crowd that passes through many z values would leave room for itself at each.
        let is_roomy = self.quads.len() > 2 * needed + 8 * self.buckets.len();
        if self.buckets.iter().any(is_full) || is_roomy {
            self.share_out_room(&mut moved);
        }
        for bucket in self.buckets.iter_mut().filter(|bucket| !bucket.arrivals.is_empty()) {
            merge_arrivals(bucket, &mut self.quads[bucket.start..], &mut self.tags[bucket.start..], &mut moved);
        }
    }

    fn share_out_room(&mut self, moved: &mut impl FnMut(&Tag, u32)) {
        let tags = &mut self.spare_tags;
        tags.clear();
        for &number in &self.order {
            let bucket = &mut self.buckets[number as usize];
            let needed = bucket.len + bucket.arrivals.len();
            let old = bucket.start..bucket.start + bucket.len;
            bucket.start = tags.len();
            // A bucket gets room to spare only once it has had to grow, since blank quads are drawn too.
            let grows = bucket.room != 0 && bucket.room != needed;
            bucket.room = if grows { needed + needed / ENTRIES_PER_GAP + 4 } else { needed };
            tags.extend_from_slice(&self.tags[old]);
            tags.resize(bucket.start + bucket.room, GAP);
        }
        tags.iter().zip(0..).filter(|(tag, _)| tag.table != GONE).for_each(|(tag, index)| moved(tag, index));
        self.quads.clear();
        self.quads.resize(tags.len(), Quad::default());
        std::mem::swap(&mut self.tags, tags);
    }
}

fn close_gaps(bucket: &mut ZBucket, quads: &mut [Quad], tags: &mut [Tag], moved: &mut impl FnMut(&Tag, u32)) {
    let mut kept = 0;
    for index in 0..bucket.len {
        if tags[index].table != GONE {
            tags[kept] = tags[index];
            moved(&tags[kept], (bucket.start + kept) as u32);
            kept += 1;
        }
    }
    quads[kept..bucket.len].fill(Quad::default());
    tags[kept..bucket.len].fill(GAP);
    bucket.len = kept;
    bucket.gaps = 0;
}

/// From the back, so that a new sprite, which has the highest serial, moves no other.
fn merge_arrivals(bucket: &mut ZBucket, quads: &mut [Quad], tags: &mut [Tag], moved: &mut impl FnMut(&Tag, u32)) {
    let mut old = bucket.len;
    bucket.len += bucket.arrivals.len();
    bucket.arrivals.sort_unstable_by_key(|tag| tag.serial);
    while let Some(&arrival) = bucket.arrivals.last() {
        let index = old + bucket.arrivals.len() - 1;
        if old > 0 && tags[old - 1].serial > arrival.serial {
            old -= 1;
            tags[index] = tags[old];
        } else {
            bucket.arrivals.pop();
            tags[index] = arrival;
        }
        match tags[index].table {
            GONE => quads[index] = Quad::default(),
            _ => moved(&tags[index], (bucket.start + index) as u32),
        }
    }
    bucket.arrivals.shrink_to(bucket.len / 4 + 64);
}
