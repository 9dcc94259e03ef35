//! The replay file: a header, then tagged records. `docs/formats.md` describes it.

use std::num::NonZeroU32;

use super::hashes::{Checkpoint, Hashes};
use super::wire::{Reader, Writer, version_of};
use super::{LocalPlayer, Replay};
use crate::error::Result;
use crate::header::{FileKind, damaged};

pub(super) const REPLAY: FileKind = FileKind { magic: *b"P2DPLAY\0", name: "replay", newest: 2 };

const RUN: u8 = 1;
const FLAG: u8 = 2;
const INPUT: u8 = 3;
const CHECKPOINTS: u8 = 4;
const SAVE: u8 = 5;
const RELOAD: u8 = 6;
const LOCAL_PLAYER: u8 = 7;
/// Records with a tag from here up can be skipped by a reader that does not know them.
const FIRST_OPTIONAL: u8 = 128;
const DIGESTS: u8 = 128;
const ROWS: u8 = 129;

/// The most flags and saves, each of which takes far more memory than file.
pub(super) const MAX_NAMES: usize = 1 << 16;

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
        if let Some(LocalPlayer { player, players }) = self.local {
            record(LOCAL_PLAYER, &|out| _ = out.raw(&[player as u8, players as u8]));
        }
        for (name, value) in &self.flags.0 {
            record(FLAG, &|out| _ = out.sized(name.as_bytes()).sized(value.as_bytes()));
        }
        for (name, file) in &self.saves {
            record(SAVE, &|out| _ = out.sized(name.as_bytes()).raw(file.as_deref().unwrap_or_default()));
        }
        record(INPUT, &|out| write_timeline(out, self.events.iter().copied(), |out, event| _ = out.event(event)));
        let Hashes { checkpoints, width, start, rows } = &self.hashes;
        record(CHECKPOINTS, &|out| {
            let hashes = checkpoints.iter().map(|checkpoint| (checkpoint.tick(), checkpoint.hash));
            write_timeline(out, hashes, |out, hash| _ = out.raw(&hash.to_le_bytes()))
        });
        if let Some((tick, path)) = &self.reload {
            record(RELOAD, &|out| _ = out.number(*tick).sized(path.as_bytes()));
        }
        if checkpoints.iter().any(|checkpoint| checkpoint.digest.is_some()) {
            let digests = checkpoints.iter().map(|checkpoint| checkpoint.digest.map_or(0, NonZeroU32::get));
            record(DIGESTS, &|out| out.0.extend(digests.clone().flat_map(u32::to_le_bytes)));
        }
        if !rows.is_empty() {
            record(ROWS, &|out| {
                let mut last = Vec::new();
                out.number(*width as u64).number(*start);
                rows.chunks(*width).for_each(|row| _ = out.row(row, &mut last));
            });
        }

        // The lowest version that holds it, so that older programs can open as much as they can play.
        let version = self.events.iter().map(|&(_, event)| version_of(event)).max().unwrap_or(1);
        REPLAY.seal(if self.local.is_some() { 2 } else { version }, &body.0)
    }

    pub(super) fn decode_sealed(bytes: &[u8]) -> Result<Self> {
        let mut records = Reader(REPLAY.unseal(bytes)?);
        let mut replay = Self::default();
        let mut has_run = false;
        while let Some(tag) = records.byte() {
            let read = records.sized().and_then(|payload| replay.read_record(tag, &mut Reader(payload)));
            read.ok_or_else(|| damaged(&format!("a record with the tag {tag} makes no sense")))?;
            has_run |= tag == RUN;
        }
        let last_tick =
            replay.events.last().map_or(0, |last| last.0).max(replay.hashes.checkpoint_before(u64::MAX).unwrap_or(0));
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
            SAVE if self.saves.len() < MAX_NAMES => self.saves.extend([Reader(payload.0).save()?]),
            INPUT => {
                read_timeline(payload, &mut self.events, |last| last.0, |tick, payload| Some((tick, payload.event()?)))?
            }
            CHECKPOINTS => read_timeline(payload, &mut self.hashes.checkpoints, Checkpoint::tick, |tick, payload| {
                Some(Checkpoint { tick: tick.try_into().ok()?, digest: None, hash: u64::from_le_bytes(payload.raw()?) })
            })?,
            RELOAD => self.reload = Some((payload.number()?, payload.text()?)),
            LOCAL_PLAYER => self.local = Some(LocalPlayer::new(payload.byte()?.into(), payload.byte()?.into())?),
            DIGESTS => {
                for checkpoint in &mut self.hashes.checkpoints {
                    checkpoint.digest = NonZeroU32::new(u32::from_le_bytes(payload.raw()?));
                }
            }
            ROWS if self.hashes.rows.is_empty() => {
                let mut row = payload.blank_row()?;
                self.hashes.start = payload.number().filter(|&start| start <= u32::MAX.into())?;
                while !payload.0.is_empty() {
                    payload.row(&mut row)?;
                    self.hashes.push_row(&row);
                }
            }
            _ if tag >= FIRST_OPTIONAL => {}
            _ => return None,
        }
        Some(())
    }
}

/// Each entry follows the number of ticks since the one before.
fn write_timeline<T>(out: &mut Writer, entries: impl Iterator<Item = (u64, T)>, write: impl Fn(&mut Writer, T)) {
    let mut last: u64 = 0;
    for (tick, value) in entries {
        write(out.number(tick - std::mem::replace(&mut last, tick)), value);
    }
}

fn read_timeline<'a, T>(
    payload: &mut Reader<'a>,
    entries: &mut Vec<T>,
    tick_of: fn(&T) -> u64,
    read: impl Fn(u64, &mut Reader<'a>) -> Option<T>,
) -> Option<()> {
    while !payload.0.is_empty() {
        let tick = entries.last().map_or(0, tick_of).checked_add(payload.number()?)?;
        entries.push(read(tick, payload)?);
    }
    Some(())
}
