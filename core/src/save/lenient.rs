//! Reads a saved value into a type that has gained fields since.
//!
//! Serde asks for a field only if the data names it, and tells of a missing one only by failing. So the value is read
//! again after each such failure, with that field named and blank. A field with a default never fails, and keeps it.

use std::fmt;

use ciborium::Value as Tree;
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};

use crate::error::{Error, Result};

/// CBOR's tags for an integer of more than 64 bits: itself, and -1 minus itself.
const BIG_TAGS: [u64; 2] = [2, 3];
/// A blank type that holds itself, through its first variant, is given up on at this depth.
const MAX_BLANK_DEPTH: u8 = 32;

/// A struct, known by its name and its fields, since two types can have one name.
type Shape = (&'static str, &'static [&'static str]);

pub(super) fn read<T: DeserializeOwned>(tree: &Tree) -> Result<T> {
    let mut blanks = Vec::new();
    loop {
        let error = match serde_path_to_error::deserialize(Reader { part: Part::Saved(tree), blanks: &blanks }) {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        match error.inner().owner.zip(error.inner().missing).filter(|blank| !blanks.contains(blank)) {
            Some(blank) => blanks.push(blank),
            None if error.path().iter().len() == 0 => return Err(Error::new(error.inner())),
            None => return Err(Error::new(format!("field `{}`: {}", error.path(), error.inner()))),
        }
    }
}

#[derive(Debug)]
struct Misfit {
    message: String,
    missing: Option<&'static str>,
    /// The innermost struct that was being read.
    owner: Option<Shape>,
}

impl de::Error for Misfit {
    fn custom<M: fmt::Display>(message: M) -> Self {
        Self { message: message.to_string(), missing: None, owner: None }
    }

    fn missing_field(field: &'static str) -> Self {
        Self { missing: Some(field), ..Self::custom(format_args!("it lacks `{field}`, which needs #[serde(default)]")) }
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Misfit {}

#[derive(Clone, Copy)]
enum Part<'a> {
    Saved(&'a Tree),
    /// The name of a field or of a variant.
    Name(&'a str),
    /// The empty value of whichever type asks, within this many others.
    Blank(u8),
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    part: Part<'a>,
    /// The fields that are read as blank wherever they are missing.
    blanks: &'a [(Shape, &'static str)],
}

impl<'a> Reader<'a> {
    fn at(self, part: Part<'a>) -> Self {
        Self { part, ..self }
    }

    fn inner_blank(self) -> Result<Self, Misfit> {
        match self.part {
            Part::Blank(MAX_BLANK_DEPTH) => Err(de::Error::custom("it is missing, and needs #[serde(default)]")),
            Part::Blank(depth) => Ok(self.at(Part::Blank(depth + 1))),
            _ => Ok(self.at(Part::Blank(0))),
        }
    }

    fn entries(self, entries: &'a [(Tree, Tree)]) -> impl Iterator<Item = (Self, Self)> {
        entries.iter().map(move |(key, value)| (self.at(Part::Saved(key)), self.at(Part::Saved(value))))
    }

    /// Reads what was saved, or else gives the visitor to `blank`.
    fn or_blank<'de, V: Visitor<'de>>(
        self,
        visitor: V,
        blank: impl FnOnce(V) -> Result<V::Value, Misfit>,
    ) -> Result<V::Value, Misfit> {
        if matches!(self.part, Part::Blank(_)) { blank(visitor) } else { self.deserialize_any(visitor) }
    }
}

impl IntoDeserializer<'_, Misfit> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! blanks {
    ($($($method:ident)* => $visit:ident($value:expr),)*) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
            self.or_blank(visitor, |visitor| visitor.$visit($value))
        }
    )*)*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Misfit;

    blanks! {
        deserialize_bool => visit_bool(false),
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128 => visit_u64(0),
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128 => visit_i64(0),
        deserialize_f32 deserialize_f64 => visit_f64(0.0),
        deserialize_char => visit_char('\0'),
        deserialize_str deserialize_string deserialize_identifier => visit_str(""),
        deserialize_bytes deserialize_byte_buf => visit_bytes(&[]),
        deserialize_seq => visit_seq(SeqDeserializer::new(std::iter::empty::<Self>())),
        deserialize_map => visit_map(MapDeserializer::new(std::iter::empty::<(Self, Self)>())),
    }

    serde::forward_to_deserialize_any!(unit unit_struct);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        let tree = match self.part {
            Part::Saved(tree) => tree,
            Part::Name(name) => return visitor.visit_str(name),
            Part::Blank(_) => return visitor.visit_unit(),
        };
        match tree {
            Tree::Null => visitor.visit_unit(),
            Tree::Bool(value) => visitor.visit_bool(*value),
            Tree::Integer(value) => match (u64::try_from(*value), i64::try_from(*value)) {
                (Ok(value), _) => visitor.visit_u64(value),
                (_, Ok(value)) => visitor.visit_i64(value),
                _ => visitor.visit_i128((*value).into()),
            },
            Tree::Tag(tag, _) if *tag == BIG_TAGS[0] => visitor.visit_u128(tree.deserialized().map_err(misfit)?),
            Tree::Tag(tag, _) if *tag == BIG_TAGS[1] => visitor.visit_i128(tree.deserialized().map_err(misfit)?),
            Tree::Float(value) => visitor.visit_f64(*value),
            Tree::Text(text) => visitor.visit_str(text),
            Tree::Bytes(bytes) => visitor.visit_bytes(bytes),
            Tree::Array(items) => {
                SeqDeserializer::new(items.iter().map(|item| self.at(Part::Saved(item)))).deserialize_any(visitor)
            }
            Tree::Map(entries) => MapDeserializer::new(self.entries(entries)).deserialize_any(visitor),
            _ => Err(misfit("it is of no known kind")),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Misfit> {
        match self.part {
            Part::Blank(_) | Part::Saved(Tree::Null) => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value, Misfit> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Misfit> {
        self.or_blank(visitor, |visitor| {
            visitor.visit_seq(SeqDeserializer::new(std::iter::repeat_n(self.inner_blank()?, length)))
        })
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(self, _: &str, length: usize, visitor: V) -> Result<V::Value, Misfit> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        let saved = match self.part {
            Part::Saved(Tree::Map(entries)) => entries.as_slice(),
            Part::Blank(_) => &[],
            _ => return self.deserialize_any(visitor),
        };
        let blank = self.inner_blank()?;
        let is_saved = |field: &str| saved.iter().any(|(key, _)| key.as_text() == Some(field));
        let missing = self.blanks.iter().filter(|&&(owner, field)| owner == (name, fields) && !is_saved(field));
        let all = self.entries(saved).chain(missing.map(|&(_, field)| (self.at(Part::Name(field)), blank)));
        let read = visitor.visit_map(MapDeserializer::new(all));
        read.map_err(|error: Misfit| Misfit { owner: error.owner.or(Some((name, fields))), ..error })
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Misfit> {
        let (variant, content) = match (self.part, variants.first()) {
            (Part::Saved(Tree::Text(name)), _) => (Part::Name(name), self.inner_blank()?),
            (Part::Saved(Tree::Map(entries)), _) if entries.len() == 1 => {
                (Part::Saved(&entries[0].0), self.at(Part::Saved(&entries[0].1)))
            }
            (Part::Blank(_), Some(first)) => (Part::Name(first), self.inner_blank()?),
            _ => return self.deserialize_any(visitor),
        };
        visitor.visit_enum(Variant { name: self.at(variant), content })
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

fn misfit(cause: impl fmt::Display) -> Misfit {
    de::Error::custom(cause)
}

struct Variant<'a> {
    name: Reader<'a>,
    content: Reader<'a>,
}

impl<'de, 'a> de::EnumAccess<'de> for Variant<'a> {
    type Error = Misfit;
    type Variant = Reader<'a>;

    fn variant_seed<S: de::DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Reader<'a>), Misfit> {
        Ok((seed.deserialize(self.name)?, self.content))
    }
}

impl<'de> de::VariantAccess<'de> for Reader<'_> {
    type Error = Misfit;

    fn unit_variant(self) -> Result<(), Misfit> {
        Ok(())
    }

    fn newtype_variant_seed<S: de::DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Misfit> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Misfit> {
        self.deserialize_tuple(length, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: &'static [&'static str], visitor: V) -> Result<V::Value, Misfit> {
        self.deserialize_struct("", fields, visitor)
    }
}
