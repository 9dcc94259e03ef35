//! Several players at one machine.

use super::button::Device;
use super::gamepad::{Gamepad, Held};
use super::machines::Machines;
use super::state::Input;
use super::touch::TouchControl;

const MAX_PLAYERS: usize = 16;

/// Players. Each has an `Input` of its own, which hears only its devices and has its own bindings.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # use phosphor2d::Device;
/// # fn example(cx: &mut Context) {
/// cx.input.assign(0, [Device::Keyboard, Device::Pad(0)]).bind("fire", Key::Space);
/// cx.input.assign(1, [Device::Keyboard, Device::Pad(1)]).bind("fire", Key::Enter);
/// let second_fires = cx.input.player(1).pressed("fire");
/// # }
/// ```
impl Input {
    /// Gives a player these devices, in place of any others. Players count from 0, and can share a keyboard. A new one
    /// starts with a copy of this input's bindings, and so does each that is passed over.
    ///
    /// # Panics
    /// If `player` is 16 or more.
    #[track_caller]
    pub fn assign(&mut self, player: usize, devices: impl IntoIterator<Item = Device>) -> &mut Input {
        assert!(player < MAX_PLAYERS, "there can be no player {player}: the limit is {MAX_PLAYERS} players");
        self.follow_machines();
        let mut players = std::mem::take(&mut self.players);
        players.extend((players.len()..=player).map(|new| (Vec::new(), self.for_player(new, &[]))));
        let devices: Vec<Device> = devices.into_iter().collect();
        if players[player].0 != devices {
            let mut input = self.for_player(player, &devices);
            input.bindings = std::mem::take(&mut players[player].1.bindings);
            input.set_dead_zone(players[player].1.dead_zone);
            players[player] = (devices, input);
        }
        self.players = players;
        &mut self.players[player].1
    }

    /// A player's input. In a game for one, with no players [assigned](Self::assign), player 0's is this input itself.
    /// In an online match each machine is a player, who has this input's bindings until it is assigned a device.
    ///
    /// # Panics
    /// If any other player was never assigned.
    #[track_caller]
    pub fn player(&self, player: usize) -> &Input {
        if self.is_alone(player) { self } else { &self.players[self.assigned(player)].1 }
    }

    /// A player's input, to bind or to rumble.
    ///
    /// # Panics
    /// As [`player`](Self::player).
    #[track_caller]
    pub fn player_mut(&mut self, player: usize) -> &mut Input {
        if self.is_alone(player) {
            return self;
        }
        let player = self.assigned(player);
        &mut self.players[player].1
    }

    /// Each player's devices and input, from player 0.
    pub fn players(&self) -> impl ExactSizeIterator<Item = (&[Device], &Input)> {
        self.players.iter().map(|(devices, input)| (devices.as_slice(), input))
    }

    /// Forgets all players. In a match, each machine is again one that has the shared bindings.
    pub fn clear_players(&mut self) {
        self.players.clear();
        self.follow_machines();
    }

    /// Gives `rumble` each pad, strength and length that has been asked for, here or by a player.
    pub(crate) fn take_rumbles(&mut self, rumble: &mut dyn FnMut(u8, f32, f32)) {
        if let Some((pad, strength, seconds)) = self.rumble.take() {
            rumble(pad, strength, seconds);
        }
        self.players.iter_mut().for_each(|(_, player)| player.take_rumbles(rumble));
    }

    pub(crate) fn set_touch_controls(&mut self, controls: Vec<TouchControl>) {
        for (_, player) in self.players.iter_mut().filter(|(devices, _)| devices.contains(&Device::Touch)) {
            player.set_touch_controls(controls.clone());
        }
        self.touch.controls = controls;
    }

    /// In a match every machine is a player. One that the game has given no devices keeps up with this input's bindings.
    pub(super) fn follow_machines(&mut self) {
        for player in self.players.len()..self.machines.all.len() {
            let input = self.for_player(player, &[]);
            self.players.push((Vec::new(), input));
        }
        for (devices, own) in self.players.iter_mut().take(self.machines.all.len()) {
            if devices.is_empty() && (&own.bindings, own.dead_zone) != (&self.bindings, self.dead_zone) {
                own.bindings.clone_from(&self.bindings);
                own.set_dead_zone(self.dead_zone);
            }
        }
    }

    fn is_alone(&self, player: usize) -> bool {
        player == 0 && self.players.is_empty() && self.machines.all.is_empty()
    }

    #[track_caller]
    fn assigned(&self, player: usize) -> usize {
        assert!(player < self.players.len(), "there is no player {player}; see `Input::assign`");
        player
    }

    /// A copy that knows only these devices, or in a match only the player's machine.
    fn for_player(&self, player: usize, devices: &[Device]) -> Input {
        let Some(machine) = self.machines.all.get(player) else {
            return self.limited_to(if self.machines.all.is_empty() { devices } else { &[] });
        };
        let mut input = self.limited_to(&[Device::Keyboard, Device::Pad(player as u8)]);
        input.local = machine.held.clone();
        input.pointer = machine.pointer;
        input.pointer_before = machine.pointer;
        input
    }

    /// A copy that knows nothing of the other devices.
    fn limited_to(&self, devices: &[Device]) -> Input {
        let mut input = self.clone();
        input.rumble = None;
        input.players.clear();
        input.machines = Machines::default();
        if !devices.contains(&self.device) {
            input.device = devices.first().copied().unwrap_or_default();
        }
        if !devices.contains(&Device::Keyboard) {
            input.local = Held::default();
        }
        if !devices.contains(&Device::Touch) {
            input.touch = Default::default();
        }
        for (_, pad) in (0..).zip(&mut input.pads).filter(|&(number, _)| !devices.contains(&Device::Pad(number))) {
            *pad = Gamepad { dead_zone: self.dead_zone, ..Gamepad::default() };
        }
        input
    }
}
