//! A game's own types in saves.

use std::collections::BTreeMap;

use phosphor2d::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::fixtures::{IDLE, Script, assert_says, note, notes};
use crate::machine::{Disk, Run};

fn read_as<T: DeserializeOwned>(value: &impl Serialize) -> Result<T> {
    SaveData::pack(value)?.unpack()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Item {
    Key,
    Coins(u32),
    Pair(i8, char),
    Sword { edge: f32 },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Everything {
    items: Vec<Item>,
    cells: BTreeMap<(i32, i32), Option<Item>>,
    extremes: (u64, i64, u128, i128, i128, f32, f64),
    engine: (Transform, Timer, Tween<Vec2>, Color, Rng, Rect, Region, Score, Lives, Button),
    text: String,
    nothing: (),
}

#[test]
fn every_kind_of_value_comes_back_as_it_was() {
    let mut rng = Rng::new(5);
    let mut tween = Tween::new(Vec2::ZERO, Vec2::ONE, 2.0).ease(Ease::Back).ping_pong();
    tween.tick(rng.unit());
    let value = Everything {
        items: vec![Item::Key, Item::Coins(7), Item::Pair(-1, 'é'), Item::Sword { edge: 0.1 }],
        cells: [((1, -2), Some(Item::Key)), ((0, 0), None)].into(),
        extremes: (u64::MAX, i64::MIN, u128::MAX, i128::MIN, i128::MAX, f32::INFINITY, 0.1),
        engine: (
            Transform::xy(1.5, -2.0).rotated(0.3).scaled(2.0),
            Timer::repeating(0.7),
            tween,
            Color::rgba(1, 2, 3, 4),
            rng,
            Rect::new(1.0, 2.0, 3.0, 4.0),
            Region::new(1, 2, 3, 4),
            Score(-3),
            Lives::new(2),
            Key::Q.into(),
        ),
        text: "a \"b\"\n語".to_owned(),
        nothing: (),
    };
    assert_eq!(read_as::<Everything>(&value).unwrap(), value);
}

#[derive(Serialize)]
struct Old {
    level: u32,
    dropped: Vec<Item>,
    party: Vec<OldMember>,
}

#[derive(Serialize)]
struct OldMember {
    name: &'static str,
}

#[test]
fn added_fields_get_their_default_or_are_empty_and_removed_ones_are_passed_over() {
    #[derive(Debug, Default, PartialEq, Deserialize)]
    #[serde(default)]
    struct Options {
        subtitles: bool,
    }
    #[derive(Debug, PartialEq, Deserialize)]
    struct Member {
        name: String,
        wounds: u8,
        holds: Item,
    }
    #[derive(Debug, PartialEq, Deserialize)]
    struct New {
        level: u32,
        party: Vec<Member>,
        #[serde(default = "loud")]
        volume: f32,
        added: (Vec2, Transform, Timer, Color, Options),
        empty: (Option<u8>, BTreeMap<u8, u8>, String),
    }
    fn loud() -> f32 {
        0.8
    }
    let new: New =
        read_as(&Old { level: 3, dropped: vec![Item::Key], party: vec![OldMember { name: "Ada" }] }).unwrap();
    let party = vec![Member { name: "Ada".into(), wounds: 0, holds: Item::Key }];
    assert_eq!(new, New { level: 3, party, volume: 0.8, added: Default::default(), empty: Default::default() });
}

#[test]
fn an_added_field_that_has_no_empty_value_is_an_error() {
    #[derive(Debug, Deserialize)]
    #[expect(dead_code)]
    enum Chain {
        Link(Box<Chain>),
        End,
    }
    #[derive(Debug, Deserialize)]
    #[expect(dead_code)]
    struct New {
        chain: Chain,
    }
    assert_says(read_as::<New>(&OldMember { name: "" }).unwrap_err(), &["field `chain", "#[serde(default)]"]);
}

#[test]
fn named_values_read_as_a_struct() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Settings {
        music: f32,
        stars: [u8; 2],
        name: String,
    }
    let mut data = SaveData::default();
    data.set("music", 1).set("stars", [3u8, 1]);
    assert_eq!(data.unpack(), Ok(Settings { music: 1.0, stars: [3, 1], name: String::new() }));
}

#[test]
fn a_value_too_deep_to_load_is_not_stored_and_damage_is_an_error() {
    #[derive(Serialize)]
    struct Nest(Vec<Nest>);
    let deep = (0..200).fold(Nest(Vec::new()), |inner, _| Nest(vec![inner]));
    assert_says(SaveData::pack(&deep).unwrap_err(), &["limit of 128"]);

    let whole: Vec<u8> = SaveData::pack(&vec![Item::Coins(900), Item::Key]).unwrap().get("$cbor").unwrap();
    for length in 0..whole.len() {
        let cut = SaveData::default().set("$cbor", &whole[..length]).unpack::<Vec<Item>>();
        assert_says(cut.unwrap_err(), &["damaged"]);
    }
}

#[test]
fn a_save_that_does_not_fit_names_the_field_and_is_never_written_over() {
    #[derive(Debug, Deserialize)]
    #[expect(dead_code)]
    struct Member {
        name: u32,
    }
    #[derive(Debug, Deserialize)]
    #[expect(dead_code)]
    struct Party {
        party: Vec<Member>,
    }
    let disk = Disk::default();
    let run = |init| Run::new("--ticks 1").disk(&disk).launch(move |_: &Args| Script { init, ..IDLE }.engine());
    run(|cx| {
        let old = Old { level: 1, dropped: Vec::new(), party: vec![OldMember { name: "Ada" }] };
        cx.saves.store_value("game", &old).unwrap();
    });
    let before = disk.shelf().saves["game"].clone();
    run(|cx| {
        note(cx.saves.load_value::<Party>("game").unwrap_err());
        cx.saves.store_value("game", &0).unwrap();
    });
    assert_says(notes().concat(), &["\"game\" does not fit `Party`", "field `party[0].name`", "expected u32"]);
    assert_eq!(disk.shelf().aside, [before]);
}

#[test]
fn colours_are_read_in_each_spelling() {
    let read = ["#f80", "#FF8800", "#ff880040", "cyan"].map(|text| text.parse().ok());
    let expected = [Color::hex(0xff8800), Color::hex(0xff8800), Color::rgba(255, 136, 0, 64), Color::CYAN];
    assert_eq!(read, expected.map(Some));
    assert!(["", "#", "#+f8", "#ff88", "ff8800", "#ééé"].iter().all(|text| text.parse::<Color>().is_err()));
}
