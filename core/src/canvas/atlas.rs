//! Packs images into a few large textures, so that sprites share draw calls.
//!
//! An image is packed when it is first drawn. There is no padding, because sampling is clamped to
//! each quad's source rectangle.

use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, uvec2};
use rustc_hash::FxHashMap;

use crate::assets::{Assets, Texture, TextureId};
use crate::color::Color;
use crate::frame::{Filter, Frame, Pass, TextureKey};
use crate::image::Image;
use crate::math::rect::Region;

/// The side of a page in pixels. An image that is larger gets a texture of its own.
const PAGE_SIDE: u32 = 2048;
const RECENT_SLOTS: usize = 256;

/// Where an image is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placed {
    pub key: TextureKey,
    pub region: Region,
}

pub(super) struct Page {
    pub key: TextureKey,
    filter: Filter,
    room: AtlasAllocator,
}

impl Page {
    pub fn new(frame: &mut Frame, side: u32, filter: Filter) -> Self {
        let key: TextureKey = frame.create_texture(UVec2::splat(side), filter, false);
        Self { key, filter, room: AtlasAllocator::new(size2(side as i32, side as i32)) }
    }

    pub fn pack(&mut self, frame: &mut Frame, image: &Image) -> Option<(Placed, AllocId)> {
        let place = self.room.allocate(size2(image.size().x as i32, image.size().y as i32))?;
        let corner: UVec2 = uvec2(place.rectangle.min.x as u32, place.rectangle.min.y as u32);
        frame.upload(self.key, corner, image);
        Some((Placed { key: self.key, region: Region::from_corner(corner, image.size()) }, place.id))
    }
}

struct Entry {
    placed: Placed,
    /// None for a texture of its own.
    room: Option<AllocId>,
    version: u64,
}

pub(crate) struct Atlas {
    pages: Vec<Page>,
    entries: FxHashMap<TextureId, Entry>,
    /// Direct-mapped by the id's hash, in front of `entries`.
    recent: Box<[Option<(u64, Placed)>; RECENT_SLOTS]>,
    revision: u64,
}

impl Atlas {
    pub fn new() -> Self {
        Self { pages: Vec::new(), entries: FxHashMap::default(), recent: Box::new([None; RECENT_SLOTS]), revision: 0 }
    }

    /// Gives up the room of images that were unloaded or replaced.
    pub fn begin(&mut self, assets: &Assets, frame: &mut Frame) {
        if std::mem::replace(&mut self.revision, assets.revision) == assets.revision {
            return;
        }
        self.recent.fill(None);
        let stale = self
            .entries
            .extract_if(|&id, entry| assets.texture(id).is_none_or(|texture| texture.version != entry.version));
        for (_, Entry { placed, room, .. }) in stale {
            match room.zip(self.pages.iter_mut().find(|page| page.key == placed.key)) {
                Some((room, page)) => page.room.deallocate(room),
                None => frame.free_texture(placed.key),
            }
        }
        self.pages.extract_if(.., |page| page.room.is_empty()).for_each(|page| frame.free_texture(page.key));
    }

    /// Where an image is, if it was asked for lately.
    #[inline(always)]
    pub fn recent(&self, id: TextureId) -> Option<&Placed> {
        self.recent[id.0.hash as usize % RECENT_SLOTS]
            .as_ref()
            .filter(|(hash, _)| *hash == id.0.hash)
            .map(|(_, placed)| placed)
    }

    pub fn place(&mut self, id: TextureId, assets: &Assets, frame: &mut Frame) -> Option<Placed> {
        if !self.entries.contains_key(&id) {
            let texture: &Texture = assets.texture(id).filter(|texture| texture.size.min_element() > 0)?;
            let (placed, room) = self.pack(texture, frame);
            self.entries.insert(id, Entry { placed, room, version: texture.version });
        }
        let placed: Placed = self.entries[&id].placed;
        self.recent[id.0.hash as usize % RECENT_SLOTS] = Some((id.0.hash, placed));
        Some(placed)
    }

    fn pack(&mut self, texture: &Texture, frame: &mut Frame) -> (Placed, Option<AllocId>) {
        let Texture { size, filter, .. } = *texture;
        if let Some(image) = texture.image.as_ref().filter(|_| size.max_element() <= PAGE_SIDE) {
            let mut pages = self.pages.iter_mut().filter(|page| page.filter == filter);
            let packed = pages.find_map(|page| page.pack(frame, image));
            if let Some((placed, room)) =
                packed.or_else(|| self.pages.push_mut(Page::new(frame, PAGE_SIDE, filter)).pack(frame, image))
            {
                return (placed, Some(room));
            }
        }
        let key: TextureKey = frame.create_texture(size, filter, texture.image.is_none());
        match &texture.image {
            Some(image) => frame.upload(key, UVec2::ZERO, image),
            None => frame.passes.push(Pass {
                name: "texture",
                target: Some(key),
                size,
                clear: Some(Color::TRANSPARENT),
                is_filter: false,
                batches: 0..0,
            }),
        }
        (Placed { key, region: Region::from_corner(UVec2::ZERO, size) }, None)
    }
}
