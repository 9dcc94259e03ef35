//! Looking into a game: the dump of its state, and the debugger.
//!
//! The debugger only reads a [`run::Run`], and asks for what it wants as [`run::Command`]s, which the engine carries out.

mod bar;
pub(crate) mod debugger;
pub(crate) mod dump;
mod entities;
mod figures;
mod inspector;
mod look;
mod plots;
pub(crate) mod run;
pub(crate) mod subject;
#[cfg(test)]
mod tests;
pub(crate) mod time_controls;
mod tree;
mod world_view;
