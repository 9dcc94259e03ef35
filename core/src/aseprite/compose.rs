//! Layers and cels, flattened to one picture for each frame.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::tileset::TilesetFlags;
use aseprite_loader::binary::color_depth::ColorDepth;
use glam::{UVec2, ivec2, uvec2};

use super::blend::blend;
use super::document::{Document, FrameChunks, Layer, damaged};
use crate::color::{Color, multiply};
use crate::error::{Error, Result};
use crate::image::decode::MAX_FILM_PIXELS as MAX_PIXELS;

/// The most pixels that all cels and groups of all frames may add up to, which bounds the time.
const MAX_WORK_PIXELS: u64 = 1 << 30;

pub(super) struct Compositor<'a> {
    document: &'a Document<'a>,
    palette: [Color; 256],
    tilesets: BTreeMap<u32, Tileset>,
    work_pixels: u64,
}

struct Tileset {
    tile_size: UVec2,
    count: u32,
    zero_is_empty: bool,
    /// The tiles, one under the other.
    samples: Vec<u8>,
}

/// The layers with something to draw in one frame, by the group that they are composited in.
type Members = BTreeMap<Option<usize>, BTreeSet<(i64, i16, usize)>>;

impl<'a> Compositor<'a> {
    pub fn new(document: &'a Document<'a>) -> Result<Self> {
        let mut compositor =
            Self { document, palette: [Color::TRANSPARENT; 256], tilesets: BTreeMap::new(), work_pixels: 0 };
        for chunk in &document.tilesets {
            let Some(tiles) = &chunk.tiles else { continue };
            let tile_size = uvec2(chunk.width.into(), chunk.height.into());
            let pixels = u64::from(tile_size.element_product()) * u64::from(chunk.number_of_tiles);
            if tile_size.min_element() == 0 {
                return Err(damaged("a tileset's tiles have no size"));
            }
            check_pixels("its tilesets have", pixels.saturating_add(compositor.work_pixels))?;
            compositor.spend(pixels)?;
            let samples = inflate(tiles.data, pixels as usize * compositor.pixel_bytes())?;
            let zero_is_empty = chunk.flags.contains(TilesetFlags::TILE_0_EMPTY);
            let tileset = Tileset { tile_size, count: chunk.number_of_tiles, zero_is_empty, samples };
            compositor.tilesets.insert(chunk.id, tileset);
        }
        Ok(compositor)
    }

    /// The pixels of `frame`. Frames must come in order, since each can change the palette.
    pub fn next(&mut self, frame: &FrameChunks) -> Result<Vec<Color>> {
        for (&index, &color) in &frame.palette {
            self.palette[usize::from(index)] = color;
        }
        let layers = &self.document.layers;
        let mut members = Members::new();
        for (&index, cel) in frame.cels.iter().filter(|(index, _)| layers[**index].shown) {
            // A z-index moves a cel by that many layers, and wins the tie with the layer that it lands on.
            let order = index as i64 + i64::from(cel.z_index);
            members.entry(layers[index].parent).or_default().insert((order, cel.z_index, index));
            for group in std::iter::successors(layers[index].parent, |&group| layers[group].parent) {
                members.entry(layers[group].parent).or_default().insert((group as i64, 0, group));
            }
        }
        self.compose_group(frame, &members, None, 1)
    }

    fn compose_group(
        &mut self,
        frame: &FrameChunks,
        members: &Members,
        group: Option<usize>,
        depth: u64,
    ) -> Result<Vec<Color>> {
        let pixels: u64 = self.document.size.element_product().into();
        check_pixels("its nested groups need", pixels * (depth - 1))?;
        self.spend(pixels)?;
        let mut canvas = vec![Color::TRANSPARENT; pixels as usize];
        for &(.., index) in members.get(&group).into_iter().flatten() {
            let layer = &self.document.layers[index];
            if members.contains_key(&Some(index)) {
                let inner = self.compose_group(frame, members, Some(index), depth + 1)?;
                for (below, above) in canvas.iter_mut().zip(inner) {
                    *below = blend(layer.mode, *below, above, layer.opacity);
                }
            } else if let Some(cel) = frame.cels.get(&index) {
                self.draw_cel(&mut canvas, layer, cel)
                    .map_err(|error| error.context(format!("layer \"{}\"", layer.name)))?;
            }
        }
        Ok(canvas)
    }

    fn draw_cel(&mut self, canvas: &mut [Color], layer: &Layer, cel: &CelChunk) -> Result {
        let document = self.document;
        let content = match cel.content {
            CelContent::LinkedCel { frame_position } => {
                let frame = document.frames.get(usize::from(frame_position));
                let linked = frame.and_then(|frame| frame.cels.get(&cel.layer_index.into()));
                &linked.ok_or_else(|| damaged("a cel is linked to one that does not exist"))?.content
            }
            ref own => own,
        };
        let pixel_bytes = self.pixel_bytes();
        match *content {
            CelContent::Image(ref image) => {
                let size = uvec2(image.width.into(), image.height.into());
                check_pixels("a cel has", size.element_product().into())?;
                self.spend(size.element_product().into())?;
                let length = size.element_product() as usize * pixel_bytes;
                let inflated = if image.compressed { inflate(image.data, length)? } else { Vec::new() };
                let samples = if image.compressed { &inflated } else { image.data };
                if samples.len() < length {
                    return Err(damaged("a cel has too few pixels"));
                }
                self.paint(canvas, layer, cel, size, |at| {
                    Some(&samples[(at.y * size.x + at.x) as usize * pixel_bytes..][..pixel_bytes])
                });
                Ok(())
            }
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: bits @ (8 | 16 | 32),
                bitmask_tile_id: id_mask,
                // The parser crate reads these two in the wrong order.
                bitmask_x_flip: y_mask,
                bitmask_y_flip: x_mask,
                bitmask_diagonal_flip: diagonal_mask,
                data,
            } => {
                let cells = uvec2(width.into(), height.into());
                check_pixels("a tilemap has", cells.element_product().into())?;
                self.spend(u64::from(cells.element_product()) + canvas.len() as u64)?;
                let cell_bytes = usize::from(bits / 8);
                let codes = inflate(data, cells.element_product() as usize * cell_bytes)?;
                let tileset = layer.tileset.and_then(|id| self.tilesets.get(&id)).ok_or_else(|| {
                    Error::new("its tileset is not in the file, and external tilesets are not supported")
                })?;
                let tile = tileset.tile_size;
                self.paint(canvas, layer, cel, cells * tile, |at| {
                    let (cell, inside) = (at / tile, at % tile);
                    let code = &codes[(cell.y * cells.x + cell.x) as usize * cell_bytes..][..cell_bytes];
                    let code = code.iter().rev().fold(0, |code, byte| code << 8 | u32::from(*byte));
                    let x = if code & x_mask == 0 { inside.x } else { tile.x - 1 - inside.x };
                    let y = if code & y_mask == 0 { inside.y } else { tile.y - 1 - inside.y };
                    let (x, y) = if code & diagonal_mask == 0 { (x, y) } else { (y, x) };
                    let id = code & id_mask;
                    let drawn = id < tileset.count && (id > 0 || !tileset.zero_is_empty) && x < tile.x && y < tile.y;
                    drawn.then(|| {
                        &tileset.samples[((id * tile.y + y) * tile.x + x) as usize * pixel_bytes..][..pixel_bytes]
                    })
                });
                Ok(())
            }
            CelContent::CompressedTilemap { bits_per_tile, .. } => {
                Err(Error::new(format!("tilemaps with {bits_per_tile} bits a tile are not supported")))
            }
            CelContent::LinkedCel { .. } => Err(damaged("a cel is linked to another link")),
            CelContent::Unknown { cel_type, .. } => Err(Error::new(format!("cel type {cel_type} is not supported"))),
        }
    }

    /// Blends the part of a cel that is on the canvas. `sample` gives the bytes of one of its pixels.
    fn paint<'s>(
        &self,
        canvas: &mut [Color],
        layer: &Layer,
        cel: &CelChunk,
        size: UVec2,
        sample: impl Fn(UVec2) -> Option<&'s [u8]>,
    ) {
        let corner = ivec2(cel.x.into(), cel.y.into());
        let end = corner.saturating_add_unsigned(size).min(self.document.size.as_ivec2());
        let opacity = multiply(cel.opacity, layer.opacity);
        for y in corner.y.max(0)..end.y {
            for x in corner.x.max(0)..end.x {
                let color = match sample((ivec2(x, y) - corner).as_uvec2()) {
                    Some(&[r, g, b, a]) => Color::rgba(r, g, b, a),
                    Some(&[grey, a]) => Color::rgba(grey, grey, grey, a),
                    Some(&[index]) if layer.background || index != self.document.transparent_index => {
                        self.palette[usize::from(index)]
                    }
                    _ => continue,
                };
                let below = &mut canvas[(y * self.document.size.x as i32 + x) as usize];
                *below = blend(layer.mode, *below, color, opacity);
            }
        }
    }

    fn pixel_bytes(&self) -> usize {
        match self.document.depth {
            ColorDepth::Indexed => 1,
            ColorDepth::Grayscale => 2,
            _ => 4,
        }
    }

    fn spend(&mut self, pixels: u64) -> Result {
        self.work_pixels += pixels;
        if self.work_pixels > MAX_WORK_PIXELS {
            return Err(Error::new(format!("its cels add up to more than the limit of {MAX_WORK_PIXELS} pixels")));
        }
        Ok(())
    }
}

fn check_pixels(subject: &str, pixels: u64) -> Result {
    if pixels > MAX_PIXELS {
        return Err(Error::new(format!("{subject} {pixels} pixels, and the limit is {MAX_PIXELS}")));
    }
    Ok(())
}

/// Exactly `length` bytes. Memory grows with the real data, never with a size that the file claims.
fn inflate(data: &[u8], length: usize) -> Result<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::new();
    // Asking for one byte more makes the decoder reach its checksum.
    flate2::bufread::ZlibDecoder::new(data).take(length as u64 + 1).read_to_end(&mut bytes).map_err(damaged)?;
    if bytes.len() != length {
        return Err(damaged("compressed pixels do not match their stated size"));
    }
    Ok(bytes)
}
