//! Whole frames in real windows, beside macroquad. A process can open only one, so each side is a worker
//! process: this same program, with a job in its environment.

mod job;
mod ours;
mod peer;
mod worker;

use std::process::ExitCode;

use phosphor2d::Effects;
use phosphor2d::testing::check_agreement;

use self::job::Drawer::{Macroquad, Miniquad, Sdl2};
use self::job::{Job, Show};
use self::worker::{Worker, screenshot};
use crate::lights::Lamps;
use crate::swarm::{Work, assert_similar_cover};
use crate::{ITEMS, OURS, Side, Workload, cpu};

/// Few enough that a missing item would leave a gap.
const SPARSE: usize = 1000;
/// How many sprites llvmpipe really draws.
const RASTERISED: usize = 10_000;
/// macroquad has no lights, so a lit frame is set beside this many of its sprites.
const SPRITES_FOR_LIGHTS: usize = 15_000;

/// A row for each backend. `$field`s of the job can be turned on.
macro_rules! on_each_backend {
    ($name:literal, $work:expr, $count:expr, $target:expr $(, $field:ident)?) => {
        [
            Workload::new($name, $count, || beside_macroquad(Job { $($field: true,)? ..Job::new(Sdl2, Show::Swarm($work), $count) })),
            Workload::new($name, $count, || beside_macroquad(Job { $($field: true,)? ..Job::new(Miniquad, Show::Swarm($work), $count) })),
        ]
        .map(|workload| Workload { target: $target, ..workload })
    };
}

/// The rows of the comparison.
pub fn workloads() -> Vec<Workload> {
    let rows = [
        on_each_backend!("sprites", Work::Sprites, ITEMS, Some(3.0)),
        on_each_backend!("sprites-8-images", Work::EightImages, ITEMS, Some(5.0)),
        on_each_backend!("sprites-y-sorted", Work::YSorted, ITEMS, Some(3.0)),
        on_each_backend!("particles", Work::Particles, ITEMS, Some(3.0)),
        on_each_backend!("sprites-paced", Work::Sprites, ITEMS, None, paced),
        on_each_backend!("llvmpipe-sprites", Work::Sprites, RASTERISED, None, rasterised),
    ];
    let effects = Workload { target: Some(2.5), ..Workload::new("cpu-effects", 1, effects) };
    let lights = [
        Workload::new("lights", 1, || lights(Job::new(Sdl2, Show::Lamps, 0))),
        Workload::new("lights", 1, || lights(Job::new(Miniquad, Show::Lamps, 0))),
        Workload::new("cpu-lights", 1, cpu_lights),
    ];
    rows.into_iter().flatten().chain(lights.map(|row| Workload { target: Some(1.0), ..row })).chain([effects]).collect()
}

/// If this process was started as a worker, does its job and returns the exit status.
pub fn run_if_worker() -> Option<ExitCode> {
    let job = Job::decode(&std::env::var(job::VARIABLE).ok()?).expect("the job is well formed");
    if job.drawer == Macroquad {
        peer::run(job);
        return Some(ExitCode::SUCCESS);
    }
    Some(ours::run(job))
}

/// A line for each backend and size: the peak memory that each sprite adds to a running game.
pub fn memory_report() -> Vec<String> {
    const LIMIT_BYTES: usize = 400;
    let mut lines: Vec<String> = Vec::new();
    for drawer in [Sdl2, Miniquad] {
        let peak =
            |count: usize| Worker::start(Job::new(drawer, Show::Swarm(Work::EightImages), count), &[]).peak_memory();
        let empty = peak(0);
        for count in [ITEMS, ITEMS * 10] {
            let bytes = peak(count).saturating_sub(empty) / count;
            let backend = drawer.name();
            let verdict = if bytes < LIMIT_BYTES { "met" } else { "MISSED" };
            lines.push(format!("memory on {backend}, {count} sprites: {bytes} bytes each; {LIMIT_BYTES} {verdict}"));
        }
    }
    lines
}

fn beside_macroquad(ours: Job) -> Vec<Side> {
    let jobs = [ours, Job { drawer: Macroquad, ..ours }];
    // A driver that draws nothing cannot show that the work was done, so llvmpipe draws it first.
    for count in [SPARSE, ours.count] {
        let [ours, peer] = jobs.map(|job| screenshot(Job { count, ..job }, &[]));
        assert_similar_cover(&ours, &peer);
    }
    let sides = jobs.map(|job| {
        let mut worker = Worker::start(job, &[]);
        let is_particles = job.drawer == Macroquad && job.show == Show::Swarm(Work::Particles);
        Side::new(if is_particles { "macroquad-particles" } else { job.drawer.name() }, move || worker.round())
    });
    sides.into()
}

/// On each side, the time of a frame with bloom and monitor less that of one without.
fn effects() -> Vec<Side> {
    const WITH: [&str; 2] = ["--effects", "bloom,monitor"];
    let job = Job { rasterised: true, ..Job::new(Sdl2, Show::Still, 0) };
    assert_similar_cover(
        &cpu::Ours::new(cpu::Still::under(Effects::preset().chain)).picture(),
        &screenshot(job, &WITH),
    );
    let (mut with, mut without) = (Worker::start(job, &WITH), Worker::start(job, &[]));
    let on_gl = Side::new("our GL on llvmpipe", move || with.round().saturating_sub(without.round()));
    vec![cpu::effects(Effects::preset().chain), on_gl]
}

/// The scene of lights on the CPU renderer, once `job` is seen to draw the same.
fn checked_lamps(job: Job) -> cpu::Ours {
    let mut on_cpu = cpu::Ours::new(Lamps);
    check_agreement(&on_cpu.picture(), &screenshot(job, &[])).expect("both draw the same");
    on_cpu
}

fn lights(job: Job) -> Vec<Side> {
    checked_lamps(job);
    let mut ours = Worker::start(job, &[]);
    let mut peer = Worker::start(Job::new(Macroquad, Show::Swarm(Work::Sprites), SPRITES_FOR_LIGHTS), &[]);
    vec![Side::new(job.drawer.name(), move || ours.round()), Side::new("macroquad, 15,000", move || peer.round())]
}

fn cpu_lights() -> Vec<Side> {
    let job = Job { rasterised: true, ..Job::new(Sdl2, Show::Lamps, 0) };
    let (mut on_cpu, mut on_gl) = (checked_lamps(job), Worker::start(job, &[]));
    vec![Side::new(OURS, move || on_cpu.draw()), Side::new("our GL on llvmpipe", move || on_gl.round())]
}
