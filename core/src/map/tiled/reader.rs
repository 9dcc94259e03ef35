//! What is known while one map and the files that it names are read.

use std::rc::Rc;
use std::sync::Arc;

use glam::BVec2;
use rustc_hash::FxHashMap;

use super::objects::SavedObject;
use crate::document::Node;
use crate::error::{Error, Result};
use crate::map::grid::Orientation;
use crate::map::loader::{Loader, blame};
use crate::map::placed::ID_MASK;
use crate::map::tile::Picture;
use crate::map::tileset::Tileset;
use crate::paths::resolve;

/// How many files may be open inside a map. It needs three: a template, its tileset, and a template for a collision shape.
const MAX_OPEN_FILES: usize = 5;

/// Tilesets with their first tile numbers, sorted by those.
pub(super) type Numbered = Vec<(u32, Arc<Tileset>)>;

pub(super) struct Reader<'a, 'b> {
    pub loader: &'a mut Loader<'b>,
    pub orientation: Orientation,
    /// By their paths, so that each file is parsed once.
    pub tilesets: FxHashMap<String, Arc<Tileset>>,
    pub templates: FxHashMap<String, Rc<SavedObject>>,
    pub tileset_count: usize,
    /// How many bytes objects have copied from templates.
    pub copied_bytes: usize,
    open_files: usize,
}

impl<'a, 'b> Reader<'a, 'b> {
    pub fn new(loader: &'a mut Loader<'b>, orientation: Orientation) -> Self {
        let (tilesets, templates) = Default::default();
        Self { loader, orientation, tilesets, templates, tileset_count: 0, copied_bytes: 0, open_files: 0 }
    }

    /// Reads a tileset or a template, which is its `kind`, from a file of its own.
    pub fn open<T>(
        &mut self,
        kind: &str,
        path: &str,
        asked_by: &str,
        read: impl FnOnce(&mut Self, Node) -> Result<T>,
    ) -> Result<T> {
        if self.open_files == MAX_OPEN_FILES {
            let limit = format!(
                "templates and tilesets refer to each other in a loop, or over the limit of {MAX_OPEN_FILES} deep"
            );
            return Err(Error::new(limit));
        }
        self.open_files += 1;
        let outcome = self.loader.document(path).and_then(|document| {
            let root = document.root();
            match if root.is_xml() { root.name() } else { root.str("type") } {
                other @ ("map" | "tileset" | "template") if other != kind => {
                    Err(Error::new(format!("it is not a Tiled {kind}, but a {other}")))
                }
                _ => read(self, root),
            }
        });
        self.open_files -= 1;
        outcome.map_err(blame(kind, path, asked_by))
    }

    /// The image of a tileset, a tile or a layer in the file `path`, if it has one.
    pub fn image(&mut self, owner: Node, path: &str, repeat: BVec2) -> Result<Option<Picture>> {
        let (holder, source, key) = match owner.child("image") {
            Some(image) if owner.is_xml() => (image, "source", "trans"),
            _ => (owner, "image", "transparentcolor"),
        };
        let written = holder.label(source)?;
        if holder.get("format").is_some() && written.is_empty() || written.starts_with("data:") {
            return Err(
                holder.error("images that are embedded in the file are not supported; save the image as a PNG file")
            );
        }
        if written.is_empty() {
            return Ok(None);
        }
        let image = resolve(path, written);
        self.loader.picture(&image, holder.optional(key)?, repeat).map(Some).map_err(blame("image", &image, path))
    }
}

/// The tileset and the id that a saved tile number stands for.
pub(super) fn tile_of(numbered: &Numbered, number: u32) -> Result<(&Arc<Tileset>, u32)> {
    let number = number & ID_MASK;
    let (first, tileset) = numbered[..numbered.partition_point(|(first, _)| *first <= number)]
        .last()
        .ok_or_else(|| Error::new(format!("no tileset has the tile number {number}")))?;
    Ok((tileset, number - first))
}
