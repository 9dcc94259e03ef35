//! Packs images into a few large textures, so that sprites share draw calls.
//!
//! An image is packed when it is first drawn. There is no padding, because sampling is clamped to
//! each quad's source rectangle.
//!
//! Images with a normal map or a glow map have pages of their own. Each has a twin, with the maps in the same places.

use std::rc::Rc;

use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, uvec2};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::assets::{Assets, Texture, TextureId};
use crate::color::Color;
use crate::frame::{Filter, Frame, Pass, TextureKey};
use crate::image::Image;
use crate::math::rect::Region;

/// The side of a page in pixels. An image that is larger gets a texture of its own.
const PAGE_SIDE: u32 = 2048;
const QUICK_SLOTS: usize = 1024;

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
        let key = frame.create_texture(UVec2::splat(side), filter, false);
        Self { key, filter, room: AtlasAllocator::new(size2(side as i32, side as i32)) }
    }

    pub fn pack(&mut self, frame: &mut Frame, image: &Image) -> Option<(Placed, AllocId)> {
        let place = self.room.allocate(size2(image.size().x as i32, image.size().y as i32))?;
        let corner = uvec2(place.rectangle.min.x as u32, place.rectangle.min.y as u32);
        frame.upload(self.key, corner, image);
        Some((Placed { key: self.key, region: Region::from_corner(corner, image.size()) }, place.id))
    }
}

struct Entry {
    placed: Placed,
    /// None for a texture of its own.
    room: Option<AllocId>,
    versions: [u64; 3],
}

/// Stands for one atlas as it is between two changes to the assets, during which no image moves.
#[derive(Clone, Debug, Default)]
pub(crate) struct Edition(Rc<()>);

impl Edition {
    /// Becomes `current`, and returns whether that is another.
    pub fn renew(&mut self, current: &Self) -> bool {
        !Rc::ptr_eq(&std::mem::replace(self, current.clone()).0, &current.0)
    }
}

pub(crate) struct Atlas {
    pub edition: Edition,
    /// The textures that have been reported as not loaded, in this edition.
    pub(super) missing: FxHashSet<TextureId>,
    pages: Vec<Page>,
    entries: FxHashMap<TextureId, Entry>,
    /// Each texture that has a twin, with that.
    twins: Vec<(TextureKey, TextureKey)>,
    has_glow: bool,
    /// Copies of packed images, for shaders that sample all of one, each with its version.
    copies: FxHashMap<TextureId, (TextureKey, u64)>,
    /// Direct-mapped by the id's hash, in front of `entries`.
    quick: Box<[Option<(u64, Placed)>; QUICK_SLOTS]>,
    revision: u64,
}

impl Atlas {
    pub fn new() -> Self {
        Self {
            edition: Edition::default(),
            missing: FxHashSet::default(),
            pages: Vec::new(),
            entries: FxHashMap::default(),
            twins: Vec::new(),
            has_glow: false,
            copies: FxHashMap::default(),
            quick: Box::new([None; QUICK_SLOTS]),
            revision: 0,
        }
    }

    /// Gives up the room of images that were unloaded or replaced.
    pub fn begin(&mut self, assets: &Assets, frame: &mut Frame) {
        if std::mem::replace(&mut self.revision, assets.revision) == assets.revision {
            return;
        }
        self.edition = Edition::default();
        self.missing.clear();
        let stale = self.entries.extract_if(|&id, entry| {
            assets.texture(id).is_none_or(|texture| assets.versions(texture) != entry.versions)
        });
        for (_, Entry { placed, room, .. }) in stale {
            match room.zip(self.pages.iter_mut().find(|page| page.key == placed.key)) {
                Some((room, page)) => page.room.deallocate(room),
                None => frame.free_texture(placed.key),
            }
        }
        self.quick.fill(None);
        for (id, entry) in &self.entries {
            self.quick[id.0.hash as usize % QUICK_SLOTS] = Some((id.0.hash, entry.placed));
        }
        self.pages.extract_if(.., |page| page.room.is_empty()).for_each(|page| frame.free_texture(page.key));
        let orphans: Vec<_> = self.twins.extract_if(.., |(key, _)| frame.freed_textures().contains(key)).collect();
        orphans.into_iter().for_each(|(_, twin)| frame.free_texture(twin));
        let is_stale = |&id: &TextureId, (_, version): &mut (TextureKey, u64)| {
            assets.texture(id).is_none_or(|texture| texture.version != *version)
        };
        self.copies.extract_if(is_stale).for_each(|(_, (key, _))| frame.free_texture(key));
    }

    /// The twin of a texture, if the images in it have maps.
    pub fn surface_of(&self, key: TextureKey) -> Option<TextureKey> {
        twin_of(&self.twins, key)
    }

    /// Whether any image that it has packed had a glow map.
    pub fn has_glow(&self) -> bool {
        self.has_glow
    }

    /// A texture that holds one image and nothing else.
    pub fn whole(&mut self, id: TextureId, assets: &Assets, frame: &mut Frame) -> Option<TextureKey> {
        let texture = assets.texture(id).filter(|texture| texture.size.min_element() > 0)?;
        let Some(image) = packable(texture) else { return Some(self.place(id, assets, frame)?.key) };
        let copy = || {
            let key = frame.create_texture(texture.size, texture.filter, false);
            frame.upload(key, UVec2::ZERO, image);
            (key, texture.version)
        };
        Some(self.copies.entry(id).or_insert_with(copy).0)
    }

    /// Where part of an image is, unless the image is not packed yet, or the part is empty or reaches outside it.
    #[inline(always)]
    pub fn find(&self, id: &TextureId, source: Option<&Region>) -> Option<(TextureKey, Region)> {
        let placed = match &self.quick[id.0.hash as usize % QUICK_SLOTS] {
            Some((hash, placed)) if *hash == id.0.hash => placed,
            _ => self.search(id)?,
        };
        let Some(&source) = source else { return Some((placed.key, placed.region)) };
        let Region { x, y, .. } = placed.region;
        let fits = !source.is_empty() && source.fits_in(placed.region.size());
        fits.then(|| (placed.key, Region { x: x + source.x, y: y + source.y, ..source }))
    }

    #[inline(never)]
    fn search(&self, id: &TextureId) -> Option<&Placed> {
        Some(&self.entries.get(id)?.placed)
    }

    /// Where an image is, packing it first if need be.
    pub fn place(&mut self, id: TextureId, assets: &Assets, frame: &mut Frame) -> Option<Placed> {
        if let Some(&placed) = self.search(&id) {
            return Some(placed);
        }
        let texture = assets.texture(id).filter(|texture| texture.size.min_element() > 0)?;
        let surface = assets.surface(texture);
        let (placed, room) = self.pack(texture, surface.is_some(), frame);
        if let Some(surface) = surface {
            let twin = self.surface_of(placed.key).unwrap_or_else(|| {
                let size = room.map_or(texture.size, |_| UVec2::splat(PAGE_SIDE));
                self.twins.push_mut((placed.key, frame.create_texture(size, texture.filter, false))).1
            });
            frame.upload(twin, placed.region.corner(), &surface);
            self.has_glow |= texture.maps[1].is_some();
        }
        self.entries.insert(id, Entry { placed, room, versions: assets.versions(texture) });
        self.quick[id.0.hash as usize % QUICK_SLOTS] = Some((id.0.hash, placed));
        Some(placed)
    }

    fn pack(&mut self, texture: &Texture, has_maps: bool, frame: &mut Frame) -> (Placed, Option<AllocId>) {
        let Texture { size, filter, .. } = *texture;
        if let Some(image) = packable(texture) {
            let suits =
                |page: &&mut Page| page.filter == filter && twin_of(&self.twins, page.key).is_some() == has_maps;
            let mut pages = self.pages.iter_mut().filter(suits);
            let packed = pages.find_map(|page| page.pack(frame, image));
            if let Some((placed, room)) =
                packed.or_else(|| self.pages.push_mut(Page::new(frame, PAGE_SIDE, filter)).pack(frame, image))
            {
                return (placed, Some(room));
            }
        }
        let key = frame.create_texture(size, filter, texture.image.is_none());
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

fn packable(texture: &Texture) -> Option<&Image> {
    texture.image.as_deref().filter(|_| texture.size.max_element() <= PAGE_SIDE)
}

fn twin_of(twins: &[(TextureKey, TextureKey)], key: TextureKey) -> Option<TextureKey> {
    twins.iter().find(|(own, _)| *own == key).map(|&(_, twin)| twin)
}
