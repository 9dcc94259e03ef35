//! XML and JSON files as one kind of tree, so that a format with both spellings needs one reader.

// Each format uses only a part of it.
#![cfg_attr(not(feature = "all-formats"), allow(dead_code, unused_imports))]

mod json;
mod node;
mod tree;
mod xml;

pub(crate) use self::node::Node;
pub(crate) use self::tree::{Document, Kind};
use crate::error::{Error, Result};
use crate::files;

const MAX_BYTES: usize = 512 << 20;

impl Document {
    /// The content decides between XML and JSON.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        files::check_fetched(bytes)?;
        let neither = || Error::new("it is neither XML nor JSON");
        // UTF-16 is text, and gets the advice to save it as UTF-8.
        let is_binary = || bytes.contains(&0) && !matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        let text = files::text(bytes, MAX_BYTES).map_err(|error| if is_binary() { neither() } else { error })?;
        match text.trim_start().chars().next() {
            None => Err(Error::new("the file is empty")),
            Some('<') => xml::parse(&text),
            Some('{' | '[') => json::parse(&text),
            Some(_) => Err(neither()),
        }
    }
}
