//! What taggers put around a sound and into it.

use std::ops::Range;

use super::checks::{Warn, truncated};
use crate::error::Result;

/// What follows the ID3 tags at the start of a file. Taggers put them before any format.
pub(super) fn after_id3(mut bytes: &[u8]) -> Result<&[u8]> {
    const HAS_FOOTER: u8 = 0x10;
    while let [b'I', b'D', b'3', rest @ ..] = bytes {
        let (&[_, _, flags, a, b, c, d], rest) = rest.split_first_chunk().ok_or_else(truncated)?;
        let length = [a, b, c, d].iter().fold(0, |length, &part| length << 7 | usize::from(part & 0x7f));
        let rest = rest.get(length + if flags & HAS_FOOTER != 0 { 10 } else { 0 }..).ok_or_else(truncated)?;
        // Some pad beyond the length that they give.
        bytes = &rest[rest.iter().take_while(|&&byte| byte == 0).count()..];
    }
    Ok(bytes)
}

/// What comes before the ID3 and APE tags at the end of a file, in which a cover picture can look like sound.
#[cfg(any(feature = "flac", feature = "mp3"))]
pub(super) fn before_trailers(mut bytes: &[u8]) -> &[u8] {
    if let Some((rest, [b'T', b'A', b'G', ..])) = bytes.split_last_chunk::<128>() {
        bytes = rest;
    }
    match bytes.last_chunk::<32>().filter(|footer| footer.starts_with(b"APETAGEX")) {
        Some(footer) => {
            let header = if footer[23] & 0x80 != 0 { 32 } else { 0 };
            let length = bytemuck::pod_read_unaligned::<u32>(&footer[12..16]) as usize;
            &bytes[..bytes.len().saturating_sub(length).saturating_sub(header)]
        }
        None => bytes,
    }
}

/// The loop that a block of Vorbis comments names, by `LOOPSTART` with `LOOPLENGTH` or `LOOPEND`.
pub(super) fn loop_points(comments: &[u8], sample_rate: u32, warn: Warn) -> Option<Range<u64>> {
    // The vendor's name, and the number of comments, come first.
    let mut rest = split_comment(comments)?.1.get(4..)?;
    let mut points = [None; 3];
    while let Some((comment, after)) = split_comment(rest) {
        rest = after;
        let Some((key, value)) = str::from_utf8(comment).ok().and_then(|comment| comment.split_once('=')) else {
            continue;
        };
        let key = key.to_ascii_uppercase().replace(['_', '-'], "");
        if let Some(index) = ["LOOPSTART", "LOOPLENGTH", "LOOPEND"].iter().position(|known| *known == key) {
            points[index] = frames(value.trim(), sample_rate);
            if points[index].is_none() {
                warn(&format!("its tag {key} is ignored: \"{value:.40}\" is neither a number of samples nor a time"));
            }
        }
    }
    let [start, length, end] = points;
    let start = start.or(length.or(end).map(|_| 0))?;
    let end =
        length.filter(|&length| length > 0).map(|length| start.saturating_add(length)).or(end.filter(|&end| end > 0));
    Some(start..end.unwrap_or(u64::MAX))
}

fn split_comment(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    rest.split_at_checked(u32::from_le_bytes(*length) as usize)
}

/// A count of frames, or a time such as `1:02.5`.
fn frames(text: &str, sample_rate: u32) -> Option<u64> {
    text.parse().ok().or_else(|| {
        let seconds = text.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?))?;
        (seconds >= 0.0).then(|| (seconds * f64::from(sample_rate)).round() as u64)
    })
}
