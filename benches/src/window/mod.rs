//! Whole frames in real windows, beside macroquad. A process can open only one, so each side is a worker
//! process: this same program, with a job in its environment.

mod horde;
mod job;
mod ours;
mod peer;
mod plain_loop;
mod sdl_geometry;
mod worker;

use std::process::ExitCode;

use phosphor2d::Effects;
use phosphor2d::testing::check_agreement;

use self::job::Drawer::{Macroquad, Miniquad, PackedSheet, PlainLoop, Sdl2, SdlGeometry};
use self::job::{Drawer, Job, Show};
use self::worker::{Worker, screenshot};
use crate::lights::Lamps;
use crate::swarm::{Work, assert_similar_cover, assert_similar_sum};
use crate::{ITEMS, OURS, Side, Workload, cpu};

/// Few enough that a missing item would leave a gap.
const SPARSE: usize = 1000;
/// How many sprites llvmpipe really draws.
const RASTERISED: usize = 10_000;
/// macroquad has no lights, so a lit frame is set beside this many of its sprites.
const SPRITES_FOR_LIGHTS: usize = 15_000;

const HORDE: usize = 20_000;
const NUMBERS: usize = 2000;

/// A row for each backend, beside `$peer`. `$field`s of the job can be turned on.
macro_rules! on_each_backend {
    ($name:literal, $peer:expr, $show:expr, $count:expr, $target:expr $(, $field:ident)?) => {
        [
            Workload::new($name, $count, || beside($peer, Job { $($field: true,)? ..Job::new(Sdl2, $show, $count) })),
            Workload::new($name, $count, || beside($peer, Job { $($field: true,)? ..Job::new(Miniquad, $show, $count) })),
        ]
        .map(|workload| Workload { target: $target, ..workload })
    };
}

/// The rows of the comparison.
pub fn workloads() -> Vec<Workload> {
    use Show::Swarm;
    let rows = [
        on_each_backend!("horde", Macroquad, Show::Horde, HORDE, Some(2.5)),
        on_each_backend!("sprites", Macroquad, Swarm(Work::Sprites), ITEMS, Some(5.0)),
        on_each_backend!("sprites-sdl-geometry", SdlGeometry, Swarm(Work::Sprites), ITEMS, None),
        on_each_backend!("sprites-limit", PlainLoop, Swarm(Work::Sprites), ITEMS, Some(0.67)),
        on_each_backend!("sprites-8-images", Macroquad, Swarm(Work::EightImages), ITEMS, Some(5.0)),
        on_each_backend!("sprites-packed-sheet", PackedSheet, Swarm(Work::EightImages), ITEMS, None),
        on_each_backend!("sprites-animated", Macroquad, Swarm(Work::Animated), ITEMS, Some(3.0)),
        on_each_backend!("sprites-y-sorted", Macroquad, Swarm(Work::YSorted), ITEMS, Some(3.5)),
        on_each_backend!("sprites-paced", Macroquad, Swarm(Work::Sprites), ITEMS, Some(3.5), paced),
        on_each_backend!("particles", Macroquad, Swarm(Work::Particles), ITEMS, Some(4.0)),
        on_each_backend!("text-changing", Macroquad, Swarm(Work::Numbers), NUMBERS, Some(1.0)),
        on_each_backend!("llvmpipe-sprites", Macroquad, Swarm(Work::Sprites), RASTERISED, Some(1.0), rasterised),
        [
            Workload::new("tile-map-whole", 1, || whole_map(Sdl2)),
            Workload::new("tile-map-whole", 1, || whole_map(Miniquad)),
        ]
        .map(|workload| Workload { target: Some(0.2), ..workload }),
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
    match job.drawer {
        Sdl2 | Miniquad => return Some(ours::run(job)),
        SdlGeometry => sdl_geometry::run(job),
        Macroquad | PackedSheet | PlainLoop => peer::run(job),
    }
    Some(ExitCode::SUCCESS)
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

fn beside(peer: Drawer, ours: Job) -> Vec<Side> {
    let jobs = [ours, Job { drawer: peer, ..ours }];
    // A driver that draws nothing cannot show that the work was done, so it is really drawn first.
    let pictures = |count: usize| jobs.map(|job| screenshot(Job { count, ..job }, &[]));
    match ours.show {
        // The two games part ways at their first random number, but as many enemies must be in view.
        Show::Horde => {
            let [ours, peer] = pictures(ours.count);
            assert_similar_sum(&ours, &peer, 0.1, |pixel| {
                u32::from(pixel.b > 120 && pixel.r.saturating_sub(pixel.g) > 30)
            });
        }
        // Two rasterisers spread a glyph's ink over different pixels.
        Show::Swarm(Work::Numbers) => {
            let [ours, peer] = pictures(ours.count);
            assert_similar_sum(&ours, &peer, 0.05, |pixel| pixel.g.into());
        }
        _ => [SPARSE, ours.count].map(pictures).iter().for_each(|[ours, peer]| assert_similar_cover(ours, peer)),
    }
    let sides = jobs.map(|job| {
        let mut worker = Worker::start(job, &[]);
        let is_particles = job.drawer == Macroquad && job.show == Show::Swarm(Work::Particles);
        Side::new(if is_particles { "macroquad-particles" } else { job.drawer.name() }, move || worker.round())
    });
    sides.into()
}

fn whole_map(drawer: Drawer) -> Vec<Side> {
    let [large, small] = [1000, 100].map(|cells_across| Job::new(drawer, Show::WholeMap, cells_across));
    assert_similar_cover(&screenshot(large, &[]), &screenshot(small, &[]));
    let (mut large, mut small) = (Worker::start(large, &[]), Worker::start(small, &[]));
    vec![Side::new(drawer.name(), move || large.round()), Side::new("ours, 100x100", move || small.round())]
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
