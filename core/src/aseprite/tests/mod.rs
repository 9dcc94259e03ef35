mod notes;
mod writer;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use self::writer::*;
use super::*;
use crate::color::Color;
use crate::image::Image;
use crate::sheet::{Direction, Tag, grid};
use glam::uvec2;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// The top left pixel of each frame.
fn corners(file: &[u8]) -> Vec<Color> {
    let sprite = decode(file).unwrap();
    sprite.frames.iter().map(|frame| sprite.image.pixel(frame.region.corner().x, frame.region.corner().y)).collect()
}

/// The only pixel of an RGBA sprite.
fn pixel(flags: u32, chunks: Vec<Vec<u8>>) -> Color {
    corners(&file([1, 1], 32, flags, &[chunks]))[0]
}

fn error(file: &[u8]) -> String {
    decode(file).unwrap_err().to_string()
}

fn animation() -> Vec<u8> {
    let tags = tags(&[("walk", 0, 2, 2, 0), ("die", 1, 1, 3, 4)]);
    file(
        [3, 2],
        32,
        1,
        &[vec![layer(), tags, cel(0, &RED)], vec![cel_with(0, 0, 255, 0, 1, &GREEN)], vec![link(0, 0)], vec![]],
    )
}

fn tiled_sprite() -> Vec<u8> {
    let colors: Vec<[u8; 4]> = (0..5).map(|index| [index, 0, 0, 255]).collect();
    let cells = tilemap(1, &[1, 1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29, 0]);
    let (group, layer) = (layer_with(VISIBLE, GROUP, 0, 0, 255), layer_with(VISIBLE, 2, 1, 0, 255));
    file([10, 2], 8, 3, &[vec![palette(0, &colors), tileset(2, &[4, 4, 4, 4, 1, 2, 3, 4]), group, layer, cells]])
}

#[test]
fn frames_keep_their_pictures_durations_and_tags() {
    assert_eq!(corners(&animation()), [Color::RED, Color::GREEN, Color::RED, Color::TRANSPARENT]);
    let sprite = decode(&animation()).unwrap();
    assert_eq!(sprite.frames.iter().map(|frame| frame.duration_ms).collect::<Vec<u32>>(), [100, 101, 102, 103]);
    let walk = Tag { name: "walk".into(), from: 0, to: 2, direction: Direction::PingPong, repeat: 0 };
    let die = Tag { name: "die".into(), from: 1, to: 1, direction: Direction::PingPongReverse, repeat: 4 };
    assert_eq!(sprite.tags, [walk, die]);
}

#[test]
fn layer_and_cel_opacity_multiply_unless_the_file_predates_layer_opacity() {
    let chunks = || vec![layer_with(VISIBLE, 0, 0, 0, 128), cel_with(0, 0, 128, 0, 1, &RED)];
    assert_eq!(pixel(1, chunks()), Color::rgba(255, 0, 0, 64));
    assert_eq!(pixel(0, chunks()), Color::rgba(255, 0, 0, 128));
}

#[test]
fn hidden_layers_hidden_groups_and_reference_layers_are_left_out() {
    let under = |flags: u16| pixel(1, vec![layer(), layer_with(flags, 0, 0, 0, 255), cel(0, &RED), cel(1, &GREEN)]);
    assert_eq!([under(0), under(VISIBLE | 64), under(VISIBLE | 4 | 32)], [Color::RED, Color::RED, Color::GREEN]);
    let hidden = layer_with(0, GROUP, 0, 0, 255);
    let member = layer_with(VISIBLE, 0, 1, 0, 255);
    assert_eq!(pixel(1, vec![hidden.clone(), member.clone(), cel(1, &RED)]), Color::TRANSPARENT);
    assert_eq!(pixel(1, vec![hidden, member, layer(), cel(2, &RED)]), Color::RED);
}

#[test]
fn a_group_fades_as_one_picture_only_if_the_file_says_so() {
    let member = || layer_with(VISIBLE, 0, 1, 0, 255);
    let chunks = || vec![layer_with(VISIBLE, GROUP, 0, 0, 100), member(), member(), cel(1, &RED), cel(2, &GREEN)];
    assert_eq!(pixel(3, chunks()), Color::rgba(0, 255, 0, 100));
    assert_eq!(pixel(1, chunks()), Color::GREEN);
}

#[test]
fn a_z_index_moves_a_cel_past_that_many_layers() {
    let raised = |z: i16| pixel(1, vec![layer(), layer(), layer(), cel_with(0, 0, 255, z, 1, &RED), cel(2, &BLUE)]);
    assert_eq!([raised(1), raised(2)], [Color::BLUE, Color::RED]);
    assert_eq!(pixel(1, vec![layer(), layer(), cel(0, &RED), cel_with(1, 0, 255, -1, 1, &BLUE)]), Color::RED);
}

#[test]
fn a_cel_is_clipped_to_the_canvas() {
    assert_eq!(pixel(1, vec![layer(), cel_with(0, -1, 255, 0, 3, [RED, GREEN, BLUE].as_flattened())]), Color::GREEN);
}

#[test]
fn every_blend_mode_follows_its_formula_and_is_normal_over_nothing() {
    let expected: [u32; 19] = [
        0x3264c8, 0x272727, 0xd3a1d3, 0xa74e4e, 0x326432, 0xc864c8, 0xf9a4e8, 0x000000, 0x4e4ea7, 0xae5757, 0x960096,
        0xac7aac, 0x4d7fe3, 0xc86432, 0x4d7fe3, 0xac4816, 0xfac8fa, 0x960000, 0xffff40,
    ];
    for (expected, mode) in expected.map(Color::hex).into_iter().zip(0u16..) {
        let over = |below: [u8; 4]| {
            pixel(1, vec![layer(), layer_with(VISIBLE, 0, 0, mode, 255), cel(0, &below), cel(1, &[50, 100, 200, 255])])
        };
        let got = over([200, 100, 50, 255]);
        let gaps = [got.r.abs_diff(expected.r), got.g.abs_diff(expected.g), got.b.abs_diff(expected.b)];
        assert!(gaps.iter().all(|&gap| gap <= 1), "mode {mode} gave {got:?}, not {expected:?}");
        assert_eq!(over([0; 4]), Color::rgb(50, 100, 200));
    }
}

#[test]
fn greyscale_pixels_keep_their_alpha() {
    assert_eq!(corners(&file([1, 1], 16, 1, &[vec![layer(), cel(0, &[70, 90])]])), [Color::rgba(70, 70, 70, 90)]);
}

#[test]
fn the_transparent_index_shows_only_on_a_background_layer() {
    let on = |flags: u16| {
        corners(&file(
            [1, 1],
            8,
            1,
            &[vec![old_palette(&[[255, 0, 0]]), layer_with(flags, 0, 0, 0, 255), cel(0, &[0])]],
        ))[0]
    };
    assert_eq!([on(VISIBLE), on(VISIBLE | 8)], [Color::TRANSPARENT, Color::RED]);
}

#[test]
fn a_palette_can_be_long_and_can_change_between_frames() {
    let frames = [vec![palette(0, &[RED; 300]), layer(), cel(0, &[1])], vec![palette(1, &[BLUE]), link(0, 0)]];
    assert_eq!(corners(&file([1, 1], 8, 1, &frames)), [Color::RED, Color::BLUE]);
}

#[test]
fn a_tilemap_layer_shows_its_tiles_with_their_flips() {
    let reds: Vec<u8> = decode(&tiled_sprite()).unwrap().image.pixels().iter().map(|pixel| pixel.r).collect();
    assert_eq!(reds, [[1, 2, 2, 1, 3, 4, 1, 3, 0, 0], [3, 4, 4, 3, 1, 2, 2, 4, 0, 0]].as_flattened());
}

#[test]
fn unsupported_features_are_named() {
    let with = |chunks: Vec<Vec<u8>>| error(&file([1, 1], 32, 1, &[chunks]));
    assert_eq!(with(vec![layer_with(VISIBLE, 0, 0, 40, 255)]), "layer \"paint\": blend mode 40 is not supported");
    assert!(with(vec![layer_with(VISIBLE, 2, 0, 0, 255), tilemap(0, &[1])]).contains("external tilesets"));
    let mut wide = animation();
    wide[34..36].copy_from_slice(&[2, 1]);
    assert!(decode(&wide).unwrap().warnings[0].contains("aspect ratio 2:1"));
}

#[test]
fn an_empty_truncated_or_foreign_file_gives_its_cause() {
    let whole = animation();
    assert!(sniff(&whole) && !sniff(b"\x89PNG\r\n\x1a\n"));
    assert_eq!(error(b""), "the file is empty");
    assert_eq!(error(b"\x89PNG\r\n\x1a\n"), "it is not an Aseprite file");
    for length in 6..whole.len() {
        assert_eq!(error(&whole[..length]), "the Aseprite file is cut short");
    }
}

#[test]
fn absurd_sizes_bombs_and_link_loops_are_refused() {
    let with = |chunks: Vec<Vec<u8>>| error(&file([1, 1], 32, 1, &[chunks]));
    assert!(error(&file([65_535; 2], 32, 1, &[vec![]])).contains("limit"));
    assert!(error(&file([4096; 2], 32, 1, &vec![vec![]; 5])).contains("5 frames of 4096×4096"));
    assert!(with(vec![layer(), raw_cel(0, [65_535; 2], &RED)]).contains("limit"));
    assert!(with(vec![tileset(u32::MAX, &[])]).contains("limit"));
    assert!(with(vec![layer(), cel_with(0, 0, 255, 0, 1, &vec![0; 1 << 20])]).contains("stated size"));
    assert!(with(vec![layer(), link(0, 0)]).contains("another link"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_mutated_file_never_panics(edits in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..5)) {
        for mut file in [animation(), tiled_sprite()] {
            for (place, byte) in &edits {
                *place.get_mut(&mut file) = *byte;
            }
            if let Ok(sprite) = decode(&file) {
                prop_assert!(sprite.frames.iter().all(|frame| frame.region.fits_in(sprite.image.size())));
                prop_assert!(sprite.tags.iter().all(|tag| tag.from <= tag.to && tag.to < sprite.frames.len()));
            }
        }
    }

    #[test]
    fn a_sheet_holds_every_frame_within_the_size_limit(width in 1..3000u32, height in 1..3000u32, count in 1..200u32) {
        if let Ok(grid) = grid(uvec2(width, height), count) {
            prop_assert!(grid.element_product() >= count);
            prop_assert!((grid * uvec2(width, height)).max_element() <= Image::MAX_SIDE);
        }
    }
}
