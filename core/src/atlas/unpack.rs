//! Sets an atlas's frames upright and gives them back their clear edges, so that each is a plain region.

use std::cmp::Reverse;

use glam::{UVec2, Vec2Swizzles, uvec2};
use rustc_hash::FxHashMap;

use super::packed::{Atlas, Packed};
use crate::color::Color;
use crate::error::{Error, Result};
use crate::image::Image;
use crate::image::decode::MAX_FILM_PIXELS;
use crate::math::rect::Region;
use crate::sheet::{Frame, Sheet};

/// Trimming saves at most this factor, beyond a sheet of [`TRUSTED_PIXELS`].
const MAX_GROWTH: u64 = 64;
const TRUSTED_PIXELS: u64 = 1 << 22;

pub(super) fn unpack(atlas: &Atlas, read_page: impl Fn(&str) -> Result<Image>) -> Result<Sheet> {
    if atlas.frames.is_empty() {
        return Err(Error::new("the atlas has no frames"));
    }
    let mut pages: Vec<Image> = Vec::new();
    let mut pixels = 0;
    for written in &atlas.pages {
        if pixels > MAX_FILM_PIXELS {
            return Err(Error::new(format!("its images add up to more than the limit of {MAX_FILM_PIXELS} pixels")));
        }
        pixels += pages.push_mut(read_page(written)?).pixels().len() as u64;
    }
    for frame in &atlas.frames {
        let Packed { page, corner, size, is_turned, .. } = frame.packed;
        let page = pages[page].size();
        if (corner + if is_turned { size.yx() } else { size }).cmpgt(page).any() {
            let name = &frame.name;
            return Err(Error::new(format!(
                "the frame \"{name:.80}\" reaches outside its {}×{} image",
                page.x, page.y
            )));
        }
    }
    let all = || atlas.frames.iter().map(|frame| frame.packed);
    let is_plain = |packed: Packed| !packed.is_turned && (packed.offset, packed.size) == (UVec2::ZERO, packed.whole);
    let (image, corners) = if pages.len() == 1 && all().all(is_plain) {
        (pages.remove(0), all().map(|packed| (packed, packed.corner)).collect())
    } else {
        repack(all().collect(), &pages, (TRUSTED_PIXELS + pixels * MAX_GROWTH).min(2 * MAX_FILM_PIXELS))?
    };
    let frames = atlas.frames.iter().map(|frame| Frame {
        region: Region::from_corner(corners[&frame.packed], frame.packed.whole),
        duration_ms: frame.duration_ms,
    });
    Ok(Sheet::new(image, frames.collect()))
}

/// The frames in rows, tallest first, and the corner of each.
fn repack(mut frames: Vec<Packed>, pages: &[Image], limit: u64) -> Result<(Image, FxHashMap<Packed, UVec2>)> {
    frames.sort_by_key(|packed| Reverse(packed.whole.y));
    let area: u64 = frames.iter().map(|packed| packed.whole.as_u64vec2().element_product()).sum();
    let width = area.isqrt().min(Image::MAX_SIDE.into()) as u32;
    let mut corners: FxHashMap<Packed, UVec2> = FxHashMap::default();
    let (mut next, mut size) = (UVec2::ZERO, UVec2::ONE);
    for packed in frames {
        // Packers keep equal frames once.
        if corners.contains_key(&packed) {
            continue;
        }
        if next.x > 0 && next.x + packed.whole.x > width {
            next = uvec2(0, size.y);
        }
        corners.insert(packed, next);
        size = size.max(next + packed.whole);
        next.x += packed.whole.x;
        if size.max_element() > Image::MAX_SIDE || u64::from(size.element_product()) > limit {
            return Err(Error::new(format!("untrimmed, its frames take more than the limit of {limit} pixels")));
        }
    }
    let mut image = Image::new(size.x, size.y, Color::TRANSPARENT);
    for (packed, &corner) in &corners {
        let kept = packed.size.min(packed.whole.saturating_sub(packed.offset));
        for at in (0..kept.element_product()).map(|index| uvec2(index % kept.x, index / kept.x)) {
            let from = packed.corner + if packed.is_turned { uvec2(packed.size.y - 1 - at.y, at.x) } else { at };
            let to = corner + packed.offset + at;
            image.set_pixel(to.x, to.y, pages[packed.page].pixel(from.x, from.y));
        }
    }
    Ok((image, corners))
}
