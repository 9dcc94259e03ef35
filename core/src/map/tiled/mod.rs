//! Tiled's files. `files` and `prepare` feed the parser crate, and `build` turns what it gives into a map.

mod build;
mod encoding;
mod files;
mod images;
mod objects;
pub(super) mod paths;
mod prepare;
mod properties;
mod tilesets;

use std::sync::Arc;

use super::model::TileMap;
use crate::error::Result;
use crate::image::Image;

impl TileMap {
    /// Loads a TMX file, and gives the images to register as textures under their names.
    ///
    /// `read` gets normalised paths with forward slashes. Errors name the file at fault.
    pub(crate) fn load(path: &str, read: &dyn Fn(&str) -> Result<Vec<u8>>) -> Result<(Self, Vec<(String, Image)>)> {
        let path = paths::resolve("", path);
        let loaded = files::parse(&path, read).and_then(|parsed| build::build(&path, parsed, read));
        let (data, images) = loaded.map_err(|error| error.context(format!("cannot load {path}")))?;
        Ok((Self(Arc::new(data)), images))
    }
}
