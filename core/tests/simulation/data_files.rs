//! Text and data files as assets.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use phosphor2d::prelude::*;
use phosphor2d::testing::{Harness, Setup};
use phosphor2d::{AssetSource, Assets};
use serde::Deserialize;

use crate::fixtures::{IDLE, Script, assert_says, note, notes};

/// Files in memory, which a test can change under the game.
#[derive(Clone, Default)]
pub struct Files(Rc<RefCell<BTreeMap<String, Vec<u8>>>>);

impl Files {
    pub fn with(self, path: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.0.borrow_mut().insert(path.to_owned(), bytes.as_ref().to_vec());
        self
    }

    pub fn setup(&self, scene: impl Scene) -> Setup {
        let files = self.clone();
        Setup::new(move |_| Ok(Engine::new(Config::new("test", 64, 36).assets(files.clone()), scene.clone())))
    }

    fn change(&self, play: &mut Harness, path: &str, bytes: impl AsRef<[u8]>) {
        self.clone().with(path, bytes);
        play.engine().reload_assets();
    }
}

impl AssetSource for Files {
    fn read(&self, path: &str) -> Result<Cow<'static, [u8]>> {
        Ok(self.0.borrow().get(path).ok_or("there is no such file")?.clone().into())
    }

    fn stamp(&self, path: &str) -> Option<u64> {
        self.0.borrow().get(path).map(|bytes| crc32fast::hash(bytes).into())
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
struct Tuning {
    name: Option<String>,
    jump: Jump,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
struct Jump {
    speed: f32,
    dust: Color,
    reach: Vec2,
}

/// Each has the speed on its fourth line.
const SPELLINGS: [(&str, &str); 3] = [
    ("a.ron", "(\n name: \"Zoë\",\n jump: (\n speed: 250,\n dust: \"#ff0\", reach: (1, 2.5)), // why\n)\n"),
    ("a.toml", "name = \"Zoë\"\n\n[jump]\nspeed = 250\ndust = \"yellow\" # why\nreach = [1, 2.5]\n"),
    ("A.JSON", "{\n\"name\": \"Zoë\",\n\"jump\": {\n\"speed\": 250,\n\"dust\": \"#ffff00\", \"reach\": [1, 2.5]}}\n"),
];

fn load(path: &str, bytes: impl AsRef<[u8]>) -> Result<Tuning> {
    Assets::standalone(Files::default().with(path, bytes)).load_data(path).cloned()
}

#[test]
fn each_format_gives_the_same_value_however_it_was_saved() {
    let jump = Jump { speed: 250.0, dust: Color::YELLOW, reach: vec2(1.0, 2.5) };
    let expected = Tuning { name: Some("Zoë".into()), jump };
    for (path, text) in SPELLINGS {
        for saved in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n")), text.replace('\n', "\r")] {
            assert_eq!(load(path, saved).as_ref(), Ok(&expected), "{path}");
        }
    }
}

#[test]
fn an_error_gives_the_file_the_line_and_the_field() {
    for (path, text) in SPELLINGS {
        assert_says(load(path, text.replace("250", "true")).unwrap_err(), &[path, "line 4, field `jump.speed`"]);
        assert_says(load(path, text.replace("speed", "sped")).unwrap_err(), &[path, "line ", "`jump`", "speed"]);
        assert_says(load(path, format!("{text}]")).unwrap_err(), &[path, "line "]);
        assert_says(load(path, " \n").unwrap_err(), &["empty"]);
        assert_says(load(path, b"\n\xe9").unwrap_err(), &["line 2 is not UTF-8"]);
        assert_says(load(path, format!("a = {}", "[".repeat(100_000))).unwrap_err(), &[path]);
    }
    assert_says(load("a.json", r#"{"jump": {"speed": 1,}}"#).unwrap_err(), &["line 1, field `jump`: trailing comma"]);
    assert_says(load("a.yaml", "a: 1").unwrap_err(), &[".ron, .toml or .json"]);
    assert_says(load("a.ron", vec![b' '; (64 << 20) + 1]).unwrap_err(), &["limit"]);
}

#[test]
fn text_loses_its_mark_and_its_carriage_returns() {
    let mut assets = Assets::standalone(Files::default().with("a.txt", "\u{feff}a\r\nb").with("b.csv", "1,2"));
    assert_says(assets.text("a.txt").unwrap_err(), &["not loaded"]);
    assets.load("a.txt").unwrap();
    assert_eq!(assets.text("a.txt"), Ok("a\nb"));
    assert_eq!(assets.load_text("b.csv"), Ok("1,2"));
}

fn watcher(cx: &mut Context) {
    let speed: u32 = *cx.assets.load_data("speed.json").unwrap();
    note(format!("{speed} {}", cx.reloaded("speed.json")));
    if cx.input.pressed(Key::P) {
        cx.scenes.push(Script { update: |cx| cx.scenes.pop(), ..IDLE });
    }
}

#[test]
fn a_reload_is_heard_once_and_marked_and_a_broken_one_keeps_the_old_value() {
    let files = Files::default().with("speed.json", "1");
    let setup = files.setup(Script { update: watcher, ..IDLE });
    let mut play = setup.start();
    files.change(play.step(1), "speed.json", "2");
    files.change(play.step(2), "speed.json", "fast");
    play.step(1);
    assert_eq!(notes(), ["1 false", "2 true", "2 false", "2 false"]);
    assert_says(play.diagnostics().concat(), &["speed.json", "line 1", "the old one is kept"]);

    files.clone().with("speed.json", "1");
    let mut again = setup.start_replay(&play.recording()).unwrap();
    assert_says(again.try_step(4).unwrap_err(), &["stops after tick 1: speed.json was reloaded"]);
}

#[test]
fn a_scene_hears_of_a_reload_that_came_while_it_was_paused() {
    let files = Files::default().with("speed.json", "1");
    let mut play = files.setup(Script { update: watcher, ..IDLE }).start();
    files.change(play.hold(Key::P).step(1), "speed.json", "2");
    play.step(2);
    assert_eq!(notes(), ["1 false", "2 true"]);
}

#[test]
fn a_picture_that_the_game_listens_for_is_marked_when_it_is_repainted() {
    let png = |color| Image::new(1, 1, color).encode_png().unwrap();
    let files = Files::default().with("a.png", png(Color::RED));
    let init = |cx: &mut Context| cx.assets.load("a.png").unwrap();
    let setup = files.setup(Script { init, update: |cx| note(cx.reloaded("a.png")), ..IDLE });
    let mut play = setup.start();
    files.change(play.step(1), "a.png", png(Color::BLUE));
    play.step(1);
    assert_eq!(notes(), ["false", "true"]);
    assert_says(setup.start_replay(&play.recording()).unwrap().try_step(2).unwrap_err(), &["a.png was reloaded"]);
}
