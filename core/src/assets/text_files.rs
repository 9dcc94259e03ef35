//! Plain text as an asset.

use super::{Assets, Bytes, Import};
use crate::error::{Error, Result};
use crate::files;
use crate::name::Name;

/// The largest text or data file.
pub(super) const MAX_BYTES: usize = 64 << 20;

/// Apart from `String`, which a data file can be read as too.
struct PlainText(String);

/// Text files.
impl Assets {
    /// The text of a UTF-8 file with any extension, which is loaded on the first call and then follows the file.
    /// It has no byte-order mark, and its lines end in `\n`, however it was saved.
    ///
    /// # Errors
    /// If the file is missing, over 64 MB, or not UTF-8.
    pub fn load_text(&mut self, path: &str) -> Result<&str> {
        if self.value::<PlainText>(Name::new(path)).is_none() {
            self.load_with(path, Import::OneFile(Self::import_text))?;
        }
        self.text(path)
    }

    /// The text of a file that is [loaded](Self::load_text) already, for drawing code.
    ///
    /// # Errors
    /// If it is not.
    pub fn text(&self, path: &str) -> Result<&str> {
        let text = self.value::<PlainText>(Name::new(path)).map(|text| text.0.as_str());
        text.ok_or_else(|| Error::new(format!("{path} is not loaded as text; see `Assets::load_text`")))
    }

    pub(crate) fn import_text(&mut self, path: &str, bytes: Bytes) -> Result<bool> {
        self.set_value(path, PlainText(files::text(&bytes, MAX_BYTES)?.into_owned()));
        Ok(true)
    }
}
