//! The plain sprites of a world, kept between frames in the order in which they are drawn.
//!
//! Most sprites only move. So each is looked up in the atlas and placed by layer, z and spawn order once, and
//! again only when change tracking says that its `Sprite` was written. A frame then sorts nothing.

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::hidden::Hidden;
use super::history::for_each_difference;
use super::poses::Pose;
use crate::canvas::atlas::Edition;
use crate::canvas::quad_writer::QuadWriter;
use crate::canvas::sprite::{NineSlice, Sprite};
use crate::color::Color;
use crate::ecs::entity::Entity;
use crate::ecs::links::Parent;
use crate::ecs::table::Table;
use crate::ecs::watch::Watch;
use crate::ecs::world::World;
use crate::effects::material::Material;
use crate::frame::TextureKey;
use crate::light::{Glow, Unlit};
use crate::math::transform::Transform;
use crate::view::Layer;

/// A bucket closes its gaps when more than one entry in this many is one.
const ENTRIES_PER_GAP: usize = 16;
/// The order starts again when its empty buckets outnumber the others by this many.
const SPARE_BUCKETS: usize = 1024;
/// The table of an entry that is a gap.
const GONE: u32 = u32::MAX;

/// One sprite, all but its transform.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Entry {
    /// As [`Sprite::frame`] gives them.
    pub size: Vec2,
    pub origin: Vec2,
    pub source: [u16; 4],
    pub tint: [u8; 4],
    pub flash: Color,
    /// [`TextureKey::NONE`] if nothing is drawn.
    pub texture: TextureKey,
    pub serial: u32,
    pub table: u32,
    pub row: u32,
}

/// The sprites of one layer and z, by serial.
#[derive(Debug)]
pub(super) struct ZBucket {
    pub place: (Layer, i32),
    pub entries: Vec<Entry>,
    gaps: usize,
    /// Where the entries stop being in order, if they do.
    unsorted_from: Option<usize>,
}

/// Where a sprite's entry is.
#[derive(Clone, Copy, Debug)]
struct Slot {
    bucket: u32,
    index: u32,
}

impl Slot {
    const NONE: Self = Self { bucket: u32::MAX, index: 0 };
}

/// What is kept for each row of one table.
#[derive(Debug, Default)]
pub(super) struct Rows {
    entities: Vec<Entity>,
    slots: Vec<Slot>,
    pub poses: Vec<Pose>,
    /// Whether any of its sprites has had a blend that needs a program. Those have blank entries.
    pub has_blends: bool,
}

#[derive(Debug, Default)]
pub(super) struct SpriteOrder {
    pub(super) tables: Vec<Rows>,
    pub(super) buckets: Vec<ZBucket>,
    /// The buckets from back to front.
    pub(super) order: Vec<u32>,
    bucket_of_place: FxHashMap<(Layer, i32), u32>,
    /// The sprites that have left their rows, until they turn up in others.
    displaced: FxHashMap<Entity, Slot>,
    arrivals: Vec<(usize, usize)>,
    watch: Watch,
    edition: Edition,
}

/// A table's sprites, if they are plain: shown, with a transform, and with no parent, nine-slice or styling.
pub(super) fn plain_sprites(table: &Table) -> Option<&[Sprite]> {
    let special = table.has::<Parent>() || table.has::<NineSlice>() || is_styled(table);
    table.values().filter(|_| table.has::<Transform>() && !table.has::<Hidden>() && !special)
}

pub(super) fn is_styled(table: &Table) -> bool {
    table.has::<Material>() || table.has::<Unlit>() || table.has::<Glow>()
}

impl SpriteOrder {
    /// Brings the entries up to date with the world and the atlas.
    pub(super) fn update(&mut self, world: &World, writer: &mut QuadWriter) {
        let since = self.watch.look(world);
        let empty = self.buckets.iter().filter(|bucket| bucket.entries.is_empty()).count();
        // After a rewind, what was kept says nothing of this world. Starting again also sheds empty buckets.
        if since.is_none() || empty > self.buckets.len() - empty + SPARE_BUCKETS {
            *self = Self { watch: std::mem::take(&mut self.watch), ..Self::default() };
        }
        // Entries hold places in the atlas, so a new atlas outdates all of them.
        let repacked = self.edition.renew(&writer.atlas.edition);

        // The ECS moves rows without telling anyone, so first find out whose row has changed.
        self.tables.resize_with(world.tables().len(), Rows::default);
        let plain = || world.tables().iter().enumerate().filter(|(_, table)| plain_sprites(table).is_some());
        plain().for_each(|(index, table)| self.match_rows(index, table.entities()));
        self.follow_moves(world, writer);
        // Only now does each row know its entry, and can a written `Sprite` be copied to the right one.
        for (index, table) in plain() {
            let sprites = table.values::<Sprite>().unwrap_or_default();
            let serials = table.serials();
            let rewrite = |row: usize| self.write_entry(index, row, &sprites[row], serials[row], writer);
            match since.filter(|_| !repacked) {
                Some(since) => table.for_each_changed::<Sprite>(since, rewrite),
                None => (0..sprites.len()).for_each(rewrite),
            }
        }

        // Sorting waits until here, so that it is done once for all of a frame's changes.
        self.buckets.iter_mut().for_each(|bucket| bucket.tidy(&mut self.tables));
        // Buckets are never removed or moved, since slots point at them. Only this list of them is sorted.
        if self.order.len() < self.buckets.len() {
            self.order.extend(self.order.len() as u32..self.buckets.len() as u32);
            self.order.sort_unstable_by_key(|&bucket| self.buckets[bucket as usize].place);
        }
    }

    /// Notes who has left a row of a table, and who has arrived in one.
    fn match_rows(&mut self, table: usize, now: &[Entity]) {
        let Rows { entities, slots, .. } = &mut self.tables[table];
        let kept = now.len().min(entities.len());
        // Rows past the table's new end were despawned, or swapped into an earlier row.
        self.displaced.extend(entities.drain(kept..).zip(slots.drain(kept..)));
        for_each_difference(entities, now, |row, before| {
            self.displaced.insert(before, slots[row]);
            self.arrivals.push((table, row));
        });
        entities.extend_from_slice(&now[kept..]);
        slots.resize(now.len(), Slot::NONE);
        self.arrivals.extend((kept..now.len()).map(|row| (table, row)));
    }

    /// Gives each arrival its old entry or a new one, and leaves a gap for whoever has gone.
    fn follow_moves(&mut self, world: &World, writer: &mut QuadWriter) {
        let mut arrivals = std::mem::take(&mut self.arrivals);
        for (index, row) in arrivals.drain(..) {
            let table = &world.tables()[index];
            self.tables[index].slots[row] = self.displaced.remove(&table.entities()[row]).unwrap_or(Slot::NONE);
            self.write_entry(
                index,
                row,
                &table.values::<Sprite>().unwrap_or_default()[row],
                table.serials()[row],
                writer,
            );
        }
        self.arrivals = arrivals;
        // Whoever has turned up in no row is gone, or is no longer a plain sprite.
        if !self.displaced.is_empty() {
            self.displaced.drain().for_each(|(_, slot)| self.buckets[slot.bucket as usize].remove(slot.index));
        }
    }

    /// Writes the entry of one row, in the bucket where it now belongs.
    #[inline]
    fn write_entry(&mut self, table: usize, row: usize, sprite: &Sprite, serial: u32, writer: &mut QuadWriter) {
        self.tables[table].has_blends |= sprite.blend.needs_program();
        let texels = if sprite.visible && !sprite.blend.needs_program() {
            writer.texels(sprite.texture, sprite.source)
        } else {
            None
        };
        let (texture, source) = texels.unwrap_or((TextureKey::NONE, Default::default()));
        let (size, origin) = sprite.frame(source);
        let entry = Entry {
            size,
            origin,
            source: [source.x, source.y, source.width, source.height],
            tint: sprite.blend.tint(sprite.tint),
            flash: sprite.flash,
            texture,
            serial,
            table: table as u32,
            row: row as u32,
        };
        let slot = &mut self.tables[table].slots[row];
        let place = (sprite.layer, sprite.z);
        // With the same layer and z, the sprite keeps its place in the order.
        match self.buckets.get_mut(slot.bucket as usize) {
            Some(bucket) if bucket.place == place => {
                bucket.entries[slot.index as usize] = entry;
                return;
            }
            Some(bucket) => bucket.remove(slot.index),
            None => {}
        }
        let bucket = *self.bucket_of_place.entry(place).or_insert_with(|| {
            self.buckets.push(ZBucket { place, entries: Vec::new(), gaps: 0, unsorted_from: None });
            self.buckets.len() as u32 - 1
        });
        *slot = Slot { bucket, index: self.buckets[bucket as usize].push(entry) };
    }
}

impl ZBucket {
    fn push(&mut self, entry: Entry) -> u32 {
        // A new sprite has the highest serial, so only one that changes its z can upset the order.
        let sorted = &self.entries[..self.unsorted_from.unwrap_or(self.entries.len())];
        if sorted.last().is_some_and(|last| last.serial > entry.serial) {
            self.unsorted_from = Some(sorted.partition_point(|other| other.serial < entry.serial));
        }
        self.entries.push(entry);
        self.entries.len() as u32 - 1
    }

    fn remove(&mut self, index: u32) {
        let entry = &mut self.entries[index as usize];
        // Closing the gap now would move every later entry, and the slot of each.
        entry.texture = TextureKey::NONE;
        entry.table = GONE;
        self.gaps += 1;
    }

    /// Restores the order, closes the gaps if there are many, and tells the rows where their entries went.
    fn tidy(&mut self, tables: &mut [Rows]) {
        let mut moved_from = self.unsorted_from.take().unwrap_or(self.entries.len());
        self.entries[moved_from..].sort_unstable_by_key(|entry| entry.serial);
        if self.gaps * ENTRIES_PER_GAP > self.entries.len() {
            self.entries.retain(|entry| entry.table != GONE);
            // Or a crowd that passes through many z values would leave room for itself at each.
            self.entries.shrink_to(self.entries.len() * 4 + 64);
            self.gaps = 0;
            moved_from = 0;
        }
        // A gap has no table, and so no row to tell.
        for (index, entry) in self.entries.iter().enumerate().skip(moved_from) {
            if let Some(rows) = tables.get_mut(entry.table as usize) {
                rows.slots[entry.row as usize].index = index as u32;
            }
        }
    }
}
