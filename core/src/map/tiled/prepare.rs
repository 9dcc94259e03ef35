//! One pass over an XML file that checks it and rewrites it for the parser crate.
//!
//! The parser trusts the sizes and the nesting that a file claims, and refuses some things that
//! Tiled writes. It also knows neither zstd in pure Rust, nor cells as XML, nor hexagonal turns, so
//! the cells are taken out here and read by `encoding`.

use std::collections::BTreeMap;
use std::str::FromStr;

use glam::{ivec2, uvec2};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, Writer};

use super::encoding::{Block, LayerData};
use super::paths::{Extras, FileKind, resolve};
use crate::error::{Error, Result};
use crate::map::placed::ID_MASK;

const MAX_DEPTH: usize = 64;

/// The longest name, class or path, in bytes. These are copied for each use.
const MAX_NAME_BYTES: usize = 1024;
const NAMES: &[&str] = &["name", "type", "class", "source", "template"];

/// The largest size, position or factor.
const MAX_NUMBER: f32 = 1e9;
const NUMBERS: &[&str] = &[
    "x",
    "y",
    "width",
    "height",
    "rotation",
    "opacity",
    "offsetx",
    "offsety",
    "parallaxx",
    "parallaxy",
    "parallaxoriginx",
    "parallaxoriginy",
    "tilewidth",
    "tileheight",
    "spacing",
    "margin",
];

/// The text of a file as the parser is to see it.
pub(super) fn prepare(bytes: &[u8], path: &str, kind: FileKind, extras: &mut Extras) -> Result<Vec<u8>> {
    let text = xml_text(bytes, kind)?;
    let mut pass =
        Pass { reader: Reader::from_str(&text), writer: Writer::new(Vec::new()), open: Vec::new(), path, kind, extras };
    pass.reader.expand_empty_elements(true);
    match pass.run() {
        Ok(()) => Ok(pass.writer.into_inner()),
        Err(error) => {
            let read = text.bytes().take(pass.reader.buffer_position());
            Err(error.context(format!("line {}", 1 + read.filter(|&byte| byte == b'\n').count())))
        }
    }
}

fn xml_text(bytes: &[u8], kind: FileKind) -> Result<String> {
    let wrong_kind = |cause: &str| Error::new(format!("it is not a Tiled {}: {cause}", kind.name()));
    let text = str::from_utf8(bytes).map_err(|_| wrong_kind("it is not UTF-8 text"))?;
    let text = text.trim_start_matches('\u{feff}');
    match text.trim_start().chars().next() {
        None => Err(Error::new("the file is empty")),
        Some('<') => Ok(text.replace("\r\n", "\n")),
        Some('{') => Err(Error::new("Tiled's JSON format is not supported; save it as TMX (or TSX, or TX)")),
        Some(_) => Err(wrong_kind("it is not XML")),
    }
}

struct Pass<'a> {
    reader: Reader<&'a [u8]>,
    writer: Writer<Vec<u8>>,
    /// The elements around the current one.
    open: Vec<String>,
    path: &'a str,
    kind: FileKind,
    extras: &'a mut Extras,
}

impl<'a> Pass<'a> {
    fn run(&mut self) -> Result {
        loop {
            match self.next()? {
                Event::Start(start) => self.enter(&start)?,
                event @ Event::End(_) => {
                    self.writer.write_event(event)?;
                    self.open.pop();
                    if self.open.is_empty() {
                        return Ok(());
                    }
                }
                event @ (Event::Text(_) | Event::CData(_)) => self.writer.write_event(event)?,
                _ => {}
            }
        }
    }

    fn next(&mut self) -> Result<Event<'a>> {
        match self.reader.read_event() {
            Ok(Event::Eof) | Err(quick_xml::Error::UnexpectedEof(_)) => Err(Error::new("the file is cut short")),
            Err(_) if self.reader.get_ref().is_empty() => Err(Error::new("the file is cut short")),
            event => event.map_err(|error| Error::from(error).context("the XML is damaged")),
        }
    }

    fn enter(&mut self, start: &BytesStart) -> Result {
        let mut element = Element::new(start)?;
        let name = element.name.clone();
        if self.open.len() == MAX_DEPTH {
            return Err(Error::new(format!("elements are nested more than {MAX_DEPTH} deep")));
        }
        if self.open.is_empty() && name != self.kind.name() {
            return Err(Error::new(format!("it is not a Tiled {}: its root element is <{name}>", self.kind.name())));
        }
        // Only what the parser will reach may be counted, or cells would go to the wrong layer.
        let among_layers = |open: &[String]| {
            open.split_first().is_some_and(|(root, rest)| root == "map" && rest.iter().all(|name| name == "group"))
        };
        match name.as_str() {
            "wangsets" | "terraintypes" => return self.skip(),
            "layer" if among_layers(&self.open) => {
                let block = Block::new(ivec2(0, 0), uvec2(element.parsed("width")?, element.parsed("height")?));
                let origin = ivec2(element.parsed_or_zero("x")?, element.parsed_or_zero("y")?);
                self.extras.layers.push(LayerData { origin, blocks: vec![block], ..LayerData::default() });
            }
            "data" => {
                return match self.open.split_last() {
                    Some((parent, rest)) if parent == "layer" && among_layers(rest) => self.take_cells(&element),
                    Some((parent, _)) if parent == "image" => Err(embedded_image()),
                    _ => self.skip(),
                };
            }
            "image" if element.get("source").is_none_or(str::is_empty) => {
                return if element.get("format").is_some() { Err(embedded_image()) } else { self.skip() };
            }
            _ => self.adjust(&mut element)?,
        }
        let mut rewritten = BytesStart::new(name.as_str());
        rewritten.extend_attributes(element.attributes.iter().map(|(key, value)| (key.as_str(), value.as_str())));
        if name == "tileset" && element.get("source").is_some() && !self.open.is_empty() {
            // The parser would take a reference's closing tag for the end of the map.
            self.writer.write_event(Event::Empty(rewritten))?;
            return self.skip();
        }
        self.writer.write_event(Event::Start(rewritten))?;
        self.open.push(name);
        Ok(())
    }

    fn adjust(&mut self, element: &mut Element) -> Result {
        let mut refer = |element: &mut Element, key: &str, kind: FileKind| {
            if let Some(written) = element.attributes.get_mut(key) {
                *written = self.extras.files.add(self.path, written, kind);
            }
        };
        match element.name.as_str() {
            "map" => element.default("version", "1.0"),
            "tileset" => {
                refer(element, "source", FileKind::Tileset);
                if self.open == ["map"] {
                    self.extras.first_ids.push(element.parsed("firstgid")?);
                }
                if element.get("source").is_some() && !self.open.is_empty() {
                    element.attributes.retain(|key, _| key == "source" || key == "firstgid");
                } else {
                    for key in ["tilewidth", "tileheight"] {
                        element.parsed::<u32>(key)?;
                    }
                    // The parser allocates by the first and divides for the second. Tiled counts from the image.
                    element.set("tilecount", "0");
                    element.set("columns", "0");
                }
            }
            "image" => {
                refer(element, "source", FileKind::Image);
                element.set("width", "0");
                element.set("height", "0");
            }
            "imagelayer" => {
                // Before Tiled 0.15 these held the offset.
                element.rename("x", "offsetx");
                element.rename("y", "offsety");
            }
            "object" => {
                refer(element, "template", FileKind::Template);
                // The parser would turn an object whose tile has no tileset into a plain rectangle.
                let id = element.parsed_or_zero::<u32>("gid")? & ID_MASK;
                if self.kind == FileKind::Map && id > 0 && self.extras.first_ids.iter().all(|&first| first > id) {
                    return Err(Error::new(format!("no tileset has the tile number {id}")));
                }
                // The parser would let a template's class win over Tiled 1.9's spelling.
                element.rename("class", "type");
            }
            "tileoffset" => ["x", "y"].into_iter().for_each(|key| element.default(key, "0")),
            "polygon" | "polyline" => {
                let points = element.get("points").unwrap_or("").split_whitespace().collect::<Vec<_>>().join(" ");
                points.split([' ', ',']).try_for_each(|number| check_number("points", number))?;
                element.set("points", &points);
            }
            "property" | "item" => match (element.get("type"), element.get("value")) {
                (Some("color"), None | Some("")) => element.set("value", "#00000000"),
                (Some("file"), Some(path)) if !path.is_empty() && !path.contains("://") => {
                    element.set("value", &resolve(self.path, path));
                }
                (Some("bool"), Some(_)) => _ = element.parsed::<bool>("value")?,
                (Some("int"), Some(_)) => _ = element.parsed::<i32>("value")?,
                (Some("float"), Some(_)) => _ = element.parsed::<f32>("value")?,
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }

    fn skip(&mut self) -> Result {
        let mut depth: usize = 1;
        while depth > 0 {
            match self.next()? {
                Event::Start(_) => depth += 1,
                Event::End(_) => depth -= 1,
                _ => {}
            }
        }
        Ok(())
    }

    /// Moves the content of a `<data>` element into the last layer.
    fn take_cells(&mut self, data: &Element) -> Result {
        let mut layer = self.extras.layers.pop().unwrap_or_default();
        layer.encoding = data.get("encoding").unwrap_or("").to_owned();
        layer.compression = data.get("compression").unwrap_or("").to_owned();
        let mut in_chunk = false;
        loop {
            let text = match self.next()? {
                Event::Start(start) => {
                    let element = Element::new(&start)?;
                    if element.name == "chunk" && !in_chunk {
                        let corner = ivec2(element.parsed("x")?, element.parsed("y")?);
                        layer
                            .blocks
                            .push(Block::new(corner, uvec2(element.parsed("width")?, element.parsed("height")?)));
                        in_chunk = true;
                        continue;
                    }
                    self.skip()?;
                    // Cells that are saved as elements are read as CSV.
                    if element.name == "tile" {
                        format!("{},", element.parsed_or_zero::<u32>("gid")?)
                    } else {
                        continue;
                    }
                }
                Event::Text(text) => text.unescape()?.into_owned(),
                Event::CData(text) => String::from_utf8_lossy(&text).into_owned(),
                Event::End(_) if in_chunk => {
                    in_chunk = false;
                    continue;
                }
                Event::End(_) => break,
                _ => continue,
            };
            if let Some(block) = if in_chunk { layer.blocks.last_mut() } else { layer.blocks.first_mut() } {
                block.text.push_str(&text);
            }
        }
        self.extras.layers.push(layer);
        Ok(())
    }
}

struct Element {
    name: String,
    attributes: BTreeMap<String, String>,
}

impl Element {
    fn new(start: &BytesStart) -> Result<Self> {
        let plain = |name: &[u8]| -> Result<String> {
            let name = String::from_utf8_lossy(name).into_owned();
            // The parser ignores prefixes, so a prefixed name would get past the checks here.
            if name.contains(':')
                && !name.starts_with("xmlns:")
                && !name.starts_with("xsi:schema")
                && !name.starts_with("xsi:no")
            {
                return Err(Error::new(format!("XML namespaces, as in {name}, are not supported")));
            }
            Ok(name.replace(':', "-"))
        };
        let mut attributes: BTreeMap<String, String> = BTreeMap::new();
        for attribute in start.attributes() {
            let attribute = attribute.map_err(|error| Error::from(error).context("the XML is damaged"))?;
            let key = plain(attribute.key.as_ref())?;
            let value = attribute.unescape_value()?.into_owned();
            if NUMBERS.contains(&key.as_str()) {
                check_number(&key, &value)?;
            } else if NAMES.contains(&key.as_str()) && value.len() > MAX_NAME_BYTES {
                return Err(Error::new(format!("a {key} is longer than the limit of {MAX_NAME_BYTES} bytes")));
            }
            attributes.insert(key, value);
        }
        Ok(Self { name: plain(start.name().as_ref())?, attributes })
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.attributes.get(key).map(String::as_str)
    }

    fn parsed<T: FromStr>(&self, key: &str) -> Result<T> {
        let value = self.get(key).ok_or_else(|| Error::new(format!("<{}> has no {key}", self.name)))?;
        value.parse().map_err(|_| Error::new(format!("<{}> cannot have {key}=\"{value}\"", self.name)))
    }

    fn parsed_or_zero<T: FromStr + Default>(&self, key: &str) -> Result<T> {
        if self.get(key).is_some() { self.parsed(key) } else { Ok(T::default()) }
    }

    fn set(&mut self, key: &str, value: &str) {
        self.attributes.insert(key.to_owned(), value.to_owned());
    }

    fn default(&mut self, key: &str, value: &str) {
        self.attributes.entry(key.to_owned()).or_insert_with(|| value.to_owned());
    }

    fn rename(&mut self, from: &str, to: &str) {
        if let Some(value) = self.attributes.remove(from) {
            self.default(to, &value);
        }
    }
}

fn check_number(key: &str, value: &str) -> Result {
    match value.parse::<f32>() {
        Ok(number) if number.abs() <= MAX_NUMBER => Ok(()),
        _ => Err(Error::new(format!("{key}=\"{value}\" is not a number within the limit of ±{MAX_NUMBER}"))),
    }
}

fn embedded_image() -> Error {
    Error::new("images that are embedded in the file are not supported; save the image as a PNG file")
}
