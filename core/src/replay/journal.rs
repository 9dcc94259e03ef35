//! The journal: a replay that is written as the run goes, so that it outlives the process. `docs/formats.md`
//! describes it.

use std::cell::RefCell;
use std::io::Write;
use std::rc::Rc;

use super::Replay;
use super::format::MAX_NAMES;
use super::hashes::CHECKPOINT_TICKS;
use super::wire::{Reader, Writer};
use crate::diagnostics::Diagnostics;
use crate::error::{Error, Result};
use crate::header::{FileKind, HEADER_BYTES, damaged};
use crate::input::event::Event;

pub(super) const JOURNAL: FileKind = FileKind { magic: *b"P2DJRNL\0", name: "journal", newest: 1 };

const TICK: u8 = 1;
const WIDTH: u8 = 2;
const ROW: u8 = 3;
const CHECKPOINT: u8 = 4;
const SAVE: u8 = 5;
const RELOAD: u8 = 6;
const CUT: u8 = 7;
const UNHASH: u8 = 8;
const RESTART: u8 = 9;

/// Hashes wait for the next tick's input, so that a tick costs one write, but not beyond this many bytes.
const MAX_WAITING: usize = 32 << 10;

/// Clones write to the same file.
#[derive(Clone)]
pub(crate) struct Journal(Rc<RefCell<Open>>);

struct Open {
    /// None once a write has failed.
    file: Option<Box<dyn Write>>,
    /// The steps of the next block.
    steps: Writer,
    block: Writer,
    last_row: Vec<u16>,
    diagnostics: Diagnostics,
}

impl Journal {
    /// What the journal of a run starts with. `start` has no hashes yet.
    pub fn opening(start: &Replay) -> Vec<u8> {
        let mut file = Writer(JOURNAL.seal(1, &[]));
        write_block(&mut file, &start.encode());
        file.0
    }

    /// Goes on after the [`opening`](Self::opening). Each write must reach the system, so `file` has no buffer.
    pub fn new(file: Box<dyn Write>, diagnostics: Diagnostics) -> Self {
        let (steps, block, last_row) = Default::default();
        Self(Rc::new(RefCell::new(Open { file: Some(file), steps, block, last_row, diagnostics })))
    }

    pub fn tick(&self, events: &[Event]) {
        self.write(|steps| {
            steps.raw(&[TICK]).number(events.len() as u64);
            events.iter().for_each(|&event| _ = steps.event(event));
        });
    }

    pub fn hashed(&self, row: &[u16], checkpoint: Option<u64>) {
        let open = &mut *self.0.borrow_mut();
        if open.last_row.is_empty() {
            open.steps.raw(&[WIDTH]).number(row.len() as u64);
        }
        open.steps.raw(&[ROW]).row(row, &mut open.last_row);
        if let Some(hash) = checkpoint {
            open.steps.raw(&[CHECKPOINT]).raw(&hash.to_le_bytes());
        }
        if open.steps.0.len() > MAX_WAITING {
            open.flush();
        }
    }

    pub fn save(&self, name: &str, file: Option<&[u8]>) {
        let mut save = Writer::default();
        save.sized(name.as_bytes()).raw(file.unwrap_or_default());
        self.write(|steps| _ = steps.raw(&[SAVE]).sized(&save.0));
    }

    pub fn reload(&self, tick: u64, path: &str) {
        self.write(|steps| _ = steps.raw(&[RELOAD]).number(tick).sized(path.as_bytes()));
    }

    /// Takes back all that came after `tick`.
    pub fn cut(&self, tick: u64) {
        self.write(|steps| _ = steps.raw(&[CUT]).number(tick));
    }

    /// Takes back the hashes after `tick`.
    pub fn unhash(&self, tick: u64) {
        self.write(|steps| _ = steps.raw(&[UNHASH]).number(tick));
    }

    /// Takes back everything, and begins another run. `start` has no hashes yet.
    pub fn restart(&self, start: &Replay) {
        self.write(|steps| _ = steps.raw(&[RESTART]).sized(&start.encode()));
        self.0.borrow_mut().last_row.clear();
    }

    pub fn close(&self) {
        self.0.borrow_mut().file = None;
    }

    fn write(&self, step: impl FnOnce(&mut Writer)) {
        let mut open = self.0.borrow_mut();
        step(&mut open.steps);
        open.flush();
    }
}

impl Open {
    fn flush(&mut self) {
        self.block.0.clear();
        write_block(&mut self.block, &self.steps.0);
        self.steps.0.clear();
        if let Some(Err(error)) = self.file.as_mut().map(|file| file.write_all(&self.block.0)) {
            self.diagnostics.report(format_args!("the journal of this run stops here: {error}"));
            self.file = None;
        }
    }
}

fn checksum(content: &[u8]) -> [u8; 2] {
    (crc32fast::hash(content) as u16).to_le_bytes()
}

fn write_block(file: &mut Writer, content: &[u8]) {
    file.sized(content).raw(&checksum(content));
}

/// Gives `None` at the first block that is not whole. A power cut can leave zeros, so none is empty.
fn read_block<'a>(file: &mut Reader<'a>) -> Option<&'a [u8]> {
    let content = file.sized().filter(|content| !content.is_empty())?;
    let is_sound = file.raw()? == checksum(content);
    if !is_sound {
        log::warn!("the journal is damaged {} bytes before its end, and plays up to there", file.0.len());
    }
    is_sound.then_some(content)
}

pub(super) fn decode(bytes: &[u8]) -> Result<Replay> {
    let (header, blocks) = bytes.split_at(HEADER_BYTES.min(bytes.len()));
    JOURNAL.unseal(header)?;
    let mut blocks = Reader(blocks);
    let start = read_block(&mut blocks).ok_or_else(|| Error::new("it is truncated before its first tick"))?;
    let mut replay = Replay::decode_sealed(start)?.without_hashes();
    let mut row = Vec::new();
    while let Some(mut steps) = read_block(&mut blocks).map(Reader) {
        while let Some(tag) = steps.byte() {
            let read = read_step(&mut replay, &mut row, tag, &mut steps);
            read.ok_or_else(|| damaged(&format!("a step with the tag {tag} makes no sense")))?;
        }
    }
    Ok(replay)
}

fn read_step(replay: &mut Replay, row: &mut Vec<u16>, tag: u8, steps: &mut Reader) -> Option<()> {
    let hashed = replay.hashes.end();
    match tag {
        TICK => {
            let events: Vec<Event> = (0..steps.number()?).map(|_| steps.event()).collect::<Option<_>>()?;
            replay.record(replay.ticks.checked_add(1)?, &events);
        }
        WIDTH if row.is_empty() => *row = steps.blank_row()?,
        ROW if !row.is_empty() && hashed < replay.ticks => {
            steps.row(row)?;
            replay.hashes.push_row(row);
        }
        CHECKPOINT if hashed.is_multiple_of(CHECKPOINT_TICKS) && replay.hashes.checkpoint(hashed).is_none() => {
            replay.hashes.push_checkpoint(hashed, u64::from_le_bytes(steps.raw()?));
        }
        SAVE if replay.saves.len() < MAX_NAMES => replay.saves.extend([Reader(steps.sized()?).save()?]),
        RELOAD => replay.reload = Some((steps.number()?, steps.text()?)),
        CUT => replay.truncate(steps.number()?),
        UNHASH => replay.hashes.truncate(steps.number()?),
        RESTART => {
            *replay = Replay::decode_sealed(steps.sized()?).ok()?.without_hashes();
            row.clear();
        }
        _ => return None,
    }
    Some(())
}
