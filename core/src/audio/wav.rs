//! WAV files.

use std::sync::Arc;

use kira::Frame;

use super::checks::{check_decoded_length, check_layout, damaged, tame, truncated, wrong_kind};
use crate::error::{Error, Result};

const INTEGER: u16 = 1;
const FLOAT: u16 = 3;
/// The real encoding follows later in the chunk.
const EXTENSIBLE: u16 = 0xfffe;
/// The lengths that ffmpeg, arecord and sox declare when they write to a pipe and cannot go back.
const UNKNOWN_LENGTHS: [u32; 3] = [u32::MAX, 0x8000_0000, 0x7fff_f000];

/// The sample rate and the frames.
pub(super) fn decode(bytes: &[u8]) -> Result<(u32, Arc<[Frame]>)> {
    let (header, mut rest) = bytes.split_at_checked(12).ok_or_else(truncated)?;
    if !header.ends_with(b"WAVE") {
        return Err(wrong_kind());
    }
    let mut format: Option<&[u8]> = None;
    let mut data: Option<&[u8]> = None;
    loop {
        if let (Some(format), Some(data)) = (format, data) {
            return convert(format, data);
        }
        let (header, body) = rest.split_at_checked(8).ok_or_else(truncated)?;
        let declared = u32::from_le_bytes([header[4], header[5], header[6], header[7]]);
        let length = if UNKNOWN_LENGTHS.contains(&declared) { body.len() } else { declared as usize };
        let chunk = body.get(..length).ok_or_else(truncated)?;
        match &header[..4] {
            b"fmt " => format = Some(chunk),
            b"data" => data = Some(chunk),
            _ => {}
        }
        rest = body.get(length.next_multiple_of(2)..).unwrap_or_default();
    }
}

fn convert(format: &[u8], data: &[u8]) -> Result<(u32, Arc<[Frame]>)> {
    let word = |at: usize| match format.get(at..at + 2) {
        Some(&[low, high]) => Ok(u16::from_le_bytes([low, high])),
        _ => Err(damaged("its format chunk is too short")),
    };
    let encoding = if word(0)? == EXTENSIBLE { word(24)? } else { word(0)? };
    let (channels, bits) = (word(2)?, word(14)?);
    let sample_rate = u32::from(word(4)?) | u32::from(word(6)?) << 16;
    check_layout(channels, sample_rate)?;
    let fraction = |sample: i32| sample as f32 / 2_147_483_648.0;
    let frames = match (encoding, bits) {
        (INTEGER, 8) => frames(data, channels, |[byte]| (f32::from(byte) - 128.0) / 128.0),
        (INTEGER, 16) => frames(data, channels, |[a, b]| fraction(i32::from_le_bytes([0, 0, a, b]))),
        (INTEGER, 24) => frames(data, channels, |[a, b, c]| fraction(i32::from_le_bytes([0, a, b, c]))),
        (INTEGER, 32) => frames(data, channels, |bytes| fraction(i32::from_le_bytes(bytes))),
        (FLOAT, 32) => frames(data, channels, |bytes| tame(f32::from_le_bytes(bytes))),
        (FLOAT, 64) => frames(data, channels, |bytes| tame(f64::from_le_bytes(bytes) as f32)),
        _ => {
            Err(Error::new(format!("WAV encoding {encoding} with {bits} bits is not supported; save it as 16-bit PCM")))
        }
    }?;
    Ok((sample_rate, frames))
}

fn frames<const WIDTH: usize>(data: &[u8], channels: u16, sample: impl Fn([u8; WIDTH]) -> f32) -> Result<Arc<[Frame]>> {
    let channels: usize = channels.into();
    let frames = data.as_chunks::<WIDTH>().0.chunks_exact(channels);
    check_decoded_length(frames.len() as u64)?;
    Ok(frames.map(|frame| Frame { left: sample(frame[0]), right: sample(frame[channels - 1]) }).collect())
}
