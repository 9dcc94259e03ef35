//! What an engine keeps for its link.

use super::local_input::{self, LocalInput};
use super::rollback::{Parts, Rollback, Stretch};
use crate::error::Result;
use crate::input::event::Event;
use crate::replay::{LocalPlayer, Replay};
use crate::scene::window::WindowCommand;
use crate::simulation::Simulation;

#[derive(Default)]
pub(crate) struct Online {
    pub(super) current: Option<MatchState>,
    /// The recording of the match that came before this run.
    pub last_match: Option<Replay>,
    pub is_in_test: bool,
    /// Whether the link keeps a game that is in no match from ticking.
    pub(super) holds: bool,
    /// Whether the last update ran no new tick.
    pub is_stalled: bool,
    /// Whether the last update began another run.
    pub(super) has_restarted: bool,
    /// Whether the run is to end without the game being asked: the player has closed its window, or left its match.
    pub(super) is_closed: bool,
    /// Whether the window fills the display, which no tick of a match may know.
    pub(super) is_fullscreen: bool,
    /// The share of real time that is let go by.
    pub slowing: f32,
    pub notice: String,
}

impl Online {
    /// Whether nothing can take back `tick`.
    pub fn is_confirmed(&self, tick: u64) -> bool {
        self.current.as_ref().is_none_or(|current| current.rollback.confirmed >= tick)
    }

    pub fn rollbacks(&self) -> Option<u64> {
        Some(self.current.as_ref()?.rollback.count)
    }

    pub fn is_in_match(&self) -> bool {
        self.current.is_some()
    }
}

pub(super) struct MatchState {
    pub local: LocalPlayer,
    pub rollback: Rollback,
    pub local_input: LocalInput,
}

impl MatchState {
    /// See [`Rollback::play`]. Gives the rumbles that are for this machine's gamepad.
    pub fn play<'a>(
        &mut self,
        parts: Parts,
        ticks: Stretch,
        input: impl Fn(u64, usize) -> Option<&'a [u8]>,
    ) -> Result<Vec<WindowCommand>> {
        let players = self.local.players;
        let mut rumbles = self.rollback.play(parts, ticks, |simulation, events| {
            let tick = simulation.global().tick + 1;
            (0..players).for_each(|player| add_events(simulation, player, input(tick, player), events));
        })?;
        rumbles.retain_mut(|command| match command {
            WindowCommand::Rumble { pad, .. } => {
                // In a match a pad has its player's number, and at this machine it has its own.
                let is_own = usize::from(*pad) == self.local.player;
                *pad = self.local_input.pad;
                is_own
            }
            _ => false,
        });
        Ok(rumbles)
    }
}

/// Adds those that a player's machine has `sent`, or else those with which the player leaves.
fn add_events(simulation: &Simulation, player: usize, sent: Option<&[u8]>, events: &mut Vec<Event>) {
    let input = &simulation.global().input;
    let number = player as u8;
    match sent {
        Some([]) => {}
        Some(bytes) => events.extend([Event::FromPlayer(number)].into_iter().chain(local_input::decode(bytes, number))),
        None if input.has_left(player) => {}
        None => {
            events.push(Event::FromPlayer(number));
            events.extend(input.releases_of(number));
            events.push(Event::PlayerLeft(number));
        }
    }
}
