//! The files of a map: finding them, and feeding them to the parser crate.

use std::cell::RefCell;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tiled::ResourceCache;

use super::encoding::LayerData;
use super::prepare::prepare;
use crate::error::{Error, Result};

/// How many files may be open inside each other. A map needs four: itself, a template, its tileset
/// and a template for a collision shape.
const MAX_OPEN_FILES: usize = 6;

/// The parser copies a template into each object that uses it. This bounds those copies, in bytes.
const MAX_TEMPLATE_BYTES: u64 = 1 << 26;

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
    kind: FileKind,
    asked_by: String,
    uses: u64,
    bytes: u64,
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
    files: Vec<File>,
    numbers: FxHashMap<(String, FileKind), usize>,
}

impl Files {
    /// The name under which the parser is to know the file that `asked_by` calls `written`.
    pub fn add(&mut self, asked_by: &str, written: &str, kind: FileKind) -> String {
        let path: String = resolve(asked_by, written);
        let number: usize = *self.numbers.entry((path.clone(), kind)).or_insert(self.files.len());
        if number == self.files.len() {
            self.files.push(File { path, kind, asked_by: asked_by.to_owned(), uses: 0, bytes: 0 });
        }
        self.files[number].uses += 1;
        number.to_string()
    }

    pub fn get(&self, name: &Path) -> Result<&File> {
        Ok(&self.files[self.number(name)?])
    }

    fn number(&self, name: &Path) -> Result<usize> {
        let number: Option<usize> = name.to_str().and_then(|name| name.parse().ok());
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
    let written: String = written.replace('\\', "/");
    let has_drive = |path: &str| matches!(path.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z', b':', b'/', ..]);
    let absolute: bool = written.starts_with('/') || has_drive(&written);
    let folder: &str = if absolute { "" } else { &from[..from.rfind('/').map_or(0, |slash| slash + 1)] };
    let joined: String = format!("{folder}{written}");
    // Two slashes start a Windows network path.
    let root_length: usize =
        if has_drive(&joined) { 3 } else { joined.bytes().take(2).take_while(|&c| c == b'/').count() };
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

/// Parses a map with its tilesets and templates.
pub(super) fn parse(path: &str, read: ReadFile) -> Result<(tiled::Map, Extras)> {
    let state: RefCell<Reading> = RefCell::default();
    let name: String = state.borrow_mut().extras.files.add("", path, FileKind::Map);
    let mut loader = tiled::Loader::with_reader(Source { state: &state, read });
    let result: tiled::Result<tiled::Map> = loader.load_tmx_map(name);
    let Reading { extras, opened, failure, .. } = state.take();
    match (result, failure) {
        (_, Some(error)) => Err(error),
        (Ok(map), None) => Ok((map, extras)),
        (Err(error), None) => {
            // The parser caches each file that it finishes, so the last one that it did not is at fault.
            let finished =
                |name: &str| loader.cache().get_tileset(name).is_some() || loader.cache().get_template(name).is_some();
            let number: usize = opened.into_iter().rfind(|number| !finished(&number.to_string())).unwrap_or(0);
            Err(extras.files.files[number].blame(error.into()))
        }
    }
}

#[derive(Default)]
struct Reading {
    extras: Extras,
    opened: Vec<usize>,
    /// Each file holds a clone for as long as the parser is inside it.
    open_files: Rc<()>,
    failure: Option<Error>,
}

impl Reading {
    fn open(&mut self, name: &Path, read: ReadFile) -> Result<OpenFile> {
        let number: usize = self.extras.files.number(name)?;
        let text: Vec<u8> = self.text(number, read).map_err(|error| self.extras.files.files[number].blame(error))?;
        self.opened.push(number);
        Ok(OpenFile { text: Cursor::new(text), _counted: Rc::clone(&self.open_files) })
    }

    fn text(&mut self, number: usize, read: ReadFile) -> Result<Vec<u8>> {
        if Rc::strong_count(&self.open_files) > MAX_OPEN_FILES {
            return Err(Error::new("templates and tilesets refer to each other in a loop"));
        }
        let File { path, kind, .. } = &self.extras.files.files[number];
        let (path, kind) = (path.clone(), *kind);
        let text: Vec<u8> = prepare(&read(&path)?, &path, kind, &mut self.extras)?;
        let files: &mut [File] = &mut self.extras.files.files;
        files[number].bytes = text.len() as u64;
        let templates = files.iter().filter(|file| file.kind == FileKind::Template);
        if templates.map(|file| file.uses * file.bytes).sum::<u64>() > MAX_TEMPLATE_BYTES {
            return Err(Error::new(format!(
                "the copies of templates are over the limit of {MAX_TEMPLATE_BYTES} bytes"
            )));
        }
        Ok(text)
    }
}

struct Source<'a> {
    state: &'a RefCell<Reading>,
    read: ReadFile<'a>,
}

impl tiled::ResourceReader for Source<'_> {
    type Resource = OpenFile;
    type Error = io::Error;

    fn read_from(&mut self, name: &Path) -> io::Result<OpenFile> {
        let mut state = self.state.borrow_mut();
        state.open(name, self.read).map_err(|error| {
            state.failure.get_or_insert(error);
            io::ErrorKind::Other.into()
        })
    }
}

struct OpenFile {
    text: Cursor<Vec<u8>>,
    _counted: Rc<()>,
}

impl Read for OpenFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.text.read(buffer)
    }
}
