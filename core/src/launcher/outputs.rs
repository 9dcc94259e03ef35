//! What a run leaves behind: its exit status, the files that the command line asks for, and the replay of a crash.

use std::cell::Cell;
use std::rc::Rc;

use super::capture::Capture;
use super::host::{Host, LogLevel};
use super::options::Options;
use super::stats;
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::frame::Renderer;
use crate::inspect::dump::Dump;
use crate::replay::Replay;

/// The status of a Rust program that panics.
const PANIC_STATUS: u8 = 101;

pub(super) struct Outputs {
    host: &'static dyn Host,
    /// The exit status, which the launcher reads when the backend has let go of the session.
    status: Rc<Cell<u8>>,
    capture: Option<Capture>,
    frames: u64,
    draw_calls: usize,
    /// Whether a panic has left the game in no state to be read.
    pub is_unreadable: bool,
}

impl Outputs {
    pub fn new(host: &'static dyn Host, status: Rc<Cell<u8>>, options: &Options, tick_rate: u32) -> Self {
        let capture = options.capture.as_ref().map(|_| Capture::new(tick_rate, options.capture_from));
        Self { host, status, capture, frames: 0, draw_calls: 0, is_unreadable: false }
    }

    pub fn frames(&self) -> u64 {
        self.frames
    }

    pub fn captures(&self, tick: u64) -> bool {
        self.capture.as_ref().is_some_and(|capture| capture.wants(tick))
    }

    /// Counts the frame that `renderer` has just drawn, and captures it if that is wanted.
    pub fn add_frame(&mut self, engine: &Engine, renderer: &mut dyn Renderer, draw_calls: usize) -> Result {
        self.frames += 1;
        self.draw_calls = draw_calls;
        let (tick, size) = (engine.ticks(), engine.display().window);
        match &mut self.capture {
            Some(capture) if capture.wants(tick) && size.min_element() > 0 => {
                capture.add(tick, &renderer.read_pixels(size))
            }
            _ => Ok(()),
        }
    }

    pub fn fail(&self, error: &Error) {
        self.host.log(LogLevel::Error, &error.to_string());
        self.status.set(self.status.get().max(error.exit_status()));
    }

    pub fn fail_by_panic(&self) {
        self.status.set(PANIC_STATUS);
    }

    /// Writes the run up to this tick, and gives the words that tell where it is.
    pub fn save_replay(&self, kind: &str, engine: &Engine) -> Result<String> {
        let path = self.host.crash_path(&format!("phosphor2d-{kind}-{:08x}.replay", self.host.random_seed()));
        self.host.write_file(&path, &engine.timeline().recording(engine.simulation()).encode())?;
        let mut advice = format!("the run so far is saved; see it again with --replay {path}");
        // Each machine's replay plays as it went there, so only their states show how they differ.
        if engine.online().is_in_match() && !self.is_unreadable {
            let dump = format!("{path}.dump");
            self.host.write_file(&dump, Dump::of(engine.simulation()).to_string().as_bytes())?;
            advice += &format!("\nits last state is in {dump}, to compare with the other players'");
        }
        Ok(advice)
    }

    /// Returns whether it is safe.
    pub fn write_recording(&self, path: &str, recording: &Replay) -> bool {
        self.write(path, Ok(recording.encode()))
    }

    /// Writes all else that `options` ask for. `is_drawn` says whether `renderer` shows the last tick.
    pub fn finish(&mut self, options: &Options, engine: &Engine, renderer: &mut dyn Renderer, is_drawn: bool) {
        if let Some(path) = options.dump.as_ref().filter(|_| !self.is_unreadable) {
            self.write(path, Ok(Dump::of(engine.simulation()).to_string().into_bytes()));
        }
        if let Some(path) = options.screenshot.as_ref().filter(|_| is_drawn) {
            self.write(path, renderer.read_pixels(engine.display().window).encode_png());
        }
        if let Some((path, capture)) = options.capture.as_ref().zip(self.capture.take()) {
            self.write(path, capture.finish());
        }
        if options.stats && !self.is_unreadable {
            self.host.print(&stats::line(engine, &renderer.name(), self.frames, self.draw_calls));
        }
    }

    fn write(&self, path: &str, bytes: Result<Vec<u8>>) -> bool {
        let bytes = bytes.map_err(|error| error.context(format!("cannot write {path}")));
        bytes.and_then(|bytes| self.host.write_file(path, &bytes)).inspect_err(|error| self.fail(error)).is_ok()
    }
}
