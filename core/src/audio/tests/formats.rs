//! Sound files as encoders, pipes and taggers write them.

use kira::Frame;

use super::decoding::*;
use crate::audio::Sound;
use crate::random::Rng;

macro_rules! fixture {
    ($name:literal) => {
        include_bytes!(concat!("../../../tests/fixtures/audio/", $name)).as_slice()
    };
}

/// Each is a quarter of a second of 500 Hz, in mono at 8 kHz.
const SHORT_MP3: &[u8] = fixture!("short.mp3");
const FLAC: &[u8] = fixture!("short.flac");
const WAVS: [&[u8]; 4] =
    [fixture!("ima-adpcm.wav"), fixture!("ms-adpcm.wav"), fixture!("a-law.wav"), fixture!("u-law.wav")];
const LONG_MP3: &[u8] = fixture!("long.mp3");

fn looped(file: &[u8], count: usize) -> Vec<Frame> {
    let mut reader = decode(file).reader().unwrap();
    (0..count).map(|_| reader.next_in_loop().unwrap().unwrap()).collect()
}

fn chunk(name: &[u8], words: &[u32]) -> Vec<u8> {
    [name, &(4 * words.len() as u32).to_le_bytes(), bytemuck::cast_slice(words)].concat()
}

fn ramp() -> Vec<u8> {
    wav(1, 8, 1, 8000, &[1, 2, 3, 4, 5, 6, 7, 8])
}

#[test]
fn every_codec_gives_the_exact_length_and_phase_so_that_a_loop_has_no_gap() {
    for (file, length) in [SHORT_MP3, FLAC].into_iter().chain(WAVS).map(|file| (file, 2000)).chain([(LONG_MP3, 48_000)])
    {
        let frames = frames(file);
        assert_eq!(frames.len(), length);
        for (index, frame) in frames.iter().enumerate().take(length - 30).skip(30) {
            assert!((frame.left - sine(500.0, 8000, index)).abs() < 0.1, "at {index} of {} bytes", file.len());
        }
    }
}

#[test]
fn a_loop_repeats_the_very_samples_between_its_points() {
    let sampler = [ramp(), chunk(b"smpl", &[0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 2, 5, 0, 0])].concat();
    let cases = [
        (fixture!("looped.ogg"), 12_000..30_000),
        (FLAC, 400..1200),
        (&sampler, 2..6),
        (LONG_MP3, 0..48_000),
        (LONG, 0..48_000),
    ];
    for (file, points) in cases {
        let once = frames(file);
        let expected = [&once[..points.end], &once[points.clone()], &once[points.clone()]].concat();
        assert!(looped(file, expected.len()) == expected, "{points:?}");
    }
}

#[test]
fn loop_points_outside_the_sound_are_reported() {
    let file = [ramp(), chunk(b"smpl", &[0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 9, 12, 0, 0])].concat();
    assert!(error(&file).contains("loop points"));
}

#[test]
fn tags_around_a_file_change_nothing() {
    let before = b"ID3\x04\0\0\0\0\0\x03abc\0\0";
    let ape = [&b"\xff\xfb\x90\0APETAGEX\xd0\x07\0\0\x24\0\0\0"[..], &[0; 16]].concat();
    let after = [&ape[..], b"TAG", &[b' '; 125]].concat();
    for file in [SHORT, SHORT_MP3, FLAC, &ramp()] {
        assert!(frames(&[before, file, &after].concat()) == frames(file));
    }
}

#[test]
fn a_wav_from_a_pipe_or_with_an_unpadded_chunk_is_whole() {
    let clean = ramp();
    for length in [0, 0x7fff_0000, 0x7fff_effc, 0x7fff_ffff, u32::MAX] {
        assert_eq!(frames(&[&clean[..40], &length.to_le_bytes(), &clean[44..]].concat()), frames(&clean));
    }
    for odd in [&b"LIST\x01\0\0\0x"[..], b"LIST\x01\0\0\0x\0"] {
        assert_eq!(frames(&[&clean[..36], odd, &clean[36..]].concat()), frames(&clean));
    }
    let long =
        [b"RF64", &clean[4..12], &chunk(b"ds64", &[0, 0, 8, 0]), &clean[12..40], &[0xff; 4], &clean[44..], b"junk"]
            .concat();
    assert_eq!(frames(&long), frames(&clean));
    assert_eq!(frames(&wav(0x55, 0, 1, 8000, SHORT_MP3)), frames(SHORT_MP3));
}

#[test]
fn ogg_files_in_a_row_all_play_and_another_stream_is_passed_over() {
    assert!(frames(&[SHORT, SHORT].concat()) == [frames(SHORT), frames(SHORT)].concat());
    let mut cover = LONG[pages(LONG)[0].clone()].to_vec();
    cover[14] ^= 1;
    cover[28..35].copy_from_slice(b"\x80theora");
    let page = pages(&cover);
    mend_checksums(&mut cover, &page);
    assert!(frames(&[&cover, SHORT].concat()) == frames(SHORT));
}

#[test]
fn a_cut_file_says_so_and_other_formats_are_refused_by_name() {
    assert!(error(&FLAC[..2000]).contains("truncated") && error(&LONG_MP3[..3000]).contains("truncated"));
    assert!(error(b"MThd\0\0\0\x06").contains("MIDI") && error(b"\0\0\0 ftypM4A ").contains("M4A"));
}

#[test]
fn vorbis_with_good_checksums_and_bad_content_is_an_error() {
    let mut file = SHORT.to_vec();
    let setup = file.windows(7).position(|window| window == b"\x05vorbis").unwrap();
    file[setup + 20..setup + 200].fill(0xff);
    mend_checksums(&mut file, &pages(SHORT));
    assert!(error(&file).starts_with("the file is damaged"));
}

#[test]
fn mutated_files_never_panic_or_stall() {
    let mut rng = Rng::new(2);
    for original in [SHORT_MP3, FLAC].into_iter().chain(WAVS) {
        for round in 0..200 {
            let mut file = original.to_vec();
            for _ in 0..3 {
                file[rng.range(0..if round % 2 == 0 { 200 } else { original.len() })] = rng.bits() as u8;
            }
            let Ok(mut reader) = Sound::decode(&file, &mut |_| {}).and_then(|sound| sound.reader()) else { continue };
            assert!((0..5000).map_while(|_| reader.next_in_loop().ok()?).all(|frame| frame.left.is_finite()));
        }
    }
}
