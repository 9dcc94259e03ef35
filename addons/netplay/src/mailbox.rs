//! What stands between ggrs and the network.
//!
//! ggrs trusts its packets, and times them by the wall clock. So its messages end here: only the inputs in them
//! travel, and those that come are checked before it sees them.

use std::cell::RefCell;
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::packet::{Inputs, MAX_PLAYERS};
use crate::tick_input::TickInput;

/// The most ticks by which one machine's inputs may run ahead of another's.
pub(crate) const MAX_SPAN: i32 = 60;

/// The same bytes as a [`ggrs::Message`], whose fields are private.
#[derive(Serialize, Deserialize)]
struct Message {
    magic: u16,
    body: Body,
}

/// Its other kinds are not needed.
#[derive(Serialize, Deserialize)]
enum Body {
    SyncRequest(u32),
    SyncReply(u32),
    Input { statuses: Vec<(bool, i32)>, disconnects: bool, first: i32, ack: i32, packed: Vec<u8> },
    InputAck(i32),
}

#[derive(Default)]
struct Mail {
    incoming: Vec<(usize, ggrs::Message)>,
    /// The latest for each player.
    outgoing: [Inputs; MAX_PLAYERS],
}

/// Its addresses are the players' numbers. Clones share the mail.
#[derive(Clone, Default)]
pub(crate) struct Mailbox(Rc<RefCell<Mail>>);

impl Mailbox {
    pub fn outgoing(&self, player: usize) -> Inputs {
        self.0.borrow().outgoing[player].clone()
    }

    /// Passes on what a player has sent, if it can be true when this machine has made `made` inputs in a session of
    /// `players`. Returns whether it can.
    pub fn deliver(
        &self,
        player: usize,
        Inputs { received, first, packed }: Inputs,
        made: i32,
        players: usize,
    ) -> bool {
        let known = self.0.borrow().outgoing[player].received;
        let is_in_reach = |count: i32| (0..=known).contains(&first) && first + count <= made + MAX_SPAN;
        let is_sound = (0..=made).contains(&received) && count_inputs(&packed).is_some_and(is_in_reach);
        if is_sound {
            let statuses = vec![(false, ggrs::NULL_FRAME); players];
            self.post(player, Body::Input { statuses, disconnects: false, first, ack: received - 1, packed });
        }
        is_sound
    }

    fn post(&self, player: usize, body: Body) {
        let message = convert(&Message { magic: 1, body }).expect("ggrs is pinned to the version with these messages");
        self.0.borrow_mut().incoming.push((player, message));
    }
}

impl ggrs::NonBlockingSocket<usize> for Mailbox {
    fn send_to(&mut self, message: &ggrs::Message, &player: &usize) {
        match convert(message).map(|Message { body, .. }| body) {
            // The machines have met at the door already.
            Some(Body::SyncRequest(number)) => self.post(player, Body::SyncReply(number)),
            Some(Body::Input { first, ack, packed, .. }) => {
                self.0.borrow_mut().outgoing[player] = Inputs { received: ack + 1, first, packed };
            }
            Some(Body::InputAck(ack)) => self.0.borrow_mut().outgoing[player].received = ack + 1,
            _ => {}
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, ggrs::Message)> {
        std::mem::take(&mut self.0.borrow_mut().incoming)
    }
}

fn convert<T: DeserializeOwned>(message: &impl Serialize) -> Option<T> {
    bincode::deserialize(&bincode::serialize(message).ok()?).ok()
}

/// Each input follows its length, in two bytes.
fn count_inputs(packed: &[u8]) -> Option<i32> {
    let plain = unpack(packed)?;
    let mut rest = plain.as_slice();
    let mut count = 0;
    while let Some((&length, after)) = rest.split_first_chunk() {
        let length = usize::from(u16::from_le_bytes(length));
        rest = after.get(length..).filter(|_| length <= TickInput::MAX_BYTES)?;
        count += 1;
    }
    rest.is_empty().then_some(count)
}

/// ggrs packs with bitfield-rle, which panics, or takes any amount of memory, on bytes that it did not write.
fn unpack(mut packed: &[u8]) -> Option<Vec<u8>> {
    const MAX_BYTES: usize = MAX_SPAN as usize * (2 + TickInput::MAX_BYTES);
    let mut plain = Vec::new();
    while !packed.is_empty() {
        // Each run starts with a number, of seven bits a byte. Its lowest bits say what the run is made of.
        let last = packed.iter().take(2).position(|&byte| byte < 0x80)?;
        let header = packed.split_off(..=last)?.iter().rev().fold(0, |sum, &byte| sum << 7 | usize::from(byte & 0x7f));
        match header & 3 {
            1 => plain.resize(plain.len() + (header >> 2), 0),
            3 => plain.resize(plain.len() + (header >> 2), 0xff),
            _ => plain.extend_from_slice(packed.split_off(..header >> 1)?),
        }
        if plain.len() > MAX_BYTES {
            return None;
        }
    }
    Some(plain)
}
