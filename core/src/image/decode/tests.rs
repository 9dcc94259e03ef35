use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::color::Color;

macro_rules! fixture {
    ($name:literal) => {
        include_bytes!(concat!("../../../tests/fixtures/images/", $name)).as_slice()
    };
}

/// 16×24: red and green, over blue and light grey, over black.
const INTERLACED: &[u8] = fixture!("interlaced.png");
const JPEGS: [&[u8]; 4] =
    [fixture!("baseline.jpg"), fixture!("progressive.jpg"), fixture!("cmyk.jpg"), fixture!("grey.jpg")];

fn png(color: ::png::ColorType, depth: ::png::BitDepth, samples: &[u8], transparent: Option<&[u8]>) -> Vec<u8> {
    let mut bytes: Vec<u8> = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut bytes, 2, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ::png::ColorType::Indexed {
        encoder.set_palette(&[1, 2, 3, 4, 5, 6]);
    }
    if let Some(transparent) = transparent {
        encoder.set_trns(transparent);
    }
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

/// Makes the checksums right again, so that a change reaches the decoder.
fn with_checksums(mut png: Vec<u8>) -> Vec<u8> {
    let mut start = PNG_SIGNATURE.len();
    while let Some(&length) = png.get(start..).and_then(|rest| rest.first_chunk()) {
        let end = (start + 8).saturating_add(u32::from_be_bytes(length) as usize);
        if end > png.len().saturating_sub(4) {
            break;
        }
        let checksum = crc32fast::hash(&png[start + 4..end]);
        png[end..end + 4].copy_from_slice(&checksum.to_be_bytes());
        start = end + 4;
    }
    png
}

fn error(bytes: &[u8]) -> String {
    Image::decode(bytes).unwrap_err().to_string()
}

#[test]
fn every_png_colour_type_becomes_rgba() {
    use ::png::BitDepth::*;
    use ::png::ColorType::*;
    let cases = [
        (png(Grayscale, One, &[0b0100_0000], None), [0, 0, 0, 255, 255, 255, 255, 255]),
        (png(Grayscale, Sixteen, &[9, 1, 9, 2], Some(&[9, 2])), [9, 9, 9, 255, 9, 9, 9, 0]),
        (png(GrayscaleAlpha, Eight, &[1, 2, 3, 4], None), [1, 1, 1, 2, 3, 3, 3, 4]),
        (png(Indexed, Four, &[0x10], Some(&[7])), [4, 5, 6, 255, 1, 2, 3, 7]),
        (png(Rgb, Eight, &[1, 2, 3, 4, 5, 6], Some(&[0, 4, 0, 5, 0, 6])), [1, 2, 3, 255, 4, 5, 6, 0]),
        (png(Rgba, Sixteen, &[1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0, 7, 0, 8, 0], None), [1, 2, 3, 4, 5, 6, 7, 8]),
    ];
    for (file, expected) in cases {
        assert_eq!(Image::decode(&file).unwrap().bytes(), expected);
    }
    assert_eq!(Image::decode(INTERLACED).unwrap().pixel(9, 3), Color::hex(0x20c020));
}

#[test]
fn other_formats_are_refused_by_name() {
    assert!(error(b"II*\0......").contains("a TIFF file"));
    assert!(error(b"8BPS......").contains("a Photoshop file"));
    assert_eq!(error(b"hello"), "it is not a PNG or JPEG image");
    assert_eq!(error(b""), "the file is empty");
}

#[test]
fn a_truncated_png_says_so() {
    for length in [3, 20, INTERLACED.len() - 24] {
        assert!(error(&INTERLACED[..length]).contains("cut short"), "{length}");
    }
}

#[test]
fn a_png_that_claims_an_absurd_size_is_refused() {
    let claiming = |side: u32| {
        let mut file = INTERLACED.to_vec();
        file[16..24].copy_from_slice([side.to_be_bytes(); 2].as_flattened());
        error(&with_checksums(file))
    };
    assert!(claiming(1_000_000).contains("the limit is 16384"));
    assert!(claiming(16_000).contains("too small to hold 16000×16000"));
}

#[cfg(feature = "jpeg")]
mod jpeg {
    use super::*;

    fn near(a: Color, b: Color) -> bool {
        [a.r.abs_diff(b.r), a.g.abs_diff(b.g), a.b.abs_diff(b.b), a.a.abs_diff(b.a)].iter().all(|&gap| gap < 12)
    }

    fn frame_header(file: &[u8]) -> usize {
        file.windows(2).position(|pair| pair == b"\xff\xc0").unwrap()
    }

    #[test]
    fn baseline_progressive_cmyk_and_grey_files_show_their_picture() {
        let expected = Image::decode(INTERLACED).unwrap();
        for file in &JPEGS[..3] {
            let image = Image::decode(file).unwrap();
            assert_eq!(image.size(), expected.size());
            for (x, y) in [(3, 3), (12, 3), (3, 12), (12, 12), (8, 20)] {
                assert!(near(image.pixel(x, y), expected.pixel(x, y)), "{:?} at {x}, {y}", image.pixel(x, y));
            }
        }
        assert!(near(Image::decode(JPEGS[3]).unwrap().pixel(12, 12), Color::hex(0xe0e0e0)));
    }

    #[test]
    fn the_exif_orientation_turns_the_picture_upright_in_either_byte_order() {
        // Where the stored top left, which is red, and the stored top right, which is green, end up.
        let corners: [[(u32, u32); 2]; 8] = [
            [(0, 0), (15, 0)],
            [(15, 0), (0, 0)],
            [(15, 23), (0, 23)],
            [(0, 23), (15, 23)],
            [(0, 0), (0, 15)],
            [(23, 0), (23, 15)],
            [(23, 15), (23, 0)],
            [(0, 15), (0, 0)],
        ];
        for ([red, green], code) in corners.into_iter().zip(1u8..) {
            let little = [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0".as_slice(), &[code, 0, 0, 0]];
            let big = [b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01".as_slice(), &[0, code, 0, 0]];
            for tiff in [little.concat(), big.concat()] {
                let file = [b"\xff\xd8\xff\xe1\0\x1eExif\0\0".as_slice(), &tiff, &JPEGS[1][2..]].concat();
                let image = Image::decode(&file).unwrap();
                assert!(near(image.pixel(red.0, red.1), Color::hex(0xc02020)), "orientation {code}");
                assert!(near(image.pixel(green.0, green.1), Color::hex(0x20c020)), "orientation {code}");
            }
        }
    }

    #[test]
    fn a_file_that_is_cut_anywhere_is_refused_and_not_padded_with_grey() {
        for length in 3..JPEGS[1].len() {
            assert!(error(&JPEGS[1][..length]).contains("cut short"), "{length}");
        }
    }

    #[test]
    fn absurd_sizes_and_rare_codings_are_refused_by_name() {
        let changed = |offset: usize, bytes: &[u8]| {
            let mut file = JPEGS[0].to_vec();
            file[frame_header(JPEGS[0]) + offset..][..bytes.len()].copy_from_slice(bytes);
            error(&file)
        };
        assert!(changed(5, &[0xff; 4]).contains("the limit is 16384"));
        assert!(changed(5, &[0x30; 4]).contains("too small to hold"));
        assert!(changed(1, &[0xc9]).contains("arithmetic-coded"));
        assert!(changed(4, &[12]).contains("12-bit"));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_mutated_image_never_panics(edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..5)) {
        for original in JPEGS.into_iter().chain([INTERLACED]) {
            let mut file = original.to_vec();
            for (place, byte) in &edits {
                *place.get_mut(&mut file) = *byte;
            }
            if let Ok(image) = Image::decode(&if original == INTERLACED { with_checksums(file) } else { file }) {
                prop_assert_eq!(image.pixels().len() as u32, image.size().element_product());
            }
        }
    }
}
