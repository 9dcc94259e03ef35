//! A tile layer as a grid of walls, for finding paths.

use glam::{IVec2, Vec2};

use super::cells::Cells;
use super::model::TileMap;
use crate::error::Result;

/// Which cells of a map are walls, from [`TileMap::walls`]. It is cheap to make and to clone. It keeps the map as it was
/// then, so a game that changes its map asks anew in each tick.
#[derive(Clone, Debug)]
pub struct Walls {
    map: TileMap,
    /// Its place among the map's layers.
    layer: usize,
    classes: Vec<String>,
}

impl TileMap {
    /// The tile layer called `layer` as a grid. Each cell with a tile in it is a wall, or in an IntGrid each with a
    /// value, and so is all that is outside the map.
    ///
    /// # Errors
    /// If there is no such tile layer.
    pub fn walls(&self, layer: &str) -> Result<Walls> {
        Ok(Walls { map: self.clone(), layer: self.tile_layer(layer)?.0, classes: Vec::new() })
    }
}

impl Walls {
    /// With only the tiles of this class as walls, and those of any others named this way. The class of an IntGrid's
    /// cell is its value's name, or else the number.
    pub fn only(mut self, class: &str) -> Self {
        self.classes.push(class.to_owned());
        self
    }

    /// Whether the cell holds a wall or is outside the map.
    pub fn is_wall(&self, cell: IVec2) -> bool {
        let cells = self.cells();
        !cells.contains(cell) || cells.get(cell).is_some_and(|placed| self.map.0.kinds[placed].is_solid(&self.classes))
    }

    /// The open cells that share a side with this one: up to four, or six on a hexagonal map.
    pub fn neighbours(&self, cell: IVec2) -> Vec<IVec2> {
        let grid = &self.cells().grid;
        let corners = grid.cell_corners(cell);
        let center = grid.cell_bounds(cell).center();
        // A neighbour's middle is as far beyond the middle of a side as this cell's is before it.
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        sides.map(|(&from, &to)| grid.cell_at(from + to - center)).filter(|&cell| !self.is_wall(cell)).collect()
    }

    /// The cell that holds a point, allowing for the layer's offset.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.cells().grid.cell_at(point - self.map.layers()[self.layer].offset)
    }

    /// The middle of a cell, allowing for the layer's offset.
    pub fn center(&self, cell: IVec2) -> Vec2 {
        self.cells().grid.cell_bounds(cell).center() + self.map.layers()[self.layer].offset
    }

    pub(super) fn cells(&self) -> &Cells {
        self.map.layers()[self.layer].cells().expect("it was made from a tile layer")
    }
}
