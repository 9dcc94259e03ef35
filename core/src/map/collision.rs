//! A layer as shapes to collide with.

use std::collections::BTreeSet;

use glam::{Affine2, IVec2};

use super::geometry::corners;
use super::grid::{Grid, Orientation};
use super::layer::{Content, MapLayer};
use super::model::TileMap;
use super::object::{MapObject, ObjectShape};
use super::outline::outline_of;
use super::placed::Placed;
use super::properties::Properties;
use super::tile::TileKind;
use crate::collision::Outline;
use crate::error::{Error, Result};
use crate::math::rect::Rect;

const ONE_WAY: &str = "one_way";

/// Edges this close count as one, in pixels. It absorbs rounding, not sloppy drawing.
const TOLERANCE: f32 = 1.0 / 256.0;

/// The most shapes that one layer can have before they are merged.
const MAX_SHAPES: usize = 1 << 24;

/// The solid parts of a layer.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Colliders {
    /// The rectangles, from the top down and then from left to right.
    pub rects: Vec<TileCollider>,
    /// Every other shape, in draw order. Only [`TileMap::outlines`] gives any.
    pub outlines: Vec<Outline>,
    /// A message for each shape that is left out, with the reason.
    pub skipped: Vec<String>,
}

/// A solid rectangle of a map.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileCollider {
    /// Where it is, in map pixels.
    pub rect: Rect,
    /// The class of its tile or object, else that of its shape, else an empty string.
    pub class: String,
    /// The bool property `one_way` of its shape, else of its tile or object, else of its layer.
    pub one_way: bool,
}

impl TileMap {
    /// The collision rectangles of a tile layer or an object layer, whether or not it is visible.
    ///
    /// A tile gives its own collision shapes, flipped with it, or else its whole cell. An object
    /// gives its tile's shapes or its own outline. Equal neighbours in a row are merged. In an IntGrid, the
    /// cells with a value are solid.
    ///
    /// # Errors
    /// If there is no such layer, it is an image layer, or it has over 16,777,216 shapes.
    pub fn colliders(&self, layer: &str) -> Result<Colliders> {
        self.solids(layer, false, &[])
    }

    /// As [`colliders`](Self::colliders), and also the polygons, polylines, ellipses, capsules and rotated
    /// rectangles, and the cells of a map that is not orthogonal.
    ///
    /// # Errors
    /// As [`colliders`](Self::colliders).
    pub fn outlines(&self, layer: &str) -> Result<Colliders> {
        self.solids(layer, true, &[])
    }

    /// Of the tiles or objects with one of `classes`, if there are any.
    pub(super) fn solids(&self, layer: &str, takes_outlines: bool, classes: &[String]) -> Result<Colliders> {
        let map = &*self.0;
        let Some(layer) = self.layer(layer).filter(|layer| !matches!(layer.content, Content::Image { .. })) else {
            let layers = self.layers();
            return Err(Error::new(format!("{} has no tile or object layer \"{layer}\"; it has {layers:?}", map.path)));
        };
        let shapes = |placed: Option<Placed>| placed.map_or(1, |placed| map.kinds[placed].shapes.len().max(1));
        let count: usize = match &layer.content {
            Content::Tiles(cells) => {
                cells.iter().map(|(_, placed)| shapes(Some(placed))).fold(0, usize::saturating_add)
            }
            Content::Objects { range, .. } => {
                map.objects[range.clone()].iter().map(|object| shapes(object.tile)).fold(0, usize::saturating_add)
            }
            Content::Image { .. } => 0,
        };
        if count > MAX_SHAPES {
            return Err(Error::new(format!(
                "{}: layer \"{}\" has {count} shapes, and the limit is {MAX_SHAPES}",
                map.path, layer.path
            )));
        }
        if let Some(cells) = layer.cells() {
            return Ok(self.solids_of_cells(layer, &cells.grid, cells.iter(), takes_outlines, classes));
        }
        let mut found = Found::new(layer, takes_outlines);
        let Content::Objects { range, .. } = &layer.content else { return Ok(found.finish()) };
        let objects = map.objects[range.clone()].iter();
        for object in objects.filter(|object| classes.is_empty() || classes.contains(&object.class)) {
            let owner: Owner = (&object.class, &object.properties);
            match (object.tile.map(|placed| &map.kinds[placed]), rectangle(object, Affine2::IDENTITY)) {
                (Some(kind), _) if !kind.shapes.is_empty() => found.add_shapes(kind, object.frame, owner),
                (_, Some(rect)) => found.add(rect, owner, None),
                (_, None) => found.add_outline(outline_of(object, Affine2::IDENTITY), owner, None, || describe(object)),
            }
        }
        Ok(found.finish())
    }

    pub(super) fn solids_of_cells(
        &self,
        layer: &MapLayer,
        grid: &Grid,
        cells: impl Iterator<Item = (IVec2, Placed)>,
        takes_outlines: bool,
        classes: &[String],
    ) -> Colliders {
        let mut found = Found::new(layer, takes_outlines);
        for (cell, placed) in cells.filter(|&(_, placed)| self.0.kinds[placed].is_solid(classes)) {
            let kind = &self.0.kinds[placed];
            let owner: Owner = (&kind.class, &kind.properties);
            if !kind.shapes.is_empty() {
                let anchor = Affine2::from_translation(grid.anchor(cell) + layer.offset);
                found.add_shapes(kind, anchor * kind.in_cell(grid, placed.flips(grid)), owner);
            } else if grid.orientation == Orientation::Orthogonal {
                found.add_cell(grid.cell_bounds(cell).moved(layer.offset), owner);
            } else {
                let corners = grid.cell_corners(cell).into_iter().map(|corner| corner + layer.offset);
                let name = || format!("the {:?} cell of {}", grid.orientation, describe_tile(kind));
                found.add_outline(Some(Outline::polygon(corners)), owner, None, name);
            }
        }
        found.finish()
    }
}

/// The class and properties of a tile or an object.
type Owner<'a> = (&'a str, &'a Properties);

/// A rectangle, its class, and whether it is one-way.
type Piece<'a> = (Rect, Option<&'a str>, bool);

/// Most have no class, and two `None`s compare many times faster than two empty strings.
fn named(class: &str) -> Option<&str> {
    Some(class).filter(|class| !class.is_empty())
}

struct Found<'a> {
    layer: &'a MapLayer,
    takes_outlines: bool,
    rects: Vec<Piece<'a>>,
    outlines: Vec<Outline>,
    skipped: BTreeSet<String>,
}

impl<'a> Found<'a> {
    fn new(layer: &'a MapLayer, takes_outlines: bool) -> Self {
        Self { layer, takes_outlines, rects: Vec::new(), outlines: Vec::new(), skipped: BTreeSet::new() }
    }

    fn finish(self) -> Colliders {
        Colliders { rects: merged(self.rects), outlines: self.outlines, skipped: self.skipped.into_iter().collect() }
    }

    /// Most cells carry on the row of the one before, and are joined to it here, which leaves less to sort.
    fn add_cell(&mut self, rect: Rect, (class, properties): Owner<'a>) {
        let (class, one_way) = (named(class), self.is_one_way(properties, None));
        match self.rects.last_mut() {
            Some((last, other, way))
                if (last.max.x, last.min.y, last.max.y, *other, *way)
                    == (rect.min.x, rect.min.y, rect.max.y, class, one_way) =>
            {
                last.max.x = rect.max.x;
            }
            _ => self.rects.push((rect, class, one_way)),
        }
    }

    /// `matrix` leads from the unit square to the tile on the map.
    fn add_shapes(&mut self, kind: &'a TileKind, matrix: Affine2, owner: Owner<'a>) {
        let axes = glam::Mat2::from_cols(matrix.x_axis / kind.size().x, matrix.y_axis / kind.size().y);
        let from_tile = Affine2::from_mat2_translation(axes, matrix.translation);
        for shape in &kind.shapes {
            let name = || format!("{} of {}", describe(shape), describe_tile(kind));
            match rectangle(shape, from_tile) {
                Some(rect) => self.add(rect, owner, Some(shape)),
                None => self.add_outline(outline_of(shape, from_tile), owner, Some(shape), name),
            }
        }
    }

    fn add(&mut self, rect: Rect, (class, properties): Owner<'a>, shape: Option<&'a MapObject>) {
        let class = shape.filter(|_| class.is_empty()).map_or(class, |shape| &shape.class);
        self.rects.push((rect, named(class), self.is_one_way(properties, shape)));
    }

    fn add_outline(
        &mut self,
        outline: Option<Outline>,
        owner: Owner,
        shape: Option<&MapObject>,
        name: impl Fn() -> String,
    ) {
        let reason = match outline.map(|outline| (outline.problem(), outline)) {
            None => "is no axis-aligned rectangle, so it does not collide".to_owned(),
            Some((Some(problem), _)) => format!("does not collide: {problem}"),
            Some(_) if !self.takes_outlines => {
                "is no axis-aligned rectangle, so it does not collide without `MapColliders::outlines`".to_owned()
            }
            Some((None, mut outline)) => {
                outline.one_way = self.is_one_way(owner.1, shape);
                return self.outlines.push(outline);
            }
        };
        self.skipped.insert(format!("layer \"{}\": {} {reason}", self.layer.path, name()));
    }

    fn is_one_way(&self, of_owner: &Properties, shape: Option<&MapObject>) -> bool {
        let mut sources = shape.map(|shape| &shape.properties).into_iter().chain([of_owner, &self.layer.properties]);
        sources.find_map(|properties| properties.bool(ONE_WAY)).unwrap_or(false)
    }
}

/// The object's outline after `matrix`, if that is an axis-aligned rectangle with an area.
fn rectangle(object: &MapObject, matrix: Affine2) -> Option<Rect> {
    let outline = match &object.shape {
        ObjectShape::Rectangle | ObjectShape::Tile => corners(object.frame),
        ObjectShape::Polygon(points) => points.as_slice().try_into().ok()?,
        _ => return None,
    };
    let [a, b, c, d] = outline.map(|point| matrix.transform_point2(point));
    let rect = Rect::around(&[a, b, c, d]);
    let straight = [b - a, c - b, d - c, a - d].iter().all(|edge| edge.abs().min_element() < TOLERANCE);
    let open = [c - a, d - b].iter().all(|diagonal| diagonal.abs().min_element() >= TOLERANCE);
    (straight && open).then_some(rect)
}

fn merged(mut pieces: Vec<Piece>) -> Vec<TileCollider> {
    let snap = |value: f32| (value / TOLERANCE).round() as i64;
    let row = |rect: &Rect| (snap(rect.min.y), snap(rect.max.y));
    pieces.sort_by_key(|&(rect, class, one_way)| (row(&rect), class, one_way, snap(rect.min.x)));
    pieces.dedup_by(|next, last| {
        let alike = (row(&next.0), next.1, next.2) == (row(&last.0), last.1, last.2);
        let joins = alike && next.0.min.x <= last.0.max.x + TOLERANCE;
        if joins {
            last.0 = last.0.union(next.0);
        }
        joins
    });
    pieces.sort_by_key(|(rect, ..)| (snap(rect.min.y), snap(rect.min.x)));
    pieces
        .into_iter()
        .map(|(rect, class, one_way)| TileCollider { rect, class: class.unwrap_or_default().to_owned(), one_way })
        .collect()
}

fn describe(object: &MapObject) -> String {
    let shape = match object.shape {
        ObjectShape::Rectangle if object.size.min_element() <= 0.0 => "empty rectangle",
        ObjectShape::Rectangle => "slanted rectangle",
        ObjectShape::Ellipse => "ellipse",
        ObjectShape::Capsule => "capsule",
        ObjectShape::Point => "point",
        ObjectShape::Polygon(_) => "polygon",
        ObjectShape::Polyline(_) => "polyline",
        ObjectShape::Text(_) => "text",
        ObjectShape::Tile => "slanted tile object",
    };
    let name = if object.name.is_empty() { String::new() } else { format!(" \"{}\"", object.name) };
    format!("the {shape}{name} (id {})", object.id)
}

fn describe_tile(kind: &TileKind) -> String {
    format!("tile {} in tileset \"{}\"", kind.id, kind.tileset)
}
