//! The replay file: a header, then tagged records. `docs/formats.md` describes it.

use super::Replay;
use super::wire::{Reader, Writer};
use crate::error::{Error, Result};

const MAGIC: &[u8; 8] = b"P2DPLAY\0";
const VERSION: u32 = 1;
/// The magic, the version, the body's length and checksum, and the header's own checksum.
const HEADER_BYTES: usize = 24;

const RUN: u8 = 1;
const FLAG: u8 = 2;
const INPUT: u8 = 3;
const CHECKPOINTS: u8 = 4;
const SAVE: u8 = 5;
const RELOAD: u8 = 6;
/// Records with a tag from here up can be skipped by a reader that does not know them.
const FIRST_OPTIONAL: u8 = 128;

/// The most flags and saves, each of which takes far more memory than file.
const MAX_NAMES: usize = 1 << 16;

impl Replay {
    /// The bytes of a replay file.
    pub fn encode(&self) -> Vec<u8> {
        let mut body = Writer::default();
        let mut record = |tag: u8, fill: &dyn Fn(&mut Writer)| {
            let mut payload = Writer::default();
            fill(&mut payload);
            body.raw(&[tag]).sized(&payload.0);
        };
        record(RUN, &|out| _ = out.raw(&self.seed.to_le_bytes()).number(self.ticks).sized(self.title.as_bytes()));
        for (name, value) in &self.flags {
            record(FLAG, &|out| _ = out.sized(name.as_bytes()).sized(value.as_bytes()));
        }
        for (name, file) in &self.saves {
            record(SAVE, &|out| _ = out.sized(name.as_bytes()).raw(file.as_deref().unwrap_or_default()));
        }
        record(INPUT, &|out| write_timeline(out, &self.events, |out, event| _ = out.event(event)));
        record(CHECKPOINTS, &|out| {
            write_timeline(out, &self.checkpoints, |out, hash| _ = out.raw(&hash.to_le_bytes()))
        });
        if let Some((tick, path)) = &self.reload {
            record(RELOAD, &|out| _ = out.number(*tick).sized(path.as_bytes()));
        }

        let mut file = Writer(MAGIC.to_vec());
        for word in [VERSION, body.0.len() as u32, crc32fast::hash(&body.0)] {
            file.raw(&word.to_le_bytes());
        }
        let header_checksum: u32 = crc32fast::hash(&file.0);
        file.raw(&header_checksum.to_le_bytes()).raw(&body.0);
        file.0
    }

    /// Reads the bytes of a replay file.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let (mut records, mut replay) = (Reader(checked_body(bytes)?), Self::default());
        let mut has_run: bool = false;
        while let Some(tag) = records.byte() {
            let read: Option<()> = records.sized().and_then(|payload| replay.read_record(tag, &mut Reader(payload)));
            read.ok_or_else(|| Error::new(format!("it is damaged: a record with the tag {tag} makes no sense")))?;
            has_run |= tag == RUN;
        }
        let last_tick: u64 =
            replay.events.last().map_or(0, |last| last.0).max(replay.checkpoints.last().map_or(0, |last| last.0));
        if !has_run || last_tick > replay.ticks {
            return Err(Error::new("it is damaged: its length in ticks is missing or wrong"));
        }
        Ok(replay)
    }

    fn read_record(&mut self, tag: u8, payload: &mut Reader) -> Option<()> {
        match tag {
            RUN => {
                (self.seed, self.ticks, self.title) =
                    (u64::from_le_bytes(payload.raw()?), payload.number()?, payload.text()?)
            }
            FLAG if self.flags.len() < MAX_NAMES => _ = self.flags.insert(payload.text()?, payload.text()?),
            SAVE if self.saves.len() < MAX_NAMES => {
                _ = self.saves.insert(payload.text()?, (!payload.0.is_empty()).then(|| payload.0.to_vec()))
            }
            INPUT => read_timeline(payload, &mut self.events, Reader::event)?,
            CHECKPOINTS => {
                read_timeline(payload, &mut self.checkpoints, |payload| payload.raw().map(u64::from_le_bytes))?
            }
            RELOAD => self.reload = Some((payload.number()?, payload.text()?)),
            FIRST_OPTIONAL.. => {}
            _ => return None,
        }
        Some(())
    }
}

/// Each entry follows the number of ticks since the one before.
fn write_timeline<T: Copy>(out: &mut Writer, entries: &[(u64, T)], write: impl Fn(&mut Writer, T)) {
    let mut last: u64 = 0;
    for &(tick, value) in entries {
        write(out.number(tick - std::mem::replace(&mut last, tick)), value);
    }
}

fn read_timeline<'a, T>(
    payload: &mut Reader<'a>,
    entries: &mut Vec<(u64, T)>,
    read: impl Fn(&mut Reader<'a>) -> Option<T>,
) -> Option<()> {
    while !payload.0.is_empty() {
        let tick: u64 = entries.last().map_or(0, |last| last.0).checked_add(payload.number()?)?;
        entries.push((tick, read(payload)?));
    }
    Some(())
}

fn checked_body(bytes: &[u8]) -> Result<&[u8]> {
    let truncated = || Error::new("it is truncated");
    if bytes.is_empty() {
        return Err(Error::new("it is empty"));
    }
    if !bytes.starts_with(MAGIC) {
        return Err(if MAGIC.starts_with(bytes) { truncated() } else { Error::new("it is not a phosphor2d replay") });
    }
    let (header, body) = bytes.split_first_chunk::<HEADER_BYTES>().ok_or_else(truncated)?;
    let [_, _, version, length, body_checksum, header_checksum] =
        bytemuck::cast::<_, [[u8; 4]; 6]>(*header).map(u32::from_le_bytes);
    if crc32fast::hash(&header[..HEADER_BYTES - 4]) != header_checksum || version == 0 {
        return Err(Error::new("it is damaged: its header does not match its checksum"));
    }
    if version > VERSION {
        return Err(Error::new(format!(
            "it is from a newer version of the engine (format {version}; this one reads up to {VERSION})"
        )));
    }
    if body.len() < length as usize {
        return Err(truncated());
    }
    if body.len() > length as usize || crc32fast::hash(body) != body_checksum {
        return Err(Error::new("it is damaged: its contents do not match their checksum"));
    }
    Ok(body)
}
