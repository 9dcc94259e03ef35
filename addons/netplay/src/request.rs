//! What a player asks for, on the command line or in a menu.

use phosphor2d::{Args, Error, Flag, Result};

use crate::packet::MAX_PLAYERS;
use crate::play::MAX_INPUT_DELAY;

const HOST: &str = "host";
const JOIN: &str = "join";
pub(crate) const PLAYERS: &str = "players";
const INPUT_DELAY: &str = "input-delay";

#[derive(Clone, Debug)]
pub(crate) enum Request {
    Host { address: String, rules: Rules },
    Join { address: String },
    Cancel,
}

/// What a host decides.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub players: usize,
    /// In place of the run's own.
    pub seed: Option<u64>,
    /// On top of the run's own.
    pub flags: Vec<(String, String)>,
}

/// A menu's, in the shared state. It counts only right after the tick in which it was made.
#[derive(Clone, Debug)]
pub(crate) struct MenuRequest {
    pub tick: u64,
    pub request: Request,
}

/// In the shared state: the tick in which each player first asked to leave the match.
#[derive(Clone, Debug, Default)]
pub(crate) struct Leaving(pub [Option<u64>; MAX_PLAYERS]);

pub(crate) fn flags() -> Vec<Flag> {
    vec![
        Flag::value(
            HOST,
            "ADDR",
            "Host an online match. A bare port means this machine only; 0.0.0.0:PORT lets others in.",
        ),
        Flag::value(JOIN, "ADDR", "Join the online match at this address."),
        Flag::value(PLAYERS, "N", "The number of players. Default with --host: 2."),
        Flag::value(
            INPUT_DELAY,
            "TICKS",
            "Online, hold your input back this long, for fewer rollbacks. Default: 1/30 s.",
        ),
    ]
}

/// Takes this machine's own flags out of `args`, and gives what they ask for, and the input delay.
pub(crate) fn take_flags(args: &mut Args) -> Result<(Option<Request>, Option<u32>)> {
    let request = match (args.get(HOST), args.get(JOIN)) {
        (Some(_), Some(_)) => return Err(Error::usage(format!("--{HOST} and --{JOIN} cannot both be given"))),
        (Some(address), None) => {
            let rules = Rules { players: args.parse(PLAYERS)?.unwrap_or(2), seed: None, flags: Vec::new() };
            check_players(rules.players)?;
            Some(Request::Host { address: address.to_owned(), rules })
        }
        (None, address) => address.map(|address| Request::Join { address: address.to_owned() }),
    };
    let input_delay = args.parse(INPUT_DELAY)?;
    [HOST, JOIN, INPUT_DELAY].into_iter().for_each(|name| args.remove(name));
    Ok((request, input_delay))
}

pub(crate) fn check_players(players: usize) -> Result {
    if !(2..=MAX_PLAYERS).contains(&players) {
        return Err(Error::usage(format!("a match cannot have {players} players; it takes 2 to {MAX_PLAYERS}")));
    }
    Ok(())
}

pub(crate) fn check_input_delay(ticks: u32) -> Result {
    if ticks > MAX_INPUT_DELAY {
        return Err(Error::usage(format!("the input delay cannot be {ticks} ticks; the most is {MAX_INPUT_DELAY}")));
    }
    Ok(())
}
