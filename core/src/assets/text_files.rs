//! Plain text as an asset.

use super::{Assets, Bytes, Import};
use crate::error::{Error, Result};
use crate::name::Name;

/// The largest text or data file.
const MAX_BYTES: usize = 64 << 20;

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
        self.set_value(path, PlainText(decode(&bytes)?));
        Ok(true)
    }
}

/// A file's text, the same whichever system saved it.
pub(super) fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::new(format!("it has {} bytes, and the limit is {MAX_BYTES}", bytes.len())));
    }
    let text = str::from_utf8(bytes).map_err(|error| {
        let line = line_at(bytes, error.valid_up_to());
        Error::new(format!("line {line} is not UTF-8; save the file as UTF-8"))
    })?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// The line, from 1, that holds a byte.
pub(super) fn line_at(bytes: &[u8], offset: usize) -> usize {
    1 + bytes.iter().take(offset).filter(|&&byte| byte == b'\n').count()
}
