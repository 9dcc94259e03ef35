//! One tick from the outside: where its input comes from, and how it is recorded.

use super::Engine;
use super::bot::Bot;
use crate::assets::Reloaded;
use crate::error::{Error, Result};
use crate::input::event::Event;
use crate::replay::Replay;
use crate::simulation::state::RunServices;

/// A recording holds the state hash of every tick whose number is a multiple of this.
const CHECKPOINT_TICKS: u64 = 60;

/// Ticks and replays.
impl Engine {
    /// Runs exactly one tick, unless the run is over. The next frame shows it with no blending.
    ///
    /// # Errors
    /// If a scene fails, or a replay diverges. The run is then over.
    pub fn tick(&mut self) -> Result {
        self.start(0)?;
        self.alpha = 1.0;
        if !self.is_running() {
            return Ok(());
        }
        self.gather_input();
        let tick: u64 = self.ticks() + 1;
        // Logged first, so that the replay of a crash has the input that caused it.
        self.services.log.record(tick, &self.events);
        self.mid_tick = true;
        self.simulation.tick(&mut self.services, &self.events)?;
        self.mid_tick = false;
        if tick.is_multiple_of(CHECKPOINT_TICKS) {
            let hash: u64 = self.state_hash();
            self.services.log.checkpoints.push((tick, hash));
        }
        self.play_audio(0);
        self.remember_for_rewind();
        self.check_playback()
    }

    /// The run so far, as a replay.
    pub fn recording(&self) -> Replay {
        let mut replay: Replay = self.services.log.clone();
        let finished_cleanly: bool = !self.mid_tick && !self.simulation.destroyed;
        if finished_cleanly && replay.checkpoint(self.ticks()).is_none() {
            replay.checkpoints.push((self.ticks(), self.state_hash()));
        }
        replay
    }

    /// Starts the game with the replay in place of the player, the bot and the saves.
    pub(crate) fn start_replay(&mut self, replay: Replay) -> Result {
        if replay.title != self.config.title {
            let (recorded, this) = (&replay.title, &self.config.title);
            self.diagnostics().report(format_args!("the replay was recorded in {recorded:?}, and this is {this:?}"));
        }
        self.services.log.saves.clone_from(&replay.saves);
        self.services.silent = true;
        self.last_tick = Some(self.last_tick.unwrap_or(u64::MAX).min(replay.ticks));
        let seed: u64 = replay.seed;
        self.playback = Some(replay);
        self.start(seed)
    }

    /// Hands the controls back to the player.
    pub(crate) fn end_playback(&mut self) {
        (self.playback, self.last_tick, self.services.silent) = (None, None, false);
    }

    /// Loads again each asset whose files have changed. The launcher calls this a few times a second.
    ///
    /// A reload that can alter gameplay is marked in the recording, and playback stops there.
    pub fn reload_assets(&mut self) {
        let RunServices { assets, log, .. } = &mut self.services;
        for Reloaded { path, alters_gameplay } in assets.reload_changed() {
            self.simulation
                .stack
                .iter_mut()
                .for_each(|state| crate::scenery::animation::renew_clips(&mut state.world, assets));
            if alters_gameplay && log.reload.is_none() {
                log.reload = Some((log.ticks, path));
            }
        }
    }

    fn gather_input(&mut self) {
        let (tick, global) = (self.ticks() + 1, &mut self.simulation.global);
        if let (Some(bot), Some(state), None) = (&mut self.bot, self.simulation.stack.last(), &self.playback) {
            bot(&mut Bot { state, global, queue: &mut self.queue });
        }
        global.input.begin_tick();
        self.events.clear();
        match &self.playback {
            Some(replay) => {
                let admitted = replay.events_at(tick).filter(|&event| self.config.admits(event));
                self.events.extend(admitted.filter_map(|event: Event| global.input.apply(event)))
            }
            None => self.queue.feed(&mut global.input, &mut self.events),
        }
    }

    /// Carries out this tick's audio commands, but for the first `done`.
    pub(crate) fn play_audio(&mut self, done: usize) {
        let (commands, RunServices { assets, diagnostics, .. }) =
            (&self.simulation.global.audio.commands()[done..], &self.services);
        if let Some(heard) = &mut self.heard {
            heard.extend(commands.iter().map(|&command| (self.simulation.global.tick, command)));
        }
        match &mut self.mixer {
            Some(mixer) => mixer.apply(commands, &|id| assets.sound(id), diagnostics),
            None => commands
                .iter()
                .filter_map(|command| command.sound())
                .filter(|&id| assets.sound(id).is_none())
                .for_each(|id| id.report_missing(diagnostics)),
        }
    }

    pub(super) fn check_playback(&mut self) -> Result {
        let (Some(replay), tick) = (&self.playback, self.ticks()) else { return Ok(()) };
        let problem: String = match (
            replay.checkpoint(tick).map(|recorded| (recorded, self.state_hash())),
            &replay.reload,
        ) {
            (Some((recorded, hash)), _) if recorded != hash => {
                let agreed = replay.checkpoints.iter().rev().find(|&&(earlier, _)| earlier < tick);
                let since: String = agreed
                    .map_or("it is the first".to_owned(), |(earlier, _)| format!("the one at tick {earlier} agreed"));
                format!(
                    "the replay diverges at the checkpoint of tick {tick} ({since}): the state hash is {hash:016x}, and {recorded:016x} was recorded"
                )
            }
            (_, Some((last_good, path))) if *last_good == tick && tick < replay.ticks => {
                format!("the replay stops after tick {tick}: {path} was reloaded there while it was recorded")
            }
            _ => return Ok(()),
        };
        self.last_tick = Some(tick);
        Err(Error::new(problem))
    }
}
