//! A layer of LDtk as cells.
//!
//! LDtk lists tiles in draw order, any number in one place, and not always on the grid. Each is cut along the grid, and
//! its parts go on the stacks of their cells. So the picture is LDtk's, and a cell that is emptied shows nothing.

use std::sync::Arc;

use glam::{Affine2, BVec2, IVec2, UVec2, Vec2, ivec2, vec2};

use super::definitions::LayerSettings;
use crate::document::Node;
use crate::error::{Error, Result};
use crate::hash::StateHasher;
use crate::map::cells::{Cells, CellsBuilder, MAX_CELLS, is_inside, is_within_limit};
use crate::map::grid::{Grid, MAX_COORDINATE};
use crate::map::kinds::Kinds;
use crate::map::placed::{Flips, Placed};
use crate::map::tile::{Stacked, TileKind};
use crate::map::tileset::Tileset;
use crate::math::rect::{Rect, Region};

/// The most cells that one tile can lie over.
const MAX_COVERED: i64 = 4096;
/// A part of a tile takes as much room as this many cells, and counts so towards their limit.
const PART_COST: u64 = 4;

/// What of a tile lies in one cell.
struct Part {
    cell: IVec2,
    stacked: Stacked,
    /// The tile's id and flips, if this is the cell that it belongs to.
    tile: Option<(u32, Flips)>,
}

pub(super) struct Stacks<'a> {
    pub grid: Grid,
    pub size: UVec2,
    pub settings: &'a LayerSettings,
    pub tileset: Option<&'a Tileset>,
    pub kinds: &'a mut Kinds,
    /// How much of the limit on cells is used.
    pub used: &'a mut u64,
}

impl Stacks<'_> {
    pub fn read(mut self, layer: Node) -> Result<Cells> {
        let is_int_grid = layer.str("__type") == "IntGrid";
        let values = if is_int_grid { self.values(layer)? } else { Vec::new() };
        let mut parts: Vec<Part> = Vec::new();
        for tile in layer.items("autoLayerTiles").chain(layer.items("gridTiles")) {
            self.cut(tile, &mut parts)?;
        }
        parts.sort_by_key(|part| (part.cell.y, part.cell.x));

        let mut cells = CellsBuilder::default();
        let size = self.size;
        let value_at = |cell: IVec2| {
            let inside = UVec2::try_from(cell).ok().filter(|cell| cell.cmplt(size).all());
            inside.and_then(|cell| values.get((cell.y * size.x + cell.x) as usize).copied()).unwrap_or(0)
        };
        for (index, &value) in (0..).zip(&values).filter(|(_, value)| **value != 0) {
            let plain = plain(self.settings, value, layer)?;
            let kind = self.kinds.find(plain.key).map_or_else(|| self.kinds.add(Arc::new(plain.clone())), Ok)?;
            cells.set((index / size.x as i32, index % size.x as i32), Placed::new(kind, 0));
        }
        for stack in parts.chunk_by(|a, b| a.cell == b.cell) {
            let cell = stack[0].cell;
            let value = Some(value_at(cell)).filter(|&value| value != 0);
            let can_be_solid = !is_int_grid && is_inside(cell, (IVec2::ZERO, size));
            let plain = value.map(|value| plain(self.settings, value, layer)).transpose()?;
            cells.set(self.grid.place(cell), self.kind(stack, plain, can_be_solid)?);
        }
        self.spend(cells.capacity() / 2)?;
        let cell = self.grid.tile.as_vec2();
        Ok(cells.finish(self.grid, (IVec2::ZERO, size), Rect::from_corner(vec2(0.0, -cell.y), cell)))
    }

    fn values(&mut self, layer: Node) -> Result<Vec<i32>> {
        let saved = layer.needed_child("intGridCsv")?;
        let values: Vec<i32> = saved.each_number().collect::<Result<_>>()?;
        self.spend(values.len() as u64 / 2)?;
        if values.len() as u64 != self.size.as_u64vec2().element_product() {
            return Err(saved.error(format!(
                "there are {} values for {}×{} cells",
                values.len(),
                self.size.x,
                self.size.y
            )));
        }
        Ok(values)
    }

    fn cut(&mut self, tile: Node, parts: &mut Vec<Part>) -> Result {
        let Some((tileset, sheet)) = self.tileset.and_then(|tileset| Some((tileset, tileset.sheet?))) else {
            return Ok(());
        };
        let (side, cell) = (tileset.tile.as_ivec2(), self.grid.tile);
        let home = IVec2::from(tile.numbers::<i32, 2>("px")?);
        if !is_within_limit(home) {
            return Err(tile.error(format!("a tile is beyond the limit of ±{MAX_COORDINATE} pixels")));
        }
        let corner = home + (self.settings.pivot * (cell - side).as_vec2()).round().as_ivec2();
        let (first, last) = (corner.div_euclid(cell), (corner + side - 1).div_euclid(cell));
        let covered = (last - first + 1).as_i64vec2().element_product();
        if covered > MAX_COVERED {
            return Err(tile.error(format!("a tile lies over more than the limit of {MAX_COVERED} cells")));
        }
        self.spend(covered as u64 * PART_COST)?;
        let source = UVec2::from(tile.numbers::<u16, 2>("src")?.map(u32::from));
        let bits: u32 = tile.or("f", 0)?;
        let flipped = BVec2::new(bits & 1 != 0, bits & 2 != 0);
        let opacity = tile.or("a", 1.0_f32)?.clamp(0.0, 1.0);
        let own_cell = (home + cell / 2).div_euclid(cell).clamp(first, last.max(first));
        let flips = Flips { horizontal: flipped.x, vertical: flipped.y, ..Flips::default() };
        for at in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y))) {
            // From the tile's corner.
            let (from, to) = ((at * cell - corner).max(IVec2::ZERO), ((at + 1) * cell - corner).min(side));
            let texel = source + IVec2::select(flipped, side - to, from).as_uvec2();
            // A tile of the last column or row can reach beyond the image.
            let size = (to - from).as_uvec2().min(sheet.source.size().saturating_sub(texel));
            let Some(picture) = sheet.part(Region::from_corner(texel, size)) else { continue };
            let start = corner + IVec2::select(flipped, to, from) - (at + IVec2::Y) * cell;
            let axes = Vec2::select(flipped, -size.as_vec2(), size.as_vec2());
            let matrix = Affine2::from_translation(start.as_vec2()) * Affine2::from_scale(axes);
            let tile = (at == own_cell).then(|| (tileset.id_at(source), flips));
            parts.push(Part { cell: at, stacked: Stacked { picture, matrix, opacity }, tile });
        }
        Ok(())
    }

    /// `plain` is the cell's value. With none, a tile of its own makes it solid if it `can_be_solid`.
    fn kind(&mut self, stack: &[Part], plain: Option<&TileKind>, can_be_solid: bool) -> Result<Placed> {
        let top = stack.iter().rev().find_map(|part| part.tile);
        let is_decoration = !(can_be_solid && top.is_some());
        let (id, flips) = top.unwrap_or_default();
        let mut hasher = StateHasher::default();
        hasher.add(&is_decoration).add(&top.map(|(id, _)| id));
        for Stacked { picture, matrix, opacity } in stack.iter().map(|part| &part.stacked) {
            hasher.add(&picture.texture).add(&picture.source.corner()).add(opacity).add(&matrix.to_cols_array()[..]);
        }
        let notes = self.tileset.and_then(|tileset| tileset.notes.get(&id)).filter(|_| top.is_some());
        let bare = TileKind { key: hasher.finish(), is_decoration, ..TileKind::default() };
        let kind = plain.map_or(bare.clone(), |plain| bare.with_value(plain));
        let index = match self.kinds.find(kind.key) {
            Some(index) => index,
            None => self.kinds.add(Arc::new(TileKind {
                tileset: self.tileset.map(|tileset| Arc::clone(&tileset.name)).unwrap_or_default(),
                id,
                class: notes.filter(|_| plain.is_none()).map_or(kind.class.clone(), |notes| notes.class.clone()),
                properties: notes.map(|notes| notes.properties.clone()).unwrap_or_default(),
                stack: stack.iter().map(|part| part.stacked).collect(),
                ..kind
            }))?,
        };
        Ok(Placed::new(index, flips.bits()))
    }

    fn spend(&mut self, cells: u64) -> Result {
        *self.used += cells;
        if *self.used > MAX_CELLS {
            return Err(Error::new(format!("the project's layers add up to more than the limit of {MAX_CELLS} cells")));
        }
        Ok(())
    }
}

fn plain<'a>(settings: &'a LayerSettings, value: i32, layer: Node) -> Result<&'a TileKind> {
    let found = settings.values.binary_search_by_key(&value, |kind| kind.value);
    found.map(|index| &settings.values[index]).map_err(|_| layer.error(format!("its IntGrid has no value {value}")))
}
