//! Reading a document. Errors give the line.

use std::fmt::Display;
use std::ops::Range;
use std::str::FromStr;

use glam::{Vec2, vec2};

use super::tree::{Document, Entry, Kind};
use crate::color::Color;
use crate::error::{Error, Result};

/// The longest name, class or path, in bytes. These are copied for each use.
const MAX_LABEL_BYTES: usize = 1024;
/// The largest size, position or factor.
const MAX_NUMBER: f32 = 1e9;

/// An element, an attribute or a JSON value.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    document: &'a Document,
    index: u32,
}

impl Document {
    pub fn root(&self) -> Node<'_> {
        Node { document: self, index: 0 }
    }
}

impl<'a> Node<'a> {
    pub fn kind(self) -> Kind {
        self.entry().kind
    }

    pub fn is_xml(self) -> bool {
        self.kind() == Kind::Element
    }

    /// An element's or an attribute's name, or a member's key.
    pub fn name(self) -> &'a str {
        self.string(&self.entry().name)
    }

    pub fn text(self) -> &'a str {
        self.string(&self.entry().text)
    }

    /// The elements, members or items directly inside it.
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        self.inside().filter(|child| !matches!(child.kind(), Kind::Attribute | Kind::Null))
    }

    /// An attribute, or a member that is not null.
    pub fn get(self, key: &str) -> Option<Self> {
        let mut values = self.inside().take_while(|child| !child.is_xml());
        values.find(|child| child.name() == key).filter(|child| child.kind() != Kind::Null)
    }

    /// An element, or a member that is not null.
    pub fn child(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.name() == name)
    }

    pub fn needed_child(self, name: &str) -> Result<Self> {
        self.child(name).ok_or_else(|| self.lacks(name))
    }

    /// What is inside the child `name`, if there is one.
    pub fn items(self, name: &str) -> impl Iterator<Item = Self> + Clone + use<'a> {
        self.child(name).into_iter().flat_map(Self::children)
    }

    /// In JSON, the items of the member `plural`. In XML, the elements called `singular`.
    pub fn list(self, plural: &str, singular: &'static str) -> impl Iterator<Item = Self> + use<'a> {
        let holder = if self.is_xml() { Some(self) } else { self.child(plural) };
        holder.into_iter().flat_map(Self::children).filter(move |item| !item.is_xml() || item.name() == singular)
    }

    /// The text of an attribute or member, or an empty string.
    pub fn str(self, key: &str) -> &'a str {
        self.get(key).map_or("", Self::text)
    }

    /// As [`str`](Self::str), for a name, class or path.
    pub fn label(self, key: &str) -> Result<&'a str> {
        match self.str(key) {
            text if text.len() <= MAX_LABEL_BYTES => Ok(text),
            _ => Err(self.error(format!("a {key} is longer than the limit of {MAX_LABEL_BYTES} bytes"))),
        }
    }

    pub fn value<T: Value>(self) -> Result<T> {
        self.value_in(self.text())
    }

    /// Reads a part of its text.
    pub fn value_in<T: Value>(self, text: &str) -> Result<T> {
        let name = self.name();
        T::read(text.trim())
            .ok_or_else(|| self.error(format!("{name:.40} cannot be \"{text:.40}\": it must be {}", T::WANTED)))
    }

    pub fn optional<T: Value>(self, key: &str) -> Result<Option<T>> {
        self.get(key).map(Self::value).transpose()
    }

    pub fn or<T: Value>(self, key: &str, default: T) -> Result<T> {
        Ok(self.optional(key)?.unwrap_or(default))
    }

    pub fn needed<T: Value>(self, key: &str) -> Result<T> {
        self.optional(key)?.ok_or_else(|| self.lacks(key))
    }

    /// Two numbers, each of which may be missing.
    pub fn pair_or(self, [x, y]: [&str; 2], default: f32) -> Result<Vec2> {
        Ok(vec2(self.or(x, default)?, self.or(y, default)?))
    }

    /// The value that goes with the word in `key`. The first is the default.
    pub fn choice<T: Copy>(self, key: &str, choices: &[(&str, T)]) -> Result<T> {
        let Some(word) = self.get(key) else { return Ok(choices[0].1) };
        let chosen = choices.iter().find(|(name, _)| *name == word.text()).map(|(_, value)| *value);
        chosen.ok_or_else(|| word.error(format!("the {key} \"{:.40}\" is not supported", word.text())))
    }

    /// The items of an array of numbers.
    pub fn each_number<T: Value>(self) -> impl Iterator<Item = Result<T>> {
        self.text().split_terminator(',').map(move |text| self.value_in(text))
    }

    /// A member that is an array of `N` numbers.
    pub fn numbers<T: Value, const N: usize>(self, key: &str) -> Result<[T; N]> {
        let array = self.needed_child(key)?;
        let numbers: Vec<T> = array.text().splitn(N, ',').map(|text| array.value_in(text)).collect::<Result<_>>()?;
        numbers.try_into().map_err(|_| array.error(format!("{key} must be {N} numbers")))
    }

    pub fn error(self, cause: impl Display) -> Error {
        Error::new(format!("line {}: {cause}", self.entry().line))
    }

    fn lacks(self, key: &str) -> Error {
        self.error(if self.is_xml() {
            format!("<{}> has no {key}", self.name())
        } else {
            format!("\"{key}\" is missing")
        })
    }

    fn inside(self) -> impl Iterator<Item = Self> + Clone {
        let at = move |index: u32| (index < self.entry().end).then_some(Self { index, ..self });
        std::iter::successors(at(self.index + 1), move |child| at(child.entry().end))
    }

    fn entry(self) -> &'a Entry {
        &self.document.entries[self.index as usize]
    }

    fn string(self, range: &Range<u32>) -> &'a str {
        &self.document.strings[range.start as usize..range.end as usize]
    }
}

/// What the text of an attribute or a member can be read as.
pub(crate) trait Value: Sized {
    const WANTED: &str;

    fn read(text: &str) -> Option<Self>;
}

impl Value for f32 {
    const WANTED: &str = "a number within the limit of ±1000000000";

    fn read(text: &str) -> Option<Self> {
        text.parse().ok().filter(|number: &f32| number.abs() <= MAX_NUMBER)
    }
}

impl Value for i32 {
    const WANTED: &str = "a whole number of 32 bits";

    fn read(text: &str) -> Option<Self> {
        whole(text)
    }
}

impl Value for u32 {
    const WANTED: &str = "a whole number from 0 to 4294967295";

    fn read(text: &str) -> Option<Self> {
        whole(text)
    }
}

impl Value for u16 {
    const WANTED: &str = "a whole number from 0 to 65535";

    fn read(text: &str) -> Option<Self> {
        whole(text)
    }
}

/// Scripts that rewrite a file can give a whole number a point.
fn whole<T: FromStr>(text: &str) -> Option<T> {
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}

impl Value for bool {
    const WANTED: &str = "true or false";

    fn read(text: &str) -> Option<Self> {
        text.parse().ok().or_else(|| Some(i32::read(text)? == 1))
    }
}

/// With its alpha first, if it has one.
impl Value for Color {
    const WANTED: &str = "a colour such as #ff8000";

    fn read(text: &str) -> Option<Self> {
        let digits = text.trim_start_matches('#');
        let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
        matches!(digits.len(), 6 | 8).then_some(Color::rgba(r, g, b, if digits.len() == 6 { 255 } else { a }))
    }
}
