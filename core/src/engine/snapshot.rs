//! Copies of the whole simulation.

use std::fmt;

use super::Engine;
use crate::ecs::no_rewind::try_clone;
use crate::error::Result;
use crate::input::queue::EventQueue;
use crate::replay::Replay;
use crate::simulation::state::{RunServices, Simulation};

/// The whole simulation at one tick: scenes, worlds, input, random numbers and the recording so far.
/// It belongs to the engine that it came from.
pub struct Snapshot {
    simulation: Simulation,
    queue: EventQueue,
    log: Replay,
}

impl Snapshot {
    /// The tick that it was taken after.
    pub fn tick(&self) -> u64 {
        self.simulation.global.tick
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Snapshot(tick {})", self.tick())
    }
}

/// Snapshots.
impl Engine {
    /// Copies the simulation.
    ///
    /// # Errors
    /// If it holds a [`NoRewind`](crate::NoRewind), or cannot be started.
    pub fn snapshot(&mut self) -> Result<Snapshot> {
        self.start(0)?;
        Ok(Snapshot {
            simulation: try_clone(&self.simulation)?,
            queue: self.queue.clone(),
            log: self.services.log.clone(),
        })
    }

    /// Goes back, or forward, to a snapshot. No scene's `init` or `destroy` runs, render sync nodes are
    /// made anew, and the recording becomes the snapshot's.
    ///
    /// # Errors
    /// If a render sync system fails.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result {
        self.queue.clone_from(&snapshot.queue);
        let reload = self.services.log.reload.take();
        // A save loads as it first did, whatever has been stored over it since.
        let mut saves = std::mem::take(&mut self.services.log.saves);
        saves.extend(snapshot.log.saves.clone());
        self.services.log = Replay { reload, saves, ..snapshot.log.clone() };
        // The snapshot may be from another line of play than the ring's states.
        self.overlay.forget_all();
        self.rewind_to(snapshot.simulation.clone())
    }

    /// Goes back to an earlier state of this same run, and cuts the recording short there.
    pub(crate) fn rewind_to(&mut self, simulation: Simulation) -> Result {
        self.simulation = simulation;
        self.simulation.global.window.commands.clear();
        self.services.log.truncate(self.simulation.global.tick);
        self.overlay.forget_after(self.simulation.global.tick);
        if let Some(heard) = &mut self.heard {
            heard.retain(|&(tick, _)| tick <= self.simulation.global.tick);
        }
        (self.alpha, self.mid_tick, self.rewinds) = (1.0, false, self.rewinds + 1);
        let RunServices { assets, diagnostics, .. } = &self.services;
        if let Some(mixer) = &mut self.mixer {
            mixer.resync(&self.simulation.global.audio, &|id| assets.sound(id), diagnostics);
        }
        self.simulation.stack.iter_mut().try_for_each(|state| state.revive(self.rewinds))
    }
}
