//! The files of AngelCode's BMFont: text, XML and binary.

use glam::{ivec2, uvec2};

use super::font::{BitmapFont, Glyph};
use crate::document::{Document, Node};
use crate::error::{Error, Result};
use crate::files;
use crate::math::rect::Region;

const MAX_BYTES: usize = 64 << 20;
const MAX_PAGES: usize = 256;

/// The content decides the spelling.
pub(crate) fn parse(bytes: &[u8]) -> Result<BitmapFont> {
    if let Some(rest) = bytes.strip_prefix(b"BMF") {
        return from_binary(rest);
    }
    let text = files::text(bytes, MAX_BYTES)?;
    match text.trim_start() {
        "" => Err(Error::new("the file is empty")),
        xml if xml.starts_with('<') => from_xml(Document::parse(bytes)?.root()),
        lines if lines.starts_with("info") || lines.starts_with("common") => from_text(&text),
        _ => Err(Error::new("it is not a BMFont file")),
    }
}

pub(crate) fn from_xml(root: Node) -> Result<BitmapFont> {
    let mut reader = Reader::default();
    for element in root.children().flat_map(|element| [element].into_iter().chain(element.children())) {
        reader.add(element.name(), &|key| element.get(key).map(Node::text)).map_err(|error| element.error(error))?;
    }
    reader.finish()
}

fn from_text(text: &str) -> Result<BitmapFont> {
    let mut reader = Reader::default();
    for (line, number) in text.lines().zip(1..) {
        let (tag, rest) = line.trim_start().split_once(char::is_whitespace).unwrap_or_default();
        reader.add(tag, &|key| value_of(rest, key)).map_err(|error| error.context(format!("line {number}")))?;
    }
    reader.finish()
}

/// A value in a line such as `id=0 file="my font.png"`.
fn value_of<'a>(mut rest: &'a str, wanted: &str) -> Option<&'a str> {
    loop {
        let (key, after) = rest.split_once('=')?;
        let after = after.trim_start();
        let (value, after) = match after.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"')?,
            None => after.split_once(char::is_whitespace).unwrap_or((after, "")),
        };
        if key.trim() == wanted {
            return Some(value);
        }
        rest = after;
    }
}

/// Version 3 is blocks of records, whose fields are those of the other spellings.
fn from_binary(bytes: &[u8]) -> Result<BitmapFont> {
    let cut_short = || Error::new("the file is cut short");
    let (&version, mut rest) = bytes.split_first().ok_or_else(cut_short)?;
    if version != 3 {
        return Err(Error::new(format!(
            "version {version} of BMFont's binary format is not supported; save it as text"
        )));
    }
    let word = |record: &[u8], at: usize| i16::from_le_bytes([record[at], record[at + 1]]);
    let long = |record: &[u8], at: usize| bytemuck::pod_read_unaligned::<u32>(&record[at..at + 4]);
    let mut reader = Reader::default();
    while !rest.is_empty() {
        let (header, after) = rest.split_at_checked(5).ok_or_else(cut_short)?;
        let (block, after) = after.split_at_checked(long(header, 1) as usize).ok_or_else(cut_short)?;
        let font = &mut reader.font;
        match (header[0], block.len()) {
            (1, 2..) => font.size = word(block, 0).into(),
            (2, 11..) => {
                font.line_height = word(block, 0).into();
                font.base = word(block, 2).into();
                // The format counts bits from the highest, and some writers from the lowest.
                reader.is_packed = block[10] & 0x81 != 0;
            }
            (3, _) => {
                font.pages = str::from_utf8(block)?.split_terminator('\0').take(MAX_PAGES).map(Into::into).collect()
            }
            (4, _) => font.glyphs.extend(block.chunks_exact(20).map(|record| {
                let pair = |at: usize| ivec2(word(record, at).into(), word(record, at + 2).into());
                Glyph {
                    character: long(record, 0),
                    page: record[18].into(),
                    source: Region::from_corner(pair(4).as_uvec2(), pair(8).as_uvec2()),
                    offset: pair(12),
                    advance: word(record, 16).into(),
                    channel: channel(record[19].into()),
                }
            })),
            (5, _) => {
                font.kerning.extend(block.chunks_exact(10).map(|pair| (long(pair, 0), long(pair, 4), word(pair, 8))))
            }
            _ => {}
        }
        rest = after;
    }
    reader.finish()
}

#[derive(Default)]
struct Reader {
    font: BitmapFont,
    is_packed: bool,
    /// How many glyphs the file says that it has.
    count: usize,
}

impl Reader {
    fn add<'a>(&mut self, tag: &str, get: &dyn Fn(&str) -> Option<&'a str>) -> Result {
        // Some generators write fractions.
        let number = |key: &str| {
            let text = get(key).ok_or_else(|| Error::new(format!("{tag} has no {key}")))?;
            let number = text.parse::<f64>().ok().filter(|number| number.abs() <= f64::from(u32::MAX));
            number
                .map(|number| number.round() as i32)
                .ok_or_else(|| Error::new(format!("{key} cannot be \"{text:.40}\"")))
        };
        let or_zero = |key: &str| get(key).map_or(Ok(0), |_| number(key));
        let font = &mut self.font;
        match tag {
            "info" => font.size = or_zero("size")?,
            "common" => {
                font.line_height = number("lineHeight")?;
                font.base = number("base")?;
                self.is_packed = or_zero("packed")? == 1;
            }
            "page" => {
                let id = or_zero("id")? as usize;
                if id >= MAX_PAGES {
                    return Err(Error::new(format!("a page's number must be under the limit of {MAX_PAGES}")));
                }
                font.pages.resize(font.pages.len().max(id + 1), String::new());
                font.pages[id] = get("file").unwrap_or_default().to_owned();
            }
            "chars" => self.count = or_zero("count")? as usize,
            "char" => font.glyphs.push(Glyph {
                character: number("id")? as u32,
                page: or_zero("page")? as usize,
                source: Region::from_corner(
                    uvec2(number("x")? as u32, number("y")? as u32),
                    uvec2(number("width")? as u32, number("height")? as u32),
                ),
                offset: ivec2(number("xoffset")?, number("yoffset")?),
                advance: number("xadvance")?,
                channel: channel(or_zero("chnl")?),
            }),
            "kerning" => {
                font.kerning.push((number("first")? as u32, number("second")? as u32, number("amount")? as i16))
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(self) -> Result<BitmapFont> {
        let Self { mut font, is_packed, count } = self;
        // Hiero counts one too many or too few.
        if font.glyphs.len() + 1 < count {
            return Err(Error::new(format!(
                "the file is cut short: it has {} of its {count} glyphs",
                font.glyphs.len()
            )));
        }
        // A negative size says only how the generator measured it.
        font.size = if font.size == 0 { font.line_height } else { font.size.saturating_abs() };
        font.glyphs.iter_mut().filter(|_| !is_packed).for_each(|glyph| glyph.channel = None);
        Ok(font)
    }
}

/// From a bit for each of blue, green, red and alpha.
fn channel(bits: i32) -> Option<usize> {
    [4, 2, 1, 8].iter().position(|&bit| bit == bits)
}
