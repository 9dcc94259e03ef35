//! Starting and stepping a game in a test.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use super::Setup;
use super::sound::Speaker;
use crate::cpu::CpuRenderer;
use crate::engine::Engine;
use crate::engine::config::Config;
use crate::engine::snapshot::Snapshot;
use crate::error::Result;
use crate::flags::Args;
use crate::inspect::run::Source;
use crate::replay::Replay;
use crate::scene::Scene;

/// Plays a game in a test: gives it input, steps it, and reads its state, pixels and sound.
///
/// Its methods panic, with the tick and what was there, where a test would fail anyway. If the game
/// itself panics or fails, the run is saved as a replay under `target/phosphor2d`.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # use phosphor2d::testing::Harness;
/// #[derive(Clone, Debug, Default)]
/// struct Counter { presses: u32 }
///
/// impl Scene for Counter {
///     fn update(&mut self, cx: &mut Context) -> Result {
///         self.presses += u32::from(cx.input.pressed(Key::Space));
///         Ok(())
///     }
/// }
///
/// let mut play = Harness::for_scene(320, 180, Counter::default());
/// play.press(Key::Space).press(Key::Space);
/// assert_eq!(play.scene::<Counter>().presses, 2);
/// ```
pub struct Harness {
    pub(super) engine: Engine,
    pub(super) setup: Setup,
    pub(super) renderer: CpuRenderer,
    pub(super) speaker: Option<Speaker>,
    /// Whether a crash is written to a file.
    pub(super) saves_crashes: bool,
}

impl Harness {
    /// Starts the game that `game` builds, with seed 0 and no flags. [`Setup`] has the other choices.
    #[track_caller]
    pub fn new(game: impl Fn(&Args) -> Result<Engine> + 'static) -> Self {
        Setup::new(game).start()
    }

    /// Starts one scene on its own, at this resolution.
    #[track_caller]
    pub fn for_scene(width: u32, height: u32, scene: impl Scene) -> Self {
        Self::new(move |_| Ok(Engine::new(Config::new("test", width, height), scene.clone())))
    }

    /// Plays a replay file to its end, checking its hashes, and draws its last frame, in which the game
    /// may have crashed. The test then has the controls.
    ///
    /// # Panics
    /// If the file cannot be opened, the replay diverges, or the game fails as it did when recorded.
    #[track_caller]
    pub fn replay(game: impl Fn(&Args) -> Result<Engine> + 'static, path: impl AsRef<Path>) -> Self {
        Self::play_to_end(game, Replay::open(path))
    }

    /// [`replay`](Self::replay) with no check of the hashes, for a test that should outlast changes to the
    /// game. Assert on the state afterwards, since the same input may lead elsewhere.
    ///
    /// # Panics
    /// If the file cannot be opened, or the game fails.
    #[track_caller]
    pub fn replay_input(game: impl Fn(&Args) -> Result<Engine> + 'static, path: impl AsRef<Path>) -> Self {
        Self::play_to_end(game, Replay::open(path).map(Replay::unchecked))
    }

    #[track_caller]
    fn play_to_end(game: impl Fn(&Args) -> Result<Engine> + 'static, replay: Result<Replay>) -> Self {
        match replay.and_then(|replay| Ok((Setup::new(game).start_replay(&replay)?, replay.ticks))) {
            Ok((mut play, ticks)) => {
                play.saves_crashes = false;
                if play.step(ticks).is_running() {
                    play.screenshot();
                }
                play.saves_crashes = true;
                play
            }
            Err(error) => panic!("{error}"),
        }
    }

    pub(super) fn around(engine: Engine, setup: Setup) -> Self {
        let mut play = Self { engine, setup, renderer: CpuRenderer::new(), speaker: None, saves_crashes: true };
        play.take_over_from_replay();
        play
    }

    /// Runs `ticks` ticks, or until the game quits.
    ///
    /// # Panics
    /// If the game fails.
    #[track_caller]
    pub fn step(&mut self, ticks: u64) -> &mut Self {
        if let Err(error) = self.try_step(ticks) {
            panic!("{error}");
        }
        self
    }

    /// [`step`](Self::step), for a game that is expected to fail.
    ///
    /// # Errors
    /// If a scene fails, or a replay diverges.
    pub fn try_step(&mut self, ticks: u64) -> Result {
        for _ in 0..ticks {
            if !self.is_running() {
                break;
            }
            self.engine.tick()?;
            self.skip_sound(1);
            self.take_over_from_replay();
        }
        let has_quit =
            self.engine.simulation().global().scenes.quitting && self.engine.online().is_confirmed(self.ticks());
        if has_quit { self.engine.finish() } else { Ok(()) }
    }

    /// Runs the ticks of this many seconds.
    #[track_caller]
    pub fn step_seconds(&mut self, seconds: f32) -> &mut Self {
        self.step((seconds * self.engine.config().tick_rate as f32).round() as u64)
    }

    /// Steps until `condition` holds. `what` says in words what that is.
    ///
    /// # Panics
    /// If it does not hold within `limit` ticks.
    #[track_caller]
    pub fn run_until(&mut self, what: &str, limit: u64, mut condition: impl FnMut(&Self) -> bool) -> &mut Self {
        let start = self.ticks();
        // A game that waits for other machines is stepped without ticking.
        let mut steps = 0..limit;
        while !condition(self) {
            if steps.next().is_none() || !self.is_running() {
                self.fail(format_args!("expected {what} within {limit} ticks of tick {start}"));
            }
            self.step(1);
        }
        self
    }

    /// Lets real time pass, as a backend's frame does: it runs the ticks that are due, and what is
    /// drawn next is blended between ticks.
    #[track_caller]
    pub fn advance(&mut self, elapsed: Duration) -> &mut Self {
        let before = self.ticks();
        if let Err(error) = self.engine.advance(elapsed) {
            panic!("{error}");
        }
        self.skip_sound(self.ticks().saturating_sub(before));
        self.take_over_from_replay();
        self.step(0)
    }

    /// Copies the whole simulation.
    ///
    /// # Panics
    /// If it holds a [`NoRewind`](crate::NoRewind).
    #[track_caller]
    pub fn snapshot(&mut self) -> Snapshot {
        match self.engine.snapshot() {
            Ok(snapshot) => snapshot,
            Err(error) => self.fail(error),
        }
    }

    /// Goes back to a snapshot.
    #[track_caller]
    pub fn restore(&mut self, snapshot: &Snapshot) -> &mut Self {
        if let Err(error) = self.engine.restore(snapshot) {
            self.fail(error);
        }
        self
    }

    /// Keeps what [`seek`](Self::seek) needs to come back to any tick from this one on.
    pub fn keep_history(&mut self) -> &mut Self {
        self.engine.keep_history();
        self
    }

    /// Goes to another tick of this run, as [`Engine::seek`] does. Steps then repeat the input that followed it, until
    /// that ends or the test [takes over](Self::take_over).
    ///
    /// ```
    /// # use phosphor2d::{prelude::*, testing::Harness};
    /// # #[derive(Clone, Debug)] struct Level; impl Scene for Level {}
    /// let mut play = Harness::for_scene(320, 180, Level);
    /// let at_the_end = play.keep_history().press(Key::Space).step(500).state_hash();
    /// assert_eq!(play.seek(1).step(501).state_hash(), at_the_end);
    /// ```
    ///
    /// # Panics
    /// If the tick is out of reach, or the game fails.
    #[track_caller]
    pub fn seek(&mut self, tick: u64) -> &mut Self {
        if let Err(error) = self.engine.seek(tick) {
            self.fail(error);
        }
        self
    }

    /// Takes the controls at this tick, after a [`seek`](Self::seek) or in a replay.
    pub fn take_over(&mut self) -> &mut Self {
        self.engine.take_over();
        self
    }

    /// The run so far, as a replay. What the test has arranged by hand is not in it.
    pub fn recording(&self) -> Replay {
        self.engine.recording()
    }

    /// The engine itself, for what the harness has no word for.
    pub fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    fn take_over_from_replay(&mut self) {
        let timeline = self.engine.timeline();
        if timeline.source() == Source::Replay && timeline.end() == self.ticks() {
            self.engine.end_playback();
        }
    }

    #[track_caller]
    pub(super) fn fail(&self, message: impl fmt::Display) -> ! {
        let state = if self.is_running() { "" } else { " the game has ended," };
        let diagnostics: String = self.diagnostics().iter().map(|line| format!("\ndiagnostic: {line}")).collect();
        panic!(
            "{message}\nat tick {}:{state} the scenes are {:?}, and the texts {:?}\n{}{diagnostics}",
            self.ticks(),
            self.scene_names(),
            self.some_texts(),
            self.census()
        )
    }
}

impl Drop for Harness {
    fn drop(&mut self) {
        if self.saves_crashes && self.engine.simulation().has_failed() && std::thread::panicking() {
            let path = super::output_path("replay");
            match self.recording().save(&path) {
                Ok(()) if self.engine.timeline().is_arranged() => {
                    eprintln!(
                        "the run's input is saved in {}, without any state that the test arranged",
                        path.display()
                    );
                }
                Ok(()) => eprintln!("the run is saved; watch it with --replay {}", path.display()),
                Err(error) => eprintln!("{error}"),
            }
        }
    }
}

impl fmt::Debug for Harness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Harness").field(&self.engine).finish()
    }
}
