//! Seeded random numbers.

use std::f32::consts::TAU;
use std::fmt;
use std::ops::{Range, RangeInclusive};

use glam::{Vec2, vec2};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;

use crate::hash::{StateHash, StateHasher};
use crate::math::{mix, rect::Rect};

/// A stream of random numbers that is the same on every platform and in every release.
///
/// ```
/// # use phosphor2d::Rng;
/// let mut rng = Rng::new(7);
/// let roll: i32 = rng.range(1..=6);
/// assert_eq!(roll, Rng::new(7).range(1..=6));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Rng(Pcg32);

/// The generator's own form hides its state, which dumps and the debugger must see change.
impl fmt::Debug for Rng {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rng({:016x}, {:016x})", self.0.state(), self.0.stream())
    }
}

impl Rng {
    /// The stream for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(mix(seed), mix(!seed)))
    }

    /// An independent stream, seeded from this one.
    pub fn fork(&mut self) -> Self {
        Self::new(self.0.next_u64())
    }

    /// 32 random bits.
    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A number in `0.0..1.0`.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    /// A number from a range of integers or of `f32`. An empty range gives its start.
    pub fn range<T>(&mut self, range: impl Sample<T>) -> T {
        range.sample(self)
    }

    /// True with the given `probability`, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// A vector of length 1 that points anywhere.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.unit() * TAU)
    }

    /// A point inside `area`.
    pub fn point_in(&mut self, area: Rect) -> Vec2 {
        area.min + area.size() * vec2(self.unit(), self.unit())
    }

    /// One of `items`, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.range(0..items.len()))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.range(0..=last));
        }
    }

    fn below(&mut self, count: i128) -> i128 {
        ((u128::from(self.0.next_u64()) * count.max(0) as u128) >> 64) as i128
    }
}

impl StateHash for Rng {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.0.state()).add(&self.0.stream());
    }
}

/// As its state and its stream. Any two numbers make a working generator.
#[cfg(feature = "serde")]
impl serde::Serialize for Rng {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.0.state(), self.0.stream()).serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Rng {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <(u64, u64)>::deserialize(deserializer).map(|(state, stream)| Self(Pcg32::from_state(state, stream)))
    }
}

/// A range that [`Rng::range`] can draw a `T` from. This trait is sealed.
pub trait RandomRange<T>: Sample<T> {}

impl<T, R: Sample<T>> RandomRange<T> for R {}

pub trait Sample<T> {
    fn sample(self, rng: &mut Rng) -> T;
}

macro_rules! integer_ranges {
    ($($int:ty),*) => {$(
        impl Sample<$int> for Range<$int> {
            fn sample(self, rng: &mut Rng) -> $int {
                (self.start as i128 + rng.below(self.end as i128 - self.start as i128)) as $int
            }
        }

        impl Sample<$int> for RangeInclusive<$int> {
            fn sample(self, rng: &mut Rng) -> $int {
                let (start, end) = (*self.start() as i128, *self.end() as i128);
                (start + rng.below(end - start + 1)) as $int
            }
        }
    )*};
}
integer_ranges!(u8, u16, u32, u64, usize, i8, i16, i32, i64);

impl Sample<f32> for Range<f32> {
    fn sample(self, rng: &mut Rng) -> f32 {
        let value = (self.start..=self.end).sample(rng);
        if value < self.end { value } else { self.start }
    }
}

impl Sample<f32> for RangeInclusive<f32> {
    fn sample(self, rng: &mut Rng) -> f32 {
        self.start() + (self.end() - self.start()).max(0.0) * rng.unit()
    }
}
