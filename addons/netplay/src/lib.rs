//! Online play with rollback for [phosphor2d], on [ggrs]. A game that works for two to four players at one machine
//! works over a network with one plugin:
//!
//! ```no_run
//! use phosphor2d::{Launcher, prelude::*};
//! use phosphor2d_netplay::Netplay;
//! # #[derive(Clone, Debug)] struct Arena; impl Scene for Arena {}
//!
//! fn game(_: &Args) -> Result<Engine> {
//!     Ok(Engine::new(Config::new("Arena", 640, 360), Arena).with_plugin(Netplay::new(game)))
//! }
//!
//! Launcher::new().flags_of::<Netplay>().run(game, &[]);
//! ```
//!
//! One player runs it with `--host 7777`, and the other with `--join 7777`. The manual is `docs/netplay.md`.

mod exchange;
mod joining;
mod link;
mod lobby;
mod mailbox;
mod packet;
mod peer;
mod play;
mod plugin;
mod request;
mod settings;
mod status;
pub mod testing;
mod tick_buffer;
mod tick_input;
mod transport;

pub use plugin::Netplay;
pub use status::Status;
pub use transport::Transport;
