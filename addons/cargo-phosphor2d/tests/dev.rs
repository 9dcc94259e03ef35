//! `cargo phosphor2d dev` on a stand-in for a game, which needs no window and builds in a moment. The window tests of the
//! demo have the game's side.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// It leaves a note for the next run, and answers each line of input, or exits with that status.
const GAME: &str = r#"
fn main() {
    let note = std::path::Path::new(&std::env::var("PHOSPHOR2D_DEV").unwrap()).join("note");
    let before = std::fs::read_to_string(&note).unwrap_or("nothing".into());
    std::fs::write(note, game_rules::WORD).unwrap();
    assert_eq!(std::env::var("CARGO_MANIFEST_DIR").unwrap(), env!("CARGO_MANIFEST_DIR"));
    println!("{} after {before}, with {:?}", game_rules::WORD, std::env::args().skip(1).collect::<Vec<_>>());
    for line in std::io::stdin().lines().map(Result::unwrap) {
        match line.parse() {
            Ok(status) => std::process::exit(status),
            Err(_) => println!("{} hears {line}", game_rules::WORD),
        }
    }
}"#;

struct Dev {
    folder: PathBuf,
    process: Child,
    lines: Receiver<String>,
}

fn write(path: PathBuf, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn rules(word: &str) -> String {
    format!("pub const WORD: &str = {word:?};")
}

/// A game, and a library of its own that is outside its workspace.
fn project(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("dev").join(name);
    let _ = fs::remove_dir_all(&folder);
    let manifest = |name: &str| format!("[workspace]\n[package]\nname = '{name}'\nedition = '2024'\n");
    write(folder.join("my game/Cargo.toml"), &(manifest("game") + "[dependencies]\ngame-rules.path = '../rules'"));
    write(folder.join("my game/src/main.rs"), GAME);
    write(folder.join("rules/Cargo.toml"), &manifest("game-rules"));
    write(folder.join("rules/src/lib.rs"), &rules("first"));
    folder
}

fn forward(stream: impl Read + Send + 'static, lines: Sender<String>) {
    std::thread::spawn(move || {
        BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|line| lines.send(line))
    });
}

impl Dev {
    fn start(folder: PathBuf, arguments: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-phosphor2d"));
        command.arg("phosphor2d").args(arguments).current_dir(folder.join("my game")).env_remove("CARGO_TARGET_DIR");
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (sender, lines) = mpsc::channel();
        forward(process.stdout.take().unwrap(), sender.clone());
        forward(process.stderr.take().unwrap(), sender);
        Self { folder, process, lines }
    }

    #[track_caller]
    fn expect(&mut self, words: &str) -> &mut Self {
        let mut others = Vec::new();
        while !others.last().is_some_and(|line: &String| line.contains(words)) {
            others.push(self.lines.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no {words:?} in {others:#?}")));
        }
        self
    }

    fn save(&mut self, path: &str, text: &str) -> &mut Self {
        write(self.folder.join(path), text);
        self
    }

    fn tell(&mut self, line: &str) -> &mut Self {
        writeln!(self.process.stdin.as_ref().unwrap(), "{line}").unwrap();
        self
    }

    fn status(&mut self) -> Option<i32> {
        // Its streams close as it ends.
        while self.lines.recv_timeout(PATIENCE).is_ok() {}
        (0..1000).find_map(|_| {
            std::thread::sleep(Duration::from_millis(10));
            self.process.try_wait().unwrap()?.code()
        })
    }
}

impl Drop for Dev {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn a_save_replaces_the_game_unless_it_does_not_compile() {
    let mut dev = Dev::start(project("saves"), &["dev", "--quiet", "--", "--level", "two words"]);
    dev.expect(r#"first after nothing, with ["--level", "two words"]"#);
    dev.save("rules/src/lib.rs", &rules("second")).expect("second after first");
    dev.save("my game/src/main.rs", "fn main() { oops }").expect("the old game goes on");
    dev.tell("hello").expect("second hears hello");
    dev.save("my game/src/main.rs", &GAME.replace("after", "follows")).expect("second follows second");
    assert_eq!(dev.tell("0").status(), Some(0));
}

#[test]
fn a_game_that_fails_or_never_built_comes_back_after_the_next_save() {
    let folder = project("failures");
    write(folder.join("my game/src/main.rs"), "oops");
    let mut dev = Dev::start(folder, &["dev"]);
    dev.expect("The build has failed").save("my game/src/main.rs", GAME).expect("first after nothing");
    dev.tell("101").expect("The game has failed");
    dev.save("rules/src/lib.rs", &rules("mended")).expect("mended after first");
    assert_eq!(dev.tell("2").expect("refuses its flags").status(), Some(1));
}

#[test]
fn each_dev_starts_a_run_of_its_own() {
    let folder = project("twice");
    let mut first = Dev::start(folder.clone(), &["dev"]);
    first.expect("first after nothing");
    assert_eq!(Dev::start(folder.clone(), &["dev"]).expect("first after nothing").tell("0").status(), Some(0));
    assert_eq!(first.tell("0").status(), Some(0));
    assert_eq!(Dev::start(folder, &["dev"]).expect("first after nothing").tell("0").status(), Some(0));
}

#[test]
fn mistakes_are_named() {
    let folder = project("mistakes");
    assert_eq!(Dev::start(folder.clone(), &["deb"]).expect("no command \"deb\"").status(), Some(2));
    assert_eq!(
        Dev::start(folder.clone(), &["dev", "--manifest-path", "none/Cargo.toml"]).expect("cannot read").status(),
        Some(1)
    );
    write(folder.join("my game/src/bin/editor.rs"), "fn main() {}");
    assert_eq!(Dev::start(folder, &["dev"]).expect(r#"["editor", "game"]; choose with --bin"#).status(), Some(1));
}
