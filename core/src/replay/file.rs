//! Opening replays and journals, which are told apart by content.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::format::REPLAY;
use super::journal::{self, JOURNAL};
use super::{MAX_BYTES, Replay};
use crate::error::Result;

/// No more than this is read of a file that does not start as a replay or a journal does.
const MAX_FOREIGN_BYTES: u64 = 64 << 20;

impl Replay {
    /// Reads a replay file of up to 4 GB, or the journal of a run that was cut short.
    ///
    /// # Errors
    /// If the file cannot be read, or is empty, truncated, damaged, no replay, or from a newer version
    /// of the engine. The message says which.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let replay = crate::files::read(path, size_limit(path)).and_then(|bytes| Self::decode(&bytes));
        replay.map_err(|error| error.context(format!("cannot open the replay {}", path.display())))
    }

    /// Reads the bytes of a replay file or of a journal.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        if bytes.starts_with(&JOURNAL.magic) { journal::decode(bytes) } else { Self::decode_sealed(bytes) }
    }

    /// Writes a replay file, and makes its folder if need be.
    ///
    /// # Errors
    /// If the file cannot be written. An older file of that name is then still whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result {
        crate::files::write(path.as_ref(), &self.encode())
    }
}

/// How much of a file is worth reading as a replay.
pub(crate) fn size_limit(path: &Path) -> u64 {
    let mut magic = [0; 8];
    // What is read of a pipe is gone.
    let has_start = path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok();
    if has_start && [REPLAY.magic, JOURNAL.magic].contains(&magic) { MAX_BYTES } else { MAX_FOREIGN_BYTES }
}
