//! The save file: a header, then named values. `docs/formats.md` describes it.

use super::data::SaveData;
use super::value::Value;
use crate::error::{Error, Result};
use crate::header::{FileKind, HEADER_BYTES, damaged};

/// The largest file.
pub(crate) const MAX_BYTES: usize = 16 << 20;
// A value takes more room in memory than in the file, so the counts have limits of their own.
const MAX_NAMES: usize = 1 << 16;
const MAX_VALUES: usize = 1 << 20;
const MAX_DEPTH: usize = 8;

const VERSION: u32 = 1;
pub(super) const SAVE: FileKind = FileKind { magic: *b"P2DSAVE\0", name: "save", newest: VERSION };

const FALSE: u8 = 0;
const TRUE: u8 = 1;
const UNSIGNED: u8 = 2;
const NEGATIVE: u8 = 3;
const FLOAT: u8 = 4;
const TEXT: u8 = 5;
const BYTES: u8 = 6;
const LIST: u8 = 7;

impl SaveData {
    /// The bytes of the file. It fails on whatever `decode` would refuse for its size.
    pub(crate) fn encode(&self) -> Result<Vec<u8>> {
        check_names(self.values.len())?;
        let mut writer = Writer { bytes: self.version.to_le_bytes().to_vec(), values: self.values.len() };
        writer.count(self.values.len());
        for (name, value) in &self.values {
            writer.sized(name.as_bytes());
            writer.value(value, 0)?;
        }
        check_size(HEADER_BYTES + writer.bytes.len())?;
        Ok(SAVE.seal(VERSION, &writer.bytes))
    }

    /// Reads a file. The caller adds the path to an error.
    pub(crate) fn decode(file: &[u8]) -> Result<Self> {
        check_size(file.len())?;
        let mut reader = Reader { rest: SAVE.unseal(file)?, values: 0 };
        let mut data = Self { version: reader.word()?, ..Self::default() };
        reader.values = reader.word()? as usize;
        check_names(reader.values)?;
        for _ in 0..reader.values {
            let name = reader.text()?;
            if data.values.last_key_value().is_some_and(|(last, _)| *last >= name) {
                return Err(damaged("its names are out of order"));
            }
            data.values.insert(name, reader.value(0)?);
        }
        if reader.rest.is_empty() { Ok(data) } else { Err(damaged("bytes follow its last value")) }
    }
}

struct Writer {
    bytes: Vec<u8>,
    values: usize,
}

impl Writer {
    fn count(&mut self, count: usize) {
        self.bytes.extend((count as u32).to_le_bytes());
    }

    fn sized(&mut self, bytes: &[u8]) {
        self.count(bytes.len());
        self.bytes.extend_from_slice(bytes);
    }

    fn number(&mut self, tag: u8, bits: u64) {
        self.bytes.push(tag);
        self.bytes.extend(bits.to_le_bytes());
    }

    fn value(&mut self, value: &Value, depth: usize) -> Result {
        match value {
            Value::Bool(value) => self.bytes.push(if *value { TRUE } else { FALSE }),
            Value::Integer(value) => self.number(if *value < 0 { NEGATIVE } else { UNSIGNED }, *value as u64),
            Value::Float(bits) => self.number(FLOAT, *bits),
            Value::Text(text) => {
                self.bytes.push(TEXT);
                self.sized(text.as_bytes());
            }
            Value::Bytes(bytes) => {
                self.bytes.push(BYTES);
                self.sized(bytes);
            }
            Value::List(items) => {
                admit_list(&mut self.values, items.len(), depth)?;
                self.bytes.push(LIST);
                self.count(items.len());
                items.iter().try_for_each(|item| self.value(item, depth + 1))?;
            }
        }
        Ok(())
    }
}

struct Reader<'a> {
    rest: &'a [u8],
    values: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..length).ok_or_else(|| damaged("a value runs past its end"))
    }

    fn word(&mut self) -> Result<u32> {
        Ok(u32::from_le_bytes(self.take(4)?.try_into()?))
    }

    fn number(&mut self) -> Result<u64> {
        Ok(u64::from_le_bytes(self.take(8)?.try_into()?))
    }

    fn sized(&mut self) -> Result<&'a [u8]> {
        let length = self.word()?;
        self.take(length as usize)
    }

    fn text(&mut self) -> Result<String> {
        str::from_utf8(self.sized()?).map(str::to_owned).map_err(|_| damaged("a string is not UTF-8"))
    }

    fn value(&mut self, depth: usize) -> Result<Value> {
        Ok(match self.take(1)?[0] {
            FALSE => Value::Bool(false),
            TRUE => Value::Bool(true),
            UNSIGNED => Value::Integer(self.number()?.into()),
            NEGATIVE => Value::Integer(self.number()?.cast_signed().into()),
            FLOAT => Value::Float(self.number()?),
            TEXT => Value::Text(self.text()?),
            BYTES => Value::Bytes(self.sized()?.to_vec()),
            LIST => {
                let count = self.word()? as usize;
                admit_list(&mut self.values, count, depth)?;
                let mut items: Vec<Value> = Vec::with_capacity(count);
                for _ in 0..count {
                    items.push(self.value(depth + 1)?);
                }
                Value::List(items)
            }
            _ => return Err(damaged("a value is of no known kind")),
        })
    }
}

/// Adds a list's `count` to the `total` of values, and checks the limits.
fn admit_list(total: &mut usize, count: usize, depth: usize) -> Result {
    *total = total.saturating_add(count);
    check_limit(depth + 1, MAX_DEPTH, "levels of lists")?;
    check_limit(*total, MAX_VALUES, "values")
}

fn check_names(count: usize) -> Result {
    check_limit(count, MAX_NAMES, "names")
}

fn check_size(bytes: usize) -> Result {
    check_limit(bytes, MAX_BYTES, "bytes")
}

fn check_limit(count: usize, limit: usize, what: &str) -> Result {
    if count > limit { Err(Error::new(format!("the save has more than the limit of {limit} {what}"))) } else { Ok(()) }
}
