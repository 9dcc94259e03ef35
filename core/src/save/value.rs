//! The types that a save can hold.

use std::fmt;

use crate::hash::{StateHash, StateHasher};

/// What [`SaveData::set`](crate::SaveData::set) takes: `bool`, integers of up to 64 bits, floats,
/// strings, and vectors, arrays and slices of those. It is sealed.
pub trait ToSave: Store {}

/// What [`SaveData::get`](crate::SaveData::get) gives: `bool`, integers of up to 64 bits, floats,
/// `String`, and vectors and arrays of those. It is sealed.
pub trait FromSave: Load {}

impl<T: Store + ?Sized> ToSave for T {}
impl<T: Load> FromSave for T {}

/// A value as it is kept. Like the two traits below, it cannot be named outside the crate.
#[derive(Clone, PartialEq)]
pub enum Value {
    Bool(bool),
    /// Within the range of `i64` or of `u64`.
    Integer(i128),
    /// The bits of an `f64`, so that a save with a NaN equals itself.
    Float(u64),
    Text(String),
    Bytes(Vec<u8>),
    List(Vec<Value>),
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Integer(value) => value.fmt(f),
            Self::Float(bits) => f64::from_bits(*bits).fmt(f),
            Self::Text(value) => value.fmt(f),
            Self::Bytes(value) => value.fmt(f),
            Self::List(value) => value.fmt(f),
        }
    }
}

impl StateHash for Value {
    fn hash_state(&self, hasher: &mut StateHasher) {
        match self {
            Self::Bool(value) => hasher.add(&(0, value)),
            Self::Integer(value) => hasher.add(&(1, *value < 0, *value as u64)),
            Self::Float(bits) => hasher.add(&(2, f64::from_bits(*bits))),
            Self::Text(value) => hasher.add(&(3, value)),
            Self::Bytes(value) => hasher.add(&(4, value)),
            Self::List(value) => hasher.add(&(5, value)),
        };
    }
}

pub trait Store {
    fn to_value(&self) -> Value;

    /// Lets `u8` keep its lists compact.
    fn list_to_value(items: &[Self]) -> Value
    where
        Self: Sized,
    {
        Value::List(items.iter().map(Self::to_value).collect())
    }
}

pub trait Load: Sized {
    fn from_value(value: &Value) -> Option<Self>;
}

impl Store for bool {
    fn to_value(&self) -> Value {
        Value::Bool(*self)
    }
}

impl Load for bool {
    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Bool(value) = *value { Some(value) } else { None }
    }
}

impl Store for u8 {
    fn to_value(&self) -> Value {
        Value::Integer((*self).into())
    }

    fn list_to_value(items: &[Self]) -> Value {
        Value::Bytes(items.to_vec())
    }
}

macro_rules! store_integers {
    ($($integer:ty),*) => {$(
        impl Store for $integer {
            fn to_value(&self) -> Value {
                Value::Integer(*self as i128)
            }
        }
    )*};
}
store_integers!(u16, u32, u64, usize, i8, i16, i32, i64, isize);

macro_rules! load_integers {
    ($($integer:ty),*) => {$(
        impl Load for $integer {
            fn from_value(value: &Value) -> Option<Self> {
                if let Value::Integer(value) = *value { value.try_into().ok() } else { None }
            }
        }
    )*};
}
load_integers!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

macro_rules! floats {
    ($($float:ty),*) => {$(
        impl Store for $float {
            fn to_value(&self) -> Value {
                // Platforms disagree on the bits of a NaN.
                Value::Float(if self.is_nan() { 0x7ff8 << 48 } else { f64::from(*self).to_bits() })
            }
        }

        impl Load for $float {
            fn from_value(value: &Value) -> Option<Self> {
                match *value {
                    Value::Float(bits) => Some(f64::from_bits(bits) as Self),
                    Value::Integer(value) => Some(value as Self),
                    _ => None,
                }
            }
        }
    )*};
}
floats!(f32, f64);

impl Store for str {
    fn to_value(&self) -> Value {
        Value::Text(self.to_owned())
    }
}

impl Store for String {
    fn to_value(&self) -> Value {
        self.as_str().to_value()
    }
}

impl Load for String {
    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Text(text) = value { Some(text.clone()) } else { None }
    }
}

impl<T: Store + ?Sized> Store for &T {
    fn to_value(&self) -> Value {
        (**self).to_value()
    }
}

impl<T: Store> Store for [T] {
    fn to_value(&self) -> Value {
        T::list_to_value(self)
    }
}

impl<T: Store, const N: usize> Store for [T; N] {
    fn to_value(&self) -> Value {
        T::list_to_value(self)
    }
}

impl<T: Store> Store for Vec<T> {
    fn to_value(&self) -> Value {
        T::list_to_value(self)
    }
}

impl<T: Load> Load for Vec<T> {
    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::List(items) => items.iter().map(T::from_value).collect(),
            Value::Bytes(bytes) => bytes.iter().map(|byte| T::from_value(&byte.to_value())).collect(),
            _ => None,
        }
    }
}

impl<T: Load, const N: usize> Load for [T; N] {
    fn from_value(value: &Value) -> Option<Self> {
        Vec::from_value(value)?.try_into().ok()
    }
}
