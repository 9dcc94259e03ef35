//! The ECS beside hecs, on uniform and on mixed worlds. `--features peers` adds bevy_ecs.

mod runner;

use phosphor2d_benches::ecs;

fn main() {
    runner::run([ecs::workloads(), ecs::mixed_workloads()]);
}
