//! The header of replays and saves, which `docs/formats.md` describes.
//!
//! It is the same in every format version, so that an old program can tell a newer file from a damaged one.

use crate::error::{Error, Result};

/// The magic, the version, the body's length and checksum, and the header's own checksum.
pub(crate) const HEADER_BYTES: usize = 24;

/// One of the engine's own kinds of file.
pub(crate) struct FileKind {
    pub magic: [u8; 8],
    /// What messages call it.
    pub name: &'static str,
    /// The highest format version that can be read.
    pub newest: u32,
}

impl FileKind {
    /// Puts the header before `body`.
    pub fn seal(&self, version: u32, body: &[u8]) -> Vec<u8> {
        let mut file = self.magic.to_vec();
        for word in [version, body.len() as u32, crc32fast::hash(body)] {
            file.extend(word.to_le_bytes());
        }
        file.extend(crc32fast::hash(&file).to_le_bytes());
        file.extend_from_slice(body);
        file
    }

    /// Checks the header, and gives the body. The caller names the file in an error.
    pub fn unseal<'a>(&self, file: &'a [u8]) -> Result<&'a [u8]> {
        let truncated = || Error::new("it is truncated");
        if file.is_empty() {
            return Err(Error::new("it is empty"));
        }
        if !file.starts_with(&self.magic) && !self.magic.starts_with(file) {
            return Err(Error::new(format!("it is not a phosphor2d {}", self.name)));
        }
        let (header, body) = file.split_first_chunk::<HEADER_BYTES>().ok_or_else(truncated)?;
        let [_, _, version, length, body_checksum, header_checksum] =
            bytemuck::cast::<_, [[u8; 4]; 6]>(*header).map(u32::from_le_bytes);
        if crc32fast::hash(&header[..HEADER_BYTES - 4]) != header_checksum || version == 0 {
            return Err(damaged("its header does not match its checksum"));
        }
        if version > self.newest {
            return Err(Error::new(format!(
                "it has the newer format version {version}, not {}; open it with a newer version of the game",
                self.newest
            )));
        }
        if body.len() < length as usize {
            return Err(truncated());
        }
        if body.len() > length as usize || crc32fast::hash(body) != body_checksum {
            return Err(damaged("its contents do not match their checksum"));
        }
        Ok(body)
    }
}

pub(crate) fn damaged(cause: &str) -> Error {
    Error::new(format!("it is damaged: {cause}"))
}
