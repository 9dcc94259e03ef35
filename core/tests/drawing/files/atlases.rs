use super::*;
use crate::sketch::spawn;

/// One frame as it is, and one that is trimmed from 5×4 to 3×2 and lies turned.
const HASH: &str = r#"{"frames": {
    "walk10.png": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}},
    "walk9.png": {"frame": {"x": 4, "y": 1, "w": 3, "h": 2}, "rotated": true, "trimmed": true, "pivot": {"x": 0.2, "y": 1},
        "spriteSourceSize": {"x": 1, "y": 2, "w": 3, "h": 2}, "sourceSize": {"w": 5, "h": 4}}},
    "meta": {"image": "art/a.png"}}"#;
const XML: &str = r#"<TextureAtlas imagePath="sheet.png">
    <SubTexture name="walk10.png" x="0" y="0" width="2" height="2"/>
    <SubTexture name="walk9.png" x="4" y="1" width="2" height="3" rotated="true"
        frameX="-1" frameY="-2" frameWidth="5" frameHeight="4" pivotX="1" pivotY="4"/></TextureAtlas>"#;
const ARRAY: &str = r#"{"frames": [
    {"filename": "hero 0.ase", "frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 50},
    {"filename": "hero 1.ase", "frame": {"x": 4, "y": 0, "w": 4, "h": 4}, "duration": 200}],
    "animations": {"blink": ["hero 1.ase", "hero 1.ase"]},
    "meta": {"image": "a.png", "frameTags": [{"name": "back", "from": 0, "to": 1, "direction": "reverse", "repeat": "1"}],
        "slices": [{"name": "hit", "keys": [{"frame": 0, "bounds": {"x": 2, "y": 2, "w": 2, "h": 1}}]}]}}"#;

pub fn samples() -> Vec<Files> {
    let files = [("a.json", HASH, "art/a.png"), ("a.xml", XML, "a.png"), ("a.json", ARRAY, "a.png")];
    files.map(|(name, text, image)| Files::new(name, text).with(image, spots(8, 4))).into()
}

#[test]
fn a_trimmed_and_turned_frame_is_drawn_whole_and_upright_about_its_pivot() {
    for files in &samples()[..2] {
        let mut play = files.play(5, 4);
        let sprite = play.assets().sprite(files.0, "walk9").unwrap();
        spawn(&mut play, (Transform::xy(1.0, 4.0), sprite));
        // Turned clockwise, its top left corner lies at the top right.
        let expected =
            Image::from_fn(5, 4, |x, y| if (1..4).contains(&x) && y >= 2 { spot(7 - y, x) } else { Color::BLACK });
        assert_eq!(play.screenshot().pixels(), expected.pixels());
    }
}

#[test]
fn numbered_frames_are_a_clip_that_follows_their_pivots() {
    let mut play = samples()[0].play(5, 4);
    let walk = Animation::new(play.assets().clip("a.json", "walk").unwrap());
    spawn(&mut play, (Transform::IDENTITY, walk.sprite(), walk));
    assert_eq!(play.single::<Sprite>().origin, vec2(0.2, 1.0));
    let second = play.assets().sprite("a.json", "walk10.png").unwrap();
    assert_eq!(*play.step(7).single::<Sprite>(), second);
}

#[test]
fn aseprites_export_has_its_tags_durations_and_slices() {
    let assets = samples()[2].load().unwrap();
    let back = Animation::new(assets.clip("a.json", "back").unwrap());
    assert_eq!(back.clip().frames(), [(Region::new(4, 0, 4, 4), 0.2), (Region::new(0, 0, 4, 4), 0.05)]);
    assert_eq!(back.slice("hit", &back.sprite()).unwrap().area, Rect::new(0.0, 0.0, 2.0, 1.0));
    assert_eq!(assets.clip("a.json", "blink").unwrap().duration(), 0.4);
    assert_has(assets.sprite("a.json", "villain").unwrap_err().to_string(), "hero 0");
}

#[test]
fn a_bad_atlas_names_the_cause() {
    let with = |old: &str, new: &str| samples()[0].clone().with("a.json", HASH.replace(old, new)).error();
    assert_has(with(r#""x": 4"#, r#""x": 7"#), "\"walk9.png\" reaches outside its 8×4 image");
    assert_has(with("art/", ""), "cannot load a.json: the image a.png: no such file");
    assert_has(with(r#""w": 5, "h": 4"#, r#""w": 16000, "h": 16000"#), "limit");
    assert_has(with(r#""x": 4"#, r#""x": -4"#), "line 3: x cannot be \"-4\"");
}
