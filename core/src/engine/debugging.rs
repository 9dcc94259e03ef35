//! Carrying out what the debugger asks for.

use std::time::Duration;

use glam::Vec2;

use super::Engine;
use super::task::{Scan, Task};
use crate::error::Result;
use crate::input::event::Event;
use crate::inspect::debugger::{Debugger, Panels};
use crate::inspect::run::{Command, Run, Source};
use crate::scene::timings::Clock;

const REWINDS_PER_SECOND: u64 = 4;
/// Playing on from where F5 has gone forgets what came after, so it goes no further back than thirty seconds.
const MAX_REWINDS: u64 = 119;
/// How long a seek or a search may hold up one frame.
const WORK_PER_FRAME: Duration = Duration::from_millis(40);
/// A tick that is never reached, for ticks that nobody will look at.
const NO_FOCUS: u64 = u64::MAX;

/// For the launcher.
impl Engine {
    pub(crate) fn set_clock(&mut self, clock: Clock) {
        self.clock = Some(clock);
    }

    pub(crate) fn debugger(&self) -> &Debugger {
        &self.debugger
    }

    pub(crate) fn debugger_mut(&mut self) -> &mut Debugger {
        &mut self.debugger
    }

    /// Opens the debugger, even in a game that has turned F3 off.
    pub(crate) fn open_debugger(&mut self) {
        self.config.overlay = true;
        self.debugger.open();
        self.serve_debugger();
    }

    /// Keeps them `near` ticks apart, or only a few.
    pub(crate) fn keep_keyframes(&mut self, near: Option<u64>) {
        self.timeline.keep_keyframes(&mut self.simulation, self.config.history_bytes, near);
    }

    /// Pauses in the debugger where a replay has diverged, or before the tick that has failed.
    ///
    /// # Errors
    /// If that tick cannot be reached, or the run has stopped for another reason.
    pub(crate) fn hold(&mut self, why: &str) -> Result {
        self.task = None;
        self.debugger.time_controls.commands.clear();
        self.debugger.time_controls.paused = true;
        why.clone_into(&mut self.debugger.time_controls.note);
        self.timeline.forgive();
        self.open_debugger();
        if self.simulation.has_failed() {
            self.debugger.time_controls.has_failed = true;
            return self.seek(self.ticks().saturating_sub(1));
        }
        self.arrive();
        Ok(())
    }

    /// Lets the debugger act on its input. Returns whether it holds time still.
    pub(crate) fn run_debugger(&mut self, elapsed: Duration) -> Result<bool> {
        if let Some(panels) = self.debugger.panels_mut() {
            panels.note_frame(elapsed);
        }
        let deadline = self.clock.as_ref().map(|clock| clock() + WORK_PER_FRAME);
        loop {
            let has_more = self.with_run(Debugger::update);
            if let Err(refusal) = self.refuse_in_match() {
                self.debugger.time_controls.keep_playing(&refusal);
            }
            self.work(deadline)?;
            if !has_more {
                break;
            }
        }
        let is_still = self.debugger.time_controls.paused || self.task.is_some();
        if is_still {
            self.alpha = 1.0;
        }
        Ok(is_still)
    }

    /// Runs a tick in real time, unless the debugger's loop or the log ends here. Returns whether more may follow.
    pub(crate) fn play_tick(&mut self) -> Result<bool> {
        if let Some((start, _)) = self.debugger.time_controls.looped().filter(|&(_, end)| self.ticks() >= end) {
            self.seek(start.max(self.timeline.first_tick(self.ticks())).min(self.timeline.end()))?;
            // So that a file which is being tuned shows in the next round.
            if self.config.hot_reload && self.timeline.source() == Source::Log {
                self.reload_assets();
            }
            return Ok(false);
        }
        self.tick()?;
        let is_over =
            self.timeline.source() != Source::Live && (self.ticks() == self.timeline.end() || !self.can_tick());
        let loops = self.debugger.time_controls.looped().is_some_and(|(_, end)| end <= self.ticks());
        if is_over && !loops && (self.debugger.is_open() || self.debugger.stays) {
            self.open_debugger();
            self.debugger.time_controls.paused = true;
            return Ok(false);
        }
        Ok(true)
    }
}

impl Engine {
    /// Returns whether it was the debugger's alone.
    pub(super) fn offer_to_debugger(&mut self, input: Event) -> bool {
        let was_open = self.debugger.is_open();
        let is_taken = self.with_run(|debugger, run| debugger.take_event(input, run));
        if self.debugger.is_open() != was_open {
            self.serve_debugger();
        }
        is_taken
    }

    /// Makes the debugger ready to be drawn, and gives the window's size in its units.
    pub(super) fn prepare_debugger(&mut self) -> Result<Vec2> {
        let needs_commands = self.debugger.panels().is_some_and(Panels::shows_bounds);
        let commands = if needs_commands { self.draw_commands()? } else { Vec::new() };
        let alpha = self.alpha;
        Ok(self.with_run(|debugger, run| {
            debugger.prepare(run, alpha, &commands);
            run.size()
        }))
    }

    pub(super) fn rewind_ticks(&self) -> u64 {
        (u64::from(self.config.tick_rate) / REWINDS_PER_SECOND).max(1)
    }

    /// Starts or stops what is done only for an open debugger.
    fn serve_debugger(&mut self) {
        let is_open = self.debugger.is_open();
        self.keep_keyframes(is_open.then(|| self.rewind_ticks()));
        let debug = &mut self.simulation.services_mut().debug;
        debug.keeps_shapes = is_open;
        debug.timings.clock = self.clock.clone().filter(|_| is_open);
    }

    fn with_run<R>(&mut self, body: impl FnOnce(&mut Debugger, &Run) -> R) -> R {
        let (display, tick) = (&self.presenter.display, self.simulation.global().tick);
        let is_open = self.debugger.is_open();
        let run = Run {
            simulation: &self.simulation,
            source: self.timeline.source(),
            first: self.timeline.first_tick(tick),
            end: self.timeline.end(),
            is_busy: self.task.is_some(),
            is_searching: matches!(self.task, Some(Task::Scan(_))),
            keyframe_bytes: if is_open { self.timeline.keyframe_bytes() } else { 0 },
            dropped: self.accumulator.dropped(),
            link_rows: if is_open { self.link_rows() } else { Vec::new() },
            draw_calls: self.presenter.draw_calls(),
            placement: display.placement(self.simulation.global().screen),
            window: display.window,
        };
        body(&mut self.debugger, &run)
    }

    /// Goes on with the commands until all are done, or the clock reaches `deadline`.
    fn work(&mut self, deadline: Option<Duration>) -> Result {
        loop {
            let is_idle = self.task.is_none();
            let takes_its_place = |command: &mut Command| matches!(command, Command::Seek(_) | Command::Return);
            if let Some(command) =
                self.debugger.time_controls.commands.pop_front_if(|next| is_idle || takes_its_place(next))
            {
                self.begin(command)?;
            }
            self.task = match self.task.take() {
                Some(Task::Seek { target, takes_over }) => self.seek_on(target, takes_over)?,
                Some(Task::Scan(scan)) => self.scan_on(scan)?,
                None if self.debugger.time_controls.commands.is_empty() => return Ok(()),
                None => continue,
            };
            if self.clock.as_ref().zip(deadline).is_some_and(|(clock, deadline)| clock() >= deadline) {
                return Ok(());
            }
        }
    }

    fn begin(&mut self, command: Command) -> Result {
        let (tick, end) = (self.ticks(), self.timeline.end());
        let is_live = self.timeline.source() == Source::Live;
        self.task = match command {
            Command::Seek(target) => self.head_for(target, false)?,
            Command::Jump(ticks) => self.head_for(tick.saturating_add_signed(ticks), false)?,
            Command::Mark(index) => {
                let mark = &mut self.debugger.time_controls.marks[index];
                *mark = mark.xor(Some(tick));
                None
            }
            Command::Refresh => self.head_for(tick, is_live)?,
            Command::Rewind => {
                let stride = self.rewind_ticks();
                let furthest = if is_live { (end / stride).saturating_sub(MAX_REWINDS) } else { 0 };
                self.head_for(((tick.saturating_sub(1) / stride).max(furthest) * stride).min(tick), is_live)?
            }
            Command::Return if self.timeline.source() == Source::Log => self.head_for(end, true)?,
            Command::Return => None,
            Command::Step => self.tick().map(|()| None)?,
            Command::TakeOver => {
                self.take_over();
                None
            }
            Command::Search(search) => self.next_stretch(Scan::new(search, tick))?,
        };
        Ok(())
    }

    fn head_for(&mut self, target: u64, takes_over: bool) -> Result<Option<Task>> {
        let target = target.clamp(self.timeline.first_tick(self.ticks()), self.timeline.end());
        self.timeline.head_for(&mut self.simulation, target, false)?;
        Ok(Some(Task::Seek { target, takes_over }))
    }

    fn seek_on(&mut self, target: u64, takes_over: bool) -> Result<Option<Task>> {
        if self.seek_step(target)? {
            return Ok(Some(Task::Seek { target, takes_over }));
        }
        self.arrive();
        if takes_over {
            self.take_over();
        }
        Ok(None)
    }

    fn scan_on(&mut self, mut scan: Scan) -> Result<Option<Task>> {
        let goes_on = self.ticks() < scan.stretch.1 && (scan.search.backwards || scan.found.is_none());
        if goes_on && self.seek_step(NO_FOCUS)? {
            scan.look_at(self.simulation.state());
            return Ok(Some(Task::Scan(scan)));
        }
        match scan.found {
            Some(tick) => self.head_for(tick, false),
            None if scan.search.backwards => self.next_stretch(scan),
            None => self.give_up(&scan),
        }
    }

    fn next_stretch(&mut self, mut scan: Scan) -> Result<Option<Task>> {
        let (from, end) = (scan.stretch.0, self.timeline.end());
        let keyframe = self.timeline.keyframe_for(from).map(|copy| copy.tick()).filter(|_| from <= end);
        scan.stretch = match keyframe {
            Some(start) if scan.search.backwards && start < from => (start, from),
            Some(_) if !scan.search.backwards => (from, end),
            _ => return self.give_up(&scan),
        };
        self.timeline.head_for(&mut self.simulation, from, scan.search.backwards)?;
        scan.look_at(self.simulation.state());
        Ok(Some(Task::Scan(scan)))
    }

    fn give_up(&mut self, scan: &Scan) -> Result<Option<Task>> {
        scan.search.words_for_no_result().clone_into(&mut self.debugger.time_controls.note);
        self.head_for(scan.home, false)
    }
}
