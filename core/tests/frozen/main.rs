//! A game that was written for a release must go on giving that release's states, pixels and sound.
//!
//! The games, their assets and their pins never change: see the README in each one's folder of `tests/fixtures`.

mod beacon;
mod quarry;

use std::path::{Path, PathBuf};
use std::time::Duration;

use phosphor2d::prelude::*;
use phosphor2d::testing::{Harness, Setup};
use phosphor2d::{Replay, StateHasher};

/// A pinned run.
#[derive(Clone, Copy, Debug)]
struct Run {
    game: fn(&Args) -> Result<Engine>,
    folder: &'static str,
    name: &'static str,
    window: UVec2,
}

const QUARRY: [Run; 3] = [
    Run { game: quarry::game, folder: quarry::FOLDER, name: "keys", window: uvec2(256, 144) },
    Run { game: quarry::game, folder: quarry::FOLDER, name: "pad", window: uvec2(333, 201) },
    Run { game: quarry::game, folder: quarry::FOLDER, name: "pixel", window: uvec2(540, 300) },
];
const BEACON: [Run; 2] = [
    Run { game: beacon::game, folder: beacon::FOLDER, name: "alone", window: uvec2(512, 288) },
    Run { game: beacon::game, folder: beacon::FOLDER, name: "match", window: uvec2(333, 201) },
];
/// Two thirds of a tick, so that the picture is blended.
const BETWEEN_TICKS: Duration = Duration::from_millis(11);

fn pins(run: Run) -> PathBuf {
    Path::new(run.folder).join("pins").join(run.name)
}

fn start(run: Run) -> (Harness, Replay) {
    let replay = Replay::open(pins(run).join("input.replay")).unwrap();
    (Setup::new(run.game).window(run.window.x, run.window.y).start_replay(&replay).unwrap(), replay)
}

/// Each line of a file is a tick and a checksum.
fn checksums(path: PathBuf) -> Vec<(u64, u64)> {
    let parse = |(tick, sum): (&str, &str)| (tick.parse().unwrap(), u64::from_str_radix(sum, 16).unwrap());
    std::fs::read_to_string(path).unwrap().lines().map(|line| parse(line.split_once(' ').unwrap())).collect()
}

/// The ticks of a run's pictures, each of which is named `TICK.png`.
fn pictured_ticks(run: Run) -> Vec<u64> {
    let files = pins(run).read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut ticks: Vec<u64> = files.filter_map(|name| name.strip_suffix(".png")?.parse().ok()).collect();
    ticks.sort_unstable();
    ticks
}

#[test]
fn the_replays_play_to_their_hashes_and_record_as_the_same_files() {
    for run in QUARRY {
        let (mut play, replay) = start(run);
        assert_eq!(play.step(replay.ticks()).ticks(), replay.ticks());
        assert_eq!(play.scene_names(), ["Gallery"]);
        assert_eq!(play.diagnostics(), [""; 0]);
        // The header's length and checksums aside, only the optional record of digests is added.
        let (fresh, released) = (play.recording().encode(), std::fs::read(pins(run).join("input.replay")).unwrap());
        assert!(fresh[..12] == released[..12] && fresh[24..released.len()] == released[24..], "{run:?}");
        assert_eq!((fresh[released.len()], play.recording()), (128, replay));
    }
}

#[test]
fn the_replays_of_version_2_play_to_their_hashes_and_record_as_the_same_runs() {
    for run in BEACON {
        let (mut play, replay) = start(run);
        assert_eq!(std::fs::read(pins(run).join("input.replay")).unwrap()[8], 2);
        assert_eq!(play.step(replay.ticks()).scene_names(), ["Cliff"]);
        assert_eq!(play.diagnostics(), [""; 0]);
        assert_eq!(play.recording(), replay);
        play.assert_deterministic();
    }
}

#[test]
fn the_journal_of_a_match_that_was_killed_plays_to_its_hash() {
    let journal = Replay::open(Path::new(beacon::FOLDER).join("pins/killed.journal")).unwrap();
    let mut play = Setup::new(beacon::game).start_replay(&journal).unwrap();
    assert_eq!((play.step(journal.ticks()).ticks(), play.state_hash()), (294, 0xaf75_bf90_c63e_9d5e));
}

#[test]
fn a_save_of_the_game_s_own_type_loads_and_is_stored_again() {
    let (mut play, replay) = start(BEACON[0]);
    let before: beacon::Profile = play.saved("profile").unwrap().unpack().unwrap();
    assert_eq!(before, beacon::Profile { name: "Zo".into(), volume: 0.5, visits: vec![(vec2(1.5, -2.0), None)] });
    assert_eq!(play.saved("old"), None);
    let after: beacon::Profile = play.step(replay.ticks()).saved("profile").unwrap().unpack().unwrap();
    assert_eq!((after.name.as_str(), after.volume, after.visits[1].1), ("Zoë", 0.6, Some(Color::CYAN)));
}

#[test]
fn the_pictures_are_the_same_to_the_byte() {
    let mut compared = 0;
    for run in QUARRY.into_iter().chain(BEACON) {
        let (mut play, _) = start(run);
        play.advance(BETWEEN_TICKS);
        for tick in pictured_ticks(run) {
            let picture = play.step(tick - play.ticks()).advance(Duration::ZERO).screenshot();
            let pin = pins(run).join(format!("{tick}.png"));
            // Not `assert_screenshot`, which can be told to accept a new picture.
            if picture != Image::open(&pin).unwrap() {
                let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("frozen-{}-{tick}.png", run.name));
                picture.save(&path).unwrap();
                panic!("{} differs from {}", path.display(), pin.display());
            }
            compared += 1;
        }
    }
    assert_eq!(compared, 24 + 11);
}

#[test]
fn the_sound_is_the_same_to_the_bit() {
    for run in QUARRY.into_iter().chain(BEACON) {
        let (mut play, replay) = start(run);
        for (tick, pinned) in checksums(pins(run).join("sound.txt")) {
            let samples = play.listen(tick - play.ticks());
            assert_eq!(StateHasher::default().add(&samples).finish(), pinned, "{run:?}, up to tick {tick}");
        }
        assert_eq!(play.ticks(), replay.ticks());
    }
}

#[test]
fn the_game_loads_and_stores_the_same_saves() {
    let (mut play, replay) = start(QUARRY[0]);
    play.assert_text("best 25").step(replay.ticks());
    let progress = play.saved("progress").unwrap();
    assert_eq!((progress.get("best"), progress.get("name")), (Some(1382), Some("Zoë".to_owned())));
}

#[test]
fn a_game_s_own_types_do_not_clash_with_the_prelude() {
    mod components {
        pub struct Character;
        pub struct Light;
        pub struct Platform;
        pub struct Style;
    }
    use components::*;
    use phosphor2d::prelude::*;

    assert_eq!(size_of_val(&(Character, Light, Platform, Style, Hidden)), 0);
}

#[test]
fn the_game_rewinds() {
    let (mut play, replay) = start(QUARRY[0]);
    play.step(replay.ticks()).assert_deterministic();
}
