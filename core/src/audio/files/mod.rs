//! Sound files. We read their containers, and symphonia decodes what is in them.

pub(super) mod checks;
#[cfg(feature = "flac")]
mod flac;
#[cfg(feature = "mp3")]
mod mp3;
pub(super) mod ogg;
pub(super) mod stream;
mod tags;
pub(super) mod track;
mod vorbis;
mod wav;

use self::checks::{Warn, truncated};
use self::track::Track;
use crate::error::{Error, Result};
use crate::files::check_fetched;

/// Formats that are recognised only to be named: the offset of a signature, its bytes, and the name.
const OTHER_FORMATS: &[(usize, &[u8], &str)] = &[
    (0, b"FORM", "an AIFF"),
    (0, b"RIFX", "a big-endian WAV"),
    (4, b"ftyp", "an MP4 or M4A"),
    (0, b"\xff\xfd", "an MP2"),
    (0, b"\xff\xf1", "an AAC"),
    (0, b"\xff\xf9", "an AAC"),
    (0, b"\x30\x26\xb2\x75", "a WMA"),
    (0, b"\x1a\x45\xdf\xa3", "a WebM or Matroska"),
    (0, b"caff", "a CAF"),
    (0, b"MThd", "a MIDI"),
    (0, b"Extended Module", "an XM tracker"),
    (0, b"IMPM", "an IT tracker"),
    (44, b"SCRM", "an S3M tracker"),
    (1080, b"M.K.", "a MOD tracker"),
];

/// The content decides the format.
pub(super) fn open(file: &[u8], warn: Warn) -> Result<Track> {
    if file.is_empty() {
        return Err(Error::new("the file is empty"));
    }
    check_fetched(file)?;
    let bytes = tags::after_id3(file)?;
    let has = |offset: usize, signature: &[u8]| bytes.get(offset..).is_some_and(|rest| rest.starts_with(signature));
    match bytes {
        [b'R', b'I', b'F', b'F', ..] | [b'R', b'F', b'6', b'4', ..] => match wav::open(bytes)? {
            wav::Content::Track(track) => Ok(track),
            wav::Content::Mp3(data) => mp3(data, warn),
        },
        [b'O', b'g', b'g', b'S', ..] => vorbis::open(bytes, warn),
        #[cfg(feature = "flac")]
        [b'f', b'L', b'a', b'C', ..] => flac::open(bytes, warn),
        #[cfg(not(feature = "flac"))]
        [b'f', b'L', b'a', b'C', ..] => Err(Error::needs_feature("a FLAC file", "flac")),
        // Eleven bits that are set, the version, and layer 3.
        [0xff, second, ..] if second & 0xe6 == 0xe2 => mp3(bytes, warn),
        _ if [&b"RIFF"[..], b"OggS", b"fLaC", b"ID3"].iter().any(|magic| magic.starts_with(bytes)) => Err(truncated()),
        _ => Err(Error::new(match OTHER_FORMATS.iter().find(|(offset, signature, _)| has(*offset, signature)) {
            Some((.., name)) => format!("it is {name} file, which is not supported; convert it to Ogg Vorbis or WAV"),
            // An MP3 that was cut from a longer one starts in the middle of a frame.
            None if bytes.len() < file.len() => return mp3(bytes, warn),
            None => "not a WAV or Ogg Vorbis file, nor MP3 or FLAC; convert it to one of those".into(),
        })),
    }
}

#[cfg(feature = "mp3")]
use self::mp3::open as mp3;

#[cfg(not(feature = "mp3"))]
fn mp3(_: &[u8], _: Warn) -> Result<Track> {
    Err(Error::needs_feature("an MP3 file", "mp3"))
}
