//! Keeps a quad for each plain sprite of a world, between frames.
//!
//! Most sprites only move. So each is looked up in the atlas and placed by layer, z and spawn order once, and
//! again only when change tracking says that its `Sprite` was written. A frame then sorts nothing.

use glam::{Vec4, Vec4Swizzles};
use rustc_hash::FxHashMap;

use super::hidden::Hidden;
use super::poses::{self, CHUNK};
use super::previous::{PreviousTransforms, for_each_difference};
use super::sprite_store::{Slot, SpriteStore, Tag};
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
use crate::frame::quad::Quad;
use crate::light::{Glow, Unlit};
use crate::math::transform::Transform;
use crate::simd::{prefetch, prefetch_start, vectorised};

/// A renderer is not trusted with a quad that is further out than this, in world units, unless it can be seen.
const FAR: f32 = 1e9;
/// What is not read in order is fetched this many early.
const LOOKAHEAD: usize = 16;

/// One sprite, all but its transform.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
struct SpriteLook {
    /// The size and the origin, as [`Sprite::frame`] gives them.
    frame: Vec4,
    source: [u16; 4],
    tint: [u8; 4],
    flash: Color,
}

/// What is kept for each row of one table.
#[derive(Debug, Default)]
pub(super) struct Rows {
    entities: Vec<Entity>,
    /// The table's count of them, when `entities` was last compared with it.
    departures: u64,
    slots: Vec<Slot>,
    looks: Vec<SpriteLook>,
    /// Whether any of its sprites has had a blend that needs a program. Those have blank quads.
    pub has_blends: bool,
}

#[derive(Debug, Default)]
pub(super) struct SpriteOrder {
    pub(super) tables: Vec<Rows>,
    pub(super) store: SpriteStore,
    /// The y of each quad's entity, if a layer is sorted by that.
    pub(super) ys: Vec<f32>,
    /// Whether every quad is finite, and within [`FAR`].
    pub(super) is_tame: bool,
    /// Room for sorting by y.
    pub(super) keys: [Vec<u64>; 2],
    /// The sprites that have left their rows, until they turn up in others.
    displaced: FxHashMap<Entity, Slot>,
    arrivals: Vec<(usize, usize)>,
    changed_rows: Vec<u32>,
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

fn plain_tables(world: &World) -> impl Iterator<Item = (usize, &Table)> {
    world.tables().iter().enumerate().filter(|(_, table)| plain_sprites(table).is_some())
}

impl SpriteOrder {
    /// Gets ready to draw the world as it is `alpha` of the way through the last tick.
    pub(super) fn prepare(
        &mut self,
        world: &World,
        earlier: &PreviousTransforms,
        alpha: f32,
        y_sorted: bool,
        writer: &mut QuadWriter,
    ) {
        self.store.hand_over();
        self.update(world, writer);
        self.ys.resize(if y_sorted { self.store.quads.len() } else { 0 }, 0.0);
        self.is_tame = true;
        for (index, table) in plain_tables(world) {
            let transforms = table.values::<Transform>().unwrap_or_default();
            vectorised(
                #[inline(always)]
                |_| self.place(index, transforms, earlier.table(index), alpha),
            );
        }
        self.store.hand_over();
    }

    /// Brings the entries up to date with the world and the atlas.
    fn update(&mut self, world: &World, writer: &mut QuadWriter) {
        let since = self.watch.look(world);
        // After a rewind, what was kept says nothing of this world. Starting again also sheds empty buckets.
        if since.is_none() || self.store.is_mostly_empty_buckets() {
            *self = Self { watch: std::mem::take(&mut self.watch), ..Self::default() };
        }
        // Quads hold places in the atlas, so a new atlas outdates all of them.
        let repacked = self.edition.renew(&writer.atlas.edition);

        // The ECS moves rows without telling anyone, so first find out whose row has changed.
        self.tables.resize_with(world.tables().len(), Rows::default);
        plain_tables(world).for_each(|(index, table)| self.match_rows(index, table));
        self.follow_moves(world, writer);
        // Only now does each row know its entry, and can a written `Sprite` be copied to the right one.
        for (index, table) in plain_tables(world) {
            table.list_changed::<Sprite>(since.filter(|_| !repacked), &mut self.changed_rows);
            self.tables[index].rewrite(&mut self.store, (index, table), &self.changed_rows, writer);
        }
        // Sorting waits until here, so that it is done once for all of a frame's changes.
        self.store.tidy(|tag, index| self.tables[tag.table as usize].slots[tag.row as usize].index = index);
    }

    /// Notes who has left a row of a table, and who has arrived in one.
    fn match_rows(&mut self, index: usize, table: &Table) {
        let Rows { entities, departures, slots, looks, .. } = &mut self.tables[index];
        let now = table.entities();
        let kept = now.len().min(entities.len());
        if std::mem::replace(departures, table.departures()) != table.departures() {
            // Rows past the table's new end were despawned, or swapped into an earlier row.
            self.displaced.extend(entities.drain(kept..).zip(slots.drain(kept..)));
            for_each_difference(entities, now, |row, before| {
                self.displaced.insert(before, slots[row]);
                self.arrivals.push((index, row));
            });
        }
        entities.extend_from_slice(&now[kept..]);
        slots.resize(now.len(), Slot::NONE);
        looks.resize(now.len(), SpriteLook::default());
        self.arrivals.extend((kept..now.len()).map(|row| (index, row)));
    }

    /// Gives each arrival its old entry or a new one, and leaves a gap for whoever has gone.
    fn follow_moves(&mut self, world: &World, writer: &mut QuadWriter) {
        // They are all over memory, and waiting for each in turn would take most of the time.
        for &(index, row) in &self.arrivals {
            prefetch(world.tables()[index].values::<Sprite>().unwrap_or_default(), row);
            prefetch(world.tables()[index].serials(), row);
            prefetch(&self.tables[index].looks, row);
        }
        self.displaced.values().for_each(|&slot| self.store.prefetch(slot));
        for (index, row) in self.arrivals.drain(..) {
            let (table, rows) = (&world.tables()[index], &mut self.tables[index]);
            let old = self.displaced.remove(&table.entities()[row]).unwrap_or(Slot::NONE);
            let sprite = &table.values::<Sprite>().unwrap_or_default()[row];
            let texture = rows.looks[row].write(sprite, &mut rows.has_blends, writer);
            let tag = Tag { texture, serial: table.serials()[row], table: index as u32, row: row as u32 };
            rows.slots[row] = self.store.file(old, (sprite.layer, sprite.z), tag);
        }
        // Whoever has turned up in no row is gone, or is no longer a plain sprite.
        if !self.displaced.is_empty() {
            self.displaced.drain().for_each(|(_, slot)| self.store.remove(slot));
        }
    }

    /// Writes the quads of one table. It gives what [`Sprite::quad`] would, four numbers at a time.
    #[inline(always)]
    fn place(&mut self, table: usize, transforms: &[Transform], previous: &[Transform], alpha: f32) {
        let Rows { slots, looks, .. } = &self.tables[table];
        let (quads, ys) = (&mut self.store.quads[..], &mut self.ys[..]);
        let mut room = [Vec4::ZERO; CHUNK];
        let mut extent = Vec4::ZERO;
        for first in (0..transforms.len()).step_by(CHUNK) {
            let rows = first..transforms.len().min(first + CHUNK);
            let (now, before) = (&transforms[rows.clone()], &previous[rows.clone()]);
            let (own_slots, own_looks) = (&slots[rows.clone()], &looks[rows]);
            let turns = poses::turns(now, before, alpha, &mut room);
            for nth in 0..now.len() {
                // The loop is bound by memory. The processor does not fetch ahead across pages, nor guess at the quads.
                prefetch_start(now, nth + 2 * CHUNK);
                prefetch_start(before, nth + 2 * CHUNK);
                prefetch_start(own_looks, nth + CHUNK);
                prefetch(quads, slots.get(first + nth + LOOKAHEAD).map_or(0, |later| later.index as usize));

                let SpriteLook { frame, source, tint, flash } = own_looks[nth];
                let pose = poses::position_and_scale(&now[nth], &before[nth], alpha);
                // Both axes are scaled by the sprite's size at once, and the corner is then moved back by its origin.
                let axes = turns[nth] * pose.zzww() * frame.xxyy();
                let shift = axes * frame.zzww();
                let origin = pose - (shift + shift.zwzw());
                // Unlike `max`, a sum keeps what is not a number.
                extent += origin.abs() + axes.abs();
                let index = own_slots[nth].index as usize;
                quads[index] = Quad { origin: origin.xy(), axes: bytemuck::cast(axes), source, tint, flash };
                if let Some(y) = ys.get_mut(index) {
                    *y = pose.y;
                }
            }
            self.is_tame &= std::mem::take(&mut extent).cmplt(Vec4::splat(FAR)).all();
        }
    }
}

impl Rows {
    #[inline(never)]
    fn rewrite(
        &mut self,
        store: &mut SpriteStore,
        (index, table): (usize, &Table),
        rows: &[u32],
        writer: &mut QuadWriter,
    ) {
        let sprites = table.values::<Sprite>().unwrap_or_default();
        let (looks, slots) = (&mut self.looks[..sprites.len()], &mut self.slots[..sprites.len()]);
        for (nth, row) in rows.iter().map(|&row| row as usize).enumerate() {
            let later = rows.get(nth + 2 * LOOKAHEAD).map_or(0, |&later| later as usize);
            prefetch(sprites, later);
            prefetch_start(looks, later);
            let sprite = &sprites[row];
            let texture = looks[row].write(sprite, &mut self.has_blends, writer);
            if !store.suits(&slots[row], (sprite.layer, sprite.z), texture) {
                let tag = Tag { texture, serial: table.serials()[row], table: index as u32, row: row as u32 };
                slots[row] = store.file(slots[row], (sprite.layer, sprite.z), tag);
            }
        }
    }
}

impl SpriteLook {
    /// Returns the texture that it is drawn from.
    #[inline(always)]
    fn write(&mut self, sprite: &Sprite, has_blends: &mut bool, writer: &mut QuadWriter) -> TextureKey {
        if sprite.blend.needs_program() {
            *has_blends = true;
        } else if sprite.visible
            && let Some((texture, source)) = writer.texels(&sprite.texture, sprite.source.as_ref())
        {
            *self = Self {
                frame: sprite.frame(source).into(),
                source: [source.x, source.y, source.width, source.height],
                tint: sprite.blend.tint(sprite.tint),
                flash: sprite.flash,
            };
            return texture;
        }
        *self = Self::default();
        TextureKey::NONE
    }
}
