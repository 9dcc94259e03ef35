//! A run of a game, as a backend drives it.

use std::cell::Cell;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::time::Duration;

use super::capture::Capture;
use super::host::{Host, LogLevel};
use super::journals::JournalFile;
use super::live_coding::LiveCoding;
use super::options::Options;
use super::pacing::{Pacing, is_software_gl};
use super::window_settings::WindowSettings;
use super::{opening, stats, supervisor};
use crate::audio::AudioStream;
use crate::cpu::CpuRenderer;
use crate::diagnostics::Diagnostics;
use crate::engine::Engine;
use crate::engine::window_event::WindowEvent;
use crate::error::{Error, Result};
use crate::frame::Renderer;
use crate::image::Image;
use crate::input::claims::Claims;
use crate::inspect::dump::Dump;
use crate::inspect::run::Source;
use crate::replay::Replay;
use crate::scene::window::WindowCommand;
use crate::view::scaling::Scaling;

const RELOAD_INTERVAL: Duration = Duration::from_millis(250);
/// How long a headless run waits for the other machines of a match before it looks again.
const STALL_REST: Duration = Duration::from_millis(1);
/// The status of a Rust program that panics.
const PANIC_STATUS: u8 = 101;

/// A started game and its command line: all that a [`Backend`](super::Backend) deals with.
///
/// A backend opens a window, passes on its [`event`](Self::event)s, and calls [`rest`](Self::rest) and
/// [`frame`](Self::frame) in turn until that returns false.
pub struct Session {
    engine: Engine,
    options: Options,
    host: &'static dyn Host,
    /// The exit status, which the launcher reads when the backend has let go of the session.
    status: Rc<Cell<u8>>,
    pacing: Pacing,
    capture: Option<Capture>,
    journal: Option<JournalFile>,
    live_coding: Option<LiveCoding>,
    #[cfg(not(target_arch = "wasm32"))]
    interrupt: Option<super::interrupt::Interrupt>,
    has_window: bool,
    /// Whether the last try to open an audio device failed.
    is_silent: bool,
    /// Whether a panic has left the game in no state to be read.
    panicked: bool,
    last_frame: Option<Duration>,
    next_reload: Duration,
    frames: u64,
    draw_calls: usize,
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
            capture: options.capture.as_ref().map(|_| Capture::new(tick_rate, options.capture_from)),
            engine,
            options,
            host,
            status,
            journal: None,
            live_coding,
            #[cfg(not(target_arch = "wasm32"))]
            interrupt: None,
            has_window,
            is_silent: false,
            panicked: false,
            last_frame: None,
            next_reload: Duration::ZERO,
            frames: 0,
            draw_calls: 0,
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
        engine.timeline_mut().set_seed(seed);
        if self.options.record.is_some() || self.has_window {
            engine.timeline_mut().keep_rows();
        }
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
            self.engine.sound_mut().disconnect();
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
        if self.frames == 0 {
            let name = renderer.name();
            self.pacing.note_renderer(&name);
            self.engine.display_mut().is_software_gl = is_software_gl(&name);
        }
        if self.engine.config().hot_reload && self.engine.timeline().source() == Source::Live && now >= self.next_reload
        {
            self.next_reload = now + RELOAD_INTERVAL;
            self.engine.reload_assets();
        }
        let frames = self.frames;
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
        let is_undrawn = goes_on && self.frames == frames && !self.engine.display().minimized;
        if is_undrawn { self.step(renderer, Self::draw) } else { goes_on }
    }

    fn serve_tools(&mut self) {
        if std::mem::take(&mut self.engine.debugger_mut().time_controls.wants_replay) {
            let replay = self.engine.timeline().recording(self.engine.simulation());
            let saved = self.save_replay(&format!("tick-{}", replay.ticks), &replay);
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
            let captured = session.capture.as_ref().is_some_and(|capture| capture.wants(session.engine.ticks()));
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
        let is_recorded = self.write_outputs(renderer, drawn);
        self.has_window = false;
        if !self.panicked {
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
        self.frames += 1;
        self.draw_calls = frame.draw_calls();
        let tick = self.engine.ticks();
        let size = self.engine.display().window;
        match &mut self.capture {
            Some(capture) if capture.wants(tick) && size.min_element() > 0 => {
                capture.add(tick, &renderer.read_pixels(size))
            }
            _ => Ok(()),
        }
    }

    /// Runs the game's code. If it fails, says so and writes the replay of the crash. Returns whether the run goes
    /// on, which after a failure it does only in the debugger.
    fn guarded(&mut self, body: impl FnOnce(&mut Self) -> Result) -> bool {
        let (why, panicked) = match catch_unwind(AssertUnwindSafe(|| body(self))) {
            Ok(Ok(())) => return true,
            Ok(Err(error)) => {
                self.fail(&error);
                (error.to_string(), false)
            }
            Err(payload) => {
                self.status.set(PANIC_STATUS);
                let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
                (format!("tick {} panics: {}", self.engine.ticks(), message.unwrap_or("see the log")), true)
            }
        };
        let engine = &self.engine;
        let has_diverged = engine.timeline().has_diverged();
        let is_watched = self.has_window && (engine.debugger().is_open() || engine.debugger().stays);
        if is_watched && !engine.online().is_in_match() && (has_diverged || engine.simulation().has_failed()) {
            self.save_crash();
            if matches!(catch_unwind(AssertUnwindSafe(|| self.engine.hold(&why))), Ok(Ok(()))) {
                return true;
            }
        }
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
        self.engine.simulation_mut().abandon();
        self.panicked = true;
        self.status.set(PANIC_STATUS);
        self.save_crash();
    }

    fn save_crash(&mut self) {
        // An error before the first tick needs no replay to be seen again.
        if self.engine.timeline().source() == Source::Live && (self.engine.ticks() > 0 || self.panicked) {
            match self.save_replay("crash", &self.engine.timeline().recording(self.engine.simulation())) {
                Ok(advice) => self.host.log(LogLevel::Note, &advice),
                Err(error) => {
                    self.host.log(LogLevel::Error, &error.to_string());
                    // It is now the only record of the crash, so it must not be removed.
                    self.journal = None;
                }
            }
        }
    }

    /// Gives the words that tell where it is.
    fn save_replay(&self, kind: &str, replay: &Replay) -> Result<String> {
        let path = self.host.crash_path(&format!("phosphor2d-{kind}-{:08x}.replay", self.host.random_seed()));
        self.host.write_file(&path, &replay.encode())?;
        let mut advice = format!("the run so far is saved; see it again with --replay {path}");
        // Each machine's replay plays as it went there, so only their states show how they differ.
        if self.engine.online().is_in_match() && !self.panicked {
            let dump = format!("{path}.dump");
            self.host.write_file(&dump, Dump::of(self.engine.simulation()).to_string().as_bytes())?;
            advice += &format!("\nits last state is in {dump}, to compare with the other players'");
        }
        Ok(advice)
    }

    fn fail(&self, error: &Error) {
        self.host.log(LogLevel::Error, &error.to_string());
        self.status.set(self.status.get().max(error.exit_status()));
    }

    /// Returns whether the recording is safe, or was not asked for.
    fn write_outputs(&mut self, renderer: &mut dyn Renderer, drawn: bool) -> bool {
        let capture = self.capture.take();
        let Options { record, screenshot, capture: capture_path, dump, .. } = &self.options;
        let write = |path: &Option<String>, bytes: &mut dyn FnMut() -> Result<Vec<u8>>| {
            let Some(path) = path else { return true };
            let bytes = bytes().map_err(|error| error.context(format!("cannot write {path}")));
            bytes.and_then(|bytes| self.host.write_file(path, &bytes)).inspect_err(|error| self.fail(error)).is_ok()
        };
        let is_recorded = write(record, &mut || Ok(self.recording().encode()));
        if !self.panicked {
            write(dump, &mut || Ok(Dump::of(self.engine.simulation()).to_string().into_bytes()));
        }
        if drawn {
            write(screenshot, &mut || renderer.read_pixels(self.engine.display().window).encode_png());
        }
        if let Some(film) = capture.map(Capture::finish) {
            write(capture_path, &mut || film.clone());
        }
        if self.options.stats && !self.panicked {
            self.host.print(&stats::line(&self.engine, &renderer.name(), self.frames, self.draw_calls));
        }
        is_recorded
    }
}

/// A run that never had a frame, as when there is no display, has not crashed.
impl Drop for Session {
    fn drop(&mut self) {
        if let Some(journal) = self.journal.take().filter(|_| self.frames == 0 && self.live_coding.is_none()) {
            journal.remove();
        }
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("engine", &self.engine).field("options", &self.options).finish()
    }
}
