//! Loading a list of files over several ticks.

use std::fmt;
use std::sync::Arc;

use super::Assets;
use crate::error::Result;

/// A list of files that a scene loads a few at a time, so that it can show progress.
///
/// How much a step loads does not depend on the machine, so the game replays.
///
/// ```no_run
/// # use phosphor2d::prelude::*;
/// # use phosphor2d::Loading;
/// # #[derive(Clone, Debug)] struct Level;
/// # impl Scene for Level {}
/// #[derive(Clone, Debug)]
/// struct Wait(Loading);
///
/// impl Scene for Wait {
///     fn update(&mut self, cx: &mut Context) -> Result {
///         if self.0.step(cx.assets)? {
///             cx.scenes.switch(Level);
///         }
///         Ok(())
///     }
/// }
///
/// let first = Wait(Loading::new(["cave.tmx", "hero.aseprite", "theme.ogg"]));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Loading {
    paths: Arc<[String]>,
    loaded: usize,
    per_step: usize,
}

impl Loading {
    /// These files, in this order, one in each step.
    pub fn new(paths: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { paths: paths.into_iter().map(Into::into).collect(), loaded: 0, per_step: 1 }
    }

    /// With this many files in each step, for a list of many small ones.
    pub fn per_step(self, files: usize) -> Self {
        Self { per_step: files.max(1), ..self }
    }

    /// Loads the next files, and returns whether all are loaded. Call it once in a tick.
    ///
    /// # Errors
    /// As [`Assets::load`]. The next step tries that file again.
    pub fn step(&mut self, assets: &mut Assets) -> Result<bool> {
        for path in self.paths[self.loaded..].iter().take(self.per_step) {
            assets.load(path)?;
            self.loaded += 1;
        }
        Ok(self.loaded == self.paths.len())
    }

    /// The share of the files that are loaded, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.paths.is_empty() { 1.0 } else { self.loaded as f32 / self.paths.len() as f32 }
    }

    /// The file that the next step starts with.
    pub fn next_path(&self) -> Option<&str> {
        self.paths.get(self.loaded).map(String::as_str)
    }
}

impl fmt::Debug for Loading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Loading({} of {})", self.loaded, self.paths.len())
    }
}

crate::state_hash!(Loading { loaded, .. });
