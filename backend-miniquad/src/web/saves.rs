//! Saves in the browser's `localStorage`.

use phosphor2d::Result;
use phosphor2d::backend::SaveStore;

use super::page;

pub(super) struct LocalSaves {
    /// Games on one site share the storage. Changing this would lose players their saves.
    prefix: String,
}

impl LocalSaves {
    /// Fails if the browser denies this page its storage.
    pub fn open(title: &str) -> Result<Self> {
        let prefix = format!("phosphor2d/{title}/");
        page::read_save(&prefix)?;
        Ok(Self { prefix })
    }

    fn access<T>(&self, action: &str, name: &str, call: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let key = format!("{}{name}", self.prefix);
        call(&key).map_err(|error| error.context(format!("cannot {action} {key} in localStorage")))
    }
}

impl SaveStore for LocalSaves {
    fn read(&mut self, name: &str) -> Result<Option<Vec<u8>>> {
        self.access("read", name, page::read_save)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> Result {
        self.access("write", name, |key| page::write_save(key, bytes))
    }

    fn set_aside(&mut self, name: &str) -> Result<String> {
        self.access("set aside", name, page::set_save_aside).map(|key| format!("{key} in localStorage"))
    }
}
