//! RON, TOML and JSON files, read into a game's own types.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde_path_to_error::{Deserializer as Tracked, Track};

use super::load::extension;
use super::text_files::MAX_BYTES;
use super::{Assets, Bytes, Import};
use crate::error::{Error, Result, name_of};
use crate::files::{self, line_at};
use crate::name::Name;

/// Data files, with the feature `serde`.
impl Assets {
    /// The value of a `.ron`, `.toml` or `.json` file. It is loaded on the first call, and then follows the file, so
    /// asking for it in each tick is both cheap and up to date. A reload that fails keeps the old value.
    ///
    /// ```no_run
    /// # use phosphor2d::prelude::*;
    /// #[derive(serde::Deserialize)]
    /// struct Tuning { gravity: f32 }
    ///
    /// # fn update(cx: &mut Context) -> Result {
    /// let tuning: &Tuning = cx.assets.load_data("tuning.ron")?;
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// If the file is missing, over 64 MB, or does not fit `T`. The message has the file, the line and the field.
    pub fn load_data<T: DeserializeOwned + 'static>(&mut self, path: &str) -> Result<&T> {
        if self.value::<T>(Name::new(path)).is_none() {
            self.load_with(path, Import::OneFile(Self::import_data::<T>))?;
        }
        self.data(path)
    }

    /// The value of a file that is [loaded](Self::load_data) already, for drawing code and tests.
    ///
    /// # Errors
    /// If it is not loaded as a `T`.
    pub fn data<T: 'static>(&self, path: &str) -> Result<&T> {
        let missing = || Error::new(format!("{path} is not loaded as `{}`; see `Assets::load_data`", name_of::<T>()));
        self.value(Name::new(path)).ok_or_else(missing)
    }

    fn import_data<T: DeserializeOwned + 'static>(&mut self, path: &str, bytes: Bytes) -> Result<bool> {
        let parse = match extension(path).as_str() {
            "ron" => from_ron::<T>,
            "toml" => from_toml,
            "json" => from_json,
            _ => return Err(Error::new("a data file's name must end in .ron, .toml or .json")),
        };
        let text = files::text(&bytes, MAX_BYTES)?;
        // An editor may empty a file before it writes it, and that must not reset every default.
        if text.trim().is_empty() {
            return Err(Error::new("the file is empty"));
        }
        let mut track = Track::new();
        let value = parse(&text, &mut track).map_err(|Fault { line, message }| {
            // An error between two fields has a question mark for its name.
            match track.path().to_string().trim_end_matches(['?', '.']) {
                "" => Error::new(format!("line {line}: {message}")),
                field => Error::new(format!("line {line}, field `{field}`: {message}")),
            }
        })?;
        self.set_value(path, value);
        Ok(true)
    }
}

struct Fault {
    line: usize,
    message: String,
}

impl Fault {
    fn new(line: usize, message: impl Display) -> Self {
        Self { line, message: message.to_string() }
    }
}

fn from_ron<T: DeserializeOwned>(text: &str, track: &mut Track) -> Result<T, Fault> {
    let fault = |error: ron::error::SpannedError| Fault::new(error.span.end.line, error.code);
    // So that an optional field can be written as it is in the other formats.
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    let mut reader = ron::Deserializer::from_str_with_options(text, &options).map_err(fault)?;
    let value = T::deserialize(Tracked::new(&mut reader, track)).and_then(|value| reader.end().map(|()| value));
    value.map_err(|error| fault(reader.span_error(error)))
}

fn from_toml<T: DeserializeOwned>(text: &str, track: &mut Track) -> Result<T, Fault> {
    let value = toml::Deserializer::parse(text).and_then(|reader| T::deserialize(Tracked::new(reader, track)));
    value.map_err(|error| Fault::new(line_at(text.as_bytes(), error.span().unwrap_or_default().start), error.message()))
}

fn from_json<T: DeserializeOwned>(text: &str, track: &mut Track) -> Result<T, Fault> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = T::deserialize(Tracked::new(&mut reader, track)).and_then(|value| reader.end().map(|()| value));
    value.map_err(|error| {
        let place = format!(" at line {} column {}", error.line(), error.column());
        Fault::new(error.line(), error.to_string().trim_end_matches(&place))
    })
}
