//! Conditions that narrow a query.

use std::marker::PhantomData;

use super::Component;
use super::change::ChangeRange;
use super::table::Table;

/// A condition on entities, built by the methods of [`Query`](super::Query). This trait is sealed.
pub trait QueryFilter: Condition {}

impl<F: Condition> QueryFilter for F {}

pub trait Condition {
    /// Whether rows of one table can differ.
    const PER_ROW: bool = false;

    fn admits_table(table: &Table) -> bool;

    fn admits_row(_table: &Table, _row: usize, _window: ChangeRange) -> bool {
        true
    }
}

/// The filter of [`Query::with`](super::Query::with).
#[derive(Debug)]
pub struct With<T>(PhantomData<T>);

/// The filter of [`Query::without`](super::Query::without).
#[derive(Debug)]
pub struct Without<T>(PhantomData<T>);

/// The filter of [`Query::added`](super::Query::added).
#[derive(Debug)]
pub struct Added<T>(PhantomData<T>);

/// The filter of [`Query::changed`](super::Query::changed).
#[derive(Debug)]
pub struct Changed<T>(PhantomData<T>);

impl Condition for () {
    fn admits_table(_: &Table) -> bool {
        true
    }
}

impl<A: Condition, B: Condition> Condition for (A, B) {
    const PER_ROW: bool = A::PER_ROW || B::PER_ROW;

    fn admits_table(table: &Table) -> bool {
        A::admits_table(table) && B::admits_table(table)
    }

    fn admits_row(table: &Table, row: usize, unseen: ChangeRange) -> bool {
        A::admits_row(table, row, unseen) && B::admits_row(table, row, unseen)
    }
}

impl<T: Component> Condition for With<T> {
    fn admits_table(table: &Table) -> bool {
        table.has::<T>()
    }
}

impl<T: Component> Condition for Without<T> {
    fn admits_table(table: &Table) -> bool {
        !table.has::<T>()
    }
}

impl<T: Component> Condition for Added<T> {
    const PER_ROW: bool = true;

    fn admits_table(table: &Table) -> bool {
        table.has::<T>()
    }

    fn admits_row(table: &Table, row: usize, unseen: ChangeRange) -> bool {
        table.added::<T>(row).is_some_and(|stamp| unseen.has_arrival(stamp))
    }
}

impl<T: Component> Condition for Changed<T> {
    const PER_ROW: bool = true;

    fn admits_table(table: &Table) -> bool {
        table.has::<T>()
    }

    fn admits_row(table: &Table, row: usize, unseen: ChangeRange) -> bool {
        table.last_change::<T>(row).is_some_and(|stamp| unseen.has_change(stamp))
    }
}
