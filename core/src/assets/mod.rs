//! Images, fonts, shaders and sounds, by name.

pub(crate) mod clip;
#[cfg(feature = "serde")]
mod data;
mod load;
#[cfg(feature = "aseprite")]
mod sheets;
pub(crate) mod slice;
pub(crate) mod source;
mod text_files;
mod texture;

use std::any::{Any, TypeId};
use std::borrow::Cow;
use std::cell::{OnceCell, RefCell, RefMut};
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use self::load::Reloaded;
use self::source::AssetSource;
pub(crate) use self::texture::Texture;
pub use self::texture::TextureId;
use crate::audio::Sound;
use crate::audio::command::SoundId;
use crate::diagnostics::Diagnostics;
use crate::effects::shader::{Shader, ShaderId};
use crate::error::{Error, Result};
use crate::frame::Filter;
use crate::image::Image;
use crate::name::Name;
use crate::text::fonts::Fonts;
use crate::text::sizes::TextSizes;
use crate::text::{FontId, Text};

pub(crate) type Bytes = Cow<'static, [u8]>;
pub(crate) type ReadFile<'a> = &'a dyn Fn(&str) -> Result<Bytes>;

/// A family of files that [`Assets::load`] knows. Any other file is taken for an image.
pub(crate) struct Format {
    /// In lower case.
    pub extensions: &'static [&'static str],
    pub import: Import,
}

/// Adds the asset at a path. It returns whether the simulation could tell that from the one it replaces.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Import {
    OneFile(fn(&mut Assets, &str, Bytes) -> Result<bool>),
    /// It reads the files that it needs, and names the one at fault in an error.
    ManyFiles(fn(&mut Assets, &str, ReadFile) -> Result<bool>),
}

/// A loaded asset, and the files that it was made from, each with its stamp.
#[derive(Debug)]
struct Watch {
    path: String,
    import: Import,
    files: Vec<(String, Option<u64>)>,
}

/// A game's images, fonts, shaders, sounds, maps and data files. All scenes share them.
///
/// An asset is known by the path that it was loaded from, or by the name that it was added under.
/// Loading a path again does nothing, so each scene can load what it needs in its `init`.
///
/// ```no_run
/// # use phosphor2d::prelude::*;
/// # fn init(cx: &mut Context) -> Result {
/// cx.assets.load("ship.png")?;
/// cx.world.spawn((Transform::xy(100.0, 100.0), Sprite::new("ship.png")));
/// # Ok(()) }
/// ```
///
/// Assets are not part of a snapshot: a rewind does not bring back what was unloaded.
pub struct Assets {
    source: Rc<dyn AssetSource>,
    formats: &'static [Format],
    default_filter: Filter,
    textures: FxHashMap<TextureId, Texture>,
    shaders: FxHashMap<ShaderId, (String, Shader, u64)>,
    sounds: FxHashMap<SoundId, Sound>,
    /// Made on first use, since many tests draw no text.
    fonts: OnceCell<RefCell<Fonts>>,
    sizes: RefCell<TextSizes>,
    /// The assets of kinds that later modules define, each kind in a collection of its own type.
    #[cfg(feature = "tiled")]
    pub(crate) kinds: crate::ecs::services::Services,
    /// For each Aseprite file: all its frames, then its tags.
    clips: FxHashMap<TextureId, Vec<clip::Clip>>,
    /// The values of text and data files. One file can be read as several types.
    values: FxHashMap<(Name, TypeId), Box<dyn Any>>,
    watches: Vec<Watch>,
    /// The paths whose reloads the game has asked to hear of, so that any of them can alter gameplay.
    listened_to: FxHashSet<Name>,
    diagnostics: Diagnostics,
    /// Counts changes to textures and shaders.
    pub(crate) revision: u64,
}

impl Assets {
    pub(crate) fn new(
        source: Box<dyn AssetSource>,
        formats: &'static [Format],
        default_filter: Filter,
        diagnostics: Diagnostics,
    ) -> Self {
        Self {
            source: source.into(),
            formats,
            default_filter,
            textures: FxHashMap::default(),
            shaders: FxHashMap::default(),
            sounds: FxHashMap::default(),
            fonts: OnceCell::new(),
            sizes: RefCell::default(),
            #[cfg(feature = "tiled")]
            kinds: crate::ecs::services::Services::new(),
            clips: FxHashMap::default(),
            values: FxHashMap::default(),
            watches: Vec::new(),
            listened_to: FxHashSet::default(),
            diagnostics,
            revision: 0,
        }
    }

    /// Adds an image as a texture, or replaces the texture of that name.
    pub fn add_texture(&mut self, name: &str, image: Image) -> TextureId {
        self.set_texture(name, image.size(), Some(image))
    }

    /// Adds a texture for [`Canvas::draw_into`](crate::Canvas::draw_into), which starts transparent.
    ///
    /// # Errors
    /// If a side is 0 or over [`Image::MAX_SIDE`].
    pub fn add_render_texture(&mut self, name: &str, width: u32, height: u32) -> Result<TextureId> {
        let checked =
            if width.min(height) == 0 { Err(Error::new("it has no pixels")) } else { Image::check_size(width, height) };
        checked.map_err(|error| error.context(format!("cannot make the texture {name:?}")))?;
        Ok(self.set_texture(name, UVec2::new(width, height), None))
    }

    /// Removes a texture, and frees its room in the atlas. Returns whether there was one.
    pub fn unload_texture(&mut self, texture: impl Into<TextureId>) -> bool {
        let Some(texture) = self.textures.remove(&texture.into()) else { return false };
        self.clips.remove(&texture.name.as_str().into());
        self.watches.retain(|watch| watch.path != texture.name);
        self.revision += 1;
        true
    }

    /// Sets how a texture is sampled. Returns whether there is such a texture.
    pub fn set_filter(&mut self, texture: impl Into<TextureId>, filter: Filter) -> bool {
        let Some(texture) = self.textures.get_mut(&texture.into()) else { return false };
        if std::mem::replace(&mut texture.filter, filter) != filter {
            self.revision += 1;
            texture.version = self.revision;
        }
        true
    }

    /// The size of a texture in pixels, if it is loaded.
    pub fn texture_size(&self, texture: impl Into<TextureId>) -> Option<UVec2> {
        self.texture(texture.into()).map(|texture| texture.size)
    }

    /// The pixels of a texture, if it is loaded and is not one that is drawn into. From then on, a
    /// hot reload of it counts as one that can alter gameplay.
    pub fn image(&self, texture: impl Into<TextureId>) -> Option<&Image> {
        let texture = self.texture(texture.into())?;
        texture.was_read.set(true);
        texture.image.as_ref()
    }

    /// Adds a TrueType or OpenType font, or replaces the font of that name. The name `default`
    /// replaces the built-in one.
    ///
    /// # Errors
    /// If the bytes are not such a font.
    pub fn add_font(&mut self, name: &str, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<FontId> {
        self.fonts().add(name.into(), Arc::new(bytes)).map_err(|error| error.context(format!("cannot load {name}")))?;
        Ok(name.into())
    }

    /// The size of a block of text, before any transform. It is zero if the font is not loaded.
    pub fn measure(&self, text: &Text) -> Vec2 {
        self.sizes.borrow_mut().of(text, &mut self.fonts())
    }

    /// Adds a shader, or replaces the shader of that name. If the name is a file's path, and that file
    /// was loaded, a hot reload keeps this shader's CPU form.
    pub fn add_shader(&mut self, name: &str, shader: Shader) -> ShaderId {
        self.revision += 1;
        self.shaders.insert(name.into(), (name.to_owned(), shader, self.revision));
        name.into()
    }

    /// Adds a sound from the bytes of a WAV or Ogg Vorbis file, or replaces the sound of that name.
    ///
    /// # Errors
    /// If the bytes are not such a file, or are damaged.
    pub fn add_sound(&mut self, name: &str, bytes: &[u8]) -> Result<SoundId> {
        let sound = Sound::decode(bytes).map_err(|error| error.context(format!("cannot load {name}")))?;
        self.sounds.insert(name.into(), sound);
        Ok(name.into())
    }

    pub(crate) fn set_source(&mut self, source: Box<dyn AssetSource>) {
        self.source = source.into();
    }

    pub(crate) fn diagnostics(&self) -> &Diagnostics {
        &self.diagnostics
    }

    fn set_texture(&mut self, name: &str, size: UVec2, image: Option<Image>) -> TextureId {
        self.revision += 1;
        let filter = self.texture(name.into()).map_or(self.default_filter, |old| old.filter);
        let version = self.revision;
        let was_read = self.was_read(name).into();
        self.textures.insert(name.into(), Texture { name: name.to_owned(), size, image, filter, version, was_read });
        name.into()
    }

    fn was_read(&self, name: &str) -> bool {
        self.texture(name.into()).is_some_and(|texture| texture.was_read.get())
    }

    /// The clip of the same Aseprite tag, as the file is now.
    pub(crate) fn renewed(&self, clip: &clip::Clip) -> Option<&clip::Clip> {
        self.clips.get(&clip.texture)?.iter().find(|new| new.tag == clip.tag)
    }

    pub(crate) fn texture(&self, id: TextureId) -> Option<&Texture> {
        self.textures.get(&id)
    }

    pub(crate) fn shader(&self, id: ShaderId) -> Option<(&str, &Shader, u64)> {
        self.shaders.get(&id).map(|(name, shader, version)| (name.as_str(), shader, *version))
    }

    pub(crate) fn sound(&self, id: SoundId) -> Option<Sound> {
        self.sounds.get(&id).cloned()
    }

    /// Changes whenever a text's layout could.
    pub(crate) fn font_revision(&self) -> u64 {
        self.fonts().revision
    }

    pub(crate) fn fonts(&self) -> RefMut<'_, Fonts> {
        self.fonts.get_or_init(|| RefCell::new(Fonts::new())).borrow_mut()
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.watches.iter().map(|watch| &watch.path)).finish()
    }
}
