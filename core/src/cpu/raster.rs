//! Finds the pixels that a quad covers, by the same rules as GL.
//!
//! Positions here are in 1/64 px. They are snapped and shifted as in the vertex shader.

use std::ops::Range;

use glam::Vec2;

use super::span::{Paint, Rows};
use crate::frame::quad::Quad;
use crate::frame::surface::{CpuShader, FRACTION_BITS, Fragment, ONE_TEXEL, Pixel, Surface};
use crate::frame::{Batch, Filter};
use crate::math::rect::Region;
use crate::simd::{Avx2, blend_block, blend_row};

type Point = [i64; 2];

const PIXEL: i64 = 64;
/// Corners further out than this many pixels are pulled in, so that no product overflows.
const FAR: f32 = 4_194_304.0;
/// At a fractional scale, a pixel's centre can lie exactly between two texels, and rounding errors would
/// choose one. This much, which is more than those errors, settles it the same way as the vertex shader.
const NEAREST_BIAS: i64 = ONE_TEXEL * 7 / 10_000;

/// The first pixel whose centre is at or after `position`.
#[inline(always)]
fn first_pixel(position: i64) -> i64 {
    (position + PIXEL / 2 - 1) >> PIXEL.ilog2()
}

#[inline(always)]
fn center(pixel: i64) -> i64 {
    pixel * PIXEL + PIXEL / 2
}

#[inline(always)]
fn targets<'a>(surface: &'a mut Surface, rows: &Range<i64>) -> impl Iterator<Item = &'a mut [Pixel]> + use<'a> {
    let width = surface.width;
    surface.pixels[rows.start as usize * width..rows.end as usize * width].chunks_mut(width)
}

pub(super) struct Rasteriser<'a> {
    pub target: &'a mut Surface,
    pub texture: &'a Surface,
    pub batch: &'a Batch,
    pub material: Option<CpuShader>,
    pub time: f32,
    pub rows: &'a mut Rows,
    pub avx2: Option<Avx2>,
}

impl<'a> Rasteriser<'a> {
    #[inline(always)]
    pub fn draw(&mut self, quad: &Quad) {
        let [across, down] = quad.axes;
        if quad.is_triangle() {
            let corners = [self.snap(quad.origin), self.snap(across), self.snap(down)];
            return self.triangle(corners, [0.0; 2], [0.0; 2], &mut self.paint(quad));
        }
        let (top_left, top_right) = (self.snap(quad.origin), self.snap(quad.origin + across));
        let (bottom_left, bottom_right) = (self.snap(quad.origin + down), self.snap(quad.origin + across + down));
        let mut paint = self.paint(quad);
        let size = [quad.source[2].into(), quad.source[3].into()];
        // An upright quad needs no edges: its rows all span the same columns.
        if top_right == [bottom_right[0], top_left[1]] && bottom_left == [top_left[0], bottom_right[1]] {
            self.rectangle(top_left, bottom_right, size, &mut paint);
        } else {
            // GL draws the same two triangles, and each pixel on their diagonal must belong to just one.
            let size = size.map(|side| side as f64);
            self.triangle([top_left, top_right, bottom_left], [0.0; 2], size, &mut paint);
            self.triangle([bottom_right, bottom_left, top_right], size, [-size[0], -size[1]], &mut paint);
        }
    }

    #[inline(always)]
    fn snap(&self, point: Vec2) -> Point {
        let pixel = self.batch.view.transform_point2(point);
        // To 1/32 px, and then 1/64 px back, so that no upright edge passes through a pixel's centre.
        let snap = |value: f32| i64::from((value.clamp(-FAR, FAR) * 32.0 + 0.5).floor() as i32) * 2 - 1;
        [snap(pixel.x), snap(pixel.y)]
    }

    #[inline(always)]
    fn paint(&self, quad: &Quad) -> Paint<'a> {
        let [x, y, width, height] = quad.source;
        let texture = self.texture;
        let texels = quad.is_textured().then(|| texture.texels(Region { x, y, width, height }));
        let filter = self.batch.filter;
        let material = self
            .material
            .zip(texels)
            .map(|(shader, texels)| (shader, Fragment::new(texels, filter, self.time, &self.batch.params)));
        Paint { texels, filter, material, tint: quad.tint, flash: quad.flash }
    }

    /// The pixels along `axis` whose centres lie between two positions, within the clip.
    #[inline(always)]
    fn pixels(&self, axis: usize, a: i64, b: i64) -> Range<i64> {
        let start = i64::from(self.batch.clip.corner()[axis]);
        first_pixel(a.min(b)).max(start)..first_pixel(a.max(b)).min(start + i64::from(self.batch.clip.size()[axis]))
    }

    /// Where a pixel is sampled. A linear texture is sampled as if the quad had not been shifted.
    #[inline(always)]
    fn sample_point(&self, pixel: i64) -> i64 {
        center(pixel) - i64::from(self.batch.filter == Filter::Linear)
    }

    #[inline(always)]
    fn bias(&self) -> i64 {
        if self.batch.filter == Filter::Linear { 0 } else { NEAREST_BIAS }
    }

    /// An unrotated quad, from the corner with the first texel to the one opposite.
    #[inline(always)]
    fn rectangle(&mut self, from: Point, to: Point, size: [i64; 2], paint: &mut Paint) {
        let (columns, rows) = (self.pixels(0, from[0], to[0]), self.pixels(1, from[1], to[1]));
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        // The texture coordinate at the first pixel, and its change from one pixel to the next.
        let gradient = |axis: usize, first: i64| {
            let length = to[axis] - from[axis];
            let step = if length == size[axis] * PIXEL { ONE_TEXEL } else { size[axis] * ONE_TEXEL * PIXEL / length };
            ((self.sample_point(first) - from[axis]) * step / PIXEL + self.bias(), step)
        };
        let ((u, step_u), (mut v, step_v)) = (gradient(0, columns.start), gradient(1, rows.start));
        let (left, width) = (columns.start as usize, (columns.end - columns.start) as usize);

        // A linear sample at a texel's centre is that texel, so it needs no filtering either.
        let on_centers = [u, v, step_v + ONE_TEXEL / 2].iter().all(|at| at & (ONE_TEXEL - 1) == ONE_TEXEL / 2);
        let whole_texels = paint.material.is_none() && (paint.filter == Filter::Nearest || on_centers);
        // Texels that are neither stretched across nor tinted are blended straight from the texture.
        if let Some(texels) = paint.texels.filter(|_| whole_texels && step_u == ONE_TEXEL && paint.is_plain()) {
            if step_v == ONE_TEXEL {
                let (source, stride) = texels.starting_at(u >> FRACTION_BITS, v >> FRACTION_BITS);
                let height = (rows.end - rows.start) as usize;
                let target_stride = self.target.width;
                let target = &mut self.target.pixels[rows.start as usize * target_stride + left..];
                return blend_block(self.avx2, (source, stride), (target, target_stride), width, height);
            }
            for target in targets(self.target, &rows) {
                let source = &texels.row(v >> FRACTION_BITS)[(u >> FRACTION_BITS) as usize..][..width];
                blend_row(self.avx2, source, &mut target[left..left + width]);
                v += step_v;
            }
            return;
        }
        // Rows of the picture that show the same row of texels are coloured once.
        let mut coloured: Option<i64> = None;
        for target in targets(self.target, &rows) {
            let key: i64 = if whole_texels { v >> FRACTION_BITS } else { v };
            if coloured.replace(key) != Some(key) {
                self.rows.colour(paint, width, [u, v], [step_u, 0]);
            }
            blend_row(self.avx2, self.rows.coloured(width), &mut target[left..left + width]);
            v += step_v;
        }
    }

    /// The texture coordinate is `start` at the first corner. From there, u changes by `change[0]`
    /// towards the second corner, and v by `change[1]` towards the third.
    #[inline(always)]
    fn triangle(&mut self, [a, b, c]: [Point; 3], start: [f64; 2], change: [f64; 2], paint: &mut Paint) {
        let (ab, ac) = ([b[0] - a[0], b[1] - a[1]], [c[0] - a[0], c[1] - a[1]]);
        // Twice the signed area. Its sign says which way round the corners go.
        let area = ab[0] * ac[1] - ab[1] * ac[0];
        if area == 0 {
            return;
        }
        // A point's share of the way to each corner is a cross product over the area.
        let scale = change.map(|texels| texels * ONE_TEXEL as f64 / area as f64);
        let texel_at =
            |x: i64, y: i64| [scale[0] * (x * ac[1] - y * ac[0]) as f64, scale[1] * (y * ab[0] - x * ab[1]) as f64];
        // A sliver's gradient can be huge, but it spans hardly any pixels.
        let fixed = |value: f64| value.clamp(-1e14, 1e14) as i64;
        let step = texel_at(PIXEL, 0).map(fixed);

        // Going clockwise, an edge that rises bounds each row on the left, and one that falls on the right.
        let clockwise = if area > 0 { [a, b, c] } else { [a, c, b] };
        let reach = self.pixels(0, a[0].min(b[0]).min(c[0]), a[0].max(b[0]).max(c[0]));
        for y in self.pixels(1, a[1].min(b[1]).min(c[1]), a[1].max(b[1]).max(c[1])) {
            let Range { start: mut left, end: mut right } = reach;
            for edge in 0..3 {
                let (from, to) = (clockwise[edge], clockwise[(edge + 1) % 3]);
                let (run, rise) = (to[0] - from[0], to[1] - from[1]);
                // A level edge bounds only the range of rows.
                if rise == 0 {
                    continue;
                }
                // The first pixel at or right of the edge: a left edge owns the centres on it.
                let crossing = ((from[0] - PIXEL / 2) * rise + (center(y) - from[1]) * run) * rise.signum();
                let pixel = -(-crossing).div_euclid(rise.abs() * PIXEL);
                if rise < 0 { left = left.max(pixel) } else { right = right.min(pixel) }
            }
            if left < right {
                let offset = texel_at(self.sample_point(left) - a[0], self.sample_point(y) - a[1]);
                let at = [0, 1].map(|axis| fixed(start[axis] * ONE_TEXEL as f64 + offset[axis]) + self.bias());
                let width = (right - left) as usize;
                self.rows.colour(paint, width, at, step);
                blend_row(
                    self.avx2,
                    self.rows.coloured(width),
                    &mut self.target.row_mut(y as usize)[left as usize..right as usize],
                );
            }
        }
    }
}
