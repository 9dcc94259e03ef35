//! Saved data, as a simulation sees it.
//!
//! The first load of a name is an input, and is recorded. From then on the simulation answers from
//! its own copy, so that a replay needs no disk and does not depend on whether a write worked.

use std::collections::BTreeMap;
use std::fmt;

use super::data::SaveData;
use super::ledger::{SaveLedger, SaveWrite};
use super::name::check_name;
use crate::diagnostics::Diagnostics;
use crate::error::Result;

/// The one entry of a save that has been removed. It is a file like any other, so it rewinds, replays and is shared.
const REMOVED: &str = "$removed";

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
    pub(crate) known: &'a mut BTreeMap<String, Option<SaveData>>,
    pub(crate) ledger: &'a mut SaveLedger,
    pub(crate) diagnostics: &'a Diagnostics,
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
            self.known.insert(name.to_owned(), data.filter(|data| data.get(REMOVED) != Some(true)));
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
        self.ledger.store(SaveWrite { name: name.to_owned(), bytes, version: data.version() }, self.diagnostics);
        Ok(())
    }

    /// Makes `name` load as nothing, in this run and in later ones.
    ///
    /// # Errors
    /// If the name is not valid.
    pub fn remove(&mut self, name: &str) -> Result {
        // The save that is removed may have any version, and the next one too.
        if self.load(name)?.is_some() {
            let bytes = SaveData::default().set(REMOVED, true).encode()?;
            self.ledger.store(SaveWrite { name: name.to_owned(), bytes, version: u32::MAX }, self.diagnostics);
            self.known.insert(name.to_owned(), None);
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
