//! Small games and tools that the tests share.

use std::cell::RefCell;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use phosphor2d::prelude::*;
use phosphor2d::testing::Harness;

pub const TICK: Duration = Duration::from_nanos(16_666_667);

thread_local! {
    /// Outside the simulation, so that no rewind takes a line back.
    static JOURNAL: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

pub fn note(line: impl Display) {
    JOURNAL.with_borrow_mut(|journal| journal.push(line.to_string()));
}

/// The lines noted since the last call.
pub fn notes() -> Vec<String> {
    JOURNAL.take()
}

/// A 64×36 scene made of plain functions, which keeps the events that it is given.
#[derive(Clone, Debug)]
pub struct Script {
    pub init: fn(&mut Context),
    pub update: fn(&mut Context),
    pub schedule: fn(&mut Schedule),
    pub render: fn(&mut Canvas),
    pub seen: Vec<(u64, Event)>,
}

pub const IDLE: Script = Script { init: |_| {}, update: |_| {}, schedule: |_| {}, render: |_| {}, seen: Vec::new() };

impl Script {
    pub fn start(self) -> Harness {
        Harness::for_scene(64, 36, self)
    }

    pub fn engine(self) -> Result<Engine> {
        Ok(Engine::new(Config::new("test", 64, 36), self))
    }
}

impl Scene for Script {
    fn init(&mut self, cx: &mut Context) -> Result {
        (self.init)(cx);
        Ok(())
    }

    fn schedule(&self, schedule: &mut Schedule) {
        (self.schedule)(schedule);
    }

    fn handle_event(&mut self, cx: &mut Context, event: Event) -> Result {
        self.seen.push((cx.time.tick(), event));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        (self.update)(cx);
        Ok(())
    }

    fn render(&self, canvas: &mut Canvas) {
        (self.render)(canvas);
    }
}

pub fn seen(play: &Harness) -> &[(u64, Event)] {
    &play.scene::<Script>().seen
}

#[derive(Clone, Debug)]
pub struct Player;

/// A square that the arrows move and a click places. Space scatters entities, P panics and E fails.
#[derive(Clone, Debug)]
pub struct Walk {
    pub speed: f32,
}

impl Scene for Walk {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.input.bind_axis("walk", Key::Left, Key::Right).bind_stick("walk", PadAxis::LeftX);
        cx.world.spawn((Player, Transform::xy(8.0, 18.0), Shape::rect(vec2(4.0, 4.0), Color::GREEN)));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for (_, mut transform) in cx.world.query::<(&Player, &mut Transform)>() {
            transform.position.x += cx.input.axis("walk") * self.speed;
            if cx.input.pressed(MouseButton::Left) {
                transform.teleport(cx.screen.clamp(cx.input.pointer()));
            }
        }
        if cx.input.pressed(Key::Space) {
            cx.world.spawn((Transform::at(cx.rng.point_in(cx.screen)),));
        }
        assert!(!cx.input.pressed(Key::P), "the planted panic");
        if cx.input.pressed(Key::E) { Err(Error::new("the planted error")) } else { Ok(()) }
    }
}

pub fn walk(args: &Args) -> Result<Engine> {
    Ok(Engine::new(Config::new("Walk", 64, 36), Walk { speed: args.parse("speed")?.unwrap_or(1.0) }))
}

pub fn player(play: &Harness) -> Vec2 {
    play.get::<Transform>(play.entity::<Player>()).position
}

#[track_caller]
pub fn panic_of<R>(body: impl FnOnce() -> R) -> String {
    let payload = catch_unwind(AssertUnwindSafe(body)).err().expect("a panic");
    payload.downcast_ref::<String>().cloned().or(payload.downcast_ref::<&str>().map(|&text| text.into())).unwrap()
}

#[track_caller]
pub fn assert_says(message: impl Display, parts: &[&str]) {
    let message = message.to_string();
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in: {message}");
    }
}

fn test_name() -> String {
    std::thread::current().name().unwrap().to_owned()
}

/// An empty folder of the running test's own.
pub fn scratch_folder() -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(test_name().replace("::", "-"));
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

/// Whether the variable has this value. If not, the test is run again in a process in which it has.
pub fn has_variable(name: &str, value: &str) -> bool {
    if std::env::var(name).is_ok_and(|actual| actual == value) {
        return true;
    }
    let mut command = Command::new(std::env::current_exe().unwrap());
    let output = command.args(["--exact", &test_name()]).env(name, value).output().unwrap();
    assert_says(String::from_utf8_lossy(&output.stdout), &["ok. 1 passed"]);
    false
}

/// Makes the length and both checksums of a replay or a save match its bytes again.
pub fn reseal(file: &mut [u8]) {
    let length = file.len() as u32 - 24;
    let checksum = crc32fast::hash(&file[24..]);
    file[12..16].copy_from_slice(&length.to_le_bytes());
    file[16..20].copy_from_slice(&checksum.to_le_bytes());
    let header = crc32fast::hash(&file[..20]);
    file[20..24].copy_from_slice(&header.to_le_bytes());
}

/// A sound of a tenth of a second.
pub fn wav(sample: fn(usize) -> i16) -> Vec<u8> {
    let samples: Vec<u8> = (0..4800).flat_map(|index| sample(index).to_le_bytes()).collect();
    let format: [u32; 5] = [16, 1 | 1 << 16, 48_000, 96_000, 2 | 16 << 16];
    let sizes = [36 + 9600u32, 9600].map(u32::to_le_bytes);
    [b"RIFF", &sizes[0][..], b"WAVEfmt ", format.map(u32::to_le_bytes).as_flattened(), b"data", &sizes[1], &samples]
        .concat()
}
