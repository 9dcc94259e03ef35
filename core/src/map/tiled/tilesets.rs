//! From tilesets to the kinds of tile that a map uses.

use std::collections::BTreeSet;

use glam::{Affine2, BVec2, IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use rustc_hash::FxHashMap;
use tiled::{ObjectAlignment, TileData, Tileset};

use super::images::Images;
use crate::error::{Error, Result};
use crate::map::grid::Orientation;
use crate::map::object::MapObject;
use crate::map::properties::Properties;
use crate::map::tile::{Picture, TileKind};
use crate::math::rect::Region;

/// The most different tiles that a map can use.
const MAX_KINDS: usize = 1 << 18;

pub(super) struct Tilesets<'a> {
    pub images: Images<'a>,
    pub kinds: Vec<TileKind>,
    orientation: Orientation,
    /// By tileset and tile id. `None` is a tile that does not exist.
    indices: FxHashMap<(*const Tileset, u32), Option<usize>>,
}

impl<'a> Tilesets<'a> {
    pub fn new(images: Images<'a>, orientation: Orientation) -> Self {
        Self { images, kinds: Vec::new(), orientation, indices: FxHashMap::default() }
    }

    /// Loads every image of a tileset, so that a missing one is found before a level needs it.
    pub fn load_images(&mut self, tileset: &Tileset) -> Result {
        if let Some(sheet) = &tileset.image {
            self.images.load(sheet, BVec2::FALSE)?;
        }
        let ids: BTreeSet<u32> = tileset.tiles().map(|(id, _)| id).collect();
        ids.into_iter().try_for_each(|id| self.picture(tileset, id).map(drop))
    }

    /// The index of a tile among the kinds, if the tileset has it and all its frames.
    pub fn kind(&mut self, tileset: &Tileset, id: u32) -> Result<Option<usize>> {
        let key: (*const Tileset, u32) = (tileset, id);
        if let Some(&index) = self.indices.get(&key) {
            return Ok(index);
        }
        if self.indices.len() == MAX_KINDS {
            return Err(Error::new(format!("the map uses more than the limit of {MAX_KINDS} different tiles")));
        }
        let kind = self.describe(tileset, id)?;
        let index: Option<usize> = kind.is_some().then_some(self.kinds.len());
        self.kinds.extend(kind);
        self.indices.insert(key, index);
        Ok(index)
    }

    fn describe(&mut self, tileset: &Tileset, id: u32) -> Result<Option<TileKind>> {
        let Some(picture) = self.picture(tileset, id)? else { return Ok(None) };
        let plain = TileData::default();
        let tile = tileset.get_tile(id);
        let data = tile.as_deref().unwrap_or(&plain);
        let mut animation: Vec<(u64, Picture)> = Vec::new();
        let mut end_ms: u64 = 0;
        for frame in data.animation.iter().flatten() {
            let Some(picture) = self.picture(tileset, frame.tile_id)? else { return Ok(None) };
            // Tiled stops for good at a frame with no duration.
            end_ms = if frame.duration == 0 { u64::MAX } else { end_ms.saturating_add(frame.duration.into()) };
            animation.push((end_ms, picture));
        }
        let shapes = data.collision.iter().flat_map(|group| group.object_data());
        let name = self.kinds.last().map(|kind| &kind.tileset).filter(|name| ***name == tileset.name);
        Ok(Some(TileKind {
            tileset: name.cloned().unwrap_or_else(|| tileset.name.as_str().into()),
            id,
            class: data.user_type.clone(),
            properties: Properties::parsed(&data.properties),
            shapes: shapes.map(|shape| MapObject::parsed(shape, Affine2::IDENTITY)).collect(),
            picture,
            animation,
            offset: ivec2(tileset.offset_x, tileset.offset_y).as_vec2(),
            fits_grid: tileset.tile_render_size == tiled::TileRenderSize::Grid,
            keeps_aspect: tileset.fill_mode == tiled::FillMode::PreserveAspectFit,
            alignment: self.alignment(tileset.object_alignment),
        }))
    }

    fn picture(&mut self, tileset: &Tileset, id: u32) -> Result<Option<Picture>> {
        let tile = tileset.get_tile(id);
        let (whole, source) = match (tile.as_deref(), &tileset.image) {
            (Some(TileData { image: Some(image), image_rect, .. }), _) => {
                let whole = self.images.load(image, BVec2::FALSE)?;
                (whole, image_rect.as_ref().map_or(Some(whole.source), |rect| part(rect, whole.source.size())))
            }
            (_, Some(sheet)) => {
                let whole = self.images.load(sheet, BVec2::FALSE)?;
                (whole, sheet_cell(tileset, whole.source.size(), id))
            }
            _ => return Ok(None),
        };
        let source = source.filter(|source| !source.is_empty() && source.fits_in(whole.source.size()));
        Ok(source.map(|source| Picture { source, ..whole }))
    }

    fn alignment(&self, alignment: ObjectAlignment) -> Vec2 {
        match alignment {
            ObjectAlignment::Unspecified if self.orientation == Orientation::Isometric => vec2(0.5, 1.0),
            ObjectAlignment::TopLeft => vec2(0.0, 0.0),
            ObjectAlignment::Top => vec2(0.5, 0.0),
            ObjectAlignment::TopRight => vec2(1.0, 0.0),
            ObjectAlignment::Left => vec2(0.0, 0.5),
            ObjectAlignment::Center => vec2(0.5, 0.5),
            ObjectAlignment::Right => vec2(1.0, 0.5),
            ObjectAlignment::Unspecified | ObjectAlignment::BottomLeft => vec2(0.0, 1.0),
            ObjectAlignment::Bottom => vec2(0.5, 1.0),
            ObjectAlignment::BottomRight => vec2(1.0, 1.0),
        }
    }
}

/// The part of its own image that a tile shows. A side that is not given comes as 0.
fn part(rect: &tiled::ImageRect, image: UVec2) -> Option<Region> {
    let corner: UVec2 = ivec2(rect.x, rect.y).try_into().ok()?;
    let size = ivec2(rect.width, rect.height);
    Some(Region::from_corner(
        corner,
        UVec2::select(size.cmpgt(IVec2::ZERO), size.as_uvec2(), image.saturating_sub(corner)),
    ))
}

/// Like Tiled, this counts columns from the real image, not from what the file remembers of it.
fn sheet_cell(tileset: &Tileset, image: UVec2, id: u32) -> Option<Region> {
    let tile = uvec2(tileset.tile_width, tileset.tile_height);
    let pitch = tile + tileset.spacing;
    let columns = (image.x + tileset.spacing).checked_sub(tileset.margin)?.checked_div(pitch.x)?;
    let corner = uvec2(id.checked_rem(columns)?, id / columns).saturating_mul(pitch);
    Some(Region::from_corner(corner.saturating_add(UVec2::splat(tileset.margin)), tile))
}
