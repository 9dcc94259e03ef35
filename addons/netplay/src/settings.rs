//! What a game has chosen for its online play.

use phosphor2d::{Args, Engine, Result};

use crate::transport::Transport;

pub(crate) type Game = Box<dyn Fn(&Args) -> Result<Engine>>;

pub(crate) struct Settings {
    pub game: Game,
    pub version: String,
    /// In ticks. The default depends on the tick rate.
    pub input_delay: Option<u32>,
    /// The names of those that a host shares, unless it is all of them.
    pub saves: Option<Vec<String>>,
    pub shows_notices: bool,
    pub transport: Box<dyn Transport>,
}
