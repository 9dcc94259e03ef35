//! The transforms of the previous tick, for interpolation.
//!
//! They are copied table by table, outside the ECS, so that spawning and despawning pay nothing. Before
//! a frame, the few rows that have moved since are put back in line.

use crate::ecs::entity::Entity;
use crate::ecs::table::Table;
use crate::ecs::watch::Watch;
use crate::ecs::world::World;
use crate::math::transform::Transform;

/// Rows are handled this many at a time, so that a second look at them finds them in the nearest cache.
const CHUNK_ROWS: usize = 256;

#[derive(Debug, Default)]
struct Rows {
    entities: Vec<Entity>,
    /// The table's count of them, when `entities` was last its own. None if that was in another world.
    departures: Option<u64>,
    transforms: Vec<Transform>,
}

#[derive(Debug, Default)]
pub(super) struct PreviousTransforms {
    tables: Vec<Rows>,
    displaced: Vec<(Entity, Transform)>,
    watch: Watch,
}

impl PreviousTransforms {
    /// Copies every transform as a tick begins. This marks no change.
    pub fn record(&mut self, world: &mut World) {
        self.follow(world);
        for (rows, table) in self.tables.iter_mut().zip(world.tables_mut()) {
            let Some(transforms) = table.values_untracked::<Transform>() else { continue };
            rows.transforms.clear();
            for chunk in transforms.chunks_mut(CHUNK_ROWS) {
                rows.transforms.extend_from_slice(chunk);
                if chunk.iter().fold(false, |any, transform| any | transform.teleported) {
                    chunk.iter_mut().for_each(|transform| transform.teleported = false);
                }
            }
            if rows.note_departures(table) {
                rows.entities.clear();
            }
            rows.entities.extend_from_slice(&table.entities()[rows.entities.len()..]);
        }
    }

    fn follow(&mut self, world: &World) {
        self.tables.resize_with(world.tables().len(), Rows::default);
        if self.watch.look(world).is_none() {
            self.tables.iter_mut().for_each(|rows| rows.departures = None);
        }
    }

    /// Makes every entity appear where it is now.
    pub fn forget(&mut self) {
        self.tables.clear();
    }

    /// Gives each row of the world its entity's previous transform, or its current one if it is new.
    pub fn align(&mut self, world: &World) {
        self.follow(world);
        for (rows, table) in self.tables.iter_mut().zip(world.tables()) {
            if let Some(current) = table.values::<Transform>() {
                rows.match_table(table, current, &mut self.displaced);
            }
        }
        // An entity that only changed its row gets its old transform back. One that was despawned has no row.
        for (entity, previous) in self.displaced.drain(..) {
            let row = world
                .location(entity)
                .and_then(|at| self.tables[at.table as usize].transforms.get_mut(at.row as usize));
            if let Some(row) = row {
                *row = previous;
            }
        }
    }

    /// The previous transforms of a table's rows, after [`align`](Self::align).
    pub fn table(&self, index: usize) -> &[Transform] {
        &self.tables[index].transforms
    }

    /// Where an entity is drawn relative to its parent, after [`align`](Self::align).
    pub fn shown(&self, world: &World, entity: Entity, alpha: f32) -> Option<Transform> {
        let at = world.location(entity)?;
        Some(world.get::<Transform>(entity)?.blended_from(&self.table(at.table as usize)[at.row as usize], alpha))
    }

    /// The same through its ancestors, in the world.
    pub fn shown_in_world(&self, world: &World, entity: Entity, alpha: f32) -> Option<Transform> {
        let ancestors = world.lineage(entity).skip(1).filter_map(|ancestor| self.shown(world, ancestor, alpha));
        Some(ancestors.fold(self.shown(world, entity, alpha)?, |inner, outer| inner.within(&outer)))
    }
}

impl Rows {
    /// Whether any row may have another entity than it had.
    fn note_departures(&mut self, table: &Table) -> bool {
        self.departures.replace(table.departures()) != Some(table.departures())
    }

    fn match_table(&mut self, table: &Table, current: &[Transform], displaced: &mut Vec<(Entity, Transform)>) {
        let now = table.entities();
        let kept = now.len().min(self.entities.len());
        if self.note_departures(table) {
            displaced.extend(self.entities.drain(kept..).zip(self.transforms.drain(kept..)));
            for_each_difference(&mut self.entities, now, |row, before| {
                displaced.push((before, std::mem::replace(&mut self.transforms[row], current[row])));
            });
        }
        self.entities.extend_from_slice(&now[kept..]);
        self.transforms.extend_from_slice(&current[kept..]);
    }
}

/// Makes `known` agree with the start of `now`, and visits each row that differed with the entity that it had.
#[inline]
pub(super) fn for_each_difference(known: &mut [Entity], now: &[Entity], mut visit: impl FnMut(usize, Entity)) {
    for ((known, now), first) in known.chunks_mut(CHUNK_ROWS).zip(now.chunks(CHUNK_ROWS)).zip((0..).step_by(CHUNK_ROWS))
    {
        // With no early exit, this compares many at once.
        if known.iter().zip(now).fold(0, |differences, (a, b)| differences | (a.to_bits() ^ b.to_bits())) == 0 {
            continue;
        }
        for ((known, &entity), row) in known.iter_mut().zip(now).zip(first..) {
            if *known != entity {
                visit(row, std::mem::replace(known, entity));
            }
        }
    }
}
