//! A guest's side of joining.

use std::time::Duration;

use phosphor2d::{Error, Result};

use crate::packet::{CHUNK_BYTES, CHUNKS_AT_ONCE, Identity, MAX_OPENING_BYTES, MAX_PLAYERS, Message, Offer, Packet};
use crate::status::Status;
use crate::transport::Transport;

/// How long a host may be silent.
const PATIENCE: Duration = Duration::from_secs(8);
const RETRY: Duration = Duration::from_millis(150);
/// A host's reason is cut to this many characters before it is shown.
const MAX_SHOWN: usize = 300;

/// All that a guest needs to begin.
pub(crate) struct Admission {
    pub offer: Offer,
    /// Every player's.
    pub addresses: Vec<String>,
    pub opening: Vec<u8>,
}

pub(crate) struct Joining {
    identity: Identity,
    host: String,
    last_heard: Duration,
    next_request: Duration,
    missing: Option<usize>,
    offer: Option<Offer>,
    /// The pieces of the opening.
    chunks: Vec<Option<Vec<u8>>>,
    /// The last piece that was asked for.
    awaited: usize,
    refusal: Option<String>,
}

impl Joining {
    pub fn new(identity: Identity, host: String, now: Duration) -> Self {
        Self {
            identity,
            host,
            last_heard: now,
            next_request: now,
            missing: None,
            offer: None,
            chunks: Vec::new(),
            awaited: 0,
            refusal: None,
        }
    }

    pub fn receive(&mut self, from: &str, packet: Packet, now: Duration) {
        match (packet, &self.offer) {
            _ if from != self.host => return,
            (Packet::Refused(reason), None) => {
                self.refusal =
                    Some(reason.chars().filter(|character| !character.is_control()).take(MAX_SHOWN).collect());
            }
            (Packet::Waiting { missing }, None) => self.missing = Some(missing),
            (Packet::Offer(offer), None) if makes_sense(&offer) => {
                self.chunks = vec![None; offer.opening_bytes.div_ceil(CHUNK_BYTES)];
                self.missing = Some(0);
                self.offer = Some(offer);
                self.next_request = now;
            }
            (Packet::InMatch(token, Message::Chunk(index, bytes)), Some(offer))
                if token == offer.token && bytes.len() <= CHUNK_BYTES =>
            {
                let Some(place @ None) = self.chunks.get_mut(index) else { return };
                *place = Some(bytes);
                if index == self.awaited {
                    self.next_request = now;
                }
            }
            _ => return,
        }
        self.last_heard = now;
    }

    /// Asks again for what has not come, until all has.
    pub fn update(&mut self, transport: &mut dyn Transport) -> Result<Option<Admission>> {
        let now = transport.now();
        if let Some(reason) = &self.refusal {
            return Err(Error::new(format!("{} refuses: {reason}", self.host)));
        }
        if let Some(offer) = self.offer.take_if(|_| self.chunks.iter().all(Option::is_some)) {
            let addresses = [self.host.clone()].into_iter().chain(offer.addresses.clone()).collect();
            return Ok(Some(Admission {
                offer,
                addresses,
                opening: self.chunks.drain(..).flatten().flatten().collect(),
            }));
        }
        if now.saturating_sub(self.last_heard) > PATIENCE {
            let advice = "check the address, that the host is waiting, and that its firewall lets UDP in";
            return Err(Error::new(format!(
                "{} has not answered for {} seconds; {advice}",
                self.host,
                PATIENCE.as_secs()
            )));
        }
        if now >= self.next_request {
            self.next_request = now + RETRY;
            self.request(transport);
        }
        Ok(None)
    }

    fn request(&mut self, transport: &mut dyn Transport) {
        let Some(Offer { token, player, addresses, .. }) = &self.offer else {
            Packet::Hello(self.identity.clone()).send(transport, &self.host);
            return;
        };
        let lacking = (0..self.chunks.len()).filter(|&index| self.chunks[index].is_none());
        let wanted: Vec<usize> = lacking.take(CHUNKS_AT_ONCE).collect();
        self.awaited = wanted.last().copied().unwrap_or_default();
        Packet::InMatch(*token, Message::Fetch(wanted)).send(transport, &self.host);
        // The other guests may have begun, and must not give this one up.
        for (_, address) in (1..).zip(addresses).filter(|(other, _)| other != player) {
            Packet::InMatch(*token, Message::Fetch(Vec::new())).send(transport, address);
        }
    }

    pub fn withdraw(&self, transport: &mut dyn Transport) {
        let farewell = |offer: &Offer| Packet::InMatch(offer.token, Message::Farewell(None));
        self.offer.as_ref().map_or(Packet::Withdrawal, farewell).send(transport, &self.host);
    }

    pub fn status(&self) -> Status {
        Status::Joining { address: self.host.clone(), missing: self.missing }
    }
}

fn makes_sense(Offer { player, addresses, opening_bytes, .. }: &Offer) -> bool {
    let is_plain = |address: &String| address.len() <= MAX_SHOWN && !address.contains(char::is_control);
    let has_a_place = addresses.len() < MAX_PLAYERS && (1..=addresses.len()).contains(player);
    has_a_place && addresses.iter().all(is_plain) && *opening_bytes <= MAX_OPENING_BYTES
}
