use super::*;

/// The picture of the other fixtures: red, with a blue pixel and a green one.
const QOI: &[u8] =
    b"qoif\0\0\0\x04\0\0\0\x03\x03\0\xfe\xff\0\0\xfe\0\0\xff\xfe\xff\0\0\xc7\xfe\0\xff\0\0\0\0\0\0\0\0\x01";

pub fn samples() -> Vec<Files> {
    let names = ["images/three.bmp", "images/three-rle.bmp", "images/three.gif", "images/three.webp"];
    names.into_iter().map(|name| Files::new(name, read(name))).chain([Files::new("three.qoi", QOI)]).collect()
}

#[test]
fn gif_bmp_webp_and_qoi_give_the_same_pixels() {
    let expected = Image::from_fn(4, 3, |x, y| match (x, y) {
        (1, 0) => Color::rgb(0, 0, 255),
        (3, 2) => Color::rgb(0, 255, 0),
        _ => Color::rgb(255, 0, 0),
    });
    for files in samples() {
        assert_eq!(files.load().unwrap().image(files.0).unwrap().pixels(), expected.pixels(), "{}", files.0);
        let whole = &files.1[files.0];
        assert_has(Files::new("cut", &whole[..whole.len() * 2 / 3]).error(), "cut short");
    }
}

#[test]
fn an_animated_gif_or_webp_is_a_clip() {
    for name in ["images/film.gif", "images/film.webp"] {
        let assets = Files::new(name, read(name)).load().unwrap();
        let clip = assets.clip(name, "").unwrap();
        let shown = |&(region, seconds): &(Region, f32)| {
            (assets.image(name).unwrap().pixel(region.corner().x, region.corner().y), seconds)
        };
        let frames: Vec<_> = clip.frames().iter().map(shown).collect();
        assert_eq!(frames, [(Color::rgb(255, 0, 0), 0.05), (Color::rgb(0, 0, 255), 0.2)], "{name}");
    }
}

#[test]
fn a_gifs_frames_patch_the_picture_and_are_disposed_of_as_they_say() {
    use gif::DisposalMethod::{Background, Keep, Previous};
    let mut file = Vec::new();
    let mut encoder = gif::Encoder::new(&mut file, 4, 1, &[255, 0, 0]).unwrap();
    for (left, dispose) in [(0, Keep), (1, Previous), (2, Background), (3, Keep)] {
        encoder.write_frame(&gif::Frame { left, dispose, ..gif::Frame::from_indexed_pixels(1, 1, [0], None) }).unwrap();
    }
    drop(encoder);
    let assets = Files::new("a.gif", file).load().unwrap();
    let (clip, sheet) = (assets.clip("a.gif", "").unwrap(), assets.image("a.gif").unwrap());
    let row = |region: Region| [0, 1, 2, 3].map(|x| sheet.pixel(region.corner().x + x, region.corner().y).a / 255);
    let rows: Vec<_> = clip.frames().iter().map(|&(region, _)| row(region)).collect();
    assert_eq!((rows, clip.duration()), (vec![[1, 0, 0, 0], [1, 1, 0, 0], [1, 0, 1, 0], [1, 0, 0, 1]], 0.4));
}

#[test]
fn an_aseprite_file_with_countless_long_tags_is_refused_by_the_limit() {
    let file = crate::folder::aseprite(&[Color::RED; 100], &[("", 0, 99, 0, 256); 3000]);
    assert_has(Files::new("a.aseprite", file).error(), "the limit is 1048576");
}
