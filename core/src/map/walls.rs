//! A tile layer as a grid of walls, for finding paths.

use glam::{IVec2, Vec2};

use super::layer::Content;
use super::model::TileMap;
use crate::error::{Error, Result};

/// Which cells of a map are walls, from [`TileMap::walls`]. A clone is cheap, so a scene can keep one.
#[derive(Clone, Debug)]
pub struct Walls {
    map: TileMap,
    /// Its place among the map's layers.
    layer: usize,
}

impl TileMap {
    /// The tile layer called `layer` as a grid. Each cell with a tile in it is a wall, and so is all that is outside
    /// the map.
    ///
    /// # Errors
    /// If there is no such tile layer.
    pub fn walls(&self, layer: &str) -> Result<Walls> {
        match self.layer_index(layer).filter(|&index| matches!(self.layers()[index].content, Content::Tiles(_))) {
            Some(layer) => Ok(Walls { map: self.clone(), layer }),
            None => {
                Err(Error::new(format!("{} has no tile layer \"{layer}\"; it has {:?}", self.0.path, self.layers())))
            }
        }
    }
}

impl Walls {
    /// Whether the cell holds a tile or is outside the map.
    pub fn is_wall(&self, cell: IVec2) -> bool {
        let map = &*self.map.0;
        let (first, count) = map.extent;
        let place = cell.as_i64vec2() - first.as_i64vec2();
        let inside = place.min_element() >= 0 && place.cmplt(count.as_i64vec2()).all();
        !inside
            || matches!(&map.layers[self.layer].content, Content::Tiles(cells) if cells.get(&map.grid, cell).is_some())
    }

    /// The open cells that share a side with this one: up to four, or six on a hexagonal map.
    pub fn neighbours(&self, cell: IVec2) -> Vec<IVec2> {
        let grid = &self.map.0.grid;
        let corners = grid.cell_corners(cell);
        let center = grid.cell_bounds(cell).center();
        // A neighbour's middle is as far beyond the middle of a side as this cell's is before it.
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        sides.map(|(&from, &to)| grid.cell_at(from + to - center)).filter(|&cell| !self.is_wall(cell)).collect()
    }

    /// The cell that holds a point, allowing for the layer's offset.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.map.cell_at(point - self.map.layers()[self.layer].offset)
    }

    /// The middle of a cell, allowing for the layer's offset.
    pub fn center(&self, cell: IVec2) -> Vec2 {
        self.map.cell_center(cell) + self.map.layers()[self.layer].offset
    }
}
