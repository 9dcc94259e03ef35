//! Feeding a map's files to the parser crate.

use std::cell::RefCell;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::rc::Rc;

use tiled::ResourceCache;

use super::paths::{Extras, File, FileKind, ReadFile};
use super::prepare::prepare;
use crate::error::{Error, Result};

/// How many files may be open inside each other. A map needs four: itself, a template, its tileset
/// and a template for a collision shape.
const MAX_OPEN_FILES: usize = 6;

/// The parser copies a template into each object that uses it. This bounds those copies, in bytes.
const MAX_TEMPLATE_BYTES: u64 = 1 << 26;

/// Parses a map with its tilesets and templates.
pub(super) fn parse(path: &str, read: ReadFile) -> Result<(tiled::Map, Extras)> {
    let state: RefCell<Reading> = RefCell::default();
    let name = state.borrow_mut().extras.files.add("", path, FileKind::Map);
    let mut loader = tiled::Loader::with_reader(Source { state: &state, read });
    let result = loader.load_tmx_map(name);
    let Reading { extras, opened, failure, .. } = state.take();
    match (result, failure) {
        (_, Some(error)) => Err(error),
        (Ok(map), None) => Ok((map, extras)),
        (Err(error), None) => {
            // The parser caches each file that it finishes, so the last one that it did not is at fault.
            let finished =
                |name: &str| loader.cache().get_tileset(name).is_some() || loader.cache().get_template(name).is_some();
            let number = opened.into_iter().rfind(|number| !finished(&number.to_string())).unwrap_or(0);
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
        let number = self.extras.files.number(name)?;
        let text = self.text(number, read).map_err(|error| self.extras.files.files[number].blame(error))?;
        self.opened.push(number);
        Ok(OpenFile { text: Cursor::new(text), _counted: Rc::clone(&self.open_files) })
    }

    fn text(&mut self, number: usize, read: ReadFile) -> Result<Vec<u8>> {
        if Rc::strong_count(&self.open_files) > MAX_OPEN_FILES {
            return Err(Error::new("templates and tilesets refer to each other in a loop"));
        }
        let File { path, kind, .. } = &self.extras.files.files[number];
        let path = path.clone();
        let kind = *kind;
        let text = prepare(&read(&path)?, &path, kind, &mut self.extras)?;
        let files = &mut self.extras.files.files;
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
