//! What a worker process is asked to show, and how it times its frames.

use std::io;
use std::time::{Duration, Instant};

use phosphor2d::Image;
use rustix::time::{ClockId, clock_gettime};

use crate::swarm::{SCREEN, Work};

/// The environment variable that makes this program a worker, and holds its job.
pub const VARIABLE: &str = "PHOSPHOR2D_COMPARE_JOB";
/// Where a peer writes its picture before it exits. Our launcher has a flag for that.
pub const SCREENSHOT_VARIABLE: &str = "PHOSPHOR2D_COMPARE_SCREENSHOT";
/// Frames at the start of a round that are not counted: they follow a pause, and a neighbour's round.
const SETTLING_FRAMES: u32 = 2;

/// Who draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drawer {
    Sdl2,
    Miniquad,
    Macroquad,
    /// macroquad, with its images in a sheet that is packed beforehand.
    PackedSheet,
    /// `SDL_RenderGeometry`, with one vertex array.
    SdlGeometry,
    /// A loop over arrays, and one instanced draw.
    PlainLoop,
}

impl Drawer {
    const ALL: [Self; 6] =
        [Self::Sdl2, Self::Miniquad, Self::Macroquad, Self::PackedSheet, Self::SdlGeometry, Self::PlainLoop];

    pub fn name(self) -> &'static str {
        match self {
            Self::Sdl2 => "sdl2",
            Self::Miniquad => "miniquad",
            Self::Macroquad => "macroquad",
            Self::PackedSheet => "macroquad, packed",
            Self::SdlGeometry => "SDL_RenderGeometry",
            Self::PlainLoop => "plain loop",
        }
    }
}

/// What is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Show {
    Swarm(Work),
    /// The picture that effects are timed on.
    Still,
    Lamps,
    /// The demo's survivors game, played by its bot.
    Horde,
    /// A square map with so many cells a side, all in view.
    WholeMap,
}

impl Show {
    /// The ticks that it runs before it is timed, or its picture is compared.
    pub fn warm_up_ticks(self) -> u64 {
        match self {
            Self::Horde => 600,
            Self::Swarm(Work::Particles) => 300,
            _ => 1,
        }
    }

    /// Enough that what happens only now and then is in every round.
    fn timed_frames(self) -> u32 {
        if matches!(self, Self::Horde | Self::Swarm(Work::Particles)) { 60 } else { 3 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Job {
    pub drawer: Drawer,
    pub show: Show,
    pub count: usize,
    /// Whether GL really draws. If so the wall clock counts, and otherwise the process's CPU time.
    pub rasterised: bool,
    /// Whether our side sleeps between frames, as a game does, and so starts each with cold caches. A peer never
    /// sleeps. An unpaced frame is blended by the same code as a paced one, with a weight of 1.
    pub paced: bool,
}

impl Job {
    /// Frames back to back, with a driver that draws nothing.
    pub fn new(drawer: Drawer, show: Show, count: usize) -> Self {
        Self { drawer, show, count, rasterised: false, paced: false }
    }

    pub fn encode(self) -> String {
        format!("{:?} {:?} {} {} {}", self.drawer, self.show, self.count, self.rasterised, self.paced)
    }

    pub fn decode(text: &str) -> Option<Self> {
        let [drawer, show, count, rasterised, paced] = text.split(' ').collect::<Vec<&str>>()[..] else { return None };
        Some(Self {
            drawer: Drawer::ALL.into_iter().find(|known| format!("{known:?}") == drawer)?,
            show: Work::ALL
                .map(Show::Swarm)
                .into_iter()
                .chain([Show::Still, Show::Lamps, Show::Horde, Show::WholeMap])
                .find(|known| format!("{known:?}") == show)?,
            count: count.parse().ok()?,
            rasterised: rasterised.parse().ok()?,
            paced: paced.parse().ok()?,
        })
    }
}

/// Runs a round for each line of standard input, and answers with a frame's mean time in nanoseconds.
#[derive(Debug)]
pub struct Stopwatch {
    /// None for CPU time.
    wall_start: Option<Instant>,
    last: Duration,
    warm_up: u64,
    timed_frames: u32,
    frames: u32,
    total: Duration,
}

impl Stopwatch {
    #[expect(clippy::disallowed_methods, reason = "a benchmark reads the clock")]
    pub fn new(job: Job) -> Self {
        Self {
            wall_start: job.rasterised.then(Instant::now),
            last: Duration::ZERO,
            warm_up: job.show.warm_up_ticks(),
            timed_frames: job.show.timed_frames(),
            frames: 0,
            total: Duration::ZERO,
        }
    }

    fn now(&self) -> Duration {
        let cpu_time = || clock_gettime(ClockId::ProcessCPUTime).try_into().expect("CPU time is positive");
        self.wall_start.map_or_else(cpu_time, |start| start.elapsed())
    }

    /// Call it at the same point of every frame, so that a lap holds all of one. A lap that is not
    /// `typical` is passed over.
    pub fn lap(&mut self, typical: bool) {
        self.warm_up = self.warm_up.saturating_sub(1);
        if typical && self.warm_up == 0 {
            self.frames += 1;
            if self.frames > SETTLING_FRAMES {
                self.total += self.now() - self.last;
            }
        }
        if self.frames == SETTLING_FRAMES + self.timed_frames {
            println!("{}", (self.total / self.timed_frames).as_nanos());
            if !io::stdin().read_line(&mut String::new()).is_ok_and(|bytes| bytes > 0) {
                std::process::exit(0);
            }
            self.frames = 0;
            self.total = Duration::ZERO;
        }
        self.last = self.now();
    }
}

/// If a peer has been asked for its picture, writes what `read` gives, and ends the process.
pub fn answer_with_picture(read: impl FnOnce() -> Vec<u8>) {
    if let Some(path) = std::env::var_os(SCREENSHOT_VARIABLE) {
        std::fs::write(path, Image::from_rgba(SCREEN.x, SCREEN.y, &read()).unwrap().encode_png().unwrap()).unwrap();
        std::process::exit(0);
    }
}
