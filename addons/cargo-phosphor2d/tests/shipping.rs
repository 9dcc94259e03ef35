//! `new`, and `bundle` on a stand-in for a game, which builds in a moment. `scripts/test-web`,
//! `scripts/test-packages` and `scripts/test-shipping` use real games.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const TOOL: &str = env!("CARGO_BIN_EXE_cargo-phosphor2d");

fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("shipping").join(name);
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn write(path: PathBuf, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}

/// Its status, and all that it printed.
fn run(command: &mut Command) -> (i32, String) {
    let output = command.env_remove("CARGO_TARGET_DIR").output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn tool(folder: &Path, arguments: &[&str]) -> (i32, String) {
    run(Command::new(TOOL).args(arguments).current_dir(folder))
}

#[track_caller]
fn assert_refuses((status, said): (i32, String), words: &[&str]) {
    assert!(status != 0 && said.matches("error: ").count() == 1, "{status}: {said}");
    assert!(words.iter().all(|word| said.contains(word)), "it does not say all of {words:?}: {said}");
}

/// Unpacks the archive whose name starts so, and gives its folder.
fn unpack(out: &Path, start: &str) -> PathBuf {
    let name = format!("{start}-1.2.3-linux-{}", std::env::consts::ARCH);
    let archive = fs::File::open(out.join(format!("{name}.tar.gz"))).unwrap();
    tar::Archive::new(flate2::read::GzDecoder::new(archive)).unpack(out).unwrap();
    out.join(name)
}

/// A game that prints its asset, with a library that has a licence.
fn game(name: &str, settings: &str, code: &str) -> PathBuf {
    let folder = empty_folder(name).join("my game");
    let manifest = "[workspace]\n[package]\nname = 'game'\nversion = '1.2.3'\nedition = '2024'\n";
    let rest = format!("[dependencies]\nrules.path = 'rules'\n[package.metadata.phosphor2d]\n{settings}");
    write(folder.join("Cargo.toml"), manifest.to_owned() + &rest);
    write(folder.join("rules/Cargo.toml"), "[package]\nname = 'rules'\nedition = '2024'\nlicense = 'Zlib'");
    write(folder.join("rules/src/lib.rs"), "");
    write(folder.join("rules/LICENSE"), "The rules' terms.");
    write(folder.join("assets/notes/é 1.txt"), "hello");
    write(folder.join("assets/.hidden"), "");
    let main = r#"fn main() {
        let asset = std::env::current_exe().unwrap().with_file_name("assets/notes/é 1.txt");
        let words: Vec<String> = std::env::args().skip(1).collect();
        print!("{} {words:?} {:?}", std::fs::read_to_string(asset).unwrap(), option_env!("PHOSPHOR2D_MESSAGE_BOX"));
    }"#;
    write(folder.join("src/main.rs"), main);
    write(folder.join("src/level.rs"), code);
    folder
}

#[test]
fn new_takes_the_engine_from_its_checkout_or_from_where_it_is_told() {
    let folder = empty_folder("origins");
    assert_eq!(tool(&folder, &["new", "games/space_cats-2"]).0, 0);
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
    let manifest = read(folder.join("games/space_cats-2/Cargo.toml"));
    assert!(manifest.contains(&format!("path = {:?}", root.join("core"))), "{manifest}");
    assert!(read(folder.join("games/space_cats-2/src/main.rs")).contains(r#"Config::new("Space Cats 2""#));

    assert_eq!(tool(&folder, &["new", "told", "--engine", r#"file:///a "b" {core}"#]).0, 0);
    assert_eq!(read(folder.join("told/Cargo.toml")).matches(r#"git = "file:///a \"b\" {core}""#).count(), 5);
    assert_refuses(tool(&folder, &["new", "lost", "--engine", "games"]), &["games is not a checkout", "--engine"]);
    assert!(!folder.join("lost").exists());
}

#[test]
fn an_installed_tool_gives_the_commit_that_it_came_from() {
    let folder = empty_folder("installed");
    fs::create_dir(folder.join("bin")).unwrap();
    fs::hard_link(TOOL, folder.join("bin/cargo-phosphor2d")).unwrap();
    let record = r#"{"installs": {"cargo-phosphor2d 0.1.0 (git+file:///engine(2)?branch=main#abc123)": {}}}"#;
    write(folder.join(".crates2.json"), record);
    run(Command::new(folder.join("bin/cargo-phosphor2d")).args(["new", "game"]).current_dir(&folder));
    assert!(read(folder.join("game/Cargo.toml")).contains(r#"git = "file:///engine(2)", rev = "abc123""#));
}

#[test]
fn new_overwrites_nothing_and_refuses_what_cannot_name_a_crate() {
    let folder = empty_folder("names");
    write(folder.join("mine/notes.txt"), "mine");
    write(folder.join("file"), "mine");
    for name in ["mine", "file"] {
        assert_refuses(tool(&folder, &["new", name]), &[name, "is there already"]);
    }
    for name in ["my game", "2048", "jeu-d'été", "..", &"a".repeat(65)] {
        assert_refuses(tool(&folder, &["new", name]), &["cannot name a crate", "my-game"]);
    }
    for name in ["test", "match", "phosphor2d", "COM1"] {
        assert_refuses(tool(&folder, &["new", name]), &[&format!("try {name}-game")]);
    }
    assert_eq!((folder.read_dir().unwrap().count(), folder.join("mine").read_dir().unwrap().count()), (2, 1));
    assert_eq!(tool(&folder, &["new"]).0, 2);
}

#[test]
fn the_tutorial_and_the_workspace_agree_with_the_template() {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    assert!(read(here.join("../../docs/tutorial.md")).contains(&read(here.join("template/src/main.rs"))));
    let paths = |file: &str| -> Vec<String> {
        read(here.join(file)).lines().filter_map(|line| Some(line.split('"').nth(1)?.to_owned())).collect()
    };
    assert_eq!(paths("template/clippy.toml"), paths("../../clippy.toml"));
}

#[test]
fn a_linux_archive_runs_from_anywhere_and_its_name_is_plain_whatever_the_title() {
    let folder = game("linux", r#"title = '../<b>"Zoë’s" $(Quest)\ 2'"#, "");
    write(folder.join("LICENCE.txt"), "The game's terms.");
    let (status, said) = tool(folder.parent().unwrap(), &["bundle", "my game", "--out", "out: here"]);
    assert_eq!(status, 0, "{said}");
    let unpacked = unpack(&folder.with_file_name("out: here"), "b-Zoë-s-Quest-2");
    assert_eq!(run(Command::new(unpacked.join("game")).arg("a b").current_dir("/")).1, r#"hello ["a b"] Some("1")"#);
    let notices = read(unpacked.join("THIRD-PARTY.txt"));
    assert!(notices.contains("rules 0.0.0: Zlib") && notices.contains("The rules' terms."), "{notices}");
    assert!(unpacked.join("LICENCE.txt").exists() && !unpacked.join("assets/.hidden").exists());
}

#[test]
fn an_archive_has_all_that_sdl_links_to_but_for_the_c_library_and_x() {
    let folder = game("libraries", "", "");
    let main = "#[link(name = \"SDL2\")] unsafe extern \"C\" { safe fn SDL_Quit(); } fn main() { SDL_Quit() }";
    write(folder.join("src/main.rs"), main);
    assert_eq!(tool(&folder, &["bundle", "--out", "out"]).0, 0);
    let unpacked = unpack(&folder.join("out"), "game");
    let (_, linked) = run(Command::new("ldd").arg(unpacked.join(format!("game.{}", std::env::consts::ARCH))));
    let names = linked.lines().filter_map(|line| Some(line.trim().split_once(" => ")?.0));
    let everywhere = ["libc.", "libm.", "libdl.", "libpthread.", "librt.", "libgcc_s.", "libX11.", "libxcb.", "/"];
    let needed: Vec<&str> = names.filter(|name| !everywhere.iter().any(|start| name.starts_with(start))).collect();
    let absent: Vec<&&str> = needed.iter().filter(|name| !unpacked.join("lib").join(name).exists()).collect();
    assert!(!needed.is_empty() && absent.is_empty(), "{absent:?} of {needed:?}");
}

#[test]
fn an_asset_that_is_loaded_but_absent_is_named_before_any_build() {
    let refusal = |name: &str, code: &str| tool(&game(name, "", code), &["bundle"]);
    let code = r#"fn init() { cx.assets.load_all(["notes/é 1.txt", "hero.png"])?; }"#;
    assert_refuses(refusal("absent", code), &["level.rs loads \"hero.png\"", "put it there"]);
    let code = "\u{feff}fn init() {\r\n    cx.assets.load_text(\"Notes/é 1.txt\")\r\n}";
    assert_refuses(refusal("case", code), &["spell it \"notes/é 1.txt\""]);
    for call in [r#"cx.assets.load_data::<Vec<u8>>("a.ron")?"#, r#"Loading::new(["a.ron"])"#] {
        let code = format!("fn init() {{ canvas.assets().measure(text); {call}; }}");
        assert_refuses(refusal("forms", &code), &["a.ron"]);
    }
    assert_refuses(tool(&game("icon", "icon = 'face.png'", ""), &["bundle"]), &["face.png", "`icon` in Cargo.toml"]);
    assert_refuses(tool(&game("typo", "tilte = ''", ""), &["bundle"]), &["tilte", "`title`"]);
}

#[test]
fn a_name_in_a_comment_in_a_test_or_in_a_load_that_may_fail_is_no_obstacle() {
    let code = r#"
        // cx.assets.load("old.png")?;
        fn init() { if cx.assets.load("mod.png").is_ok() { cx.assets.load(&format!("level{n}.tmx"))?; } }
        fn read() { if let Ok(text) = cx.assets.load_text("mod.txt") {} cx.assets.load("./notes/é 1.txt")?; }
        fn worked_out() { cx.assets.load(&["levels/", name].concat())?; cx.assets.load(&files["hero"])?; }
        #[cfg(test)]
        mod checks;
        #[cfg(test)]
        mod tests { fn missing() { cx.assets.load("absent.png")?; } }"#;
    let folder = game("harmless", "", code);
    write(folder.join("src/level/checks.rs"), r#"fn a() { EmbeddedAssets::new(&[]); cx.assets.load("b.png")?; }"#);
    let (status, said) = tool(&folder, &["bundle"]);
    assert!(status == 0 && !said.contains("left out"), "{said}");
}

#[test]
fn each_program_has_an_archive_of_its_own_and_an_example_has_the_dev_dependencies() {
    let folder = game("several", "title = 'Catch'", "");
    write(folder.join("Cargo.toml"), read(folder.join("Cargo.toml")).replace("[dependencies]", "[dev-dependencies]"));
    for (file, flag, name, archive, has_rules) in [
        ("src/bin/editor.rs", "--bin", "editor", "Catch-editor", false),
        ("examples/toy.rs", "--example", "toy", "toy", true),
    ] {
        write(folder.join(file), "fn main() {}");
        assert_eq!(tool(&folder, &["bundle", flag, name, "--out", "out"]).0, 0);
        let notices = read(unpack(&folder.join("out"), archive).join("THIRD-PARTY.txt"));
        assert_eq!(notices.contains("rules 0.0.0"), has_rules, "{name}");
    }
    assert_refuses(tool(&folder, &["bundle"]), &["choose a program", "editor"]);
}

#[test]
fn what_the_machine_lacks_is_named_with_its_cure() {
    let folder = game("needs", "", "");
    let bundle = |target: &str| tool(&folder, &["bundle", "--target", target]);
    assert_refuses(bundle("aarch64-apple-darwin"), &["docs/shipping.md"]);
    assert_refuses(bundle("x86_64-pc-windows-msvc"), &["--target x86_64-pc-windows-gnu"]);
    assert_refuses(bundle("x86_64-pc-windows-gnome"), &["no target", "rustup target list"]);
    assert_refuses(bundle("x86_64-win7-windows-gnu"), &["rustup target add x86_64-win7-windows-gnu"]);
    assert_refuses(tool(&folder, &["web", "--serve", "70000"]), &["70000 is not a port"]);

    write(folder.join("rules/Cargo.toml"), "[package]\nname = 'alsa-sys'\nedition = '2024'");
    write(folder.join("Cargo.toml"), read(folder.join("Cargo.toml")).replace("rules.path", "alsa-sys.path"));
    let mut without_libraries = Command::new(TOOL);
    without_libraries
        .arg("bundle")
        .current_dir(&folder)
        .env("PKG_CONFIG_LIBDIR", &folder)
        .env_remove("PKG_CONFIG_PATH");
    assert_refuses(run(&mut without_libraries), &["apt-get install libasound2-dev\n", "dnf install alsa-lib-devel"]);
}
