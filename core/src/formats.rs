//! Which loader reads which file. The table is here, and not in `assets`, because maps are built on assets.

use crate::assets::source::AssetSource;
use crate::assets::{Assets, Format, Import, ReadFile};
use crate::diagnostics::Diagnostics;
#[cfg(feature = "documents")]
use crate::document::{Document, Node};
use crate::error::{Error, Result};
use crate::frame::Filter;

/// Formats that are not read are listed with their families, which refuse them by name.
pub(crate) const FORMATS: &[Format] = &[
    Format { extensions: &["ttf", "otf", "ttc", "woff", "woff2"], import: Import::OneFile(Assets::import_font) },
    Format { extensions: &["fnt"], import: BITMAP_FONT },
    Format {
        extensions: &[
            "wav", "ogg", "oga", "mp3", "flac", "opus", "m4a", "aac", "aif", "aiff", "wma", "mid", "midi", "xm", "it",
            "s3m", "mod",
        ],
        import: Import::OneFile(Assets::import_sound),
    },
    Format { extensions: &["glsl", "frag"], import: Import::OneFile(Assets::import_shader) },
    Format { extensions: &["txt", "ron", "toml"], import: Import::OneFile(Assets::import_text) },
    Format {
        extensions: &["tmx", "tmj", "tsx", "tsj", "tx", "tj", "ldtk", "ldtkl", "json", "xml"],
        import: Import::ManyFiles(import_document),
    },
];

#[cfg(feature = "bitmap-fonts")]
const BITMAP_FONT: Import = Import::ManyFiles(Assets::import_bitmap_font);
#[cfg(not(feature = "bitmap-fonts"))]
const BITMAP_FONT: Import = Import::OneFile(|_, _, _| Err(Error::needs_feature("a BMFont file", "bitmap-fonts")));

impl Assets {
    /// Assets that belong to no engine: for tools, and for looking at a file before a game is built.
    pub fn standalone(source: impl AssetSource + 'static) -> Self {
        Self::new(Box::new(source), FORMATS, Filter::Nearest, Diagnostics::default())
    }
}

#[cfg(not(feature = "documents"))]
fn import_document(_: &mut Assets, _: &str, _: ReadFile) -> Result<bool> {
    Err(Error::new("maps, projects and atlases need phosphor2d's `tiled`, `ldtk` or `atlas` feature"))
}

/// Parses a file once, and hands it to the reader that its content calls for.
#[cfg(feature = "documents")]
fn import_document(assets: &mut Assets, path: &str, read: ReadFile) -> Result<bool> {
    let bytes = read(path)?;
    let document = Document::parse(&bytes)?;
    let root = document.root();
    match identify(root)? {
        #[cfg(feature = "tiled")]
        (_, "tiled") => assets.import_maps(path, (&bytes, root), read, crate::map::tiled::load),
        #[cfg(feature = "ldtk")]
        (_, "ldtk") => assets.import_maps(path, (&bytes, root), read, crate::map::ldtk::load),
        #[cfg(feature = "atlas")]
        (_, "atlas") => assets.import_sheet(path, crate::atlas::load(path, root, read)?),
        #[cfg(feature = "bitmap-fonts")]
        (_, "bitmap-fonts") => assets.add_bmfont(path, crate::text::bitmap::bmfont::from_xml(root)?, read),
        (what, feature) => Err(Error::needs_feature(what, feature)),
    }
}

/// What a document is, and the feature that reads it.
#[cfg(feature = "documents")]
fn identify(root: Node) -> Result<(&'static str, &'static str)> {
    let has = |keys: &[&str]| !root.is_xml() && keys.iter().all(|key| root.child(key).is_some());
    let first_has_frame =
        |holder: Node| holder.items("frames").next().is_some_and(|first| first.child("frame").is_some());
    let part = |what: &str, whole: &str| Err(Error::new(format!("it is {what}; load the {whole} that uses it")));
    match if root.is_xml() { root.name() } else { "" } {
        "map" => Ok(("a Tiled map", "tiled")),
        "TextureAtlas" => Ok(("an atlas", "atlas")),
        "font" => Ok(("a BMFont file", "bitmap-fonts")),
        "tileset" => part("a Tiled tileset", "map"),
        "template" => part("a Tiled template", "map"),
        _ if has(&["layers", "tilewidth"]) || root.str("type") == "map" => Ok(("a Tiled map", "tiled")),
        _ if has(&["defs", "jsonVersion"]) => Ok(("an LDtk project", "ldtk")),
        _ if first_has_frame(root) || root.items("textures").any(first_has_frame) => Ok(("an atlas", "atlas")),
        _ if has(&["tilewidth", "tileheight"]) => part("a Tiled tileset", "map"),
        _ if has(&["object", "type"]) => part("a Tiled template", "map"),
        _ if has(&["layerInstances"]) => part("a level of LDtk", "project"),
        _ if has(&["ogmoVersion"]) => Err(Error::new("it is a file of Ogmo Editor, which is not supported")),
        "" => Err(Error::new("it is JSON, but no map, LDtk project or atlas; read a game's own data with `load_data`")),
        name => Err(Error::new(format!("it is XML, but no map, atlas or font: its root element is <{name:.40}>"))),
    }
}
