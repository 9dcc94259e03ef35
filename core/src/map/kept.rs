//! The quads of tile layers that have very many tiles in view, kept from frame to frame.
//!
//! A layer is cut into bands of lines, which are drawn one after another, so the order of its tiles stays as it is.
//! Each band keeps the tiles of a window that is a little wider than the view.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{Vec2, vec2};
use rustc_hash::FxHashMap;

use super::cells::{Cells, Strip};
use super::draw::LayerLook;
use super::grid::Grid;
use super::kinds::Kinds;
use super::model::TileMap;
use super::placed::Placed;
use super::tile::Picture;
use crate::canvas::atlas::Edition;
use crate::canvas::list::Item;
use crate::canvas::quad_writer::QuadWriter;
use crate::color::Color;
use crate::ecs::entity::Entity;
use crate::frame::quad::Quad;
use crate::frame::{Lent, TextureKey};
use crate::math::rect::Rect;

/// With fewer cells than this in view, the draw calls and the tiles out of view would cost more than keeping saves.
const LEAST_CELLS: f32 = 16_384.0;
/// A window's sides are at multiples of this many cells.
const WINDOW_CELLS: f32 = 32.0;

/// Whose a kept band is: the entity, its layer, the band's number, and the bits of the window's sides.
type Key = (Option<Entity>, usize, i32, [u32; 2]);

#[derive(Default)]
pub(crate) struct KeptTiles {
    bands: FxHashMap<Key, KeptBand>,
    edition: Edition,
}

struct KeptBand {
    /// Holding it makes a change to the map copy it, which is how the change is noticed.
    band: Strip,
    kinds: Arc<Kinds>,
    setting: (Grid, Rect, Vec2, Color),
    /// Each animated tile in it, with the picture that it shows.
    animated: Vec<(Placed, Option<Picture>)>,
    runs: Vec<(TextureKey, Lent)>,
    is_used: bool,
}

/// Whether a view has enough of a layer's cells to keep them.
pub(super) fn is_worth_keeping(cells: &Cells, view: Rect) -> bool {
    let in_view = (view.size() / cells.grid.step().abs()).element_product();
    view.is_finite() && in_view.min(cells.extent.1.as_vec2().element_product()) > LEAST_CELLS
}

impl KeptTiles {
    /// Forgets what the last frame did not draw.
    pub fn begin_frame(&mut self) {
        self.bands.retain(|_, band| std::mem::take(&mut band.is_used));
    }

    /// Draws the tiles of one layer that are in `look`'s view, and some that are near it.
    pub(super) fn draw(
        &mut self,
        writer: &mut QuadWriter,
        item: Item,
        (entity, layer): (Option<Entity>, usize),
        (map, cells): (&TileMap, &Cells),
        look: LayerLook,
    ) {
        // Quads hold places in the atlas.
        if self.edition.renew(&writer.atlas.edition) {
            self.bands.clear();
        }
        // Sides that are past the map's are drawn in, so that a view of all of it has one window wherever it goes.
        let step = cells.grid.step().x.abs() * WINDOW_CELLS;
        let whole =
            cells.grid.frame(cells.extent).grown(cells.reach.min.abs().max(cells.reach.max.abs()).max_element());
        let whole = whole.moved(look.origin).grown(step);
        let left = (look.view.min.x.max(whole.min.x) / step).floor() * step;
        let right = (look.view.max.x.min(whole.max.x) / step).ceil() * step;
        let window = Rect { min: vec2(left, f32::MIN), max: vec2(right, f32::MAX) };
        let kinds = &map.0.kinds;
        let setting = (cells.grid, cells.reach, look.origin, look.tint);
        for (number, band) in cells.bands_near(look.view.moved(-look.origin)) {
            let key = (entity, layer, *number, [left.to_bits(), right.to_bits()]);
            let is_current = self.bands.get(&key).is_some_and(|kept| {
                kept.band == *band
                    && kept.setting == setting
                    && Arc::ptr_eq(&kept.kinds, kinds)
                    && kept.animated.iter().all(|&(placed, picture)| kinds[placed].picture_at(look.time_ms) == picture)
            });
            if !is_current {
                let (animated, runs) = build(writer, map, cells, band, LayerLook { view: window, ..look });
                let kinds = Arc::clone(kinds);
                self.bands.insert(key, KeptBand { band: band.clone(), kinds, setting, animated, runs, is_used: true });
            }
            let Some(kept) = self.bands.get_mut(&key) else { continue };
            kept.is_used = true;
            for (texture, run) in &kept.runs {
                let lent = writer.frame.borrow(run);
                writer.list.push_lent(item.textured(*texture), lent, 0..run.quads.len() as u32);
            }
        }
    }
}

type Built = (Vec<(Placed, Option<Picture>)>, Vec<(TextureKey, Lent)>);

fn build(writer: &mut QuadWriter, map: &TileMap, cells: &Cells, band: &Strip, look: LayerLook) -> Built {
    static LASTING_KEYS: AtomicU64 = AtomicU64::new(0);
    let mut animated: FxHashMap<Placed, Option<Picture>> = FxHashMap::default();
    let mut runs: Vec<(TextureKey, Vec<Quad>)> = Vec::new();
    cells.near_in_band(band, look.view.moved(-look.origin), |anchor, placed| {
        let kind = &map.0.kinds[placed];
        if !kind.animation.is_empty() {
            animated.insert(placed, kind.picture_at(look.time_ms));
        }
        look.show_cell(kind, &cells.grid, anchor, placed, &mut |tile| {
            let Some((texture, quad)) = tile.quad(writer) else { return };
            match runs.last_mut().filter(|(last, _)| *last == texture) {
                Some((_, quads)) => quads.push(quad),
                None => runs.push((texture, vec![quad])),
            }
        });
    });
    let lend = |(texture, mut quads): (TextureKey, Vec<Quad>)| {
        quads.shrink_to_fit();
        (texture, Lent { quads: Arc::new(quads), lasting: Some(LASTING_KEYS.fetch_add(1, Ordering::Relaxed)) })
    };
    (animated.into_iter().collect(), runs.into_iter().map(lend).collect())
}
