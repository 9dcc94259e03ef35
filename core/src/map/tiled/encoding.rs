//! The ways in which a layer's cells are saved.

use std::io::Read;

use base64::Engine;
use glam::{IVec2, UVec2, ivec2, uvec2};

use crate::document::{Kind, Node};
use crate::error::{Error, Result};
use crate::map::grid::MAX_COORDINATE;

/// A rectangle of cells, still encoded: a whole layer, or a chunk of an infinite one.
pub(super) struct Block<'a> {
    pub corner: IVec2,
    pub size: UVec2,
    content: Node<'a>,
    encoding: &'a str,
    compression: &'a str,
}

/// Those of a tile layer that are not blank.
pub(super) fn blocks<'a>(layer: Node<'a>) -> Result<Vec<Block<'a>>> {
    // XML has the chunks and the encoding in the element `data`, and JSON in the layer.
    let Some(holder) = (if layer.is_xml() { layer.child("data") } else { Some(layer) }) else { return Ok(Vec::new()) };
    // Only old versions of Tiled could move a layer by whole cells.
    let origin = ivec2(layer.or("x", 0)?, layer.or("y", 0)?);
    let chunks =
        holder.list("chunks", "chunk").map(|chunk| Ok((chunk, chunk, ivec2(chunk.needed("x")?, chunk.needed("y")?))));
    let mut blocks: Vec<Block> = Vec::new();
    let whole: Result<(Node, Node, IVec2)> = Ok((layer, holder, IVec2::ZERO));
    for found in [whole].into_iter().chain(chunks) {
        let (sized, owner, corner) = found?;
        let size = uvec2(sized.needed("width")?, sized.needed("height")?);
        let content = if owner.is_xml() { Some(owner) } else { owner.child("data") };
        let is_blank = |content: &Node| {
            content.text().trim().is_empty() && content.children().all(|child| child.name() == "chunk")
        };
        if let Some(content) = content.filter(|content| !is_blank(content)) {
            let (encoding, compression) = (holder.str("encoding"), holder.str("compression"));
            blocks.push(Block { corner: corner.saturating_add(origin), size, content, encoding, compression });
        }
    }
    Ok(blocks)
}

impl Block<'_> {
    pub fn cells(&self) -> u64 {
        self.size.as_u64vec2().element_product()
    }

    /// The tile numbers, row by row. The caller has checked how many there may be.
    pub fn decode(&self) -> Result<Vec<u32>> {
        if self.corner.min_element() < -MAX_COORDINATE
            || self.corner.saturating_add_unsigned(self.size).max_element() > MAX_COORDINATE
        {
            return Err(Error::new(format!("it has cells beyond the limit of ±{MAX_COORDINATE} columns and rows")));
        }
        let text = self.content.text();
        let numbers = match self.encoding {
            _ if self.content.kind() == Kind::Numbers => csv(text)?,
            _ if self.content.kind() == Kind::Array => {
                self.content.children().map(Node::value).collect::<Result<_>>()?
            }
            "" if text.trim().is_empty() => {
                self.content.list("", "tile").map(|tile| tile.or("gid", 0)).collect::<Result<_>>()?
            }
            "" | "csv" => csv(text)?,
            "base64" => {
                let text: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
                let packed = base64::prelude::BASE64_STANDARD.decode(text).map_err(damaged)?;
                // Reading stops one cell past the stated size, however much more would come.
                let bytes = self.decompress(&packed, 4 * self.cells() + 4)?;
                bytes.as_chunks().0.iter().map(|&number| u32::from_le_bytes(number)).collect()
            }
            other => return Err(Error::new(format!("the encoding \"{other:.40}\" is not supported"))),
        };
        if numbers.len() as u64 != self.cells() {
            let amount = if (numbers.len() as u64) < self.cells() { "few" } else { "many" };
            return Err(damaged(format!("there are too {amount} for {}×{}", self.size.x, self.size.y)));
        }
        Ok(numbers)
    }

    fn decompress(&self, packed: &[u8], limit: u64) -> Result<Vec<u8>> {
        let reader: Box<dyn Read> = match self.compression {
            "" => Box::new(packed),
            "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
            "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
            "zstd" => {
                // The decoder fills its window before it gives anything. Streaming encoders ask for up to 8 MiB.
                let window: u64 = (2 * limit).max(8 << 20);
                Box::new(ruzstd::decoding::StreamingDecoder::new_with_max_window_size(packed, window).map_err(damaged)?)
            }
            other => return Err(Error::new(format!("the compression \"{other:.40}\" is not supported"))),
        };
        let mut bytes: Vec<u8> = Vec::new();
        reader.take(limit).read_to_end(&mut bytes).map_err(damaged)?;
        Ok(bytes)
    }
}

/// Most of the time that a large map takes to load is spent here, so it looks at each byte once.
fn csv(text: &str) -> Result<Vec<u32>> {
    let mut numbers: Vec<u32> = Vec::with_capacity(text.len() / 4);
    let mut rest = text.as_bytes().trim_ascii();
    while !rest.is_empty() {
        let field = rest;
        let mut number: u64 = 0;
        while let [digit @ b'0'..=b'9', after @ ..] = rest
            && number <= u32::MAX.into()
        {
            number = number * 10 + u64::from(digit - b'0');
            rest = after;
        }
        let number = u32::try_from(number).ok().filter(|_| rest.len() < field.len());
        rest = match (number, rest) {
            // JSON has a space after each comma, and XML none.
            (Some(_), [b',', b' ', after @ ..] | [b',', after @ ..]) => after.trim_ascii_start(),
            (Some(_), _) if let after @ ([] | [b',', ..]) = rest.trim_ascii_start() => {
                after.get(1..).unwrap_or(after).trim_ascii_start()
            }
            _ => {
                let field = field.split(|&byte| byte == b',').next().unwrap_or_default();
                return Err(damaged(format!("\"{:.20}\" is no tile number", String::from_utf8_lossy(field))));
            }
        };
        numbers.extend(number);
    }
    Ok(numbers)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("its cells are damaged: {cause}"))
}
