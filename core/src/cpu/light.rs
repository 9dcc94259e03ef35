//! Adds lights into a light map, as the GLSL of `frame::light_quad` does.
//!
//! Each step works on eight pixels, and is left out for a light that does not need it.

use glam::{Mat2, Vec2, vec2};

use super::coverage::{snap, spans};
use crate::frame::light_quad::{FULL_LIGHT, LightQuad, RELIEF};
use crate::frame::surface::{Pixel, Surface, Texels};
use crate::frame::{Batch, Filter};
use crate::math::rect::Region;

const GROUP: usize = 8;
type Group = [f32; GROUP];

#[inline(always)]
fn each(value: impl Fn(usize) -> f32) -> Group {
    let mut group = [0.0; GROUP];
    for (lane, slot) in group.iter_mut().enumerate() {
        *slot = value(lane);
    }
    group
}

/// As `f32::max`, without its care for NaN, which costs two more instructions.
#[inline(always)]
fn at_least(value: f32, least: f32) -> f32 {
    if value > least { value } else { least }
}

#[inline(always)]
fn between(value: f32, least: f32, most: f32) -> f32 {
    if value < most { at_least(value, least) } else { most }
}

/// One quad, made ready for its pixels.
struct Lamp<'a> {
    quad: &'a LightQuad,
    image: Option<(Texels<'a>, Filter)>,
    /// The corner of each penumbra that there is, and its two vectors.
    penumbras: [(Vec2, [Vec2; 2]); 4],
    penumbra_count: usize,
    /// The way to the light on the screen is the first, less the second times the way from its origin.
    towards: (Vec2, f32),
}

/// `textures` are the images of lights, and the surfaces of the scene.
#[inline(always)]
pub(super) fn draw(quad: &LightQuad, batch: &Batch, textures: [&Surface; 2], target: &mut Surface) {
    let lamp = Lamp::new(quad, textures[0], batch.filter);
    let surfaces = (batch.inputs.params[0][0] > 0.0).then_some(textures[1]);
    let [a, b, c, d] = [snap(quad.corners[0]), snap(quad.corners[1]), snap(quad.corners[2]), snap(quad.corners[3])];
    for triangle in [[a, b, c], [c, b, d]] {
        spans(
            triangle,
            batch.clip,
            0..i64::MAX,
            #[inline(always)]
            |y, columns| {
                let (y, end) = (y as usize, columns.end as usize);
                for x in (columns.start as usize..end).step_by(GROUP) {
                    let index = y * target.width + x;
                    let surfaces = surfaces.map(|surfaces| group_at(&surfaces.pixels[index..]));
                    let light = lamp.shine(vec2(x as f32, y as f32) + 0.5, surfaces);
                    add(&mut target.pixels[index..], light, end - x);
                }
            },
        );
    }
}

#[inline(always)]
fn group_at(pixels: &[Pixel]) -> [Pixel; GROUP] {
    pixels.first_chunk().copied().unwrap_or_else(|| std::array::from_fn(|lane| pixels[lane.min(pixels.len() - 1)]))
}

/// Adds the first `count` of `light`. The rest add nothing, so that all eight can be written at once.
#[inline(always)]
fn add(target: &mut [Pixel], mut light: [Pixel; GROUP], count: usize) {
    for (lane, pixel) in light.iter_mut().enumerate() {
        *pixel = if (lane as i32) < count as i32 { *pixel } else { 0 };
    }
    let mut sums: [u8; 4 * GROUP] = bytemuck::cast(group_at(target));
    let light: [u8; 4 * GROUP] = bytemuck::cast(light);
    for index in 0..sums.len() {
        sums[index] = sums[index].saturating_add(light[index]);
    }
    let sums: [Pixel; GROUP] = bytemuck::cast(sums);
    match target.first_chunk_mut() {
        Some(whole) => *whole = sums,
        None => target.iter_mut().zip(sums).for_each(|(pixel, sum)| *pixel = sum),
    }
}

impl<'a> Lamp<'a> {
    #[inline(always)]
    fn new(quad: &'a LightQuad, images: &'a Surface, filter: Filter) -> Self {
        let [x, y, width, height] = quad.source;
        let image = (width > 0).then(|| (images.texels(Region { x, y, width, height }), filter));
        let axes = Mat2::from_cols(quad.axes[0], quad.axes[1]);
        let towards = match quad.kind {
            LightQuad::POINT => (Vec2::ZERO, axes.determinant().abs().sqrt()),
            _ => (-axes.inverse().x_axis.normalize_or_zero(), 0.0),
        };
        let mut lamp = Self { quad, image, penumbras: Default::default(), penumbra_count: 0, towards };
        for (index, &corner) in quad.penumbras.iter().enumerate().filter(|(_, corner)| **corner != Vec2::ZERO) {
            lamp.penumbras[lamp.penumbra_count] = (corner, quad.penumbra(corner, index < 2));
            lamp.penumbra_count += 1;
        }
        lamp
    }

    /// The light on the eight pixels from `first` on.
    #[inline(always)]
    fn shine(&self, first: Vec2, surfaces: Option<[Pixel; GROUP]>) -> [Pixel; GROUP] {
        let LightQuad { axes: [across, down], origin, color, kind, .. } = *self.quad;
        let way = first - origin;
        let xs = each(|lane| way.x + lane as f32);
        let point =
            [each(|lane| across.x * xs[lane] + down.x * way.y), each(|lane| across.y * xs[lane] + down.y * way.y)];
        let mut strength = if kind == LightQuad::POINT { self.fade(&point) } else { [1.0; GROUP] };
        for &(corner, [side, width]) in &self.penumbras[..self.penumbra_count] {
            strength = each(|lane| {
                let (x, y) = (point[0][lane] - corner.x, point[1][lane] - corner.y);
                let (side, width) = (side.x * x + side.y * y, width.x * x + width.y * y);
                let shown = if width > 0.0 { between(side / width, 0.0, 1.0) } else { 1.0 };
                strength[lane] * (shown * shown * (3.0 - 2.0 * shown))
            });
        }
        if let Some(surfaces) = &surfaces {
            let relief = self.relief(surfaces, &xs, way.y);
            strength = each(|lane| strength[lane] * relief[lane]);
        }
        let mut channels = [strength; 3];
        for (channel, share) in channels.iter_mut().zip(color) {
            *channel = match &surfaces {
                Some(surfaces) if kind == LightQuad::GLOW => each(|lane| byte(surfaces[lane], 2) / 255.0 - share),
                _ => each(|lane| strength[lane] * share),
            };
        }
        if let Some((texels, filter)) = self.image {
            for lane in 0..GROUP {
                let texel = texels.sample((vec2(point[0][lane], point[1][lane]) * 0.5 + 0.5) * texels.size(), filter);
                channels.iter_mut().zip(0..).for_each(|(channel, index)| channel[lane] *= byte(texel, index) / 255.0);
            }
        }
        // Adding this leaves a small number's nearest integer in the low bits of the sum.
        const ROUNDER: f32 = 8_388_608.0;
        let level = |light: f32| (between(light * FULL_LIGHT, 0.0, 255.0) + ROUNDER).to_bits() & 255;
        let mut pixels = [0; GROUP];
        for (lane, pixel) in pixels.iter_mut().enumerate() {
            *pixel = level(channels[0][lane]) | level(channels[1][lane]) << 8 | level(channels[2][lane]) << 16;
        }
        pixels
    }

    #[inline(always)]
    fn fade(&self, [xs, ys]: &[Group; 2]) -> Group {
        let LightQuad { falloff, cone, .. } = *self.quad;
        let squares = each(|lane| xs[lane] * xs[lane] + ys[lane] * ys[lane]);
        let rims = if self.image.is_some() { [1.0; GROUP] } else { each(|lane| at_least(1.0 - squares[lane], 0.0)) };
        let faded = each(|lane| rims[lane] * rims[lane] / (1.0 + falloff * squares[lane]));
        if cone == LightQuad::NO_CONE {
            return faded;
        }
        each(|lane| {
            faded[lane] * between((xs[lane] / at_least(squares[lane], 1e-12).sqrt() - cone[0]) * cone[1], 0.0, 1.0)
        })
    }

    #[inline(always)]
    fn relief(&self, surfaces: &[Pixel; GROUP], xs: &Group, y: f32) -> Group {
        let (fixed, scale) = self.towards;
        let (to_y, to_z) = (fixed.y - y * scale, self.quad.height);
        each(|lane| {
            let (x, y) = ((byte(surfaces[lane], 0) - 128.0) / 127.0, (byte(surfaces[lane], 1) - 128.0) / 127.0);
            let z = at_least(1.0 - (x * x + y * y), 0.0).sqrt() - 1.0;
            let to_x = fixed.x - xs[lane] * scale;
            let facing = (x * to_x + y * to_y + z * to_z) / (to_x * to_x + (to_y * to_y + to_z * to_z)).sqrt();
            at_least(1.0 + RELIEF * facing, 0.0)
        })
    }
}

#[inline(always)]
fn byte(pixel: Pixel, channel: u32) -> f32 {
    ((pixel >> (8 * channel)) & 255) as i32 as f32
}
