//! LDtk's entities, as objects.

use std::sync::Arc;

use glam::{Affine2, Vec2, uvec2, vec2};

use super::definitions::Project;
use super::fields::Fields;
use crate::document::Node;
use crate::error::Result;
use crate::hash::StateHasher;
use crate::map::kinds::Kinds;
use crate::map::loader::Loader;
use crate::map::object::{MapObject, ObjectShape};
use crate::map::placed::Placed;
use crate::map::properties::{Properties, Property};
use crate::map::tile::TileKind;
use crate::math::rect::{Rect, Region};

pub(super) fn read(saved: Node, id: u32, fields: &Fields, tile: Option<Placed>) -> Result<MapObject> {
    let position = fields.offset + Vec2::from(saved.numbers::<f32, 2>("px")?);
    let size = vec2(saved.needed("width")?, saved.needed("height")?);
    let bounds = Rect::from_corner(position - size * Vec2::from(saved.numbers::<f32, 2>("__pivot")?), size);
    let tags = saved.items("__tags").map(|tag| Property::String(tag.text().to_owned())).collect();
    Ok(MapObject {
        id,
        name: saved.label("iid")?.to_owned(),
        class: saved.label("__identifier")?.to_owned(),
        position,
        size,
        bounds,
        rotation: 0.0,
        visible: true,
        shape: ObjectShape::Rectangle,
        properties: fields.of(saved)?.inheriting(&Properties::new([("tags".to_owned(), Property::List(tags))])),
        opacity: 1.0,
        frame: Affine2::from_translation(bounds.min) * Affine2::from_scale(size),
        tile,
    })
}

/// What the editor shows for an entity. The map does not draw it, so an image that is missing is no error.
pub(super) fn tile(
    saved: Node,
    project: &mut Project,
    kinds: &mut Kinds,
    loader: &mut Loader,
) -> Result<Option<Placed>> {
    // Before LDtk 1.0 it had another form.
    let Some(tile) = saved.child("__tile").filter(|tile| tile.get("w").is_some()) else { return Ok(None) };
    let uid = tile.needed("tilesetUid")?;
    let [corner, size] =
        [["x", "y"], ["w", "h"]].map(|[x, y]| Result::<_>::Ok(uvec2(tile.needed(x)?, tile.needed(y)?)));
    let (corner, size) = (corner?, size?);
    let key = StateHasher::default().add(&uid).add(&corner).add(&size).finish();
    if let Some(index) = kinds.find(key) {
        return Ok(Some(Placed::new(index, 0)));
    }
    let tileset =
        project.tileset(uid, loader).map_err(|error| loader.warn(format!("an entity has no sprite: {error}")));
    let Ok(tileset) = tileset else { return Ok(None) };
    let Some(picture) = tileset.sheet.and_then(|sheet| sheet.part(Region::from_corner(corner, size))) else {
        return Ok(None);
    };
    let kind = TileKind {
        key,
        tileset: Arc::clone(&tileset.name),
        id: tileset.id_at(corner),
        picture: Some(picture),
        ..TileKind::default()
    };
    Ok(Some(Placed::new(kinds.add(Arc::new(kind))?, 0)))
}
