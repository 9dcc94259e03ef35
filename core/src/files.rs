//! Reading and writing files, with errors that name them.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use crate::error::{Error, Result};

/// Writes a file, and makes its folder if need be.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes));
    written.map_err(|error| Error::from(error).context(format!("cannot write {}", path.display())))
}

/// Reads a file of at most `limit` bytes. The caller adds the path to an error.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let too_large = || Error::new(format!("the file is larger than the limit of {} MB", limit >> 20));
    let file = File::open(path)?;
    if file.metadata()?.len() > limit {
        return Err(too_large());
    }
    // A pipe or a device has no length to check beforehand.
    let mut bytes: Vec<u8> = Vec::new();
    if file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(too_large());
    }
    Ok(bytes)
}
