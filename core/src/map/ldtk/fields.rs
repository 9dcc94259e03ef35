//! The fields of LDtk's levels and entities, as properties.

use glam::Vec2;

use super::definitions::Project;
use crate::document::{Kind, Node};
use crate::error::Result;
use crate::map::properties::{Properties, Property};
use crate::paths::resolve;

/// What a field's value is read with.
pub(super) struct Fields<'a> {
    pub project: &'a Project<'a>,
    /// The side of a cell, and the corner of the first, for points.
    pub cell: f32,
    pub offset: Vec2,
}

impl Fields<'_> {
    /// A field that is not set is left out, and so is such an item of an array.
    pub fn of(&self, owner: Node) -> Result<Properties> {
        let mut properties: Vec<(String, Property)> = Vec::new();
        for field in owner.items("fieldInstances") {
            let Some(value) = field.child("__value") else { continue };
            let property = match field.str("__type").strip_prefix("Array<").and_then(|rest| rest.strip_suffix('>')) {
                Some(kind) => {
                    let numbers = value.text().split_terminator(',').map(str::trim).filter(|&text| text != "null");
                    let items =
                        numbers.map(|text| (value, text)).chain(value.children().map(|item| (item, item.text())));
                    let items = items.filter_map(|(item, text)| self.value(kind, item, text).transpose());
                    Some(Property::List(items.collect::<Result<_>>()?))
                }
                None => self.value(field.str("__type"), value, value.text())?,
            };
            let name = field.label("__identifier")?;
            properties.extend(property.map(|property| (name.to_owned(), property)));
        }
        Ok(Properties::new(properties))
    }

    /// None for a reference to an entity that is gone.
    fn value(&self, kind: &str, value: Node, text: &str) -> Result<Option<Property>> {
        Ok(Some(match kind {
            "Int" => Property::Int(value.value_in(text)?),
            "Float" => Property::Float(text.parse().or_else(|_| value.value_in(text))?),
            "Bool" => Property::Bool(value.value()?),
            "Color" => Property::Color(value.value()?),
            "FilePath" => Property::File(resolve(self.project.path, text)),
            "Point" => Property::Point(self.offset + (value.pair_or(["cx", "cy"], 0.0)? + 0.5) * self.cell),
            "EntityRef" => {
                let entity = self.project.entities.get(value.str("entityIid"));
                return Ok(entity.map(|&(map, object)| Property::Reference { map, object }));
            }
            "Tile" if value.kind() == Kind::Object => {
                let image = Property::File(self.project.image_of(value.needed("tilesetUid")?)?.unwrap_or_default());
                let numbers = ["x", "y", "w", "h"].map(|key| Ok((key.to_owned(), Property::Int(value.needed(key)?))));
                let members: Result<Vec<_>> = numbers.into_iter().chain([Ok(("image".to_owned(), image))]).collect();
                Property::Class { name: "Tile".to_owned(), members: Properties::new(members?) }
            }
            // Texts and enums.
            _ => Property::String(text.to_owned()),
        }))
    }
}
