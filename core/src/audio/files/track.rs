//! What a sound file holds, whatever its format.

use std::ops::Range;
use std::sync::Arc;

use kira::Frame;

use super::stream::Stream;

pub(crate) struct Track {
    pub sample_rate: u32,
    pub samples: Samples,
    /// The frames between its loop points.
    pub repeated: Option<Range<u64>>,
}

#[derive(Clone)]
pub(crate) enum Samples {
    Decoded(Arc<[Frame]>),
    Streamed(Arc<Stream>),
}

impl Track {
    pub(super) fn compressed(stream: Stream, repeated: Option<Range<u64>>) -> Self {
        Self { sample_rate: stream.sample_rate, samples: Samples::Streamed(Arc::new(stream)), repeated }
    }
}

impl Samples {
    pub fn frames(&self) -> u64 {
        match self {
            Self::Decoded(frames) => frames.len() as u64,
            Self::Streamed(stream) => stream.frames,
        }
    }
}
