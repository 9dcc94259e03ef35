//! Ogg Vorbis files.

use std::sync::Arc;

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::CODEC_ID_VORBIS;

use super::checks::{MAX_DECODED_FRAMES, Warn, check_decoded_length, damaged};
use super::ogg::{self, Link};
use super::stream::Stream;
use super::tags::loop_points;
use super::track::{Samples, Track};
use crate::error::Result;

/// The identification, comment and setup headers come first.
const HEADERS: usize = 3;

pub(super) fn open(file: &[u8], warn: Warn) -> Result<Track> {
    let mut streams: Vec<Stream> = ogg::vorbis_links(file, warn)?.into_iter().map(stream).collect::<Result<_>>()?;
    let sample_rate = streams[0].sample_rate;
    let comments = streams[0].packets.get(1).and_then(|packet| packet.strip_prefix(b"\x03vorbis"));
    let repeated = comments.and_then(|comments| loop_points(comments, sample_rate, warn));
    if streams.len() > 1 {
        let length = streams.iter().fold(0, |sum, stream| stream.frames.saturating_add(sum));
        if length <= MAX_DECODED_FRAMES && streams.iter().all(|stream| stream.sample_rate == sample_rate) {
            let parts: Vec<_> =
                streams.into_iter().map(|stream| Arc::new(stream).decode_whole()).collect::<Result<_>>()?;
            let frames = parts.concat();
            check_decoded_length(frames.len() as u64)?;
            return Ok(Track { sample_rate, samples: Samples::Decoded(frames.into()), repeated });
        }
        warn("it is several files in a row, too long or too unlike to be joined, so only the first plays");
    }
    Ok(Track::compressed(streams.swap_remove(0), repeated))
}

fn stream(Link { packets, end_position, .. }: Link) -> Result<Stream> {
    let identity = packets.get(0).unwrap_or_default();
    let (Some(&[channels, a, b, c, d]), Some(setup)) = (identity.get(11..16), packets.get(2)) else {
        return Err(damaged("its Vorbis headers are incomplete"));
    };
    let mut parameters = AudioCodecParameters::new();
    parameters.for_codec(CODEC_ID_VORBIS).with_extra_data([identity, setup].concat().into());
    let mut stream = Stream::new(packets, parameters, channels.into(), u32::from_le_bytes([a, b, c, d]))?;
    stream.first_packet = HEADERS;
    stream.frames = end_position;
    Ok(stream)
}
