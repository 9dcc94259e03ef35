//! Checking a run against the replay that it plays.

use crate::replay::Replay;
use crate::replay::hashes::{Hashes, known_parts};
use crate::simulation::Simulation;

/// What a replay says of its run, besides the input.
#[derive(Default)]
pub(super) struct Expected {
    hashes: Hashes,
    /// The last tick that can be played, and the asset whose reload is why.
    reload: Option<(u64, String)>,
}

impl Expected {
    pub fn take_from(replay: &mut Replay) -> Self {
        let reload = replay.reload.take().filter(|&(tick, _)| tick < replay.ticks);
        Self { hashes: std::mem::take(&mut replay.hashes), reload }
    }

    /// Why the replay cannot go on from this state. `own` has this run's rows, unless they are not to be trusted.
    pub fn problem(&self, simulation: &Simulation, own: Option<&Hashes>) -> Option<String> {
        let tick = simulation.global().tick;
        let by_parts = own.and_then(|own| self.differing_parts(simulation, own));
        by_parts.or_else(|| self.differing_checkpoint(simulation, own)).or_else(|| {
            let (_, path) = self.reload.as_ref().filter(|&&(last, _)| last == tick)?;
            Some(format!("the replay stops after tick {tick}: {path} was reloaded there while it was recorded"))
        })
    }

    fn differing_parts(&self, simulation: &Simulation, own: &Hashes) -> Option<String> {
        let tick = simulation.global().tick;
        let (recorded, row) = (self.hashes.row(tick)?, own.row(tick)?);
        if known_parts(recorded).eq(known_parts(row)) {
            return None;
        }
        if recorded.len() != row.len() {
            return Some(format!("the replay diverges at tick {tick}: the game hashes other types than it did"));
        }
        let names = simulation.part_names().into_iter().zip(recorded.iter().zip(row));
        let differing: Vec<String> = names.filter(|(_, (a, b))| a != b).map(|(name, _)| name).collect();
        Some(format!("the replay diverges at tick {tick}, in {}", differing.join(" and ")))
    }

    fn differing_checkpoint(&self, simulation: &Simulation, own: Option<&Hashes>) -> Option<String> {
        let tick = simulation.global().tick;
        let recorded = self.hashes.checkpoint(tick)?;
        let hash = simulation.hash();
        let digests = recorded.digest.zip(own.and_then(|own| own.digest(tick)));
        let difference = if hash != recorded.hash {
            format!("the state hash is {hash:016x}, and {:016x} was recorded", recorded.hash)
        } else if digests.is_some_and(|(recorded, digest)| recorded != digest) {
            "the state is as recorded again, but differed on the way".to_owned()
        } else {
            return None;
        };
        let since = match self.hashes.checkpoint_before(tick) {
            Some(earlier) => format!("the one at tick {earlier} agreed"),
            None => "it is the first".to_owned(),
        };
        Some(format!("the replay diverges at the checkpoint of tick {tick} ({since}): {difference}"))
    }
}
