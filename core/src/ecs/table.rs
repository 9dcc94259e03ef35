//! The entities that share one set of components.

use std::any::TypeId;
use std::hash::{Hash, Hasher};

use super::column::{Column, ComponentType};
use super::world::Entity;
use crate::error::short_name;

const LOOKUP_SLOTS: usize = 128;
const NO_COLUMN: u8 = u8::MAX;

/// A small number for a type. After inlining it is a constant.
#[inline(always)]
pub(super) fn type_bits<T: 'static>() -> usize {
    id_bits(TypeId::of::<T>())
}

#[inline(always)]
fn id_bits(id: TypeId) -> usize {
    struct Bits(u64);
    impl Hasher for Bits {
        fn write(&mut self, bytes: &[u8]) {
            bytes.iter().for_each(|&byte| self.0 = self.0.rotate_left(8) ^ u64::from(byte));
        }
        #[inline(always)]
        fn write_u64(&mut self, bits: u64) {
            self.0 ^= bits;
        }
        fn finish(&self) -> u64 {
            self.0
        }
    }
    let mut bits = Bits(0);
    id.hash(&mut bits);
    bits.0 as usize
}

/// Where an entity goes when one component is added to it or removed from it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub component: TypeId,
    pub table: u32,
    /// The component's column in whichever of the two tables has it.
    pub column: u32,
}

/// A row for each entity and a column for each component.
#[derive(Clone, Debug)]
pub struct Table {
    pub(super) entities: Vec<Entity>,
    /// When each entity was spawned, as a count. Rows move, so draw order cannot use them.
    pub(super) serials: Vec<u32>,
    /// Sorted by type id, so that tables agree on the order of the columns they share.
    pub(super) columns: Vec<Column>,
    pub(super) edges: Vec<Edge>,
    /// Whether these entities have a parent or children.
    pub(super) related: bool,
    /// Direct-mapped from a type to its column. A collision falls back to a search.
    lookup: [u8; LOOKUP_SLOTS],
}

impl Table {
    /// `types` must be sorted by id.
    pub(super) fn new(types: &[ComponentType]) -> Self {
        assert!(types.len() < usize::from(NO_COLUMN), "an entity can have at most 254 components");
        if let Some([twice, _]) = types.array_windows().find(|[a, b]| a.id == b.id) {
            panic!("the bundle has `{}` twice", short_name(twice.name));
        }
        if let Some(tuple) = types.iter().find(|kind| kind.name.starts_with('(')) {
            panic!(
                "the tuple `{}` is used as one component; use a flat tuple with `spawn` or `insert_bundle`",
                short_name(tuple.name)
            );
        }
        let mut lookup = [NO_COLUMN; LOOKUP_SLOTS];
        for (index, kind) in types.iter().enumerate() {
            lookup[id_bits(kind.id) % LOOKUP_SLOTS] = index as u8;
        }
        Self {
            entities: Vec::new(),
            serials: Vec::new(),
            columns: types.iter().copied().map(Column::new).collect(),
            edges: Vec::new(),
            related: types.iter().any(|kind| super::hierarchy::is_link(kind.id)),
            lookup,
        }
    }

    #[inline]
    pub(super) fn column_index<T: 'static>(&self) -> Option<usize> {
        let index = usize::from(self.lookup[type_bits::<T>() % LOOKUP_SLOTS]);
        if self.columns.get(index)?.holds::<T>() { Some(index) } else { self.search(TypeId::of::<T>()) }
    }

    #[cold]
    pub(super) fn search(&self, id: TypeId) -> Option<usize> {
        self.columns.iter().position(|column| column.kind().id == id)
    }

    #[inline]
    pub(super) fn column<T: 'static>(&self) -> Option<&Column> {
        self.columns.get(self.column_index::<T>()?)
    }

    #[inline]
    pub(super) fn column_mut<T: 'static>(&mut self) -> Option<&mut Column> {
        let index: usize = self.column_index::<T>()?;
        self.columns.get_mut(index)
    }

    #[inline]
    pub(crate) fn has<T: 'static>(&self) -> bool {
        self.column_index::<T>().is_some()
    }

    #[inline]
    pub(crate) fn values<T: 'static>(&self) -> Option<&[T]> {
        Some(self.column::<T>()?.values())
    }

    /// Write access that marks no change.
    pub(crate) fn values_untracked<T: 'static>(&mut self) -> Option<&mut [T]> {
        Some(self.column_mut::<T>()?.values_mut().0)
    }

    pub(crate) fn entities(&self) -> &[Entity] {
        &self.entities
    }

    pub(crate) fn serials(&self) -> &[u32] {
        &self.serials
    }

    pub(super) fn types(&self) -> Vec<ComponentType> {
        self.columns.iter().map(|column| *column.kind()).collect()
    }
}
