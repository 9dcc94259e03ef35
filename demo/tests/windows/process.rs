//! Other programs: starting them, waiting for them, and a folder for their files.

use std::cell::{Cell, OnceCell};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

/// How long one event may take. Only a failing test waits this long, so it allows for a very busy machine.
pub const PATIENCE: Duration = Duration::from_secs(20);
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A program that is killed when its test ends.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        Self(command.stdin(Stdio::null()).spawn().unwrap_or_else(|error| missing(command, &error)))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Runs a program that must succeed, and returns what it printed.
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| missing(command, &error));
    assert!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn missing(command: &Command, error: &std::io::Error) -> ! {
    panic!("cannot start {:?}: {error}; run scripts/test, which installs what these tests need", command.get_program())
}

/// Asks `check` until it gives a value. Its last error says what was there instead.
#[track_caller]
pub fn wait_for<T>(what: &str, check: impl FnMut() -> Result<T, String>) -> T {
    wait_at_most(PATIENCE, what, check)
}

#[track_caller]
#[allow(clippy::disallowed_methods)]
pub fn wait_at_most<T>(limit: Duration, what: &str, mut check: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match check() {
            Ok(value) => return value,
            Err(instead) => assert!(start.elapsed() < limit, "waited {limit:?} for {what}: {instead}"),
        }
        std::thread::sleep(POLL_INTERVAL);
    }
}

/// Waits until `look` gives `expected`.
#[track_caller]
pub fn wait_until_equal<T: PartialEq + std::fmt::Debug>(what: &str, expected: T, mut look: impl FnMut() -> T) {
    wait_for(what, || {
        let found = look();
        if found == expected { Ok(()) } else { Err(format!("it is {found:?}, not {expected:?}")) }
    });
}

/// A new, empty folder within that of the running test.
pub fn new_folder(name: &str) -> PathBuf {
    thread_local! {
        static TEST_FOLDER: OnceCell<PathBuf> = const { OnceCell::new() };
        static MADE: Cell<u32> = const { Cell::new(0) };
    }
    let emptied = || {
        let test = std::thread::current().name().expect("a test's thread has its name").replace("::", "-");
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("windows").join(test);
        let _ = fs::remove_dir_all(&folder);
        folder
    };
    let number = MADE.replace(MADE.get() + 1);
    let folder = TEST_FOLDER.with(|test| test.get_or_init(emptied).join(format!("{number}-{name}")));
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// What has been written to a file so far.
pub fn text_of(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}
