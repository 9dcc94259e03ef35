//! A map, whatever file it came from.

use std::fmt;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};

use super::grid::{Grid, Orientation};
use super::layer::{Content, MapLayer};
use super::object::MapObject;
use super::placed::Placed;
use super::properties::Properties;
use super::tile::{Tile, TileKind};
use crate::color::Color;
use crate::math::rect::Rect;

/// A map made in Tiled. It never changes, and a clone is cheap.
///
/// Positions are in map pixels: those of Tiled's own picture, with y down. They include layer
/// offsets but not parallax. A layer is found by its name or, inside groups, by `group/name`.
#[derive(Clone)]
pub struct TileMap(pub(super) Arc<MapData>);

pub(super) struct MapData {
    pub path: String,
    pub grid: Grid,
    /// The first cell and the number of cells.
    pub extent: (IVec2, UVec2),
    pub bounds: Rect,
    pub parallax_origin: Vec2,
    pub background: Option<Color>,
    pub class: String,
    pub properties: Properties,
    pub layers: Vec<MapLayer>,
    pub objects: Vec<MapObject>,
    /// The tiles that the map uses.
    pub kinds: Vec<TileKind>,
    pub warnings: Vec<String>,
}

impl TileMap {
    /// How the cells are laid out.
    pub fn orientation(&self) -> Orientation {
        self.0.grid.orientation
    }

    /// Columns and rows. For an infinite map, those of the 16×16 chunks that hold tiles.
    pub fn size_in_tiles(&self) -> UVec2 {
        self.0.extent.1
    }

    /// The cell with the lowest column and row, which is (0, 0) unless the map is infinite.
    pub fn first_cell(&self) -> IVec2 {
        self.0.extent.0
    }

    /// The width and height of the grid, in pixels.
    pub fn size(&self) -> Vec2 {
        self.0.grid.frame(self.0.extent).size()
    }

    /// The width and height of one cell, in pixels.
    pub fn tile_size(&self) -> Vec2 {
        self.0.grid.tile.as_vec2()
    }

    /// The frame that Tiled's `tmxrasterizer` gives the map: the grid, grown by the layers' offsets.
    pub fn bounds(&self) -> Rect {
        self.0.bounds
    }

    /// The background colour, if the map sets one.
    pub fn background(&self) -> Option<Color> {
        self.0.background
    }

    /// The map's class, or an empty string.
    pub fn class(&self) -> &str {
        &self.0.class
    }

    /// The map's custom properties.
    pub fn properties(&self) -> &Properties {
        &self.0.properties
    }

    /// What the file asks for and is not drawn as Tiled draws it.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// The layers from back to front, with groups flattened.
    pub fn layers(&self) -> &[MapLayer] {
        &self.0.layers
    }

    /// The first layer with this name.
    pub fn layer(&self, name: &str) -> Option<&MapLayer> {
        self.layer_index(name).map(|index| &self.0.layers[index])
    }

    /// Where the first layer with this name is in [`layers`](Self::layers).
    pub(crate) fn layer_index(&self, name: &str) -> Option<usize> {
        let layers = self.layers();
        layers
            .iter()
            .position(|layer| layer.path == name)
            .or_else(|| layers.iter().position(|layer| layer.name == name))
    }

    /// The cell that holds `point`, which may be outside the map.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.0.grid.cell_at(point)
    }

    /// The middle of a cell.
    pub fn cell_center(&self, cell: IVec2) -> Vec2 {
        self.cell_bounds(cell).center()
    }

    /// The box around a cell.
    pub fn cell_bounds(&self, cell: IVec2) -> Rect {
        self.0.grid.cell_bounds(cell)
    }

    /// The tile in a cell, if the layer is a tile layer and the cell is not empty.
    pub fn tile(&self, layer: &str, cell: IVec2) -> Option<Tile<'_>> {
        let Content::Tiles(cells) = &self.layer(layer)?.content else { return None };
        Some(cells.get(&self.0.grid, cell)?.tile(&self.0))
    }

    /// The tile in the cell that holds `point`, allowing for the layer's offset.
    pub fn tile_at(&self, layer: &str, point: Vec2) -> Option<Tile<'_>> {
        self.tile(layer, self.cell_at(point - self.layer(layer)?.offset))
    }

    /// The tiles of a layer with their cells, in draw order.
    pub fn tiles<'a>(&'a self, layer: &str) -> impl Iterator<Item = (IVec2, Tile<'a>)> + use<'a> {
        let cells = self.layer(layer).and_then(|layer| match &layer.content {
            Content::Tiles(cells) => Some(cells.iter(&self.0.grid)),
            _ => None,
        });
        cells.into_iter().flatten().map(|(cell, placed)| (cell, placed.tile(&self.0)))
    }

    /// Every object, in file order.
    pub fn objects(&self) -> &[MapObject] {
        &self.0.objects
    }

    /// The first object with this name.
    pub fn object(&self, name: &str) -> Option<&MapObject> {
        self.objects().iter().find(|object| object.name == name)
    }

    /// The object with this id, as a [`Property::Object`](super::Property::Object) gives it.
    pub fn object_by_id(&self, id: u32) -> Option<&MapObject> {
        self.objects().iter().find(|object| object.id == id)
    }

    /// The objects of a class, in file order.
    pub fn objects_of_class(&self, class: &str) -> impl Iterator<Item = &MapObject> {
        self.objects().iter().filter(move |object| object.class == class)
    }

    /// The objects of a layer, in file order. There are none if it is no object layer.
    pub fn objects_in(&self, layer: &str) -> &[MapObject] {
        match self.layer(layer).map(|layer| &layer.content) {
            Some(Content::Objects { range, .. }) => &self.0.objects[range.clone()],
            _ => &[],
        }
    }

    /// The tile that a tile object of this map shows.
    pub fn object_tile(&self, object: &MapObject) -> Option<Tile<'_>> {
        let placed = object.tile?;
        (placed.kind() < self.0.kinds.len()).then(|| placed.tile(&self.0))
    }
}

impl Placed {
    fn tile(self, map: &MapData) -> Tile<'_> {
        let TileKind { tileset, id, class, properties, shapes, .. } = &map.kinds[self.kind()];
        Tile { tileset, id: *id, class, properties, shapes, flips: self.flips(&map.grid) }
    }
}

impl fmt::Debug for TileMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.size_in_tiles();
        write!(f, "TileMap({:?}, {}×{})", self.0.path, size.x, size.y)
    }
}
