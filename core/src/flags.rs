//! A game's own command-line flags.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use crate::error::{Error, Result};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Takes {
    Nothing,
    /// With the word that stands for it in the help.
    Value(String),
    Choice(Vec<String>),
    /// It is a value, with no `--name` before it.
    Position,
}

/// Declares a flag, so that the launcher accepts it and lists it in `--help`.
#[derive(Clone, Debug, PartialEq)]
pub struct Flag {
    pub(crate) name: String,
    pub(crate) takes: Takes,
    pub(crate) help: String,
}

impl Flag {
    /// `--name`, which is either given or not.
    pub fn switch(name: &str, help: &str) -> Self {
        Self { name: name.to_owned(), takes: Takes::Nothing, help: help.to_owned() }
    }

    /// `--name VALUE`, where the help shows `placeholder` for the value.
    pub fn value(name: &str, placeholder: &str, help: &str) -> Self {
        Self { takes: Takes::Value(placeholder.to_owned()), ..Self::switch(name, help) }
    }

    /// `--name VALUE`, where the value must be one of `choices`.
    pub fn choice(name: &str, choices: &[&str], help: &str) -> Self {
        Self {
            takes: Takes::Choice(choices.iter().map(|&choice| choice.to_owned()).collect()),
            ..Self::switch(name, help)
        }
    }

    /// A value with no flag before it, such as a file. [`Args`] knows it by `name`.
    pub fn positional(name: &str, help: &str) -> Self {
        Self { takes: Takes::Position, ..Self::switch(name, help) }
    }

    /// How it is written.
    pub(crate) fn usage(&self) -> String {
        match &self.takes {
            Takes::Nothing => format!("--{}", self.name),
            Takes::Value(placeholder) => format!("--{} {placeholder}", self.name),
            Takes::Choice(choices) => format!("--{} {}", self.name, choices.join("|")),
            Takes::Position => self.name.to_uppercase(),
        }
    }
}

/// Marks a run in a web page. It goes with the flags, so that a replay has it too; no command line can give such a name.
const IN_PAGE: &str = "=page";

/// The game's own flags, by name and without the dashes: from the command line, a test or a replay.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Args(pub(crate) BTreeMap<String, String>);

impl Args {
    /// Whether a flag was given.
    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// A flag's value, if it was given.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// A flag's value as a number or any other type that parses, if it was given.
    ///
    /// # Errors
    /// If it does not parse. This is a [usage](Error::usage) error.
    pub fn parse<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        let parse =
            |value: &str| value.parse().map_err(|error| Error::usage(format!("--{name} cannot be {value:?}: {error}")));
        self.get(name).map(parse).transpose()
    }

    /// Gives a flag, as `--name value` would.
    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.0.insert(name.to_owned(), value.to_string());
    }

    /// Takes a flag away.
    pub fn remove(&mut self, name: &str) {
        self.0.remove(name);
    }

    pub(crate) fn mark_in_page(&mut self) {
        self.0.insert(IN_PAGE.to_owned(), String::new());
    }

    pub(crate) fn is_in_page(&self) -> bool {
        self.has(IN_PAGE)
    }
}
