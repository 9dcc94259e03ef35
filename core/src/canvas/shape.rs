//! Coloured geometry.

use std::sync::Arc;

use glam::{Affine2, Vec2, vec2};
use lyon_tessellation::path::Polygon;
use lyon_tessellation::{
    BuffersBuilder, FillOptions, FillTessellator, FillVertex, StrokeOptions, StrokeTessellator, StrokeVertex,
    VertexBuffers,
};

use crate::color::Color;
use crate::frame::blend::Blend;
use crate::math::rect::Rect;
use crate::view::Layer;

/// The tessellator needs room to multiply coordinates.
const MAX_COORDINATE: f32 = 1e9;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Geometry {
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

/// Where a shape's colour leads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gradient {
    Linear {
        to: Color,
        direction: Vec2,
    },
    /// To the rim of a circle.
    Radial(Color),
}

/// A rectangle, circle, line or polygon: a component beside a [`Transform`](crate::Transform), or
/// something to [`draw`](crate::Canvas::draw).
///
/// ```
/// # use phosphor2d::prelude::*;
/// let ring = Shape::circle(40.0, Color::YELLOW).outline(2.0).smooth(true).z(1);
/// let sky = Shape::rect(vec2(320.0, 180.0), Color::BLUE).gradient(Color::ORANGE, Vec2::Y);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub(super) geometry: Geometry,
    pub(super) outline: Option<f32>,
    pub(super) gradient: Option<Gradient>,
    /// How far [`origin`](Self::origin) has moved the geometry.
    pub(super) shift: Vec2,
    /// Its colour.
    pub color: Color,
    /// Whether it is drawn. An invisible shape hides the entity's children too.
    pub visible: bool,
    /// Whether its edges fade over one pixel, instead of stepping. The default is false.
    pub smooth: bool,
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

    /// A circle whose colour changes from its middle to its rim.
    pub fn radial(radius: f32, middle: Color, rim: Color) -> Self {
        Self { gradient: Some(Gradient::Radial(rim)), ..Self::circle(radius, middle) }
    }

    /// A line with square-cut ends, which are relative to the position.
    pub fn line(from: Vec2, to: Vec2, width: f32, color: Color) -> Self {
        Self::new(Geometry::Line { ends: [from, to], width }, color)
    }

    /// A polygon, convex or not, whose corners are relative to the position.
    pub fn polygon(points: impl IntoIterator<Item = Vec2>, color: Color) -> Self {
        let points: Arc<[Vec2]> = points.into_iter().collect();
        Self::new(Geometry::Polygon { triangles: tessellate(&points, None, true), points }, color)
    }

    /// A line of this width through each of `points` in turn, with no gaps at its bends: a rope or a trail.
    pub fn polyline(points: impl IntoIterator<Item = Vec2>, width: f32, color: Color) -> Self {
        let points: Arc<[Vec2]> = points.into_iter().collect();
        let outline = Some(width.max(0.0));
        Self {
            outline,
            ..Self::new(Geometry::Polygon { triangles: tessellate(&points, outline, false), points }, color)
        }
    }

    /// Only the edge, this wide. It lies inside a rectangle or a circle, and astride a polygon's
    /// sides. A line is not changed.
    pub fn outline(mut self, width: f32) -> Self {
        self.outline = Some(width.max(0.0));
        if let Geometry::Polygon { points, triangles } = &mut self.geometry {
            *triangles = tessellate(points, self.outline, true);
        }
        self
    }

    /// Changes from its colour to another, from one side of the box around it to the other, along `direction`.
    pub fn gradient(self, to: Color, direction: Vec2) -> Self {
        Self { gradient: Some(Gradient::Linear { to, direction: direction.normalize_or_zero() }), ..self }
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
        smooth: bool => smooth,
        blend: Blend => blend,
        layer: Layer => layer,
        z: i32 => z,
    }

    fn new(geometry: Geometry, color: Color) -> Self {
        Self {
            geometry,
            outline: None,
            gradient: None,
            shift: Vec2::ZERO,
            color,
            visible: true,
            smooth: false,
            blend: Blend::Normal,
            layer: Layer::Game,
            z: 0,
        }
    }

    /// The box around it in its own space.
    pub(crate) fn extent(&self) -> Rect {
        self.unshifted_extent().moved(self.shift)
    }

    /// Adds its corners through `matrix`, as if it were filled. `round` gives the directions for a radius.
    pub(crate) fn contour<I: Iterator<Item = Vec2>>(
        &self,
        matrix: Affine2,
        round: fn(f32) -> I,
        corners: &mut Vec<Vec2>,
    ) {
        let placed = |corner: Vec2| matrix.transform_point2(corner + self.shift);
        match &self.geometry {
            &Geometry::Rectangle(area) => corners.extend(corners_of(area).map(placed)),
            &Geometry::Circle(radius) => {
                let scale = matrix.matrix2.x_axis.length().max(matrix.matrix2.y_axis.length());
                corners.extend(round(radius.abs() * scale).map(|spoke| placed(spoke * radius)));
            }
            &Geometry::Line { ends, width } => corners.extend(line_corners(ends, width).map(placed)),
            Geometry::Polygon { points, .. } => corners.extend(points.iter().copied().map(placed)),
        }
    }

    pub(super) fn unshifted_extent(&self) -> Rect {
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

pub(super) fn corners_of(Rect { min, max }: Rect) -> [Vec2; 4] {
    [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
}

pub(super) fn line_corners([from, to]: [Vec2; 2], width: f32) -> [Vec2; 4] {
    let side = line_side(from, to, width) / 2.0;
    [from - side, to - side, to + side, from + side]
}

pub(super) fn line_side(from: Vec2, to: Vec2, width: f32) -> Vec2 {
    (to - from).normalize_or_zero().perp() * width
}

fn usable(points: &[Vec2]) -> bool {
    points.iter().all(|point| point.abs().cmplt(Vec2::splat(MAX_COORDINATE)).all())
}

fn tessellate(points: &[Vec2], outline: Option<f32>, closed: bool) -> Arc<[[Vec2; 3]]> {
    if !usable(points) || outline.is_some_and(|width| width >= MAX_COORDINATE) {
        return Arc::new([]);
    }
    let points: Vec<_> = points.iter().map(|point| lyon_tessellation::math::point(point.x, point.y)).collect();
    let polygon = Polygon { points: &points, closed };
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
