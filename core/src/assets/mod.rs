//! Images, fonts, shaders and sounds, by name.

#[cfg(feature = "bitmap-fonts")]
mod bitmap_fonts;
mod catalog;
pub(crate) mod clip;
#[cfg(feature = "serde")]
mod data;
mod load;
pub(crate) mod loading;
pub(crate) mod sheets;
pub(crate) mod slice;
pub(crate) mod source;
mod surfaces;
mod text_files;
mod texture;
mod watches;

use std::any::TypeId;
use std::borrow::Cow;
use std::cell::{OnceCell, RefCell, RefMut};
use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

use glam::{UVec2, Vec2};
use rustc_hash::FxHashSet;

use self::catalog::Catalog;
pub(crate) use self::load::Reloaded;
use self::source::AssetSource;
pub(crate) use self::texture::Texture;
pub use self::texture::TextureId;
use self::watches::Watches;
use crate::audio::Sound;
use crate::audio::command::SoundId;
use crate::diagnostics::Diagnostics;
use crate::effects::shader::{Shader, ShaderId};
use crate::error::{Error, Result};
use crate::frame::Filter;
use crate::image::Image;
use crate::name::Name;
use crate::text::fonts::{FontFile, Fonts};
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
    /// It reads the files that it needs, and names any other one that is at fault.
    ManyFiles(fn(&mut Assets, &str, ReadFile) -> Result<bool>),
}

/// What a snapshot holds of the assets. It is cheap to take.
#[derive(Clone)]
pub(crate) struct Loaded {
    catalog: Rc<Catalog>,
    watches: Rc<Watches<Import>>,
}

impl Loaded {
    /// The bytes that holding this costs, to one who holds `earlier` anyway.
    pub fn bytes_beyond(&self, earlier: &Self) -> usize {
        if Rc::ptr_eq(&self.catalog, &earlier.catalog) { 0 } else { self.catalog.bytes_beyond(&earlier.catalog) }
    }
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
/// A rewind brings back what was loaded then.
pub struct Assets {
    source: Rc<dyn AssetSource>,
    formats: &'static [Format],
    default_filter: Filter,
    catalog: Rc<Catalog>,
    watches: Rc<Watches<Import>>,
    /// Made on first use, since many tests draw no text.
    fonts: OnceCell<RefCell<Fonts>>,
    sizes: RefCell<TextSizes>,
    /// The assets whose pixels the game has read, or whose reloads it has asked to hear of, so that any reload of
    /// them can alter gameplay.
    observed: RefCell<FxHashSet<Name>>,
    /// The files that the game has read for itself, each with its stamp.
    read_files: RefCell<BTreeMap<String, Option<u64>>>,
    /// The files of the textures that were unloaded, each with its stamp.
    unloaded: BTreeMap<String, Option<u64>>,
    /// The files that the game has met in a newer version than before, by another way than a reload.
    altered: RefCell<Vec<String>>,
    diagnostics: Diagnostics,
    /// Counts changes to textures and shaders.
    pub(crate) revision: u64,
    /// Counts the times that the fonts were made anew, after which their glyphs have other keys.
    pub(crate) font_generation: u64,
    /// Whether a file has been reloaded, so that a rewind can bring back an outdated asset.
    pub(crate) has_reloaded: bool,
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
            catalog: Rc::default(),
            watches: Rc::default(),
            fonts: OnceCell::new(),
            sizes: RefCell::default(),
            observed: RefCell::default(),
            read_files: RefCell::default(),
            unloaded: BTreeMap::new(),
            altered: RefCell::default(),
            diagnostics,
            revision: 0,
            font_generation: 0,
            has_reloaded: false,
        }
    }

    /// Adds an image as a texture, or replaces the texture of that name.
    pub fn add_texture(&mut self, name: &str, image: Image) -> TextureId {
        self.set_texture(name, image.size(), Some(image), false)
    }

    /// Adds a texture for [`Canvas::draw_into`](crate::Canvas::draw_into), which starts transparent.
    ///
    /// # Errors
    /// If a side is 0 or over [`Image::MAX_SIDE`].
    pub fn add_render_texture(&mut self, name: &str, width: u32, height: u32) -> Result<TextureId> {
        let checked =
            if width.min(height) == 0 { Err(Error::new("it has no pixels")) } else { Image::check_size(width, height) };
        checked.map_err(|error| error.context(format!("cannot make the texture {name:?}")))?;
        Ok(self.set_texture(name, UVec2::new(width, height), None, false))
    }

    /// Removes a texture, and frees its room in the atlas. Returns whether there was one.
    pub fn unload_texture(&mut self, texture: impl Into<TextureId>) -> bool {
        let id: TextureId = texture.into();
        if self.texture(id).is_none() {
            return false;
        }
        self.edit().textures.remove(&id);
        self.edit().clips.remove(&id);
        let watches = Rc::make_mut(&mut self.watches).remove(id.0);
        self.unloaded.extend(watches.flat_map(|watch| watch.files));
        self.revision += 1;
        true
    }

    /// Sets how a texture is sampled. Returns whether there is such a texture.
    pub fn set_filter(&mut self, texture: impl Into<TextureId>, filter: Filter) -> bool {
        let id: TextureId = texture.into();
        let Some(old) = self.texture(id).cloned() else { return false };
        if old.filter != filter {
            self.revision += 1;
            let version = self.revision;
            self.edit().textures.insert(id, Texture { filter, version, ..old });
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
        let id: TextureId = texture.into();
        let texture = self.texture(id)?;
        self.observed.borrow_mut().insert(id.0);
        texture.image.as_deref()
    }

    /// Adds a TrueType or OpenType font, or replaces the font of that name. The name `default`
    /// replaces the built-in one.
    ///
    /// # Errors
    /// If the bytes are not such a font.
    pub fn add_font(&mut self, name: &str, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<FontId> {
        self.set_font(name.into(), FontFile::outlines(bytes))
            .map_err(|error| error.context(format!("cannot load {name}")))?;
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
        let entry = (name.to_owned(), shader, self.revision);
        self.edit().shaders.insert(name.into(), entry);
        name.into()
    }

    /// Adds a sound from the bytes of a sound file, or replaces the sound of that name.
    ///
    /// # Errors
    /// If the bytes are not such a file, or are damaged.
    pub fn add_sound(&mut self, name: &str, bytes: &[u8]) -> Result<SoundId> {
        self.set_sound(name, bytes).map_err(|error| error.context(format!("cannot load {name}")))?;
        Ok(name.into())
    }

    pub(crate) fn set_source(&mut self, source: Box<dyn AssetSource>) {
        self.source = source.into();
    }

    pub(crate) fn diagnostics(&self) -> &Diagnostics {
        &self.diagnostics
    }

    pub(crate) fn loaded(&self) -> Loaded {
        Loaded { catalog: Rc::clone(&self.catalog), watches: Rc::clone(&self.watches) }
    }

    /// Goes back, or forward, to what was loaded at another time.
    pub(crate) fn restore(&mut self, loaded: &Loaded) {
        self.watches = Rc::clone(&loaded.watches);
        let old = std::mem::replace(&mut self.catalog, Rc::clone(&loaded.catalog));
        if !Rc::ptr_eq(&old, &self.catalog) {
            self.revision += 1;
        }
        if !Rc::ptr_eq(&old.fonts, &self.catalog.fonts) {
            self.fonts().start_again(&self.catalog.fonts);
            self.font_generation += 1;
        }
    }

    fn edit(&mut self) -> &mut Catalog {
        Rc::make_mut(&mut self.catalog)
    }

    fn set_font(&mut self, id: FontId, file: FontFile) -> Result {
        self.fonts().add(id, file.clone())?;
        let added = Rc::make_mut(&mut self.edit().fonts);
        // A game that adds its font again in each scene must not keep every copy.
        added.retain(|&(other, _)| other != id);
        added.push((id, file));
        Ok(())
    }

    fn set_sound(&mut self, name: &str, bytes: &[u8]) -> Result {
        let sound = Sound::decode(bytes, &mut |warning| self.diagnostics.report(format_args!("{name}: {warning}")))?;
        self.edit().sounds.insert(name.into(), sound);
        Ok(())
    }

    fn set_texture(&mut self, name: &str, size: UVec2, image: Option<Image>, is_from_file: bool) -> TextureId {
        self.revision += 1;
        let filter = self.texture(name.into()).map_or(self.default_filter, |old| old.filter);
        let texture = Texture {
            name: name.to_owned(),
            size,
            image: image.map(Rc::new),
            filter,
            version: self.revision,
            is_from_file,
            maps: self.texture(name.into()).map_or([None; 2], |old| old.maps),
        };
        self.edit().textures.insert(name.into(), texture);
        name.into()
    }

    /// Adds a file's image as a texture. Returns whether the simulation could tell it from the one that it replaces.
    pub(crate) fn import_texture(&mut self, name: &str, image: Image) -> bool {
        let old = self
            .texture(name.into())
            .filter(|old| old.size != image.size() || (self.is_telling(name) && old.image.as_deref() != Some(&image)));
        let differs = old.is_some();
        if old.is_some_and(|old| old.is_from_file) {
            self.altered.get_mut().push(name.to_owned());
        }
        self.set_texture(name, image.size(), Some(image), true);
        differs
    }

    fn is_telling(&self, name: &str) -> bool {
        self.observed.borrow().contains(&Name::new(name))
    }

    pub(crate) fn value<T: 'static>(&self, name: Name) -> Option<&T> {
        self.catalog.values.get(&(name, TypeId::of::<T>()))?.downcast_ref()
    }

    pub(crate) fn set_value<T: 'static>(&mut self, path: &str, value: T) {
        self.edit().values.insert((Name::new(path), TypeId::of::<T>()), Rc::new(value));
    }

    /// The clip of the same tag, as the file is now.
    pub(crate) fn renewed(&self, clip: &clip::Clip) -> Option<&clip::Clip> {
        self.catalog.clips.get(&clip.0.texture)?.iter().find(|new| new.0.tag == clip.0.tag)
    }

    pub(crate) fn texture(&self, id: TextureId) -> Option<&Texture> {
        self.catalog.textures.get(&id)
    }

    pub(crate) fn texture_in_other_case(&self, id: TextureId) -> Option<&str> {
        let alike = self.catalog.textures.iter().filter(|(other, _)| other.0.differs_by_case(&id.0));
        alike.map(|(_, texture)| texture.name.as_str()).min()
    }

    pub(crate) fn shader(&self, id: ShaderId) -> Option<(&str, &Shader, u64)> {
        self.catalog.shaders.get(&id).map(|(name, shader, version)| (name.as_str(), shader, *version))
    }

    pub(crate) fn sound(&self, id: SoundId) -> Option<Sound> {
        self.catalog.sounds.get(&id).cloned()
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
        f.debug_list().entries(self.watches.find(|_| true).iter().map(|(_, watch)| &watch.path)).finish()
    }
}
