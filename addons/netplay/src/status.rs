//! How online play stands.

use std::fmt;
use std::time::Duration;

use phosphor2d::Canvas;

/// How online play stands at this machine. It is for drawing code only: a tick that acted on it would not replay.
///
/// As text it is the notice that the plugin shows, which is empty when there is nothing to say.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Status {
    /// Nothing has been asked for.
    Offline,
    /// This machine waits for guests.
    #[non_exhaustive]
    Hosting {
        /// Where it listens.
        address: String,
        /// How many players are still to come.
        missing: usize,
    },
    /// This machine asks to join.
    #[non_exhaustive]
    Joining {
        /// The host's.
        address: String,
        /// How many players are still to come, once the host has answered.
        missing: Option<usize>,
    },
    /// A match is under way.
    #[non_exhaustive]
    Playing {
        /// The round trip to the furthest player.
        ping: Duration,
        /// A player who has not been heard for a second.
        waiting_for: Option<usize>,
    },
    /// What a menu asked for did not work, for this reason. It lasts a few seconds.
    Failed(String),
}

impl Status {
    /// The status at this frame.
    pub fn of<'a>(canvas: &Canvas<'a>) -> &'a Self {
        canvas.services().get().unwrap_or(&Self::Offline)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let players = |count: usize| format!("{count} more player{}", if count == 1 { "" } else { "s" });
        match self {
            Self::Offline | Self::Playing { waiting_for: None, .. } => Ok(()),
            Self::Hosting { address, missing } => write!(f, "Waiting at {address} for {}", players(*missing)),
            Self::Joining { address, missing: None | Some(0) } => write!(f, "Joining {address}"),
            Self::Joining { missing: Some(missing), .. } => write!(f, "Waiting for {}", players(*missing)),
            // Players count from 1.
            Self::Playing { waiting_for: Some(player), .. } => write!(f, "Waiting for player {}", player + 1),
            Self::Failed(why) => f.write_str(why),
        }
    }
}
