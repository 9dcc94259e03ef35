//! What a run has read from its store, and what it may write there.

use std::collections::{BTreeMap, BTreeSet};

use super::data::SaveData;
use super::name::check_name;
use super::store::{MemorySaves, SaveStore};
use crate::diagnostics::Diagnostics;
use crate::error::{Error, Result};

/// The bytes of each save, by name, or `None` where there was no file.
pub(crate) type SaveFiles = BTreeMap<String, Option<Vec<u8>>>;

/// Is told what a name held when it was first loaded, before the game sees that.
pub(crate) type LoadListener = Box<dyn FnMut(&str, Option<&[u8]>)>;

/// What a run may do to the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    /// Nothing, as in a replay.
    None,
    /// As in ticks whose saves were written when they first ran.
    Read,
    Write,
}

/// A save that the game has stored.
pub(crate) struct SaveWrite {
    pub name: String,
    pub bytes: Vec<u8>,
    pub version: u32,
}

/// What a run knows of its saves. No rewind takes any of it back.
pub(crate) struct SaveLedger {
    store: Box<dyn SaveStore>,
    pub access: Access,
    /// What each name held when it was first loaded: part of the replay.
    loaded: SaveFiles,
    /// What the names that were stored and never loaded held before, for a rewind to a time before that.
    replaced: SaveFiles,
    /// The names whose load failed. The game took them for absent, so it must not write over them.
    pub(super) unread: BTreeSet<String>,
    /// In an online match, the host's saves, which are loaded in place of the store's.
    shared: Option<SaveFiles>,
    /// In an online match, what has been stored and may yet be rolled back.
    pub unconfirmed: Vec<SaveWrite>,
    pub on_load: Option<LoadListener>,
}

impl SaveLedger {
    pub fn in_memory() -> Self {
        Self {
            store: Box::new(MemorySaves::default()),
            access: Access::Write,
            loaded: SaveFiles::new(),
            replaced: SaveFiles::new(),
            unread: BTreeSet::new(),
            shared: None,
            unconfirmed: Vec::new(),
            on_load: None,
        }
    }

    pub fn set_store(&mut self, store: Box<dyn SaveStore>) {
        self.store = store;
    }

    pub fn loaded(&self) -> &SaveFiles {
        &self.loaded
    }

    /// Makes these names load as they did in a recorded run, whatever has been stored over them since.
    pub fn load_as(&mut self, recorded: &SaveFiles) {
        self.loaded.extend(recorded.clone());
    }

    /// Forgets the run so far, and begins one that loads `shared` if it is a match.
    pub fn restart(&mut self, shared: Option<SaveFiles>) {
        self.loaded.clear();
        self.replaced.clear();
        self.unread.clear();
        self.unconfirmed.clear();
        self.shared = shared;
    }

    /// The stored saves with these names, or else all of them, for a match.
    pub fn share(&mut self, names: Option<&[String]>, diagnostics: &Diagnostics) -> Result<SaveFiles> {
        // The run that could not use them has ended, and nothing is to be stored over them yet.
        self.unread.clear();
        let names = names.map_or_else(|| self.store.names(), |names| Ok(names.to_vec()))?;
        let read = |name: String| {
            check_name(&name)?;
            let file = self.read_usable(&name, u32::MAX, diagnostics)?;
            Ok((name, file))
        };
        names.into_iter().map(read).collect()
    }

    /// What `name` held before this run.
    pub(super) fn original(&mut self, name: &str, diagnostics: &Diagnostics) -> Option<&[u8]> {
        if !self.loaded.contains_key(name) {
            let known = match &self.shared {
                Some(shared) => Some(shared.get(name).cloned().flatten()),
                None => self.replaced.remove(name),
            };
            let stored = known.map_or_else(|| self.read_usable(name, u32::MAX, diagnostics), Ok);
            let bytes = stored.unwrap_or_else(|error| {
                diagnostics.report(error.context(format!("the save {name:?} is not loaded")));
                self.unread.insert(name.to_owned());
                None
            });
            if let Some(listener) = &mut self.on_load {
                listener(name, bytes.as_deref());
            }
            self.loaded.insert(name.to_owned(), bytes);
        }
        self.loaded[name].as_deref()
    }

    pub(super) fn store(&mut self, save: SaveWrite, diagnostics: &Diagnostics) {
        if self.shared.is_some() { self.unconfirmed.push(save) } else { self.confirm(&save, diagnostics) }
    }

    /// Writes a save that no rollback will take back.
    pub fn confirm(&mut self, save: &SaveWrite, diagnostics: &Diagnostics) {
        if let Err(error) = self.write(save, diagnostics) {
            diagnostics.report(error.context(format!("the save {:?} is not written", save.name)));
        }
    }

    /// Writes those that are waiting.
    pub fn confirm_all(&mut self, diagnostics: &Diagnostics) {
        for save in std::mem::take(&mut self.unconfirmed) {
            self.confirm(&save, diagnostics);
        }
    }

    fn write(&mut self, &SaveWrite { ref name, ref bytes, version }: &SaveWrite, diagnostics: &Diagnostics) -> Result {
        if self.access != Access::Write {
            return Ok(());
        }
        if let Some(shared) = self.shared.as_mut().filter(|shared| !shared.contains_key(name)) {
            if self.store.read(name)?.is_some() {
                return Err(Error::new("the match was not given it, and so would lose what it holds"));
            }
            shared.insert(name.clone(), None);
        }
        let old = self.read_usable(name, version, diagnostics)?;
        if !self.loaded.contains_key(name) {
            self.replaced.entry(name.to_owned()).or_insert(old);
        }
        self.store.write(name, bytes)?;
        self.unread.remove(name);
        Ok(())
    }

    /// The stored file, after setting it aside if it is damaged, was never read, or is newer than `newest`.
    fn read_usable(&mut self, name: &str, newest: u32, diagnostics: &Diagnostics) -> Result<Option<Vec<u8>>> {
        if self.access == Access::None {
            return Ok(None);
        }
        let Some(bytes) = self.store.read(name)? else { return Ok(None) };
        let problem = match SaveData::decode(&bytes) {
            Ok(_) if self.unread.contains(name) => Error::new("it could not be read when the game loaded it"),
            Ok(data) if data.version() <= newest => return Ok(Some(bytes)),
            Ok(data) => Error::new(format!("it is from a newer version of the game ({})", data.version())),
            Err(error) => error,
        };
        let place = self.store.set_aside(name).map_err(|error| error.context(&problem))?;
        diagnostics.report(format_args!("the save {name:?} is set aside as {place}: {problem}"));
        Ok(None)
    }
}
