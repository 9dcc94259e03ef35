//! Entities and their components.

use std::any::TypeId;
use std::fmt;

use rustc_hash::FxHashMap;
use slotmap::SlotMap;

use super::change::{ChangeRange, ChangeStamp, Cursor, Mut};
use super::column::ComponentType;
use super::commands::Queue;
use super::entity::{Entity, Slot};
use super::events::Events;
use super::identity::Identity;
use super::resources::Resources;
use super::table::{Edge, Table, type_bits};
use super::{Bundle, Component};
use crate::error::short_name;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Location {
    pub table: u32,
    pub row: u32,
}

const BUNDLE_SLOTS: usize = 64;
/// Spawn serials are renumbered here. The range above is for immediate drawing.
pub(crate) const SERIAL_LIMIT: u32 = 1 << 31;

/// Entities with their components, and resources, events and deferred commands.
///
/// The order of iteration depends only on the operations performed, and a clone behaves exactly as
/// the original does.
///
/// ```
/// # use phosphor2d::prelude::*;
/// #[derive(Clone, Debug)]
/// struct Velocity(Vec2);
///
/// let mut world = World::new();
/// let ball = world.spawn((Transform::IDENTITY, Velocity(Vec2::X)));
/// for (mut transform, velocity) in world.query::<(&mut Transform, &Velocity)>() {
///     transform.position += velocity.0;
/// }
/// assert_eq!(world.get::<Transform>(ball).unwrap().position, Vec2::X);
/// ```
#[derive(Clone)]
pub struct World {
    locations: SlotMap<Slot, Location>,
    pub(super) tables: Vec<Table>,
    table_of_types: FxHashMap<Vec<TypeId>, u32>,
    /// Direct-mapped from a bundle's type to its table, in front of `table_of_bundle`.
    recent_bundles: Box<[Option<(TypeId, u32)>; BUNDLE_SLOTS]>,
    table_of_bundle: FxHashMap<TypeId, u32>,
    next_serial: u32,
    /// How often the serials have run out, and been handed out anew.
    pub(super) renumberings: u32,
    pub(super) now: ChangeStamp,
    /// What the running system has not seen. Outside any system, everything is new.
    pub(super) unseen: Option<ChangeRange>,
    pub(super) cursors: Vec<Cursor>,
    /// Raised by a rewind, so that what mirrors this world knows to start again.
    pub(crate) epoch: u64,
    pub(super) identity: Identity,
    pub(super) resources: Resources,
    pub(super) events: Events,
    pub(super) commands: Queue,
}

impl World {
    /// An empty world.
    pub fn new() -> Self {
        Self {
            locations: SlotMap::with_key(),
            tables: Vec::new(),
            table_of_types: FxHashMap::default(),
            recent_bundles: Box::new([None; BUNDLE_SLOTS]),
            table_of_bundle: FxHashMap::default(),
            next_serial: 0,
            renumberings: 0,
            now: ChangeStamp(1),
            unseen: None,
            cursors: Vec::new(),
            epoch: 0,
            identity: Identity::default(),
            resources: Resources::default(),
            events: Events::default(),
            commands: Queue::default(),
        }
    }

    /// The number of entities.
    pub fn len(&self) -> usize {
        self.locations.len()
    }

    /// Whether there are no entities.
    pub fn is_empty(&self) -> bool {
        self.locations.is_empty()
    }

    /// Whether `entity` is alive.
    pub fn contains(&self, entity: Entity) -> bool {
        self.locations.contains_key(entity.0)
    }

    /// Makes an entity from a tuple of components.
    ///
    /// # Panics
    /// If the tuple has a type twice, or a tuple inside it.
    #[inline]
    pub fn spawn<B: Bundle>(&mut self, bundle: B) -> Entity {
        let slot = type_bits::<B>() % BUNDLE_SLOTS;
        let index = match self.recent_bundles[slot] {
            Some((id, index)) if id == TypeId::of::<B>() => index,
            _ => self.find_bundle(TypeId::of::<B>(), slot, B::types),
        };
        if self.next_serial == SERIAL_LIMIT {
            self.renumber_serials();
        }
        let table = &mut self.tables[index as usize];
        let entity = Entity(self.locations.insert(Location { table: index, row: table.entities.len() as u32 }));
        table.entities.push(entity);
        table.serials.push(self.next_serial);
        table.spawned.push(self.now);
        self.next_serial += 1;
        bundle.push(table, self.now);
        entity
    }

    /// Removes an entity and all its descendants. Returns whether it was alive.
    #[inline]
    pub fn despawn(&mut self, entity: Entity) -> bool {
        let Some(location) = self.location(entity) else { return false };
        if self.tables[location.table as usize].related {
            self.despawn_family(entity);
        } else {
            self.despawn_alone(entity);
        }
        true
    }

    #[inline]
    pub(super) fn despawn_alone(&mut self, entity: Entity) {
        let Some(location) = self.locations.remove(entity.0) else { return };
        self.vacate(location);
        for column in &mut self.tables[location.table as usize].columns {
            column.stamps.swap_remove(location.row as usize);
            column.swap_drop(location.row as usize);
        }
    }

    /// Adds a component, or replaces the one of its type. Returns false, and does nothing, if the
    /// entity is gone.
    ///
    /// # Panics
    /// If `T` is a tuple, which is for [`insert_bundle`](Self::insert_bundle).
    pub fn insert<T: Component>(&mut self, entity: Entity, component: T) -> bool {
        let Some(from) = self.location(entity) else { return false };
        let old = &mut self.tables[from.table as usize];
        let row = from.row as usize;
        if let Some(mut existing) = old.get_mut::<T>(row, self.now) {
            *existing = component;
            return true;
        }
        let born = old.spawned[row];
        let edge = self.edge::<T>(from.table);
        let new = &mut self.tables[edge.table as usize];
        let column = &mut new.columns[edge.column as usize];
        column.push(component);
        column.stamps.push(born, self.now, self.now, &new.spawned);
        self.relocate(entity, from, edge);
        true
    }

    /// [`insert`](Self::insert) for each component of a tuple.
    pub fn insert_bundle(&mut self, entity: Entity, bundle: impl Bundle) -> bool {
        bundle.insert(self, entity);
        self.contains(entity)
    }

    /// Takes a component away from an entity.
    pub fn remove<T: Component>(&mut self, entity: Entity) -> Option<T> {
        let from = self.location(entity)?;
        let column = self.tables[from.table as usize].column_mut::<T>()?;
        let component = column.swap_take(from.row as usize);
        column.stamps.swap_remove(from.row as usize);
        let edge = self.edge::<T>(from.table);
        self.relocate(entity, from, edge);
        Some(component)
    }

    /// Whether the entity is alive and has a `T`.
    pub fn has<T: Component>(&self, entity: Entity) -> bool {
        self.get::<T>(entity).is_some()
    }

    /// An entity's component.
    #[inline]
    pub fn get<T: Component>(&self, entity: Entity) -> Option<&T> {
        let (table, row) = self.row(entity)?;
        table.values::<T>()?.get(row)
    }

    /// An entity's component, to change.
    #[inline]
    pub fn get_mut<T: Component>(&mut self, entity: Entity) -> Option<Mut<'_, T>> {
        let Location { table, row } = self.location(entity)?;
        self.tables[table as usize].get_mut(row as usize, self.now)
    }

    #[inline]
    pub(crate) fn location(&self, entity: Entity) -> Option<Location> {
        self.locations.get(entity.0).copied()
    }

    #[inline]
    pub(super) fn row(&self, entity: Entity) -> Option<(&Table, usize)> {
        let Location { table, row } = self.location(entity)?;
        Some((self.tables.get(table as usize)?, row as usize))
    }

    /// Whether an entity has no component.
    pub(crate) fn is_bare(&self, entity: Entity) -> bool {
        self.location(entity).is_some_and(|location| self.tables[location.table as usize].types().is_empty())
    }

    pub(crate) fn tables(&self) -> &[Table] {
        &self.tables
    }

    pub(crate) fn tables_mut(&mut self) -> &mut [Table] {
        &mut self.tables
    }

    /// Every component of every entity, with its type's name.
    pub(crate) fn components(&self) -> impl Iterator<Item = (Entity, &'static str, &dyn fmt::Debug)> {
        self.tables.iter().flat_map(|table| {
            table
                .entities
                .iter()
                .enumerate()
                .flat_map(|(row, &entity)| table.components(row).map(move |(name, value)| (entity, name, value)))
        })
    }

    #[cold]
    fn find_bundle(&mut self, bundle: TypeId, slot: usize, types: fn() -> Vec<ComponentType>) -> u32 {
        let index = self.table_of_bundle.get(&bundle).copied().unwrap_or_else(|| self.table_for(types()));
        self.table_of_bundle.insert(bundle, index);
        self.recent_bundles[slot] = Some((bundle, index));
        index
    }

    fn table_for(&mut self, mut types: Vec<ComponentType>) -> u32 {
        types.sort_by_key(ComponentType::order);
        *self.table_of_types.entry(types.iter().map(|kind| kind.id).collect()).or_insert_with(|| {
            self.tables.push(Table::new(&types));
            self.tables.len() as u32 - 1
        })
    }

    #[inline]
    fn edge<T: Component>(&mut self, from: u32) -> Edge {
        let known = self.tables[from as usize].edges.iter().find(|edge| edge.component == TypeId::of::<T>());
        known.copied().unwrap_or_else(|| self.make_edge(from, ComponentType::of::<T>()))
    }

    #[cold]
    fn make_edge(&mut self, from: u32, kind: ComponentType) -> Edge {
        let mut types = self.tables[from as usize].types();
        let column = types.partition_point(|other| other.order() < kind.order());
        if types.get(column).is_some_and(|other| other.id == kind.id) {
            types.remove(column);
        } else {
            types.push(kind);
        }
        let edge = Edge { component: kind.id, table: self.table_for(types), column: column as u32 };
        self.tables[from as usize].edges.push(edge);
        edge
    }

    /// Moves an entity along `edge`, whose own component the caller has dealt with.
    #[inline]
    fn relocate(&mut self, entity: Entity, from: Location, edge: Edge) {
        let [old, new] =
            self.tables.get_disjoint_mut([from.table as usize, edge.table as usize]).expect("an edge joins two tables");
        let row = from.row as usize;
        old.move_shared(row, new, edge.column as usize);
        self.locations[entity.0] = Location { table: edge.table, row: new.entities.len() as u32 };
        new.entities.push(entity);
        new.serials.push(old.serials[row]);
        new.spawned.push(old.spawned[row]);
        self.vacate(from);
    }

    /// Gives a row to its table's last entity. The caller does the same in each column.
    #[inline]
    fn vacate(&mut self, location: Location) {
        let table = &mut self.tables[location.table as usize];
        let row = location.row as usize;
        let last = table.entities[table.entities.len() - 1];
        table.departures += 1;
        table.entities.swap_remove(row);
        table.serials.swap_remove(row);
        table.spawned.swap_remove(row);
        if row < table.entities.len() {
            self.locations[last.0].row = location.row;
        }
    }

    #[cold]
    fn renumber_serials(&mut self) {
        let mut serials: Vec<&mut u32> = self.tables.iter_mut().flat_map(|table| &mut table.serials).collect();
        serials.sort_unstable();
        self.next_serial = serials.len() as u32;
        self.renumberings += 1;
        serials.into_iter().zip(0..).for_each(|(serial, rank)| *serial = rank);
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

/// Lists every entity with its components.
impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut map = f.debug_map();
        for (entity, name, value) in self.components() {
            map.entry(&format_args!("{entity:?} {}", short_name(name)), value);
        }
        map.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spawn_order_survives_running_out_of_serials() {
        let mut world = World::new();
        world.spawn((0u8,));
        world.next_serial = SERIAL_LIMIT - 1;
        world.spawn((1u8,));
        world.spawn((2u8,));
        assert_eq!(world.tables[0].serials, [0, 1, 2]);
    }
}
