//! What the CPU form of a game's shader is given.

use glam::{Affine2, Vec2, Vec4, vec2};

use super::surface::{ONE_TEXEL, Pixel, Texels};
use super::texture::Filter;
use super::uniforms::Params;
use crate::color::multiply;
use crate::glsl::source::{FURTHER_TEXTURES, Slot, Uniform};

pub(crate) type CpuShader = fn(&Fragment) -> Vec4;

/// Stands for `source` among the texture units.
pub(crate) const SOURCE_UNIT: usize = 2 + FURTHER_TEXTURES;

/// What all the pixels of a batch share.
#[derive(Debug)]
pub(crate) struct BatchInputs<'a> {
    pub time: f32,
    pub params: &'a Params,
    pub uniforms: &'a [Uniform],
    /// By texture unit.
    pub textures: [Option<(Texels<'a>, Filter)>; SOURCE_UNIT],
    pub from_pixels: Affine2,
    /// For a shape or a text: the way from pixels to `uv`, and its size.
    pub boxed: Option<(Affine2, Vec2)>,
}

/// Pixels in a row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    /// The centre of the first.
    pub pixel: Vec2,
    /// Its texture coordinate, and the change from each pixel to the next.
    pub at: [i64; 2],
    pub step: [i64; 2],
}

/// What differs from pixel to pixel.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot {
    pub uv: Vec2,
    /// From a place in a text's box to the same place in this pixel's glyph, in texels.
    offset: Vec2,
    tint: Pixel,
}

/// What the CPU form of a [`Shader`](crate::Shader) knows of one pixel. The fields and
/// [`source`](Self::source) have the same names and meanings as in the GLSL.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Fragment<'a> {
    /// The position, from (0, 0) at the top left to (1, 1).
    pub uv: Vec2,
    /// The size of the source in pixels.
    pub size: Vec2,
    /// Simulation time in seconds. It starts again every hour, to keep its precision.
    pub time: f32,
    /// The numbers of the [`Material`](crate::Material).
    pub params: [f32; 8],
    /// Where the pixel is in the world, or in its map. For an effect, it is in the picture's pixels.
    pub position: Vec2,
    spot: Spot,
    /// None is plain white.
    texels: Option<Texels<'a>>,
    filter: Filter,
    batch: &'a BatchInputs<'a>,
}

impl<'a> Fragment<'a> {
    #[inline]
    pub(crate) fn new(texels: Option<Texels<'a>>, filter: Filter, batch: &'a BatchInputs) -> Self {
        Self {
            uv: Vec2::ZERO,
            size: batch.boxed.map_or(texels.map_or(Vec2::ONE, |texels| texels.size()), |(_, size)| size),
            time: batch.time,
            params: bytemuck::cast([batch.params[0], batch.params[1]]),
            position: Vec2::ZERO,
            spot: Spot::default(),
            texels,
            filter,
            batch,
        }
    }

    /// The premultiplied colour of the picture or the sprite at `uv`, with channels from 0 to 1.
    #[inline]
    pub fn source(&self, uv: Vec2) -> Vec4 {
        to_color(self.texel(SOURCE_UNIT, uv, &self.spot))
    }

    /// The numbers of the uniform that the GLSL declares by this name, with zeros for the rest.
    pub fn uniform(&self, name: &str) -> Vec4 {
        let numbers = &self.batch.params.as_flattened()[self.slot(name).map_or(0..0, Slot::numbers)];
        Vec4::from_array(std::array::from_fn(|index| numbers.get(index).copied().unwrap_or(0.0)))
    }

    /// As `texture2D(name, uv)`, for a sampler that the GLSL declares.
    pub fn texture(&self, name: &str, uv: Vec2) -> Vec4 {
        match self.slot(name) {
            Some(Slot::Texture(index)) => to_color(self.texel(2 + index, uv, &self.spot)),
            _ => Vec4::ZERO,
        }
    }

    fn slot(&self, name: &str) -> Option<&Slot> {
        self.batch.uniforms.iter().find(|uniform| uniform.name == name).map(|uniform| &uniform.slot)
    }

    #[inline(always)]
    pub(crate) fn texel(&self, unit: usize, uv: Vec2, spot: &Spot) -> Pixel {
        let texel = match (self.batch.textures.get(unit), &self.texels) {
            (Some(Some((texels, filter))), _) => return texels.sample(uv * texels.size(), *filter),
            (Some(None), _) => return 0,
            (None, Some(texels)) => texels.sample(uv * self.size + spot.offset, self.filter),
            (None, None) => Pixel::MAX,
        };
        if self.batch.boxed.is_none() {
            return texel;
        }
        let (texel, tint) = (texel.to_le_bytes(), spot.tint.to_le_bytes());
        Pixel::from_le_bytes([0, 1, 2, 3].map(|channel| multiply(texel[channel], tint[channel])))
    }

    /// The pixel that is `index` along a run.
    #[inline(always)]
    pub(crate) fn locate(&self, run: &Run, index: usize, tint: Pixel) -> Spot {
        let along = |axis: usize| (run.at[axis] + run.step[axis] * index as i64) as f32;
        let texel = vec2(along(0), along(1)) / ONE_TEXEL as f32;
        let Some((to_uv, size)) = self.batch.boxed else {
            return Spot { uv: texel / self.size, offset: Vec2::ZERO, tint };
        };
        let uv = to_uv.transform_point2(run.pixel + Vec2::X * index as f32);
        Spot { uv, offset: texel - uv * size, tint }
    }

    #[inline(always)]
    pub(crate) fn position_of(&self, pixel: Vec2) -> Vec2 {
        self.batch.from_pixels.transform_point2(pixel)
    }

    /// Colours a run of pixels, which start as their quad's tint.
    pub(crate) fn shade(&mut self, shader: CpuShader, run: &Run, row: &mut [Pixel]) {
        for (index, pixel) in row.iter_mut().enumerate() {
            self.spot = self.locate(run, index, *pixel);
            self.uv = self.spot.uv;
            self.position = self.position_of(run.pixel + Vec2::X * index as f32);
            *pixel = to_pixel(shader(self).to_array());
        }
    }
}

#[inline(always)]
fn to_color(pixel: Pixel) -> Vec4 {
    Vec4::from_array(pixel.to_le_bytes().map(f32::from)) / 255.0
}

#[inline(always)]
pub(crate) fn to_pixel([r, g, b, a]: [f32; 4]) -> Pixel {
    let byte = |channel: f32| (channel * 255.0 + 0.5) as u8;
    Pixel::from_le_bytes([byte(r), byte(g), byte(b), byte(a)])
}
