//! The ways in which a layer's cells are saved.

use std::io::Read;

use base64::Engine;
use glam::{IVec2, UVec2};

use crate::error::{Error, Result};
use crate::map::grid::MAX_COORDINATE;

/// The most cells in all tile layers of a map together.
pub(super) const MAX_CELLS: u64 = 1 << 25;

/// The cells of a tile layer, still encoded.
#[derive(Default)]
pub(super) struct LayerData {
    /// How many cells the layer is moved by, which only old versions of Tiled could do.
    pub origin: IVec2,
    pub encoding: String,
    pub compression: String,
    /// The whole layer, then each chunk of an infinite one.
    pub blocks: Vec<Block>,
}

/// A rectangle of cells.
pub(super) struct Block {
    pub corner: IVec2,
    pub size: UVec2,
    pub text: String,
}

impl Block {
    pub fn new(corner: IVec2, size: UVec2) -> Self {
        Self { corner, size, text: String::new() }
    }

    pub fn cells(&self) -> u64 {
        u64::from(self.size.x) * u64::from(self.size.y)
    }
}

impl LayerData {
    /// The tile numbers of a block, row by row. The caller has checked its size against [`MAX_CELLS`].
    pub fn decode(&self, block: &Block) -> Result<Vec<u32>> {
        let first = block.corner.saturating_add(self.origin);
        if first.min_element() < -MAX_COORDINATE
            || first.saturating_add_unsigned(block.size).max_element() > MAX_COORDINATE
        {
            return Err(Error::new(format!("it has cells beyond the limit of ±{MAX_COORDINATE} columns and rows")));
        }
        let numbers = match self.encoding.as_str() {
            "" | "csv" => csv(&block.text)?,
            "base64" => {
                let text: Vec<u8> = block.text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
                let packed = base64::prelude::BASE64_STANDARD.decode(text).map_err(damaged)?;
                // Reading stops one cell past the stated size, however much more would come.
                let bytes = self.decompress(&packed, 4 * block.cells() + 4)?;
                bytes.as_chunks().0.iter().map(|&number| u32::from_le_bytes(number)).collect()
            }
            other => return Err(Error::new(format!("the encoding \"{other}\" is not supported"))),
        };
        if numbers.len() as u64 != block.cells() {
            let amount = if (numbers.len() as u64) < block.cells() { "few" } else { "many" };
            return Err(damaged(format!("there are too {amount} for {}×{}", block.size.x, block.size.y)));
        }
        Ok(numbers)
    }

    fn decompress(&self, packed: &[u8], limit: u64) -> Result<Vec<u8>> {
        let reader: Box<dyn Read> = match self.compression.as_str() {
            "" => Box::new(packed),
            "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
            "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
            "zstd" => {
                // The decoder fills its window before it gives anything. Streaming encoders ask for up to 8 MiB.
                let window: u64 = (2 * limit).max(8 << 20);
                Box::new(ruzstd::decoding::StreamingDecoder::new_with_max_window_size(packed, window).map_err(damaged)?)
            }
            other => return Err(Error::new(format!("the compression \"{other}\" is not supported"))),
        };
        let mut bytes: Vec<u8> = Vec::new();
        reader.take(limit).read_to_end(&mut bytes).map_err(damaged)?;
        Ok(bytes)
    }
}

fn csv(text: &str) -> Result<Vec<u32>> {
    let number = |field: &str| field.parse().map_err(|_| damaged(format!("\"{field:.20}\" is no tile number")));
    text.trim().split_terminator(',').map(str::trim).map(number).collect()
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("its cells are damaged: {cause}"))
}
