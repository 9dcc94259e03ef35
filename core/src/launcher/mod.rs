//! Reads the command line, picks a backend and runs the game. Only here does core meet the machine.

mod capture;
pub(crate) mod host;
#[cfg(not(target_arch = "wasm32"))]
mod interrupt;
mod journals;
mod live_coding;
mod opening;
pub(crate) mod options;
mod outputs;
mod pacing;
pub(crate) mod session;
pub(crate) mod speaker;
mod stats;
mod supervisor;
pub(crate) mod window_settings;

use std::cell::Cell;
use std::fmt;
use std::process::ExitCode;
use std::rc::Rc;

use self::host::{Desktop, Host, LogLevel};
use self::live_coding::LiveCoding;
use self::options::{BACKEND_VARIABLE, Options};
use self::session::Session;
use crate::cpu::CpuRenderer;
use crate::engine::Engine;
use crate::engine::plugin::Plugin;
use crate::error::{Error, Result};
use crate::flags::{Args, Flag};
use crate::inspect::run::Source;

const HEADLESS: &str = "headless";
const HEADLESS_TICKS: u64 = 600;

/// A way to show a game and take its input. Any crate can add one.
pub trait Backend {
    /// Its name for `--backend`.
    fn name(&self) -> &str;

    /// Opens a window and drives `session` until it ends. On the web this returns at once.
    ///
    /// # Errors
    /// If it cannot run here, as when there is no display.
    fn run(&self, session: Session) -> Result;

    /// The machine that it runs on. The launcher uses that of the first backend in the list.
    fn host(&self) -> &'static dyn Host {
        &Desktop
    }

    /// Shows a message box with no game running, and waits until it is closed. Returns whether it could.
    fn show_message(&self, _title: &str, _text: &str) -> bool {
        false
    }
}

/// Runs a game with the standard flags: the whole of a `main`. The first backend is the default, and
/// `headless` is always there too.
///
/// `game` builds the engine. It is a function so that flags, or the flags stored in a replay, can choose
/// what is built. For flags of the game's own, use [`Launcher`].
pub fn launch(game: impl FnOnce(&Args) -> Result<Engine>, backends: &[&dyn Backend]) -> ExitCode {
    Launcher::new().run(game, backends)
}

/// [`launch`], with flags of the game's own.
///
/// ```no_run
/// # use phosphor2d::{Flag, Launcher};
/// # fn game(_: &phosphor2d::Args) -> phosphor2d::Result<phosphor2d::Engine> { unreachable!() }
/// Launcher::new().flag(Flag::value("level", "N", "The level to start in.")).run(game, &[]);
/// ```
#[derive(Clone, Default)]
pub struct Launcher {
    flags: Vec<Flag>,
    plugin_flags: Vec<Flag>,
    hides_standard_flags: bool,
}

impl Launcher {
    /// A launcher with only the standard flags.
    pub fn new() -> Self {
        Self::default()
    }

    /// With a flag added. If the engine or a plugin has one of that name, this one takes its place, except as
    /// [`run`](Self::run) says.
    pub fn flag(mut self, flag: Flag) -> Self {
        self.flags.push(flag);
        self
    }

    /// With the flags of a plugin added. The plugin itself is part of the game: see [`Engine::with_plugin`].
    pub fn flags_of<P: Plugin>(mut self) -> Self {
        self.plugin_flags.extend(P::flags());
        self
    }

    /// With the engine's own flags accepted, or not. The default accepts them. Without them a player cannot choose the
    /// seed or play a replay, and only the game's flags, its plugins' and `--help` are left.
    pub fn standard_flags(self, accepted: bool) -> Self {
        Self { hides_standard_flags: !accepted, ..self }
    }

    /// Runs the game. The exit status is 0, or 1 after an error, 2 after a mistake on the command line,
    /// and 101 after a panic.
    ///
    /// # Panics
    /// If one of the game's flags has a name that is reserved: see `docs/command-line.md`.
    pub fn run(self, game: impl FnOnce(&Args) -> Result<Engine>, backends: &[&dyn Backend]) -> ExitCode {
        let host: &'static dyn Host = backends.first().map_or(&Desktop, |backend| backend.host());
        host::install_logger(host);
        let status: Rc<Cell<u8>> = Rc::default();
        if let Err(error) = self.try_run(game, backends, host, &status) {
            host.log(LogLevel::Error, &error.to_string());
            status.set(error.exit_status());
        }
        ExitCode::from(status.get())
    }

    /// The game's flags, and those of its plugins that have other names.
    fn own_flags(&self) -> Vec<Flag> {
        let mut own = self.flags.clone();
        for flag in &self.plugin_flags {
            if own.iter().all(|other| other.name != flag.name) {
                own.push(flag.clone());
            }
        }
        own
    }

    fn try_run(
        self,
        game: impl FnOnce(&Args) -> Result<Engine>,
        backends: &[&dyn Backend],
        host: &'static dyn Host,
        status: &Rc<Cell<u8>>,
    ) -> Result {
        let names: Vec<&str> = backends.iter().map(|backend| backend.name()).chain([HEADLESS]).collect();
        let own = self.own_flags();
        let mut standard = options::standard_flags(&names, &own);
        if let Some(taken) = own.iter().find(|flag| standard.iter().any(|other| other.name == flag.name)) {
            panic!("--{} is one of the engine's own flags", taken.name);
        }
        standard.retain(|flag| !self.hides_standard_flags || flag.name == "help");
        let options = read_options(host, &standard, &own);
        if options.as_ref().is_ok_and(|options| options.help) {
            host.print(&options::help(&standard, &own));
            return Ok(());
        }
        let chosen = options.and_then(|options| Ok((choose_backend(&options, &names)?, options)));
        if !chosen.as_ref().is_ok_and(|(name, _)| name == HEADLESS)
            && let Some(outcome) = supervisor::run_supervised()
        {
            if let Some(failure) = outcome.failure {
                for backend in backends {
                    if backend.show_message(&outcome.title, &failure) {
                        break;
                    }
                }
            }
            status.set(outcome.status);
            return Ok(());
        }
        let (name, options) = chosen?;
        let backend: Option<&&dyn Backend> = backends.iter().find(|backend| backend.name() == name);
        let live_coding = LiveCoding::find(host).filter(|_| backend.is_some());
        let replay = opening::find_replay(&options, live_coding.as_ref(), host)?;
        [&options.screenshot, &options.capture, &options.record, &options.dump]
            .into_iter()
            .flatten()
            .try_for_each(|path| host.check_writable(path))?;

        let args = replay.as_ref().map_or(&options.game, |(replay, _)| &replay.flags);
        let mut engine = game(args)?;
        engine.config().check()?;
        engine.set_args(args);
        supervisor::tell(supervisor::TITLE, &engine.config().title);
        // With no window, there is nobody to hand the game to.
        let length = replay.as_ref().map_or(HEADLESS_TICKS, |(replay, _)| replay.ticks);
        let headless_end = options.pause_at.map(|tick| tick.min(length)).or(options.ticks).unwrap_or(length);
        for tick in options.ticks.into_iter().chain(backend.is_none().then_some(headless_end)) {
            engine.end_after(tick);
        }
        let display = engine.display_mut();
        display.backend = name;
        display.effects.clone_from(&options.effects);
        display.window = options.size.unwrap_or(display.window);
        let live = backend.is_some() && replay.as_ref().is_none_or(|&(_, source)| source == Source::Log);
        connect_to_host(&mut engine, host, live);
        let announce_seed = live && replay.is_none() && options.seed.is_none();
        let seed = match replay {
            Some((replay, source)) => engine.load_replay(replay, source),
            None => options.seed.unwrap_or_else(|| if live { host.random_seed() } else { 0 }),
        };

        let mut session = Session::new(engine, options, host, Rc::clone(status), live_coding, backend.is_some());
        if !session.start(seed) {
            return Ok(());
        }
        if announce_seed {
            host.log(LogLevel::Note, &format!("seed {seed}"));
        }
        match backend {
            Some(backend) => backend.run(session),
            None => {
                session.run_headless(&mut CpuRenderer::new());
                Ok(())
            }
        }
    }
}

fn read_options(host: &dyn Host, standard: &[Flag], own: &[Flag]) -> Result<Options> {
    let mut arguments = host.arguments();
    if !host.is_page() {
        return Options::parse(arguments, standard, own);
    }
    for unknown in options::take_unknown(&mut arguments, &[standard, own].concat()) {
        host.log(LogLevel::Note, &format!("{} is not one of the game's flags, and is ignored", unknown.display()));
    }
    let mut options = Options::parse(arguments, standard, own)?;
    options.game.mark_in_page();
    Ok(options)
}

/// Gives the game the host's assets, and to a player who is `live` at a window, their saves.
fn connect_to_host(engine: &mut Engine, host: &'static dyn Host, live: bool) {
    if host.now().is_some() {
        engine.set_clock(Rc::new(|| host.now().unwrap_or_default()));
    }
    if let Some(source) = host.assets().filter(|_| !engine.config().has_own_assets) {
        engine.set_assets(source);
    }
    if live && !engine.timeline().has_bot() {
        match host.saves(&engine.config().title) {
            Ok(store) => engine.set_saves(store),
            Err(error) => engine.diagnostics().report(error.context("saves will not be kept")),
        }
    }
}

fn choose_backend(options: &Options, names: &[&str]) -> Result<String> {
    let from_variable = || std::env::var(BACKEND_VARIABLE).ok().filter(|name| !name.is_empty());
    let name = options.backend.clone().or_else(from_variable).unwrap_or_else(|| names[0].to_owned());
    if !names.contains(&name.as_str()) {
        return Err(Error::usage(format!(
            "{BACKEND_VARIABLE} cannot be {name:?}; the valid values are {}",
            names.join(", ")
        )));
    }
    Ok(name)
}

impl fmt::Debug for Launcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.own_flags().iter().map(Flag::usage)).finish()
    }
}
