//! A loaded sound, and reading it from start to end.

use std::fmt;
use std::sync::Arc;

use kira::Frame;

use super::vorbis::{Vorbis, VorbisReader};
use super::wav;
use crate::error::{Error, Result};

const MAX_SAMPLE_RATE: u32 = 768_000;
/// The most frames that are kept decoded: 256 MB, or over 11 minutes at 48 kHz.
const MAX_DECODED_FRAMES: u64 = 1 << 25;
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
        let magic: &[u8] = &bytes[..bytes.len().min(4)];
        if bytes.is_empty() {
            Err(Error::new("the file is empty"))
        } else if b"RIFF".starts_with(magic) {
            wav::decode(bytes)
        } else if b"OggS".starts_with(magic) {
            let vorbis: Arc<Vorbis> = Arc::new(Vorbis::parse(bytes)?);
            let sample_rate: u32 = vorbis.sample_rate;
            let long: bool = vorbis.frames > STREAM_ABOVE_SECONDS * u64::from(sample_rate);
            let samples: Samples = if long && cfg!(not(target_arch = "wasm32")) {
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

pub(super) fn check_layout(channels: u16, sample_rate: u32) -> Result {
    if !(1..=2).contains(&channels) {
        return Err(Error::new(format!("the sound has {channels} channels; save it as mono or stereo")));
    }
    if !(1..=MAX_SAMPLE_RATE).contains(&sample_rate) {
        return Err(Error::new(format!("the sample rate is {sample_rate} Hz; it must be from 1 to {MAX_SAMPLE_RATE}")));
    }
    Ok(())
}

pub(super) fn check_decoded_length(frames: u64) -> Result {
    match frames {
        0 => Err(no_samples()),
        1..=MAX_DECODED_FRAMES => Ok(()),
        _ => Err(Error::new(format!("the sound has {frames} samples a channel; the limit is {MAX_DECODED_FRAMES}"))),
    }
}

/// Keeps one wild sample from spoiling the whole mix. Lossy codecs overshoot 1 a little, so there is room.
pub(super) fn tame(sample: f32) -> f32 {
    if sample.is_finite() { sample.clamp(-4.0, 4.0) } else { 0.0 }
}

pub(super) fn wrong_kind() -> Error {
    Error::new("not a WAV or Ogg Vorbis file; convert it to one of those")
}

pub(super) fn truncated() -> Error {
    Error::new("the file is truncated")
}

pub(super) fn damaged(cause: impl fmt::Display) -> Error {
    Error::new(format!("the file is damaged: {cause}"))
}

fn no_samples() -> Error {
    Error::new("the file holds no samples")
}
