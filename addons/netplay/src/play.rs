//! A match in progress.
//!
//! A tick is *known* once everyone's input for it has come, and *confirmed* once everyone's hash of it agrees.
//!
//! When a player goes, the others may have different amounts of their input. So each stops at its known tick, and tells
//! the rest. All go on from the earliest of those, with a new session of ggrs and without that player.

use std::time::Duration;

use phosphor2d::link::LinkContext;
use phosphor2d::{Error, Result};

use crate::exchange::{Exchange, Plan};
use crate::packet::{MAX_PLAYERS, Message, Packet, Token, Turn};
use crate::peer::Peer;
use crate::request::Leaving;
use crate::status::Status;
use crate::tick_buffer::TickBuffer;
use crate::tick_input::TickInput;
use crate::transport::Transport;

/// A game runs at most this long beyond the known tick, in milliseconds...
const GUESSED_MS: u64 = 200;
/// ...but for at least this many ticks...
const MIN_GUESSED_TICKS: u64 = 4;
/// ...and at most this many.
const MAX_GUESSED_TICKS: u64 = 40;
/// With the guessed ticks, it must stay under [`MAX_SPAN`](crate::mailbox::MAX_SPAN).
pub(crate) const MAX_INPUT_DELAY: u32 = 15;
/// A match waits for hashes that are this many ticks overdue, so that its memory is bounded.
const MAX_UNCONFIRMED: u64 = 240;
/// A machine that is ahead slows by this share for each tick of its lead beyond the first half, up to the limit.
const SLOWING_PER_TICK: f32 = 0.02;
const MAX_SLOWING: f32 = 0.1;
/// A peer that has been silent for so long is named to the player.
const NOTICEABLE_SILENCE: Duration = Duration::from_secs(1);
/// Nobody answers a farewell, so it is sent this often.
const FAREWELLS: usize = 8;

pub(crate) struct Match {
    pub token: Token,
    player: usize,
    /// Those that are still there.
    peers: Vec<Peer>,
    /// A bit for each player who is not.
    gone: u8,
    /// The known tick when the last one went.
    stop: u64,
    /// The tick in which the game sees each player leave.
    left_at: [u64; MAX_PLAYERS],
    /// None while the players who remain agree where to go on.
    exchange: Option<Exchange>,
    /// This machine's, which run ahead of the game by the input delay.
    inputs: TickBuffer<TickInput>,
    input_delay: u64,
    plan: Plan,
    /// This machine's, of known ticks.
    hashes: TickBuffer<u16>,
    known: u64,
    pub confirmed: u64,
    /// The tick in which the machines came to differ, and the address of one that found so or does.
    desync: Option<(u64, String)>,
    /// The game is not played beyond this tick.
    pub limit: u64,
}

impl Match {
    /// `addresses` has every player's, in order.
    pub fn new(token: Token, player: usize, addresses: Vec<String>, input_delay: u32, now: Duration) -> Self {
        let others = addresses.into_iter().enumerate().filter(|&(other, _)| other != player);
        let peers: Vec<Peer> = others.map(|(other, address)| Peer::new(other, address, now)).collect();
        let mut inputs = TickBuffer::default();
        (0..input_delay).for_each(|_| inputs.push(TickInput::default()));
        Self {
            token,
            player,
            exchange: Some(Exchange::new(player, peers.iter().map(|peer| peer.player), 0)),
            peers,
            gone: 0,
            stop: 0,
            left_at: [u64::MAX; MAX_PLAYERS],
            inputs,
            input_delay: input_delay.into(),
            plan: Plan::default(),
            hashes: TickBuffer::default(),
            known: 0,
            confirmed: 0,
            desync: None,
            limit: u64::MAX,
        }
    }

    pub fn receive(&mut self, from: &str, message: Message, now: Duration) {
        let Some(peer) = self.peers.iter_mut().find(|peer| peer.address == from) else { return };
        peer.note_life(now);
        let sender = peer.bit();
        match message {
            Message::Farewell(desync) => {
                self.desync = self.desync.take().or(desync.map(|tick| (tick, from.to_owned())));
                self.give_up(sender);
            }
            // It has given this machine up, and listens no more.
            Message::Turn(turn) if turn.gone & 1 << self.player != 0 => self.give_up(sender),
            Message::Turn(turn) => {
                self.give_up(turn.gone);
                self.hear_turn(from, turn, now);
            }
            Message::Fetch(_) | Message::Chunk(..) => {}
        }
    }

    fn hear_turn(&mut self, from: &str, Turn { gone, stop, timing, progress }: Turn, now: Duration) {
        let tick = self.tick();
        let Some(peer) = self.peers.iter_mut().find(|peer| peer.address == from && gone == self.gone) else { return };
        peer.stop = Some(stop);
        peer.hear_timing(timing, tick, now);
        if let (Some(exchange), Some((inputs, hashes))) = (&mut self.exchange, progress) {
            exchange.receive(peer.player, inputs);
            peer.hear_hashes(hashes, &self.hashes, exchange.end());
        }
    }

    /// Plays one more tick if the others are not too far behind, and tells them.
    pub fn update(&mut self, cx: &mut LinkContext, transport: &mut dyn Transport) -> Result {
        let now = transport.now();
        // A machine that has gone deaf must give up all at once, or it would turn the others against the first.
        if self.peers.iter().any(|peer| peer.is_lost(now)) {
            self.give_up(self.peers.iter().filter(|peer| peer.is_lost(now + NOTICEABLE_SILENCE)).map(Peer::bit).sum());
        }
        self.regroup();
        if self.exchange.is_some() && self.desync.is_none() {
            self.play(cx)?;
            self.confirm(cx);
        }
        if let Some((tick, address)) = &self.desync {
            cx.stop_at(*tick)?;
            let advice = "`Harness::assert_deterministic` finds most causes";
            return Err(Error::new(format!("the match desynced at tick {tick}, by the hashes of {address}; {advice}")));
        }
        self.send_turns(transport, now);
        cx.set_slowing(self.slowing());
        Ok(())
    }

    /// Stops at the known tick, if any of these `players` was still there.
    fn give_up(&mut self, players: u8) {
        let lost: u8 = self.peers.extract_if(.., |peer| players & peer.bit() != 0).map(|peer| peer.bit()).sum();
        if lost != 0 {
            self.gone |= lost;
            self.stop = self.known;
            self.exchange = None;
            self.peers.iter_mut().for_each(|peer| peer.stop = None);
        }
    }

    /// Goes on, once all who remain have said where they stopped.
    fn regroup(&mut self) {
        let earliest = self.peers.iter().try_fold(self.stop, |earliest, peer| Some(earliest.min(peer.stop?)));
        let Some(tick) = earliest.filter(|_| self.exchange.is_none()) else { return };
        // All have everyone's input up to there, so those who are gone leave in the next tick on every machine.
        self.known = tick.max(self.confirmed);
        for (_, left_at) in self.left_at.iter_mut().enumerate().filter(|(player, _)| self.gone & 1 << player != 0) {
            *left_at = (self.known + 1).min(*left_at);
        }
        // The ticks after it will be played again without them, and get other hashes.
        self.hashes.truncate(self.known);
        for peer in &mut self.peers {
            peer.hashes.truncate(self.known);
            peer.checked = self.known.min(peer.checked);
        }
        self.exchange = Some(Exchange::new(self.player, self.peers.iter().map(|peer| peer.player), self.known));
    }

    fn play(&mut self, cx: &mut LinkContext) -> Result {
        let oldest = self.oldest_needed();
        let Some(exchange) = &mut self.exchange else { return Ok(()) };
        let guessed = u64::from(cx.tick_rate()) * GUESSED_MS / 1000;
        let reach = guessed.clamp(MIN_GUESSED_TICKS, MAX_GUESSED_TICKS) + self.input_delay;
        // A new session is first given again the inputs that the old one had.
        let last = self.inputs.end() + 1;
        let mut changed = cx.ticks() + 1;
        while exchange.end() < last.min(exchange.known() + reach).min(oldest + MAX_UNCONFIRMED) && exchange.has_room() {
            let tick = exchange.end() + 1;
            if tick == last {
                self.inputs.push(TickInput::new(cx.take_input(TickInput::MAX_BYTES)));
            }
            changed = changed.min(exchange.advance(self.inputs.get(tick).copied().unwrap_or_default(), &mut self.plan));
            self.known = exchange.known();
        }
        let end = exchange.end().saturating_sub(self.input_delay).min(self.limit);
        cx.play(changed..=end, self.known, |tick, player| {
            Some(self.plan.get(tick)?[player].bytes()).filter(|_| tick < self.left_at[player])
        })
    }

    /// Compares the hashes that everyone has given.
    fn confirm(&mut self, cx: &mut LinkContext) {
        (self.hashes.end() + 1..=self.known).map_while(|tick| cx.hash(tick)).for_each(|hash| self.hashes.push(hash));
        let end = self.peers.iter().map(|peer| peer.hashes.end()).fold(self.hashes.end(), u64::min);
        for tick in self.confirmed + 1..=end {
            if let Some(peer) = self.peers.iter().find(|peer| peer.hashes.get(tick) != self.hashes.get(tick)) {
                self.desync = Some((tick, peer.address.clone()));
                break;
            }
            self.confirmed = tick;
        }
        cx.confirm(self.confirmed);
        self.inputs.discard(self.confirmed);
        self.plan.discard(self.confirmed);
        self.hashes.discard(self.oldest_needed());
        self.peers.iter_mut().for_each(|peer| peer.hashes.discard(self.confirmed));
    }

    fn send_turns(&mut self, transport: &mut dyn Transport, now: Duration) {
        let tick = self.tick();
        for peer in &mut self.peers {
            if !peer.may_be_sent_to(now) {
                continue;
            }
            let progress = self
                .exchange
                .as_ref()
                .map(|exchange| (exchange.inputs_for(peer.player), peer.hashes_for_it(&self.hashes)));
            let turn = Turn { gone: self.gone, stop: self.stop, timing: peer.timing_for_it(tick, now), progress };
            let bytes = Packet::InMatch(self.token, Message::Turn(turn)).send(transport, &peer.address);
            peer.note_sent(bytes);
        }
    }

    /// Whether this machine's player has asked to leave, in a tick that was no wrong guess.
    pub fn is_left(&self, cx: &LinkContext) -> bool {
        cx.shared()
            .get::<Leaving>()
            .and_then(|leaving| leaving.0[self.player])
            .is_some_and(|tick| tick <= self.confirmed)
    }

    pub fn say_farewell(&self, transport: &mut dyn Transport) {
        let farewell = Packet::InMatch(self.token, Message::Farewell(self.desync.as_ref().map(|&(tick, _)| tick)));
        for _ in 0..FAREWELLS {
            self.peers.iter().for_each(|peer| _ = farewell.send(transport, &peer.address));
        }
    }

    /// The share of real time to let go by.
    pub fn slowing(&self) -> f32 {
        let lead = self.peers.iter().map(|peer| peer.lead).fold(0.0, f32::max);
        ((lead - 0.5) * SLOWING_PER_TICK).clamp(0.0, MAX_SLOWING)
    }

    pub fn status(&self, now: Duration) -> Status {
        let ping = self.peers.iter().filter_map(|peer| peer.ping).max().unwrap_or_default();
        let silent = self.peers.iter().find(|peer| peer.silence(now) > NOTICEABLE_SILENCE);
        Status::Playing { ping, waiting_for: silent.map(|peer| peer.player) }
    }

    pub fn debug_rows(&self) -> Vec<String> {
        let (guessed, delay) = (self.tick().saturating_sub(self.known), self.input_delay);
        let own = format!("player {}: {guessed} ticks guessed, delay {delay}", self.player);
        let describe = |peer: &Peer| {
            format!(
                "player {}: ping {} ms, {:+.1} ticks",
                peer.player,
                peer.ping.unwrap_or_default().as_millis(),
                -peer.lead
            )
        };
        [own].into_iter().chain(self.peers.iter().map(describe)).collect()
    }

    /// The tick that the game has reached, unless it has stopped.
    fn tick(&self) -> u64 {
        self.inputs.end() - self.input_delay
    }

    /// The tick after which this machine's hashes are still wanted, here or by a peer.
    fn oldest_needed(&self) -> u64 {
        self.peers.iter().map(|peer| peer.checked).fold(self.confirmed, u64::min)
    }
}
