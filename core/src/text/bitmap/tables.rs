//! A TrueType file that has a bitmap font's measures, and no outlines.

use super::font::BitmapFont;

/// TrueType's least number of units in the font's size.
const MIN_UNITS: u32 = 16;
/// A part of the kerning table has a length of 16 bits.
const PAIRS_IN_PART: usize = 10_000;

pub(super) fn write(font: &BitmapFont) -> Vec<u8> {
    let unit = MIN_UNITS.div_ceil(font.size as u32) as i32;
    let count = font.glyphs.len() as i32 + 1;
    let ranges = font.glyphs.iter().zip(1..).flat_map(|(glyph, number)| [glyph.character, glyph.character, number]);
    let stand_in =
        font.number_of('?'.into()).map_or(font.size / 2, |number| font.glyphs[usize::from(number) - 1].advance);
    let advances = [stand_in].into_iter().chain(font.glyphs.iter().map(|glyph| glyph.advance.max(0)));
    let groups = font.glyphs.len() as u32;
    let tables: [(&[u8; 4], Vec<u8>); 7] = [
        // One mapping, for all of Unicode, in format 12.
        (b"cmap", [words([0, 1, 3, 10, 0, 12, 12, 0]), longs([16 + 12 * groups, 0, groups]), longs(ranges)].concat()),
        (b"head", [longs([1 << 16, 0, 0, 0x5f0f_3cf5]), words([0, font.size * unit]), words([0; 17])].concat()),
        (
            b"hhea",
            [words([1, 0, font.base * unit, (font.base - font.line_height) * unit]), words([0; 13]), words([count])]
                .concat(),
        ),
        (b"hmtx", words(advances.flat_map(|advance| [advance * unit, 0]))),
        (b"kern", kerning(font, unit)),
        (b"maxp", words([0, 0x5000, count])),
        // The family and the PostScript name, which are both "B".
        (b"name", words([0, 2, 30, 3, 1, 0x409, 1, 2, 0, 3, 1, 0x409, 6, 2, 0, b'B'.into()])),
    ];
    let mut file = words([1, 0, tables.len() as i32, 0, 0, 0]);
    let mut offset = file.len() + 16 * tables.len();
    for (tag, table) in &tables {
        file.extend(longs([u32::from_be_bytes(**tag), 0, offset as u32, table.len() as u32]));
        offset += table.len().next_multiple_of(4);
    }
    for (_, table) in tables {
        file.extend(table);
        file.resize(file.len().next_multiple_of(4), 0);
    }
    file
}

fn kerning(font: &BitmapFont, unit: i32) -> Vec<u8> {
    let numbered = |&(first, second, amount): &(u32, u32, i16)| {
        Some([font.number_of(first)?.into(), font.number_of(second)?.into(), i32::from(amount) * unit])
    };
    let mut pairs: Vec<[i32; 3]> = font.kerning.iter().filter_map(numbered).collect();
    pairs.sort_unstable();
    pairs.dedup_by_key(|&mut [first, second, _]| (first, second));
    let parts = pairs.chunks(PAIRS_IN_PART);
    let mut table = words([0, parts.len() as i32]);
    for part in parts {
        let count = part.len() as i32;
        table.extend(words([0, 14 + 6 * count, 1, count, 0, 0, 0].iter().chain(part.as_flattened()).copied()));
    }
    table
}

/// Of 16 bits, signed or not.
fn words(values: impl IntoIterator<Item = i32>) -> Vec<u8> {
    values.into_iter().flat_map(|value| (value as u16).to_be_bytes()).collect()
}

fn longs(values: impl IntoIterator<Item = u32>) -> Vec<u8> {
    values.into_iter().flat_map(u32::to_be_bytes).collect()
}
