//! Tells quickly whether two worlds' components have the same `Debug` text.
//!
//! Making that text takes a hundred times as long as comparing bytes. Values that own nothing and have the same bytes
//! have the same text, so only the others are asked for theirs.

use std::fmt::{Debug, Write};
use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashSet, FxHasher};

use super::column::Column;
use super::entity::Entity;
use super::table::Table;
use super::world::World;

#[derive(Default)]
pub(crate) struct Likeness {
    bytes: [Vec<u8>; 2],
    texts: [String; 2],
    /// A hash of each entity, type and difference in bits that was found to leave the text alone, as padding does.
    harmless: FxHashSet<u64>,
}

impl Likeness {
    /// Whether the two have the same entities in the same order, with the same components.
    pub fn has_same_components(&mut self, a: &World, b: &World) -> bool {
        let filled = |world| World::tables(world).iter().filter(|table| !table.entities.is_empty());
        filled(a).count() == filled(b).count() && filled(a).zip(filled(b)).all(|(a, b)| self.is_same_table(a, b))
    }

    fn is_same_table(&mut self, a: &Table, b: &Table) -> bool {
        let same_types = a.columns.iter().map(|a| a.kind().id).eq(b.columns.iter().map(|b| b.kind().id));
        same_types
            && a.entities == b.entities
            && a.columns.iter().zip(&b.columns).all(|(ours, theirs)| self.is_same_column([ours, theirs], &a.entities))
    }

    fn is_same_column(&mut self, columns: [&Column; 2], entities: &[Entity]) -> bool {
        let Self { bytes: [ours, theirs], texts, harmless } = self;
        let mut is_same_text = |row: usize| is_same_text(columns.map(|column| column.debug(row)), texts);
        if !(columns[0].copy_bytes(ours) && columns[1].copy_bytes(theirs)) {
            return (0..entities.len()).all(is_same_text);
        }
        if ours == theirs {
            return true;
        }
        ours.iter_mut().zip(&*theirs).for_each(|(ours, theirs)| *ours ^= theirs);
        let kind = columns[0].kind();
        let mut differences = ours.chunks_exact(kind.size()).enumerate();
        differences.all(|(row, difference)| {
            if difference.iter().fold(0, |any, bits| any | bits) == 0 {
                return true;
            }
            let mut hasher = FxHasher::default();
            (entities[row], kind.id, difference).hash(&mut hasher);
            harmless.contains(&hasher.finish()) || (is_same_text(row) && harmless.insert(hasher.finish()))
        })
    }
}

fn is_same_text(values: [&dyn Debug; 2], texts: &mut [String; 2]) -> bool {
    for (text, value) in texts.iter_mut().zip(values) {
        text.clear();
        let _ = write!(text, "{value:?}");
    }
    texts[0] == texts[1]
}
