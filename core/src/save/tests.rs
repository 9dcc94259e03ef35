use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use super::data::SaveData;
use super::folder::{SaveFolder, folder_name};
use super::format::{MAX_BYTES, SAVE};
use super::name::check_name;
use crate::random::Rng;

/// A folder that does not exist yet, and is removed afterwards.
struct Scratch(PathBuf);

impl Scratch {
    fn new(name: &str) -> Self {
        Self(std::env::temp_dir().join(format!("phosphor2d-save-{}-{name}", std::process::id())))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

fn sample() -> SaveData {
    let mut save = SaveData::default();
    save.set_version(3).set("on", true).set("big", u64::MAX).set("low", i64::MIN).set("speed", 0.1_f32);
    save.set("nan", f64::NAN).set("name", "Zoë").set("blob", b"\0\xff").set("grid", [[1, 2], [3, -4]]);
    save.set("words", ["a", "b"]).set("none", Vec::<f32>::new());
    save
}

fn error(file: &[u8]) -> String {
    SaveData::decode(file).unwrap_err().to_string()
}

#[test]
fn every_kind_of_value_survives_the_file() {
    let save = SaveData::decode(&sample().encode().unwrap()).unwrap();
    assert_eq!(save, sample());
    assert_eq!((save.version(), save.get("on"), save.get("speed")), (3, Some(true), Some(0.1_f32)));
    assert_eq!((save.get("big"), save.get("low")), (Some(u64::MAX), Some(i64::MIN)));
    assert_eq!((save.get("name"), save.get("blob")), (Some("Zoë".to_owned()), Some(vec![0_u8, 255])));
    assert_eq!(save.get("grid"), Some([[1, 2], [3, -4]]));
}

#[test]
fn a_value_that_does_not_fit_the_type_gives_the_default() {
    let mut save = sample();
    assert_eq!([save.get_or("big", 7), save.get_or("name", 7), save.get_or("speed", 7), save.get_or("x", 7)], [7; 4]);
    assert_eq!(save.get::<[u8; 3]>("blob"), None);
    assert!(save.remove("big") && save.names().all(|name| name != "big"));
}

#[test]
fn the_layout_is_as_documented() {
    let file = SaveData::default().set_version(2).set("a", [true]).encode().unwrap();
    assert_eq!(&file[..16], b"P2DSAVE\0\x01\0\0\0\x13\0\0\0");
    assert_eq!(file[16..20], crc32fast::hash(&file[24..]).to_le_bytes());
    assert_eq!(file[20..24], crc32fast::hash(&file[..20]).to_le_bytes());
    assert_eq!(&file[24..], b"\x02\0\0\0\x01\0\0\0\x01\0\0\0a\x07\x01\0\0\0\x01");
}

#[test]
fn errors_tell_the_kinds_of_bad_file_apart() {
    let file = sample().encode().unwrap();
    assert!(error(b"").contains("empty"));
    assert!(error(b"best = 12").contains("not a phosphor2d save"));
    assert!(error(&SAVE.seal(2, b"anything")).contains("newer format version 2"));
    assert!(error(&[&file[..], b"!"].concat()).contains("damaged"));
    for length in 1..file.len() {
        assert!(error(&file[..length]).contains("truncated"));
    }
    for bit in 64..file.len() * 8 {
        let mut flipped = file.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        assert!(error(&flipped).contains("damaged"), "bit {bit}");
    }
}

#[test]
fn limits_hold_in_both_directions() {
    let refusal = |save: &mut SaveData| save.encode().unwrap_err().to_string();
    assert!(refusal(SaveData::default().set("a", vec![0_u8; MAX_BYTES])).contains("bytes"));
    assert!(refusal(SaveData::default().set("a", vec![true; 1 << 20])).contains("values"));
    assert!(refusal(SaveData::default().set("a", [[[[[[[[[1]]]]]]]]])).contains("levels"));
    let with_value = |value: &[u8]| SAVE.seal(1, &[b"\0\0\0\0\x01\0\0\0\0\0\0\0", value].concat());
    assert!(error(&with_value(b"\x07\xff\xff\xff\xff")).contains("values"));
    assert!(error(&with_value(&b"\x07\x01\0\0\0".repeat(100_000))).contains("levels"));
    assert!(error(&with_value(b"\x06\xff\xff\xff\xff")).contains("damaged"));
}

#[test]
fn mutated_bodies_with_good_checksums_never_panic() {
    let file = sample().encode().unwrap();
    let mut rng = Rng::new(1);
    for _ in 0..20_000 {
        let mut body = file[24..].to_vec();
        for _ in 0..=rng.bits() % 3 {
            let index = rng.bits() as usize % body.len();
            body[index] = (rng.bits() >> (24 + rng.bits() % 8)) as u8;
        }
        if let Ok(save) = SaveData::decode(&SAVE.seal(1, &body)) {
            assert_eq!(SaveData::decode(&save.encode().unwrap()), Ok(save));
        }
    }
}

#[test]
fn only_names_that_are_one_plain_file_everywhere_are_accepted() {
    let long = "a".repeat(65);
    for name in ["", ".", "..", "../a", "/a", "a\\b", "c:a", "a.", "a ", "a\0", "Slot", "é", "nul", "com1", &long] {
        assert!(check_name(name).is_err(), "{name:?}");
    }
    for name in ["slot-1", "high_scores", "console", "com10", &long[1..]] {
        assert_eq!(check_name(name), Ok(()));
    }
    let scratch = Scratch::new("names");
    let folder = SaveFolder::at(scratch.0.join("inner"));
    assert!(folder.write("../a", b"").is_err() && folder.read("../a").is_err() && folder.set_aside("../a").is_err());
    assert!(!scratch.0.exists());
}

#[test]
fn any_title_gives_a_plain_folder_name() {
    assert_eq!(["Star Run: Part 2!", "../x", "星の旅"].map(folder_name), ["star-run-part-2", "x", "星の旅"]);
    for title in ["", "..", "NUL", "COM²", &"long".repeat(99)] {
        assert!(folder_name(title).starts_with("game-"), "{title}");
    }
}

#[test]
fn setting_aside_never_overwrites() {
    let scratch = Scratch::new("aside");
    let folder = SaveFolder::at(&scratch.0);
    assert_eq!(folder.read("slot"), Ok(None));
    let paths = ["one", "two"].map(|text| {
        folder.write("slot", text.as_bytes()).unwrap();
        folder.set_aside("slot").unwrap()
    });
    assert_eq!(paths.map(|path| fs::read_to_string(path).unwrap()), ["one", "two"]);
    assert_eq!(folder.read("slot"), Ok(None));
    assert!(folder.set_aside("slot").is_err() && !scratch.0.join("slot.save.bad-3").exists());
}

#[test]
fn a_folder_that_cannot_be_written_gives_an_error_with_the_path() {
    let scratch = Scratch::new("blocked");
    let blocked = scratch.0.join("file");
    crate::files::write(&blocked, b"").unwrap();
    let message = SaveFolder::at(&blocked).write("slot", b"x").unwrap_err().to_string();
    assert!(message.contains(blocked.join("slot.save").to_str().unwrap()), "{message}");
}

#[test]
fn a_lock_that_another_program_holds_is_an_error_after_a_short_wait() {
    let scratch = Scratch::new("locked");
    let folder = SaveFolder::at(&scratch.0);
    folder.write("slot", b"old").unwrap();
    let lock = fs::File::open(scratch.0.join(".lock")).unwrap();
    lock.lock().unwrap();
    let message = folder.write("slot", b"new").unwrap_err().to_string();
    assert!(message.contains("another program has held the lock"), "{message}");
    assert_eq!(fs::read(scratch.0.join("slot.save")).unwrap(), b"old");
}

#[test]
fn two_writers_at_once_do_not_mix_their_data() {
    let scratch = Scratch::new("race");
    let folder = &SaveFolder::at(&scratch.0);
    std::thread::scope(|scope| {
        for writer in 0..2 {
            scope.spawn(move || {
                for _ in 0..10 {
                    folder.write("slot", &numbered(writer)).unwrap();
                    SaveData::decode(&folder.read("slot").unwrap().unwrap()).unwrap();
                }
            });
        }
    });
}

fn numbered(number: u32) -> Vec<u8> {
    SaveData::default().set_version(number).set("filler", vec![number as u8; 500_000]).encode().unwrap()
}

#[test]
fn killing_the_process_during_a_save_leaves_the_old_data_or_the_new() {
    const NAME: &str = "save::tests::killing_the_process_during_a_save_leaves_the_old_data_or_the_new";
    const CHILD: &str = "PHOSPHOR2D_TEST_SAVE_LOOP";
    if std::env::var_os(CHILD).is_some() {
        let folder = SaveFolder::for_game("Killed").unwrap();
        let files = [numbered(0), numbered(1)];
        // If the parent dies first, printing fails and ends the loop.
        for file in files.iter().cycle() {
            folder.write("slot", file).unwrap();
            println!("saved");
        }
    }
    let scratch = Scratch::new("kill");
    for round in 0..20 {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args([NAME, "--exact", "--nocapture"]).env(CHILD, "1").env("PHOSPHOR2D_SAVE_DIR", &scratch.0);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let saving = lines.any(|line| line.unwrap().ends_with("saved"));
        // The pause only varies where the kill lands.
        std::thread::sleep(std::time::Duration::from_micros(round * 170));
        child.kill().unwrap();
        child.wait().unwrap();
        let file = SaveFolder::at(&scratch.0).read("slot").unwrap().unwrap();
        assert!(saving && [numbered(0), numbered(1)].contains(&file));
    }
    assert!(fs::read_dir(&scratch.0).unwrap().count() <= 3, "drafts pile up");
}
