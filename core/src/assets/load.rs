//! Loading files, and loading them again when they change.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use super::sheets::Pictures;
use super::source::AssetSource;
use super::watches::Watch;
use super::{Assets, Bytes, Import};
use crate::diagnostics::Diagnostics;
use crate::effects::shader::Shader;
use crate::error::{Error, Result};
use crate::name::Name;
use crate::paths::normal;
use crate::text::fonts::FontFile;

/// An asset whose file changed under the running game.
#[derive(Debug)]
pub(crate) struct Reloaded {
    pub path: String,
    /// Whether the simulation can tell the difference.
    pub alters_gameplay: bool,
}

/// Files.
impl Assets {
    /// Loads a file from the game's [`AssetSource`](crate::AssetSource), unless it is loaded already.
    ///
    /// | Extension | Loaded as |
    /// |---|---|
    /// | `ttf`, `otf`, `ttc`, `fnt` | a font |
    /// | `wav`, `ogg`, `mp3`, `flac` | a sound |
    /// | `glsl`, `frag` | a shader |
    /// | `tmx`, `tmj` | a Tiled map, with its images |
    /// | `ldtk` | an LDtk project: a map for each level, named `path#level` |
    /// | `json`, `xml` | a map, a project, an atlas or a font, by content |
    /// | `txt`, `ron`, `toml` | [text](Self::text) |
    /// | any other | a texture: an image or an Aseprite file, by content |
    ///
    /// `./a.png`, `art/../a.png` and the like are the same asset as `a.png`, and a backslash is a slash.
    ///
    /// # Errors
    /// If the file is missing, damaged or too large, or its format needs a Cargo feature that is off. The message has
    /// the path and the cause.
    pub fn load(&mut self, path: &str) -> Result {
        let project = path.rsplit_once('#').filter(|(file, _)| ["ldtk", "json"].contains(&extension(file).as_str()));
        if let Some((file, _)) = project.filter(|(_, level)| !level.contains('.')) {
            return self.load(file);
        }
        if self.watches.has(Name::new(path)) {
            return Ok(());
        }
        // The extension picks the family. Within a family, the content decides the format.
        let extension = extension(path);
        let format = self.formats.iter().find(|format| format.extensions.contains(&extension.as_str()));
        self.load_with(path, format.map_or(Import::OneFile(Self::import_image), |format| format.import))
    }

    /// Imports a file now, and again whenever it changes.
    pub(super) fn load_with(&mut self, path: &str, import: Import) -> Result {
        let path = &normal(path);
        let files = RefCell::default();
        self.import(path, import, &files)?;
        if self.unloaded.remove(path).is_some_and(|stamp| stamp != self.source.stamp(path)) {
            self.altered.get_mut().push(path.to_owned());
        }
        Rc::make_mut(&mut self.watches).add(Watch { path: path.to_owned(), import, files: files.take() });
        Ok(())
    }

    /// Makes each later reload of `path` one that can alter gameplay.
    pub(crate) fn listen_to(&mut self, path: &str) {
        self.observed.get_mut().insert(Name::new(path));
    }

    /// [`load`](Self::load) for each path.
    ///
    /// # Errors
    /// At the first that fails.
    pub fn load_all<'a>(&mut self, paths: impl IntoIterator<Item = &'a str>) -> Result {
        paths.into_iter().try_for_each(|path| self.load(path))
    }

    /// The bytes of a file, for a game's own formats. A later change to it is marked in the recording, as a reload is.
    ///
    /// # Errors
    /// If the file is missing or too large.
    pub fn read(&self, path: &str) -> Result<Vec<u8>> {
        let path = &normal(path);
        self.check_read_file(path);
        read_file(&*self.source, path, &self.diagnostics)
            .map(Cow::into_owned)
            .map_err(|error| error.context(format!("cannot load {path}")))
    }

    fn check_read_file(&self, path: &str) {
        let stamp = self.source.stamp(path);
        if self.read_files.borrow_mut().insert(path.to_owned(), stamp).is_some_and(|old| old != stamp) {
            self.altered.borrow_mut().push(path.to_owned());
        }
    }

    /// The first asset, since the last call, that the game has met in a newer version without a reload.
    pub(crate) fn take_altered(&mut self) -> Option<String> {
        self.altered.get_mut().drain(..).next()
    }

    /// Loads again each asset whose files have changed. One that fails stays as it was.
    pub(crate) fn reload_changed(&mut self) -> Vec<Reloaded> {
        let mut reloaded: Vec<Reloaded> = Vec::new();
        let has_changed =
            |watch: &Watch<Import>| watch.files.iter().any(|(file, stamp)| self.source.stamp(file) != *stamp);
        for (key, Watch { path, import, files: mut watched }) in self.watches.find(has_changed) {
            watched.iter_mut().for_each(|(file, stamp)| *stamp = self.source.stamp(file));
            let files = RefCell::default();
            match self.import(&path, import, &files) {
                Ok(differs) => {
                    let alters_gameplay = differs || self.is_telling(&path);
                    log::info!("reloaded {path}");
                    watched.clear();
                    reloaded.push(Reloaded { path, alters_gameplay });
                }
                Err(error) => {
                    self.diagnostics.report(format_args!("{error}; the old one is kept"));
                    // The cure may be to add a file that the broken version asked for.
                    watched.retain(|file| !files.borrow().iter().any(|(read, _)| *read == file.0));
                }
            }
            watched.append(&mut files.take());
            if let Some(watch) = Rc::make_mut(&mut self.watches).get_mut(key) {
                watch.files = watched;
            }
        }
        // Those were told of as reloads.
        self.altered.get_mut().clear();
        let read: Vec<String> = self.read_files.get_mut().keys().cloned().collect();
        read.iter().for_each(|path| self.check_read_file(path));
        reloaded.extend(self.altered.take().into_iter().map(|path| Reloaded { path, alters_gameplay: true }));
        self.has_reloaded |= !reloaded.is_empty();
        reloaded
    }

    /// Lists what it reads in `files`. Returns whether the result differs from the asset's old
    /// version in a way that the simulation can see.
    fn import(&mut self, path: &str, import: Import, files: &RefCell<Vec<(String, Option<u64>)>>) -> Result<bool> {
        let (source, diagnostics) = (Rc::clone(&self.source), self.diagnostics.clone());
        let read = |file: &str| {
            // Stamped first, so that a write during the read is noticed next time.
            files.borrow_mut().push((file.to_owned(), source.stamp(file)));
            read_file(&*source, file, &diagnostics)
        };
        let imported = match import {
            Import::OneFile(import) => read(path).and_then(|bytes| import(self, path, bytes)),
            Import::ManyFiles(import) => import(self, path, &read),
        };
        imported.map_err(|error| error.context(format!("cannot load {path}")))
    }

    pub(crate) fn import_font(&mut self, path: &str, bytes: Bytes) -> Result<bool> {
        self.set_font(path.into(), FontFile::outlines(bytes)).map(|()| true)
    }

    pub(crate) fn import_sound(&mut self, path: &str, bytes: Bytes) -> Result<bool> {
        self.set_sound(path, &bytes).map(|()| false)
    }

    fn import_image(&mut self, path: &str, bytes: Bytes) -> Result<bool> {
        match Pictures::decode(&bytes)? {
            Pictures::Frames(sheet) => self.import_sheet(path, *sheet),
            Pictures::One(image) => {
                let had_clips = self.edit().clips.remove(&path.into()).is_some();
                Ok(self.import_texture(path, image) || had_clips)
            }
        }
    }

    pub(crate) fn import_shader(&mut self, path: &str, bytes: Bytes) -> Result<bool> {
        let glsl = str::from_utf8(&bytes)?.trim_start_matches('\u{feff}');
        if glsl.trim().is_empty() {
            return Err(Error::new("the file is empty"));
        }
        // Only a renderer can compile it, but this much tells a wrong or half-written file.
        if !glsl.split_once("shade").is_some_and(|(_, rest)| rest.contains('}')) {
            return Err(Error::new("it does not define `vec4 shade(vec2 uv)`, or is cut short"));
        }
        let cpu = self.shader(path.into()).and_then(|(_, old, _)| old.cpu);
        self.add_shader(path, Shader { cpu, ..Shader::new(glsl) });
        Ok(false)
    }
}

/// Tells of a name in the wrong case, which works on the author's machine and fails on a player's.
fn read_file(source: &dyn AssetSource, path: &str, diagnostics: &Diagnostics) -> Result<Bytes> {
    let bytes = source.read(path);
    let Some(real) = source.in_other_case(path) else { return bytes };
    let message =
        format!("{path} differs from the file {real} in the case of its letters, which Linux and the web tell apart");
    bytes.inspect(|_| diagnostics.report(&message)).map_err(|_| Error::new(message))
}

/// In lower case.
pub(super) fn extension(path: &str) -> String {
    path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase()
}
