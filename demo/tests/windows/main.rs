//! The real backends in real windows. Each test starts an X server of its own, and runs the demo or a
//! small probe game in it. `scripts/test` installs the programs that this takes.
//!
//! What a test's games print and write stays in `target/tmp/windows/<test>`.
#![cfg(target_os = "linux")]

/// Makes a test of a function `fn(backend: &str)` for each window backend.
macro_rules! on_both_backends {
    ($(fn $name:ident($backend:ident: &str) $body:block)*) => {$(
        fn $name($backend: &str) $body

        mod $name {
            #[test]
            fn on_sdl2() {
                super::$name("sdl2");
            }

            #[test]
            fn on_miniquad() {
                super::$name("miniquad");
            }
        }
    )*};
}

mod display;
mod game;
mod probe;
mod process;

mod agreement;
mod audio;
mod crashes;
mod edges;
mod effects;
mod failures;
mod gamepad;
mod geometry;
mod input;
mod live_coding;
mod message_boxes;
mod online;
mod replays;
mod shaders;
mod window;

const WINDOW_BACKENDS: [&str; 2] = ["sdl2", "miniquad"];
