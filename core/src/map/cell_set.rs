//! A set of cells.

use std::collections::BTreeSet;

use glam::{IVec2, ivec2};

use crate::hash::{StateHash, StateHasher};

/// Some cells of a grid, such as a dungeon's floor or what the player has explored. Unlike a `HashSet`, it has the same
/// order in every run: row by row from the top left. It hashes, and with the feature `serde` it saves.
///
/// ```
/// # use phosphor2d::{map::CellSet, prelude::*};
/// let mut floor: CellSet = math::cells(ivec2(1, 1), ivec2(4, 3)).collect();
/// floor.extend(math::cells(ivec2(4, 2), ivec2(9, 2)));
/// assert!(floor.len() == 17 && floor.contains(ivec2(7, 2)));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CellSet(BTreeSet<(i32, i32)>);

impl CellSet {
    /// Whether it has this cell.
    pub fn contains(&self, cell: IVec2) -> bool {
        self.0.contains(&(cell.y, cell.x))
    }

    /// Adds a cell, and returns whether it is new.
    pub fn insert(&mut self, cell: IVec2) -> bool {
        self.0.insert((cell.y, cell.x))
    }

    /// Takes a cell out, and returns whether it was there.
    pub fn remove(&mut self, cell: IVec2) -> bool {
        self.0.remove(&(cell.y, cell.x))
    }

    /// Its cells.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = IVec2> + Clone {
        self.0.iter().map(|&(y, x)| ivec2(x, y))
    }

    /// How many cells it has.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl Extend<IVec2> for CellSet {
    fn extend<I: IntoIterator<Item = IVec2>>(&mut self, cells: I) {
        self.0.extend(cells.into_iter().map(|cell| (cell.y, cell.x)));
    }
}

impl FromIterator<IVec2> for CellSet {
    fn from_iter<I: IntoIterator<Item = IVec2>>(cells: I) -> Self {
        Self(cells.into_iter().map(|cell| (cell.y, cell.x)).collect())
    }
}

impl StateHash for CellSet {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.0);
    }
}
