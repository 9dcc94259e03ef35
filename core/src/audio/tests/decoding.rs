use std::ops::Range;

use kira::Frame;

use crate::audio::Sound;
use crate::audio::files::ogg;
use crate::audio::files::track::Samples;
use crate::random::Rng;

/// Half a second at 8 kHz and amplitude 0.5: 440 Hz on the left, 660 Hz on the right.
pub const SHORT: &[u8] = include_bytes!("../../../tests/fixtures/audio/short.ogg");
/// Six seconds of 500 Hz, in mono at 8 kHz and amplitude 0.5.
pub const LONG: &[u8] = include_bytes!("../../../tests/fixtures/audio/long.ogg");
/// 160 frames of 500 Hz as sox writes 24 bits: with the extensible header and a `fact` chunk.
const EXTENSIBLE: &[u8] = include_bytes!("../../../tests/fixtures/audio/extensible.wav");

pub fn wav(encoding: u16, bits: u16, channels: u16, rate: u32, data: &[u8]) -> Vec<u8> {
    let length = data.len() as u32;
    let block = channels * bits / 8;
    let mut file = [b"RIFF", &(36 + length).to_le_bytes()[..], b"WAVEfmt \x10\0\0\0"].concat();
    file.extend([encoding, channels].map(u16::to_le_bytes).concat());
    file.extend([rate, rate * u32::from(block)].map(u32::to_le_bytes).concat());
    file.extend([block, bits].map(u16::to_le_bytes).concat());
    [&file[..], b"data", &length.to_le_bytes(), data].concat()
}

pub fn sine(hertz: f32, rate: u32, index: usize) -> f32 {
    0.5 * libm::sin(std::f64::consts::TAU * f64::from(hertz) * index as f64 / f64::from(rate)) as f32
}

pub fn decode(file: &[u8]) -> Sound {
    Sound::decode(file, &mut |warning| panic!("{warning}")).unwrap()
}

pub fn frames(file: &[u8]) -> Vec<Frame> {
    let mut reader = decode(file).reader().unwrap();
    std::iter::from_fn(|| reader.next().unwrap()).collect()
}

/// The error, or else the warning.
pub fn error(file: &[u8]) -> String {
    let mut warning = None;
    let error = Sound::decode(file, &mut |text| warning = Some(text.to_owned())).err();
    error.map(|error| error.to_string()).or(warning).unwrap()
}

pub fn pages(file: &[u8]) -> Vec<Range<usize>> {
    let starts: Vec<usize> =
        (0..file.len()).filter(|&at| file[at..].starts_with(b"OggS")).chain([file.len()]).collect();
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

pub fn mend_checksums(file: &mut [u8], pages: &[Range<usize>]) {
    for page in pages {
        let checksum = ogg::checksum(&file[page.clone()]);
        file[page.start + 22..page.start + 26].copy_from_slice(&checksum.to_le_bytes());
    }
}

#[test]
fn every_wav_encoding_gives_the_same_samples() {
    let encodings = [
        (1, 8, vec![192, 96]),
        (1, 16, vec![0, 0x40, 0, 0xe0]),
        (1, 24, vec![0, 0, 0x40, 0, 0, 0xe0]),
        (1, 32, vec![0, 0, 0, 0x40, 0, 0, 0, 0xe0]),
        (3, 32, [0.5, -0.25].map(f32::to_le_bytes).concat()),
        (3, 64, [0.5, -0.25].map(f64::to_le_bytes).concat()),
    ];
    for (encoding, bits, data) in encodings {
        assert_eq!(frames(&wav(encoding, bits, 2, 11_025, &data)), [Frame::new(0.5, -0.25)]);
        assert_eq!(frames(&wav(encoding, bits, 1, 96_000, &data)), [0.5, -0.25].map(Frame::from_mono));
    }
    assert_eq!(frames(EXTENSIBLE).len(), 160);
    assert_eq!(frames(&wav(3, 32, 1, 8000, &f32::NAN.to_le_bytes())), [Frame::ZERO]);
}

#[test]
fn ogg_files_have_their_exact_length_phase_and_channels() {
    for (file, length, left, right) in [(SHORT, 4000, 440.0, 660.0), (LONG, 48_000, 500.0, 500.0)] {
        let frames = frames(file);
        assert_eq!(frames.len(), length);
        for (index, frame) in frames.iter().enumerate().take(length - 100).skip(100) {
            assert!((frame.left - sine(left, 8000, index)).abs() < 0.1, "left at {index}");
            assert!((frame.right - sine(right, 8000, index)).abs() < 0.1, "right at {index}");
        }
    }
}

#[test]
fn only_long_music_stays_compressed() {
    assert!(matches!(decode(SHORT).samples, Samples::Decoded(_)));
    assert!(matches!(decode(LONG).samples, Samples::Streamed(_)));
}

#[test]
fn a_file_cut_anywhere_is_called_truncated() {
    for file in [SHORT, LONG, EXTENSIBLE] {
        for length in 1..file.len() {
            assert!(error(&file[..length]).starts_with("the file is truncated"), "at {length}");
        }
    }
}

#[test]
fn errors_name_their_cause() {
    let long_pages: Vec<Range<usize>> = pages(LONG);
    let mut flipped: Vec<u8> = LONG.to_vec();
    flipped[LONG.len() - 9] ^= 1;
    let mut opus: Vec<u8> = LONG.to_vec();
    opus[28..36].copy_from_slice(b"OpusHead");
    mend_checksums(&mut opus, &long_pages);
    let gap: Vec<u8> = [&LONG[..long_pages[1].start], &LONG[long_pages[1].end..]].concat();
    let cases: [(&[u8], &str); 10] = [
        (b"", "empty"),
        (b"\x89PNG\r\n", "not a WAV or Ogg"),
        (b"RIFF\0\0\0\0WEBP", "not a WAV or Ogg"),
        (&flipped, "checksum"),
        (&opus, "other than Vorbis"),
        (&gap, "page is missing"),
        (&wav(1, 16, 6, 8000, &[0; 12]), "6 channels"),
        (&wav(1, 16, 1, 0, &[0; 2]), "0 Hz"),
        (&wav(0x31, 0, 1, 8000, &[0; 2]), "not supported"),
        (&wav(1, 16, 1, 8000, &[]), "no samples"),
    ];
    for (file, cause) in cases {
        assert!(error(file).contains(cause), "{} lacks {cause}", error(file));
    }
}

#[test]
fn mutated_files_never_panic_even_with_good_checksums() {
    let mut rng = Rng::new(1);
    for (original, reach) in [(EXTENSIBLE, 80), (SHORT, SHORT.len()), (LONG, LONG.len())] {
        let pages = pages(original);
        for _ in 0..500 {
            let mut file = original.to_vec();
            for _ in 0..=rng.bits() % 3 {
                let byte = &mut file[rng.bits() as usize % reach];
                *byte = [0, 0xff, *byte ^ 1 << (rng.bits() % 8)][rng.bits() as usize % 3];
            }
            mend_checksums(&mut file, &pages);
            let Ok(mut reader) = Sound::decode(&file, &mut |_| {}).and_then(|sound| sound.reader()) else { continue };
            while let Ok(Some(frame)) = reader.next() {
                assert!(frame.left.is_finite() && frame.right.is_finite());
            }
        }
    }
}
