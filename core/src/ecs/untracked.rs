//! Writing to components without a stamp for each.

use std::any::TypeId;
use std::marker::PhantomData;

use super::Component;
use super::change::ChangeStamp;
use super::column::{Column, Written};
use super::entity::Entity;
use super::fetch::{Fetch, Loan, Sealed};
use super::table::Table;

/// In a query, `&mut T` that does not track which entities are written. It yields a plain `&mut T`, and every `T` of
/// the tables that it visits counts as changed. That makes a short loop over very many entities a third quicker.
///
/// ```
/// # use phosphor2d::{ecs::Untracked, prelude::*};
/// # let mut world = World::new();
/// for transform in world.query::<Untracked<Transform>>() {
///     transform.position.y += 1.0;
/// }
/// ```
#[derive(Debug)]
pub struct Untracked<T>(PhantomData<T>);

impl<T: Component> Sealed for Untracked<T> {}

impl<T: Component> Fetch for Untracked<T> {
    type Item<'w> = &'w mut T;
    type Claim<'w> = Option<(&'w mut Column, &'w [ChangeStamp])>;
    type Rows<'w> = Written<'w, T>;
    type Draft = T;

    #[inline]
    fn uses(component: TypeId) -> usize {
        <&mut T>::uses(component)
    }
    #[inline]
    fn refuse_conflicts<Whole: Fetch>() {
        <&mut T>::refuse_conflicts::<Whole>();
    }
    #[inline]
    fn matches(table: &Table) -> bool {
        table.has::<T>()
    }
    #[inline]
    fn claim<'w>(claim: &mut Self::Claim<'w>, loan: &mut Loan<'w>) {
        <&mut T>::claim(claim, loan);
    }
    #[inline]
    fn rows<'w>(claim: Self::Claim<'w>, _: &'w [Entity], now: ChangeStamp) -> Option<Self::Rows<'w>> {
        let (column, _) = claim?;
        column.stamps.change_all(now);
        Some(Written::new(column.values_mut()))
    }
    fn draft(table: &Table, row: usize) -> Option<T> {
        table.value(row).cloned()
    }
    fn lend<'w>(draft: &'w mut T, _: &'w Table, _: usize) -> Option<&'w mut T> {
        Some(draft)
    }
    fn commit(draft: T, table: &mut Table, row: usize, now: ChangeStamp) {
        if let Some(mut stored) = table.get_mut::<T>(row, now) {
            *stored = draft;
        }
    }
}
