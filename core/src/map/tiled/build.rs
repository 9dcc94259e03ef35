//! From what the parser gives to a map that is ready to query and draw.

use std::sync::Arc;

use glam::{Affine2, BVec2, IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use rustc_hash::FxHashMap;
use tiled::{LayerType, Tileset};

use super::encoding::{LayerData, MAX_CELLS};
use super::images::Images;
use super::paths::{Extras, ReadFile};
use super::properties::color;
use super::tilesets::Tilesets;
use crate::color::{Color, multiply};
use crate::error::{Error, Result};
use crate::image::Image;
use crate::map::cells::CellsBuilder;
use crate::map::geometry::box_of;
use crate::map::grid::{Grid, GridSettings, Orientation};
use crate::map::layer::{Content, MapLayer};
use crate::map::model::MapData;
use crate::map::object::{MapObject, ObjectShape};
use crate::map::placed::{ID_MASK, Placed};
use crate::map::properties::Properties;
use crate::math::rect::Rect;

/// Tiled frames an infinite map by whole chunks of this many cells a side.
const CHUNK_SIDE: i32 = 16;
const MAX_LAYERS: usize = 4096;
const MAX_WARNINGS: usize = 100;

pub(super) fn build(
    path: &str,
    (map, extras): (tiled::Map, Extras),
    read: ReadFile,
) -> Result<(MapData, Vec<(String, Image)>)> {
    let grid = Grid::new(grid_settings(&map)?)?;
    let mut numbered: Vec<(u32, &Tileset)> =
        extras.first_ids.iter().copied().zip(map.tilesets().iter().map(Arc::as_ref)).collect();
    numbered.sort_by_key(|(first_id, _)| *first_id);
    let mut builder = Builder {
        tilesets: Tilesets::new(Images::new(&extras.files, read), grid.orientation),
        grid,
        numbered,
        layer_data: extras.layers.iter(),
        layers: Vec::new(),
        objects: Vec::new(),
        warnings: Vec::new(),
        occupied: None,
        cells_read: 0,
        cells_kept: 0,
    };
    map.tilesets().iter().try_for_each(|tileset| builder.tilesets.load_images(tileset))?;
    map.layers().try_for_each(|layer| builder.add_layer(layer, None))?;

    let Builder { grid, tilesets, layers, objects, warnings, occupied, .. } = builder;
    let extent = match occupied {
        _ if !map.infinite() => (IVec2::ZERO, uvec2(map.width, map.height)),
        Some((min, max)) => {
            let first = min & !(CHUNK_SIDE - 1);
            (first, ((max | (CHUNK_SIDE - 1)) + 1 - first).as_uvec2())
        }
        None => (IVec2::ZERO, UVec2::ONE),
    };
    let mut frame = grid.frame(extent);
    if let Some((min, max)) = occupied.filter(|_| map.infinite() && grid.orientation == Orientation::Isometric) {
        // Tiled 1.8 puts the left edge of such a map here. It is followed unless that could cut tiles off.
        let left = (extent.0.element_sum() as f32 * grid.tile.x as f32 / 2.0).trunc();
        let moved = frame.moved(Vec2::X * (left - frame.min.x));
        let used = grid.cell_bounds(min.with_y(max.y)).union(grid.cell_bounds(max.with_y(min.y)));
        if moved.min.x <= used.min.x && used.max.x <= moved.max.x {
            frame = moved;
        }
    }
    let bounds = layers.iter().fold(frame, |bounds, layer| {
        bounds.union(Rect { min: frame.min + layer.offset.floor(), max: frame.max + layer.offset.ceil() })
    });
    let data = MapData {
        path: path.to_owned(),
        grid,
        extent,
        bounds,
        parallax_origin: vec2(map.parallax_origin_x, map.parallax_origin_y),
        background: map.background_color.map(color),
        class: map.user_type.clone(),
        properties: Properties::parsed(&map.properties),
        layers,
        objects,
        kinds: tilesets.kinds,
        warnings,
    };
    Ok((data, tilesets.images.finish()))
}

fn grid_settings(map: &tiled::Map) -> Result<GridSettings> {
    let orientation = match map.orientation {
        tiled::Orientation::Orthogonal => Orientation::Orthogonal,
        tiled::Orientation::Isometric => Orientation::Isometric,
        tiled::Orientation::Staggered => Orientation::Staggered,
        tiled::Orientation::Hexagonal => Orientation::Hexagonal,
        other => return Err(Error::new(format!("the {other} orientation is not supported"))),
    };
    Ok(GridSettings {
        orientation,
        tile: uvec2(map.tile_width, map.tile_height),
        rows: map.height,
        order: match map.render_order {
            tiled::RenderOrder::RightDown => ivec2(1, 1),
            tiled::RenderOrder::RightUp => ivec2(1, -1),
            tiled::RenderOrder::LeftDown => ivec2(-1, 1),
            tiled::RenderOrder::LeftUp => ivec2(-1, -1),
        },
        stagger_x: map.stagger_axis == tiled::StaggerAxis::X,
        shifts_odd: map.stagger_index == tiled::StaggerIndex::Odd,
        hex_side: map.hex_side_length.unwrap_or(0),
    })
}

struct Builder<'a> {
    grid: Grid,
    tilesets: Tilesets<'a>,
    /// The map's tilesets, sorted by their first tile numbers.
    numbered: Vec<(u32, &'a Tileset)>,
    layer_data: std::slice::Iter<'a, LayerData>,
    layers: Vec<MapLayer>,
    objects: Vec<MapObject>,
    warnings: Vec<String>,
    /// The lowest and highest column and row that hold a tile.
    occupied: Option<(IVec2, IVec2)>,
    cells_read: u64,
    cells_kept: u64,
}

impl Builder<'_> {
    fn add_layer(&mut self, parsed: tiled::Layer, group: Option<&MapLayer>) -> Result {
        if self.layers.len() == MAX_LAYERS {
            return Err(Error::new(format!("it has more than the limit of {MAX_LAYERS} layers")));
        }
        let mut layer = settings(&parsed, group);
        if parsed.blend_mode != "normal" {
            self.warn(
                &layer,
                format!("the blend mode \"{:.40}\" is not supported, so it is drawn as normal", parsed.blend_mode),
            );
        }
        let content = match parsed.layer_type() {
            LayerType::Group(members) => {
                return members.layers().try_for_each(|member| self.add_layer(member, Some(&layer)));
            }
            LayerType::Tiles(_) => self.read_tiles(&layer),
            LayerType::Objects(objects) => self.read_objects(&layer, objects),
            LayerType::Image(image) => {
                let repeat = BVec2::new(image.repeat_x, image.repeat_y);
                let picture = image.image.as_ref().map(|image| self.tilesets.images.load(image, repeat));
                picture.transpose().map(|picture| Content::Image { picture, repeat })
            }
        };
        layer.content = content.map_err(|error| error.context(format!("layer \"{}\"", layer.path)))?;
        self.layers.push(layer);
        Ok(())
    }

    fn read_tiles(&mut self, layer: &MapLayer) -> Result<Content> {
        let too_large = || Error::new(format!("the map's layers add up to more than the limit of {MAX_CELLS} cells"));
        let data = self.layer_data.next().ok_or_else(|| Error::new("it has no cells"))?;
        let mut cells = CellsBuilder::default();
        let mut seen: FxHashMap<u32, Option<Placed>> = FxHashMap::default();
        let mut reach: Option<Rect> = None;
        for block in data.blocks.iter().filter(|block| !block.text.trim().is_empty()) {
            self.cells_read = self.cells_read.saturating_add(block.cells());
            if self.cells_read > MAX_CELLS {
                return Err(too_large());
            }
            for (number, index) in
                data.decode(block)?.into_iter().zip(0u32..).filter(|(number, _)| number & ID_MASK != 0)
            {
                let placed = match seen.get(&number) {
                    Some(&placed) => placed,
                    None => {
                        let placed = self.place(layer, number)?;
                        if let Some(placed) = placed {
                            let matrix =
                                self.tilesets.kinds[placed.kind()].in_cell(&self.grid, placed.flips(&self.grid));
                            reach = Some(reach.map_or(box_of(matrix), |reach| reach.union(box_of(matrix))));
                        }
                        *seen.entry(number).or_insert(placed)
                    }
                };
                let Some(placed) = placed else { continue };
                let cell =
                    data.origin + block.corner + ivec2((index % block.size.x) as i32, (index / block.size.x) as i32);
                self.occupied = Some(self.occupied.map_or((cell, cell), |(min, max)| (min.min(cell), max.max(cell))));
                cells.set(self.grid.place(cell), placed);
                // A thin layer wastes most of each strip, so room is limited as well as content.
                if self.cells_kept + cells.capacity() > 2 * MAX_CELLS {
                    return Err(too_large());
                }
            }
        }
        self.cells_kept += cells.capacity();
        Ok(Content::Tiles(cells.finish(reach.unwrap_or_default())))
    }

    /// The tile that a saved number stands for.
    fn place(&mut self, layer: &MapLayer, number: u32) -> Result<Option<Placed>> {
        let id = number & ID_MASK;
        let after = self.numbered.partition_point(|(first_id, _)| *first_id <= id);
        let Some(&(first_id, tileset)) = self.numbered[..after].last() else {
            return Err(Error::new(format!("no tileset has the tile number {id}")));
        };
        Ok(self.kind(layer, tileset, id - first_id)?.map(|kind| Placed::new(kind, number)))
    }

    fn kind(&mut self, layer: &MapLayer, tileset: &Tileset, id: u32) -> Result<Option<usize>> {
        let kind = self.tilesets.kind(tileset, id)?;
        if kind.is_none() {
            let name = &tileset.name;
            self.warn(
                layer,
                format!("tile {id} of tileset \"{name}\", or a frame of it, has no picture, so it is left out"),
            );
        }
        Ok(kind)
    }

    fn read_objects(&mut self, layer: &MapLayer, parsed: tiled::ObjectLayer) -> Result<Content> {
        let projection = Affine2::from_translation(layer.offset) * self.grid.projection();
        let start = self.objects.len();
        let mut drawn: Vec<(f32, usize)> = Vec::new();
        for saved in parsed.objects() {
            let mut object = MapObject::parsed(&saved, projection);
            if let Some(tile) = saved.get_tile()
                && let Some(kind) = self.kind(layer, tile.get_tileset(), tile.id())?
            {
                let placed = Placed::of_object(kind, &tile);
                object = object.showing(placed, &self.tilesets.kinds[kind], &self.grid, saved.rotation);
                drawn.extend(object.visible.then_some((saved.y, self.objects.len())));
            }
            if matches!(object.shape, ObjectShape::Text(_)) && object.visible && layer.visible {
                self.warn(layer, "text objects are not drawn; the game gets them as data".to_owned());
            }
            self.objects.push(object);
        }
        if parsed.draw_order == tiled::DrawOrder::TopDown {
            drawn.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        Ok(Content::Objects {
            range: start..self.objects.len(),
            drawn: drawn.into_iter().map(|(_, index)| index).collect(),
        })
    }

    fn warn(&mut self, layer: &MapLayer, message: String) {
        if self.warnings.len() < MAX_WARNINGS {
            let warning = format!("layer \"{}\": {message}", layer.path);
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
    }
}

/// A layer or group with no content yet, and with the settings of the group around it folded in.
fn settings(parsed: &tiled::Layer, group: Option<&MapLayer>) -> MapLayer {
    let own = MapLayer {
        name: parsed.name.clone(),
        path: parsed.name.clone(),
        class: parsed.user_type.clone(),
        visible: parsed.visible,
        offset: vec2(parsed.offset_x, parsed.offset_y),
        opacity: parsed.opacity.clamp(0.0, 1.0),
        tint: parsed.tint_color.map_or(Color::WHITE, color),
        parallax: Vec2::new(parsed.parallax_x, parsed.parallax_y),
        properties: Properties::parsed(&parsed.properties),
        content: Content::Image { picture: None, repeat: BVec2::FALSE },
    };
    let Some(group) = group else { return own };
    let a = own.tint;
    let b = group.tint;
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
