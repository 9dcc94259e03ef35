//! A hash of game state that is the same in every build and on every platform.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use glam::{IVec2, UVec2, Vec2};

use crate::color::Color;
use crate::math::mix;
use crate::math::rect::Rect;
use crate::math::transform::Transform;

/// A value that can be part of the state hash, which replays are checked against.
///
/// [`state_hash!`](crate::state_hash) implements it in one line.
pub trait StateHash {
    /// Adds everything that matters to gameplay.
    fn hash_state(&self, hasher: &mut StateHasher);
}

/// Accumulates the state hash.
#[derive(Clone, Debug, Default)]
pub struct StateHasher(u64);

impl StateHasher {
    /// Adds a value. The order of additions matters.
    pub fn add<T: StateHash + ?Sized>(&mut self, value: &T) -> &mut Self {
        value.hash_state(self);
        self
    }

    /// The hash of all that was added.
    pub fn finish(&self) -> u64 {
        self.0
    }

    #[inline]
    fn word(&mut self, word: u64) {
        self.0 = mix(self.0.wrapping_add(0x9e37_79b9_7f4a_7c15) ^ word);
    }
}

/// Implements [`StateHash`] for structs and plain enums.
///
/// Every field must be listed, so a new one cannot be forgotten; end the list with `..` to leave
/// the rest out on purpose.
///
/// ```
/// struct Enemy { kind: Kind, health: u32, flash: f32 }
/// struct Speed(f32);
/// struct Player;
/// #[derive(Clone, Copy)]
/// enum Kind { Drone, Dart }
///
/// phosphor2d::state_hash!(Enemy { kind, health, .. });
/// phosphor2d::state_hash!(Speed(value));
/// phosphor2d::state_hash!(Player);
/// phosphor2d::state_hash!(enum Kind);
/// ```
#[macro_export]
macro_rules! state_hash {
    (@fields $name:ident, $pattern:pat, $($field:ident)*) => {
        impl $crate::StateHash for $name {
            fn hash_state(&self, _hasher: &mut $crate::StateHasher) {
                let $pattern = self;
                $(_hasher.add($field);)*
            }
        }
    };
    (enum $name:ident) => {
        impl $crate::StateHash for $name {
            fn hash_state(&self, hasher: &mut $crate::StateHasher) {
                hasher.add(&(::core::clone::Clone::clone(self) as i64));
            }
        }
    };
    ($name:ident { $($field:ident),* $(,)? }) => {
        $crate::state_hash!(@fields $name, $name { $($field),* }, $($field)*);
    };
    ($name:ident { $($field:ident,)* .. }) => {
        $crate::state_hash!(@fields $name, $name { $($field,)* .. }, $($field)*);
    };
    ($name:ident ( $($field:ident),* $(,)? )) => {
        $crate::state_hash!(@fields $name, $name($($field),*), $($field)*);
    };
    ($name:ident) => {
        $crate::state_hash!($name {});
    };
}

macro_rules! hash_as_word {
    ($($scalar:ty),*) => {$(
        impl StateHash for $scalar {
            #[inline]
            fn hash_state(&self, hasher: &mut StateHasher) {
                hasher.word(*self as u64);
            }
        }
    )*};
}
// Everything is widened to 64 bits, so the platform's pointer size makes no difference.
hash_as_word!(bool, char, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

impl StateHash for f64 {
    #[inline]
    fn hash_state(&self, hasher: &mut StateHasher) {
        // Platforms disagree on the bits of a NaN, and on the sign of the zero from `min` and `max`.
        hasher.word(if self.is_nan() { u64::MAX } else { (self + 0.0).to_bits() });
    }
}

impl StateHash for f32 {
    #[inline]
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&f64::from(*self));
    }
}

impl StateHash for str {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(self.as_bytes());
    }
}

impl StateHash for String {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(self.as_str());
    }
}

impl<T: StateHash + ?Sized> StateHash for &T {
    fn hash_state(&self, hasher: &mut StateHasher) {
        (**self).hash_state(hasher);
    }
}

impl<T: StateHash + ?Sized> StateHash for Box<T> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        (**self).hash_state(hasher);
    }
}

impl<T: StateHash> StateHash for Option<T> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(self.as_slice());
    }
}

macro_rules! hash_as_sequence {
    ($([$($parameter:tt)*] $collection:ty),*) => {$(
        impl<$($parameter)*> StateHash for $collection {
            fn hash_state(&self, hasher: &mut StateHasher) {
                hasher.add(&self.len());
                for item in self {
                    hasher.add(&item);
                }
            }
        }
    )*};
}
hash_as_sequence!(
    [T: StateHash] [T],
    [T: StateHash, const N: usize] [T; N],
    [T: StateHash] Vec<T>,
    [T: StateHash] VecDeque<T>,
    [T: StateHash] BTreeSet<T>,
    [K: StateHash, V: StateHash] BTreeMap<K, V>
);

macro_rules! hash_tuples {
    ($(($($item:ident $index:tt),*))*) => {$(
        impl<$($item: StateHash),*> StateHash for ($($item,)*) {
            fn hash_state(&self, hasher: &mut StateHasher) {
                $(hasher.add(&self.$index);)*
            }
        }
    )*};
}
hash_tuples!((A 0, B 1)(A 0, B 1, C 2)(A 0, B 1, C 2, D 3));

state_hash!(Vec2 { x, y });
state_hash!(IVec2 { x, y });
state_hash!(UVec2 { x, y });
state_hash!(Color { r, g, b, a });
state_hash!(Rect { min, max });
state_hash!(Transform { position, rotation, scale, .. });
