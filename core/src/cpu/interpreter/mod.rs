//! Runs a game's GLSL on the CPU.
//!
//! naga parses it. Every call is then inlined and every vector split into its numbers, which leaves a flat list of
//! operations on registers. A register holds one number for each of 64 pixels, so the cost of choosing an operation is
//! shared between them, and the operation itself is a few vector instructions.

mod builder;
mod expressions;
mod functions;
pub(super) mod machine;
mod operation;
mod parse;
mod spelling;
mod statements;

use self::machine::Machine;
use crate::frame::program::Program;

/// An error names the line in the game's own text.
pub(super) fn compile(program: &Program) -> Result<Machine, String> {
    let module = parse::parse(program)?;
    statements::lower(&module).map(Machine::new)
}
