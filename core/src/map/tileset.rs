//! Tilesets, whatever file they came from.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use glam::{UVec2, Vec2, uvec2};

use super::object::MapObject;
use super::properties::Properties;
use super::tile::{Picture, TileKind};
use crate::assets::Assets;
use crate::error::{Error, Result};
use crate::hash::StateHasher;
use crate::math::rect::Region;

/// An image as numbered tiles, for [`TileMap::with_tileset`](super::TileMap::with_tileset). Ids count from 0, row by row.
#[derive(Clone, Default)]
pub struct Tileset {
    pub(super) name: Arc<str>,
    /// Tells it from another of that name.
    pub(super) serial: usize,
    /// None for a collection of images.
    pub(super) sheet: Option<Picture>,
    pub(super) tile: UVec2,
    pub(super) spacing: u32,
    pub(super) margin: u32,
    pub(super) notes: BTreeMap<u32, TileNotes>,
    /// These four are as in [`TileKind`].
    pub(super) offset: Vec2,
    pub(super) fits_grid: bool,
    pub(super) keeps_aspect: bool,
    pub(super) alignment: Vec2,
}

/// What a tileset says of one tile.
#[derive(Clone, Default)]
pub(super) struct TileNotes {
    pub class: String,
    pub properties: Properties,
    pub shapes: Vec<MapObject>,
    /// Its own picture, which it may lack for a reason, if it is not in the sheet.
    pub picture: Option<Result<Option<Picture>>>,
    /// Each frame's tile and duration in milliseconds.
    pub frames: Vec<(u32, u32)>,
}

impl Tileset {
    /// A texture, which is loaded if it is not yet, cut into tiles of `tile` pixels. The tileset has its name.
    ///
    /// # Errors
    /// If it cannot be loaded.
    pub fn new(assets: &mut Assets, texture: &str, tile: UVec2) -> Result<Self> {
        if assets.texture_size(texture).is_none() {
            assets.load(texture)?;
        }
        let size = assets.texture_size(texture).ok_or_else(|| Error::new(format!("{texture} is not an image")))?;
        let sheet = Picture { texture: texture.into(), source: Region::from_corner(UVec2::ZERO, size) };
        Ok(Self { name: texture.into(), sheet: Some(sheet), tile, ..Self::default() })
    }

    /// With this many pixels between tiles.
    pub fn spacing(self, spacing: u32) -> Self {
        Self { spacing, ..self }
    }

    /// With this many pixels around all the tiles.
    pub fn margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// With a class for these tiles, as [`Tile::class`](super::Tile::class) gives it.
    pub fn class(mut self, class: &str, ids: impl IntoIterator<Item = u32>) -> Self {
        ids.into_iter().for_each(|id| class.clone_into(&mut self.notes.entry(id).or_default().class));
        self
    }

    /// With tile `id` showing each of `frames` in turn, for `seconds` each.
    pub fn animation(mut self, id: u32, frames: impl IntoIterator<Item = u32>, seconds: f32) -> Self {
        let duration_ms = (seconds * 1000.0).round() as u32;
        self.notes.entry(id).or_default().frames = frames.into_iter().map(|frame| (frame, duration_ms)).collect();
        self
    }

    pub(super) fn key(&self, id: u32) -> u64 {
        StateHasher::default().add(&*self.name).add(&self.serial).add(&id).finish()
    }

    /// None unless it has the tile and all its frames.
    pub(super) fn kind(&self, id: u32) -> Result<Option<TileKind>> {
        let Some(picture) = self.picture(id)? else { return Ok(None) };
        let TileNotes { class, properties, shapes, frames, .. } = self.notes.get(&id).cloned().unwrap_or_default();
        let mut animation: Vec<(u64, Picture)> = Vec::new();
        let mut end_ms: u64 = 0;
        for (frame, duration_ms) in frames {
            let Some(picture) = self.picture(frame)? else { return Ok(None) };
            // Tiled stops for good at a frame with no duration.
            end_ms = if duration_ms == 0 { u64::MAX } else { end_ms.saturating_add(duration_ms.into()) };
            animation.push((end_ms, picture));
        }
        let Self { offset, fits_grid, keeps_aspect, alignment, .. } = *self;
        Ok(Some(TileKind {
            key: self.key(id),
            tileset: Arc::clone(&self.name),
            id,
            class,
            properties,
            shapes,
            picture: Some(picture),
            animation,
            offset,
            fits_grid,
            keeps_aspect,
            alignment,
            ..TileKind::default()
        }))
    }

    fn picture(&self, id: u32) -> Result<Option<Picture>> {
        let own = self.notes.get(&id).and_then(|notes| notes.picture.clone());
        own.unwrap_or_else(|| Ok(self.sheet.and_then(|sheet| sheet.part(self.cell(id)?))))
    }

    /// The id of the tile that has this pixel.
    pub(super) fn id_at(&self, pixel: UVec2) -> u32 {
        let cell = pixel.saturating_sub(UVec2::splat(self.margin)) / self.pitch();
        cell.y.saturating_mul(self.columns()).saturating_add(cell.x)
    }

    fn pitch(&self) -> UVec2 {
        self.tile.saturating_add(UVec2::splat(self.spacing)).max(UVec2::ONE)
    }

    /// Like Tiled, this counts from the real image, not from what a file remembers of it.
    fn columns(&self) -> u32 {
        let width = self.sheet.map_or(0, |sheet| sheet.source.size().x);
        width.saturating_add(self.spacing).saturating_sub(self.margin) / self.pitch().x
    }

    fn cell(&self, id: u32) -> Option<Region> {
        let corner = uvec2(id.checked_rem(self.columns())?, id / self.columns()).saturating_mul(self.pitch());
        Some(Region::from_corner(corner.saturating_add(UVec2::splat(self.margin)), self.tile))
    }
}

impl Picture {
    /// Of a whole image, if `source` has pixels and lies in it.
    pub(super) fn part(self, source: Region) -> Option<Self> {
        (!source.is_empty() && source.fits_in(self.source.size())).then_some(Self { source, ..self })
    }
}

impl fmt::Debug for Tileset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tileset({:?}, {}×{})", self.name, self.tile.x, self.tile.y)
    }
}
