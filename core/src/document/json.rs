//! From JSON to a document.

use std::borrow::Cow;

use json_event_parser::{JsonEvent, LowLevelJsonParser};

use super::tree::{Builder, Document, Kind, cut_short};
use crate::error::{Error, Result};

pub(super) fn parse(source: &str) -> Result<Document> {
    let mut builder = Builder::new(source.trim_end());
    let outcome = read(&mut builder);
    builder.finish(outcome)
}

fn read(builder: &mut Builder) -> Result {
    let mut parser = LowLevelJsonParser::new();
    let mut key = Cow::Borrowed("");
    let mut numbers = "";
    while !builder.is_whole() {
        let rest = builder.rest;
        let step = parser.parse_next(rest.as_bytes(), true);
        builder.advance(step.consumed_bytes);
        // A fault in the last word of a file is where it was cut.
        let is_last = || !rest.trim_start_matches([',', ':', ' ', '\t', '\n']).contains(['\n', '}', ']']);
        let event = step.event.ok_or_else(cut_short)?.map_err(|error| match is_last() {
            true => cut_short(),
            false => Error::new(format!("the JSON is damaged: {}", error.message())),
        })?;
        let name = std::mem::take(&mut key);
        match event {
            JsonEvent::ObjectKey(next) => key = next,
            JsonEvent::String(text) => builder.add(Kind::String, &name, &text)?,
            JsonEvent::Number(text) => builder.add(Kind::Number, &name, &text)?,
            JsonEvent::Boolean(value) => builder.add(Kind::Bool, &name, if value { "true" } else { "false" })?,
            JsonEvent::Null => builder.add(Kind::Null, &name, "")?,
            JsonEvent::StartObject => builder.open(Kind::Object, &name)?,
            JsonEvent::StartArray => {
                // A layer's cells are millions of numbers. The parser sees an empty array in their place.
                numbers = plain_numbers(builder.rest);
                builder.open(if numbers.is_empty() { Kind::Array } else { Kind::Numbers }, &name)?;
                builder.advance(numbers.len());
            }
            JsonEvent::EndObject | JsonEvent::EndArray => builder.close(std::mem::take(&mut numbers)),
        }
    }
    if builder.rest.is_empty() { Ok(()) } else { Err(Error::new("the JSON is damaged: more follows its end")) }
}

/// All before the closing bracket, if that starts with a number and has no string, array or object in it.
fn plain_numbers(rest: &str) -> &str {
    if !rest.trim_ascii_start().starts_with(|first: char| first.is_ascii_digit() || first == '-') {
        return "";
    }
    let is_mark = |&byte: &u8| matches!(byte, b']' | b'[' | b'{' | b'"');
    // Whole runs are passed over first, by sums that the compiler turns into vector instructions.
    let is_plain = |run: &&[u8; 64]| {
        let quotes = run.iter().fold(0, |sum: u8, &byte| sum.wrapping_add((byte == b'"').into()));
        quotes == 0 && run.iter().fold(0, |most, &byte| byte.max(most)) < b'['
    };
    let plain = 64 * rest.as_bytes().as_chunks().0.iter().take_while(is_plain).count();
    let end = plain + rest.as_bytes()[plain..].iter().take_while(|byte| !is_mark(byte)).count();
    if rest[end..].starts_with(']') { &rest[..end] } else { "" }
}
