//! Reading and writing files, with errors that name them.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::error::{Error, Result};

/// Writes a file, and makes its folder if need be. If that fails, an old file stays whole.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result {
    let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| replace(path, bytes));
    written.map_err(|error| Error::from(error).context(format!("cannot write {}", path.display())))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = path.metadata().ok();
    // A pipe or a device is written to, not replaced.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    // A link goes on pointing at the file.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = path.with_added_extension("tmp");
    let written = File::create(&draft).and_then(|mut file| {
        file.write_all(bytes)?;
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        // Some file systems tell of a full disk only now.
        file.sync_all()
    });
    written.and_then(|()| fs::rename(&draft, &path)).inspect_err(|_| drop(fs::remove_file(&draft)))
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
