//! Entities and their components.

use std::any::TypeId;
use std::fmt;

use rustc_hash::FxHashMap;
use slotmap::{Key, SlotMap};

use super::change::{CLAMP_INTERVAL, Mut, SystemId, Tick, Window};
use super::column::ComponentType;
use super::commands::Queue;
use super::events::Events;
use super::resources::Resources;
use super::table::{Edge, Table, type_bits};
use super::{Bundle, Component};
use crate::error::short_name;
use crate::hash::{StateHash, StateHasher};

slotmap::new_key_type! {
    struct Slot;
}

/// The id of an entity. Once the entity is despawned, its id never reaches another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity(Slot);

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Entity({:?})", self.0.data())
    }
}

impl StateHash for Entity {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.0.data().as_ffi());
    }
}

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
    pub(super) now: Tick,
    /// What the running system has not seen. Outside any system, everything is new.
    window: Option<Window>,
    pub(super) cursors: Vec<(SystemId, Option<Tick>)>,
    /// Raised by a rewind, so that what mirrors this world knows to start again.
    pub(crate) epoch: u64,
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
            now: Tick(1),
            window: None,
            cursors: Vec::new(),
            epoch: 0,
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
        let slot: usize = type_bits::<B>() % BUNDLE_SLOTS;
        let index: u32 = match self.recent_bundles[slot] {
            Some((id, index)) if id == TypeId::of::<B>() => index,
            _ => self.find_bundle(TypeId::of::<B>(), slot, B::types),
        };
        if self.next_serial == SERIAL_LIMIT {
            self.renumber_serials();
        }
        let table: &mut Table = &mut self.tables[index as usize];
        let entity = Entity(self.locations.insert(Location { table: index, row: table.entities.len() as u32 }));
        table.entities.push(entity);
        table.serials.push(self.next_serial);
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
            column.swap_drop(location.row as usize);
        }
    }

    /// Adds a component, or replaces the one of its type. Returns false, and does nothing, if the
    /// entity is gone.
    pub fn insert<T: Component>(&mut self, entity: Entity, component: T) -> bool {
        let Some(from) = self.location(entity) else { return false };
        if let Some(column) = self.tables[from.table as usize].column_mut::<T>() {
            let (values, stamps) = column.values_mut::<T>();
            values[from.row as usize] = component;
            stamps[from.row as usize] = self.now;
            return true;
        }
        let edge: Edge = self.edge::<T>(from.table);
        self.tables[edge.table as usize].columns[edge.column as usize].push(component, self.now, self.now);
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
        let from: Location = self.location(entity)?;
        let component: T = self.tables[from.table as usize].column_mut::<T>()?.swap_take(from.row as usize);
        let edge: Edge = self.edge::<T>(from.table);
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
        let (values, stamps) = self.tables[table as usize].column_mut::<T>()?.values_mut::<T>();
        Some(Mut { value: &mut values[row as usize], stamp: &mut stamps[row as usize], now: self.now })
    }

    /// Runs one system, as a schedule would. The world remembers the function, so that
    /// [`added`](super::Query::added), [`changed`](super::Query::changed) and
    /// [`events`](Self::events) give it what is new since its last run.
    pub fn run<R, F: FnOnce(&mut World) -> R + 'static>(&mut self, system: F) -> R {
        let id = SystemId::Function(TypeId::of::<F>());
        let outer: Option<Window> = self.begin_system(id);
        let result: R = system(self);
        self.end_system(id, outer);
        result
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

    pub(crate) fn tables(&self) -> &[Table] {
        &self.tables
    }

    pub(crate) fn tables_mut(&mut self) -> &mut [Table] {
        &mut self.tables
    }

    /// Every component of every entity, with its type's name.
    pub(crate) fn components(&self) -> impl Iterator<Item = (Entity, &'static str, &dyn fmt::Debug)> {
        self.tables.iter().flat_map(|table| {
            table.entities.iter().enumerate().flat_map(|(row, &entity)| {
                table.columns.iter().map(move |column| (entity, column.kind().name, column.debug(row)))
            })
        })
    }

    #[cold]
    fn find_bundle(&mut self, bundle: TypeId, slot: usize, types: fn() -> Vec<ComponentType>) -> u32 {
        let index: u32 = self.table_of_bundle.get(&bundle).copied().unwrap_or_else(|| self.table_for(types()));
        self.table_of_bundle.insert(bundle, index);
        self.recent_bundles[slot] = Some((bundle, index));
        index
    }

    fn table_for(&mut self, mut types: Vec<ComponentType>) -> u32 {
        types.sort_by_key(|kind| kind.id);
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
        let mut types: Vec<ComponentType> = self.tables[from as usize].types();
        let column: usize = types.partition_point(|other| other.id < kind.id);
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
    fn relocate(&mut self, entity: Entity, from: Location, edge: Edge) {
        let [old, new] =
            self.tables.get_disjoint_mut([from.table as usize, edge.table as usize]).expect("an edge joins two tables");
        let (row, odd_one) = (from.row as usize, edge.column as usize);
        let growing: bool = new.columns.len() > old.columns.len();
        for shared in 0..old.columns.len().min(new.columns.len()) {
            let in_larger: usize = shared + usize::from(shared >= odd_one);
            let (source, target) = if growing { (shared, in_larger) } else { (in_larger, shared) };
            old.columns[source].move_row(row, &mut new.columns[target]);
        }
        self.locations[entity.0] = Location { table: edge.table, row: new.entities.len() as u32 };
        new.entities.push(entity);
        new.serials.push(old.serials[row]);
        self.vacate(from);
    }

    /// Gives a row to its table's last entity. The caller does the same in each column.
    #[inline]
    fn vacate(&mut self, location: Location) {
        let table: &mut Table = &mut self.tables[location.table as usize];
        let row = location.row as usize;
        table.entities.swap_remove(row);
        table.serials.swap_remove(row);
        if let Some(moved) = table.entities.get(row) {
            self.locations[moved.0].row = location.row;
        }
    }

    #[cold]
    fn renumber_serials(&mut self) {
        let mut serials: Vec<&mut u32> = self.tables.iter_mut().flat_map(|table| &mut table.serials).collect();
        serials.sort_unstable();
        self.next_serial = serials.len() as u32;
        serials.into_iter().zip(0..).for_each(|(serial, rank)| *serial = rank);
    }
}

/// The change clock.
impl World {
    pub(super) fn window(&self) -> Window {
        self.window.unwrap_or(Window { last_run: Tick::before_everything(self.now), end: self.now.next() })
    }

    /// Makes a system known before its first run, so that events are kept for it.
    pub(crate) fn register_system(&mut self, id: SystemId) -> usize {
        self.cursors.iter().position(|&(known, _)| known == id).unwrap_or_else(|| {
            self.cursors.push((id, None));
            self.cursors.len() - 1
        })
    }

    /// Returns what [`end_system`](Self::end_system) needs in order to resume an enclosing system.
    pub(crate) fn begin_system(&mut self, id: SystemId) -> Option<Window> {
        let index: usize = self.register_system(id);
        self.begin_reading(self.cursors[index].1)
    }

    pub(crate) fn end_system(&mut self, id: SystemId, outer: Option<Window>) {
        let index: usize = self.register_system(id);
        self.cursors[index].1 = Some(self.end_reading(outer));
    }

    /// Starts the run of a reader that keeps its own cursor.
    pub(crate) fn begin_reading(&mut self, cursor: Option<Tick>) -> Option<Window> {
        self.advance_clock();
        let oldest: Tick = Tick::before_everything(self.now);
        let last_run: Tick =
            cursor.filter(|cursor| self.now.is_after(*cursor) && cursor.is_after(oldest)).unwrap_or(oldest);
        self.window.replace(Window { last_run, end: self.now })
    }

    /// Returns the reader's new cursor.
    pub(crate) fn end_reading(&mut self, outer: Option<Window>) -> Tick {
        let started: Tick = self.window().end;
        self.window = outer;
        self.advance_clock();
        started
    }

    fn advance_clock(&mut self) {
        self.now = self.now.next();
        if self.now.0.is_multiple_of(CLAMP_INTERVAL) {
            let columns = self.tables.iter_mut().flat_map(|table| &mut table.columns);
            let stamps = columns.flat_map(|column| column.stamps_mut()).flatten();
            let cursors = self.cursors.iter_mut().filter_map(|(_, cursor)| cursor.as_mut());
            stamps.chain(cursors).for_each(|tick| tick.clamp_age(self.now));
        }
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

    fn changed(world: &mut World) -> usize {
        world.query::<Entity>().changed::<u8>().count()
    }

    #[test]
    fn change_tracking_survives_the_clock_wrapping() {
        let mut world = World::new();
        world.spawn((0u8,));
        let busy: Entity = world.spawn((0u8,));
        assert_eq!(world.run(changed), 2);
        for _ in 0..40 {
            // Skips the idle stretch up to the next clamp; 16 of these are one lap.
            world.now = Tick(world.now.0 | (CLAMP_INTERVAL - 1));
            assert_eq!(world.run(changed), 0);
            world.insert(busy, 1u8);
            assert_eq!(world.run(changed), 1);
        }
    }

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
