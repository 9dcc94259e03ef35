//! The host's side of joining.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use phosphor2d::{Diagnostics, Error, Result};

use crate::packet::{CHUNK_BYTES, CHUNKS_AT_ONCE, Identity, MAX_OPENING_BYTES, Message, Offer, Packet, Token};
use crate::status::Status;
use crate::transport::Transport;

/// A guest that waits says hello several times a second. After this long without, its place is free again.
const PATIENCE: Duration = Duration::from_secs(3);
/// What a guest says of itself is cut to this many characters before it is shown.
const MAX_SHOWN: usize = 60;

struct Guest {
    address: String,
    last_heard: Duration,
}

pub(crate) struct Lobby {
    identity: Identity,
    address: String,
    players: usize,
    guests: Vec<Guest>,
    token: Token,
    /// There from the start of the match.
    opening: Option<Vec<u8>>,
}

impl Lobby {
    pub fn new(identity: Identity, address: String, players: usize) -> Self {
        let token = (RandomState::new().hash_one(&address) as u32).to_le_bytes();
        Self { identity, address, players, guests: Vec::new(), token, opening: None }
    }

    pub fn answer(&mut self, from: &str, packet: &Packet, transport: &mut dyn Transport, diagnostics: &Diagnostics) {
        match packet {
            Packet::Hello(identity) => {
                let answer = self.admit(from, identity, transport.now()).unwrap_or_else(|reason| {
                    diagnostics.report(format_args!("{from} is refused: {reason}"));
                    Packet::Refused(reason)
                });
                answer.send(transport, from);
            }
            Packet::Withdrawal if self.opening.is_none() => self.guests.retain(|guest| guest.address != from),
            Packet::InMatch(token, Message::Fetch(wanted)) if *token == self.token && self.place_of(from).is_some() => {
                let opening = self.opening.as_deref().unwrap_or_default();
                for &index in wanted.iter().take(CHUNKS_AT_ONCE) {
                    if let Some(chunk) = opening.chunks(CHUNK_BYTES).nth(index) {
                        Packet::InMatch(self.token, Message::Chunk(index, chunk.to_vec())).send(transport, from);
                    }
                }
            }
            _ => {}
        }
    }

    fn admit(&mut self, from: &str, identity: &Identity, now: Duration) -> Result<Packet, String> {
        compare(identity, &self.identity)?;
        if self.place_of(from).is_none() && self.missing() > 0 {
            self.guests.push(Guest { address: from.to_owned(), last_heard: now });
        }
        let place = self.place_of(from).ok_or_else(|| format!("the match is full, with {} players", self.players))?;
        self.guests[place].last_heard = now;
        Ok(self.offer(place).unwrap_or(Packet::Waiting { missing: self.missing() }))
    }

    /// Whether the match can begin, now that those who have fallen silent are counted out.
    pub fn is_full(&mut self, now: Duration) -> bool {
        self.guests.retain(|guest| now.saturating_sub(guest.last_heard) < PATIENCE);
        self.missing() == 0
    }

    /// Offers each guest the match, and gives its token and every player's address.
    pub fn begin(&mut self, opening: Vec<u8>, transport: &mut dyn Transport) -> (Token, Vec<String>) {
        self.opening = Some(opening);
        for (place, guest) in self.guests.iter().enumerate() {
            self.offer(place).into_iter().for_each(|offer| _ = offer.send(transport, &guest.address));
        }
        (self.token, [self.address.clone()].into_iter().chain(self.addresses()).collect())
    }

    /// Tells those who wait that there will be no match.
    pub fn close(&self, transport: &mut dyn Transport) {
        let refusal = Packet::Refused("the host has called the match off".to_owned());
        self.guests.iter().for_each(|guest| _ = refusal.send(transport, &guest.address));
    }

    pub fn status(&self) -> Status {
        Status::Hosting { address: self.address.clone(), missing: self.missing() }
    }

    fn offer(&self, place: usize) -> Option<Packet> {
        let opening_bytes = self.opening.as_ref()?.len();
        Some(Packet::Offer(Offer { token: self.token, player: place + 1, addresses: self.addresses(), opening_bytes }))
    }

    fn addresses(&self) -> Vec<String> {
        self.guests.iter().map(|guest| guest.address.clone()).collect()
    }

    fn place_of(&self, address: &str) -> Option<usize> {
        self.guests.iter().position(|guest| guest.address == address)
    }

    fn missing(&self) -> usize {
        self.players - 1 - self.guests.len()
    }
}

/// Refuses an opening that no guest would take.
pub(crate) fn check_size(opening: &[u8]) -> Result {
    if opening.len() > MAX_OPENING_BYTES {
        let limit = MAX_OPENING_BYTES >> 20;
        return Err(Error::new(format!(
            "the saves take over {limit} MB; name those that a match needs with `Netplay::saves`"
        )));
    }
    Ok(())
}

fn compare(guest: &Identity, host: &Identity) -> Result<(), String> {
    let facts = |Identity { title, version, engine, tick_rate }: &Identity| {
        [title.clone(), version.clone(), engine.clone(), tick_rate.to_string()]
    };
    let names = ["game", "version of the game", "version of the engine", "tick rate"];
    let shown = |fact: String| fact.chars().take(MAX_SHOWN).collect::<String>();
    match names.into_iter().zip(facts(guest).into_iter().zip(facts(host))).find(|(_, (guest, host))| guest != host) {
        Some((name, (guest, host))) => {
            Err(format!("the guest's {name} is {:?}, and the host's is {:?}", shown(guest), shown(host)))
        }
        None => Ok(()),
    }
}
