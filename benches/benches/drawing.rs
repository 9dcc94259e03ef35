//! Sorting and frame building, particles, tile maps, the UI, snapshots, the CPU renderer and its effects.

mod runner;

use phosphor2d_benches::{cpu, frames, tiles, ui};

fn main() {
    runner::run([
        frames::building_workloads(),
        frames::workloads(),
        tiles::workloads(),
        ui::workloads(),
        cpu::workloads(),
        cpu::effect_workloads(),
    ]);
}
