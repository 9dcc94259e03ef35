//! How a test starts its game.

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use glam::{UVec2, uvec2};

use super::Harness;
use crate::engine::Engine;
use crate::error::Result;
use crate::flags::Args;
use crate::inspect::run::Source;
use crate::launcher::options::reserved_flags;
use crate::replay::Replay;
use crate::save::data::SaveData;
use crate::save::store::MemorySaves;

pub(super) type Game = Rc<dyn Fn(&Args) -> Result<Engine>>;

/// A game with its flags, seed and saves, from which any number of runs can start.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # use phosphor2d::testing::Setup;
/// # #[derive(Clone, Debug)] struct Level; impl Scene for Level {}
/// # fn game(_: &Args) -> Result<Engine> { Ok(Engine::new(Config::default(), Level)) }
/// let mut play = Setup::new(game).flag("level", "3").seed(7).start();
/// ```
#[derive(Clone)]
pub struct Setup {
    pub(super) game: Game,
    args: Args,
    seed: u64,
    window: Option<UVec2>,
    saves: BTreeMap<String, SaveData>,
}

impl Setup {
    /// The game that `game` builds, as for [`launch`](crate::launch), with seed 0 and no flags or saves.
    pub fn new(game: impl Fn(&Args) -> Result<Engine> + 'static) -> Self {
        Self { game: Rc::new(game), args: Args::default(), seed: 0, window: None, saves: BTreeMap::new() }
    }

    /// With one of the game's flags given, as `--name value` would.
    ///
    /// # Panics
    /// If it is one of the engine's own flags, such as `seed`.
    #[track_caller]
    pub fn flag(mut self, name: &str, value: impl ToString) -> Self {
        let name = name.trim_start_matches('-');
        assert!(
            reserved_flags(&[]).iter().all(|flag| flag.name != name),
            "--{name} is the engine's flag, not the game's; a test has `Setup::seed`, `Setup::window` and the harness"
        );
        self.args.0.insert(name.to_owned(), value.to_string());
        self
    }

    /// With one of the game's switches given, as `--name` would.
    #[track_caller]
    pub fn switch(self, name: &str) -> Self {
        self.flag(name, "")
    }

    /// With the random seed set.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// With the size of the window, and so of screenshots, set. The default is the game's.
    pub fn window(self, width: u32, height: u32) -> Self {
        Self { window: Some(uvec2(width, height)), ..self }
    }

    /// With a save already there.
    pub fn save(mut self, name: &str, data: SaveData) -> Self {
        self.saves.insert(name.to_owned(), data);
        self
    }

    /// Starts a run.
    ///
    /// # Panics
    /// If the game cannot be built, or its first scene's `init` fails.
    #[track_caller]
    pub fn start(&self) -> Harness {
        match self.try_start() {
            Ok(play) => play,
            Err(error) => panic!("the game did not start: {error}"),
        }
    }

    /// Starts a run that is expected to fail.
    ///
    /// # Errors
    /// If the game cannot be built, or its first scene's `init` fails.
    pub fn try_start(&self) -> Result<Harness> {
        let mut engine = self.build(&self.args)?;
        let files = self.saves.iter().map(|(name, data)| Ok((name.clone(), data.encode()?)));
        let store = MemorySaves(files.collect::<Result<_>>()?);
        engine.set_saves(Box::new(store));
        engine.start(self.seed)?;
        Ok(Harness::around(engine, self.clone()))
    }

    /// Starts a run that plays `replay` as it is stepped, with the replay's own seed, flags and saves.
    /// When the replay ends, the test has the controls.
    ///
    /// # Errors
    /// If the game cannot be built, or its first scene's `init` fails.
    pub fn start_replay(&self, replay: &Replay) -> Result<Harness> {
        Ok(Harness::around(self.replaying(replay)?, self.clone()))
    }

    pub(super) fn replaying(&self, replay: &Replay) -> Result<Engine> {
        let mut engine = self.build(&replay.flags)?;
        let seed = engine.load_replay(replay.clone(), Source::Replay);
        engine.start(seed)?;
        Ok(engine)
    }

    fn build(&self, args: &Args) -> Result<Engine> {
        let mut engine = (self.game)(args)?;
        engine.set_args(args);
        engine.prepare_test(self.window);
        Ok(engine)
    }
}

impl fmt::Debug for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Setup").field("args", &self.args).field("seed", &self.seed).finish_non_exhaustive()
    }
}
