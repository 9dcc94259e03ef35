//! An estimate of the memory that a copy of the state takes.

use std::fmt::{self, Debug, Write};

use super::state::State;
use crate::collision::Collider;
use crate::ecs::table::Table;
use crate::particles::pool::Particles;

/// A scene's tables, clocks and empty buffers.
const SCENE_BYTES: usize = 16 << 10;
/// An entity's slot, id and stamps.
const ENTITY_BYTES: usize = 64;
/// A collider's place in the index and in its tree, and its contacts.
const COLLIDER_BYTES: usize = 512;
const PARTICLE_BYTES: usize = 96;
/// How many values of a column stand for them all.
const SAMPLES: usize = 4;

/// What can be told from types and counts. It is quick.
pub(crate) fn known_bytes(state: &State) -> usize {
    let scenes = state.stack.iter().map(|entry| {
        let world = &entry.world;
        let particles = entry.particles.len() + world.read::<&Particles>().map(Particles::len).sum::<usize>();
        let tables: usize = world.tables().iter().map(Table::bytes).sum();
        SCENE_BYTES
            + tables
            + world.len() * ENTITY_BYTES
            + world.count::<Collider>() * COLLIDER_BYTES
            + particles * PARTICLE_BYTES
    });
    scenes.sum()
}

/// What the game's values hold in `Vec`s and the like. Only their `Debug` text tells, so it is slow. No value is
/// read beyond `limit`.
pub(crate) fn hidden_bytes(state: &State, limit: usize) -> usize {
    let text_bytes = |value: &dyn Debug| text_bytes(value, limit);
    let mut bytes: usize = state.global.shared.entries().map(|(_, value)| text_bytes(value)).sum();
    for entry in &state.stack {
        let values = entry.world.resources().entries().chain(entry.world.event_queues());
        bytes += text_bytes(&entry.scene) + values.map(|(_, value)| text_bytes(value)).sum::<usize>();
        for table in entry.world.tables() {
            let rows = table.entities().len();
            let step = rows.div_ceil(SAMPLES).max(1);
            let sampled = (0..rows).step_by(step).flat_map(|row| table.owners(row));
            bytes += step * sampled.map(text_bytes).sum::<usize>();
        }
    }
    bytes
}

fn text_bytes(value: &dyn Debug, limit: usize) -> usize {
    struct Counter {
        bytes: usize,
        limit: usize,
    }

    impl Write for Counter {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            // A number and its comma come as two pieces, and may stand for eight bytes.
            self.bytes += piece.len().max(4);
            if self.bytes > self.limit { Err(fmt::Error) } else { Ok(()) }
        }
    }

    let mut counter = Counter { bytes: 0, limit };
    let _ = write!(counter, "{value:?}");
    counter.bytes
}
