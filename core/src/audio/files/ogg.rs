//! The Ogg container.
//!
//! A media player's reader skips bad pages and takes a cut file for a short one. A game's assets
//! should be whole, so this one checks every page.

use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

use super::checks::{Warn, damaged, truncated};
use super::stream::Packets;
use crate::error::{Error, Result};

const HEADER_BYTES: usize = 27;
const LAST_PAGE_FLAG: u8 = 4;
/// A segment of this length is not the last of its packet.
const FULL_SEGMENT: u8 = 255;
/// Each has a decoder to set up.
const MAX_LINKS: usize = 256;

/// One Vorbis stream. Files that were joined end to end hold several.
#[derive(Default)]
pub(super) struct Link {
    pub packets: Packets,
    /// The last position that a page declares, in frames.
    pub end_position: u64,
    serial: u32,
    next_page: u32,
    has_ended: bool,
}

struct Page<'a> {
    header: &'a [u8],
    segments: &'a [u8],
    body: &'a [u8],
}

/// At least one. Other streams, such as a cover picture's, are passed over.
pub(super) fn vorbis_links(file: &[u8], warn: Warn) -> Result<Vec<Link>> {
    let mut links: Vec<Link> = Vec::new();
    let mut codec = "nothing";
    let mut rest = file;
    while !rest.is_empty() {
        let offset = file.len() - rest.len();
        let is_between = links.last().is_none_or(|link| link.has_ended);
        let page = match Page::take(&mut rest, offset) {
            Ok(page) => page,
            // Taggers add bytes of their own after the last page.
            Err(error) if is_between && !links.is_empty() => {
                if rest.starts_with(b"OggS") {
                    warn(&format!("what follows its first sound is left out: {error}"));
                }
                break;
            }
            Err(error) => return Err(error),
        };
        match page.body {
            [1, b'v', b'o', b'r', b'b', b'i', b's', ..] if is_between => {
                if links.len() == MAX_LINKS {
                    return Err(Error::new(format!("it is more than the limit of {MAX_LINKS} files in a row")));
                }
                links.push(Link { serial: page.word(14), next_page: page.word(18), ..Link::default() });
            }
            [b'O', b'p', b'u', b's', b'H', ..] => codec = "Opus",
            [0x7f, b'F', b'L', b'A', b'C', ..] => codec = "FLAC",
            [b'S', b'p', b'e', b'e', b'x', ..] => codec = "Speex",
            _ => {}
        }
        if let Some(link) = links.last_mut().filter(|link| !link.has_ended && link.serial == page.word(14)) {
            link.add(&page, offset)?;
        }
    }
    match links.last() {
        None if codec == "nothing" => Err(Error::new("the Ogg file holds something other than Vorbis")),
        None => Err(Error::new(format!("the Ogg file holds something other than Vorbis: {codec}; convert it"))),
        Some(link) if link.has_ended => Ok(links),
        Some(link) if link.end_position == 0 => Err(truncated()),
        Some(_) => {
            // A recorder that is stopped never marks its last page.
            warn("the file is truncated, or its encoder did not mark its end");
            Ok(links)
        }
    }
}

impl Link {
    fn add(&mut self, page: &Page, offset: usize) -> Result {
        if self.next_page != page.word(18) {
            return Err(damaged(format_args!("a page is missing at byte {offset}")));
        }
        self.next_page = self.next_page.wrapping_add(1);
        let mut end = self.packets.bytes.len();
        self.packets.bytes.extend_from_slice(page.body);
        for &segment in page.segments {
            end += usize::from(segment);
            if segment != FULL_SEGMENT {
                self.packets.ends.push(end);
            }
        }
        // A page on which no packet ends has the position -1, and an empty last page may have 0.
        let position = u64::from(page.word(6)) | u64::from(page.word(10)) << 32;
        if position != u64::MAX && position != 0 {
            self.end_position = position;
        }
        self.has_ended = page.header[5] & LAST_PAGE_FLAG != 0;
        Ok(())
    }
}

impl<'a> Page<'a> {
    fn take(rest: &mut &'a [u8], offset: usize) -> Result<Self> {
        let (header, after) = rest.split_at_checked(HEADER_BYTES).ok_or_else(truncated)?;
        if !header.starts_with(b"OggS") {
            return Err(damaged(format_args!("there is no Ogg page at byte {offset}")));
        }
        let (segments, after) = after.split_at_checked(header[26].into()).ok_or_else(truncated)?;
        let length: usize = segments.iter().map(|&segment| usize::from(segment)).sum();
        let (body, after) = after.split_at_checked(length).ok_or_else(truncated)?;
        let page = Self { header, segments, body };
        if checksum(&rest[..rest.len() - after.len()]) != page.word(22) {
            return Err(damaged(format_args!("the page at byte {offset} fails its checksum")));
        }
        *rest = after;
        Ok(page)
    }

    fn word(&self, at: usize) -> u32 {
        bytemuck::pod_read_unaligned(&self.header[at..at + 4])
    }
}

/// The checksum of a whole page, whose own field counts as zero.
pub(crate) fn checksum(page: &[u8]) -> u32 {
    let mut crc = Crc32::new(0);
    for part in [&page[..22], &[0; 4], &page[26..]] {
        crc.process_buf_bytes(part);
    }
    crc.crc()
}
