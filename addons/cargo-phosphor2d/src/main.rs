//! `cargo phosphor2d`: the tools that work on a game's package.

mod cargo;
mod dev;
mod sources;

use std::ffi::OsString;
use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const HELP: &str = "\
Usage: cargo phosphor2d dev [OPTIONS OF cargo build] [-- FLAGS OF THE GAME]

Runs the game. When a source file is saved, it is built again and brought back to the same tick.";

fn main() -> ExitCode {
    let mut arguments = std::env::args_os().skip(1).peekable();
    // Cargo passes on the name by which it found this program.
    arguments.next_if(|first| first == "phosphor2d");
    let command = arguments.next().unwrap_or_default();
    let options: Vec<OsString> = arguments.by_ref().take_while(|argument| argument != "--").collect();
    let flags: Vec<OsString> = arguments.collect();
    if options.iter().chain([&command]).any(|word| word == "--help" || word == "-h") {
        println!("{HELP}");
        return ExitCode::SUCCESS;
    }
    if command != "dev" {
        eprintln!("error: there is no command {command:?}\n\n{HELP}");
        return ExitCode::from(2);
    }
    match dev::run(&options, &flags) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
