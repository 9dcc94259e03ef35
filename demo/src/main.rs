//! Starts the demo.

use std::process::ExitCode;

use phosphor2d::backend::Backend;

const BACKENDS: &[&dyn Backend] = &[
    #[cfg(not(target_arch = "wasm32"))]
    &phosphor2d_sdl2::Sdl2,
    &phosphor2d_miniquad::Miniquad,
];

fn main() -> ExitCode {
    phosphor2d_demo::launcher().run(phosphor2d_demo::game, BACKENDS)
}
