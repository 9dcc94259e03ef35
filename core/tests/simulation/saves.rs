//! Saves, as a scene uses them.

use phosphor2d::prelude::*;
use phosphor2d::testing::Setup;

use crate::fixtures::{IDLE, Script, assert_says, note, notes, reseal};
use crate::machine::{Disk, Report, Run};

fn visits(count: i64) -> SaveData {
    SaveData::default().set("visits", count).clone()
}

/// The bytes that the engine writes for `data`.
fn file_of(data: &SaveData) -> Vec<u8> {
    #[derive(Clone, Debug)]
    struct Writer(SaveData);
    impl Scene for Writer {
        fn init(&mut self, cx: &mut Context) -> Result {
            cx.saves.store("file", &self.0)
        }
    }
    let disk = Disk::default();
    Run::new("--ticks 0").disk(&disk).launch(|_| Ok(Engine::new(Config::new("test", 8, 8), Writer(data.clone()))));
    disk.shelf().saves.remove("file").unwrap()
}

/// Adds one to a saved count on each tick, and notes it.
fn counter(_: &Args) -> Result<Engine> {
    let update = |cx: &mut Context| {
        let count = cx.saves.load("count").unwrap().unwrap_or_default().get_or("visits", 0) + 1;
        cx.saves.store("count", &visits(count)).unwrap();
        cx.world.spawn((Score(count),));
        note(count);
    };
    Script { update, ..IDLE }.engine()
}

fn count_twice(disk: &Disk) -> Report {
    let report = Run::new("--ticks 2 --stats --record a").disk(disk).launch(counter);
    assert_eq!(report.status, 0);
    report
}

#[test]
fn a_removed_save_of_any_version_is_gone_in_this_run_and_the_next() {
    let disk = Disk::default();
    disk.shelf().saves.insert("count".to_owned(), file_of(visits(7).set_version(3)));
    let init = |cx: &mut Context| {
        ["count", "count", "never"].into_iter().for_each(|name| cx.saves.remove(name).unwrap());
        note(cx.saves.load("count").unwrap().is_none());
    };
    let report = Run::new("--ticks 1 --stats").disk(&disk).launch(|_| Script { init, ..IDLE }.engine());
    assert_eq!([report.stat("diagnostics"), count_twice(&disk).stat("diagnostics")], ["[]", "[]"]);
    assert_eq!(notes(), ["true", "1", "2"]);
    assert_eq!(disk.shelf().saves.keys().collect::<Vec<_>>(), ["count"]);
}

#[test]
fn a_save_lasts_from_one_run_to_the_next() {
    let disk = Disk::default();
    assert_eq!([count_twice(&disk).stat("diagnostics"), count_twice(&disk).stat("diagnostics")], ["[]", "[]"]);
    assert_eq!(notes(), ["1", "2", "3", "4"]);
}

#[test]
fn a_damaged_or_newer_save_is_set_aside_whole_and_reported() {
    let mut damaged = file_of(&visits(7));
    let mut newer_format = file_of(&visits(7));
    damaged[30] ^= 1;
    newer_format[8] = 2;
    reseal(&mut newer_format);
    let newer_game = file_of(visits(0).set_version(2));
    for (file, reason) in [(damaged, "damaged"), (newer_format, "newer format"), (newer_game, "newer version")] {
        let disk = Disk::holding("count", &file);
        assert_says(count_twice(&disk).stat("diagnostics"), &["set aside as the attic", reason]);
        assert_eq!(disk.shelf().aside, std::slice::from_ref(&file));
        assert_eq!(disk.shelf().saves["count"], file_of(&visits(2)));

        let stuck = Disk::holding("count", &file);
        stuck.shelf().failing = ("set aside", u32::MAX);
        assert_says(count_twice(&stuck).stat("diagnostics"), &["not written", reason]);
        assert_eq!(stuck.shelf().saves["count"], file);
    }
}

#[test]
fn a_good_save_that_failed_to_load_is_not_overwritten_by_a_fresh_start() {
    let disk = Disk::holding("count", &file_of(&visits(900)));
    disk.shelf().failing = ("read", 1);
    assert_says(count_twice(&disk).stat("diagnostics"), &["not loaded", "set aside"]);
    assert_eq!(disk.shelf().aside, [file_of(&visits(900))]);
}

#[test]
fn a_failing_store_is_one_warning_and_the_same_game() {
    let healthy = count_twice(&Disk::default());
    for call in ["open", "write"] {
        let disk = Disk::default();
        disk.shelf().failing = (call, u32::MAX);
        let report = count_twice(&disk);
        assert_eq!(report.stat("diagnostics").matches("the disk is unwell").count(), 1);
        assert_eq!(report.stat("state_hash"), healthy.stat("state_hash"));
    }
}

#[test]
fn a_name_that_is_no_plain_file_name_is_an_error() {
    let mut play = IDLE.start();
    for name in ["", "../up", "a/b", "a\\b", "Slot", "a.b", "nul", &"x".repeat(65)] {
        assert_says(play.with_context(|cx| cx.saves.load(name)).unwrap_err(), &["cannot name a save"]);
        assert_says(play.with_context(|cx| cx.saves.store(name, &visits(1))).unwrap_err(), &["cannot name a save"]);
    }
}

#[test]
fn headless_runs_and_replays_never_touch_the_real_store() {
    let recorded = count_twice(&Disk::holding("count", &file_of(&visits(10))));
    let disk = Disk::holding("count", &file_of(&visits(50)));
    for flags in ["--backend headless --ticks 2", "--replay a", "--backend headless --replay a"] {
        assert_eq!(Run::new(flags).disk(&disk).file("a", &recorded.files["a"]).launch(counter).status, 0);
    }
    assert_eq!(notes(), ["11", "12", "1", "2", "11", "12", "11", "12"]);
    assert_eq!(disk.shelf().calls, [""; 0]);
}

#[test]
fn a_bot_in_a_window_leaves_the_players_saves_alone() {
    let disk = Disk::holding("count", &file_of(&visits(50)));
    assert_eq!(Run::new("--ticks 2").disk(&disk).launch(|args| Ok(counter(args)?.with_bot(|_| {}))).status, 0);
    assert_eq!(notes(), ["1", "2"]);
    assert_eq!(disk.shelf().calls, [""; 0]);
}

#[test]
fn a_restored_game_loads_what_it_first_loaded_and_not_what_it_stored_later() {
    let mut play = Setup::new(counter).save("count", visits(10)).start();
    let snapshot = play.snapshot();
    assert_eq!(play.step(2).restore(&snapshot).step(2).saved("count"), Some(&visits(12)));
    assert_eq!(play.find_divergence(), Ok(None));
}

#[test]
fn a_run_with_a_gamepad_a_save_and_a_menu_replays_with_none_of_them() {
    #[derive(Clone, Debug)]
    struct Options(Menu<u8>);
    impl Scene for Options {
        fn update(&mut self, cx: &mut Context) -> Result {
            if self.0.update(cx.input) == Some(MenuEvent::Chosen(1)) {
                let count = cx.saves.load("count")?.unwrap_or_default().get_or("visits", 0);
                cx.world.spawn((Score(count),));
                note(count);
                cx.saves.store("count", &visits(count + 1))?;
            }
            Ok(())
        }
    }
    let menu = Menu::new(Rect::new(0.0, 0.0, 9.0, 9.0), 0.0).button(0, "New").button(1, "Continue");
    let game = |_: &Args| Ok(Engine::new(Config::new("test", 64, 36), Options(menu.clone())));
    let live = Run::new("--ticks 90 --stats --record a")
        .disk(&Disk::holding("count", &file_of(&visits(41))))
        .at(5, Event::PadMoved(0, PadAxis::LeftY, 0.9))
        .at(9, Event::PadDown(0, PadButton::South))
        .at(12, Event::PadDisconnected(0))
        .launch(game);
    let again = Run::new("--backend headless --stats --replay a").file("a", &live.files["a"]).launch(game);
    assert_eq!((again.status, again.stat("state_hash")), (0, live.stat("state_hash")));
    assert_eq!(notes(), ["41", "41"]);
}
