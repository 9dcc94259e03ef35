//! The limits and the errors that all sound formats share.

use std::fmt;

use crate::error::{Error, Result};

/// Takes word of something wrong with a file that plays all the same.
pub(crate) type Warn<'a> = &'a mut dyn FnMut(&str);

const MAX_SAMPLE_RATE: u32 = 768_000;

/// The most frames that are kept decoded: 256 MB, or over 11 minutes at 48 kHz.
pub(super) const MAX_DECODED_FRAMES: u64 = 1 << 25;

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

pub(super) fn truncated() -> Error {
    Error::new("the file is truncated")
}

pub(super) fn damaged(cause: impl fmt::Display) -> Error {
    Error::new(format!("the file is damaged: {cause}"))
}

pub(crate) fn no_samples() -> Error {
    Error::new("the file holds no samples")
}
