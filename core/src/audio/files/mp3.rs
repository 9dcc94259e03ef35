//! MP3 files.

use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::default::formats::MpaReader;

use super::checks::Warn;
use super::stream::Stream;
use super::tags::before_trailers;
use super::track::Track;
use crate::error::Result;

/// Leaves out the silence that the encoder says it added at each end, so that a loop has no gap.
pub(super) fn open(bytes: &[u8], warn: Warn) -> Result<Track> {
    // From a source that can seek, the reader would guess a length.
    let source = MediaSourceStream::new(Box::new(ReadOnlySource::new(before_trailers(bytes))), Default::default());
    let (mut stream, track) = Stream::gather(|| MpaReader::try_new(source, Default::default()))?;
    // MPEG-2, which has the lower rates, halves a packet.
    stream.packet_frames = if stream.sample_rate >= 32_000 { 1152 } else { 576 };
    stream.delay = track.delay.unwrap_or(0).into();
    let whole = stream.packet_frames * stream.packets.ends.len() as u64;
    stream.frames = whole.saturating_sub(stream.delay + u64::from(track.padding.unwrap_or(0)));
    // A tool that cuts an MP3 may leave its header as it was, so this is no error.
    if let Some(declared) = track.num_frames.filter(|&declared| declared > stream.frames + stream.packet_frames) {
        warn(&format!("the file is truncated: it has {} of its {declared} samples", stream.frames));
    }
    Ok(Track::compressed(stream, None))
}
