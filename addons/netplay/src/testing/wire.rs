//! Packets in flight, with no socket and no clock.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use phosphor2d::{Error, Result, Rng};

use crate::peer::HEADER_BYTES;
use crate::transport::Transport;

/// A packet that is held back comes up to this much later.
const MAX_HOLDING: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(super) struct Conditions {
    pub round_trip: Duration,
    pub jitter: Duration,
    pub loss: f32,
    pub duplication: f32,
    pub reordering: f32,
}

#[derive(Default)]
pub(super) struct Socket {
    /// None while it is closed.
    pub address: Option<String>,
    pub is_unplugged: bool,
    pub sent_bytes: usize,
    /// Each packet on its way here, with the time of its arrival and its sender. The next to arrive is last.
    pub coming: Vec<(Duration, String, Vec<u8>)>,
}

pub(super) struct Wire {
    pub now: Duration,
    pub conditions: Conditions,
    pub sockets: Vec<Socket>,
    rng: Rng,
}

impl Wire {
    pub fn new(seed: u64) -> Self {
        Self { now: Duration::ZERO, conditions: Conditions::default(), sockets: Vec::new(), rng: Rng::new(seed) }
    }

    fn carry(&mut self, from: String, to: &str, packet: &[u8]) {
        let Self { now, conditions, sockets, rng } = self;
        let is_there = |socket: &&mut Socket| socket.address.as_deref() == Some(to) && !socket.is_unplugged;
        let Some(Socket { coming, .. }) = sockets.iter_mut().find(is_there) else { return };
        let copies = if rng.chance(conditions.loss) { 0 } else { 1 + u32::from(rng.chance(conditions.duplication)) };
        for _ in 0..copies {
            let trip = (conditions.round_trip / 2 + conditions.jitter.mul_f32(2.0 * rng.unit()))
                .saturating_sub(conditions.jitter);
            let holding =
                if rng.chance(conditions.reordering) { MAX_HOLDING.mul_f32(rng.unit()) } else { Duration::ZERO };
            let arrival = *now + trip + holding;
            coming.insert(
                coming.partition_point(|&(other, ..)| other > arrival),
                (arrival, from.clone(), packet.to_vec()),
            );
        }
    }
}

/// One machine's end.
pub(super) struct Plug {
    pub wire: Rc<RefCell<Wire>>,
    pub machine: usize,
}

impl Transport for Plug {
    fn listen(&mut self, address: &str) -> Result<String> {
        let address = port_of(address);
        let sockets = &mut self.wire.borrow_mut().sockets;
        if sockets.iter().any(|socket| socket.address.as_deref() == Some(address)) {
            return Err(Error::new("the address is in use"));
        }
        Ok(sockets[self.machine].address.insert(address.to_owned()).clone())
    }

    fn connect(&mut self, address: &str) -> Result<String> {
        self.listen(&format!("machine {}", self.machine))?;
        Ok(port_of(address).to_owned())
    }

    fn send(&mut self, to: &str, packet: &[u8]) {
        let wire = &mut *self.wire.borrow_mut();
        let socket = &mut wire.sockets[self.machine];
        socket.sent_bytes += packet.len() + HEADER_BYTES;
        if let Some(from) = socket.address.clone().filter(|_| !socket.is_unplugged) {
            wire.carry(from, to, packet);
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(String, usize)> {
        let Wire { now, sockets, .. } = &mut *self.wire.borrow_mut();
        let (_, from, packet) = sockets[self.machine].coming.pop_if(|(arrival, ..)| arrival <= now)?;
        let length = packet.len().min(buffer.len());
        buffer[..length].copy_from_slice(&packet[..length]);
        Some((from, length))
    }

    fn close(&mut self) {
        let socket = &mut self.wire.borrow_mut().sockets[self.machine];
        socket.address = None;
        socket.coming.clear();
    }

    fn now(&self) -> Duration {
        self.wire.borrow().now
    }
}

fn port_of(address: &str) -> &str {
    address.rsplit(':').next().unwrap_or(address)
}
