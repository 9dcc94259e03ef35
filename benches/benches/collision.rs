//! How the cost of collision grows with the number of colliders, at equal density.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion};
use phosphor2d::collision::{ALL_LAYERS, Collider, Collisions, StaticColliders};
use phosphor2d::prelude::*;
use phosphor2d::{Diagnostics, Rng};
use phosphor2d_benches::timed;

/// The side of the square that each scattered collider has to itself, on average.
const SPACING: f32 = 32.0;

type Layout = fn(usize) -> World;

fn scattered(count: usize) -> World {
    let mut world = World::new();
    let mut rng = Rng::new(1);
    let side = (count as f32).sqrt() * SPACING;
    for n in 0..count {
        let collider = if n % 2 == 0 { Collider::circle(6.0) } else { Collider::rect(vec2(12.0, 12.0)) };
        world.spawn((Transform::at(rng.point_in(Rect::new(0.0, 0.0, side, side))), collider));
    }
    world
}

/// Scattered, with a few colliders that cross the whole field and a few that are far away.
fn uneven(count: usize) -> World {
    let mut world = scattered(count);
    for n in 1..=4 {
        world.spawn((Transform::xy(0.0, n as f32 * 200.0), Collider::rect(vec2(1e6, 16.0))));
        world.spawn((Transform::at(Vec2::from_angle(n as f32) * 1e9), Collider::circle(6.0)));
    }
    world
}

/// One long row and one long column.
fn lines(count: usize) -> World {
    let mut world = World::new();
    for n in 0..count {
        let direction = if n % 2 == 0 { Vec2::X } else { Vec2::Y };
        world.spawn((Transform::at(direction * n as f32 * 8.0), Collider::rect(vec2(16.0, 16.0))));
    }
    world
}

fn updates(criterion: &mut Criterion) {
    let diagnostics = Diagnostics::default();
    let layouts: [(&str, Layout); 3] = [("scattered", scattered), ("uneven", uneven), ("lines", lines)];
    for (name, layout) in layouts {
        for count in [1_000, 10_000] {
            let mut world = layout(count);
            let mut collisions = Collisions::default();
            let mut step = 1.0;
            criterion.benchmark_group("update").bench_function(BenchmarkId::new(name, count), |bencher| {
                bencher.iter(|| {
                    // Everything moves, and together, so the tree keeps its shape and no events pile up.
                    step = -step;
                    world.query::<&mut Transform>().for_each(|mut transform| transform.position.x += step);
                    collisions.update(&mut world, &diagnostics);
                });
            });
        }
    }
    let mut world = World::new();
    let mut collisions = Collisions::default();
    criterion.bench_function("update/empty", |bencher| bencher.iter(|| collisions.update(&mut world, &diagnostics)));
}

/// Each collider goes its own way, so the tree goes stale. With `spawning`, it is rebuilt in every tick.
fn drifting(criterion: &mut Criterion) {
    const TICKS: u32 = 60;
    let diagnostics = Diagnostics::default();
    for (name, spawning) in [("drifting", false), ("spawning", true)] {
        for count in [1_000, 10_000] {
            let mut rng = Rng::new(2);
            let steps: Vec<Vec2> = (0..count).map(|_| rng.direction() * 2.0).collect();
            let tick = |world: &mut World, collisions: &mut Collisions| {
                world
                    .query::<&mut Transform>()
                    .zip(&steps)
                    .for_each(|(mut transform, step)| transform.position += step);
                if spawning {
                    world.spawn((Transform::xy(world.len() as f32 * -20.0, 0.0), Collider::circle(6.0)));
                }
                collisions.update(world, &diagnostics);
            };
            // A new world for each run, because only an engine drops old events.
            let run = || {
                let mut world = scattered(count);
                let mut collisions = Collisions::default();
                tick(&mut world, &mut collisions);
                timed(|| (0..TICKS).for_each(|_| tick(&mut world, &mut collisions)))
            };
            criterion.benchmark_group("update").bench_function(BenchmarkId::new(name, count), |bencher| {
                bencher.iter_custom(|ticks| {
                    let runs = ticks.div_ceil(TICKS.into());
                    (0..runs).map(|_| run()).sum::<Duration>().mul_f64(ticks as f64 / (runs * u64::from(TICKS)) as f64)
                });
            });
        }
    }
}

fn tile_map(criterion: &mut Criterion) {
    let tile = |n: u32| (Rect::new((n % 1000) as f32 * 16.0, (n / 1000) as f32 * 16.0, 16.0, 16.0), false, 1);
    let mut world = World::new();
    let mut collisions = Collisions::default();
    let diagnostics = Diagnostics::default();
    world.spawn((Transform::IDENTITY, StaticColliders::new((0..1_000_000).map(tile))));
    let hero = world.spawn((Transform::xy(8000.0, -8.0), Collider::rect(vec2(12.0, 16.0))));
    collisions.update(&mut world, &diagnostics);
    let mut step = 2.0;
    criterion.bench_function("million_tiles/slide_and_update", |bencher| {
        bencher.iter(|| {
            step = -step;
            collisions.move_and_slide(&mut world, hero, vec2(step, 1.0));
            collisions.update(&mut world, &diagnostics);
        });
    });
    criterion.bench_function("million_tiles/ray", |bencher| {
        bencher.iter(|| collisions.ray(&world, black_box(vec2(0.0, -500.0)), vec2(16e3, 16e3), ALL_LAYERS));
    });
}

fn main() {
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .sample_size(30)
        .configure_from_args();
    updates(&mut criterion);
    drifting(&mut criterion);
    tile_map(&mut criterion);
    criterion.final_summary();
}
