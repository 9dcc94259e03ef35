//! Custom properties.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;

use super::level::MapId;
use crate::color::Color;

/// The custom properties of a map, layer, tile or object, sorted by name.
///
/// Each typed getter gives `None` if the property is missing or has another type.
#[derive(Clone, Debug, Default)]
pub struct Properties {
    own: Arc<BTreeMap<String, Property>>,
    /// Shared, not copied, so that many heirs of a large set take no more memory.
    inherited: Option<Arc<Properties>>,
}

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A `bool`.
    Bool(bool),
    /// An `int`, or an enum that is saved as a number.
    Int(i32),
    /// A `float`.
    Float(f32),
    /// A `string`, or an enum that is saved as one.
    String(String),
    /// A `color`. One that is not set is transparent.
    Color(Color),
    /// A `file`, resolved against the file that names it, with forward slashes. Empty if not set.
    File(String),
    /// The id of an `object`, or 0 if not set.
    Object(u32),
    /// An entity of LDtk, which may be in another level.
    Reference {
        /// Its level.
        map: MapId,
        /// Its id there.
        object: u32,
    },
    /// A point of LDtk: the middle of its cell, in map pixels.
    Point(Vec2),
    /// A `list`.
    List(Vec<Property>),
    /// A value of a custom class. Tiled saves only the members that differ from their defaults.
    Class {
        /// The name of the class.
        name: String,
        /// The saved members.
        members: Properties,
    },
}

impl Properties {
    /// The property with this name.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.levels().find_map(|level| level.own.get(name))
    }

    /// Every name and value, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        let mut all: BTreeMap<&str, &Property> = BTreeMap::new();
        for (name, value) in self.levels().flat_map(|level| level.own.iter()) {
            all.entry(name).or_insert(value);
        }
        all.into_iter()
    }

    /// A `bool` property.
    pub fn bool(&self, name: &str) -> Option<bool> {
        if let Property::Bool(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// An `int` property.
    pub fn int(&self, name: &str) -> Option<i32> {
        if let Property::Int(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// A `float` or `int` property.
    pub fn float(&self, name: &str) -> Option<f32> {
        match self.get(name)? {
            Property::Float(value) => Some(*value),
            Property::Int(value) => Some(*value as f32),
            _ => None,
        }
    }

    /// A `string` or `file` property.
    pub fn string(&self, name: &str) -> Option<&str> {
        if let Property::String(value) | Property::File(value) = self.get(name)? { Some(value) } else { None }
    }

    /// A `color` property.
    pub fn color(&self, name: &str) -> Option<Color> {
        if let Property::Color(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// A point of LDtk.
    pub fn point(&self, name: &str) -> Option<Vec2> {
        if let Property::Point(value) = self.get(name)? { Some(*value) } else { None }
    }

    /// A reference to an entity of LDtk: its level, and its id there.
    pub fn reference(&self, name: &str) -> Option<(MapId, u32)> {
        if let Property::Reference { map, object } = self.get(name)? { Some((*map, *object)) } else { None }
    }

    /// A `list`, or an array of LDtk.
    pub fn list(&self, name: &str) -> Option<&[Property]> {
        if let Property::List(items) = self.get(name)? { Some(items) } else { None }
    }

    pub(super) fn new(own: impl IntoIterator<Item = (String, Property)>) -> Self {
        Self { own: Arc::new(own.into_iter().collect()), inherited: None }
    }

    /// These properties, and those of `parent` that they do not set.
    pub(super) fn inheriting(self, parent: &Self) -> Self {
        match (self.own.is_empty(), parent.own.is_empty()) {
            (true, _) => parent.clone(),
            (false, true) => self,
            (false, false) => {
                let nearer = self.inherited.as_deref().cloned().unwrap_or_default();
                Self { inherited: Some(Arc::new(nearer.inheriting(parent))), ..self }
            }
        }
    }

    fn levels(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |level| level.inherited.as_deref())
    }
}

impl PartialEq for Properties {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}
