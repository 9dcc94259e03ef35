//! One player's input for one tick.

use std::fmt;

use serde::de::{SeqAccess, Visitor};
use serde::ser::SerializeTuple;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The bytes of the engine's events. It has a fixed size because ggrs copies its inputs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TickInput {
    length: usize,
    bytes: [u8; Self::MAX_BYTES],
}

impl TickInput {
    /// Room for a pointer, all six axes of a gamepad, and a few buttons.
    pub const MAX_BYTES: usize = 64;

    pub fn new(bytes: impl IntoIterator<Item = u8>) -> Self {
        let mut batch = Self { length: 0, bytes: [0; Self::MAX_BYTES] };
        for (place, byte) in batch.bytes.iter_mut().zip(bytes) {
            *place = byte;
            batch.length += 1;
        }
        batch
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

impl Default for TickInput {
    fn default() -> Self {
        Self::new([])
    }
}

/// ggrs sends the length of each input, so a batch is written without one, and read until the bytes run out.
impl Serialize for TickInput {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut tuple = serializer.serialize_tuple(self.length)?;
        self.bytes().iter().try_for_each(|byte| tuple.serialize_element(byte))?;
        tuple.end()
    }
}

impl<'de> Deserialize<'de> for TickInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(Self::MAX_BYTES, Bytes)
    }
}

struct Bytes;

impl<'de> Visitor<'de> for Bytes {
    type Value = TickInput;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("bytes")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut bytes: A) -> Result<TickInput, A::Error> {
        Ok(TickInput::new(std::iter::from_fn(|| bytes.next_element().ok()?)))
    }
}
