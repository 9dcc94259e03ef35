//! The journal, which outlives a run that is cut short.

use std::fs;
use std::path::Path;

use phosphor2d::Replay;
use phosphor2d::prelude::*;
use phosphor2d::testing::{Harness, Setup};

use crate::fixtures::{IDLE, Script, assert_says, note, notes, scratch_folder, walk};
use crate::machine::{Disk, Run};

fn played(recording: &Path, flags: &str) -> Run {
    let run = Run::new(&format!("--unpaced --seed 5 --speed 2 {flags}")).journalled(recording);
    run.at(3, Event::KeyDown(Key::Right)).tap(20, Key::Space).at(50, Event::KeyUp(Key::Right)).tap(70, Key::Space)
}

fn journal_of(recording: &Path) -> Vec<u8> {
    fs::read(recording.with_added_extension("part")).unwrap()
}

fn replayed(replay: &Replay) -> Harness {
    let mut play = Setup::new(walk).start_replay(replay).unwrap();
    play.step(replay.ticks());
    play
}

#[test]
fn a_journal_that_is_cut_at_any_byte_plays_up_to_its_last_whole_tick() {
    let path = scratch_folder().join("run");
    let whole = played(&path, "--ticks 130").launch(walk).files.into_values().next().unwrap();
    let mut straight = Setup::new(walk).start_replay(&Replay::decode(&whole).unwrap()).unwrap();
    played(&path, "").dying_after(130).launch(walk);
    let journal = journal_of(&path);

    let mut lengths = Vec::new();
    for end in 0..=journal.len() {
        match Replay::decode(&journal[..end]) {
            Ok(replay) => {
                let hash = straight.step(replay.ticks() - straight.ticks()).state_hash();
                assert_eq!(replayed(&replay).state_hash(), hash, "at byte {end}");
                lengths.push(replay.ticks());
            }
            Err(error) => assert!(lengths.is_empty(), "at byte {end}: {error}"),
        }
    }
    lengths.dedup();
    assert_eq!(lengths, (0..=130).collect::<Vec<u64>>());
}

#[test]
fn a_damaged_journal_is_refused_or_plays_a_true_beginning() {
    let path = scratch_folder().join("run");
    played(&path, "").dying_after(80).launch(walk);
    let journal = journal_of(&path);
    let whole = Replay::decode(&journal).unwrap();
    assert_eq!(Replay::decode(&[&journal[..], &[0; 4096]].concat()).unwrap(), whole, "a power cut leaves zeros");
    for index in 0..journal.len() {
        let mut damaged = journal.clone();
        damaged[index] ^= 0x14;
        if let Ok(replay) = Replay::decode(&damaged) {
            assert!(replay.ticks() < 80 && whole.events().starts_with(replay.events()), "at byte {index}");
            replayed(&replay);
        }
    }
}

#[test]
fn a_clean_exit_removes_the_journal_unless_the_recording_cannot_be_written() {
    let folder = scratch_folder();
    assert_eq!(played(&folder.join("run"), "--ticks 30").launch(walk).files.len(), 1);
    assert_eq!(folder.read_dir().unwrap().count(), 0);

    let report = played(&folder.join("full/run"), "--ticks 30").launch(walk);
    assert_eq!(report.status, 1);
    assert_says(report.log, &["no room", "the run is in", "run.part"]);
    assert_eq!(Replay::decode(&journal_of(&folder.join("full/run"))).unwrap().ticks(), 30);
}

#[test]
fn the_journal_of_a_crash_is_not_written_over_by_the_next_run() {
    let path = scratch_folder().join("run");
    played(&path, "").dying_after(25).launch(walk);
    assert_says(played(&path, "--ticks 5").launch(walk).log, &["run.part.old"]);
    assert_eq!(Replay::open(path.with_extension("part.old")).unwrap().ticks(), 25);
}

#[test]
fn the_journal_follows_a_rewind() {
    let path = scratch_folder().join("run");
    let rewound = |flags| {
        let run = played(&path, flags).tap(10, Key::F3).tap(75, Key::F5).tap(76, Key::F5).tap(77, Key::F4);
        run.at(80, Event::KeyDown(Key::Left))
    };
    let hash = rewound("--ticks 100 --stats").launch(walk).stat("state_hash").to_owned();
    rewound("").dying_after(131).launch(walk);
    let replay = Replay::decode(&journal_of(&path)).unwrap();
    assert_eq!(replay.events().iter().filter(|(_, event)| *event == Event::KeyDown(Key::Space)).count(), 1);
    assert_eq!((replay.ticks(), format!("\"{:016x}\"", replayed(&replay).state_hash())), (100, hash));
}

#[test]
fn the_journal_has_the_saves_that_were_loaded() {
    let update = |cx: &mut Context| {
        if cx.time.tick() == 4 {
            let mut data = cx.saves.load("visits").unwrap().unwrap_or_default();
            data.set("count", data.get_or("count", 0) + 1);
            note(data.get_or("count", 0));
            cx.saves.store("visits", &data).unwrap();
        }
    };
    let game = move |_: &Args| Script { update, ..IDLE }.engine();
    let (path, disk) = (scratch_folder().join("run"), Disk::default());
    for _ in 0..2 {
        Run::new("--unpaced").disk(&disk).journalled(&path).dying_after(4).launch(game);
    }
    Run::new("--backend headless --replay a").file("a", &journal_of(&path)).launch(game);
    assert_eq!(notes(), ["1", "2", "2"]);
}

#[test]
fn an_hour_with_both_sticks_moving_takes_under_ten_megabytes() {
    const MINUTES: usize = 2;
    let path = scratch_folder().join("run");
    let mut rng = Rng::new(1);
    let mut run = Run::new("--unpaced --size 8x8").journalled(&path).at(1, Event::PadConnected(0));
    for frame in 1..=MINUTES as u32 * 3600 {
        for axis in [PadAxis::LeftX, PadAxis::LeftY, PadAxis::RightX, PadAxis::RightY].repeat(4) {
            run = run.at(frame, Event::PadMoved(0, axis, rng.range(0.7..1.0)));
        }
    }
    run.dying_after(MINUTES as u32 * 3600).launch(walk);
    let journal = journal_of(&path);
    let replay = Replay::decode(&journal).unwrap();
    assert_eq!(replay.events().len(), 1 + MINUTES * 3600 * 4);
    for size in [journal.len(), replay.encode().len()] {
        assert!(size * 60 / MINUTES < 10_000_000, "{size} bytes");
    }
}

#[test]
fn a_replay_that_is_larger_than_any_foreign_file_may_be_is_opened() {
    let mut data = SaveData::default();
    data.set("filler", "x".repeat(14 << 20));
    let init = |cx: &mut Context| ["a", "b", "c", "d", "e"].into_iter().for_each(|name| _ = cx.saves.load(name));
    let setup = Setup::new(move |_| Script { init, ..IDLE }.engine());
    let setup = ["a", "b", "c", "d", "e"].into_iter().fold(setup, |setup, name| setup.save(name, data.clone()));
    let (path, recording) = (scratch_folder().join("large"), setup.start().step(1).recording());
    recording.save(&path).unwrap();
    assert!(path.metadata().unwrap().len() > 64 << 20 && Replay::open(&path).unwrap() == recording);
    fs::remove_file(path).unwrap();
}
