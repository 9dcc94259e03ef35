//! A loaded sound, and reading it from start to end.

use std::fmt;
use std::sync::Arc;

use kira::Frame;

use super::checks::{no_samples, wrong_kind};
use super::vorbis::{Vorbis, VorbisReader};
use super::wav;
use crate::error::{Error, Result};

/// An Ogg file that is longer than this is decoded as it plays.
const STREAM_ABOVE_SECONDS: u64 = 5;

/// An effect or a piece of music. Clones share the data.
#[derive(Clone)]
pub(crate) struct Sound {
    pub(super) sample_rate: u32,
    pub(super) samples: Samples,
}

#[derive(Clone)]
pub(super) enum Samples {
    Decoded(Arc<[Frame]>),
    Streamed(Arc<Vorbis>),
}

impl Sound {
    /// Reads a WAV or Ogg Vorbis file, told apart by content. The caller adds the path to an error.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let magic = &bytes[..bytes.len().min(4)];
        if bytes.is_empty() {
            Err(Error::new("the file is empty"))
        } else if b"RIFF".starts_with(magic) {
            let (sample_rate, frames) = wav::decode(bytes)?;
            Ok(Self { sample_rate, samples: Samples::Decoded(frames) })
        } else if b"OggS".starts_with(magic) {
            let vorbis = Arc::new(Vorbis::parse(bytes)?);
            let sample_rate = vorbis.sample_rate;
            let long = vorbis.frames > STREAM_ABOVE_SECONDS * u64::from(sample_rate);
            let samples = if long && cfg!(not(target_arch = "wasm32")) {
                // Damage is reported while there is still a path to name.
                VorbisReader::new(vorbis.clone())?.next()?.ok_or_else(no_samples)?;
                Samples::Streamed(vorbis)
            } else {
                Samples::Decoded(vorbis.decode_whole()?.into())
            };
            Ok(Self { sample_rate, samples })
        } else {
            Err(wrong_kind())
        }
    }

    pub(super) fn reader(&self) -> Result<Reader> {
        Ok(match &self.samples {
            Samples::Decoded(frames) => Reader::Decoded { frames: frames.clone(), position: 0 },
            Samples::Streamed(vorbis) => Reader::Streamed(Box::new(VorbisReader::new(vorbis.clone())?)),
        })
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sound").field("sample_rate", &self.sample_rate).finish_non_exhaustive()
    }
}

/// A position in a sound.
pub(super) enum Reader {
    Decoded { frames: Arc<[Frame]>, position: usize },
    Streamed(Box<VorbisReader>),
}

impl Reader {
    #[inline]
    pub fn next(&mut self) -> Result<Option<Frame>> {
        match self {
            Self::Decoded { frames, position } => Ok(frames.get(*position).copied().inspect(|_| *position += 1)),
            Self::Streamed(reader) => reader.next(),
        }
    }

    pub fn rewind(&mut self) {
        match self {
            Self::Decoded { position, .. } => *position = 0,
            Self::Streamed(reader) => reader.rewind(),
        }
    }
}
