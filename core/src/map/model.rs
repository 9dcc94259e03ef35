//! A map, whatever file it came from.

use std::fmt;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};

use super::cells::Cells;
use super::grid::{Grid, Orientation};
use super::kinds::Kinds;
use super::layer::{Content, MapLayer};
use super::level::{Level, MapId};
use super::object::MapObject;
use super::placed::Placed;
use super::properties::Properties;
use super::tile::{Tile, TileKind};
use super::tileset::Tileset;
use crate::canvas::sprite::Sprite;
use crate::color::Color;
use crate::error::{Error, Result};
use crate::hash::{StateHash, StateHasher};
use crate::math::rect::Rect;

/// A map from Tiled, a level from LDtk, or a map that the game has [made](Self::new). A clone is cheap, and a change to
/// one clone leaves the others as they were.
///
/// Positions are in map pixels: those of the editor's own picture, with y down. They include layer
/// offsets but not parallax. A layer is found by its name or, inside groups, by `group/name`.
#[derive(Clone)]
pub struct TileMap(pub(super) Arc<MapData>);

/// The first change after a snapshot copies it, so all that is large is shared.
#[derive(Clone)]
pub(super) struct MapData {
    pub path: String,
    pub id: MapId,
    /// A layer of LDtk can have another.
    pub grid: Grid,
    /// The first cell and the number of cells.
    pub extent: (IVec2, UVec2),
    pub is_infinite: bool,
    pub bounds: Rect,
    pub parallax_origin: Vec2,
    pub background: Option<Color>,
    pub class: String,
    pub properties: Properties,
    pub level: Option<Arc<Level>>,
    pub layers: Vec<MapLayer>,
    pub objects: Arc<[MapObject]>,
    pub tilesets: Arc<[Arc<Tileset>]>,
    pub kinds: Arc<Kinds>,
    pub warnings: Arc<[String]>,
}

impl MapData {
    pub fn new(path: &str, grid: Grid, extent: (IVec2, UVec2)) -> Self {
        Self {
            path: path.to_owned(),
            id: path.into(),
            grid,
            extent,
            is_infinite: false,
            bounds: grid.frame(extent),
            parallax_origin: Vec2::ZERO,
            background: None,
            class: String::new(),
            properties: Properties::default(),
            level: None,
            layers: Vec::new(),
            objects: Arc::default(),
            tilesets: Arc::default(),
            kinds: Arc::default(),
            warnings: Arc::default(),
        }
    }

    /// For a map all of whose layers have its grid.
    pub fn set_extent(&mut self, extent: (IVec2, UVec2)) {
        self.extent = extent;
        self.layers.iter_mut().filter_map(MapLayer::cells_mut).for_each(|cells| cells.extent = extent);
    }
}

/// The extent of an infinite map whose tiles lie from `min` to `max`. Tiled frames it by whole chunks.
pub(super) fn chunks_around(min: IVec2, max: IVec2) -> (IVec2, UVec2) {
    const CHUNK_SIDE: i32 = 16;
    let first = min & !(CHUNK_SIDE - 1);
    (first, ((max | (CHUNK_SIDE - 1)) + 1 - first).as_uvec2())
}

impl TileMap {
    /// What names it to a [`MapView`](super::MapView) and the like.
    pub fn id(&self) -> MapId {
        self.0.id
    }

    /// Its place in its project, if it is a level of LDtk.
    pub fn level(&self) -> Option<&Level> {
        self.0.level.as_deref()
    }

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

    /// What the file asks for and is not drawn as its editor draws it.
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

    /// The place in [`layers`](Self::layers) of a tile layer, and its cells.
    pub(super) fn tile_layer(&self, name: &str) -> Result<(usize, &Cells)> {
        let found = self.layer_index(name).and_then(|index| Some((index, self.layers()[index].cells()?)));
        found.ok_or_else(|| {
            Error::new(format!("{} has no tile layer \"{name}\"; it has {:?}", self.0.path, self.layers()))
        })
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
        Some(self.layer(layer)?.cells()?.get(cell)?.tile(&self.0))
    }

    /// The tile in the cell that holds `point`, allowing for the layer's offset and its own size of cell.
    pub fn tile_at(&self, layer: &str, point: Vec2) -> Option<Tile<'_>> {
        let found = self.layer(layer)?;
        self.tile(layer, found.cells()?.grid.cell_at(point - found.offset))
    }

    /// The value of a cell in an IntGrid layer. It is 0 if there is none.
    pub fn value(&self, layer: &str, cell: IVec2) -> i32 {
        self.tile(layer, cell).map_or(0, |tile| tile.value)
    }

    /// The tiles of a layer with their cells, in draw order.
    pub fn tiles<'a>(&'a self, layer: &str) -> impl Iterator<Item = (IVec2, Tile<'a>)> + use<'a> {
        let cells = self.layer(layer).and_then(MapLayer::cells);
        cells.into_iter().flat_map(Cells::iter).map(|(cell, placed)| (cell, placed.tile(&self.0)))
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
        self.0.kinds.get(placed).map(|_| placed.tile(&self.0))
    }

    /// A sprite of what the editor shows for a tile object or an entity of this map. A view draws no entities.
    pub fn object_sprite(&self, object: &MapObject) -> Option<Sprite> {
        let placed = object.tile?;
        let (picture, flips) = (self.0.kinds.get(placed)?.picture?, placed.flips(&self.0.grid));
        Some(Sprite::new(picture.texture).source(picture.source).flip_x(flips.horizontal).flip_y(flips.vertical))
    }

    fn changes(&self) -> u64 {
        let layers = self.layers().iter().filter_map(MapLayer::cells).zip((1..).step_by(2));
        layers.fold(0, |sum, (cells, odd)| sum.wrapping_add(cells.digest.wrapping_mul(odd)))
    }
}

impl Placed {
    fn tile(self, map: &MapData) -> Tile<'_> {
        let TileKind { tileset, id, class, properties, shapes, value, .. } = &*map.kinds[self];
        Tile { tileset, id: *id, class, properties, shapes, flips: self.flips(&map.grid), value: *value }
    }
}

/// Its cost does not depend on the map's size.
impl StateHash for TileMap {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher
            .add(&self.0.id)
            .add(&self.0.extent)
            .add(&self.0.grid.tile)
            .add(&self.layers().len())
            .add(&self.changes());
    }
}

/// Gives a hash of the changes, if there are any.
impl fmt::Debug for TileMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.size_in_tiles();
        write!(f, "TileMap({:?}, {}×{}", self.0.path, size.x, size.y)?;
        match self.changes() {
            0 => f.write_str(")"),
            changes => write!(f, ", {changes:016x})"),
        }
    }
}
