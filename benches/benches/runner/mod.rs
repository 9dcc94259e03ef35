//! Runs workloads under Criterion.

use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use phosphor2d_benches::Workload;

/// Makes a group of each workload, and a benchmark of each of its sides.
pub fn run(workloads: impl IntoIterator<Item = Vec<Workload>>) {
    let mut criterion = Criterion::default()
        .sample_size(20)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    for workload in workloads.into_iter().flatten() {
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
