//! Saved data, as a simulation sees it.
//!
//! The first load of a name is an input, and is recorded. From then on the simulation answers from
//! its own copy, so that a replay needs no disk and does not depend on whether a write worked.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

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

/// What a run knows of its saves. No rewind takes any of it back.
pub(crate) struct SaveLedger {
    store: Box<dyn SaveStore>,
    pub access: Access,
    /// What each name held when it was first loaded: part of the replay.
    loaded: SaveFiles,
    /// What the names that were stored and never loaded held before, for a rewind to a time before that.
    replaced: SaveFiles,
    /// The names whose load failed. The game took them for absent, so it must not write over them.
    unread: BTreeSet<String>,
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

    /// The saves of a simulation whose own copies are `known`.
    pub fn open<'a>(
        &'a mut self,
        known: &'a mut BTreeMap<String, Option<SaveData>>,
        diagnostics: &'a Diagnostics,
    ) -> Saves<'a> {
        Saves { known, ledger: self, diagnostics }
    }

    /// What `name` held before this run.
    fn original(&mut self, name: &str, diagnostics: &Diagnostics) -> Option<&[u8]> {
        if !self.loaded.contains_key(name) {
            let stored = self.replaced.remove(name).map_or_else(|| self.read_usable(name, u32::MAX, diagnostics), Ok);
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

    fn write(&mut self, name: &str, bytes: &[u8], version: u32, diagnostics: &Diagnostics) -> Result {
        if self.access != Access::Write {
            return Ok(());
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

/// Loads and stores small game data by name.
///
/// A windowed game keeps it in the platform's data folder. Tests, bots, headless runs and replays keep it
/// in memory. A damaged or newer save is set aside, and a failed write is survived, each with a diagnostic.
///
/// ```
/// # use phosphor2d::prelude::*;
/// # fn game_over(cx: &mut Context, score: i64) -> Result {
/// let mut data = cx.saves.load("scores")?.unwrap_or_default();
/// data.set("best", score.max(data.get_or("best", 0)));
/// cx.saves.store("scores", &data)?;
/// # Ok(()) }
/// ```
pub struct Saves<'a> {
    /// What the simulation has loaded or stored.
    known: &'a mut BTreeMap<String, Option<SaveData>>,
    ledger: &'a mut SaveLedger,
    diagnostics: &'a Diagnostics,
}

impl Saves<'_> {
    /// The data under `name`, if there is any that can be used.
    ///
    /// # Errors
    /// If the name is not 1 to 64 of `a`-`z`, `0`-`9`, `-` and `_`.
    pub fn load(&mut self, name: &str) -> Result<Option<SaveData>> {
        check_name(name)?;
        if !self.known.contains_key(name) {
            let data = self.ledger.original(name, self.diagnostics).and_then(|bytes| SaveData::decode(bytes).ok());
            self.known.insert(name.to_owned(), data);
        }
        Ok(self.known[name].clone())
    }

    /// Replaces the data under `name`, atomically. Data with a higher [`SaveData::version`] is set
    /// aside first.
    ///
    /// # Errors
    /// If the name is not valid, or the data is over 16 MB. A failure to write is only a diagnostic.
    pub fn store(&mut self, name: &str, data: &SaveData) -> Result {
        check_name(name)?;
        let bytes = data.encode()?;
        self.known.insert(name.to_owned(), Some(data.clone()));
        if let Err(error) = self.ledger.write(name, &bytes, data.version(), self.diagnostics) {
            self.diagnostics.report(error.context(format!("the save {name:?} is not written")));
        }
        Ok(())
    }

    /// The value under `name`, of any serde type. A field that was added or removed since is no failure: see
    /// [`SaveData::unpack`]. It needs the feature `serde`.
    ///
    /// ```
    /// # use phosphor2d::prelude::*;
    /// #[derive(Default, serde::Serialize, serde::Deserialize)]
    /// struct Progress { level: u32, hero: Transform, items: Vec<String> }
    ///
    /// # fn example(cx: &mut Context) -> Result {
    /// let mut progress: Progress = cx.saves.load_value("progress")?.unwrap_or_default();
    /// progress.level += 1;
    /// cx.saves.store_value("progress", &progress)?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the name is not valid, or the save does not fit `T`. The message names the field. The file is kept, and
    /// is set aside if the game then stores another under its name.
    #[cfg(feature = "serde")]
    pub fn load_value<T: serde::de::DeserializeOwned>(&mut self, name: &str) -> Result<Option<T>> {
        self.load(name)?.map(|data| data.unpack()).transpose().map_err(|error| {
            self.ledger.unread.insert(name.to_owned());
            error.context(format!("the save {name:?} does not fit `{}`", crate::error::name_of::<T>()))
        })
    }

    /// [`store`](Self::store) for a value of any serde type. It needs the feature `serde`.
    ///
    /// # Errors
    /// As for [`store`](Self::store) and [`SaveData::pack`].
    #[cfg(feature = "serde")]
    pub fn store_value(&mut self, name: &str, value: &impl serde::Serialize) -> Result {
        let data = SaveData::pack(value).map_err(|error| error.context(format!("cannot store the save {name:?}")))?;
        self.store(name, &data)
    }
}

impl fmt::Debug for Saves<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.known.keys()).finish()
    }
}
