//! A game's own types in a save.

use ciborium::Value as Tree;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::data::SaveData;
use super::lenient;
use super::value::Value;
use crate::error::{Error, Result};

/// The entry that holds the value, as CBOR.
const PACKED: &str = "$cbor";
/// How deeply a value may nest. Each struct, list, map and variant with content is a level.
const MAX_DEPTH: usize = 128;

/// Any serde type, with the feature `serde`.
impl SaveData {
    /// Data that holds `value`. [`Saves::store_value`](crate::Saves::store_value) does this and stores it.
    ///
    /// # Errors
    /// If the value's `Serialize` fails, or it nests more than 128 deep.
    pub fn pack(value: &impl Serialize) -> Result<Self> {
        let mut bytes = Vec::new();
        ciborium::into_writer(value, &mut bytes).map_err(|error| match error {
            ciborium::ser::Error::Value(message) => Error::new(message),
            ciborium::ser::Error::Io(error) => error.into(),
        })?;
        // What could not be loaded must not replace what can.
        parse(&bytes)?;
        Ok(Self { version: 0, values: [(PACKED.to_owned(), Value::Bytes(bytes))].into() })
    }

    /// The value that was [packed](Self::pack). Data that was filled with [`set`](Self::set) reads as a struct with
    /// those fields.
    ///
    /// A field that `T` no longer has is passed over. One that the data lacks gets its `#[serde(default)]`, or else
    /// the empty value of its type: 0, false, no text, no items, `None`, or the first variant.
    ///
    /// # Errors
    /// If a value is not of its field's type. The message names the field.
    pub fn unpack<T: DeserializeOwned>(&self) -> Result<T> {
        lenient::read(&match self.values.get(PACKED) {
            Some(Value::Bytes(bytes)) => parse(bytes)?,
            _ => Tree::Map(self.values.iter().map(|(name, value)| (name.as_str().into(), tree(value))).collect()),
        })
    }
}

fn parse(bytes: &[u8]) -> Result<Tree> {
    ciborium::de::from_reader_with_recursion_limit(bytes, MAX_DEPTH).map_err(|error| match error {
        ciborium::de::Error::RecursionLimitExceeded => {
            Error::new(format!("the value nests more deeply than the limit of {MAX_DEPTH}"))
        }
        _ => Error::new("the packed value is damaged"),
    })
}

fn tree(value: &Value) -> Tree {
    match value {
        Value::Bool(value) => Tree::Bool(*value),
        Value::Integer(value) => Tree::from(*value),
        Value::Float(bits) => Tree::Float(f64::from_bits(*bits)),
        Value::Text(text) => Tree::Text(text.clone()),
        Value::Bytes(bytes) => Tree::Array(bytes.iter().map(|&byte| byte.into()).collect()),
        Value::List(items) => Tree::Array(items.iter().map(tree).collect()),
    }
}
