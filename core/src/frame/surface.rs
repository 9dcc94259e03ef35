//! A texture on the CPU, and what the CPU form of a filter is given.

use glam::{UVec2, Vec2};

use super::texture::Filter;
use super::uniforms::Params;
use crate::math::rect::Region;

/// A premultiplied pixel whose bytes in memory are red, green, blue and alpha.
pub(crate) type Pixel = u32;
pub(crate) const OPAQUE: Pixel = 0xff00_0000;
const _: () = assert!(cfg!(target_endian = "little"), "pixels are packed for little-endian machines");

#[derive(Debug, Default)]
pub(crate) struct Surface {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Pixel>,
}

impl Surface {
    pub fn new(size: UVec2) -> Self {
        let (width, height) = (size.x as usize, size.y as usize);
        Self { width, height, pixels: vec![0; width * height] }
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.width as u32, self.height as u32)
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> &[Pixel] {
        &self.pixels[y * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut [Pixel] {
        &mut self.pixels[y * self.width..][..self.width]
    }

    /// The texels of `region`, which must lie inside and not be empty.
    #[inline(always)]
    pub fn texels(&self, region: Region) -> Texels<'_> {
        Texels {
            pixels: &self.pixels[usize::from(region.y) * self.width + usize::from(region.x)..],
            stride: self.width,
            last: [i64::from(region.width) - 1, i64::from(region.height) - 1],
        }
    }

    pub fn all_texels(&self) -> Texels<'_> {
        self.texels(Region::from_corner(UVec2::ZERO, self.size()))
    }
}

/// Texture coordinates are texels with this many bits of fraction.
pub(crate) const FRACTION_BITS: u32 = 24;
pub(crate) const ONE_TEXEL: i64 = 1 << FRACTION_BITS;

/// Part of a surface, sampled with its edges clamped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Texels<'a> {
    pixels: &'a [Pixel],
    stride: usize,
    last: [i64; 2],
}

impl<'a> Texels<'a> {
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.last[0] as f32, self.last[1] as f32) + 1.0
    }

    #[inline(always)]
    pub fn row(&self, y: i64) -> &'a [Pixel] {
        &self.pixels[y.max(0).min(self.last[1]) as usize * self.stride..][..=self.last[0] as usize]
    }

    /// The pixels from one texel on, and the distance between their rows.
    #[inline(always)]
    pub fn starting_at(&self, x: i64, y: i64) -> (&'a [Pixel], usize) {
        (&self.pixels[y as usize * self.stride + x as usize..], self.stride)
    }

    /// Its pixels from the first on, the distance between their rows, and its last column and row.
    #[inline(always)]
    pub fn parts(&self) -> (&'a [Pixel], usize, [i64; 2]) {
        (self.pixels, self.stride, self.last)
    }

    #[inline(always)]
    fn at(&self, x: i64, y: i64) -> Pixel {
        self.pixels[y.max(0).min(self.last[1]) as usize * self.stride + x.max(0).min(self.last[0]) as usize]
    }

    #[inline(always)]
    pub fn nearest(&self, [u, v]: [i64; 2]) -> Pixel {
        self.at(u >> FRACTION_BITS, v >> FRACTION_BITS)
    }

    #[inline(always)]
    pub fn linear(&self, at: [i64; 2]) -> Pixel {
        let [(x, right), (y, down)] = at.map(split_linear);
        if right | down == 0 {
            return self.at(x, y);
        }
        let row = |y: i64| blend_pixels(self.at(x, y), self.at(x + 1, y), right);
        blend_pixels(row(y), row(y + 1), down)
    }

    /// Samples at a position in texels.
    #[inline(always)]
    pub fn sample(&self, at: Vec2, filter: Filter) -> Pixel {
        let at = at.to_array().map(|texels| (texels.clamp(-1e9, 1e9) * ONE_TEXEL as f32) as i64);
        if filter == Filter::Linear { self.linear(at) } else { self.nearest(at) }
    }
}

/// The first of the two texels around a coordinate, and the weight of the second out of 256.
#[inline(always)]
pub(crate) fn split_linear(coordinate: i64) -> (i64, u32) {
    let steps: i64 = (coordinate - ONE_TEXEL / 2 + (ONE_TEXEL >> 9)) >> (FRACTION_BITS - 8);
    (steps >> 8, (steps & 255) as u32)
}

/// `a` with `weight` out of 256 of `b`, rounded to nearest.
#[inline(always)]
pub(crate) fn blend_pixels(a: Pixel, b: Pixel, weight: u32) -> Pixel {
    const EVEN: u32 = 0x00ff_00ff;
    let lanes = |a: u32, b: u32| (a & EVEN) * (256 - weight) + (b & EVEN) * weight + 0x0080_0080;
    ((lanes(a, b) >> 8) & EVEN) | (lanes(a >> 8, b >> 8) & !EVEN)
}

/// One run of a built-in filter.
#[derive(Debug)]
pub(crate) struct FilterJob<'a> {
    pub inputs: [&'a Surface; 2],
    pub output: &'a mut Surface,
    pub params: &'a Params,
    /// Room for rows, kept between frames.
    pub scratch: &'a mut Vec<u32>,
}
