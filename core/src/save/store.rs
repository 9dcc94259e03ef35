//! Where the bytes of saves are kept.

use std::collections::BTreeMap;

use crate::error::Result;

/// Keeps the bytes of a game's saves. Names are already checked to be plain file names.
pub trait SaveStore {
    /// The bytes under `name`, if there are any.
    ///
    /// # Errors
    /// If they exist and cannot be read.
    fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>>;

    /// Replaces the bytes under `name`, all or nothing.
    ///
    /// # Errors
    /// If that fails. The old bytes are then still there.
    fn write(&mut self, name: &str, bytes: &[u8]) -> Result;

    /// Moves the bytes under `name` to where nothing will overwrite them, and says where that is.
    ///
    /// # Errors
    /// If they cannot be moved.
    fn set_aside(&mut self, name: &str) -> Result<String>;

    /// The names that it has bytes under, for the host of an online match to share. The default knows of none.
    ///
    /// # Errors
    /// If they cannot be listed.
    fn names(&mut self) -> Result<Vec<String>> {
        Ok(Vec::new())
    }
}

/// Saves that last as long as the run.
#[derive(Debug, Default)]
pub(crate) struct MemorySaves(pub BTreeMap<String, Vec<u8>>);

impl SaveStore for MemorySaves {
    fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(self.0.get(name).cloned())
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result {
        self.0.insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn set_aside(&mut self, name: &str) -> Result<String> {
        self.0.remove(name);
        Ok("memory".to_owned())
    }

    fn names(&mut self) -> Result<Vec<String>> {
        Ok(self.0.keys().cloned().collect())
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl SaveStore for super::folder::SaveFolder {
    fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        Self::read(self, name)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result {
        Self::write(self, name, bytes)
    }

    fn set_aside(&mut self, name: &str) -> Result<String> {
        Self::set_aside(self, name)
    }

    fn names(&mut self) -> Result<Vec<String>> {
        Self::names(self)
    }
}
