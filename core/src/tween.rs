//! Timers and tweens. They are plain values, which a game keeps in its scenes and components.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use crate::color::Color;
use crate::hash::{StateHash, StateHasher};
use crate::math;

/// Sums of tick lengths fall just short of round durations.
pub(crate) const SLACK: f64 = 1e-5;

/// Counts down simulation time, once or again and again.
///
/// ```
/// # use phosphor2d::Timer;
/// let mut reload = Timer::repeating(0.5);
/// let shots = (0..60).filter(|_| reload.tick(1.0 / 60.0)).count();
/// assert_eq!(shots, 2);
/// ```
///
/// The default is a timer that has finished.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Timer {
    duration: f64,
    elapsed: f64,
    repeating: bool,
    running: bool,
}

impl Timer {
    /// A timer that goes off once, after `seconds`.
    pub fn once(seconds: f32) -> Self {
        Self { duration: seconds.max(0.0).into(), elapsed: 0.0, repeating: false, running: true }
    }

    /// A timer that goes off every `seconds`, with no drift, and at most once a tick.
    pub fn repeating(seconds: f32) -> Self {
        Self { repeating: true, ..Self::once(seconds) }
    }

    /// Lets `dt` seconds pass, and returns whether the timer went off.
    pub fn tick(&mut self, dt: f32) -> bool {
        if !self.running || dt.is_nan() || dt <= 0.0 {
            return false;
        }
        self.elapsed += f64::from(dt);
        if self.elapsed + SLACK < self.duration {
            return false;
        }
        self.running = self.repeating;
        self.elapsed = if self.repeating { (self.elapsed - self.duration).min(self.duration) } else { self.duration };
        true
    }

    /// Whether a timer that goes off once has done so.
    pub fn finished(&self) -> bool {
        !self.running
    }

    /// How far it has got, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.duration > 0.0 { (self.elapsed / self.duration).clamp(0.0, 1.0) as f32 } else { 1.0 }
    }

    /// The seconds until it goes off.
    pub fn remaining(&self) -> f32 {
        (self.duration - self.elapsed) as f32
    }

    /// Starts it again from the beginning.
    #[doc(alias = "reset")]
    pub fn restart(&mut self) {
        self.elapsed = 0.0;
        self.running = true;
    }
}

crate::state_hash!(Timer { duration, elapsed, repeating, running });

/// How a change speeds up and slows down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Ease {
    /// At one speed.
    #[default]
    Linear,
    /// Starts slowly.
    In,
    /// Ends slowly.
    Out,
    /// Starts and ends slowly.
    InOut,
    /// Like `InOut`, but gentler: half a sine wave.
    Sine,
    /// Overshoots, and comes back.
    Back,
    /// Springs around the end.
    Elastic,
    /// Falls onto the end and bounces.
    Bounce,
}

impl Ease {
    /// Maps progress from 0 to 1 onto the curve, which starts at exactly 0 and ends at exactly 1.
    pub fn apply(self, progress: f32) -> f32 {
        let (done, left) = (progress, 1.0 - progress);
        match self {
            _ if done >= 1.0 => 1.0,
            _ if done.is_nan() || done <= 0.0 => 0.0,
            Self::Linear => done,
            Self::In => done * done * done,
            Self::Out => 1.0 - left * left * left,
            Self::InOut => done * done * (3.0 - 2.0 * done),
            Self::Sine => 0.5 - 0.5 * math::cos(PI * done),
            Self::Back => 1.0 - left * left * (1.0 - 2.7 * done),
            Self::Elastic => 1.0 - left * left * left * math::cos(3.0 * TAU * done),
            Self::Bounce => 1.0 - left * left * math::cos(3.5 * PI * done * done).abs(),
        }
    }
}

/// A value that a [`Tween`] can blend.
pub trait Lerp: Copy {
    /// This value at `amount` 0 and `to` at 1.
    fn blend(self, to: Self, amount: f32) -> Self;
}

impl Lerp for f32 {
    fn blend(self, to: Self, amount: f32) -> Self {
        self * (1.0 - amount) + to * amount
    }
}

impl Lerp for Vec2 {
    fn blend(self, to: Self, amount: f32) -> Self {
        self * (1.0 - amount) + to * amount
    }
}

impl Lerp for Color {
    fn blend(self, to: Self, amount: f32) -> Self {
        self.lerp(to, amount)
    }
}

/// Moves a value from one end to the other over time.
///
/// ```
/// # use phosphor2d::{Ease, Tween};
/// let mut slide = Tween::new(0.0, 100.0, 2.0).ease(Ease::Out);
/// assert_eq!(slide.tick(1.0), 87.5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tween<T> {
    ends: [T; 2],
    ease: Ease,
    timer: Timer,
}

impl<T: Lerp> Tween<T> {
    /// A linear tween that lasts `seconds`.
    pub fn new(from: T, to: T, seconds: f32) -> Self {
        Self { ends: [from, to], ease: Ease::Linear, timer: Timer::once(seconds) }
    }

    /// With the curve set.
    pub fn ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// Goes back and forth for ever.
    pub fn ping_pong(mut self) -> Self {
        self.timer.repeating = true;
        self
    }

    /// Lets `dt` seconds pass, and returns the value.
    pub fn tick(&mut self, dt: f32) -> T {
        if self.timer.tick(dt) && self.timer.repeating {
            self.ends.reverse();
        }
        self.value()
    }

    /// The value now.
    pub fn value(&self) -> T {
        self.value_at(self.timer.progress())
    }

    pub(crate) fn value_at(&self, progress: f32) -> T {
        self.ends[0].blend(self.ends[1], self.ease.apply(progress))
    }

    pub(crate) fn seconds(&self) -> f32 {
        self.timer.duration as f32
    }

    /// Whether it has reached its end.
    pub fn finished(&self) -> bool {
        self.timer.finished()
    }
}

impl<T: StateHash> StateHash for Tween<T> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.ends).add(&(self.ease as u8)).add(&self.timer);
    }
}
