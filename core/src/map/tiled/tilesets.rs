//! Tiled's tilesets.

use std::sync::Arc;

use glam::{Affine2, BVec2, IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use rustc_hash::FxHashMap;

use super::properties;
use super::reader::{Numbered, Reader};
use crate::document::{Kind, Node};
use crate::error::Result;
use crate::map::grid::Orientation;
use crate::map::tile::Picture;
use crate::map::tileset::{TileNotes, Tileset};
use crate::math::rect::Region;
use crate::paths::resolve;

const ALIGNMENTS: [(&str, Option<Vec2>); 10] = [
    ("unspecified", None),
    ("topleft", Some(vec2(0.0, 0.0))),
    ("top", Some(vec2(0.5, 0.0))),
    ("topright", Some(vec2(1.0, 0.0))),
    ("left", Some(vec2(0.0, 0.5))),
    ("center", Some(vec2(0.5, 0.5))),
    ("right", Some(vec2(1.0, 0.5))),
    ("bottomleft", Some(vec2(0.0, 1.0))),
    ("bottom", Some(vec2(0.5, 1.0))),
    ("bottomright", Some(vec2(1.0, 1.0))),
];

impl Reader<'_, '_> {
    /// Those of a map or a template, which are in the file `path` or named by it.
    pub fn numbered_tilesets<'n>(&mut self, saved: impl Iterator<Item = Node<'n>>, path: &str) -> Result<Numbered> {
        let numbered = saved.map(|saved| Ok((saved.needed("firstgid")?, self.tileset_or_file(saved, path)?)));
        let mut numbered = numbered.collect::<Result<Numbered>>()?;
        numbered.sort_by_key(|(first, _)| *first);
        Ok(numbered)
    }

    fn tileset_or_file(&mut self, saved: Node, path: &str) -> Result<Arc<Tileset>> {
        if saved.get("source").is_none() {
            return self.tileset(saved, path);
        }
        let file = resolve(path, saved.label("source")?);
        if let Some(known) = self.tilesets.get(&file) {
            return Ok(Arc::clone(known));
        }
        let tileset = self.open("tileset", &file, path, |reader, root| reader.tileset(root, &file))?;
        self.tilesets.insert(file, Arc::clone(&tileset));
        Ok(tileset)
    }

    fn tileset(&mut self, saved: Node, path: &str) -> Result<Arc<Tileset>> {
        let feet = vec2(if self.orientation == Orientation::Isometric { 0.5 } else { 0.0 }, 1.0);
        let mut tileset = Tileset {
            name: saved.label("name")?.into(),
            serial: self.tileset_count,
            tile: uvec2(saved.needed("tilewidth")?, saved.needed("tileheight")?),
            spacing: saved.or("spacing", 0)?,
            margin: saved.or("margin", 0)?,
            offset: saved.child("tileoffset").map_or(Ok(Vec2::ZERO), |offset| offset.pair_or(["x", "y"], 0.0))?,
            fits_grid: saved.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
            keeps_aspect: saved.choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?,
            alignment: saved.choice("objectalignment", &ALIGNMENTS)?.unwrap_or(feet),
            sheet: self.image(saved, path, BVec2::FALSE)?,
            notes: Default::default(),
        };
        self.tileset_count += 1;
        // Before Tiled 1.2, JSON had tiles under their ids, and their properties apart from them.
        let is_keyed = saved.child("tiles").is_some_and(|tiles| tiles.kind() == Kind::Object);
        for tile in saved.list("tiles", "tile") {
            let id = if is_keyed { tile.value_in(tile.name()) } else { tile.needed("id") }?;
            tileset.notes.insert(id, self.notes(tile, path)?);
        }
        let types: FxHashMap<&str, Node> = saved.items("tilepropertytypes").map(|of| (of.name(), of)).collect();
        for values in saved.items("tileproperties") {
            let notes = tileset.notes.entry(values.value_in(values.name())?).or_default();
            notes.properties = properties::keyed(values, types.get(values.name()).copied(), path)?;
        }
        Ok(Arc::new(tileset))
    }

    fn notes(&mut self, tile: Node, path: &str) -> Result<TileNotes> {
        let corner = ivec2(tile.or("x", 0)?, tile.or("y", 0)?);
        let size = ivec2(tile.or("width", 0)?, tile.or("height", 0)?);
        // Collections outlive their files. It is an error only for a map that shows this tile.
        let picture = self.image(tile, path, BVec2::FALSE).transpose().map(|whole| Ok(part(whole?, corner, size)));
        if let Some(Err(error)) = &picture {
            self.loader.warn(format!("a tile is left out: {error}"));
        }
        let objects = tile.child("objectgroup").into_iter().flat_map(|group| group.list("objects", "object"));
        let shapes = objects.map(|shape| Ok(self.object(shape, path, None)?.placed(Affine2::IDENTITY)));
        let frames = tile.items("animation").map(|frame| Ok((frame.needed("tileid")?, frame.needed("duration")?)));
        Ok(TileNotes {
            class: properties::class(tile)?.unwrap_or_default().to_owned(),
            properties: properties::read(tile, path)?,
            shapes: shapes.collect::<Result<_>>()?,
            picture,
            frames: frames.collect::<Result<_>>()?,
        })
    }
}

/// The part of its own image that a tile shows. A side that is not given is 0.
fn part(whole: Picture, corner: IVec2, size: IVec2) -> Option<Picture> {
    let corner: UVec2 = corner.try_into().ok()?;
    let rest = whole.source.size().saturating_sub(corner);
    whole.part(Region::from_corner(corner, UVec2::select(size.cmpgt(IVec2::ZERO), size.as_uvec2(), rest)))
}
