//! A run of a game, as a backend drives it.

use std::cell::Cell;
use std::fmt::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::time::Duration;

use glam::UVec2;

use super::capture::Capture;
use super::host::{Host, LogLevel};
use super::options::Options;
use super::pacing::Pacing;
use crate::audio::AudioStream;
use crate::diagnostics::Diagnostics;
use crate::engine::Engine;
use crate::engine::window_event::WindowEvent;
use crate::error::{Error, Result};
use crate::frame::Renderer;
use crate::image::Image;
use crate::inspect::dump::Dump;
use crate::replay::Replay;
use crate::scene::window::WindowCommand;

const RELOAD_INTERVAL: Duration = Duration::from_millis(250);
/// The status of a Rust program that panics.
const PANIC_STATUS: u8 = 101;

/// How to open the window.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WindowSettings {
    /// Its title.
    pub title: String,
    /// Its drawable area in physical pixels.
    pub size: UVec2,
    /// Whether the user asked for that size. If not, [`fitted`](Self::fitted) may shrink it.
    pub exact: bool,
    /// Whether it fills the display.
    pub fullscreen: bool,
    /// Whether frames wait for the display.
    pub vsync: bool,
    /// Its icon, if the game's first scene has set one.
    pub icon: Option<Image>,
}

impl WindowSettings {
    /// The size to open at on a display of this size.
    pub fn fitted(&self, display: UVec2) -> UVec2 {
        // Leaves room for a title bar and a panel.
        const USABLE: f32 = 0.9;
        if self.exact || self.size.cmple(display).all() || display.min_element() == 0 {
            return self.size;
        }
        let scale = (display.as_vec2() * USABLE / self.size.as_vec2()).min_element();
        (self.size.as_vec2() * scale).as_uvec2().max(UVec2::ONE)
    }
}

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
    last_frame: Option<Duration>,
    next_reload: Duration,
    frames: u64,
    draw_calls: usize,
    ended: bool,
}

impl Session {
    pub(super) fn new(engine: Engine, options: Options, host: &'static dyn Host, status: Rc<Cell<u8>>) -> Self {
        let tick_rate = engine.config().tick_rate;
        Self {
            pacing: Pacing::new(tick_rate, options.vsync),
            capture: options.capture.as_ref().map(|_| Capture::new(tick_rate, options.capture_from)),
            engine,
            options,
            host,
            status,
            last_frame: None,
            next_reload: Duration::ZERO,
            frames: 0,
            draw_calls: 0,
            ended: false,
        }
    }

    /// Runs the first scene's `init`, and returns whether it worked.
    pub(super) fn start(&mut self, seed: u64, replay: Option<Replay>) -> bool {
        self.guarded(|session| match replay {
            Some(replay) => session.engine.start_replay(replay),
            None => session.engine.start(seed),
        })
    }

    /// How to open the window, with what the first scene's `init` asked for.
    pub fn window_settings(&self) -> WindowSettings {
        let Options { size, fullscreen, vsync, .. } = self.options;
        let title = self.engine.config().title.clone();
        let mut settings = WindowSettings {
            title,
            size: self.engine.display().window,
            exact: size.is_some(),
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

    /// Opens the audio device with `open`, which is given a function from the device's sample rate to
    /// the game's sound. If that fails, the game goes on in silence with one warning. Keep what is
    /// returned for as long as it should play.
    pub fn open_audio<Device>(
        &mut self,
        open: impl FnOnce(&mut dyn FnMut(u32) -> AudioStream) -> Result<Device>,
    ) -> Option<Device> {
        let device = open(&mut |sample_rate| self.engine.connect_audio(sample_rate));
        device
            .map_err(|error| {
                self.engine.sound_mut().disconnect();
                log::warn!("the game is silent: cannot open an audio device: {error}");
            })
            .ok()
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
        if self.frames == 0 {
            self.pacing.note_renderer(&renderer.name());
        }
        if self.engine.config().hot_reload && self.options.replay.is_none() && now >= self.next_reload {
            self.next_reload = now + RELOAD_INTERVAL;
            self.engine.reload_assets();
        }
        self.step(renderer, |session, renderer| {
            if !session.options.unpaced {
                session.engine.advance(elapsed)?;
            } else if !session.engine.run_overlay(elapsed)? {
                session.engine.tick()?;
            }
            if session.engine.display().minimized && session.engine.is_running() {
                Ok(())
            } else {
                session.draw(renderer)
            }
        })
    }

    /// Runs to the end, and draws only the frames that must be written.
    pub(super) fn run_headless(mut self, renderer: &mut dyn Renderer) {
        while self.step(renderer, |session, renderer| {
            session.engine.tick()?;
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
            self.write_outputs(renderer, worked);
            if self.status.get() != PANIC_STATUS {
                self.guarded(|session| session.engine.finish());
            }
        }
        !self.ended
    }

    fn draw(&mut self, renderer: &mut dyn Renderer) -> Result {
        let frame = self.engine.frame()?;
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

    /// Runs the game's code. If it fails, says so, writes the replay of the crash, and returns false.
    fn guarded(&mut self, body: impl FnOnce(&mut Self) -> Result) -> bool {
        match catch_unwind(AssertUnwindSafe(|| body(self))) {
            Ok(Ok(())) => return true,
            Ok(Err(error)) => {
                self.fail(&error);
                self.save_crash();
            }
            Err(_) => self.report_panic(),
        }
        false
    }

    /// Writes the replay of a run that has panicked. [`frame`](Self::frame) does so itself, except where
    /// panics do not unwind, as on the web.
    pub fn report_panic(&mut self) {
        self.engine.simulation_mut().abandon();
        self.status.set(PANIC_STATUS);
        self.save_crash();
    }

    fn save_crash(&self) {
        // An error before the first tick needs no replay to be seen again.
        if self.options.replay.is_none() && (self.engine.ticks() > 0 || self.status.get() == PANIC_STATUS) {
            let path = self.host.crash_path(&format!("phosphor2d-crash-{:08x}.replay", self.host.random_seed()));
            match self.host.write_file(&path, &self.engine.recording().encode()) {
                Ok(()) => self
                    .host
                    .log(LogLevel::Note, &format!("the run so far is saved; see it again with --replay {path}")),
                Err(error) => self.host.log(LogLevel::Error, &error.to_string()),
            }
        }
    }

    fn fail(&self, error: &Error) {
        self.host.log(LogLevel::Error, &error.to_string());
        self.status.set(self.status.get().max(error.exit_status()));
    }

    fn write_outputs(&mut self, renderer: &mut dyn Renderer, drawn: bool) {
        let capture = self.capture.take();
        let Options { record, screenshot, capture: capture_path, .. } = &self.options;
        let write = |path: &Option<String>, bytes: &mut dyn FnMut() -> Result<Vec<u8>>| {
            let Some(path) = path else { return };
            let bytes = bytes().map_err(|error| error.context(format!("cannot write {path}")));
            if let Err(error) = bytes.and_then(|bytes| self.host.write_file(path, &bytes)) {
                self.fail(&error);
            }
        };
        write(record, &mut || Ok(self.engine.recording().encode()));
        if self.status.get() != PANIC_STATUS {
            write(&self.options.dump, &mut || Ok(Dump::of(self.engine.simulation()).to_string().into_bytes()));
        }
        if drawn {
            write(screenshot, &mut || renderer.read_pixels(self.engine.display().window).encode_png());
        }
        if let Some(film) = capture.map(Capture::finish) {
            write(capture_path, &mut || film.clone());
        }
        if self.options.stats && self.status.get() != PANIC_STATUS {
            self.host.print(&self.stats(&renderer.name()));
        }
    }

    fn stats(&self, renderer: &str) -> String {
        let engine = &self.engine;
        let diagnostics: Vec<String> =
            engine.diagnostics().messages().iter().map(|message| json_string(message)).collect();
        format!(
            r#"{{"backend":{},"renderer":{},"ticks":{},"frames":{},"state_hash":"{:016x}","entities":{},"draw_calls":{},"diagnostics":[{}]}}"#,
            json_string(&engine.display().backend),
            json_string(renderer),
            engine.ticks(),
            self.frames,
            engine.state_hash(),
            engine.simulation().state().entities(),
            self.draw_calls,
            diagnostics.join(","),
        )
    }
}

fn json_string(text: &str) -> String {
    let mut json = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => json.extend(['\\', character]),
            '\0'..' ' => _ = write!(json, "\\u{:04x}", u32::from(character)),
            _ => json.push(character),
        }
    }
    json + "\""
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").field("engine", &self.engine).field("options", &self.options).finish()
    }
}
