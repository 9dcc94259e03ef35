//! Testing a game under plain `cargo test`, with no window and no GPU.
//!
//! [`Harness`] drives the same [`Engine`](crate::Engine) as the backends do. `docs/testing.md` is a
//! walk-through.

mod controls;
mod determinism;
mod harness;
mod inspection;
#[cfg(feature = "proptest")]
mod moves;
#[cfg(feature = "proptest")]
mod play_tester;
mod screenshot;
mod second_process;
mod setup;
mod sound;
mod ui;

pub use determinism::Divergence;
pub use harness::Harness;
#[cfg(feature = "proptest")]
pub use play_tester::{PlayFailure, PlayTester};
pub use screenshot::{check_agreement, check_screenshot};
pub use setup::Setup;

/// A file in `target/phosphor2d`, named after the running test.
fn output_path(extension: &str) -> std::path::PathBuf {
    // A test's executable is in `target/<profile>/deps`.
    let program = std::env::current_exe().unwrap_or_default();
    let target = program.ancestors().nth(3).filter(|_| program.parent().is_some_and(|folder| folder.ends_with("deps")));
    let name = test_name().replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-");
    target
        .map_or_else(std::env::temp_dir, std::path::Path::to_owned)
        .join("phosphor2d")
        .join(format!("{name}.{extension}"))
}

/// The test runner names each test's thread after it.
fn test_name() -> String {
    std::thread::current().name().unwrap_or("test").to_owned()
}
