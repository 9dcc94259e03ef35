//! What the history of an hour of the shooter's bot costs: a seek, a snapshot, and the journal with its hashes.

use std::cell::Cell;
use std::ffi::OsString;
use std::hint::black_box;
use std::path::PathBuf;
use std::time::Duration;

use phosphor2d::backend::{Backend, CpuRenderer, Host, Session};
use phosphor2d::testing::Harness;
use phosphor2d::{Engine, Replay, Result, Rng, WindowEvent};

use crate::frames::shooter;
use crate::{OURS, Side, Workload, timed};

const MINUTE: u64 = 3600;
const HOUR: u64 = 60 * MINUTE;
const SEEK_TICKS: u64 = 1200;
/// The seeks or the snapshots in one round.
const SAMPLES: u64 = 20;
/// The rounds of a comparison add up to an hour of these.
const ROUND_TICKS: u64 = HOUR / 33;

/// The rows of the comparison.
pub fn workloads() -> Vec<Workload> {
    vec![
        Workload { target: Some(1.0), ..Workload::new("seek-hour", 1, || vec![slowest_seek(HOUR), straight_ticks()]) },
        Workload {
            target: Some(0.5),
            ..Workload::new("snapshot-hour", SAMPLES as usize, || {
                vec![snapshots(OURS, HOUR), snapshots("ours, first minute", MINUTE)]
            })
        },
        Workload {
            target: Some(1.0),
            ..Workload::new("journal-hour", ROUND_TICKS as usize, || vec![journalled(ROUND_TICKS), ten_ticks()])
        },
    ]
}

fn with_history(ticks: u64) -> Harness {
    let mut play = shooter();
    assert_eq!(play.keep_history().step(ticks).ticks(), ticks, "the shooter ended early");
    play
}

fn run(engine: &mut Engine, ticks: u64) -> Duration {
    timed(|| (0..ticks).for_each(|_| engine.tick().expect("the tick runs")))
}

/// The slowest of some seeks to random ticks.
fn slowest_seek(ticks: u64) -> Side {
    let mut play = with_history(ticks);
    let mut rng = Rng::new(1);
    Side::new(OURS, move || {
        let times = (0..SAMPLES).map(|_| {
            let target = rng.range(0..ticks);
            let time = timed(|| play.engine().seek(target).expect("the tick is in reach"));
            assert_eq!((play.ticks(), play.diagnostics()), (target, Vec::new()));
            time
        });
        times.max().expect("there are seeks")
    })
}

/// The average over a stretch of the hour.
fn straight_ticks() -> Side {
    let mut play = shooter();
    Side::new("ours, 1,200 ticks", move || run(play.engine(), ROUND_TICKS) * SEEK_TICKS as u32 / ROUND_TICKS as u32)
}

/// Spread over the minute before `end`.
fn snapshots(name: &'static str, end: u64) -> Side {
    let mut play = with_history(end);
    Side::new(name, move || {
        let ticks = (0..SAMPLES).map(|sample| end - MINUTE + sample * MINUTE / SAMPLES);
        let times = ticks.map(|tick| {
            let engine = play.seek(tick).engine();
            timed(|| drop(black_box(engine.snapshot().expect("the game can be copied"))))
        });
        times.sum()
    })
}

/// Every tick hashes its state. What a second hash adds is taken off, to leave the bare tick.
fn ten_ticks() -> Side {
    let (mut plain, mut hashed) = (shooter(), shooter());
    Side::new("ours, ten bare ticks", move || {
        let with_one = run(plain.engine(), ROUND_TICKS);
        let engine = hashed.engine();
        let with_two = timed(|| {
            for _ in 0..ROUND_TICKS {
                engine.tick().expect("the tick runs");
                black_box(engine.state_hash());
            }
        });
        (with_one * 2).saturating_sub(with_two) * 10
    })
}

/// The frames of a minimised window, which hash and write the journal. They also tick, so this is an upper bound.
fn journalled(ticks: u64) -> Side {
    let window = Window::default();
    phosphor2d_demo::launcher().run(phosphor2d_demo::game, &[&window]);
    let mut session = window.0.take().expect("the game starts");
    session.event(WindowEvent::Minimized(true));
    let mut renderer = CpuRenderer::new();
    let journal = Journal(recording().with_added_extension("part"));
    let mut expected = 0;
    Side::new(OURS, move || {
        let time = timed(|| (0..ticks).for_each(|_| assert!(session.frame(Duration::ZERO, &mut renderer))));
        expected += ticks;
        assert_eq!(journal.ticks(), expected, "the journal lacks ticks");
        time
    })
}

fn recording() -> PathBuf {
    std::env::temp_dir().join(format!("phosphor2d-compare-{}", std::process::id()))
}

struct Journal(PathBuf);

impl Journal {
    fn ticks(&self) -> u64 {
        Replay::open(&self.0).expect("the journal opens").ticks()
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        let _ = std::fs::remove_file(&self.0);
    }
}

/// Only keeps the session.
#[derive(Default)]
struct Window(Cell<Option<Session>>);

impl Backend for Window {
    fn name(&self) -> &str {
        "window"
    }

    fn run(&self, session: Session) -> Result {
        self.0.set(Some(session));
        Ok(())
    }

    fn host(&self) -> &'static dyn Host {
        &Recording
    }
}

struct Recording;

impl Host for Recording {
    fn arguments(&self) -> Vec<OsString> {
        let flags = "--backend window --scene shooter --autoplay --seed 0 --unpaced --record".split(' ');
        flags.map(OsString::from).chain([recording().into()]).collect()
    }

    fn keeps_journals(&self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_side_passes_its_checks() {
        [slowest_seek(500), snapshots(OURS, MINUTE), journalled(100)].iter_mut().for_each(|side| _ = side.round());
    }
}
