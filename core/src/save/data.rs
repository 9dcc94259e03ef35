//! What a save holds.

use std::collections::BTreeMap;

use super::value::{FromSave, ToSave, Value};

/// Small game data as named values: booleans, integers, floats, strings, bytes, and lists of those.
///
/// To be saved, it must fit in 16 MB, with at most 65,536 names, 1,048,576 values and 8 levels of
/// lists. A `Vec<u8>` counts as one value.
///
/// ```
/// let mut save = phosphor2d::SaveData::default();
/// save.set("best", 1200).set("name", "Ada").set("stars", [3, 2, 0]);
///
/// assert_eq!(save.get_or("best", 0), 1200);
/// assert_eq!(save.get("stars"), Some(vec![3, 2, 0]));
/// assert!(save.get_or("music", true));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SaveData {
    pub(super) version: u32,
    pub(super) values: BTreeMap<String, Value>,
}

crate::state_hash!(SaveData { version, values });

impl SaveData {
    /// The game's own number for the meaning of these values. It starts at 0.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Sets the game's own version number, by which a later release can tell an old save.
    pub fn set_version(&mut self, version: u32) -> &mut Self {
        self.version = version;
        self
    }

    /// Keeps `value` under `name`, in place of what was there.
    pub fn set(&mut self, name: &str, value: impl ToSave) -> &mut Self {
        self.values.insert(name.to_owned(), value.to_value());
        self
    }

    /// The value under `name`, unless there is none or it does not fit `T`.
    ///
    /// An integer can be read as any integer type that holds it, or as a float.
    pub fn get<T: FromSave>(&self, name: &str) -> Option<T> {
        T::from_value(self.values.get(name)?)
    }

    /// Like [`get`](Self::get), with `default` in place of `None`.
    pub fn get_or<T: FromSave>(&self, name: &str, default: T) -> T {
        self.get(name).unwrap_or(default)
    }

    /// Removes the value under `name`, and tells whether there was one.
    pub fn remove(&mut self, name: &str) -> bool {
        self.values.remove(name).is_some()
    }

    /// The names that have values, sorted.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }
}
