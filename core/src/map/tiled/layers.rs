//! Tiled's layers, with their groups flattened.

use std::sync::Arc;

use glam::{Affine2, BVec2, IVec2, UVec2, Vec2, ivec2, vec2};
use rustc_hash::FxHashMap;

use super::reader::{Numbered, Reader, tile_of};
use super::{encoding, properties};
use crate::color::{Color, multiply};
use crate::document::Node;
use crate::error::{Error, Result};
use crate::map::cells::{CellsBuilder, MAX_CELLS};
use crate::map::grid::Grid;
use crate::map::kinds::Kinds;
use crate::map::layer::{Content, MAX_LAYERS, MapLayer};
use crate::map::object::{MapObject, ObjectShape};
use crate::map::placed::{ID_MASK, Placed};
use crate::map::tileset::Tileset;

/// The most different tile numbers in one layer, with or without a picture.
const MAX_NUMBERS: usize = 1 << 22;

pub(super) struct Layers<'a, 'b> {
    reader: Reader<'a, 'b>,
    path: &'a str,
    grid: Grid,
    tilesets: Numbered,
    pub layers: Vec<MapLayer>,
    pub objects: Vec<MapObject>,
    pub kinds: Kinds,
    /// The lowest and highest column and row that hold a tile.
    pub occupied: Option<(IVec2, IVec2)>,
    cells_read: u64,
    cells_kept: u64,
}

impl<'a, 'b> Layers<'a, 'b> {
    pub fn new(reader: Reader<'a, 'b>, path: &'a str, grid: Grid, tilesets: Numbered) -> Self {
        let (layers, objects, kinds) = Default::default();
        Self { reader, path, grid, tilesets, layers, objects, kinds, occupied: None, cells_read: 0, cells_kept: 0 }
    }

    /// Adds the layers of a map or a group.
    pub fn add_all(&mut self, parent: Node, group: Option<&MapLayer>) -> Result {
        for saved in
            (if parent.is_xml() { Some(parent) } else { parent.child("layers") }).into_iter().flat_map(Node::children)
        {
            let kind = if saved.is_xml() { saved.name() } else { saved.str("type") };
            if ["layer", "tilelayer", "objectgroup", "imagelayer", "group"].contains(&kind) {
                self.add(saved, kind, group)?;
            } else if !saved.is_xml() {
                return Err(saved.error(format!("a layer of the type \"{kind:.40}\" is not supported")));
            }
        }
        Ok(())
    }

    fn add(&mut self, saved: Node, kind: &str, group: Option<&MapLayer>) -> Result {
        if self.layers.len() == MAX_LAYERS {
            return Err(Error::new(format!("it has more than the limit of {MAX_LAYERS} layers")));
        }
        let own = settings(saved, kind, self.path)?;
        let mut layer = if let Some(group) = group { within(own, group) } else { own };
        if let Some(mode) = saved.get("mode").map(Node::text).filter(|&mode| mode != "normal") {
            self.warn(&layer, &format!("the blend mode \"{mode:.40}\" is not supported, so it is drawn as normal"));
        }
        let content = match kind {
            "group" => return self.add_all(saved, Some(&layer)),
            "objectgroup" => self.objects(&layer, saved),
            "imagelayer" => {
                let repeat = BVec2::new(saved.or("repeatx", false)?, saved.or("repeaty", false)?);
                self.reader.image(saved, self.path, repeat).map(|picture| Content::Image {
                    picture,
                    scale: Vec2::ONE,
                    repeat,
                })
            }
            _ => self.tiles(&layer, saved),
        };
        layer.content = content.map_err(|error| error.context(format!("layer \"{}\"", layer.path)))?;
        self.layers.push(layer);
        Ok(())
    }

    fn tiles(&mut self, layer: &MapLayer, saved: Node) -> Result<Content> {
        let too_large = || Error::new(format!("the map's layers add up to more than the limit of {MAX_CELLS} cells"));
        let mut cells = CellsBuilder::default();
        let mut seen: FxHashMap<u32, Option<Placed>> = FxHashMap::default();
        let (mut min, mut max) = self.occupied.unwrap_or((IVec2::MAX, IVec2::MIN));
        for block in encoding::blocks(saved)? {
            self.cells_read = self.cells_read.saturating_add(block.cells());
            if self.cells_read > MAX_CELLS {
                return Err(too_large());
            }
            for (row, y) in block.decode()?.chunks(block.size.x.max(1) as usize).zip(block.corner.y..) {
                for (&number, x) in row.iter().zip(block.corner.x..).filter(|(number, _)| *number & ID_MASK != 0) {
                    let placed = match seen.get(&number) {
                        Some(&placed) => placed,
                        None => self.first_sight(layer, number, &mut seen)?,
                    };
                    let Some(placed) = placed else { continue };
                    min = min.min(ivec2(x, y));
                    max = max.max(ivec2(x, y));
                    cells.set(self.grid.place(ivec2(x, y)), placed);
                    // A thin layer wastes most of each strip, so room is limited as well as content.
                    if self.cells_kept + cells.capacity() > 2 * MAX_CELLS {
                        return Err(too_large());
                    }
                }
            }
        }
        self.cells_kept += cells.capacity();
        self.occupied = min.cmple(max).all().then_some((min, max));
        let reaches =
            seen.values().flatten().map(|&placed| self.kinds[placed].reach(&self.grid, placed.flips(&self.grid)));
        let reach = reaches.reduce(|a, b| a.union(b)).unwrap_or_default();
        Ok(Content::Tiles(cells.finish(self.grid, (IVec2::ZERO, UVec2::ZERO), reach)))
    }

    #[cold]
    fn first_sight(
        &mut self,
        layer: &MapLayer,
        number: u32,
        seen: &mut FxHashMap<u32, Option<Placed>>,
    ) -> Result<Option<Placed>> {
        if seen.len() == MAX_NUMBERS {
            return Err(Error::new(format!("it has more than the limit of {MAX_NUMBERS} different tile numbers")));
        }
        let (tileset, id) = tile_of(&self.tilesets, number)?;
        let placed = self.place(layer, &Arc::clone(tileset), id, number)?;
        Ok(*seen.entry(number).or_insert(placed))
    }

    /// `number` has the flips.
    fn place(&mut self, layer: &MapLayer, tileset: &Tileset, id: u32, number: u32) -> Result<Option<Placed>> {
        let index = match self.kinds.find(tileset.key(id)) {
            Some(index) => Some(index),
            None => tileset.kind(id)?.map(|kind| self.kinds.add(Arc::new(kind))).transpose()?,
        };
        if index.is_none() {
            let name = &tileset.name;
            self.warn(
                layer,
                &format!("tile {id} of tileset \"{name}\", or a frame of it, has no picture, so it is left out"),
            );
        }
        Ok(index.map(|index| Placed::new(index, number)))
    }

    fn objects(&mut self, layer: &MapLayer, group: Node) -> Result<Content> {
        let projection = Affine2::from_translation(layer.offset) * self.grid.projection();
        let start = self.objects.len();
        let mut drawn: Vec<(f32, usize)> = Vec::new();
        for saved in group.list("objects", "object") {
            let mut saved = self.reader.object(saved, self.path, Some(&self.tilesets))?;
            let (tile, y, degrees) = (saved.tile.take(), saved.position.y, saved.degrees);
            let mut object = saved.placed(projection);
            if let Some((tileset, id, number)) = tile
                && let Some(placed) = self.place(layer, &tileset, id, number)?
            {
                object = object.showing(placed, &self.kinds[placed], &self.grid, degrees);
                drawn.extend(object.visible.then_some((y, self.objects.len())));
            }
            if matches!(object.shape, ObjectShape::Text(_)) && object.visible && layer.visible {
                self.warn(layer, "text objects are not drawn; the game gets them as data");
            }
            self.objects.push(object);
        }
        if group.choice("draworder", &[("topdown", true), ("index", false)])? {
            drawn.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        Ok(Content::Objects {
            range: start..self.objects.len(),
            drawn: drawn.into_iter().map(|(_, index)| index).collect(),
        })
    }

    fn warn(&mut self, layer: &MapLayer, message: &str) {
        self.reader.loader.warn(format!("layer \"{}\": {message}", layer.path));
    }
}

/// A layer or group with no content yet.
fn settings(saved: Node, kind: &str, path: &str) -> Result<MapLayer> {
    // Before Tiled 0.15, an image layer had its offset as its position.
    let position = if kind == "imagelayer" { saved.pair_or(["x", "y"], 0.0)? } else { Vec2::ZERO };
    Ok(MapLayer {
        class: properties::own_class(saved)?.to_owned(),
        visible: saved.or("visible", true)?,
        offset: vec2(saved.or("offsetx", position.x)?, saved.or("offsety", position.y)?),
        opacity: saved.or("opacity", 1.0_f32)?.clamp(0.0, 1.0),
        tint: saved.or("tintcolor", Color::WHITE)?,
        parallax: saved.pair_or(["parallaxx", "parallaxy"], 1.0)?,
        properties: properties::read(saved, path)?,
        ..MapLayer::new(saved.label("name")?, Content::NOTHING)
    })
}

/// With the settings of the group around it folded in.
fn within(own: MapLayer, group: &MapLayer) -> MapLayer {
    let (a, b) = (own.tint, group.tint);
    MapLayer {
        path: format!("{}/{}", group.path, own.name),
        visible: own.visible && group.visible,
        offset: own.offset + group.offset,
        opacity: own.opacity * group.opacity,
        tint: Color::rgba(multiply(a.r, b.r), multiply(a.g, b.g), multiply(a.b, b.b), multiply(a.a, b.a)),
        parallax: own.parallax * group.parallax,
        properties: own.properties.inheriting(&group.properties),
        ..own
    }
}
