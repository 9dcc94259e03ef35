//! Draws the [`SpriteOrder`], each bucket in the cheapest way that its place in the frame allows.

use glam::{Vec2, Vec4, Vec4Swizzles, vec4};

use super::sprite_order::SpriteOrder;
use super::sprite_store::{Tag, ZBucket};
use crate::canvas::draw_state::DrawState;
use crate::canvas::list::{Item, order_of, sort_keys};
use crate::canvas::quad_writer::{DrawOrigin, QuadWriter};
use crate::frame::quad::Quad;
use crate::simd::{prefetch, vectorised};
use crate::view::Layer;

/// A bucket of at least this many goes straight into the frame, which saves a copy and may cost a draw call.
const DIRECT_ENTRIES: usize = 1024;
/// Sorted quads are fetched this many early.
const LOOKAHEAD: usize = 24;
/// A frame takes a bucket whole, with the sprites that are out of view, if it can see most of a few samples.
const SAMPLES: usize = 64;
const SAMPLES_SEEN: usize = 56;

impl SpriteOrder {
    /// Call it after all other entities are drawn, so that it knows which bands it has to itself.
    pub(super) fn draw(&mut self, writer: &mut QuadWriter, draw_state: &DrawState, with_hud: bool) {
        let Self { store, ys, is_tame, keys, .. } = self;
        for bucket in store.order.iter().map(|&bucket| &store.buckets[bucket as usize]) {
            let (layer, _) = bucket.place;
            if bucket.len == 0 || !(with_hud || layer != Layer::Hud) {
                continue;
            }
            let entries = bucket.start..bucket.start + bucket.len;
            let visible = draw_state.projection(layer).visible;
            let mut drawing = Drawing {
                quads: &store.lent_quads()[entries.clone()],
                tags: &store.tags[entries.clone()],
                ys: draw_state.y_sorted[layer as usize].then(|| &ys[entries]),
                item: writer.item(draw_state, bucket.place, 0.0, DrawOrigin { serial: 0, entity: None }),
                limits: (visible.max, -visible.min).into(),
                all_finite: true,
            };
            vectorised(
                #[inline(always)]
                |_| match drawing.way(bucket, *is_tame, writer) {
                    Way::Listed => drawing.list(writer),
                    Way::Copied => drawing.copy(writer),
                    Way::Sorted(item, ys) => {
                        let culls = !(*is_tame && drawing.is_mostly_seen());
                        drawing.sort(item, ys, culls, keys, writer);
                    }
                    Way::Lent(item) => {
                        let lent = writer.frame.borrow(&store.lend());
                        writer.list.push_lent(item, lent, bucket.start as u32..(bucket.start + bucket.room) as u32);
                    }
                },
            );
            if !drawing.all_finite {
                writer.report_not_finite();
            }
        }
    }
}

/// How a bucket's quads reach the frame.
enum Way<'a> {
    /// Through the draw list, which sorts them among other things.
    Listed,
    /// Those in view are copied in their order.
    Copied,
    /// Those in view are copied in the order of these y values, as one item.
    Sorted(Item, &'a [f32]),
    /// None is copied.
    Lent(Item),
}

/// One bucket, as one view shows it.
struct Drawing<'a> {
    quads: &'a [Quad],
    tags: &'a [Tag],
    /// If its layer is sorted by y.
    ys: Option<&'a [f32]>,
    item: Item,
    /// The view's right and bottom edges, and its left and top edges negated.
    limits: Vec4,
    all_finite: bool,
}

impl<'a> Drawing<'a> {
    #[inline(always)]
    fn way(&mut self, bucket: &ZBucket, is_tame: bool, writer: &QuadWriter) -> Way<'a> {
        if bucket.len < DIRECT_ENTRIES || !writer.list.items.band_is_empty(self.item.band) {
            return Way::Listed;
        }
        let whole = bucket.texture.map(|texture| Item { order: 0, texture, ..self.item });
        match (whole, self.ys) {
            (Some(item), Some(ys)) if !writer.list.has_draws_at(bucket.place) => Way::Sorted(item, ys),
            (_, Some(_)) => Way::Listed,
            (Some(item), None) if is_tame && self.is_mostly_seen() => Way::Lent(item),
            (_, None) => Way::Copied,
        }
    }

    #[inline(always)]
    fn is_mostly_seen(&mut self) -> bool {
        let quads = self.quads;
        // An odd step, so that a pattern in the order of spawning does not hide from it.
        let step = (quads.len() / SAMPLES - 1) | 1;
        quads.iter().step_by(step).take(SAMPLES).filter(|quad| self.can_see(quad)).count() >= SAMPLES_SEEN
    }

    fn item_of(&self, tag: &Tag) -> Item {
        Item { order: tag.serial, serial: tag.serial, texture: tag.texture, ..self.item }
    }

    #[inline(always)]
    fn list(&mut self, writer: &mut QuadWriter) {
        for (index, (quad, tag)) in self.quads.iter().zip(self.tags).enumerate() {
            if self.can_see(quad) {
                let order = self.ys.map_or(tag.serial, |ys| order_of(ys[index]));
                writer.list.push(Item { order, ..self.item_of(tag) }, *quad);
            }
        }
    }

    /// Each run of one texture becomes one item of the list.
    #[inline(always)]
    fn copy(&mut self, writer: &mut QuadWriter) {
        // A local vector keeps its length in a register.
        let mut copied = std::mem::take(&mut writer.frame.quads);
        let mut run: Option<(&Tag, u32)> = None;
        for (quad, tag) in self.quads.iter().zip(self.tags) {
            if !self.can_see(quad) {
                continue;
            }
            if run.is_none_or(|(leader, _)| leader.texture != tag.texture)
                && let Some((leader, start)) = run.replace((tag, copied.len() as u32))
            {
                writer.list.push_direct(self.item_of(leader), start..copied.len() as u32);
            }
            copied.push(*quad);
        }
        if let Some((leader, start)) = run {
            writer.list.push_direct(self.item_of(leader), start..copied.len() as u32);
        }
        writer.frame.quads = copied;
    }

    /// The bucket is in the order of the serials, so its indices settle ties.
    #[inline(always)]
    fn sort(
        &mut self,
        item: Item,
        ys: &[f32],
        culls: bool,
        [keys, spare]: &mut [Vec<u64>; 2],
        writer: &mut QuadWriter,
    ) {
        let quads = self.quads;
        keys.resize(quads.len(), 0);
        let mut seen = 0;
        for (index, (quad, &y)) in quads.iter().zip(ys).enumerate() {
            keys[seen] = u64::from(order_of(y)) << 32 | index as u64;
            seen += usize::from(!culls || self.can_see(quad));
        }
        keys.truncate(seen);
        sort_keys(keys, spare);
        let start = writer.frame.quads.len() as u32;
        writer.frame.quads.extend(keys.iter().enumerate().map(|(index, &key)| {
            prefetch(quads, keys.get(index + LOOKAHEAD).map_or(0, |&later| later as u32 as usize));
            quads[key as u32 as usize]
        }));
        if seen > 0 {
            writer.list.push_direct(item, start..start + seen as u32);
        }
    }

    /// It has no branch that depends on where the quad is, since a crowd at the edge of a view would mispredict it.
    #[inline(always)]
    fn can_see(&mut self, quad: &Quad) -> bool {
        let axes = bytemuck::cast::<[Vec2; 2], Vec4>(quad.axes);
        // The corner is held twice, so that one comparison tests it against all four edges.
        let origin = Vec4::from((quad.origin, quad.origin));
        let mirror = vec4(1.0, 1.0, -1.0, -1.0);
        // The left and top edges, and the right and bottom ones negated.
        let reach = axes.abs() + axes.abs().zwxy();
        let edges = (origin + (axes + axes.zwxy()) * 0.5) * mirror - reach * 0.5;
        let is_finite = edges.abs().cmplt(Vec4::INFINITY).all();
        self.all_finite &= is_finite | !quad.is_textured();
        quad.is_textured() & is_finite & edges.cmplt(self.limits).all()
    }
}
