//! The plugin, and what a menu asks of it.

use std::fmt;

use phosphor2d::link::Link;
use phosphor2d::{Args, Context, Engine, Flag, Plugin, Result};

use crate::link::NetLink;
use crate::request::{self, Leaving, MenuRequest, Request, Rules};
use crate::settings::Settings;
use crate::transport::{Transport, Udp};

/// Lets a game be played online. It opens no socket until a flag or a menu asks it to host or to join.
pub struct Netplay(Option<Settings>);

impl Netplay {
    /// `game` is the function that builds the game, and adds this plugin. Each machine calls it again with the host's
    /// flags when a match begins.
    pub fn new(game: impl Fn(&Args) -> Result<Engine> + 'static) -> Self {
        Self(Some(Settings {
            game: Box::new(game),
            version: String::new(),
            input_delay: None,
            saves: None,
            shows_notices: true,
            transport: Box::new(Udp::default()),
        }))
    }

    /// With the game's version set, such as `env!("CARGO_PKG_VERSION")`. A guest with another is refused.
    pub fn version(self, version: &str) -> Self {
        self.with(|settings| version.clone_into(&mut settings.version))
    }

    /// With the number of ticks set, up to 15, for which this machine's input is held back. More means fewer rollbacks
    /// for the others. The default is a thirtieth of a second's worth, and `--input-delay` wins.
    pub fn input_delay(self, ticks: u32) -> Self {
        self.with(|settings| settings.input_delay = Some(ticks))
    }

    /// With only the saves of these names given to a match. The default gives all of the host's.
    pub fn saves(self, names: &[&str]) -> Self {
        self.with(|settings| settings.saves = Some(names.iter().map(|&name| name.to_owned()).collect()))
    }

    /// With the [`Status`](crate::Status) shown across the foot of the screen, or not. The default shows it.
    pub fn notices(self, are_shown: bool) -> Self {
        self.with(|settings| settings.shows_notices = are_shown)
    }

    /// With another way for packets to travel than UDP. That of a game which is built again for a match is dropped unused.
    pub fn transport(self, transport: impl Transport) -> Self {
        self.with(|settings| settings.transport = Box::new(transport))
    }

    fn with(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        self.0.as_mut().map(change);
        self
    }
}

/// For a game's own menu, which goes on running while the plugin waits. In a match these do nothing.
impl Netplay {
    /// Hosts a match for this many `players`, whose game is built with `flags` on top of this run's. When that game
    /// quits, each machine starts afresh with the flags that it had before.
    pub fn host(cx: &mut Context, address: &str, players: usize, flags: &[(&str, &str)]) {
        let flags = flags.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect();
        let rules = Rules { players, seed: Some(cx.rng.bits().into()), flags };
        ask(cx, Request::Host { address: address.to_owned(), rules });
    }

    /// Joins the match at `address`.
    pub fn join(cx: &mut Context, address: &str) {
        ask(cx, Request::Join { address: address.to_owned() });
    }

    /// Stops waiting for a match.
    pub fn cancel(cx: &mut Context) {
        ask(cx, Request::Cancel);
    }
}

/// For a menu in a match.
impl Netplay {
    /// Takes one player out of the match, while the others play on. That machine starts afresh as after a match, or ends
    /// its run if it came by `--host` or `--join`. Offline, it does nothing.
    pub fn leave(cx: &mut Context, player: usize) {
        if cx.input.online_players().is_some_and(|players| player < players) {
            let mut leaving = cx.shared.get::<Leaving>().cloned().unwrap_or_default();
            leaving.0[player].get_or_insert(cx.time.tick());
            cx.shared.insert(leaving);
        }
    }
}

fn ask(cx: &mut Context, request: Request) {
    cx.shared.insert(MenuRequest { tick: cx.time.tick(), request });
}

impl Plugin for Netplay {
    fn flags() -> Vec<Flag> {
        request::flags()
    }

    fn link(&mut self) -> Option<Box<dyn Link>> {
        Some(Box::new(NetLink::new(self.0.take()?)))
    }
}

impl fmt::Debug for Netplay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Netplay")
    }
}
