//! Starts the demo.

use std::process::ExitCode;

use phosphor2d_demo::{BACKENDS, game, launcher};

fn main() -> ExitCode {
    launcher().run(game, BACKENDS)
}
