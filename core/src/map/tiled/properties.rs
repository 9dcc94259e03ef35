//! Tiled's classes and custom properties.

use rustc_hash::FxHashMap;

use crate::color::Color;
use crate::document::{Kind, Node};
use crate::error::Result;
use crate::map::properties::{Properties, Property};
use crate::paths::resolve;

/// Of a tile or an object. Tiled 1.9 calls it `class`, and other versions `type`.
pub(super) fn class<'a>(saved: Node<'a>) -> Result<Option<&'a str>> {
    ["type", "class"].into_iter().find(|key| saved.get(key).is_some()).map(|key| saved.label(key)).transpose()
}

/// Of a map or a layer, whose `type` in JSON says which it is.
pub(super) fn own_class<'a>(saved: Node<'a>) -> Result<&'a str> {
    if saved.is_xml() { Ok(class(saved)?.unwrap_or_default()) } else { saved.label("class") }
}

/// Those of anything in the file `path`.
pub(super) fn read(owner: Node, path: &str) -> Result<Properties> {
    let Some(saved) = owner.child("properties") else { return Ok(Properties::default()) };
    if saved.kind() == Kind::Object {
        return keyed(saved, owner.child("propertytypes"), path);
    }
    let named = |entry: Node| Ok((entry.label("name")?.to_owned(), typed(entry, path)?));
    Ok(Properties::new(saved.children().map(named).collect::<Result<Vec<_>>>()?))
}

/// Values under their names, as JSON has the members of a class, and had all properties before Tiled 1.2.
pub(super) fn keyed(values: Node, types: Option<Node>, path: &str) -> Result<Properties> {
    let types: FxHashMap<&str, &str> =
        types.into_iter().flat_map(Node::children).map(|of| (of.name(), of.text())).collect();
    let named = |value: Node| {
        let property = types.get(value.name()).map_or_else(|| untyped(value, path), |kind| plain(kind, value, path));
        Ok((value.name().to_owned(), property?))
    };
    Ok(Properties::new(values.children().map(named).collect::<Result<Vec<_>>>()?))
}

/// A property or an item of a list, which says what type its value has.
fn typed(entry: Node, path: &str) -> Result<Property> {
    // XML has a string of several lines, and all that has parts, inside the element.
    let value = entry.get("value").unwrap_or(entry);
    match entry.str("type") {
        "class" => {
            let members = if entry.is_xml() { read(entry, path) } else { keyed(value, None, path) }?;
            Ok(Property::Class { name: entry.label("propertytype")?.to_owned(), members })
        }
        "list" => value.children().map(|item| typed(item, path)).collect::<Result<_>>().map(Property::List),
        kind => plain(kind, value, path),
    }
}

fn untyped(value: Node, path: &str) -> Result<Property> {
    match value.kind() {
        Kind::Bool => plain("bool", value, path),
        Kind::Number => plain("int", value, path).or_else(|_| plain("float", value, path)),
        Kind::Object => Ok(Property::Class { name: String::new(), members: keyed(value, None, path)? }),
        Kind::Array => value.children().map(|item| typed(item, path)).collect::<Result<_>>().map(Property::List),
        _ => plain("string", value, path),
    }
}

fn plain(kind: &str, value: Node, path: &str) -> Result<Property> {
    let text = value.text();
    Ok(match kind {
        "" | "string" => Property::String(text.to_owned()),
        "bool" => Property::Bool(value.value()?),
        "int" => Property::Int(value.value()?),
        // It is the game's number, so it has no limit.
        "float" => Property::Float(text.parse().or_else(|_| value.value())?),
        "color" if text.is_empty() => Property::Color(Color::TRANSPARENT),
        "color" => Property::Color(value.value()?),
        "file" if text.is_empty() || text.contains("://") => Property::File(text.to_owned()),
        "file" => Property::File(resolve(path, text)),
        "object" => Property::Object(value.value()?),
        other => return Err(value.error(format!("the property type \"{other:.40}\" is not supported"))),
    })
}
