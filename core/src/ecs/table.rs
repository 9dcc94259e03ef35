//! The entities that share one set of components.

use std::any::TypeId;
use std::fmt::Debug;
use std::hash::{Hash, Hasher};

use super::change::{ChangeStamp, Mut};
use super::column::{Column, ComponentType};
use super::entity::Entity;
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
    /// The same on the change clock. It stands in for the stamps that a column does not keep.
    pub(super) spawned: Vec<ChangeStamp>,
    /// Sorted by [`ComponentType::order`], so that tables agree on the order of the columns they share.
    pub(super) columns: Vec<Column>,
    pub(super) departures: u64,
    pub(super) edges: Vec<Edge>,
    /// Whether these entities have a parent or children.
    pub(super) related: bool,
    /// Direct-mapped from a type to its column. A collision falls back to a search.
    lookup: [u8; LOOKUP_SLOTS],
}

impl Table {
    /// `types` must be sorted by [`ComponentType::order`].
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
            spawned: Vec::new(),
            columns: types.iter().copied().map(Column::new).collect(),
            departures: 0,
            edges: Vec::new(),
            related: types.iter().any(|kind| super::links::is_link(kind.id)),
            lookup,
        }
    }

    #[inline]
    fn likely_column<T: 'static>(&self) -> usize {
        usize::from(self.lookup[type_bits::<T>() % LOOKUP_SLOTS])
    }

    #[inline]
    pub(super) fn column_index<T: 'static>(&self) -> Option<usize> {
        let index = self.likely_column::<T>();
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
        let index = self.column_index::<T>()?;
        self.columns.get_mut(index)
    }

    #[inline]
    pub(crate) fn has<T: 'static>(&self) -> bool {
        self.column_index::<T>().is_some()
    }

    #[inline]
    pub(crate) fn value<T: 'static>(&self, row: usize) -> Option<&T> {
        self.values()?.get(row)
    }

    #[inline]
    pub(crate) fn values<T: 'static>(&self) -> Option<&[T]> {
        // Two arms rather than `column`, so that a hit checks the type only once.
        let column = self.columns.get(self.likely_column::<T>())?;
        if column.holds::<T>() { Some(column.values()) } else { self.search_values() }
    }

    #[cold]
    fn search_values<T: 'static>(&self) -> Option<&[T]> {
        Some(self.columns[self.search(TypeId::of::<T>())?].values())
    }

    /// Write access that marks no change.
    pub(crate) fn values_untracked<T: 'static>(&mut self) -> Option<&mut [T]> {
        Some(self.column_mut::<T>()?.values_mut())
    }

    #[inline]
    pub(super) fn get_mut<T: 'static>(&mut self, row: usize, now: ChangeStamp) -> Option<Mut<'_, T>> {
        let index = self.column_index::<T>()?;
        let (values, stamps) = self.columns[index].tracked_mut(&self.spawned);
        Some(Mut { value: &mut values[row], stamp: &mut stamps[row], now })
    }

    /// When `row` gained its `T`.
    #[inline]
    pub(super) fn added<T: 'static>(&self, row: usize) -> Option<ChangeStamp> {
        Some(self.column::<T>()?.stamps.added(row, &self.spawned))
    }

    /// When the `T` of `row` was last added or written.
    #[inline]
    pub(super) fn last_change<T: 'static>(&self, row: usize) -> Option<ChangeStamp> {
        Some(self.column::<T>()?.stamps.last_change(row, &self.spawned))
    }

    /// Adds one component of an entity that is being spawned.
    #[inline(always)]
    pub(super) fn push_spawned<T: 'static>(&mut self, value: T, now: ChangeStamp) {
        let column = self.column_mut::<T>().expect("the table was made for this bundle");
        column.push(value);
        column.stamps.push_spawned(now);
    }

    /// Moves the components of `row` that `to` also has. `odd_one` is the column that only one has.
    #[inline]
    pub(super) fn move_shared(&mut self, row: usize, to: &mut Table, odd_one: usize) {
        let growing = to.columns.len() > self.columns.len();
        let born = self.spawned[row];
        let (mut sources, mut targets) = (self.columns.iter_mut(), to.columns.iter_mut());
        for shared in 0usize.. {
            if shared == odd_one {
                _ = if growing { targets.next() } else { sources.next() };
            }
            let (Some(source), Some(target)) = (sources.next(), targets.next()) else { break };
            source.move_row(row, target);
            if !(source.stamps.is_implied() && target.stamps.is_implied()) {
                let added = source.stamps.added(row, &self.spawned);
                let changed = source.stamps.last_change(row, &self.spawned);
                target.stamps.push(born, added, changed, &to.spawned);
                source.stamps.swap_remove(row);
            }
        }
    }

    /// Every stamp that the table stores.
    pub(super) fn stamps_mut(&mut self) -> impl Iterator<Item = &mut ChangeStamp> {
        self.columns.iter_mut().flat_map(|column| column.stamps.stamps_mut()).chain(&mut self.spawned)
    }

    pub(crate) fn entities(&self) -> &[Entity] {
        &self.entities
    }

    /// The components in a row, each with its type's name.
    pub(crate) fn components(&self, row: usize) -> impl Iterator<Item = (&'static str, &dyn Debug)> {
        self.columns.iter().map(move |column| (column.kind().name, column.debug(row)))
    }

    /// Those of a row's components that may own more memory than their size.
    pub(crate) fn owners(&self, row: usize) -> impl Iterator<Item = &dyn Debug> {
        self.columns.iter().filter(|column| column.kind().needs_drop()).map(move |column| column.debug(row))
    }

    /// The size of its components and their stamps.
    pub(crate) fn bytes(&self) -> usize {
        let row: usize = self.columns.iter().map(|column| column.kind().size() + 2 * size_of::<ChangeStamp>()).sum();
        row * self.entities.len() + size_of_val(self.columns.as_slice())
    }

    pub(crate) fn serials(&self) -> &[u32] {
        &self.serials
    }

    /// How many entities have left it. While that stays the same, each keeps its row.
    pub(crate) fn departures(&self) -> u64 {
        self.departures
    }

    pub(super) fn types(&self) -> Vec<ComponentType> {
        self.columns.iter().map(|column| *column.kind()).collect()
    }
}
