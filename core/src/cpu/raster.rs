//! Draws quads: finds their rows of pixels, and the texels under those.

use std::ops::Range;

use glam::{Vec2, Vec4, vec2};

use super::bands::RowRange;
use super::coverage::{PIXEL, Point, area, center, pixels, snap, spans};
use super::shading::Shading;
use super::span::{Finish, Paint, Rows};
use crate::color::Color;
use crate::frame::fragment::{BatchInputs, Fragment, Run};
use crate::frame::quad::Quad;
use crate::frame::surface::{FRACTION_BITS, ONE_TEXEL, Pixel, Surface};
use crate::frame::{Batch, Filter};
use crate::math::rect::Region;
use crate::simd::{LANES, blend_block, blend_row, prefetch};

/// At a fractional scale, a pixel's centre can lie exactly between two texels, and rounding errors would
/// choose one. This much, which is more than those errors, settles it the same way as the vertex shader.
const NEAREST_BIAS: i64 = ONE_TEXEL * 7 / 10_000;
/// In pixels: the side of a small quad, and what the processor fetches at once.
const SMALL: i64 = 96;
const CACHE_LINE: usize = 16;

#[inline(always)]
fn pixel_center(x: i64, y: i64) -> Vec2 {
    vec2(x as f32, y as f32) + 0.5
}

pub(super) struct Rasteriser<'a> {
    pub target: RowRange<'a>,
    pub texture: &'a Surface,
    pub batch: &'a Batch,
    pub material: Option<(&'a mut Shading, &'a BatchInputs<'a>)>,
    /// Whether it draws which way each pixel faces, and not its colour.
    pub draws_surfaces: bool,
    pub finish: Finish<'a>,
    pub rows: &'a mut Rows,
}

impl<'a> Rasteriser<'a> {
    #[inline(always)]
    pub fn draw(&mut self, quad: &Quad) {
        let [across, down] = quad.axes;
        if quad.is_triangle() {
            let paint = self.paint(quad);
            let corners = [self.snap(quad.origin), self.snap(across), self.snap(down)];
            return self.triangle(corners, [0.0; 2], [0.0; 2], quad.corner_tints(), &paint);
        }
        let (top_left, top_right) = (self.snap(quad.origin), self.snap(quad.origin + across));
        let (bottom_left, bottom_right) = (self.snap(quad.origin + down), self.snap(quad.origin + across + down));
        let reach = |axis: usize| {
            let [a, b, c, d] = [top_left[axis], top_right[axis], bottom_left[axis], bottom_right[axis]];
            pixels(self.batch.clip, axis, a.min(b).min(c.min(d)), a.max(b).max(c.max(d)))
        };
        let rows = self.target.own(reach(1));
        if rows.is_empty() {
            return;
        }
        let paint = self.paint(quad);
        let size = [quad.source[2].max(1).into(), quad.source[3].max(1).into()];
        // An upright quad needs no edges: its rows all span the same columns.
        if top_right == [bottom_right[0], top_left[1]] && bottom_left == [top_left[0], bottom_right[1]] {
            self.rectangle(top_left, bottom_right, size, &paint);
        } else {
            self.fetch(reach(0), rows);
            // GL draws the same two triangles, and each pixel on their diagonal must belong to just one.
            let size = size.map(|side| side as f64);
            self.triangle([top_left, top_right, bottom_left], [0.0; 2], size, None, &paint);
            self.triangle([bottom_right, bottom_left, top_right], size, [-size[0], -size[1]], None, &paint);
        }
    }

    /// Starts to fetch the pixels under a small quad. Each of its rows would otherwise wait for memory in turn.
    #[inline(always)]
    fn fetch(&mut self, columns: Range<i64>, rows: Range<i64>) {
        if (1..=SMALL).contains(&(columns.end - columns.start)) && rows.end - rows.start <= SMALL {
            let width = (columns.end - columns.start) as usize + LANES + CACHE_LINE;
            for y in rows {
                let row = self.target.onwards(columns.start, y);
                (0..width).step_by(CACHE_LINE).for_each(|pixel| prefetch(row, pixel));
            }
        }
    }

    #[inline(always)]
    fn snap(&self, point: Vec2) -> Point {
        snap(self.batch.view.transform_point2(point))
    }

    #[inline(always)]
    fn paint(&self, quad: &Quad) -> Paint<'a> {
        let [x, y, width, height] = quad.source;
        let texture = self.texture;
        let texels = quad.is_textured().then(|| texture.texels(Region { x, y, width, height }));
        // What is no normal map is flat, which is what axes of no length make of it.
        let turned = |axis: Vec2| (self.batch.view.matrix2 * axis).normalize_or_zero();
        let facing = self.draws_surfaces.then(|| {
            (quad.is_textured() && self.batch.inputs.params[0][0] > 0.0)
                .then(|| [turned(quad.axes[0]), turned(quad.axes[1])])
        });
        let flash = if quad.is_triangle() { Color::TRANSPARENT } else { quad.flash };
        Paint { texels, filter: self.batch.filter, tint: quad.tint, flash, facing }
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

    /// Colours the row. With `has_tints`, it already holds a tint for each pixel.
    #[inline(always)]
    fn colour(&mut self, paint: &Paint, width: usize, run: &Run, has_tints: bool) {
        let row = self.rows.row(width);
        match &mut self.material {
            None if has_tints => paint.recolour_tints(row),
            None => paint.colour(row, run),
            Some((shading, inputs)) => {
                if !has_tints {
                    row.fill(Pixel::from_le_bytes(paint.tint));
                }
                shading.shade(&mut Fragment::new(paint.texels, paint.filter, inputs), run, row);
                match self.batch.inputs.boxed {
                    None => paint.flash_and_tint(row),
                    Some(boxed) if boxed.is_additive => row.iter_mut().for_each(|pixel| *pixel &= 0x00ff_ffff),
                    Some(_) => {}
                }
            }
        }
    }

    /// An unrotated quad, from the corner with the first texel to the one opposite.
    #[inline(always)]
    fn rectangle(&mut self, from: Point, to: Point, size: [i64; 2], paint: &Paint) {
        let (columns, all_rows) =
            (pixels(self.batch.clip, 0, from[0], to[0]), pixels(self.batch.clip, 1, from[1], to[1]));
        let rows = self.target.own(all_rows.clone());
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        // The texture coordinate at the first pixel, and its change from one pixel to the next.
        let gradient = |axis: usize, first: i64| {
            let length = to[axis] - from[axis];
            let step = if length == size[axis] * PIXEL { ONE_TEXEL } else { size[axis] * ONE_TEXEL * PIXEL / length };
            ((self.sample_point(first) - from[axis]) * step / PIXEL + self.bias(), step)
        };
        let ((u, step_u), (mut v, step_v)) = (gradient(0, columns.start), gradient(1, all_rows.start));
        // Stepped to the band's first row, so that where a band starts changes no rounding.
        v += step_v * (rows.start - all_rows.start);
        let (left, width) = (columns.start as usize, (columns.end - columns.start) as usize);

        // A linear sample at a texel's centre is that texel, so it needs no filtering either.
        let on_centers = [u, v, step_v + ONE_TEXEL / 2].iter().all(|at| at & (ONE_TEXEL - 1) == ONE_TEXEL / 2);
        let whole_texels = self.material.is_none() && (paint.filter == Filter::Nearest || on_centers);
        // Texels that are neither stretched across nor changed are blended straight from the texture.
        let is_copy = whole_texels && step_u == ONE_TEXEL && paint.is_plain() && self.finish.is_plain();
        if let Some(texels) = paint.texels.filter(|_| is_copy) {
            let avx2 = self.finish.avx2;
            if step_v == ONE_TEXEL {
                let (source, stride) = texels.starting_at(u >> FRACTION_BITS, v >> FRACTION_BITS);
                let height = (rows.end - rows.start) as usize;
                let target_stride = self.target.width;
                let target = self.target.onwards(columns.start, rows.start);
                return blend_block(avx2, (source, stride), (target, target_stride), width, height);
            }
            for y in rows {
                let source = &texels.row(v >> FRACTION_BITS)[(u >> FRACTION_BITS) as usize..][..width];
                blend_row(avx2, source, &mut self.target.onwards(columns.start, y)[..width]);
                v += step_v;
            }
            return;
        }
        self.fetch(columns.clone(), rows.clone());
        // Rows of the picture that show the same row of texels are coloured once.
        let mut coloured: Option<i64> = None;
        for y in rows {
            let key: i64 = if whole_texels { v >> FRACTION_BITS } else { v };
            if coloured.replace(key) != Some(key) || self.material.is_some() {
                let run = Run { pixel: pixel_center(columns.start, y), at: [u, v], step: [step_u, 0] };
                self.colour(paint, width, &run, false);
            }
            let target = self.target.onwards(columns.start, y);
            self.finish.put(self.rows, paint.tint[3] > 0, target, y as usize, left..left + width);
            v += step_v;
        }
    }

    /// The texture coordinate is `start` at the first corner. From there, u changes by `change[0]`
    /// towards the second corner, and v by `change[1]` towards the third.
    #[inline(always)]
    fn triangle(
        &mut self,
        corners: [Point; 3],
        start: [f64; 2],
        change: [f64; 2],
        tints: Option<[[u8; 4]; 3]>,
        paint: &Paint,
    ) {
        let [a, b, c] = corners;
        let (ab, ac) = ([b[0] - a[0], b[1] - a[1]], [c[0] - a[0], c[1] - a[1]]);
        let area = area(corners) as f64;
        // A point's share of the way to each corner is a cross product over the area.
        let crossed = |x: i64, y: i64| [(x * ac[1] - y * ac[0]) as f64, (y * ab[0] - x * ab[1]) as f64];
        let scale = change.map(|texels| texels * ONE_TEXEL as f64 / area);
        let texel_at = |x: i64, y: i64| [scale[0] * crossed(x, y)[0], scale[1] * crossed(x, y)[1]];
        // A sliver's gradient can be huge, but it spans hardly any pixels.
        let fixed = |value: f64| value.clamp(-1e14, 1e14) as i64;
        let step = texel_at(PIXEL, 0).map(fixed);
        let takes_light = tints.map_or(paint.tint[3] > 0, |tints| tints.iter().any(|tint| tint[3] > 0));
        let tints = tints.map(|tints| tints.map(|tint| Vec4::from_array(tint.map(f32::from))));

        let is_plain = self.finish.is_plain()
            && self.material.is_none()
            && paint.filter == Filter::Nearest
            && paint.facing.is_none();
        spans(
            corners,
            self.batch.clip,
            self.target.own(0..i64::MAX),
            #[inline(always)]
            |y, Range { start: left, end: right }| {
                let offset = texel_at(self.sample_point(left) - a[0], self.sample_point(y) - a[1]);
                let along = |axis: usize| fixed(start[axis] * ONE_TEXEL as f64 + offset[axis]) + self.bias();
                let run = Run { pixel: pixel_center(left, y), at: [along(0), along(1)], step };
                let width = (right - left) as usize;
                let rest = self.target.onwards(left, y);
                if is_plain && self.finish.put_in_vectors(paint, &run, self.rows, rest, width) {
                    return;
                }
                if let Some([first, second, third]) = tints {
                    let change =
                        |[b, c]: [f64; 2]| (second - first) * (b / area) as f32 + (third - first) * (c / area) as f32;
                    let tint = first + change(crossed(center(left) - a[0], center(y) - a[1]));
                    self.rows.fill_tints(width, tint, change(crossed(PIXEL, 0)));
                }
                self.colour(paint, width, &run, tints.is_some());
                let target = self.target.onwards(left, y);
                self.finish.put(self.rows, takes_light, target, y as usize, left as usize..right as usize);
            },
        );
    }
}
