//! The files that a map names.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::encoding::LayerData;
use crate::error::{Error, Result};

pub(super) type ReadFile<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum FileKind {
    Map,
    Tileset,
    Template,
    Image,
}

impl FileKind {
    /// Its name in messages, which for an XML file is also its root element.
    pub fn name(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Tileset => "tileset",
            Self::Template => "template",
            Self::Image => "image",
        }
    }
}

pub(super) struct File {
    pub path: String,
    pub kind: FileKind,
    asked_by: String,
    pub uses: u64,
    pub bytes: u64,
}

impl File {
    /// The error with this file, and the one that asked for it, in front.
    pub fn blame(&self, error: Error) -> Error {
        match self.kind {
            FileKind::Map => error,
            kind => error.context(format!("the {} {}, which {} asks for", kind.name(), self.path, self.asked_by)),
        }
    }
}

/// Every file that has been named. The parser knows each only by its number here, because it would
/// join paths by the rules of the platform that it runs on.
#[derive(Default)]
pub(super) struct Files {
    pub files: Vec<File>,
    numbers: FxHashMap<(String, FileKind), usize>,
}

impl Files {
    /// The name under which the parser is to know the file that `asked_by` calls `written`.
    pub fn add(&mut self, asked_by: &str, written: &str, kind: FileKind) -> String {
        let path = resolve(asked_by, written);
        let number = *self.numbers.entry((path.clone(), kind)).or_insert(self.files.len());
        if number == self.files.len() {
            self.files.push(File { path, kind, asked_by: asked_by.to_owned(), uses: 0, bytes: 0 });
        }
        self.files[number].uses += 1;
        number.to_string()
    }

    pub fn get(&self, name: &Path) -> Result<&File> {
        Ok(&self.files[self.number(name)?])
    }

    pub fn number(&self, name: &Path) -> Result<usize> {
        let number = name.to_str().and_then(|name| name.parse().ok());
        number
            .filter(|&number| number < self.files.len())
            .ok_or_else(|| Error::new("a file is named in the wrong place"))
    }
}

/// What is taken out of the files before the parser sees them.
#[derive(Default)]
pub(super) struct Extras {
    pub files: Files,
    /// The first tile number of each of the map's tilesets.
    pub first_ids: Vec<u32>,
    /// The cells of each tile layer, in file order.
    pub layers: Vec<LayerData>,
}

/// `written` as seen from the file `from`, with forward slashes and no needless `.` or `..`.
pub(crate) fn resolve(from: &str, written: &str) -> String {
    let written = written.replace('\\', "/");
    let has_drive = |path: &str| matches!(path.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b':', b'/', ..]);
    let absolute = written.starts_with('/') || has_drive(&written);
    let folder = if absolute { "" } else { &from[..from.rfind('/').map_or(0, |slash| slash + 1)] };
    let joined = format!("{folder}{written}");
    // Two slashes start a Windows network path.
    let root_length = if has_drive(&joined) { 3 } else { joined.bytes().take(2).take_while(|&c| c == b'/').count() };
    let (root, rest) = joined.split_at(root_length);
    let mut parts: Vec<&str> = Vec::new();
    for part in rest.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            ".." if !root.is_empty() => {}
            _ => parts.push(part),
        }
    }
    format!("{root}{}", parts.join("/"))
}
