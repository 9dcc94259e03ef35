//! Colours a run of pixels, and puts it on the target, as the sprite shader and GL's blending do.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use glam::{Vec2, Vec4};

use crate::color::{Color, multiply};
use crate::frame::Filter;
use crate::frame::blend::Blend;
use crate::frame::fragment::Run;
use crate::frame::surface::{FRACTION_BITS, Pixel, Surface, Texels};
use crate::simd::{Avx2, LANES, blend_row};

/// What one quad is coloured with.
pub(super) struct Paint<'a> {
    pub texels: Option<Texels<'a>>,
    pub filter: Filter,
    pub tint: [u8; 4],
    pub flash: Color,
    /// When surfaces are drawn: where a normal map's x and y point on the screen, if there is such a map.
    pub facing: Option<Option<[Vec2; 2]>>,
}

impl Paint<'_> {
    /// Whether texels are drawn as they are.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.tint == [255; 4] && self.flash.a == 0 && self.facing.is_none()
    }

    #[inline(always)]
    pub fn colour(&self, row: &mut [Pixel], &Run { mut at, step, .. }: &Run) {
        let Some(texels) = self.texels else {
            row.fill(Pixel::from_le_bytes(self.tint));
            return self.recolour_tints(row);
        };
        let mut next = || {
            let here = at;
            at = [at[0] + step[0], at[1] + step[1]];
            here
        };
        match self.filter {
            Filter::Linear => row.fill_with(|| texels.linear(next())),
            Filter::Nearest if step[1] == 0 => {
                let [mut u, v] = next();
                let source = texels.row(v >> FRACTION_BITS);
                for pixel in row.iter_mut() {
                    *pixel = source[((u >> FRACTION_BITS).max(0) as usize).min(source.len() - 1)];
                    u += step[0];
                }
            }
            Filter::Nearest => row.fill_with(|| texels.nearest(next())),
        }
        match self.facing {
            None => self.flash_and_tint(row),
            Some(axes) => {
                face(row, axes);
                tint(row, [self.tint[3]; 4]);
            }
        }
    }

    /// Finishes a row of a quad with no texture, which holds its tints.
    #[inline(always)]
    pub fn recolour_tints(&self, row: &mut [Pixel]) {
        if self.facing.is_some() {
            face(row, None);
        }
    }

    #[inline(always)]
    pub fn flash_and_tint(&self, row: &mut [Pixel]) {
        if self.flash.a != 0 {
            let Color { r, g, b, a: amount } = self.flash;
            for texel in cast_slice_mut::<_, [u8; 4]>(row) {
                let alpha = texel[3];
                for (channel, flash) in texel.iter_mut().zip([r, g, b]) {
                    *channel =
                        multiply(*channel, 255 - amount).saturating_add(multiply(multiply(flash, alpha), amount));
                }
            }
        }
        tint(row, self.tint);
    }
}

#[inline(always)]
fn tint(row: &mut [Pixel], tint: [u8; 4]) {
    if tint != [255; 4] {
        for texel in cast_slice_mut::<_, [u8; 4]>(row) {
            *texel = std::array::from_fn(|channel| multiply(texel[channel], tint[channel]));
        }
    }
}

/// Turns the normals of a row by `axes`. With none, it makes a flat surface of the row's alpha.
#[inline(always)]
fn face(row: &mut [Pixel], axes: Option<[Vec2; 2]>) {
    match axes {
        Some([Vec2::X, Vec2::Y]) => {}
        Some([across, down]) => {
            for [r, g, _, a] in cast_slice_mut::<_, [u8; 4]>(row) {
                let level = f32::from(*a) * (128.0 / 255.0);
                let turned = across * (f32::from(*r) - level) + down * (f32::from(*g) - level) + (level + 0.5);
                [*r, *g] = [turned.x as u8, turned.y as u8];
            }
        }
        None => {
            row.iter_mut().for_each(|pixel| *pixel = (*pixel & 0xff00_0000) | ((*pixel >> 24).div_ceil(2) * 0x0101))
        }
    }
}

/// The row that is being coloured, and room for it once it is lit.
#[derive(Debug, Default)]
pub(super) struct Rows {
    coloured: Vec<Pixel>,
    lit: Vec<Pixel>,
}

impl Rows {
    /// Makes room for any row of a target.
    pub fn fit(&mut self, width: usize) {
        [&mut self.coloured, &mut self.lit].into_iter().for_each(|row| row.resize(row.len().max(width + LANES), 0));
    }

    #[inline(always)]
    pub fn row(&mut self, width: usize) -> &mut [Pixel] {
        &mut self.coloured[..width]
    }

    /// Channels are from 0 to 255.
    #[inline(always)]
    pub fn fill_tints(&mut self, width: usize, first: Vec4, step: Vec4) {
        for (index, pixel) in self.row(width).iter_mut().enumerate() {
            *pixel = Pixel::from_le_bytes((first + step * index as f32 + 0.5).to_array().map(|channel| channel as u8));
        }
    }
}

/// How the rows of a batch reach the target.
pub(super) struct Finish<'a> {
    /// The light map, and the least light that a pixel gets.
    pub light: Option<(&'a Surface, u8)>,
    pub blend: Blend,
    pub avx2: Option<Avx2>,
}

impl Finish<'_> {
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.light.is_none() && self.blend == Blend::Normal
    }

    /// Colours and puts a slanted run of nearest texels, in whole vectors. Past its end they hold nothing, which leaves
    /// the target as it is. Returns false, and does nothing, if it cannot.
    #[inline(always)]
    pub fn put_in_vectors(
        &self,
        paint: &Paint,
        run: &Run,
        rows: &mut Rows,
        target: &mut [Pixel],
        width: usize,
    ) -> bool {
        let padded = width.next_multiple_of(LANES);
        let (Some(avx2), Some(texels), Some(target)) = (self.avx2, paint.texels, target.get_mut(..padded)) else {
            return false;
        };
        let row = rows.row(padded);
        let is_gathered =
            avx2.gather::<{ FRACTION_BITS as i32 }>(texels.parts(), (run.at, run.step), row.as_chunks_mut().0, width);
        if is_gathered {
            paint.flash_and_tint(row);
            blend_row(self.avx2, row, target);
        }
        is_gathered
    }

    /// `target` starts at the first of the columns.
    #[inline(always)]
    pub fn put(&self, rows: &mut Rows, takes_light: bool, target: &mut [Pixel], y: usize, columns: Range<usize>) {
        let mut source = &rows.coloured[..columns.len()];
        if let Some((map, glow)) = self.light.filter(|_| takes_light) {
            let lit = &mut rows.lit[..columns.len()];
            light(source, &map.row(y)[columns.clone()], glow, lit);
            source = lit;
        }
        let target = &mut target[..columns.len()];
        if !self.blend.needs_program() {
            return blend_row(self.avx2, source, target);
        }
        for (target, source) in cast_slice_mut::<_, [u8; 4]>(target).iter_mut().zip(cast_slice::<_, [u8; 4]>(source)) {
            for (behind, &own) in target.iter_mut().zip(source) {
                *behind = match self.blend {
                    Blend::Multiply => multiply(own, *behind).saturating_add(multiply(*behind, 255 - source[3])),
                    _ => own.saturating_add(multiply(*behind, 255 - own)),
                };
            }
        }
    }
}

#[inline(always)]
fn light(colours: &[Pixel], lights: &[Pixel], glow: u8, lit: &mut [Pixel]) {
    let bytes = cast_slice::<_, u8>(colours).iter().zip(cast_slice::<_, u8>(lights));
    for (byte, (&colour, &light)) in cast_slice_mut::<_, u8>(lit).iter_mut().zip(bytes) {
        *byte = ((u16::from(colour) * u16::from(light.max(glow)) + 64) >> 7).min(255) as u8;
    }
    // Light leaves alpha as it is.
    lit.iter_mut().zip(colours).for_each(|(lit, colour)| *lit = (*lit & 0x00ff_ffff) | (colour & 0xff00_0000));
}
