//! Small games that show one thing each. A backend needs a process of its own, so to run one, the test
//! program starts itself again.

use std::ffi::OsString;
use std::process::{Command, ExitCode};

use phosphor2d::backend::{Backend, Host, Session};
use phosphor2d::prelude::*;
use phosphor2d::{Flag, Launcher};

use crate::game::Game;
use crate::{audio, crashes, edges, effects, failures, gamepad, geometry, input, online, shaders, window};

/// Holds the probe's command line, since the real one is the test runner's.
const FLAGS_VARIABLE: &str = "PHOSPHOR2D_PROBE_FLAGS";
pub const TITLE: &str = "probe";

fn game(args: &Args) -> Result<Engine> {
    match args.get("probe").unwrap_or_default() {
        "commands" => window::commands(args),
        "corners" => geometry::corners(args),
        "desync" => online::desync(args),
        "doomed" => crashes::doomed(args),
        "events" => input::events(args),
        "filter" => effects::filter(args),
        "flat" => edges::flat(args),
        "frames" => window::frames(args),
        "joystick" => gamepad::joystick(args),
        "many" => geometry::many(args),
        "picture" => failures::picture(args),
        "quads" => geometry::quads(args),
        "shader" => shaders::shader(args),
        "tone" => audio::tone(args),
        other => Err(Error::usage(format!("there is no probe {other:?}"))),
    }
}

fn launcher() -> Launcher {
    let add = |launcher: Launcher, name: &str| launcher.flag(Flag::value(name, "VALUE", "For the probes."));
    ["probe", "case", "pattern"].into_iter().fold(phosphor2d_demo::launcher(), add)
}

/// Makes `command`, which starts this test program, run as a game with these flags.
pub fn configure(command: &mut Command, flags: &str) {
    let test = "probe::the_test_program_runs_again_as_a_game";
    command.args([test, "--exact", "--nocapture", "--quiet"]).env(FLAGS_VARIABLE, flags);
}

struct FlagsFromVariable;

impl Host for FlagsFromVariable {
    fn arguments(&self) -> Vec<OsString> {
        std::env::var(FLAGS_VARIABLE).unwrap().split_whitespace().map(OsString::from).collect()
    }

    fn keeps_journals(&self) -> bool {
        true
    }
}

/// The SDL2 backend. It comes first in the list, so its host serves all backends.
struct HostedSdl2;

impl Backend for HostedSdl2 {
    fn name(&self) -> &str {
        phosphor2d_sdl2::Sdl2.name()
    }

    fn run(&self, session: Session) -> Result {
        phosphor2d_sdl2::Sdl2.run(session)
    }

    fn host(&self) -> &'static dyn Host {
        &FlagsFromVariable
    }
}

#[test]
fn the_test_program_runs_again_as_a_game() {
    if std::env::var_os(FLAGS_VARIABLE).is_some() {
        let code = launcher().run(game, &[&HostedSdl2, &phosphor2d_miniquad::Miniquad]);
        std::process::exit((0..=u8::MAX).find(|&status| ExitCode::from(status) == code).unwrap().into());
    }
    let ended = Game::probe("corners", "headless", "--ticks 3").shoot();
    assert_eq!(ended.stat("ticks"), 3);
}
