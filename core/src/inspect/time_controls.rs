//! Whether the debugger lets time pass, and how fast.

use std::collections::VecDeque;

use super::run::Command;

/// The speed is two to a power of at most this, either way.
const MAX_SPEED_POWER: i32 = 3;

#[derive(Debug, Default)]
pub(crate) struct TimeControls {
    pub paused: bool,
    pub speed_power: i32,
    /// The first and the last tick of the range that loops, once both are marked.
    pub marks: [Option<u64>; 2],
    /// The outcome of the last thing that was asked for, or why the game stopped.
    pub note: String,
    /// Whether the game has failed in the furthest tick that it has reached.
    pub has_failed: bool,
    pub commands: VecDeque<Command>,
    pub wants_replay: bool,
}

impl TimeControls {
    pub fn speed(&self) -> f32 {
        (1 << (self.speed_power.clamp(-MAX_SPEED_POWER, MAX_SPEED_POWER) + MAX_SPEED_POWER)) as f32
            / (1 << MAX_SPEED_POWER) as f32
    }

    pub fn looped(&self) -> Option<(u64, u64)> {
        self.marks[0].zip(self.marks[1]).filter(|(start, end)| start < end)
    }

    /// Takes back whatever has been asked of it, and says why.
    pub fn keep_playing(&mut self, why: &impl ToString) {
        if self.paused || self.speed_power != 0 || !self.commands.is_empty() || self.marks != [None; 2] {
            *self = Self { note: why.to_string(), wants_replay: self.wants_replay, ..Self::default() };
        }
    }

    pub(super) fn change_speed(&mut self, steps: i32) {
        self.speed_power = self.speed_power.saturating_add(steps).clamp(-MAX_SPEED_POWER, MAX_SPEED_POWER);
    }

    pub(super) fn toggle_pause(&mut self) {
        self.paused = !self.paused;
        self.note.clear();
    }

    /// Pauses, and asks for something.
    pub(super) fn ask(&mut self, command: Command) {
        // While the bar is dragged, only the last place counts.
        if matches!(command, Command::Seek(_)) {
            self.commands.clear();
        }
        self.paused = true;
        self.note.clear();
        self.commands.push_back(command);
    }

    pub(super) fn take_over(&mut self) {
        self.ask(Command::TakeOver);
        self.paused = false;
        self.speed_power = 0;
        self.marks = [None; 2];
        self.has_failed = false;
    }
}
