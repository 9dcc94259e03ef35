//! What the launcher and the test kit may see of an engine, and do to it.

use glam::UVec2;

use super::Engine;
use super::config::Config;
use super::online::state::Online;
use super::timeline::Timeline;
use crate::assets::source::AssetSource;
use crate::ecs::world::World;
use crate::error::Result;
use crate::flags::Args;
use crate::inspect::run::Source;
use crate::present::Display;
use crate::present::sound::SoundOutput;
use crate::replay::Replay;
use crate::replay::journal::Journal;
use crate::save::store::SaveStore;
use crate::scene::context::Context;
use crate::simulation::Simulation;

/// Seeing it.
impl Engine {
    pub(crate) fn config(&self) -> &Config {
        &self.config
    }

    pub(crate) fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    #[cfg(test)]
    pub(crate) fn simulation_mut(&mut self) -> &mut Simulation {
        &mut self.simulation
    }

    pub(crate) fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub(crate) fn online(&self) -> &Online {
        &self.online
    }

    pub(crate) fn display(&self) -> &Display {
        &self.presenter.display
    }

    pub(crate) fn sound(&self) -> &SoundOutput {
        &self.sound
    }
}

/// Before it starts.
impl Engine {
    /// Tells the game what it was built from.
    pub(crate) fn set_args(&mut self, args: &Args) {
        self.simulation.global_mut().window.is_in_page = args.is_in_page();
        self.timeline.set_args(args.clone());
    }

    pub(crate) fn set_assets(&mut self, source: Box<dyn AssetSource>) {
        self.simulation.services_mut().assets.set_source(source);
    }

    pub(crate) fn set_saves(&mut self, store: Box<dyn SaveStore>) {
        self.simulation.services_mut().saves.set_store(store);
    }

    /// Makes a replay its input. Returns the replay's seed.
    pub(crate) fn load_replay(&mut self, replay: Replay, source: Source) -> u64 {
        let seed = replay.seed;
        self.timeline.load(&mut self.simulation, &self.config, replay, source);
        seed
    }

    /// Gives the recording its seed before the first `init` can fail. With `keeps_rows`, it has a hash of each tick.
    pub(crate) fn prepare_recording(&mut self, seed: u64, keeps_rows: bool) {
        self.timeline.set_seed(seed);
        if keeps_rows {
            self.timeline.keep_rows();
        }
    }

    pub(crate) fn set_journal(&mut self, journal: Journal) {
        self.timeline.set_journal(&mut self.simulation, journal);
    }

    pub(crate) fn end_after(&mut self, tick: u64) {
        self.timeline.end_after(tick);
    }

    /// For a harness, which can ask what was played, and may have a `window` of its own size.
    pub(crate) fn prepare_test(&mut self, window: Option<UVec2>) {
        self.sound.keep_log();
        self.online.is_in_test = true;
        self.presenter.display.window = window.unwrap_or(self.presenter.display.window);
    }
}

/// While it runs.
impl Engine {
    /// The facts about the window, none of which a tick can see.
    pub(crate) fn display_mut(&mut self) -> &mut Display {
        &mut self.presenter.display
    }

    pub(crate) fn disconnect_audio(&mut self) {
        self.sound.disconnect();
    }

    /// Ends a run that has panicked, without running any more of the game's code.
    pub(crate) fn abandon(&mut self) {
        self.simulation.abandon();
    }

    /// Hands the controls to a test.
    pub(crate) fn end_playback(&mut self) {
        self.timeline.end_playback(&mut self.simulation);
    }

    /// Lets a test change the game between ticks, and plays the sounds that it starts.
    pub(crate) fn arrange<R>(&mut self, body: impl FnOnce(&mut Context) -> R) -> Result<R> {
        self.timeline.note_arrangement();
        let played = self.simulation.global().audio.commands().len();
        let result = self.simulation.arrange(body)?;
        self.play_sounds(played, true);
        Ok(result)
    }

    /// Lets a test change the top scene's world between ticks.
    pub(crate) fn arrange_world(&mut self) -> &mut World {
        self.timeline.note_arrangement();
        self.simulation.top_world_mut()
    }
}
