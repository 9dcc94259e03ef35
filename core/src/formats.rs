//! Which loader reads which file. The table is here, and not in `assets`, because maps are built on assets.

use crate::assets::source::AssetSource;
use crate::assets::{Assets, Format, Import};
use crate::diagnostics::Diagnostics;
use crate::frame::Filter;

pub(crate) const FORMATS: &[Format] = &[
    Format { extensions: &["ttf", "otf", "ttc"], import: Import::OneFile(Assets::import_font) },
    Format { extensions: &["wav", "ogg", "oga", "mp3", "flac"], import: Import::OneFile(Assets::import_sound) },
    Format { extensions: &["glsl", "frag"], import: Import::OneFile(Assets::import_shader) },
    Format { extensions: &["txt", "ron", "toml"], import: Import::OneFile(Assets::import_text) },
    Format { extensions: &["tmx", "tmj", "json", "xml"], import: MAP },
];

#[cfg(feature = "tiled")]
const MAP: Import = Import::ManyFiles(Assets::import_map);
#[cfg(not(feature = "tiled"))]
const MAP: Import = Import::ManyFiles(|_, path, _| {
    Err(crate::error::Error::new(format!("cannot load {path}: maps need the `tiled` feature of phosphor2d")))
});

impl Assets {
    /// Assets that belong to no engine: for tools, and for looking at a file before a game is built.
    pub fn standalone(source: impl AssetSource + 'static) -> Self {
        Self::new(Box::new(source), FORMATS, Filter::Nearest, Diagnostics::default())
    }
}
