//! Just enough of a file writer to make fixtures.

use std::io::Write;

pub const VISIBLE: u16 = 1;
pub const GROUP: u16 = 1;

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn dwords(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// A frame or a chunk: its length, its kind and its parts.
fn block(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [dwords(&[body.len() as u32 + 6]), words(&[kind]), body].concat()
}

/// Frame `n` lasts `100 + n` milliseconds.
pub fn file(size: [u16; 2], depth: u16, flags: u32, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut bytes =
        [dwords(&[0]), words(&[0xa5e0, frames.len() as u16, size[0], size[1], depth]), dwords(&[flags])].concat();
    bytes.resize(128, 0);
    for (chunks, duration) in frames.iter().zip(100u16..) {
        bytes.extend(block(0xf1fa, &[&words(&[chunks.len() as u16, duration, 0, 0, 0]), &chunks.concat()]));
    }
    bytes
}

pub fn layer_with(flags: u16, kind: u16, level: u16, mode: u16, opacity: u8) -> Vec<u8> {
    block(0x2004, &[&words(&[flags, kind, level, 0, 0, mode]), &[opacity, 0, 0, 0], &string("paint"), &dwords(&[0])])
}

pub fn layer() -> Vec<u8> {
    layer_with(VISIBLE, 0, 0, 0, 255)
}

fn any_cel(layer: u16, x: i16, opacity: u8, kind: u16, z: i16, content: &[&[u8]]) -> Vec<u8> {
    block(0x2005, &[&words(&[layer, x as u16, 0]), &[opacity], &words(&[kind, z as u16]), &[0; 5], &content.concat()])
}

/// A cel that is one row high.
pub fn cel_with(layer: u16, x: i16, opacity: u8, z: i16, width: u16, samples: &[u8]) -> Vec<u8> {
    any_cel(layer, x, opacity, 2, z, &[&words(&[width, 1]), &zlib(samples)])
}

/// A cel of one pixel.
pub fn cel(layer: u16, sample: &[u8]) -> Vec<u8> {
    raw_cel(layer, [1, 1], sample)
}

pub fn raw_cel(layer: u16, size: [u16; 2], samples: &[u8]) -> Vec<u8> {
    any_cel(layer, 0, 255, 0, 0, &[&words(&size), samples])
}

pub fn link(layer: u16, frame: u16) -> Vec<u8> {
    any_cel(layer, 0, 255, 1, 0, &[&words(&[frame])])
}

/// One row of tiles, with the x, y and diagonal flips in bits 31, 30 and 29.
pub fn tilemap(layer: u16, tiles: &[u32]) -> Vec<u8> {
    let masks = dwords(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
    any_cel(layer, 0, 255, 3, 0, &[&words(&[tiles.len() as u16, 1, 32]), &masks, &[0; 10], &zlib(&dwords(tiles))])
}

/// Tiles of 2×2 pixels.
pub fn tileset(count: u32, samples: &[u8]) -> Vec<u8> {
    let packed = zlib(samples);
    let length = dwords(&[packed.len() as u32]);
    block(0x2023, &[&dwords(&[0, 6, count]), &words(&[2, 2, 1]), &[0; 14], &string("tiles"), &length, &packed])
}

pub fn palette(first: u32, colors: &[[u8; 4]]) -> Vec<u8> {
    let end = first + colors.len() as u32;
    let entries: Vec<u8> = colors.iter().flat_map(|&[r, g, b, a]| [0, 0, r, g, b, a]).collect();
    block(0x2019, &[&dwords(&[end, first, end - 1, 0, 0]), &entries])
}

pub fn old_palette(colors: &[[u8; 3]]) -> Vec<u8> {
    block(0x0004, &[&words(&[1]), &[0, colors.len() as u8], colors.as_flattened()])
}

/// Each tag is its name, first and last frame, direction and repeat count.
pub fn tags(tags: &[(&str, u16, u16, u8, u16)]) -> Vec<u8> {
    let entries = tags.iter().flat_map(|&(name, from, to, direction, repeat)| {
        [words(&[from, to]), vec![direction], words(&[repeat]), vec![0; 10], string(name)].concat()
    });
    block(0x2018, &[&words(&[tags.len() as u16]), &[0; 8], &entries.collect::<Vec<u8>>()])
}

pub fn user_data(text: &str) -> Vec<u8> {
    block(0x2020, &[&dwords(&[u32::from(!text.is_empty())]), &string(text)])
}

/// Each key is its frame, x, y, width, height, and its pivot's x and y.
pub fn slice(name: &str, keys: &[[u32; 7]]) -> Vec<u8> {
    block(0x2022, &[&dwords(&[keys.len() as u32, 2, 0]), &string(name), &dwords(keys.as_flattened())])
}
