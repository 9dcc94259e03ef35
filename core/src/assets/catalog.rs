//! What is loaded at one moment.

use std::any::{Any, TypeId};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::clip::Clip;
use super::texture::{Texture, TextureId};
use crate::audio::Sound;
use crate::audio::command::SoundId;
use crate::effects::shader::{Shader, ShaderId};
use crate::name::Name;
use crate::text::FontId;
use crate::text::fonts::FontFile;

/// Snapshots share one until the game changes it, and its copies share their pixels and samples.
#[derive(Clone, Default)]
pub(crate) struct Catalog {
    pub(super) textures: FxHashMap<TextureId, Texture>,
    /// Each with its name, and the revision at which it last changed.
    pub(super) shaders: FxHashMap<ShaderId, (String, Shader, u64)>,
    pub(super) sounds: FxHashMap<SoundId, Sound>,
    /// In the order in which they were added, since that decides where a missing glyph is looked for.
    pub(super) fonts: Rc<Vec<(FontId, FontFile)>>,
    /// For each animation or atlas: all its frames, then its tags.
    pub(super) clips: FxHashMap<TextureId, Vec<Clip>>,
    /// Maps, texts and the values of data files. One file can be read as several types.
    pub(super) values: FxHashMap<(Name, TypeId), Rc<dyn Any>>,
}

impl Catalog {
    /// The bytes of the images that this has and `earlier` has not.
    pub(super) fn bytes_beyond(&self, earlier: &Self) -> usize {
        let is_old = |id: &TextureId, version: u64| earlier.textures.get(id).is_some_and(|old| old.version == version);
        let new = self.textures.iter().filter(|(id, texture)| !is_old(id, texture.version));
        new.filter_map(|(_, texture)| Some(texture.image.as_ref()?.bytes().len())).sum()
    }
}
