//! WAV files.

use std::ops::Range;
use std::sync::Arc;

use kira::Frame;
use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::{AudioCodecParameters, well_known};

use super::checks::{check_decoded_length, check_layout, damaged, tame, truncated};
use super::stream::{Packets, Stream};
use super::track::{Samples, Track};
use crate::error::{Error, Result};

const INTEGER: u16 = 1;
const MS_ADPCM: u16 = 2;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const IMA_ADPCM: u16 = 0x11;
const MP3: u16 = 0x55;
/// The real encoding follows later in the chunk.
const EXTENSIBLE: u16 = 0xfffe;
/// A program that writes to a pipe cannot go back to give the length, and declares 0 or one of at least this.
const UNKNOWN_LENGTH: usize = 0x7fff_0000;
/// How many frames of A-law or µ-law are decoded at once.
const LAW_FRAMES: usize = 1024;

pub(super) enum Content<'a> {
    Track(Track),
    Mp3(&'a [u8]),
}

pub(super) fn open(bytes: &[u8]) -> Result<Content<'_>> {
    let chunks = Chunks::find(bytes)?;
    let (Some(format), Some(data)) = (chunks.format, chunks.data) else { return Err(truncated()) };
    let word = |at: usize| match format.get(at..at + 2) {
        Some(&[low, high]) => Ok(u16::from_le_bytes([low, high])),
        _ => Err(damaged("its format chunk is too short")),
    };
    let encoding = if word(0)? == EXTENSIBLE { word(24)? } else { word(0)? };
    let (channels, block_bytes, bits) = (word(2)?, word(12)?, word(14)?);
    let sample_rate = u32::from(word(4)?) | u32::from(word(6)?) << 16;
    check_layout(channels, sample_rate)?;
    let repeated = chunks.sampler.and_then(first_loop);
    let fraction = |sample: i32| sample as f32 / 2_147_483_648.0;
    // Samples of 12 or 20 bits fill the high end of whole bytes.
    let frames = match (encoding, bits.div_ceil(8)) {
        (INTEGER, 1) => frames(data, channels, |[byte]| (f32::from(byte) - 128.0) / 128.0),
        (INTEGER, 2) => frames(data, channels, |[a, b]| fraction(i32::from_le_bytes([0, 0, a, b]))),
        (INTEGER, 3) => frames(data, channels, |[a, b, c]| fraction(i32::from_le_bytes([0, a, b, c]))),
        (INTEGER, 4) => frames(data, channels, |bytes| fraction(i32::from_le_bytes(bytes))),
        (FLOAT, 4) => frames(data, channels, |bytes| tame(f32::from_le_bytes(bytes))),
        (FLOAT, 8) => frames(data, channels, |bytes| tame(f64::from_le_bytes(bytes) as f32)),
        (MP3, _) => return Ok(Content::Mp3(data)),
        (MS_ADPCM | IMA_ADPCM, 1) if bits == 4 => {
            let mut stream = compressed(encoding, data, block_bytes.into(), channels, sample_rate)?;
            // The last block is padded, unless the count is one that a pipe left unwritten.
            let count = chunks.fact.and_then(|fact| number(fact, 0));
            let is_in_last =
                |count: &u64| (stream.frames.saturating_sub(stream.packet_frames)..stream.frames).contains(count);
            stream.frames = count.filter(|&count| count > 0).filter(is_in_last).unwrap_or(stream.frames);
            return Ok(Content::Track(Track::compressed(stream, repeated)));
        }
        (A_LAW | MU_LAW, 1) => {
            let stream = compressed(encoding, data, LAW_FRAMES * usize::from(channels), channels, sample_rate)?;
            return Ok(Content::Track(Track::compressed(stream, repeated)));
        }
        _ => {
            Err(Error::new(format!("WAV encoding {encoding} with {bits} bits is not supported; save it as 16-bit PCM")))
        }
    }?;
    Ok(Content::Track(Track { sample_rate, samples: Samples::Decoded(frames), repeated }))
}

#[derive(Default)]
struct Chunks<'a> {
    format: Option<&'a [u8]>,
    data: Option<&'a [u8]>,
    fact: Option<&'a [u8]>,
    sampler: Option<&'a [u8]>,
}

impl<'a> Chunks<'a> {
    fn find(bytes: &'a [u8]) -> Result<Self> {
        let (header, mut rest) = bytes.split_at_checked(12).ok_or_else(truncated)?;
        if !header.ends_with(b"WAVE") {
            return Err(Error::new("not a WAV or Ogg Vorbis file, but another kind of RIFF"));
        }
        let mut chunks = Self::default();
        let mut long_length: Option<u64> = None;
        // What follows the sound may be anything, so a chunk that does not fit only ends the search.
        while let Some((header, body)) = rest.split_at_checked(8) {
            let declared = number(header, 4).unwrap_or(0) as usize;
            let is_unknown = declared >= UNKNOWN_LENGTH || (declared == 0 && !is_chunk(body));
            let length = match &header[..4] {
                b"data" if is_unknown => long_length.map_or(body.len(), |length| length as usize),
                _ => declared,
            };
            let Some((chunk, after)) = body.split_at_checked(length) else { break };
            match &header[..4] {
                b"fmt " => _ = chunks.format.get_or_insert(chunk),
                b"data" => _ = chunks.data.get_or_insert(chunk),
                b"fact" => chunks.fact = Some(chunk),
                b"smpl" => chunks.sampler = Some(chunk),
                b"ds64" => long_length = number(chunk, 8).filter(|&length| length > 0),
                _ => {}
            }
            // A chunk of odd length should be followed by one byte more, which some writers leave out.
            let padded = after.get(length % 2..).unwrap_or_default();
            rest = if is_chunk(after) && !is_chunk(padded) { after } else { padded };
        }
        Ok(chunks)
    }
}

fn is_chunk(bytes: &[u8]) -> bool {
    let fits = |length: u64| {
        length as usize >= UNKNOWN_LENGTH && bytes.starts_with(b"data") || length + 8 <= bytes.len() as u64
    };
    number(bytes, 4).is_some_and(fits) && bytes[..4].iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b' ')
}

fn number(bytes: &[u8], at: usize) -> Option<u64> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?).into())
}

/// A loop's end is its last frame.
fn first_loop(sampler: &[u8]) -> Option<Range<u64>> {
    number(sampler, 28).filter(|&loops| loops > 0)?;
    Some(number(sampler, 44)?..number(sampler, 48).filter(|&last| last > 0).map_or(u64::MAX, |last| last + 1))
}

fn compressed(encoding: u16, data: &[u8], block_bytes: usize, channels: u16, sample_rate: u32) -> Result<Stream> {
    // For each channel, a block starts with some bytes that hold its first frames.
    let (codec, header_bytes, header_frames, frames_per_byte) = match encoding {
        MS_ADPCM => (well_known::CODEC_ID_ADPCM_MS, 7, 2, 2),
        IMA_ADPCM => (well_known::CODEC_ID_ADPCM_IMA_WAV, 4, 1, 2),
        A_LAW => (well_known::CODEC_ID_PCM_ALAW, 0, 0, 1),
        _ => (well_known::CODEC_ID_PCM_MULAW, 0, 0, 1),
    };
    let frames_in = |bytes: usize| {
        Some((bytes / usize::from(channels)).checked_sub(header_bytes)? as u64 * frames_per_byte + header_frames)
    };
    let packet_frames = frames_in(block_bytes).ok_or_else(|| damaged("its blocks are too short"))?;
    let mut packets = Packets::default();
    for block in data.chunks(block_bytes) {
        packets.push(&[block, &vec![0; block_bytes - block.len()]].concat());
    }
    let mut parameters = AudioCodecParameters::new();
    parameters.for_codec(codec).with_sample_rate(sample_rate).with_channels(Channels::Discrete(channels));
    parameters.with_max_frames_per_packet(packet_frames).with_frames_per_block(packet_frames);
    let mut stream = Stream::new(packets, parameters, channels, sample_rate)?;
    stream.packet_frames = packet_frames;
    stream.frames = data.chunks(block_bytes).filter_map(|block| frames_in(block.len())).sum();
    Ok(stream)
}

fn frames<const WIDTH: usize>(data: &[u8], channels: u16, sample: impl Fn([u8; WIDTH]) -> f32) -> Result<Arc<[Frame]>> {
    let channels: usize = channels.into();
    let frames = data.as_chunks::<WIDTH>().0.chunks_exact(channels);
    check_decoded_length(frames.len() as u64)?;
    Ok(frames.map(|frame| Frame { left: sample(frame[0]), right: sample(frame[channels - 1]) }).collect())
}
