//! A run of a game, as a backend drives it.

use std::cell::Cell;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::time::Duration;

use super::host::{Host, LogLevel};
use super::journals::JournalFile;
use super::live_coding::LiveCoding;
use super::options::Options;
use super::outputs::Outputs;
use super::pacing::{Pacing, is_software_gl};
use super::window_settings::WindowSettings;
use super::{opening, supervisor};
use crate::audio::AudioStream;
use crate::cpu::CpuRenderer;
use crate::diagnostics::Diagnostics;
use crate::engine::Engine;
use crate::engine::window_event::WindowEvent;
use crate::error::Result;
use crate::frame::Renderer;
use crate::image::Image;
use crate::input::claims::Claims;
use crate::inspect::run::Source;
use crate::replay::Replay;
use crate::scene::window::WindowCommand;
use crate::view::scaling::Scaling;

const RELOAD_INTERVAL: Duration = Duration::from_millis(250);
/// How long a headless run waits for the other machines of a match before it looks again.
const STALL_REST: Duration = Duration::from_millis(1);

/// A started game and its command line: all that a [`Backend`](super::Backend) deals with.
///
/// A backend opens a window, passes on its [`event`](Self::event)s, and calls [`rest`](Self::rest) and
/// [`frame`](Self::frame) in turn until that returns false.
pub struct Session {
    engine: Engine,
    options: Options,
    host: &'static dyn Host,
    outputs: Outputs,
    pacing: Pacing,
    journal: Option<JournalFile>,
    live_coding: Option<LiveCoding>,
    #[cfg(not(target_arch = "wasm32"))]
    interrupt: Option<super::interrupt::Interrupt>,
    has_window: bool,
    /// Whether the last try to open an audio device failed.
    is_silent: bool,
    last_frame: Option<Duration>,
    next_reload: Duration,
    ended: bool,
}

impl Session {
    pub(super) fn new(
        engine: Engine,
        options: Options,
        host: &'static dyn Host,
        status: Rc<Cell<u8>>,
        live_coding: Option<LiveCoding>,
        has_window: bool,
    ) -> Self {
        let tick_rate = engine.config().tick_rate;
        Self {
            pacing: Pacing::new(tick_rate, options.vsync),
            outputs: Outputs::new(host, status, &options, tick_rate),
            engine,
            options,
            host,
            journal: None,
            live_coding,
            #[cfg(not(target_arch = "wasm32"))]
            interrupt: None,
            has_window,
            is_silent: false,
            last_frame: None,
            next_reload: Duration::ZERO,
            ended: false,
        }
    }

    /// Runs the first scene's `init`, and the ticks that are to be skipped. Returns whether the run goes on.
    pub(super) fn start(&mut self, seed: u64) -> bool {
        let place = self.live_coding.as_ref().map(|live_coding| live_coding.place.clone()).unwrap_or_default();
        self.options.size = place.size.or(self.options.size);
        let engine = &mut self.engine;
        if let Some(size) = place.size {
            engine.display_mut().resize(size);
        }
        engine.display_mut().position = place.position;
        engine.debugger_mut().stays = self.options.pause_at.is_some();
        engine.prepare_recording(seed, self.options.record.is_some() || self.has_window);
        if (self.has_window && engine.config().overlay) || engine.timeline().source() == Source::Log {
            engine.keep_keyframes(None);
        }
        self.journal = self.open_journal().unwrap_or_else(|error| {
            log::warn!("this run has no journal: {error}");
            None
        });
        if let Some(journal) = &self.journal {
            supervisor::tell(supervisor::JOURNAL, &journal.path.to_string_lossy());
        }
        let pause_at = self.options.pause_at;
        if pause_at.is_some() {
            self.engine.open_debugger();
        }
        let is_resumed = self.engine.timeline().source() == Source::Log;
        // Code that has changed may fail on the way, which the debugger should show.
        self.engine.debugger_mut().stays |= is_resumed && self.engine.config().overlay;
        let started = self.guarded(|session| {
            session.engine.start(seed)?;
            opening::fast_forward(&mut session.engine, pause_at, &place)
        });
        self.engine.debugger_mut().stays = pause_at.is_some();
        if !started && self.engine.ticks() > 0 {
            self.end(&mut CpuRenderer::new(), false);
        }
        started
    }

    fn open_journal(&mut self) -> Result<Option<JournalFile>> {
        let Self { engine, options, host, live_coding, .. } = self;
        let is_played = self.has_window && engine.timeline().source() != Source::Replay;
        match (live_coding, &options.record) {
            _ if !host.keeps_journals() => Ok(None),
            (Some(live_coding), _) => JournalFile::at(live_coding.journal(), engine).map(Some),
            (_, Some(recording)) => JournalFile::beside(recording, engine, *host),
            _ if is_played && engine.config().journal => JournalFile::in_data_folder(engine, *host).map(Some),
            _ => Ok(None),
        }
    }

    /// How to open the window, with what the first scene's `init` asked for.
    pub fn window_settings(&self) -> WindowSettings {
        let Options { size, fullscreen, vsync, .. } = self.options;
        let title = self.engine.config().title.clone();
        let mut settings = WindowSettings {
            title,
            size: self.engine.display().window,
            exact: size.is_some(),
            keeps_shape: matches!(self.engine.config().scaling, Scaling::Fit | Scaling::PixelPerfect),
            position: self.engine.display().position,
            fullscreen,
            vsync,
            icon: None,
        };
        for command in &self.engine.simulation().global().window.commands {
            match command {
                WindowCommand::Title(title) => settings.title.clone_from(title),
                WindowCommand::Icon(icon) => settings.icon = Some(Image::clone(icon)),
                WindowCommand::Fullscreen(wanted) => settings.fullscreen |= wanted,
                WindowCommand::Cursor(_) | WindowCommand::TextInput(_) | WindowCommand::Rumble { .. } => {}
            }
        }
        settings
    }

    /// What the game has asked of its window since the last call.
    pub fn window_commands(&mut self) -> Vec<WindowCommand> {
        let mut commands = self.engine.take_window_commands();
        // The command line wins over what the game starts with.
        let overruled = std::mem::take(&mut self.options.fullscreen);
        commands.retain(|command| !(overruled && *command == WindowCommand::Fullscreen(false)));
        commands
    }

    /// Passes on an event. Start with the window's real size.
    pub fn event(&mut self, event: impl Into<WindowEvent>) {
        self.engine.event(event);
    }

    /// From here on, Ctrl-C or a request to terminate asks the game to close. A second one before the next frame ends
    /// the process, which is the way out of a game that hangs.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn watch_signals(&mut self) {
        if self.interrupt.is_none() {
            let interrupt = self.interrupt.insert(super::interrupt::Interrupt::watch());
            if supervisor::is_watched() {
                interrupt.watch_input();
            }
        }
    }

    /// What the game and the debugger are using, of the inputs that a browser has its own use for.
    pub fn claims(&self) -> Claims {
        self.engine.claims()
    }

    /// Makes the next frame hold everything that it needs. Call it when the renderer is a new one, as after a lost
    /// GL context.
    pub fn reset_renderer(&mut self) {
        self.engine.reset_renderer();
    }

    /// Opens the audio device with `open`, which is given a function from the device's sample rate to
    /// the game's sound. If that fails, the game goes on in silence with one warning. Keep what is
    /// returned for as long as it should play.
    ///
    /// It can be called again, as a [`Speaker`](crate::backend::Speaker) does. The music and the loops then start anew.
    pub fn open_audio<Device>(
        &mut self,
        open: impl FnOnce(&mut dyn FnMut(u32) -> AudioStream) -> Result<Device>,
    ) -> Option<Device> {
        let device = open(&mut |sample_rate| self.engine.connect_audio(sample_rate));
        let was_silent = std::mem::replace(&mut self.is_silent, device.is_err());
        if let Err(error) = &device {
            self.engine.disconnect_audio();
            if !was_silent {
                log::warn!("the game is silent: cannot open an audio device: {error}");
            }
        }
        device.ok()
    }

    /// Where to report what the backend has to skip.
    pub fn diagnostics(&self) -> &Diagnostics {
        self.engine.diagnostics()
    }

    /// How long to sleep before the next frame. `now` is the time since any fixed moment.
    pub fn rest(&mut self, now: Duration) -> Duration {
        if self.options.unpaced { Duration::ZERO } else { self.pacing.rest(now, self.engine.display().minimized) }
    }

    /// Runs the ticks that are due at `now`, and draws. Show the picture afterwards.
    ///
    /// Returns false when the run is over, and its files are written. An error or a panic in the game
    /// is reported here, and ends the run too.
    pub fn frame(&mut self, now: Duration, renderer: &mut dyn Renderer) -> bool {
        let elapsed = now.saturating_sub(self.last_frame.replace(now).unwrap_or(now));
        #[cfg(not(target_arch = "wasm32"))]
        if self.interrupt.as_ref().is_some_and(|interrupt| interrupt.take()) {
            self.event(crate::input::event::Event::CloseRequested);
        }
        if self.outputs.frames() == 0 {
            let name = renderer.name();
            self.pacing.note_renderer(&name);
            self.engine.display_mut().is_software_gl = is_software_gl(&name);
        }
        if self.engine.config().hot_reload && self.engine.timeline().source() == Source::Live && now >= self.next_reload
        {
            self.next_reload = now + RELOAD_INTERVAL;
            self.engine.reload_assets();
        }
        let frames = self.outputs.frames();
        let goes_on = self.step(renderer, |session, renderer| {
            if !session.options.unpaced {
                session.engine.advance(elapsed)?;
            } else if !session.engine.run_debugger(elapsed)? {
                session.engine.play_tick()?;
            }
            session.serve_tools();
            if session.engine.display().minimized && session.engine.is_running() {
                Ok(())
            } else {
                session.draw(renderer)
            }
        });
        // The debugger has caught a failure, and the backend must not show a stale picture.
        let is_undrawn = goes_on && self.outputs.frames() == frames && !self.engine.display().minimized;
        if is_undrawn { self.step(renderer, Self::draw) } else { goes_on }
    }

    fn serve_tools(&mut self) {
        if std::mem::take(&mut self.engine.debugger_mut().time_controls.wants_replay) {
            let saved = self.outputs.save_replay(&format!("tick-{}", self.engine.ticks()), &self.engine);
            let note = saved.unwrap_or_else(|error| error.to_string());
            self.host.log(LogLevel::Note, &note);
            self.engine.debugger_mut().time_controls.note = note;
        }
        if let Some(Err(error)) = self.live_coding.as_mut().map(|live_coding| live_coding.note_place(&self.engine)) {
            self.engine.diagnostics().report(error.context("the next build will not come back to this place"));
        }
    }

    /// Runs to the end, and draws only the frames that must be written.
    pub(super) fn run_headless(mut self, renderer: &mut dyn Renderer) {
        while self.step(renderer, |session, renderer| {
            session.engine.tick()?;
            if session.engine.online().is_stalled {
                std::thread::sleep(STALL_REST);
            }
            let last = !session.engine.is_running();
            let Options { screenshot, stats, replay, .. } = &session.options;
            let captured = session.outputs.captures(session.engine.ticks());
            if captured || (last && (screenshot.is_some() || *stats)) {
                session.draw(renderer)?;
            } else if last && replay.is_some() {
                // The recorded run may have crashed in building this frame.
                session.engine.frame()?;
            }
            Ok(())
        }) {}
    }

    fn step(&mut self, renderer: &mut dyn Renderer, body: impl FnOnce(&mut Self, &mut dyn Renderer) -> Result) -> bool {
        if self.ended {
            return false;
        }
        let worked = self.guarded(|session| body(session, renderer));
        self.ended = !worked || !self.engine.is_running();
        if self.ended {
            self.end(renderer, worked);
        }
        !self.ended
    }

    fn end(&mut self, renderer: &mut dyn Renderer, drawn: bool) {
        // A replay that diverges leaves a state worth looking at.
        let shows_divergence = self.engine.timeline().has_diverged() && self.options.screenshot.is_some();
        let drawn = drawn || (shows_divergence && self.draw(renderer).is_ok());
        let is_recorded =
            self.options.record.as_ref().is_none_or(|path| self.outputs.write_recording(path, &self.recording()));
        self.outputs.finish(&self.options, &self.engine, renderer, drawn);
        self.has_window = false;
        if !self.outputs.is_unreadable {
            self.guarded(|session| session.engine.finish());
        }
        match self.journal.take() {
            Some(journal) if is_recorded && self.live_coding.is_none() => journal.remove(),
            Some(journal) if !is_recorded => {
                self.host.log(LogLevel::Note, &format!("the run is in {}", journal.path.display()));
            }
            _ => {}
        }
    }

    fn draw(&mut self, renderer: &mut dyn Renderer) -> Result {
        let frame = self.engine.frame()?;
        frame.check_contract(renderer);
        renderer.render(frame);
        let draw_calls = frame.draw_calls();
        self.outputs.add_frame(&self.engine, renderer, draw_calls)
    }

    /// Runs the game's code. If it fails, says so and writes the replay of the crash. Returns whether the run goes
    /// on, which after a failure it does only in the debugger.
    fn guarded(&mut self, body: impl FnOnce(&mut Self) -> Result) -> bool {
        let (why, panicked) = match catch_unwind(AssertUnwindSafe(|| body(self))) {
            Ok(Ok(())) => return true,
            Ok(Err(error)) => {
                self.outputs.fail(&error);
                (error.to_string(), false)
            }
            Err(payload) => {
                self.outputs.fail_by_panic();
                let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
                (format!("tick {} panics: {}", self.engine.ticks(), message.unwrap_or("see the log")), true)
            }
        };
        let engine = &self.engine;
        let has_diverged = engine.timeline().has_diverged();
        let is_watched = self.has_window && (engine.debugger().is_open() || engine.debugger().stays);
        // Someone who has the debugger open wants to look at the tick before. A match cannot wait for that.
        if is_watched && !engine.online().is_in_match() && (has_diverged || engine.simulation().has_failed()) {
            self.save_crash();
            if matches!(catch_unwind(AssertUnwindSafe(|| self.engine.hold(&why))), Ok(Ok(()))) {
                return true;
            }
        }
        // A replay that diverges is its own record, so it needs no new one.
        if panicked {
            self.report_panic();
        } else if let Some(path) = self.options.replay.as_ref().filter(|_| has_diverged) {
            let advice = format!("open it there with --replay {path} --pause-at {}", self.engine.ticks());
            self.host.log(LogLevel::Note, &advice);
        } else {
            self.save_crash();
        }
        false
    }

    /// The run so far, as `--record` would write it if the run ended now. After an online match, it is that match.
    pub fn recording(&self) -> Replay {
        let online = self.engine.online();
        if let Some(last_match) = online.last_match.as_ref().filter(|_| !online.is_in_match()) {
            return last_match.clone();
        }
        let (timeline, simulation) = (self.engine.timeline(), self.engine.simulation());
        // Looking back at a tick does not undo those that followed it.
        let looks_back = timeline.source() == Source::Log && self.has_window;
        if looks_back { timeline.whole_recording(simulation) } else { timeline.recording(simulation) }
    }

    /// Writes the replay of a run that has panicked. [`frame`](Self::frame) does so itself, except where
    /// panics do not unwind, as on the web.
    pub fn report_panic(&mut self) {
        self.engine.abandon();
        self.outputs.is_unreadable = true;
        self.outputs.fail_by_panic();
        self.save_crash();
    }

    fn save_crash(&mut self) {
        // An error before the first tick needs no replay to be seen again.
        if self.engine.timeline().source() == Source::Live && (self.engine.ticks() > 0 || self.outputs.is_unreadable) {
            match self.outputs.save_replay("crash", &self.engine) {
                Ok(advice) => self.host.log(LogLevel::Note, &advice),
                Err(error) => {
                    self.host.log(LogLevel::Error, &error.to_string());
                    // It is now the only record of the crash, so it must not be removed.
                    self.journal = None;
                }
            }
        }
    }
}

/// A run that never had a frame, as when there is no display, has not crashed.
impl Drop for Session {
    fn drop(&mut self) {
        if let Some(journal) = self.journal.take().filter(|_| self.outputs.frames() == 0 && self.live_coding.is_none())
        {
            journal.remove();
        }
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("engine", &self.engine).field("options", &self.options).finish()
    }
}
