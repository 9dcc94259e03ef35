//! The determinism check, with its second game in a new process: the test program is started again for one test.

use std::cell::Cell;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use super::{Divergence, Harness};
use crate::engine::Engine;
use crate::error::{Error, Result};
use crate::inspect::dump::Dump;
use crate::replay::Replay;

/// Tells the new process which of its test's checks to answer, counting from 0.
const CHECK_VARIABLE: &str = "PHOSPHOR2D_SECOND_PROCESS";
/// Starts each line of the answer, to tell it from what the test prints. A tick's parts are separated by tabs.
const MARK: &str = "phosphor2d state: ";
/// Debug text shows a pointer as `0x` and at least this many digits.
const ADDRESS_DIGITS: usize = 6;

thread_local! {
    static CHECKS_MADE: Cell<u32> = const { Cell::new(0) };
}

/// Determinism between processes.
impl Harness {
    /// [`find_divergence`](Self::find_divergence), and then the same input in a new process. Only that shows what is
    /// the same within a process, such as the order of a `static` `HashMap`.
    ///
    /// The new process runs this `#[test]` again as far as this call.
    ///
    /// # Errors
    /// As `find_divergence`, and if the new process does not get this far.
    pub fn find_divergence_across_processes(&self) -> Result<Option<Divergence>> {
        let check = CHECKS_MADE.replace(CHECKS_MADE.get() + 1).to_string();
        let path = super::output_path("second.replay");
        match std::env::var(CHECK_VARIABLE) {
            Ok(wanted) if wanted == check => self.answer(&path),
            Ok(_) => Ok(None),
            Err(_) => self.find_divergence()?.map_or_else(|| self.ask(&path, &check), |found| Ok(Some(found))),
        }
    }

    /// Checks that [`find_divergence_across_processes`](Self::find_divergence_across_processes) finds none.
    ///
    /// # Panics
    /// If it does, with the tick, the entity and the component.
    #[track_caller]
    pub fn assert_deterministic_across_processes(&self) {
        super::determinism::assert_none(self.find_divergence_across_processes());
    }

    fn ask(&self, path: &Path, check: &str) -> Result<Option<Divergence>> {
        let input = self.recording().unchecked();
        input.save(path)?;
        let engine = self.setup.replaying(&input)?;
        let mut command = Command::new(std::env::current_exe()?);
        command.args([&super::test_name(), "--exact", "--include-ignored", "--nocapture"]).env(CHECK_VARIABLE, check);
        let mut process = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn()?;
        let lines = BufReader::new(process.stdout.take().expect("it is piped")).split(b'\n').map_while(Result::ok);
        let found =
            compare(engine, lines.filter_map(|line| Some(str::from_utf8(&line).ok()?.strip_prefix(MARK)?.to_owned())));
        let _ = (process.kill(), process.wait(), std::fs::remove_file(path));
        found
    }

    fn answer(&self, path: &Path) -> Result<Option<Divergence>> {
        let mut engine = self.setup.replaying(&Replay::open(path)?)?;
        // The other process stops listening at the first difference.
        while writeln!(std::io::stdout(), "\n{MARK}{}", line_of(&Dump::of(engine.simulation()))).is_ok()
            && engine.is_running()
        {
            engine.tick()?;
        }
        std::process::exit(0)
    }
}

fn compare(mut engine: Engine, mut answers: impl Iterator<Item = String>) -> Result<Option<Divergence>> {
    loop {
        let tick = engine.ticks();
        let advice = "the check must be called from a `#[test]` that comes to it again in a new process";
        let theirs =
            answers.next().ok_or_else(|| Error::new(format!("the new process gave no tick {tick}; {advice}")))?;
        let dump = Dump::of(engine.simulation());
        let ours = line_of(&dump);
        if ours != theirs {
            let dumps =
                [ours, theirs].map(|line| dump.with_texts(line.split('\t').filter_map(|part| part.split_once(" = "))));
            return Divergence::between(tick, dumps.each_ref(), false).map(Some).ok_or_else(|| {
                Error::new(format!(
                    "at tick {tick}, the new process has other components, or another order of entities"
                ))
            });
        }
        if !engine.is_running() {
            return Ok(None);
        }
        engine.tick()?;
    }
}

fn line_of(dump: &Dump) -> String {
    let parts =
        dump.entries().map(|(part, text)| format!("{part} = {}", without_addresses(text).replace(['\t', '\n'], " ")));
    parts.collect::<Vec<String>>().join("\t")
}

/// Each process has its functions and its heap somewhere else.
fn without_addresses(text: &str) -> String {
    let pieces = text.split("0x").enumerate().map(|(index, piece)| {
        let rest = piece.trim_start_matches(|digit: char| digit.is_ascii_hexdigit());
        if index > 0 && piece.len() - rest.len() >= ADDRESS_DIGITS { rest } else { piece }
    });
    pieces.collect::<Vec<&str>>().join("0x")
}
