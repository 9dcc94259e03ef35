//! Where asset files come from.

use std::borrow::Cow;
use std::path::PathBuf;
use std::time::SystemTime;

use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::name::Name;
use crate::paths::normal;

/// The largest asset file, in bytes.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// Supplies a game's files. The web and tests can bring their own.
pub trait AssetSource {
    /// The bytes of a file. `path` has forward slashes, and no needless `.` or `..`.
    ///
    /// # Errors
    /// If there is no such file. The caller adds the path to the message.
    fn read(&self, path: &str) -> Result<Cow<'static, [u8]>>;

    /// A number that changes whenever the file does, if this source can tell. Hot reload uses it.
    fn stamp(&self, _path: &str) -> Option<u64> {
        None
    }

    /// The path of a file that differs from `path` only in the case of its letters, unless one is spelt just so.
    fn in_other_case(&self, _path: &str) -> Option<String> {
        None
    }
}

/// Files in a folder, each of at most 1 GB.
#[derive(Clone, Debug)]
pub struct AssetFolder(PathBuf);

impl AssetFolder {
    /// The files in `folder`.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    /// The first `assets` folder there is: in the package that `cargo run` or `cargo test` is
    /// running, beside the executable, or in the current folder. This is a game's default source.
    pub fn find() -> Self {
        let package = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let program = std::env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned()));
        let candidates: Vec<PathBuf> =
            package.into_iter().chain(program).chain([PathBuf::from(".")]).map(|base| base.join("assets")).collect();
        Self(candidates.iter().find(|folder| folder.is_dir()).unwrap_or(&candidates[0]).clone())
    }
}

impl AssetSource for AssetFolder {
    fn read(&self, path: &str) -> Result<Cow<'static, [u8]>> {
        let file = self.0.join(path);
        if !file.exists() {
            return Err(Error::new(format!("there is no file {}", file.display())));
        }
        crate::files::read(&file, MAX_FILE_BYTES).map(Cow::Owned)
    }

    fn stamp(&self, path: &str) -> Option<u64> {
        let metadata = self.0.join(path).metadata().ok()?;
        let modified = metadata.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).ok()?;
        Some(crate::math::mix(modified.as_nanos() as u64) ^ metadata.len())
    }

    fn in_other_case(&self, path: &str) -> Option<String> {
        // A system that ignores case gives the real spelling here, so most files need no search.
        let real = self.0.join(path).canonicalize();
        if real.is_ok_and(|real| real.ends_with(path.trim_start_matches("../"))) {
            return None;
        }
        let mut found = String::new();
        for part in path.split_inclusive('/') {
            let wanted = part.trim_end_matches('/');
            let entries = PathBuf::from(".").join(&self.0).join(&found).read_dir().into_iter().flatten().flatten();
            let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
            let alike = names.filter(|name| name.to_lowercase() == wanted.to_lowercase());
            found += &alike.min_by_key(|name| (name != wanted, name.clone())).unwrap_or_else(|| wanted.to_owned());
            found += &part[wanted.len()..];
        }
        (found != path && self.0.join(&found).exists()).then_some(found)
    }
}

/// Files that are part of the program, so that it runs from any folder and on the web. It is made by
/// [`embed_assets!`](crate::embed_assets).
#[derive(Clone)]
pub struct EmbeddedAssets {
    files: &'static [(&'static str, &'static [u8])],
    by_name: FxHashMap<Name, &'static [u8]>,
    live: Option<AssetFolder>,
}

impl EmbeddedAssets {
    /// These paths with these contents.
    pub fn new(files: &'static [(&'static str, &'static [u8])]) -> Self {
        // Backwards, so that of two with one name, the first counts.
        let by_name = files.iter().rev().map(|&(path, bytes)| (Name::new(path), bytes)).collect();
        Self { files, by_name, live: None }
    }

    /// Prefers the files in `folder` where they exist, so that they can be hot-reloaded.
    pub fn or_live_in(self, folder: impl Into<PathBuf>) -> Self {
        Self { live: Some(AssetFolder::new(folder)), ..self }
    }

    fn embedded(&self, path: &str) -> Option<&'static [u8]> {
        self.by_name.get(&Name::new(path)).copied()
    }
}

impl AssetSource for EmbeddedAssets {
    fn read(&self, path: &str) -> Result<Cow<'static, [u8]>> {
        // A file that is only in the folder is refused, since a release build would not have it.
        let bytes = self.embedded(path).ok_or_else(|| Error::new("it is not in the list of embedded assets"))?;
        match &self.live {
            Some(folder) if folder.stamp(path).is_some() => folder.read(path),
            _ => Ok(Cow::Borrowed(bytes)),
        }
    }

    fn stamp(&self, path: &str) -> Option<u64> {
        self.live.as_ref()?.stamp(path)
    }

    fn in_other_case(&self, path: &str) -> Option<String> {
        if self.embedded(path).is_some() {
            return self.live.as_ref()?.in_other_case(path);
        }
        self.files.iter().map(|(name, _)| normal(name)).find(|name| name.to_lowercase() == path.to_lowercase())
    }
}

impl std::fmt::Debug for EmbeddedAssets {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.files.iter().map(|(name, _)| name)).finish()
    }
}

/// Builds files into the program, as an [`EmbeddedAssets`] for [`Config::assets`](crate::Config::assets).
///
/// The folder is relative to the package's `Cargo.toml`. A debug build reads the same files from that
/// folder while it exists, so that hot reload works.
///
/// ```
/// let assets = phosphor2d::embed_assets!("fonts", ["NotoSans-Regular.ttf", "OFL.txt"]);
/// ```
#[macro_export]
macro_rules! embed_assets {
    ($folder:literal, [$($path:literal),* $(,)?]) => {{
        static FILES: &[(&str, &[u8])] = &[$(($path, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", $path)))),*];
        let embedded = $crate::EmbeddedAssets::new(FILES);
        if cfg!(debug_assertions) { embedded.or_live_in(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder)) } else { embedded }
    }};
}
