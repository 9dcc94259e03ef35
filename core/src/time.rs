//! Simulation time, and the accumulator that turns real time into ticks.

use std::time::Duration;

/// A scene's clock. It counts ticks, and has no link to the wall clock.
#[derive(Clone, Debug, PartialEq)]
pub struct Time {
    tick: u64,
    tick_rate: u32,
    /// The scale in force during this tick.
    applied_scale: f32,
    scale: f32,
    frozen_ticks: u32,
    /// The sum of the scales of all finished ticks.
    scaled_ticks: f64,
}

impl Time {
    /// The clock of a scene that starts after `tick`.
    pub(crate) fn starting_at(tick: u64, tick_rate: u32) -> Self {
        Self { tick, tick_rate, applied_scale: 1.0, scale: 1.0, frozen_ticks: 0, scaled_ticks: 0.0 }
    }

    /// The number of the current tick. The first is 1, and `init` of the first scene sees 0.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Ticks per second.
    pub fn tick_rate(&self) -> u32 {
        self.tick_rate
    }

    /// The length of this tick in seconds, times the time scale.
    pub fn dt(&self) -> f32 {
        self.applied_scale / self.tick_rate as f32
    }

    /// The length of a tick in seconds, whatever the time scale.
    pub fn unscaled_dt(&self) -> f32 {
        1.0 / self.tick_rate as f32
    }

    /// Scaled seconds that this scene has run for.
    pub fn elapsed(&self) -> f64 {
        self.scaled_ticks / f64::from(self.tick_rate)
    }

    /// The time scale that was last set.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Slows or speeds the scene from the next tick on. Ticks keep their rate, and [`dt`](Self::dt)
    /// changes. A negative or non-finite scale counts as 0.
    pub fn set_scale(&mut self, scale: f32) {
        self.scale = if scale.is_finite() { scale.max(0.0) } else { 0.0 };
    }

    /// Holds [`dt`](Self::dt) at 0 for the next `seconds`, to give a blow weight.
    pub fn hit_stop(&mut self, seconds: f32) {
        self.frozen_ticks = self.frozen_ticks.max((seconds * self.tick_rate as f32).round() as u32);
    }

    /// [`dt`](Self::dt) with no rounding, for sums over hours.
    pub(crate) fn exact_dt(&self) -> f64 {
        f64::from(self.applied_scale) / f64::from(self.tick_rate)
    }

    /// Passes over the ticks in which the scene was frozen.
    pub(crate) fn skip_to(&mut self, tick: u64) {
        self.tick = tick;
    }

    /// Makes `elapsed` what it was.
    pub(crate) fn turn_back_to(&mut self, earlier: &Self) {
        self.scaled_ticks = earlier.scaled_ticks;
    }

    pub(crate) fn begin_tick(&mut self, tick: u64) {
        self.tick = tick;
        self.applied_scale = if self.frozen_ticks > 0 { 0.0 } else { self.scale };
        self.frozen_ticks = self.frozen_ticks.saturating_sub(1);
        self.scaled_ticks += f64::from(self.applied_scale);
    }
}

crate::state_hash!(Time { scale, frozen_ticks, scaled_ticks, .. });

const NANOS_PER_SECOND: i64 = 1_000_000_000;
/// How far a frame's timestamp may wobble before the difference counts as real.
const JITTER_NANOS: i64 = 2_500_000;
/// The fewest ticks that one frame may catch up. High tick rates get an eighth of a second's worth.
const CATCH_UP_TICKS: u32 = 8;

/// Turns frame lengths into whole ticks.
///
/// Times are nanoseconds multiplied by the tick rate, so that a tick is exactly `NANOS_PER_SECOND`.
#[derive(Debug)]
pub(crate) struct Accumulator {
    rate: i64,
    pending: i64,
    /// Real time that smoothing has held back, or run ahead by. It stays within the jitter.
    owed: i64,
    average_frame: i64,
    dropped: Duration,
}

impl Accumulator {
    pub fn new(tick_rate: u32) -> Self {
        Self { rate: tick_rate.into(), pending: 0, owed: 0, average_frame: 0, dropped: Duration::ZERO }
    }

    /// Adds a frame, and returns how many ticks are due.
    pub fn add(&mut self, frame: Duration) -> u32 {
        let counted = frame.min(Duration::from_secs(60));
        self.pending += self.smooth(counted.as_nanos() as i64 * self.rate);
        let due = self.pending / NANOS_PER_SECOND;
        self.pending %= NANOS_PER_SECOND;
        let ticks = due.min(i64::from(CATCH_UP_TICKS).max(self.rate / 8));
        let skipped = Duration::from_nanos(((due - ticks) * NANOS_PER_SECOND / self.rate) as u64);
        self.dropped = self.dropped.saturating_add(frame - counted).saturating_add(skipped);
        ticks as u32
    }

    /// Replaces a wobbly frame length by the display's likely period. Only what exceeds the jitter
    /// is passed on, so the sum of the results never drifts from real time.
    fn smooth(&mut self, frame: i64) -> i64 {
        let jitter = JITTER_NANOS * self.rate;
        let display_60_hz = NANOS_PER_SECOND * self.rate / 60;
        let period = [display_60_hz, display_60_hz * 2, NANOS_PER_SECOND, self.average_frame]
            .into_iter()
            .find(|&period| (frame - period).abs() <= jitter.min(period / 3));
        self.average_frame = match period {
            Some(_) => self.average_frame + (frame - self.average_frame) / 32,
            None => frame,
        };
        let total = self.owed + frame;
        self.owed = (total - period.unwrap_or(frame)).clamp(-jitter, jitter);
        total - self.owed
    }

    /// How far real time has got towards the next tick, in `0.0..1.0`.
    pub fn alpha(&self) -> f32 {
        (self.pending as f32 / NANOS_PER_SECOND as f32).min(1.0f32.next_down())
    }

    pub fn dropped(&self) -> Duration {
        self.dropped
    }
}
