//! Draws the [`SpriteOrder`]. It gives the quads that [`QuadWriter::sprite`] would, four numbers at a time.

use glam::{Vec2, Vec4, Vec4Swizzles, vec4};

use super::history::History;
use super::poses::{self};
use super::sprite_order::{Entry, Rows, SpriteOrder, ZBucket, plain_sprites};
use crate::canvas::draw_state::DrawState;
use crate::canvas::list::{Item, order_of};
use crate::canvas::quad_writer::{DrawOrigin, QuadWriter};
use crate::ecs::world::World;
use crate::frame::TextureKey;
use crate::frame::quad::Quad;
use crate::math::transform::Transform;
use crate::simd::{prefetch, vectorised};
use crate::view::Layer;

/// A bucket of at least this many goes straight into the frame, which saves a copy and may cost a draw call.
const DIRECT_ENTRIES: usize = 1024;
/// Entries are not in the order of their rows, so poses are fetched this many entries early.
const LOOKAHEAD: usize = 16;

impl SpriteOrder {
    /// Gets ready to draw the world as it is `alpha` of the way through the last tick.
    pub(super) fn prepare(&mut self, world: &World, history: &History, alpha: f32, writer: &mut QuadWriter) {
        self.update(world, writer);
        for (index, (rows, table)) in self.tables.iter_mut().zip(world.tables()).enumerate() {
            if let (Some(_), Some(transforms)) = (plain_sprites(table), table.values::<Transform>()) {
                vectorised(
                    #[inline(always)]
                    |_| poses::blend(transforms, history.table(index), alpha, &mut rows.poses),
                );
            }
        }
    }

    /// Call it after all other entities are drawn, so that it knows which bands it has to itself.
    pub(super) fn draw(&self, writer: &mut QuadWriter, draw_state: &DrawState, with_hud: bool) {
        for bucket in self.order.iter().map(|&bucket| &self.buckets[bucket as usize]) {
            if !bucket.entries.is_empty() && (with_hud || bucket.place.0 != Layer::Hud) {
                let all_finite = vectorised(
                    #[inline(always)]
                    |_| draw_bucket(bucket, &self.tables, writer, draw_state),
                );
                if !all_finite {
                    writer.report_not_finite();
                }
            }
        }
    }
}

/// Returns false if a sprite was skipped because it is not finite.
#[inline(always)]
fn draw_bucket(bucket: &ZBucket, tables: &[Rows], writer: &mut QuadWriter, draw_state: &DrawState) -> bool {
    let projection = draw_state.projection(bucket.place.0);
    let y_sorted = draw_state.y_sorted[bucket.place.0 as usize];
    let mut viewer =
        Viewer { tables, limits: (projection.visible.max, -projection.visible.min).into(), all_finite: true };
    let base = writer.item(draw_state, bucket.place, 0.0, DrawOrigin { serial: 0, entity: None });
    let item = |entry: &Entry| Item { order: entry.serial, serial: entry.serial, texture: entry.texture, ..base };

    // Quads that must be sorted, by y or among other things of the same z, go through the draw list.
    if y_sorted || bucket.entries.len() < DIRECT_ENTRIES || !writer.list.items.band_is_empty(base.band) {
        for (index, entry) in bucket.entries.iter().enumerate() {
            viewer.expect(bucket.entries.get(index + LOOKAHEAD));
            if let Some((quad, y)) = viewer.see(entry) {
                let order = if y_sorted { order_of(y) } else { entry.serial };
                writer.list.push(Item { order, ..item(entry) }, quad);
            }
        }
        return viewer.all_finite;
    }

    // The others are in their final order already. Each run of one texture becomes one item of the list.
    let mut rest: &[Entry] = &bucket.entries;
    while let Some(first) = rest.iter().position(|entry| entry.texture != TextureKey::NONE) {
        let leader = &rest[first];
        let start = writer.frame.quads.len();
        // A local vector keeps its length in a register.
        let mut quads = std::mem::take(&mut writer.frame.quads);
        let mut entries = rest[first..].iter();
        rest = &[];
        while let Some(entry) = entries.as_slice().first() {
            if entry.texture != leader.texture && entry.texture != TextureKey::NONE {
                rest = entries.as_slice();
                break;
            }
            viewer.expect(entries.as_slice().get(LOOKAHEAD));
            if let Some((quad, _)) = viewer.see(entry) {
                quads.push(quad);
            }
            entries.next();
        }
        if quads.len() > start {
            writer.list.push_direct(item(leader), start as u32..quads.len() as u32);
        }
        writer.frame.quads = quads;
    }
    viewer.all_finite
}

/// Turns entries into the quads that one view shows.
struct Viewer<'a> {
    tables: &'a [Rows],
    /// The view's right and bottom edges, and its left and top edges negated.
    limits: Vec4,
    all_finite: bool,
}

impl Viewer<'_> {
    #[inline(always)]
    fn expect(&self, entry: Option<&Entry>) {
        if let Some(entry) = entry
            && let Some(rows) = self.tables.get(entry.table as usize)
        {
            prefetch(&rows.poses, entry.row as usize);
        }
    }

    /// The entry's quad and its y, unless it cannot be seen.
    #[inline(always)]
    fn see(&mut self, entry: &Entry) -> Option<(Quad, f32)> {
        if entry.texture == TextureKey::NONE {
            return None;
        }
        let pose = &self.tables[entry.table as usize].poses[entry.row as usize];
        // Both axes are scaled by the sprite's size at once, and the corner is then moved back by its origin.
        let frame: Vec4 = (entry.size, entry.origin).into();
        let axes = bytemuck::cast::<[Vec2; 2], Vec4>(pose.axes) * frame.xxyy();
        let shift = axes * frame.zzww();
        // The corner is held twice, so that one comparison tests it against all four edges.
        let origin = Vec4::from((pose.position, pose.position)) - (shift.xyxy() + shift.zwzw());

        // A corner in view settles it. If any number is not finite, the corner is not either.
        let mirror = vec4(1.0, 1.0, -1.0, -1.0);
        if !(origin * mirror).cmplt(self.limits).all() {
            // The left and top edges, and the right and bottom ones negated.
            let reach = axes.abs() + axes.abs().zwxy();
            let edges = (origin + (axes + axes.zwxy()) * 0.5) * mirror - reach * 0.5;
            if !(edges.cmplt(self.limits) & edges.cmpgt(Vec4::NEG_INFINITY)).all() {
                self.all_finite &= edges.abs().cmplt(Vec4::INFINITY).all();
                return None;
            }
        }
        let Entry { source, tint, flash, .. } = *entry;
        Some((Quad { origin: origin.xy(), axes: bytemuck::cast(axes), source, tint, flash }, pose.position.y))
    }
}
