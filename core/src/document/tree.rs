//! How a document is kept: its entries in one list, each before those inside it.

use std::ops::Range;

use crate::error::{Error, Result};
use crate::files::line_at;

/// Readers recurse, so this bounds their stacks.
const MAX_DEPTH: usize = 128;
const MAX_ENTRIES: usize = 1 << 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Element,
    Attribute,
    Object,
    Array,
    /// A JSON array that starts with a number, kept as the text between its brackets.
    Numbers,
    String,
    Number,
    Bool,
    Null,
}

pub(super) struct Entry {
    pub kind: Kind,
    /// Parts of the document's strings.
    pub name: Range<u32>,
    pub text: Range<u32>,
    /// The first entry after it that is not inside it.
    pub end: u32,
    pub line: u32,
}

#[derive(Default)]
pub(crate) struct Document {
    pub(super) entries: Vec<Entry>,
    pub(super) strings: String,
}

pub(super) struct Builder<'a> {
    pub document: Document,
    open: Vec<usize>,
    /// What is not read yet, and the line on which that starts.
    pub rest: &'a str,
    line: u32,
}

impl<'a> Builder<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { document: Document::default(), open: Vec::new(), rest: source, line: 1 }
    }

    pub fn advance(&mut self, bytes: usize) {
        let (read, rest) = self.rest.split_at(self.rest.floor_char_boundary(bytes));
        self.line += line_at(read.as_bytes(), bytes) as u32 - 1;
        self.rest = rest;
    }

    pub fn open(&mut self, kind: Kind, name: &str) -> Result {
        if self.open.len() == MAX_DEPTH {
            return Err(Error::new(format!("its parts are nested more than the limit of {MAX_DEPTH} deep")));
        }
        if self.document.entries.len() == MAX_ENTRIES {
            return Err(Error::new(format!("it has more than the limit of {MAX_ENTRIES} parts")));
        }
        self.open.push(self.document.entries.len());
        let name = self.keep(name);
        self.document.entries.push(Entry { kind, name, text: 0..0, end: 0, line: self.line });
        Ok(())
    }

    pub fn close(&mut self, text: &str) {
        let Some(index) = self.open.pop() else { return };
        self.document.entries[index].text = self.keep(text);
        self.document.entries[index].end = self.document.entries.len() as u32;
    }

    pub fn add(&mut self, kind: Kind, name: &str, text: &str) -> Result {
        self.open(kind, name).map(|()| self.close(text))
    }

    pub fn is_whole(&self) -> bool {
        self.open.is_empty() && !self.document.entries.is_empty()
    }

    /// The document, or the error with its line.
    pub fn finish(self, outcome: Result) -> Result<Document> {
        outcome.map(|()| self.document).map_err(|error| error.context(format!("line {}", self.line)))
    }

    fn keep(&mut self, text: &str) -> Range<u32> {
        let start = self.document.strings.len();
        self.document.strings.push_str(text);
        start as u32..self.document.strings.len() as u32
    }
}

pub(super) fn cut_short() -> Error {
    Error::new("the file is cut short")
}
