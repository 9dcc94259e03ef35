//! The game's side of `cargo phosphor2d dev`, which kills it and starts a new build. The new one finds the old one's
//! journal in a folder, and a note of where it was.

use std::fmt::Write;
use std::path::PathBuf;

use glam::{IVec2, UVec2, ivec2, uvec2};

use super::host::Host;
use crate::engine::Engine;
use crate::error::Result;
use crate::inspect::run::Source;

const FOLDER_VARIABLE: &str = "PHOSPHOR2D_DEV";

/// Where a run was, in time and on the desktop.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct ResumePoint {
    pub size: Option<UVec2>,
    pub position: Option<IVec2>,
    /// If that was not the last tick of its journal.
    pub tick: Option<u64>,
    pub looped: Option<(u64, u64)>,
    /// Whether the debugger was paused, and its speed, if it was open.
    pub debugger: Option<(bool, i32)>,
}

impl ResumePoint {
    fn of(engine: &Engine) -> Self {
        let time_controls = &engine.debugger().time_controls;
        let looped = time_controls.looped();
        let is_elsewhere = time_controls.paused || engine.timeline().source() != Source::Live;
        // A game that the debugger holds before a failure should get past it once that is mended.
        let is_held = time_controls.has_failed && engine.ticks() + 1 == engine.timeline().reached();
        Self {
            size: Some(engine.display().window).filter(|size| size.min_element() > 0),
            position: engine.display().position,
            tick: match looped {
                Some((start, _)) if !time_controls.paused || is_held => Some(start),
                _ => Some(engine.ticks()).filter(|&tick| is_elsewhere && !is_held && tick < engine.timeline().end()),
            },
            looped,
            debugger: engine.debugger().is_open().then_some((time_controls.paused, time_controls.speed_power)),
        }
    }

    /// A line for each part that it has: a word, and numbers.
    fn to_text(&self) -> String {
        let lines: [(&str, Option<[i64; 2]>); 5] = [
            ("size", self.size.map(|size| size.to_array().map(i64::from))),
            ("position", self.position.map(|position| position.to_array().map(i64::from))),
            ("tick", self.tick.map(|tick| [tick as i64, 0])),
            ("loop", self.looped.map(|(start, end)| [start as i64, end as i64])),
            ("debugger", self.debugger.map(|(paused, speed)| [paused.into(), speed.into()])),
        ];
        let mut text = String::new();
        for (word, [first, second]) in lines.into_iter().filter_map(|(word, numbers)| Some((word, numbers?))) {
            let _ = writeln!(text, "{word} {first} {second}");
        }
        text
    }

    fn from_text(text: &str) -> Self {
        let numbers = |word: &str| -> Option<(i64, i64)> {
            let (first, second) = text.lines().find_map(|line| line.strip_prefix(word))?.trim().split_once(' ')?;
            Some((first.parse().ok()?, second.parse().ok()?))
        };
        Self {
            size: numbers("size").map(|(width, height)| uvec2(width as u32, height as u32)),
            position: numbers("position").map(|(x, y)| ivec2(x as i32, y as i32)),
            tick: numbers("tick").map(|(tick, _)| tick as u64),
            looped: numbers("loop").map(|(start, end)| (start as u64, end as u64)),
            debugger: numbers("debugger").map(|(paused, speed)| (paused != 0, speed as i32)),
        }
    }
}

pub(super) struct LiveCoding {
    folder: PathBuf,
    /// As it was last written, at first by the run before.
    pub place: ResumePoint,
}

impl LiveCoding {
    pub fn find(host: &dyn Host) -> Option<Self> {
        let folder: PathBuf = std::env::var_os(FOLDER_VARIABLE).filter(|_| host.keeps_journals())?.into();
        let place = ResumePoint::from_text(&std::fs::read_to_string(folder.join("place.txt")).unwrap_or_default());
        Some(Self { folder, place })
    }

    pub fn journal(&self) -> PathBuf {
        self.folder.join("run.part")
    }

    pub fn note_place(&mut self, engine: &Engine) -> Result {
        let place = ResumePoint::of(engine);
        if place != self.place {
            // It need not survive a power cut, so it does not wait for the disk.
            let draft = self.folder.join("place.tmp");
            std::fs::write(&draft, place.to_text())?;
            std::fs::rename(draft, self.folder.join("place.txt"))?;
            self.place = place;
        }
        Ok(())
    }
}
