//! The kinds of asset that need more than `assets` itself knows.

use crate::assets::Assets;
use crate::assets::source::AssetSource;
use crate::diagnostics::Diagnostics;
use crate::frame::Filter;

impl Assets {
    /// Assets that belong to no engine: for tools, and for looking at a file before a game is built.
    pub fn standalone(source: impl AssetSource + 'static) -> Self {
        Self::new(Box::new(source), Filter::Nearest, Diagnostics::default())
    }
}
