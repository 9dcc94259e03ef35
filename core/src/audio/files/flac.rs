//! FLAC files.

use std::io::Read;

use symphonia::core::io::{MediaSourceStream, ReadOnlySource};
use symphonia::default::formats::FlacReader;

use super::checks::{Warn, damaged, truncated};
use super::stream::Stream;
use super::tags::{before_trailers, loop_points};
use super::track::Track;
use crate::error::Result;

const LAST_BLOCK: u8 = 0x80;
const STREAM_INFO: u8 = 0;
const COMMENTS: u8 = 4;

pub(super) fn open(bytes: &[u8], warn: Warn) -> Result<Track> {
    let mut rest = &bytes[4..];
    // The reader trusts the lengths in pictures and comments, so it gets only the block that it needs.
    let mut header = b"fLaC".to_vec();
    let mut comments: &[u8] = &[];
    loop {
        let (&[kind, a, b, c], after) = rest.split_first_chunk().ok_or_else(truncated)?;
        let (block, after) = after.split_at_checked(u32::from_be_bytes([0, a, b, c]) as usize).ok_or_else(truncated)?;
        rest = after;
        match kind & !LAST_BLOCK {
            STREAM_INFO => header.extend([LAST_BLOCK, a, b, c].iter().chain(block)),
            COMMENTS => comments = block,
            _ => {}
        }
        if kind & LAST_BLOCK != 0 {
            break;
        }
    }
    let source = ReadOnlySource::new(header.as_slice().chain(before_trailers(rest)));
    let source = MediaSourceStream::new(Box::new(source), Default::default());
    let (stream, track) = Stream::gather(|| FlacReader::try_new(source, Default::default()))?;
    // The reader passes over packets that fail their checksums.
    if let Some(declared) = track.num_frames.filter(|&declared| declared > stream.frames) {
        return Err(damaged(format!(
            "it is truncated or has bad parts, and holds {} of its {declared} samples",
            stream.frames
        )));
    }
    let repeated = loop_points(comments, stream.sample_rate, warn);
    Ok(Track::compressed(stream, repeated))
}
