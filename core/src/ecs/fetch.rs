//! What a query can ask for.
//!
//! A query borrows a lane for each column that it asks for. Each column is lent out once.

use std::any::TypeId;

use super::change::{ChangeStamp, Mut};
use super::column::{Column, Copied, Lanes, Tracked};
use super::entity::Entity;
use super::table::Table;
use super::{Component, for_tuples};
use crate::error::name_of;

/// What a query yields: `&T`, `&mut T`, [`Entity`], an `Option` of one, or a tuple of up to 12.
///
/// This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not something that a query can fetch",
    note = "use `&T`, `&mut T`, `Option<&T>`, `Entity` or a tuple of them, where `T: Clone + Debug + Send + Sync`"
)]
pub trait Fetch: Sealed {
    /// What the query gives for one entity.
    type Item<'w>;
    #[doc(hidden)]
    type Claim<'w>: Default;
    #[doc(hidden)]
    type Rows<'w>: Lanes<Item = Self::Item<'w>>;
    /// Clones of the components that are asked for mutably.
    #[doc(hidden)]
    type Draft;

    /// How many times the fetch asks for `component`.
    #[doc(hidden)]
    fn uses(component: TypeId) -> usize;
    /// Panics if this part asks mutably for a component that `Whole` asks for twice. It depends on
    /// types alone, so it costs nothing once optimised, and a mistake shows in an empty world too.
    #[doc(hidden)]
    #[inline]
    fn refuse_conflicts<Whole: Fetch>() {}
    #[doc(hidden)]
    fn matches(table: &Table) -> bool;
    /// Takes the column out of `loan` if it is one that this fetch asks for.
    #[doc(hidden)]
    fn claim<'w>(claim: &mut Self::Claim<'w>, loan: &mut Loan<'w>);
    #[doc(hidden)]
    fn rows<'w>(claim: Self::Claim<'w>, entities: &'w [Entity], now: ChangeStamp) -> Option<Self::Rows<'w>>;
    #[doc(hidden)]
    fn draft(table: &Table, row: usize) -> Option<Self::Draft>;
    #[doc(hidden)]
    fn lend<'w>(draft: &'w mut Self::Draft, table: &'w Table, row: usize) -> Option<Self::Item<'w>>;
    #[doc(hidden)]
    fn commit(draft: Self::Draft, table: &mut Table, row: usize, now: ChangeStamp);
}

/// A [`Fetch`] with no `&mut` in it.
#[diagnostic::on_unimplemented(message = "`{Self}` is not read-only", note = "use `query` to change components")]
pub trait ReadOnly: Fetch {
    #[doc(hidden)]
    fn read(table: &Table) -> Option<Self::Rows<'_>>;
}

/// A [`Fetch`] that can give a whole table at once: one with no `Option` in it.
pub trait SliceFetch: Fetch {
    /// A slice for each part of the fetch, all of one length.
    type Slices<'w>;
    #[doc(hidden)]
    fn slices<'w>(claim: Self::Claim<'w>, entities: &'w [Entity], now: ChangeStamp) -> Option<Self::Slices<'w>>;
}

pub trait Sealed {}

/// A column on offer to the parts of a fetch.
#[derive(Debug)]
pub struct Loan<'w> {
    id: TypeId,
    spawned: &'w [ChangeStamp],
    unique: Option<&'w mut Column>,
    shared: Option<&'w Column>,
}

impl<'w> Loan<'w> {
    #[inline]
    pub(super) fn new(column: &'w mut Column, spawned: &'w [ChangeStamp]) -> Self {
        Self { id: column.kind().id, spawned, unique: Some(column), shared: None }
    }

    #[inline]
    fn is<T: 'static>(&self) -> bool {
        self.id == TypeId::of::<T>()
    }
}

#[cold]
fn conflict<T>() -> ! {
    panic!("the query asks for `{}` mutably and also a second time", name_of::<T>())
}

impl Sealed for Entity {}

impl Fetch for Entity {
    type Item<'w> = Entity;
    type Claim<'w> = ();
    type Rows<'w> = Copied<'w, Entity>;
    type Draft = ();

    #[inline]
    fn uses(_: TypeId) -> usize {
        0
    }
    fn matches(_: &Table) -> bool {
        true
    }
    fn claim<'w>(_: &mut (), _: &mut Loan<'w>) {}
    #[inline]
    fn rows<'w>(_: (), entities: &'w [Entity], _: ChangeStamp) -> Option<Self::Rows<'w>> {
        Some(Copied(entities))
    }
    fn draft(_: &Table, _: usize) -> Option<()> {
        Some(())
    }
    fn lend(_: &mut (), table: &Table, row: usize) -> Option<Entity> {
        table.entities.get(row).copied()
    }
    fn commit(_: (), _: &mut Table, _: usize, _: ChangeStamp) {}
}

impl ReadOnly for Entity {
    fn read(table: &Table) -> Option<Self::Rows<'_>> {
        Some(Copied(&table.entities))
    }
}

impl SliceFetch for Entity {
    type Slices<'w> = &'w [Entity];
    fn slices(_: (), entities: &[Entity], _: ChangeStamp) -> Option<&[Entity]> {
        Some(entities)
    }
}

impl<T: Component> Sealed for &T {}

impl<T: Component> Fetch for &T {
    type Item<'w> = &'w T;
    type Claim<'w> = Option<&'w Column>;
    type Rows<'w> = &'w [T];
    type Draft = ();

    #[inline]
    fn uses(component: TypeId) -> usize {
        usize::from(component == TypeId::of::<T>())
    }
    #[inline]
    fn matches(table: &Table) -> bool {
        table.has::<T>()
    }
    #[inline]
    fn claim<'w>(claim: &mut Self::Claim<'w>, loan: &mut Loan<'w>) {
        if loan.is::<T>() {
            loan.shared = loan.shared.or(loan.unique.take().map(|column| &*column));
            *claim = loan.shared;
        }
    }
    #[inline]
    fn rows<'w>(claim: Self::Claim<'w>, _: &'w [Entity], _: ChangeStamp) -> Option<Self::Rows<'w>> {
        Some(claim?.values())
    }
    fn draft(_: &Table, _: usize) -> Option<()> {
        Some(())
    }
    fn lend<'w>(_: &'w mut (), table: &'w Table, row: usize) -> Option<&'w T> {
        table.values()?.get(row)
    }
    fn commit(_: (), _: &mut Table, _: usize, _: ChangeStamp) {}
}

impl<T: Component> ReadOnly for &T {
    #[inline]
    fn read(table: &Table) -> Option<Self::Rows<'_>> {
        table.values()
    }
}

impl<T: Component> SliceFetch for &T {
    type Slices<'w> = &'w [T];
    fn slices<'w>(claim: Self::Claim<'w>, _: &'w [Entity], _: ChangeStamp) -> Option<&'w [T]> {
        Some(claim?.values())
    }
}

impl<T: Component> Sealed for &mut T {}

/// What a draft's stamp is set to when it is written through.
const WRITTEN: ChangeStamp = ChangeStamp(1);

impl<T: Component> Fetch for &mut T {
    type Item<'w> = Mut<'w, T>;
    type Claim<'w> = Option<(&'w mut Column, &'w [ChangeStamp])>;
    type Rows<'w> = Tracked<'w, T>;
    type Draft = (T, ChangeStamp);

    #[inline]
    fn uses(component: TypeId) -> usize {
        usize::from(component == TypeId::of::<T>())
    }
    #[inline]
    fn refuse_conflicts<Whole: Fetch>() {
        if Whole::uses(TypeId::of::<T>()) > 1 {
            conflict::<T>();
        }
    }
    #[inline]
    fn matches(table: &Table) -> bool {
        table.has::<T>()
    }
    #[inline]
    fn claim<'w>(claim: &mut Self::Claim<'w>, loan: &mut Loan<'w>) {
        if loan.is::<T>() {
            *claim = loan.unique.take().map(|column| (column, loan.spawned));
        }
    }
    #[inline]
    fn rows<'w>(claim: Self::Claim<'w>, _: &'w [Entity], now: ChangeStamp) -> Option<Self::Rows<'w>> {
        let (column, spawned) = claim?;
        let (values, stamps) = column.tracked_mut(spawned);
        Some(Tracked::new(values, stamps, now))
    }
    fn draft(table: &Table, row: usize) -> Option<Self::Draft> {
        Some((table.values::<T>()?.get(row)?.clone(), ChangeStamp::default()))
    }
    fn lend<'w>((value, stamp): &'w mut Self::Draft, _: &'w Table, _: usize) -> Option<Mut<'w, T>> {
        Some(Mut { value, stamp, now: WRITTEN })
    }
    fn commit((value, stamp): Self::Draft, table: &mut Table, row: usize, now: ChangeStamp) {
        if stamp == WRITTEN
            && let Some(mut stored) = table.get_mut::<T>(row, now)
        {
            *stored = value;
        }
    }
}

impl<T: Component> SliceFetch for &mut T {
    type Slices<'w> = &'w mut [T];
    fn slices<'w>(claim: Self::Claim<'w>, _: &'w [Entity], now: ChangeStamp) -> Option<&'w mut [T]> {
        let (column, _) = claim?;
        column.stamps.change_all(now);
        Some(column.values_mut())
    }
}

impl<Q: Fetch> Sealed for Option<Q> {}

impl<Q: Fetch> Fetch for Option<Q> {
    type Item<'w> = Option<Q::Item<'w>>;
    type Claim<'w> = Q::Claim<'w>;
    type Rows<'w> = Option<Q::Rows<'w>>;
    type Draft = Option<Q::Draft>;

    #[inline]
    fn uses(component: TypeId) -> usize {
        Q::uses(component)
    }
    #[inline]
    fn refuse_conflicts<Whole: Fetch>() {
        Q::refuse_conflicts::<Whole>();
    }
    fn matches(_: &Table) -> bool {
        true
    }
    #[inline]
    fn claim<'w>(claim: &mut Self::Claim<'w>, loan: &mut Loan<'w>) {
        Q::claim(claim, loan);
    }
    #[inline]
    fn rows<'w>(claim: Self::Claim<'w>, entities: &'w [Entity], now: ChangeStamp) -> Option<Self::Rows<'w>> {
        Some(Q::rows(claim, entities, now))
    }
    fn draft(table: &Table, row: usize) -> Option<Self::Draft> {
        Some(Q::draft(table, row))
    }
    fn lend<'w>(draft: &'w mut Self::Draft, table: &'w Table, row: usize) -> Option<Self::Item<'w>> {
        Some(draft.as_mut().and_then(|draft| Q::lend(draft, table, row)))
    }
    fn commit(draft: Self::Draft, table: &mut Table, row: usize, now: ChangeStamp) {
        if let Some(draft) = draft {
            Q::commit(draft, table, row, now);
        }
    }
}

impl<Q: ReadOnly> ReadOnly for Option<Q> {
    fn read(table: &Table) -> Option<Self::Rows<'_>> {
        Some(Q::read(table))
    }
}

macro_rules! fetch_tuple {
    ($($part:ident $index:tt),*) => {
        impl<$($part: Fetch),*> Sealed for ($($part,)*) {}

        impl<$($part: Fetch),*> Fetch for ($($part,)*) {
            type Item<'w> = ($($part::Item<'w>,)*);
            type Claim<'w> = ($($part::Claim<'w>,)*);
            type Rows<'w> = ($($part::Rows<'w>,)*);
            type Draft = ($($part::Draft,)*);

            #[inline]
            fn uses(component: TypeId) -> usize {
                0 $(+ $part::uses(component))*
            }
            #[inline]
            fn refuse_conflicts<Whole: Fetch>() {
                $($part::refuse_conflicts::<Whole>();)*
            }
            #[inline]
            fn matches(table: &Table) -> bool {
                $($part::matches(table))&&*
            }
            #[inline]
            fn claim<'w>(claim: &mut Self::Claim<'w>, loan: &mut Loan<'w>) {
                $($part::claim(&mut claim.$index, loan);)*
            }
            #[inline]
            fn rows<'w>(claim: Self::Claim<'w>, entities: &'w [Entity], now: ChangeStamp) -> Option<Self::Rows<'w>> {
                Some(($($part::rows(claim.$index, entities, now)?,)*))
            }
            fn draft(table: &Table, row: usize) -> Option<Self::Draft> {
                Some(($($part::draft(table, row)?,)*))
            }
            fn lend<'w>(draft: &'w mut Self::Draft, table: &'w Table, row: usize) -> Option<Self::Item<'w>> {
                Some(($($part::lend(&mut draft.$index, table, row)?,)*))
            }
            fn commit(draft: Self::Draft, table: &mut Table, row: usize, now: ChangeStamp) {
                $($part::commit(draft.$index, table, row, now);)*
            }
        }

        impl<$($part: ReadOnly),*> ReadOnly for ($($part,)*) {
            #[inline]
            fn read(table: &Table) -> Option<Self::Rows<'_>> {
                Some(($($part::read(table)?,)*))
            }
        }

        impl<$($part: SliceFetch),*> SliceFetch for ($($part,)*) {
            type Slices<'w> = ($($part::Slices<'w>,)*);
            #[inline]
            fn slices<'w>(claim: Self::Claim<'w>, entities: &'w [Entity], now: ChangeStamp) -> Option<Self::Slices<'w>> {
                Some(($($part::slices(claim.$index, entities, now)?,)*))
            }
        }
    };
}
for_tuples!(fetch_tuple);
