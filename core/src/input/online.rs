//! Input in an online match.

use super::button::{Button, PadAxis};
use super::event::Event;
use super::machines::Machines;
use super::state::Input;

/// Online play. In a match each [player](Self::player) hears the whole of one machine, whatever devices they were
/// assigned, and that machine's gamepad has the player's number. This input hears all the machines at once.
impl Input {
    /// The number of players that the match began with, if this is one.
    pub fn online_players(&self) -> Option<usize> {
        Some(self.machines.all.len()).filter(|&players| players > 0)
    }

    /// Whether a player has left the match, or was lost. [`Event::PlayerLeft`] marks the tick.
    pub fn has_left(&self, player: usize) -> bool {
        self.machines.all.get(player).is_some_and(|machine| machine.has_left)
    }

    pub(crate) fn go_online(&mut self, players: usize) {
        self.machines = Machines::new(players, self.pointer());
        self.follow_machines();
    }

    /// The input whose bindings a player's hands are on.
    pub(crate) fn as_bound_for(&self, player: Option<usize>) -> &Input {
        player
            .and_then(|player| self.players.get(player))
            .filter(|(devices, _)| !devices.is_empty())
            .map_or(self, |(_, input)| input)
    }

    /// The events that let go of all that a player holds.
    pub(crate) fn releases_of(&self, player: u8) -> Vec<Event> {
        let held = self.machines.all[usize::from(player)].held.now.iter();
        let mut events: Vec<Event> = held.filter_map(|&button| Event::for_button(button, false)).collect();
        if let Some(pad) = self.pad(player) {
            events.extend(pad.buttons().filter_map(|button| match button {
                Button::Pad(button) => Some(Event::PadUp(player, button)),
                _ => None,
            }));
            events.extend(PadAxis::ALL.iter().map(|&axis| Event::PadMoved(player, axis, 0.0)));
            events.push(Event::PadDisconnected(player));
        }
        events
    }
}
