//! The different tiles that a map's cells and objects show.

use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::placed::Placed;
use super::tile::TileKind;
use crate::error::{Error, Result};

const MAX_KINDS: usize = 1 << 18;

/// It only grows, so a cell means the same in every later version of a map.
#[derive(Clone, Default)]
pub(super) struct Kinds {
    list: Vec<Arc<TileKind>>,
    /// By their keys.
    indices: FxHashMap<u64, usize>,
}

impl Kinds {
    pub fn get(&self, placed: Placed) -> Option<&Arc<TileKind>> {
        self.list.get(placed.kind())
    }

    pub fn find(&self, key: u64) -> Option<usize> {
        self.indices.get(&key).copied()
    }

    /// `kind` must be new.
    pub fn add(&mut self, kind: Arc<TileKind>) -> Result<usize> {
        if self.list.len() == MAX_KINDS {
            return Err(Error::new(format!("the map uses more than the limit of {MAX_KINDS} different tiles")));
        }
        self.indices.insert(kind.key, self.list.len());
        self.list.push(kind);
        Ok(self.list.len() - 1)
    }

    pub fn grew_from(&self, earlier: &Self) -> bool {
        std::ptr::eq(self, earlier)
            || (earlier.list.len() <= self.list.len()
                && earlier.list.iter().zip(&self.list).all(|(a, b)| Arc::ptr_eq(a, b)))
    }
}

impl Index<Placed> for Kinds {
    type Output = Arc<TileKind>;

    fn index(&self, placed: Placed) -> &Self::Output {
        &self.list[placed.kind()]
    }
}
