//! The Ogg container.
//!
//! A media player's reader skips bad pages and takes a cut file for a short one. A game's assets
//! should be whole, so this one checks every page.

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use super::checks::{damaged, truncated};
use crate::error::Result;

const HEADER_BYTES: usize = 27;
const LAST_PAGE_FLAG: u8 = 4;
/// A segment of this length is not the last of its packet.
const FULL_SEGMENT: u8 = 255;

/// The packets of a file's first stream.
pub(super) struct Packets {
    bytes: Vec<u8>,
    /// Where each packet starts, and then where the last one ends.
    bounds: Vec<usize>,
    /// The position that the last page declares. For Vorbis, it counts frames.
    pub end_position: u64,
}

impl Packets {
    pub fn parse(file: &[u8]) -> Result<Self> {
        let mut packets = Self { bytes: Vec::with_capacity(file.len()), bounds: vec![0], end_position: 0 };
        let mut rest = file;
        let mut expected_number: Option<u32> = None;
        loop {
            let offset = file.len() - rest.len();
            let (header, after) = rest.split_at_checked(HEADER_BYTES).ok_or_else(truncated)?;
            if !header.starts_with(b"OggS") {
                return Err(damaged(format_args!("there is no Ogg page at byte {offset}")));
            }
            let word = |at: usize| u32::from_le_bytes([header[at], header[at + 1], header[at + 2], header[at + 3]]);
            let (segments, after) = after.split_at_checked(header[26].into()).ok_or_else(truncated)?;
            let length: usize = segments.iter().map(|&segment| usize::from(segment)).sum();
            let (body, after) = after.split_at_checked(length).ok_or_else(truncated)?;
            if checksum(&rest[..rest.len() - after.len()]) != word(22) {
                return Err(damaged(format_args!("the page at byte {offset} fails its checksum")));
            }
            rest = after;
            let in_first_stream = header[14..18] == file[14..18];
            if !in_first_stream {
                continue;
            }
            if expected_number.replace(word(18).wrapping_add(1)).is_some_and(|expected| expected != word(18)) {
                return Err(damaged(format_args!("a page is missing at byte {offset}")));
            }
            let mut end = packets.bytes.len();
            packets.bytes.extend_from_slice(body);
            for &segment in segments {
                end += usize::from(segment);
                if segment != FULL_SEGMENT {
                    packets.bounds.push(end);
                }
            }
            if header[5] & LAST_PAGE_FLAG != 0 {
                packets.end_position = u64::from(word(6)) | u64::from(word(10)) << 32;
                return Ok(packets);
            }
        }
    }

    pub fn get(&self, index: usize) -> Option<&[u8]> {
        Some(&self.bytes[*self.bounds.get(index)?..*self.bounds.get(index + 1)?])
    }
}

/// The checksum of a whole page, whose own field counts as zero.
pub(super) fn checksum(page: &[u8]) -> u32 {
    let mut crc = Crc32::new(0);
    for part in [&page[..22], &[0; 4], &page[26..]] {
        crc.process_buf_bytes(part);
    }
    crc.crc()
}
