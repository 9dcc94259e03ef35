//! Iterating over entities.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;
use std::slice;

use super::Component;
use super::change::{ChangeRange, ChangeStamp};
use super::column::Walk;
use super::entity::Entity;
use super::fetch::{Fetch, Loan, ReadOnly, SliceFetch};
use super::filter::{Added, Changed, QueryFilter, With, Without};
use super::table::Table;
use super::world::World;
use crate::error::name_of;

/// Queries. All of them panic, naming the type, if `Q` asks for a component mutably and also a
/// second time.
impl World {
    /// Iterates over the entities that have all the components in `Q`.
    ///
    /// ```
    /// # use phosphor2d::prelude::*;
    /// # #[derive(Clone, Debug)] struct Enemy;
    /// # let mut world = World::new();
    /// for (entity, mut transform) in world.query::<(Entity, &mut Transform)>().with::<Enemy>() {
    ///     transform.position.x -= 1.0;
    /// }
    /// ```
    ///
    /// The loop borrows the world. Inside it, use [`commands`](Self::commands) to spawn and despawn,
    /// or use [`each`](Self::each) to read other entities. For a simple body over many entities,
    /// `for_each` is about twice as fast as `for`.
    #[inline]
    pub fn query<Q: Fetch>(&mut self) -> Query<'_, Q> {
        Q::refuse_conflicts::<Q>();
        let unseen = self.unseen();
        let now = self.now;
        Query {
            tables: self.tables.iter_mut(),
            rows: Default::default(),
            skips: Vec::new(),
            unseen,
            now,
            filter: PhantomData,
        }
    }

    /// A query that only reads, so several can run at once, and in `render`.
    #[inline]
    pub fn read<Q: ReadOnly>(&self) -> ReadQuery<'_, Q> {
        ReadQuery {
            tables: self.tables.iter(),
            rows: Default::default(),
            table: None,
            unseen: self.unseen(),
            filter: PhantomData,
        }
    }

    /// Several components of one entity, if it has them all.
    pub fn query_one<Q: Fetch>(&mut self, entity: Entity) -> Option<Q::Item<'_>> {
        Q::refuse_conflicts::<Q>();
        let location = self.location(entity)?;
        open::<Q>(&mut self.tables[location.table as usize], self.now)?.take(location.row as usize)
    }

    /// The same components of two entities at once. Gives `None` if either lacks them, or if the
    /// two are the same entity.
    pub fn query_pair<Q: Fetch>(&mut self, a: Entity, b: Entity) -> Option<(Q::Item<'_>, Q::Item<'_>)> {
        Q::refuse_conflicts::<Q>();
        let (a, b) = (self.location(a)?, self.location(b)?);
        let (row_a, row_b) = (a.row as usize, b.row as usize);
        if a.table != b.table {
            let [table_a, table_b] = self.tables.get_disjoint_mut([a.table as usize, b.table as usize]).ok()?;
            let item_a = open::<Q>(table_a, self.now)?.take(row_a)?;
            return Some((item_a, open::<Q>(table_b, self.now)?.take(row_b)?));
        }
        let mut rows = open::<Q>(&mut self.tables[a.table as usize], self.now)?;
        let earlier = rows.take(row_a.min(row_b))?;
        let later = rows.take(row_a.abs_diff(row_b).checked_sub(1)?)?;
        Some(if row_a < row_b { (earlier, later) } else { (later, earlier) })
    }

    /// Calls `visit` for each match, with the whole world to read beside it.
    ///
    /// Mutable components are cloned for the call and written back after it, so this is slower than
    /// [`query`](Self::query).
    ///
    /// ```
    /// # use phosphor2d::prelude::*;
    /// #[derive(Clone, Debug)]
    /// struct Follows(Entity);
    ///
    /// # let mut world = World::new();
    /// world.each::<(&mut Transform, &Follows)>(|(mut transform, follows), world| {
    ///     if let Some(leader) = world.get::<Transform>(follows.0) {
    ///         transform.position = transform.position.move_towards(leader.position, 2.0);
    ///     }
    /// });
    /// ```
    pub fn each<Q: Fetch>(&mut self, mut visit: impl FnMut(Q::Item<'_>, &World)) {
        Q::refuse_conflicts::<Q>();
        for index in 0..self.tables.len() {
            if !Q::matches(&self.tables[index]) {
                continue;
            }
            for row in 0..self.tables[index].entities.len() {
                let Some(mut draft) = Q::draft(&self.tables[index], row) else { continue };
                if let Some(item) = Q::lend(&mut draft, &self.tables[index], row) {
                    visit(item, self);
                }
                Q::commit(draft, &mut self.tables[index], row, self.now);
            }
        }
    }

    /// The first entity that has a `T`: the way to find the player.
    pub fn find<T: Component>(&self) -> Option<Entity> {
        self.read::<Entity>().with::<T>().next()
    }

    /// How many entities have a `T`.
    pub fn count<T: Component>(&self) -> usize {
        self.tables.iter().filter(|table| table.has::<T>()).map(|table| table.entities.len()).sum()
    }
}

#[inline]
fn claim<Q: Fetch>(table: &mut Table) -> Option<(Q::Claim<'_>, &[Entity])> {
    if table.entities.is_empty() || !Q::matches(table) {
        return None;
    }
    let mut claim: Q::Claim<'_> = Default::default();
    for column in &mut table.columns {
        Q::claim(&mut claim, &mut Loan::new(column, &table.spawned));
    }
    Some((claim, &table.entities))
}

#[inline(always)]
fn open<Q: Fetch>(table: &mut Table, now: ChangeStamp) -> Option<Walk<Q::Rows<'_>>> {
    let (claim, entities) = claim::<Q>(table)?;
    Some(Walk::new(Q::rows(claim, entities, now)?, entities.len()))
}

/// An iterator over entities, from [`World::query`].
#[must_use = "a query does nothing until it is iterated"]
pub struct Query<'w, Q: Fetch, F = ()> {
    tables: slice::IterMut<'w, Table>,
    rows: Walk<Q::Rows<'w>>,
    /// With a per-row filter: how many rows to skip before each remaining match, last first.
    skips: Vec<usize>,
    unseen: ChangeRange,
    now: ChangeStamp,
    filter: PhantomData<F>,
}

/// An iterator over entities, from [`World::read`].
#[must_use = "a query does nothing until it is iterated"]
pub struct ReadQuery<'w, Q: Fetch, F = ()> {
    tables: slice::Iter<'w, Table>,
    rows: Walk<Q::Rows<'w>>,
    /// With a per-row filter: the current table, and its remaining rows.
    table: Option<(&'w Table, Range<usize>)>,
    unseen: ChangeRange,
    filter: PhantomData<F>,
}

macro_rules! filter_methods {
    ($query:ident { $($field:ident),* }) => {
        impl<'w, Q: Fetch, F: QueryFilter> $query<'w, Q, F> {
            /// Only entities that also have a `T`.
            pub fn with<T: Component>(self) -> $query<'w, Q, (F, With<T>)> {
                self.refilter()
            }

            /// Only entities that have no `T`.
            pub fn without<T: Component>(self) -> $query<'w, Q, (F, Without<T>)> {
                self.refilter()
            }

            /// Only entities that gained a `T` since this system last ran. What the system itself
            /// adds shows on its next run.
            pub fn added<T: Component>(self) -> $query<'w, Q, (F, Added<T>)> {
                self.refilter()
            }

            /// Only entities whose `T` was added or written to since this system last ran. What the
            /// system itself writes is not reported to it on its next run.
            pub fn changed<T: Component>(self) -> $query<'w, Q, (F, Changed<T>)> {
                self.refilter()
            }

            #[inline]
            fn refilter<G>(self) -> $query<'w, Q, G> {
                $query { $($field: self.$field,)* filter: PhantomData }
            }
        }

        impl<Q: Fetch, F> fmt::Debug for $query<'_, Q, F> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&name_of::<Self>())
            }
        }
    };
}
filter_methods!(Query { tables, rows, skips, unseen, now });
filter_methods!(ReadQuery { tables, rows, table, unseen });

impl<'w, Q: SliceFetch, F: QueryFilter> Query<'w, Q, F> {
    /// The fastest form: one set of slices for each table. Every component that is asked for
    /// mutably counts as changed. It does not compile after `added` or `changed`.
    ///
    /// ```
    /// # use phosphor2d::prelude::*;
    /// # let mut world = World::new();
    /// for transforms in world.query::<&mut Transform>().slices() {
    ///     transforms.iter_mut().for_each(|transform| transform.position.y += 1.0);
    /// }
    /// ```
    pub fn slices(self) -> impl Iterator<Item = Q::Slices<'w>> {
        const { assert!(!F::PER_ROW, "`slices` cannot follow `added` or `changed`") };
        let now = self.now;
        self.tables.filter(|table| F::admits_table(table)).filter_map(move |table| {
            let (claim, entities) = claim::<Q>(table)?;
            Q::slices(claim, entities, now)
        })
    }
}

/// Opens a table for a query, with no rows if it does not match.
///
/// It is cold and out of line, and returns by value, so that the caller's loop and its constants stay in registers.
#[cold]
#[inline(never)]
fn enter<Q: Fetch, F: QueryFilter>(table: &mut Table, now: ChangeStamp) -> Walk<Q::Rows<'_>> {
    if F::admits_table(table) { open::<Q>(table, now).unwrap_or_default() } else { Default::default() }
}

/// Lists the gaps between the rows that `F` admits, last first.
fn list_skips<F: QueryFilter>(table: &Table, unseen: ChangeRange, skips: &mut Vec<usize>) {
    let mut next_row = 0;
    for row in (0..table.entities.len()).filter(|&row| F::admits_row(table, row, unseen)) {
        skips.push(row - next_row);
        next_row = row + 1;
    }
    skips.reverse();
}

impl<'w, Q: Fetch, F: QueryFilter> Iterator for Query<'w, Q, F> {
    type Item = Q::Item<'w>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let skip = if F::PER_ROW { self.skips.pop() } else { Some(0) };
            if let Some(item) = skip.and_then(|skip| self.rows.take(skip)) {
                return Some(item);
            }
            let table = self.tables.next()?;
            if F::PER_ROW && F::admits_table(table) && Q::matches(table) {
                // The stamps are about to be lent out, so the filter looks at them first.
                list_skips::<F>(table, self.unseen, &mut self.skips);
            }
            self.rows = enter::<Q, F>(table, self.now);
        }
    }

    /// A loop for each table, which the compiler can vectorise. `for_each` comes here.
    #[inline]
    fn fold<B, G: FnMut(B, Self::Item) -> B>(mut self, mut total: B, mut add: G) -> B {
        if F::PER_ROW {
            for item in self {
                total = add(total, item);
            }
            return total;
        }
        total = fold_rows::<Q, B>(self.rows, total, &mut add);
        for table in self.tables.by_ref().filter(|table| F::admits_table(table)) {
            if let Some(rows) = open::<Q>(table, self.now) {
                total = fold_rows::<Q, B>(rows, total, &mut add);
            }
        }
        total
    }
}

#[inline(always)]
fn fold_rows<'w, Q: Fetch, B>(
    mut rows: Walk<Q::Rows<'w>>,
    mut total: B,
    add: &mut impl FnMut(B, Q::Item<'w>) -> B,
) -> B {
    while let Some(item) = rows.take(0) {
        total = add(total, item);
    }
    total
}

impl<'w, Q: ReadOnly, F: QueryFilter> Iterator for ReadQuery<'w, Q, F> {
    type Item = Q::Item<'w>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let skip = match &mut self.table {
                Some((table, rows)) if F::PER_ROW => rows.position(|row| F::admits_row(table, row, self.unseen)),
                _ => Some(0),
            };
            if let Some(item) = skip.and_then(|skip| self.rows.take(skip)) {
                return Some(item);
            }
            let table = self.tables.next()?;
            if let Some(rows) = Q::read(table).filter(|_| F::admits_table(table)) {
                self.rows = Walk::new(rows, table.entities.len());
                self.table = F::PER_ROW.then_some((table, 0..table.entities.len()));
            }
        }
    }
}
