//! The ECS beside hecs, on uniform and on mixed worlds. `--features peers` adds bevy_ecs.

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use phosphor2d_benches::ecs;

fn main() {
    let mut criterion: Criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    for workload in ecs::workloads().into_iter().chain(ecs::mixed_workloads()) {
        let mut group = criterion.benchmark_group(workload.name);
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(workload.items as u64));
        for mut side in (workload.sides)() {
            group.bench_function(side.name, |bencher| {
                bencher.iter_custom(|rounds| (0..rounds).map(|_| side.round()).sum());
            });
        }
        group.finish();
    }
    criterion.final_summary();
}
