//! Tiled's files. One reader serves XML and JSON, which name most things alike.

mod encoding;
mod layers;
mod objects;
mod properties;
mod reader;
mod templates;
mod tilesets;

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2, ivec2, uvec2};

use self::layers::Layers;
use self::reader::Reader;
use super::grid::{Grid, GridSettings, Orientation};
use super::loader::{LoadedData, Loader};
use super::model::{MapData, chunks_around};
use crate::document::Node;
use crate::error::Result;
use crate::math::rect::Rect;

const ORIENTATIONS: [(&str, Orientation); 4] = [
    ("orthogonal", Orientation::Orthogonal),
    ("isometric", Orientation::Isometric),
    ("staggered", Orientation::Staggered),
    ("hexagonal", Orientation::Hexagonal),
];
const ORDERS: [(&str, IVec2); 4] =
    [("right-down", ivec2(1, 1)), ("right-up", ivec2(1, -1)), ("left-down", ivec2(-1, 1)), ("left-up", ivec2(-1, -1))];

pub(crate) fn load(path: &str, root: Node, loader: &mut Loader) -> Result<Vec<LoadedData>> {
    let size = uvec2(root.needed("width")?, root.needed("height")?);
    let grid = Grid::new(GridSettings {
        orientation: root.choice("orientation", &ORIENTATIONS)?,
        tile: uvec2(root.needed("tilewidth")?, root.needed("tileheight")?),
        rows: size.y,
        order: root.choice("renderorder", &ORDERS)?,
        stagger_x: root.choice("staggeraxis", &[("y", false), ("x", true)])?,
        shifts_odd: root.choice("staggerindex", &[("odd", true), ("even", false)])?,
        hex_side: root.or("hexsidelength", 0)?,
    })?;
    let mut reader = Reader::new(loader, grid.orientation);
    let numbered = reader.numbered_tilesets(root.list("tilesets", "tileset"), path)?;
    let tilesets = numbered.iter().map(|(_, tileset)| Arc::clone(tileset)).collect();
    let mut layers = Layers::new(reader, path, grid, numbered);
    layers.add_all(root, None)?;

    let Layers { layers, objects, kinds, occupied, .. } = layers;
    let is_infinite = root.or("infinite", false)?;
    let extent = match occupied {
        _ if !is_infinite => (IVec2::ZERO, size),
        Some((min, max)) => chunks_around(min, max),
        None => (IVec2::ZERO, UVec2::ONE),
    };
    let frame = frame(&grid, extent, occupied.filter(|_| is_infinite));
    let mut map = MapData {
        is_infinite,
        bounds: layers.iter().fold(frame, |bounds, layer| {
            bounds.union(Rect { min: frame.min + layer.offset.floor(), max: frame.max + layer.offset.ceil() })
        }),
        parallax_origin: root.pair_or(["parallaxoriginx", "parallaxoriginy"], 0.0)?,
        background: root.optional("backgroundcolor")?,
        class: properties::own_class(root)?.to_owned(),
        properties: properties::read(root, path)?,
        layers,
        objects: objects.into(),
        tilesets,
        kinds: Arc::new(kinds),
        warnings: loader.take_warnings(),
        ..MapData::new(path, grid, extent)
    };
    map.set_extent(extent);
    Ok(vec![LoadedData(map, Vec::new())])
}

/// `occupied` is the lowest and the highest cell of an infinite map.
fn frame(grid: &Grid, extent: (IVec2, UVec2), occupied: Option<(IVec2, IVec2)>) -> Rect {
    let frame = grid.frame(extent);
    let Some((min, max)) = occupied.filter(|_| grid.orientation == Orientation::Isometric) else { return frame };
    // Tiled 1.8 puts the left edge of such a map here. It is followed unless that could cut tiles off.
    let left = (extent.0.element_sum() as f32 * grid.tile.x as f32 / 2.0).trunc();
    let moved = frame.moved(Vec2::X * (left - frame.min.x));
    let used = grid.cell_bounds(min.with_y(max.y)).union(grid.cell_bounds(max.with_y(min.y)));
    if moved.min.x <= used.min.x && used.max.x <= moved.max.x { moved } else { frame }
}
