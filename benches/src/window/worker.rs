//! Starts a worker process, and asks it for rounds.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use phosphor2d::Image;

use super::job::{Job, SCREENSHOT_VARIABLE, Show, VARIABLE};
use crate::swarm::SCREEN;

pub struct Worker {
    job: Job,
    child: Child,
    answers: BufReader<ChildStdout>,
}

/// `flags` are for our launcher. macroquad reads none.
fn command(job: Job, flags: &[&str]) -> Command {
    let mut command = Command::new(env::current_exe().expect("this program has a path"));
    command.env(VARIABLE, job.encode()).env("LP_NUM_THREADS", "2").env("LIBGL_ALWAYS_SOFTWARE", "1");
    if !job.rasterised {
        command.env("GALLIUM_NOOP", "1").env("GALLIUM_THREAD", "0");
    }
    command.args(["--backend", job.drawer.name(), "--size", &format!("{}x{}", SCREEN.x, SCREEN.y)]);
    command.args(["--no-vsync", "--seed", "0"]).args((!job.paced).then_some("--unpaced")).args(flags);
    command
}

/// The picture that `job` shows early on.
pub fn screenshot(job: Job, flags: &[&str]) -> Image {
    let path = env::temp_dir().join(format!("phosphor2d-compare-{}.png", std::process::id()));
    let mut command = command(Job { rasterised: true, ..job }, flags);
    // A horde takes a while to gather, and llvmpipe would take minutes over those frames.
    let is_horde = job.show == Show::Horde;
    let ticks = if is_horde { job.show.warm_up_ticks() } else { 1 };
    let output = command
        .args(["--backend", "headless"].into_iter().filter(|_| is_horde))
        .env(SCREENSHOT_VARIABLE, &path)
        .args(["--ticks", &ticks.to_string(), "--screenshot"])
        .arg(&path)
        .output()
        .expect("a worker starts");
    assert!(output.status.success(), "{job:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    let bytes = fs::read(&path).expect("the worker wrote a picture");
    fs::remove_file(&path).expect("the picture can be removed");
    Image::decode(&bytes).expect("the picture is a PNG")
}

impl Worker {
    /// Returns when the worker has run its first round, and waits.
    pub fn start(job: Job, flags: &[&str]) -> Self {
        let mut child = command(job, flags)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .expect("a worker starts");
        let mut worker = Self { job, answers: BufReader::new(child.stdout.take().expect("it is piped")), child };
        worker.answer();
        worker
    }

    /// The time of one frame.
    pub fn round(&mut self) -> Duration {
        // If the worker has died, `answer` says why.
        _ = writeln!(self.child.stdin.as_ref().expect("it is piped"));
        self.answer()
    }

    fn answer(&mut self) -> Duration {
        let answer = (&mut self.answers).lines().map_while(Result::ok).find_map(|line| line.parse().ok());
        Duration::from_nanos(answer.unwrap_or_else(|| {
            let mut errors = String::new();
            _ = self.child.stderr.take().expect("it is piped").read_to_string(&mut errors);
            panic!("{:?} failed: {errors}", self.job)
        }))
    }

    /// The most memory that the worker has held, in bytes.
    pub fn peak_memory(&self) -> usize {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).expect("this is Linux");
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB")?.trim().parse().ok());
        peak.map(|kibibytes: usize| kibibytes * 1024).expect("the status has the peak")
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
