//! What machines say to each other.

use bincode::Options;
use serde::{Deserialize, Serialize};

use crate::transport::Transport;

pub(crate) const MAX_PLAYERS: usize = 4;
pub(crate) const MAX_BYTES: usize = 8192;
/// The opening travels in pieces of this size, which no link has to split.
pub(crate) const CHUNK_BYTES: usize = 1024;
/// A guest asks for this many at a time, which its socket has room for.
pub(crate) const CHUNKS_AT_ONCE: usize = 64;
pub(crate) const MAX_OPENING_BYTES: usize = 16 << 20;

/// Tells one match's packets from an earlier one's, and from a stranger's.
pub(crate) type Token = [u8; 4];

/// The first two kinds must never change, so that any two versions can refuse each other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Packet {
    /// A guest asks to join, until it has an offer.
    Hello(Identity),
    Refused(String),
    /// The host waits for others.
    Waiting {
        missing: usize,
    },
    /// The match has begun.
    Offer(Offer),
    /// A guest gives up before it has an offer.
    Withdrawal,
    InMatch(Token, Message),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Message {
    /// A guest asks for these pieces of the opening. With none, it is a sign of life.
    Fetch(Vec<usize>),
    Chunk(usize, Vec<u8>),
    Turn(Turn),
    /// The sender leaves, with the tick of the desync if that is why.
    Farewell(Option<u64>),
}

/// What must be the same on every machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub title: String,
    pub version: String,
    pub engine: String,
    pub tick_rate: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Offer {
    pub token: Token,
    pub player: usize,
    /// Those of players 1 and up, as the host sees them.
    pub addresses: Vec<String>,
    pub opening_bytes: usize,
}

/// All that a peer needs to hear. Each one makes those before it needless.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Turn {
    /// A bit for each player that the sender has given up.
    pub gone: u8,
    /// The last tick for which it had everyone's input when it did.
    pub stop: u64,
    pub timing: Timing,
    /// None until the players who remain have agreed where to go on.
    pub progress: Option<(Inputs, Hashes)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Timing {
    pub tick: u64,
    /// How far that is beyond the last tick that the sender has heard of from the receiver.
    pub lead: i16,
    /// In milliseconds.
    pub clock: u16,
    /// The receiver's last clock, plus the time since it came.
    pub echo: Option<u16>,
}

/// Inputs are counted as ggrs counts its frames.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Inputs {
    /// How many of the receiver's the sender has.
    pub received: i32,
    /// The number of the first in `packed`.
    pub first: i32,
    /// The sender's that the receiver may lack, as ggrs has packed them.
    pub packed: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hashes {
    /// The last tick for which the sender has the receiver's.
    pub received: u64,
    /// The tick before that of the first value.
    pub start: u64,
    pub values: Vec<[u8; 2]>,
}

impl Packet {
    /// Gives its size.
    pub fn send(&self, transport: &mut dyn Transport, to: &str) -> usize {
        let bytes = seal(bincode::options().serialize(self).expect("a packet is plain data"));
        transport.send(to, &bytes);
        bytes.len()
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let (content, &sum) = bytes.split_last_chunk().filter(|_| bytes.len() <= MAX_BYTES)?;
        (sum == checksum(content)).then(|| bincode::options().deserialize(content).ok())?
    }
}

pub(crate) fn seal(mut content: Vec<u8>) -> Vec<u8> {
    content.extend(checksum(&content));
    content
}

/// It starts from a word of our own, so that no other program's packet passes.
fn checksum(content: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new_with_initial(u32::from_le_bytes(*b"P2DN"));
    hasher.update(content);
    hasher.finalize().to_le_bytes()
}
