//! The chunks of a file that bear on its picture and its timing.
//!
//! The parser crate reads each chunk. Its whole-file reader is not used, because that refuses
//! palettes of over 256 colours and partial palette updates, and recurses through user data.

use std::collections::BTreeMap;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::{CelChunk, parse_cel_chunk};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType, parse_layer_chunk};
use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::palette::parse_palette_entry;
use aseprite_loader::binary::chunks::tags::{self, AnimationDirection, parse_tags_chunk};
use aseprite_loader::binary::chunks::tileset::{TilesetChunk, parse_tileset_chunk};
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::errors::ParseResult;
use aseprite_loader::binary::header::{Header, parse_header};
use glam::{UVec2, uvec2};

use super::notes::Notes;
use crate::color::Color;
use crate::error::{Error, Result};
use crate::sheet::{Direction, Tag};

const HEADER_BYTES: usize = 128;
const FRAME_HEADER_BYTES: usize = 16;
const CHUNK_HEADER_BYTES: usize = 6;
const MAX_GROUP_DEPTH: usize = 64;

const HEADER_LAYER_OPACITY: u32 = 1;
const HEADER_GROUP_BLENDING: u32 = 2;

// The parser crate's constant for the last of these is wrong.
const LAYER_VISIBLE: u16 = 1;
const LAYER_BACKGROUND: u16 = 8;
const LAYER_REFERENCE: u16 = 64;

pub(super) struct Document<'a> {
    pub size: UVec2,
    pub depth: ColorDepth,
    pub transparent_index: u8,
    /// From the bottom up, each group before its members.
    pub layers: Vec<Layer<'a>>,
    pub frames: Vec<FrameChunks<'a>>,
    pub tilesets: Vec<TilesetChunk<'a>>,
    pub tags: Vec<Tag>,
    pub notes: Notes,
    pub warnings: Vec<String>,
    /// The groups around the layer that was read last, outermost first.
    open_groups: Vec<usize>,
    has_new_palette: bool,
}

pub(super) struct Layer<'a> {
    pub name: &'a str,
    /// Whether it and every group around it is visible. Reference layers are never exported.
    pub shown: bool,
    pub background: bool,
    pub opacity: u8,
    pub mode: BlendMode,
    pub tileset: Option<u32>,
    /// The group that is composited on its own with this layer in it.
    pub parent: Option<usize>,
}

pub(super) struct FrameChunks<'a> {
    pub duration_ms: u32,
    pub cels: BTreeMap<usize, CelChunk<'a>>,
    /// The palette entries that change from this frame on.
    pub palette: BTreeMap<u8, Color>,
}

impl<'a> Document<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        if !sniff(bytes) {
            return Err(Error::new(if bytes.is_empty() { "the file is empty" } else { "it is not an Aseprite file" }));
        }
        let mut rest = bytes.get(HEADER_BYTES..).ok_or_else(cut_short)?;
        let header = parsed(parse_header(bytes), "the header")?;
        if header.width == 0 || header.height == 0 || header.frames == 0 {
            return Err(damaged("it has no pixels or no frames"));
        }
        if let ColorDepth::Unknown(bits) = header.color_depth {
            return Err(Error::new(format!("a colour depth of {bits} bits is not supported")));
        }
        let mut document = Self {
            size: uvec2(header.width.into(), header.height.into()),
            depth: header.color_depth,
            transparent_index: header.transparent_index,
            layers: Vec::new(),
            frames: Vec::new(),
            tilesets: Vec::new(),
            tags: Vec::new(),
            notes: Notes::default(),
            warnings: Vec::new(),
            open_groups: Vec::new(),
            has_new_palette: false,
        };
        let (wide, high) = (header.pixel_width, header.pixel_height);
        if wide != high && wide.min(high) > 0 {
            document.warnings.push(format!("the pixel aspect ratio {wide}:{high} is not applied; scale the sprite"));
        }
        for _ in 0..header.frames {
            document.read_frame(take_block(&mut rest, FRAME_HEADER_BYTES)?, &header)?;
        }
        Ok(document)
    }

    fn read_frame(&mut self, block: &'a [u8], header: &Header) -> Result {
        if word(block, 4) != 0xf1fa {
            return Err(damaged("a frame has the wrong magic number"));
        }
        #[expect(deprecated, reason = "old files have one duration for all frames")]
        let duration_ms = if word(block, 8) == 0 { header.speed } else { word(block, 8) };
        let mut frame =
            FrameChunks { duration_ms: duration_ms.max(1).into(), cels: BTreeMap::new(), palette: BTreeMap::new() };
        let count = if dword(block, 12) == 0 { word(block, 6).into() } else { dword(block, 12) };
        let mut rest = &block[FRAME_HEADER_BYTES..];
        for _ in 0..count {
            let chunk = take_block(&mut rest, CHUNK_HEADER_BYTES)?;
            let body = &chunk[CHUNK_HEADER_BYTES..];
            let kind = word(chunk, 4);
            let earlier_tags = self.tags.len();
            let mut noted = Some(());
            match kind {
                0x0004 if !self.has_new_palette => read_old_palette(body, false, &mut frame.palette)?,
                0x0011 if !self.has_new_palette => read_old_palette(body, true, &mut frame.palette)?,
                0x2004 => self.add_layer(&parsed(parse_layer_chunk(body), "a layer")?, header.flags)?,
                0x2005 => {
                    let cel = parsed(parse_cel_chunk(body), "a cel")?;
                    if usize::from(cel.layer_index) >= self.layers.len() {
                        return Err(damaged("a cel is on a layer that does not exist"));
                    }
                    frame.cels.insert(cel.layer_index.into(), cel);
                }
                0x2018 => {
                    for tag in parsed(parse_tags_chunk(body), "a tag")?.tags {
                        self.add_tag(&tag, header.frames.into())?;
                    }
                }
                0x2019 => {
                    self.has_new_palette = true;
                    read_palette(body, &mut frame.palette)?;
                }
                0x2020 => noted = self.notes.read_user_data(body),
                0x2022 => noted = self.notes.read_slice(body),
                0x2023 => self.tilesets.push(parsed(parse_tileset_chunk(body), "a tileset")?),
                _ => {}
            }
            // The picture does without the notes, so one that cannot be read is no reason to refuse it.
            if noted.is_none() {
                self.warnings.push("a slice or some user data cannot be read, and is left out".to_owned());
            }
            // A cel's extra data may lie between it and its user data.
            if !matches!(kind, 0x2006 | 0x2020) {
                self.notes.await_data((kind == 0x2005).then_some(self.frames.len()), earlier_tags..self.tags.len());
            }
        }
        self.frames.push(frame);
        Ok(())
    }

    fn add_layer(&mut self, chunk: &LayerChunk<'a>, header_flags: u32) -> Result {
        self.open_groups.truncate(chunk.child_level.into());
        let group = self.open_groups.last().copied();
        let flags = chunk.flags.bits();
        let background = flags & LAYER_BACKGROUND != 0;
        let shown = flags & (LAYER_VISIBLE | LAYER_REFERENCE) == LAYER_VISIBLE
            && group.is_none_or(|group| self.layers[group].shown);
        let unsupported = |what: String| Error::new(format!("layer \"{}\": {what} is not supported", chunk.name));
        match (chunk.layer_type, chunk.blend_mode) {
            (LayerType::Unknown(kind), _) if shown => return Err(unsupported(format!("layer type {kind}"))),
            (_, BlendMode::Unknown(mode)) if shown => return Err(unsupported(format!("blend mode {mode}"))),
            (LayerType::Group, _) if self.open_groups.len() == MAX_GROUP_DEPTH => {
                return Err(unsupported(format!("nesting more than {MAX_GROUP_DEPTH} groups")));
            }
            (LayerType::Group, _) => self.open_groups.push(self.layers.len()),
            _ => {}
        }
        // Aseprite draws the modes that need a hue as normal in a greyscale sprite.
        let needs_hue = matches!(
            chunk.blend_mode,
            BlendMode::Hue | BlendMode::Saturation | BlendMode::Color | BlendMode::Luminosity
        );
        let plain = background || (needs_hue && self.depth == ColorDepth::Grayscale);
        self.layers.push(Layer {
            name: chunk.name,
            shown,
            background,
            opacity: if background || header_flags & HEADER_LAYER_OPACITY == 0 { 255 } else { chunk.opacity },
            mode: if plain { BlendMode::Normal } else { chunk.blend_mode },
            tileset: chunk.tileset_index,
            parent: group.filter(|_| header_flags & HEADER_GROUP_BLENDING != 0),
        });
        Ok(())
    }

    fn add_tag(&mut self, tag: &tags::Tag, frame_count: usize) -> Result {
        let name = tag.name.to_owned();
        let direction = match tag.animation_direction {
            AnimationDirection::Forward => Direction::Forward,
            AnimationDirection::Reverse => Direction::Reverse,
            AnimationDirection::PingPong => Direction::PingPong,
            AnimationDirection::PingPongReverse => Direction::PingPongReverse,
            AnimationDirection::Unknown(code) => {
                return Err(Error::new(format!("tag \"{name}\": direction {code} is not supported")));
            }
        };
        let (from, to) = (usize::from(*tag.frames.start()), usize::from(*tag.frames.end()));
        if to >= frame_count {
            self.warnings.push(format!("tag \"{name}\" runs past the last frame, and is cut there"));
        }
        let last = frame_count - 1;
        self.tags.push(Tag {
            name,
            from: from.min(last),
            to: to.min(last),
            direction,
            repeat: tag.animation_repeat.into(),
        });
        Ok(())
    }
}

fn read_palette(body: &[u8], palette: &mut BTreeMap<u8, Color>) -> Result {
    let mut rest = body.get(20..).ok_or_else(|| damaged("a palette cannot be read"))?;
    // No pixel can name an entry past 255.
    for index in dword(body, 4)..=dword(body, 8).min(255) {
        let (tail, entry) = parse_palette_entry(rest).map_err(|_| damaged("a palette cannot be read"))?;
        palette
            .insert(index as u8, Color::rgba(entry.color.red, entry.color.green, entry.color.blue, entry.color.alpha));
        rest = tail;
    }
    Ok(())
}

fn read_old_palette(body: &[u8], six_bit: bool, palette: &mut BTreeMap<u8, Color>) -> Result {
    let widen = |value: u8| if six_bit { value << 2 | value >> 4 } else { value };
    let mut index: u8 = 0;
    for packet in parsed(parse_old_palette_chunk(body), "a palette")?.packets {
        index = index.wrapping_add(packet.entries_to_skip);
        for color in packet.colors {
            palette.insert(index, Color::rgb(widen(color.red), widen(color.green), widen(color.blue)));
            index = index.wrapping_add(1);
        }
    }
    Ok(())
}

/// Splits off a frame or a chunk, each of which starts with its own length.
fn take_block<'a>(rest: &mut &'a [u8], header_bytes: usize) -> Result<&'a [u8]> {
    let length = u32::from_le_bytes(*rest.first_chunk().ok_or_else(cut_short)?) as usize;
    if length < header_bytes {
        return Err(damaged("a block is shorter than its header"));
    }
    rest.split_off(..length).ok_or_else(cut_short)
}

fn parsed<T>(result: ParseResult<'_, T>, what: &str) -> Result<T> {
    result.map(|(_, value)| value).map_err(|_| damaged(format!("{what} cannot be read")))
}

fn cut_short() -> Error {
    Error::new("the Aseprite file is cut short")
}

fn word(bytes: &[u8], offset: usize) -> u16 {
    bytemuck::pod_read_unaligned::<u16>(&bytes[offset..][..2]).to_le()
}

fn dword(bytes: &[u8], offset: usize) -> u32 {
    bytemuck::pod_read_unaligned::<u32>(&bytes[offset..][..4]).to_le()
}

/// Whether the bytes start as an Aseprite file does.
pub(crate) fn sniff(bytes: &[u8]) -> bool {
    // A JPEG has a segment's length where the magic number is.
    bytes.get(4..6) == Some(b"\xe0\xa5") && !bytes.starts_with(b"\xff\xd8\xff")
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the Aseprite file is damaged: {cause}"))
}
