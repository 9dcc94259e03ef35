//! Colours a run of pixels, as the sprite shader does.

use glam::vec2;

use crate::color::{Color, multiply};
use crate::frame::Filter;
use crate::frame::surface::{CpuShader, FRACTION_BITS, Fragment, ONE_TEXEL, Pixel, Texels};

/// What one quad is coloured with.
pub(super) struct Paint<'a> {
    pub texels: Option<Texels<'a>>,
    pub filter: Filter,
    pub material: Option<(CpuShader, Fragment<'a>)>,
    pub tint: [u8; 4],
    pub flash: Color,
}

impl Paint<'_> {
    /// Whether texels are drawn as they are.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.tint == [255; 4] && self.flash.a == 0
    }
}

/// The row that is being coloured.
#[derive(Debug, Default)]
pub(super) struct Rows(Vec<Pixel>);

impl Rows {
    #[inline(always)]
    pub fn coloured(&self, width: usize) -> &[Pixel] {
        &self.0[..width]
    }

    /// Colours `width` pixels, the first at texture coordinate `at` and each next one `step` further.
    #[inline(always)]
    pub fn colour(&mut self, paint: &mut Paint, width: usize, mut at: [i64; 2], step: [i64; 2]) {
        if self.0.len() < width {
            self.0.resize(width, 0);
        }
        let row = &mut self.0[..width];
        let Some(texels) = paint.texels else { return row.fill(Pixel::from_le_bytes(paint.tint)) };
        let mut next = || {
            let here = at;
            at = [at[0] + step[0], at[1] + step[1]];
            here
        };
        match (&mut paint.material, paint.filter) {
            (Some((shader, fragment)), _) => row.fill_with(|| {
                let [u, v] = next();
                fragment.shade(vec2(u as f32, v as f32) / ONE_TEXEL as f32 / fragment.size, *shader)
            }),
            (None, Filter::Linear) => row.fill_with(|| texels.linear(next())),
            (None, Filter::Nearest) if step[1] == 0 => {
                let [mut u, v] = next();
                let source = texels.row(v >> FRACTION_BITS);
                for pixel in row.iter_mut() {
                    *pixel = source[((u >> FRACTION_BITS).max(0) as usize).min(source.len() - 1)];
                    u += step[0];
                }
            }
            (None, Filter::Nearest) => row.fill_with(|| texels.nearest(next())),
        }
        let channels: &mut [[u8; 4]] = bytemuck::cast_slice_mut(row);
        if paint.flash.a != 0 {
            let Color { r, g, b, a: amount } = paint.flash;
            for texel in channels.iter_mut() {
                let alpha = texel[3];
                for (channel, flash) in texel.iter_mut().zip([r, g, b]) {
                    *channel =
                        multiply(*channel, 255 - amount).saturating_add(multiply(multiply(flash, alpha), amount));
                }
            }
        }
        if paint.tint != [255; 4] {
            for texel in channels {
                *texel = std::array::from_fn(|channel| multiply(texel[channel], paint.tint[channel]));
            }
        }
    }
}
