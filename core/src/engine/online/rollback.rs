//! The ticks of an online match that may have to be played again, and what they want of the outside.

use std::collections::VecDeque;

use crate::audio::command::AudioCommand;
use crate::engine::timeline::Timeline;
use crate::error::Result;
use crate::input::event::Event;
use crate::present::sound::SoundOutput;
use crate::save::ledger::SaveWrite;
use crate::scene::window::WindowCommand;
use crate::simulation::Simulation;
use crate::simulation::state::StateCopy;

/// In ticks. Leaving a match simulates from the first copy.
const MAX_FIRST_COPY_AGE: u64 = 120;

/// What a tick took, and what it left besides the state.
struct Played {
    events: Vec<Event>,
    hash: u16,
    sounds: Vec<AudioCommand>,
    saves: Vec<SaveWrite>,
    commands: Vec<WindowCommand>,
}

/// The parts of an engine that a tick involves.
pub(super) struct Parts<'a> {
    pub simulation: &'a mut Simulation,
    pub timeline: &'a mut Timeline,
    pub sound: &'a mut SoundOutput,
}

/// The ticks that one update deals with.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    /// The last whose input stays as it was.
    pub kept: u64,
    /// The last whose input is no guess.
    pub known: u64,
    pub last: u64,
}

pub(super) struct Rollback {
    /// In order. The first is never later than the confirmed tick.
    copies: VecDeque<StateCopy>,
    /// Each tick since the first copy.
    played: VecDeque<Played>,
    /// The last tick that nothing will take back.
    pub confirmed: u64,
    /// How often it has gone back.
    pub count: u64,
}

impl Rollback {
    /// For a game that has just started.
    pub fn new(simulation: &Simulation) -> Result<Self> {
        Ok(Self { copies: [simulation.copy()?].into(), played: VecDeque::new(), confirmed: 0, count: 0 })
    }

    /// Plays the ticks after those that are kept, with the events that `input` adds, unless the game quits. Gives the
    /// rumbles of the ticks that are new.
    pub fn play(
        &mut self,
        Parts { simulation, timeline, sound }: Parts,
        Stretch { kept, known, last }: Stretch,
        mut input: impl FnMut(&Simulation, &mut Vec<Event>),
    ) -> Result<Vec<WindowCommand>> {
        let before = simulation.global().tick;
        let kept = kept.clamp(self.confirmed, before);
        let last = last.max(kept);
        let mut undone = VecDeque::new();
        if kept < before {
            // The copy may be earlier than `kept`. The ticks between are played again with the events that they had.
            timeline.roll_back(simulation, self.copy_for(kept, known))?;
            undone = self.played.split_off(self.index_after(simulation.global().tick));
            self.count += 1;
        }
        let start = simulation.global().tick;
        let heard = sounds_of(start, &undone);

        // The next rollback goes no further back than `known`, so one copy is enough.
        let worth_copying = known.max(kept + 1).min(last);
        let mut rumbles = Vec::new();
        while simulation.global().tick < last && !simulation.global().scenes.quitting {
            let tick = simulation.global().tick + 1;
            let mut events = undone.pop_front().map(|played| played.events).unwrap_or_default();
            if tick > kept {
                events.clear();
                input(simulation, &mut events);
            }
            let hash = timeline.tick_in_match(simulation, &events)?;
            // What the tick wants of the outside waits until it is confirmed, but a late rumble would be of no use.
            let mut commands = simulation.take_window_commands();
            let shakes = commands.extract_if(.., |command| matches!(command, WindowCommand::Rumble { .. }));
            rumbles.extend(shakes.filter(|_| tick > before));
            let sounds = simulation.global().audio.commands().to_vec();
            let saves = std::mem::take(&mut simulation.services_mut().saves.unconfirmed);
            self.played.push_back(Played { events, hash, sounds, saves, commands });
            if tick == worth_copying {
                self.copies.push_back(simulation.copy()?);
            }
        }

        let right = sounds_of(start, self.played.range(self.index_after(start)..));
        sound.correct(start, &heard, &right, &simulation.global().audio, &simulation.services().assets);
        Ok(rumbles)
    }

    /// The latest copy up to `kept`. Those after it are dropped.
    fn copy_for(&mut self, kept: u64, known: u64) -> StateCopy {
        self.copies.truncate(self.copies.partition_point(|copy| copy.tick() <= kept));
        // If no later rollback will come this far, it need not be cloned. The first copy is enough for leaving the match.
        let is_spent = self.copies.len() > 1 && known > kept && kept < self.copies[0].tick() + MAX_FIRST_COPY_AGE;
        let spent = self.copies.pop_back_if(|_| is_spent);
        spent.unwrap_or_else(|| self.copies[self.copies.len() - 1].clone())
    }

    /// Takes back the ticks after `tick`, which is no correction of a guess.
    pub fn go_back(&mut self, parts: Parts, tick: u64) -> Result {
        let corrections = self.count;
        self.play(parts, Stretch { kept: tick, known: tick, last: tick }, |_, _| {})?;
        self.count = corrections;
        Ok(())
    }

    /// Writes the saves of the ticks up to `tick`, and gives their commands to the window.
    pub fn confirm(&mut self, simulation: &mut Simulation, tick: u64) -> Vec<WindowCommand> {
        let tick = tick.min(simulation.global().tick).max(self.confirmed);
        let services = simulation.services_mut();
        let mut commands = Vec::new();
        for played in self.played.range_mut(self.index_after(self.confirmed)..self.index_after(tick)) {
            played.saves.iter().for_each(|save| services.saves.confirm(save, &services.diagnostics));
            commands.append(&mut played.commands);
        }
        self.confirmed = tick;
        // Two confirmed copies stay, so that a rollback can use one up.
        while self.copies.get(2).is_some_and(|third| third.tick() <= tick) {
            self.played.drain(..self.index_after(self.copies[1].tick()));
            self.copies.pop_front();
        }
        commands
    }

    /// That of a tick which has been played, and is not confirmed.
    pub fn hash(&self, tick: u64) -> Option<u16> {
        let index = (tick > self.confirmed).then(|| self.index_after(tick - 1))?;
        Some(self.played.get(index)?.hash)
    }

    fn index_after(&self, tick: u64) -> usize {
        (tick - self.copies[0].tick()) as usize
    }
}

/// Those of the ticks that follow `start`, each with its tick.
fn sounds_of<'a>(start: u64, ticks: impl IntoIterator<Item = &'a Played>) -> Vec<(u64, AudioCommand)> {
    let numbered = (start + 1..).zip(ticks);
    numbered.flat_map(|(tick, played)| played.sounds.iter().map(move |&sound| (tick, sound))).collect()
}
