//! Reading and writing files, with errors that name them.

use std::borrow::Cow;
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

/// A file's text, the same whichever system saved it: with no byte-order mark, and with lines that end in `\n`.
pub(crate) fn text(bytes: &[u8], limit: usize) -> Result<Cow<'_, str>> {
    if bytes.len() > limit {
        return Err(Error::new(format!("it has {} bytes, and the limit is {limit}", bytes.len())));
    }
    let text = str::from_utf8(bytes).map_err(|error| {
        let line = line_at(bytes, error.valid_up_to());
        Error::new(format!("line {line} is not UTF-8; save the file as UTF-8"))
    })?;
    let text = text.trim_start_matches('\u{feff}');
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() })
}

/// The line, from 1, that holds a byte.
pub(crate) fn line_at(bytes: &[u8], offset: usize) -> usize {
    // Summing short runs as bytes lets the compiler use vector instructions.
    let breaks =
        |run: &[u8]| usize::from(run.iter().fold(0, |sum: u8, &byte| sum.wrapping_add((byte == b'\n').into())));
    1 + bytes[..offset.min(bytes.len())].chunks(128).map(breaks).sum::<usize>()
}

/// Refuses what a checkout has in place of a large file that was not fetched.
pub(crate) fn check_fetched(bytes: &[u8]) -> Result {
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(Error::new("it is a Git LFS pointer; run `git lfs pull`"));
    }
    Ok(())
}
