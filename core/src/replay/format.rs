//! The replay file: a header, then tagged records. `docs/formats.md` describes it.

use super::Replay;
use super::wire::{Reader, Writer, version_of};
use crate::error::Result;
use crate::header::{FileKind, damaged};

const REPLAY: FileKind = FileKind { magic: *b"P2DPLAY\0", name: "replay", newest: 2 };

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
        for (name, value) in &self.flags.0 {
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

        // The lowest version that holds it, so that older programs can open as much as they can play.
        let version = self.events.iter().map(|&(_, event)| version_of(event)).max().unwrap_or(1);
        REPLAY.seal(version, &body.0)
    }

    /// Reads the bytes of a replay file.
    ///
    /// # Errors
    /// As for [`open`](Self::open).
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let mut records = Reader(REPLAY.unseal(bytes)?);
        let mut replay = Self::default();
        let mut has_run = false;
        while let Some(tag) = records.byte() {
            let read = records.sized().and_then(|payload| replay.read_record(tag, &mut Reader(payload)));
            read.ok_or_else(|| damaged(&format!("a record with the tag {tag} makes no sense")))?;
            has_run |= tag == RUN;
        }
        let last_tick =
            replay.events.last().map_or(0, |last| last.0).max(replay.checkpoints.last().map_or(0, |last| last.0));
        if !has_run || last_tick > replay.ticks {
            return Err(damaged("its length in ticks is missing or wrong"));
        }
        Ok(replay)
    }

    fn read_record(&mut self, tag: u8, payload: &mut Reader) -> Option<()> {
        match tag {
            RUN => {
                self.seed = u64::from_le_bytes(payload.raw()?);
                self.ticks = payload.number()?;
                self.title = payload.text()?;
            }
            FLAG if self.flags.0.len() < MAX_NAMES => _ = self.flags.0.insert(payload.text()?, payload.text()?),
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
        let tick = entries.last().map_or(0, |last| last.0).checked_add(payload.number()?)?;
        entries.push((tick, read(payload)?));
    }
    Some(())
}
