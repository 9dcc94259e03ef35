//! Flat-coloured geometry.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use glam::{Affine2, Vec2, vec2};
use lyon_tessellation::path::Polygon;
use lyon_tessellation::{
    BuffersBuilder, FillOptions, FillTessellator, FillVertex, StrokeOptions, StrokeTessellator, StrokeVertex,
    VertexBuffers,
};

use super::commands::DrawKind;
use super::draw_state::DrawState;
use super::quad_writer::{DrawOrigin, QuadWriter};
use super::sprite::Blend;
use crate::color::Color;
use crate::frame::quad::Quad;
use crate::math::fast_sin_cos;
use crate::math::rect::{Rect, Region};
use crate::view::Layer;

/// How far a circle's flat sides may stray from it, in pixels.
const CIRCLE_TOLERANCE: f32 = 0.125;
const MAX_CIRCLE_SIDES: f32 = 512.0;
/// The tessellator needs room to multiply coordinates.
const MAX_COORDINATE: f32 = 1e9;

#[derive(Clone, Debug, PartialEq)]
enum Geometry {
    Rectangle(Rect),
    Circle(f32),
    Line {
        ends: [Vec2; 2],
        width: f32,
    },
    /// Tessellated once, when it is made.
    Polygon {
        points: Arc<[Vec2]>,
        triangles: Arc<[[Vec2; 3]]>,
    },
}

/// A rectangle, circle, line or polygon: a component beside a [`Transform`](crate::Transform), or
/// something to [`draw`](crate::Canvas::draw). Edges are not anti-aliased.
///
/// ```
/// # use phosphor2d::prelude::*;
/// let ring = Shape::circle(40.0, Color::YELLOW).outline(2.0).z(1);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    geometry: Geometry,
    outline: Option<f32>,
    /// How far [`origin`](Self::origin) has moved the geometry.
    shift: Vec2,
    /// Its colour.
    pub color: Color,
    /// Whether it is drawn. An invisible shape hides the entity's children too.
    pub visible: bool,
    /// How it is combined with what is behind it.
    pub blend: Blend,
    /// The default is Game.
    pub layer: Layer,
    /// The order within the layer: higher is in front.
    pub z: i32,
}

impl Shape {
    /// A rectangle that is centred on the position.
    pub fn rect(size: Vec2, color: Color) -> Self {
        Self::area(Rect::from_center(Vec2::ZERO, size), color)
    }

    /// A rectangle whose corners are relative to the position.
    pub fn area(area: Rect, color: Color) -> Self {
        Self::new(Geometry::Rectangle(area), color)
    }

    /// A circle that is centred on the position.
    pub fn circle(radius: f32, color: Color) -> Self {
        Self::new(Geometry::Circle(radius), color)
    }

    /// A line with square-cut ends, which are relative to the position.
    pub fn line(from: Vec2, to: Vec2, width: f32, color: Color) -> Self {
        Self::new(Geometry::Line { ends: [from, to], width }, color)
    }

    /// A polygon, convex or not, whose corners are relative to the position.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>, color: Color) -> Self {
        let points: Arc<[Vec2]> = points.into_iter().collect();
        Self::new(Geometry::Polygon { triangles: tessellate(&points, None), points }, color)
    }

    /// Only the edge, this wide. It lies inside a rectangle or a circle, and astride a polygon's
    /// sides. A line is not changed.
    pub fn outline(mut self, width: f32) -> Self {
        self.outline = Some(width.max(0.0));
        if let Geometry::Polygon { points, triangles } = &mut self.geometry {
            *triangles = tessellate(points, self.outline);
        }
        self
    }

    /// Puts this point of the box around it at the position, as a sprite's origin does: (0, 0) is the
    /// top left and (1, 1) the bottom right. It turns and scales about that point.
    pub fn origin(mut self, origin: Vec2) -> Self {
        let extent = self.unshifted_extent();
        self.shift = -(extent.min + extent.size() * origin);
        self
    }

    crate::setters::setters! {
        visible: bool => visible,
        blend: Blend => blend,
        layer: Layer => layer,
        z: i32 => z,
    }

    fn new(geometry: Geometry, color: Color) -> Self {
        Self {
            geometry,
            outline: None,
            shift: Vec2::ZERO,
            color,
            visible: true,
            blend: Blend::Normal,
            layer: Layer::Game,
            z: 0,
        }
    }

    /// The box around it in its own space.
    pub(crate) fn extent(&self) -> Rect {
        self.unshifted_extent().moved(self.shift)
    }

    fn unshifted_extent(&self) -> Rect {
        match &self.geometry {
            Geometry::Rectangle(area) => Rect::from_center(area.center(), area.size().abs()),
            Geometry::Circle(radius) => Rect::default().grown(radius.abs()),
            Geometry::Line { ends: [from, to], width } => {
                Rect::from_center((*from + *to) / 2.0, (*to - *from).abs() + line_side(*from, *to, *width).abs())
            }
            Geometry::Polygon { points, .. } if !usable(points) => Rect::default().grown(f32::NAN),
            Geometry::Polygon { triangles, .. } => Rect::around(triangles.as_flattened()),
        }
    }
}

fn line_side(from: Vec2, to: Vec2, width: f32) -> Vec2 {
    (to - from).normalize_or_zero().perp() * width
}

fn usable(points: &[Vec2]) -> bool {
    points.iter().all(|point| point.abs().cmplt(Vec2::splat(MAX_COORDINATE)).all())
}

fn tessellate(points: &[Vec2], outline: Option<f32>) -> Arc<[[Vec2; 3]]> {
    if !usable(points) || outline.is_some_and(|width| width >= MAX_COORDINATE) {
        return Arc::new([]);
    }
    let points: Vec<_> = points.iter().map(|point| lyon_tessellation::math::point(point.x, point.y)).collect();
    let polygon = Polygon { points: &points, closed: true };
    let mut mesh: VertexBuffers<Vec2, u32> = VertexBuffers::new();
    // A failure leaves the mesh empty, which draws nothing.
    let _ = match outline {
        None => {
            let mut output =
                BuffersBuilder::new(&mut mesh, |vertex: FillVertex| Vec2::from(vertex.position().to_array()));
            FillTessellator::new().tessellate_polygon(polygon, &FillOptions::default(), &mut output)
        }
        Some(width) => {
            let mut output =
                BuffersBuilder::new(&mut mesh, |vertex: StrokeVertex| Vec2::from(vertex.position().to_array()));
            StrokeTessellator::new().tessellate_polygon(
                polygon,
                &StrokeOptions::default().with_line_width(width),
                &mut output,
            )
        }
    };
    mesh.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|index| mesh.vertices[index as usize])).collect()
}

impl QuadWriter<'_> {
    pub(crate) fn shape(&mut self, draw_state: &DrawState, shape: &Shape, matrix: Affine2, origin: DrawOrigin) {
        if !shape.visible {
            return;
        }
        let matrix = Affine2 { translation: matrix.transform_point2(shape.shift), ..matrix };
        let extent = shape.unshifted_extent();
        let kind = || DrawKind::Shape { color: shape.color };
        let Some(item) = self.begin(draw_state, (shape.layer, shape.z), extent, matrix, origin, kind) else { return };
        let tint = shape.blend.tint(shape.color);
        let solid = |area: Rect, matrix: Affine2| Quad::from_rect(area, matrix, Region::default(), tint);
        let triangle = |corners: [Vec2; 3]| Quad::triangle(corners.map(|corner| matrix.transform_point2(corner)), tint);
        let mut push = |quad: Quad| self.list.push(item, quad);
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
            (Geometry::Circle(radius), outline) => {
                let outer = radius.abs();
                let shown = (draw_state.projection(shape.layer).to_pixels * matrix).matrix2;
                let pixels = outer * shown.x_axis.length().max(shown.y_axis.length());
                let sides = ((PI * (pixels / (2.0 * CIRCLE_TOLERANCE)).sqrt()).clamp(8.0, MAX_CIRCLE_SIDES) as u32)
                    .next_multiple_of(4);
                let inner = outline.map_or(0.0, |width| (outer - width).max(0.0));
                let spoke = |side: u32| {
                    let (sine, cosine) = fast_sin_cos((side % sides) as f32 * TAU / sides as f32);
                    vec2(cosine, sine)
                };
                for (a, b) in (0..sides).map(|side| (spoke(side), spoke(side + 1))) {
                    push(triangle([a * outer, b * outer, a * inner]));
                    if inner > 0.0 {
                        push(triangle([a * inner, b * outer, b * inner]));
                    }
                }
            }
        }
    }
}
