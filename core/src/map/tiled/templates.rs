//! Reading objects, and the templates that they start from.

use std::rc::Rc;
use std::sync::Arc;

use glam::{Vec2, vec2};

use super::objects::SavedObject;
use super::properties;
use super::reader::{Numbered, Reader, tile_of};
use crate::document::Node;
use crate::error::Result;
use crate::map::object::ObjectShape;
use crate::map::placed::{ID_MASK, TURN_120};
use crate::paths::resolve;

/// Each object gets a copy of its template's points or text. This bounds those copies, in bytes.
const MAX_TEMPLATE_BYTES: usize = 1 << 26;

impl Reader<'_, '_> {
    /// An object in the file `path`. A collision shape has no `tilesets`, and so shows no tile.
    pub fn object(&mut self, saved: Node, path: &str, tilesets: Option<&Numbered>) -> Result<SavedObject> {
        let base = match saved.label("template")? {
            "" => SavedObject::default(),
            written => self.copy_of_template(saved, &resolve(path, written), path)?,
        };
        let number: u32 = saved.or("gid", 0)?;
        let tile = tilesets.filter(|_| number & ID_MASK != 0).map(|tilesets| tile_of(tilesets, number));
        let tile = tile.transpose().map_err(|error| saved.error(error))?;
        Ok(SavedObject {
            id: saved.or("id", 0)?,
            name: if saved.get("name").is_some() { saved.label("name")?.to_owned() } else { base.name },
            class: properties::class(saved)?.map_or(base.class, str::to_owned),
            position: saved.pair_or(["x", "y"], 0.0)?,
            size: vec2(saved.or("width", base.size.x)?, saved.or("height", base.size.y)?),
            degrees: saved.or("rotation", base.degrees)?,
            opacity: saved.or("opacity", base.opacity)?,
            visible: saved.or("visible", base.visible)?,
            shape: shape(saved)?.unwrap_or(base.shape),
            properties: properties::read(saved, path)?.inheriting(&base.properties),
            tile: tile.map(|(tileset, id)| (Arc::clone(tileset), id, number & !TURN_120)).or(base.tile),
        })
    }

    fn copy_of_template(&mut self, user: Node, file: &str, asked_by: &str) -> Result<SavedObject> {
        if !self.templates.contains_key(file) {
            let template = self.open("template", file, asked_by, |reader, root| {
                let tilesets = reader.numbered_tilesets(root.child("tileset").into_iter(), file)?;
                reader.object(root.needed_child("object")?, file, Some(&tilesets))
            })?;
            self.templates.insert(file.to_owned(), Rc::new(template));
        }
        let template = &self.templates[file];
        self.copied_bytes += match &template.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => size_of_val(points.as_slice()),
            ObjectShape::Text(text) => text.len(),
            _ => 0,
        };
        if self.copied_bytes > MAX_TEMPLATE_BYTES {
            return Err(user.error(format!("the copies of templates are over the limit of {MAX_TEMPLATE_BYTES} bytes")));
        }
        Ok(SavedObject::clone(template))
    }
}

/// XML has an element for a shape, and JSON a member that is true or holds it.
fn shape(saved: Node) -> Result<Option<ObjectShape>> {
    let shape = saved.children().filter(|child| child.is_xml() || child.text() != "false").find_map(|child| {
        Some(match child.name() {
            "ellipse" => Ok(ObjectShape::Ellipse),
            "capsule" => Ok(ObjectShape::Capsule),
            "point" => Ok(ObjectShape::Point),
            "polygon" => points(child).map(ObjectShape::Polygon),
            "polyline" => points(child).map(ObjectShape::Polyline),
            "text" => Ok(ObjectShape::Text(if child.is_xml() { child.text() } else { child.str("text") }.to_owned())),
            _ => return None,
        })
    });
    shape.transpose()
}

fn points(shape: Node) -> Result<Vec<Vec2>> {
    let in_xml = shape.str("points").split_whitespace().map(|point| {
        let (x, y) = point.split_once(',').unwrap_or((point, ""));
        Ok(vec2(shape.value_in(x)?, shape.value_in(y)?))
    });
    let points: Vec<Vec2> =
        in_xml.chain(shape.children().map(|point| point.pair_or(["x", "y"], 0.0))).collect::<Result<_>>()?;
    if points.is_empty() { Err(shape.error(format!("a {} has no points", shape.name()))) } else { Ok(points) }
}
