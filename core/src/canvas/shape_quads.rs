//! Shapes as quads.

use std::f32::consts::{PI, TAU};

use glam::{Affine2, Vec2, Vec4, vec2};

use super::commands::DrawKind;
use super::draw_state::DrawState;
use super::mesh::Mesh;
use super::quad_writer::{DrawOrigin, QuadWriter};
use super::shape::{Geometry, Gradient, Shape, corners_of, line_corners, line_side};
use crate::frame::blend::Blend;
use crate::frame::quad::Quad;
use crate::math::fast_sin_cos;
use crate::math::rect::{Rect, Region};

/// How far a circle's flat sides may stray from it, in pixels.
const CIRCLE_TOLERANCE: f32 = 0.125;
const MAX_CIRCLE_SIDES: f32 = 512.0;

impl QuadWriter<'_> {
    pub(crate) fn shape(&mut self, draw_state: &DrawState, shape: &Shape, matrix: Affine2, origin: DrawOrigin) {
        if !shape.visible {
            return;
        }
        let matrix = Affine2 { translation: matrix.transform_point2(shape.shift), ..matrix };
        let extent = shape.unshifted_extent();
        let kind = || DrawKind::Shape { color: shape.color };
        let Some(mut item) = self.begin(draw_state, (shape.layer, shape.z), extent, matrix, origin, kind) else {
            return;
        };
        let mut blend = shape.blend;
        item = self.blended(item, blend);
        if self.has_material(item) {
            // The shader gets the colour with its alpha, and the blend comes after it.
            item = self.boxed(item, extent, matrix, extent.size(), blend == Blend::Additive);
            blend = Blend::Normal;
        }
        let shown = draw_state.projection(shape.layer).to_pixels * matrix;
        if !shape.smooth && shape.gradient.is_none() {
            return flat(shape, extent, (matrix, shown), blend.tint(shape.color), |quad| self.list.push(item, quad));
        }
        let mut mesh = std::mem::take(&mut self.list.mesh);
        let coverage = fill_mesh(shape, extent, shown, &mut mesh);
        let tint = |corner: Vec2| tint_at(shape, extent, blend, corner, coverage);
        if shape.smooth {
            mesh.draw_smooth(matrix, shown, tint, |quad| self.list.push(item, quad));
        } else {
            mesh.draw(matrix, tint, |quad| self.list.push(item, quad));
        }
        self.list.mesh = mesh;
    }
}

/// A shape of one colour with hard edges. `shown` leads from its own space to pixels.
fn flat(shape: &Shape, extent: Rect, (matrix, shown): (Affine2, Affine2), tint: [u8; 4], mut push: impl FnMut(Quad)) {
    let solid = |area: Rect, matrix: Affine2| Quad::from_rect(area, matrix, Region::default(), tint);
    let triangle = |corners: [Vec2; 3]| Quad::triangle(corners.map(|corner| matrix.transform_point2(corner)), tint);
    match (&shape.geometry, shape.outline) {
        (Geometry::Rectangle(_), Some(width)) if width * 2.0 < extent.size().min_element() => {
            let Rect { min, max } = extent;
            let inner = extent.grown(-width);
            push(solid(Rect { min, max: vec2(max.x, inner.min.y) }, matrix));
            push(solid(Rect { min: vec2(min.x, inner.max.y), max }, matrix));
            push(solid(Rect { min: vec2(min.x, inner.min.y), max: vec2(inner.min.x, inner.max.y) }, matrix));
            push(solid(Rect { min: vec2(inner.max.x, inner.min.y), max: vec2(max.x, inner.max.y) }, matrix));
        }
        (Geometry::Rectangle(_), _) => push(solid(extent, matrix)),
        (&Geometry::Line { ends: [from, to], width }, _) => {
            let along = Affine2::from_cols(to - from, line_side(from, to, width), from);
            push(solid(Rect::new(0.0, -0.5, 1.0, 1.0), matrix * along));
        }
        (Geometry::Polygon { triangles, .. }, _) => triangles.iter().for_each(|&corners| push(triangle(corners))),
        (Geometry::Circle(radius), outline) => circle(radius.abs(), outline, shown, |corners| push(triangle(corners))),
    }
}

fn scale_of(shown: Affine2) -> f32 {
    shown.matrix2.x_axis.length().max(shown.matrix2.y_axis.length())
}

fn circle(outer: f32, outline: Option<f32>, shown: Affine2, mut add: impl FnMut([Vec2; 3])) {
    let pixels = outer * scale_of(shown);
    let sides =
        ((PI * (pixels / (2.0 * CIRCLE_TOLERANCE)).sqrt()).clamp(8.0, MAX_CIRCLE_SIDES) as u32).next_multiple_of(4);
    let inner = outline.map_or(0.0, |width| (outer - width).max(0.0));
    let spoke = |side: u32| {
        let (sine, cosine) = fast_sin_cos((side % sides) as f32 * TAU / sides as f32);
        vec2(cosine, sine)
    };
    for (a, b) in (0..sides).map(|side| (spoke(side), spoke(side + 1))) {
        add([a * outer, b * outer, a * inner]);
        if inner > 0.0 {
            add([a * inner, b * outer, b * inner]);
        }
    }
}

/// A smooth shape that is thinner than a pixel is widened to one. This returns how much it must then be faded.
fn fill_mesh(shape: &Shape, extent: Rect, shown: Affine2, mesh: &mut Mesh) -> f32 {
    mesh.clear();
    let least = if shape.smooth { scale_of(shown).recip() } else { 0.0 };
    let mut coverage = 1.0;
    let mut widened = |width: f32| {
        coverage *= if width < least { width / least } else { 1.0 };
        width.max(least)
    };
    let mut add_four =
        |[a, b, c, d]: [Vec2; 4]| [[a, b, c], [a, c, d]].into_iter().for_each(|corners| mesh.add(corners));
    match (&shape.geometry, shape.outline) {
        (Geometry::Rectangle(_), Some(width)) if width.max(least) * 2.0 < extent.size().min_element() => {
            let (outer, inner) = (corners_of(extent), corners_of(extent.grown(-widened(width))));
            (0..4).for_each(|side| add_four([outer[side], outer[(side + 1) % 4], inner[(side + 1) % 4], inner[side]]));
        }
        (Geometry::Rectangle(_), _) => {
            let size = vec2(widened(extent.size().x), widened(extent.size().y));
            add_four(corners_of(Rect::from_center(extent.center(), size)));
        }
        (&Geometry::Line { ends, width }, _) => add_four(line_corners(ends, widened(width.abs()))),
        (Geometry::Polygon { triangles, .. }, _) => triangles.iter().for_each(|&corners| mesh.add(corners)),
        (Geometry::Circle(radius), outline) => {
            // A dot is thin both ways.
            let across = widened(2.0 * radius.abs()).max(widened(2.0 * radius.abs()));
            circle(across / 2.0, outline.map(&mut widened), shown, |corners| mesh.add(corners));
        }
    }
    coverage
}

fn tint_at(shape: &Shape, extent: Rect, blend: Blend, corner: Vec2, coverage: f32) -> [u8; 4] {
    let (to, share) = match shape.gradient {
        None => (shape.color, 0.0),
        Some(Gradient::Radial(rim)) => (rim, corner.length() / extent.max.x),
        Some(Gradient::Linear { to, direction }) => {
            (to, 0.5 + (corner - extent.center()).dot(direction) / extent.size().dot(direction.abs()))
        }
    };
    let share = if share > 0.0 { share.min(1.0) } else { 0.0 };
    let [from, to] = [shape.color, to].map(|color| Vec4::from_array(blend.tint(color).map(f32::from)));
    ((from + (to - from) * share) * coverage + 0.5).to_array().map(|level| level as u8)
}
