//! Going back and forth in a run.

use super::Engine;
use super::snapshot::Snapshot;
use super::window_event::WindowEvent;
use crate::error::Result;
use crate::input::event::Event;
use crate::inspect::run::Source;
use crate::replay::Replay;

/// Replays and snapshots.
impl Engine {
    /// A hash that is the same on every backend, build and platform for the same seed and inputs.
    ///
    /// It covers the tick, the random numbers, the scene stack with each scene's clock, entities and
    /// their parents, [`Transform`](crate::Transform), [`Score`](crate::Score) and [`Lives`](crate::Lives), and
    /// whatever the game has added.
    pub fn state_hash(&self) -> u64 {
        self.simulation.hash()
    }

    /// The run so far, as a replay.
    pub fn recording(&self) -> Replay {
        let mut replay = self.timeline.recording(&self.simulation);
        replay.hashes.forget_rows();
        replay
    }

    /// Copies the simulation.
    ///
    /// # Errors
    /// If it holds a [`NoRewind`](crate::NoRewind), or cannot be started.
    pub fn snapshot(&mut self) -> Result<Snapshot> {
        self.start(0)?;
        self.timeline.snapshot(&self.simulation)
    }

    /// Goes back, or forward, to a snapshot. No scene's `init` or `destroy` runs, render sync nodes are
    /// made anew, and the recording becomes the snapshot's.
    ///
    /// # Errors
    /// If a render sync system fails, or the game is in an online match.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result {
        self.refuse_in_match()?;
        self.timeline.restore(&mut self.simulation, snapshot)?;
        self.sound.forget_after(snapshot.tick());
        self.arrive();
        self.meet_the_present();
        Ok(())
    }

    /// Keeps copies of the state from here on, within [`Config::history_bytes`](crate::Config::history_bytes), so that
    /// [`seek`](Self::seek) can come back. The debugger does so itself.
    pub fn keep_history(&mut self) {
        self.keep_keyframes(Some(self.rewind_ticks()));
    }

    /// Goes to any tick of this run, in silence: back as far as [`keep_history`](Self::keep_history) allows, or forward
    /// again. The ticks that follow have the input that they had, until the last of them or
    /// [`take_over`](Self::take_over). None of them writes a save or commands the window again.
    ///
    /// # Errors
    /// If the tick is out of reach, a scene fails, a replay diverges, or the game is in an online match.
    pub fn seek(&mut self, tick: u64) -> Result {
        self.refuse_in_match()?;
        self.start(0)?;
        self.timeline.head_for(&mut self.simulation, tick, false)?;
        while self.seek_step(tick)? {}
        self.arrive();
        Ok(())
    }

    /// Gives the player the game at this tick, after a [`seek`](Self::seek) or in a replay. The ticks that were to
    /// follow are forgotten.
    pub fn take_over(&mut self) {
        if self.timeline.source() != Source::Live {
            self.timeline.take_over(&mut self.simulation);
            self.sound.forget_after(self.ticks());
            self.meet_the_present();
        }
    }

    /// Runs one tick of the log in silence, unless `target` is reached or cannot be. Returns whether it did.
    pub(super) fn seek_step(&mut self, target: u64) -> Result<bool> {
        if self.ticks() >= target.min(self.timeline.end()) || !self.can_tick() {
            return Ok(false);
        }
        if self.simulate(target)? {
            self.sound.note(self.ticks(), self.simulation.global().audio.commands());
        }
        self.timeline.check_playback(&self.simulation).map(|()| true)
    }

    /// Makes the picture and the sound those of a tick that was jumped to.
    pub(super) fn arrive(&mut self) {
        self.alpha = 1.0;
        self.sound.jump_to(&self.simulation.global().audio, &self.simulation.services().assets);
    }

    /// Tells a state from the past of the window's size, and of the files that have been reloaded.
    pub(super) fn meet_the_present(&mut self) {
        if self.timeline.source() != Source::Live {
            return;
        }
        let fitting = self.input_from(WindowEvent::Resized(self.presenter.display.window));
        let coming = Event::Resized(self.timeline.coming_screen(&self.simulation));
        if let Some(fitting) = fitting.filter(|&fitting| fitting != coming) {
            self.event(fitting);
        }
        if self.simulation.services().assets.has_reloaded {
            self.reload_assets();
        }
    }
}
