//! Watching the files that a game is built from. Its assets are not among them: the engine reloads those itself.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::Result;

/// An editor may save in several steps, which are over once nothing has happened for this long.
const QUIET: Duration = Duration::from_millis(50);

pub struct Sources {
    watcher: RecommendedWatcher,
    changes: Receiver<Vec<PathBuf>>,
    /// Those with a manifest. They hold builds and assets too, so only code and settings count in them.
    packages: BTreeSet<PathBuf>,
    /// Those with nothing but source, in which any file may be included.
    trees: BTreeSet<PathBuf>,
}

impl Sources {
    pub fn new() -> Result<Self> {
        let (sender, changes) = mpsc::channel();
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // The compiler opens them all.
            if let Some(event) = event.ok().filter(|event| !event.kind.is_access()) {
                let _ = sender.send(event.paths);
            }
        })?;
        Ok(Self { watcher, changes, packages: BTreeSet::new(), trees: BTreeSet::new() })
    }

    pub fn add_package(&mut self, manifest: &Path) -> Result {
        match manifest.parent() {
            Some(folder) if self.packages.insert(folder.to_owned()) => self.watch(folder, RecursiveMode::NonRecursive),
            _ => Ok(()),
        }
    }

    /// Adds a crate by its package's manifest and its root file.
    pub fn add_crate(&mut self, manifest: &Path, root: &Path) -> Result {
        self.add_package(manifest)?;
        match root.parent().filter(|&folder| !self.packages.contains(folder) && folder.exists()) {
            Some(folder) if self.trees.insert(folder.to_owned()) => self.watch(folder, RecursiveMode::Recursive),
            _ => Ok(()),
        }
    }

    /// Waits at most `patience` for a file to be saved, and returns whether one was.
    pub fn saved_within(&self, patience: Duration) -> bool {
        let saved =
            self.changes.recv_timeout(patience).is_ok_and(|paths| paths.iter().any(|path| self.is_source(path)));
        while saved && self.changes.recv_timeout(QUIET).is_ok_and(|paths| paths.iter().any(|path| self.is_source(path)))
        {
        }
        saved
    }

    fn is_source(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_editors_own = name.starts_with(['.', '#']) || name.ends_with('~');
        let is_code = name.ends_with(".rs") || name == "Cargo.toml";
        !is_editors_own && (is_code || self.trees.iter().any(|tree| path.starts_with(tree)))
    }

    fn watch(&mut self, folder: &Path, mode: RecursiveMode) -> Result {
        self.watcher.watch(folder, mode).map_err(|error| format!("cannot watch {}: {error}", folder.display()).into())
    }
}
