//! A tick and a frame with no renderer, snapshots, and the demo's shooter.

use std::hint::black_box;
use std::ops::RangeInclusive;
use std::time::Duration;

use phosphor2d::backend::Batch;
use phosphor2d::testing::{Harness, Setup};
use phosphor2d::{Engine, Scene};

use crate::lights::{LIGHTS, Lamps};
use crate::swarm::{Swarm, Work, config};
use crate::{ITEMS, OURS, Side, Workload, timed};

const MILLION: usize = 1_000_000;
/// Twenty seconds of play.
const SHOOTER_TICKS: usize = 1200;
/// Rounded up, so that each step holds a whole tick.
const TICK: Duration = Duration::from_nanos(16_666_667);

/// The rows of the comparison.
pub fn workloads() -> Vec<Workload> {
    vec![
        Workload {
            target: Some(0.5),
            ..Workload::new("sprites-million", MILLION, || {
                let mut small = swarm(Work::EightImages, ITEMS);
                let scaled_up = Side::new("ours, 100,000", move || small.round() * (MILLION / ITEMS) as u32);
                vec![swarm(Work::EightImages, MILLION), scaled_up]
            })
        },
        Workload::new("sprites-culled", ITEMS, || {
            let mut all_seen = swarm(Work::EightImages, ITEMS);
            vec![swarm(Work::Scattered, ITEMS), Side::new("ours, all seen", move || all_seen.round())]
        }),
        Workload::new("snapshot-sprites", ITEMS, || {
            let mut engine = started(Swarm::new(Work::EightImages, ITEMS));
            vec![Side::new(OURS, move || snapshot(&mut engine))]
        }),
        Workload::new("snapshot-shooter", 1, || {
            let mut play = shooter();
            play.step(SHOOTER_TICKS as u64);
            vec![Side::new(OURS, move || snapshot(play.engine()))]
        }),
        Workload::new("shooter-tick", SHOOTER_TICKS, || vec![Side::new(OURS, shooter_ticks)]),
    ]
}

/// Moving, sorting and batching each kind of world.
pub fn building_workloads() -> Vec<Workload> {
    vec![
        Workload::new("frame-sprites", ITEMS, || vec![swarm(Work::Sprites, ITEMS)]),
        Workload::new("frame-8-images", ITEMS, || vec![swarm(Work::EightImages, ITEMS)]),
        Workload::new("frame-y-sorted", ITEMS, || vec![swarm(Work::YSorted, ITEMS)]),
        Workload::new("frame-animated", ITEMS, || vec![swarm(Work::Animated, ITEMS)]),
        Workload::new("frame-mixed", ITEMS, || vec![swarm(Work::Mixed, ITEMS)]),
        Workload::new("frame-lights", 1, || vec![side(OURS, started(Lamps), LIGHTS * 50..=LIGHTS * 500)]),
        Workload::new("frame-particles", ITEMS, || vec![swarm(Work::Particles, ITEMS)]),
    ]
}

/// An engine that stands halfway between two ticks, so that every frame is interpolated.
pub(crate) fn started(scene: impl Scene) -> Engine {
    let mut engine = Engine::new(config(), scene);
    engine.advance(TICK / 2).expect("the scene starts");
    engine
}

/// Times one tick and its frame, which must hold a number of instances within `expected`.
pub(crate) fn side(name: &'static str, mut engine: Engine, expected: RangeInclusive<usize>) -> Side {
    Side::new(name, move || {
        let before = engine.ticks();
        let mut drawn = 0;
        let time = timed(|| {
            engine.advance(TICK).expect("the tick runs");
            let frame = black_box(engine.frame().expect("the frame is built"));
            drawn = frame.batches(&frame.passes()[0]).iter().map(Batch::instance_count).sum();
        });
        assert!(expected.contains(&drawn), "{drawn} instances were drawn, not {expected:?}");
        assert_eq!((engine.ticks(), engine.diagnostics().messages().len()), (before + 1, 0));
        time
    })
}

fn swarm(work: Work, count: usize) -> Side {
    let expected = match work {
        Work::Scattered => count / 200..=count / 50,
        // A circle is many triangles.
        Work::Mixed => count..=count * 4,
        // What has ended or been despawned leaves a blank for a while.
        Work::Particles => count - count / 50..=count + count / 7,
        Work::Numbers => count * 9 / 2..=count * 5,
        _ => count..=count,
    };
    side(OURS, started(Swarm::new(work, count)), expected)
}

fn snapshot(engine: &mut Engine) -> Duration {
    let hash = engine.state_hash();
    let mut taken = None;
    let time = timed(|| taken = engine.snapshot().ok());
    engine.tick().expect("the tick runs");
    engine.restore(&taken.expect("the game can be copied")).expect("the copy can be restored");
    assert_eq!(engine.state_hash(), hash, "the snapshot lost something");
    time
}

pub(crate) fn shooter() -> Harness {
    Setup::new(phosphor2d_demo::game).flag("scene", "shooter").switch("autoplay").start()
}

fn shooter_ticks() -> Duration {
    let mut play = shooter();
    let engine = play.engine();
    let time = timed(|| (0..SHOOTER_TICKS).for_each(|_| engine.tick().expect("the tick runs")));
    assert_eq!(engine.ticks(), SHOOTER_TICKS as u64, "the shooter ended early");
    time
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_world_passes_its_checks() {
        Work::ALL.into_iter().for_each(|work| _ = swarm(work, 5000).round());
    }

    #[test]
    #[should_panic(expected = "instances were drawn")]
    fn a_frame_that_lacks_sprites_is_caught() {
        side(OURS, started(Swarm::new(Work::Sprites, 9)), 10..=10).round();
    }
}
