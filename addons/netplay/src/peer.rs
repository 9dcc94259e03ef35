//! What is known of another machine in a match.

use std::time::Duration;

use crate::packet::{Hashes, Timing};
use crate::tick_buffer::TickBuffer;

/// How long a peer may be silent before it is given up, and how long before its first word, while it loads the game.
const PATIENCE: Duration = Duration::from_secs(5);
const FIRST_PATIENCE: Duration = Duration::from_secs(8);
/// No more than this is sent to a peer. A packet that must be left out is made up for by the next.
const BYTES_PER_SECOND: f32 = 9500.0;
const BURST_BYTES: f32 = 400.0;
/// What UDP and IPv4 add to a packet.
pub(crate) const HEADER_BYTES: usize = 28;
/// How far the ping and the lead move towards each new measurement.
const SMOOTHING: f32 = 0.05;
const MAX_HASHES_AT_ONCE: usize = 32;

pub(crate) struct Peer {
    pub player: usize,
    pub address: String,
    /// Where it has stopped for the players who are now gone, once it has said so.
    pub stop: Option<u64>,
    /// Its hashes of the ticks that are not confirmed.
    pub hashes: TickBuffer<u16>,
    /// The last tick for which it has this machine's hash.
    pub checked: u64,
    pub ping: Option<Duration>,
    /// By how many ticks this machine is ahead of it.
    pub lead: f32,
    last_heard: Duration,
    /// Its latest, and when that came.
    timing: Option<(Timing, Duration)>,
    /// The bytes that may be sent, and when that was worked out.
    allowance: (f32, Duration),
}

impl Peer {
    pub fn new(player: usize, address: String, now: Duration) -> Self {
        Self {
            player,
            address,
            stop: None,
            hashes: TickBuffer::default(),
            checked: 0,
            ping: None,
            lead: 0.0,
            last_heard: now,
            timing: None,
            allowance: (0.0, now),
        }
    }

    pub fn bit(&self) -> u8 {
        1 << self.player
    }

    pub fn note_life(&mut self, now: Duration) {
        self.last_heard = now;
    }

    pub fn silence(&self, now: Duration) -> Duration {
        now.saturating_sub(self.last_heard)
    }

    pub fn is_lost(&self, now: Duration) -> bool {
        self.silence(now) > if self.timing.is_some() { PATIENCE } else { FIRST_PATIENCE }
    }

    /// Hears its timing while this machine is at `tick`.
    pub fn hear_timing(&mut self, timing: Timing, tick: u64, now: Duration) {
        if self.timing.is_some_and(|(latest, _)| timing.tick < latest.tick) {
            return;
        }
        // Each side sees the other as it was a trip ago, which cancels out in the difference.
        let lead = (f32::from(self.lead_at(tick)) - f32::from(timing.lead)) / 2.0;
        self.lead += (lead - self.lead) * SMOOTHING;
        self.timing = Some((timing, now));
        if let Some(echo) = timing.echo {
            let trip = Duration::from_millis((clock(now).wrapping_sub(echo) as i16).max(0) as u64);
            self.ping = Some(self.ping.map_or(trip, |ping| ping.mul_f32(1.0 - SMOOTHING) + trip.mul_f32(SMOOTHING)));
        }
    }

    pub fn timing_for_it(&self, tick: u64, now: Duration) -> Timing {
        let echo = self.timing.map(|(timing, then)| timing.clock.wrapping_add(clock(now.saturating_sub(then))));
        Timing { tick, lead: self.lead_at(tick), clock: clock(now), echo }
    }

    /// Hears its hashes, while this machine has its `own`, and its inputs end at the tick `end`.
    pub fn hear_hashes(&mut self, Hashes { received, start, values }: Hashes, own: &TickBuffer<u16>, end: u64) {
        self.checked = received.min(own.end()).max(self.checked);
        let Some(known) = self.hashes.end().checked_sub(start) else { return };
        let room = end.saturating_sub(self.hashes.end());
        let news = values.into_iter().skip(known as usize).take(room as usize);
        news.for_each(|value| self.hashes.push(u16::from_le_bytes(value)));
    }

    pub fn hashes_for_it(&self, own: &TickBuffer<u16>) -> Hashes {
        let values = (self.checked + 1..).map_while(|tick| own.get(tick)).take(MAX_HASHES_AT_ONCE);
        Hashes {
            received: self.hashes.end(),
            start: self.checked,
            values: values.map(|hash| hash.to_le_bytes()).collect(),
        }
    }

    pub fn may_be_sent_to(&mut self, now: Duration) -> bool {
        let (bytes, then) = self.allowance;
        self.allowance = ((bytes + now.saturating_sub(then).as_secs_f32() * BYTES_PER_SECOND).min(BURST_BYTES), now);
        self.allowance.0 >= 0.0
    }

    pub fn note_sent(&mut self, bytes: usize) {
        self.allowance.0 -= (bytes + HEADER_BYTES) as f32;
    }

    fn lead_at(&self, tick: u64) -> i16 {
        tick.wrapping_sub(self.timing.map_or(0, |(timing, _)| timing.tick)) as i16
    }
}

fn clock(time: Duration) -> u16 {
    time.as_millis() as u16
}
