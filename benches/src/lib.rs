//! Workloads that phosphor2d and its peers both run, shared by `scripts/compare` and Criterion.
//!
//! To add some, write a module that returns [`Workload`]s and list it in [`workloads`].

pub mod bodies;
pub mod cpu;
pub mod ecs;
pub mod frames;
pub mod glsl;
pub mod growth;
pub mod lights;
pub mod maps;
pub mod online;
pub mod report;
pub mod swarm;
pub mod tiles;
pub mod timeline;
pub mod ui;
#[cfg(feature = "peers")]
pub mod window;
mod workload;

pub use workload::{Comparison, Median, Side, Workload, timed};

/// How many items most workloads have.
const ITEMS: usize = 100_000;
/// Our side's name, where no backend is involved.
const OURS: &str = "phosphor2d";

/// Every workload, in the order that they are reported.
pub fn workloads() -> Vec<Workload> {
    let groups = [
        ecs::workloads(),
        #[cfg(feature = "peers")]
        window::workloads(),
        cpu::workloads(),
        glsl::workloads(),
        frames::workloads(),
        frames::building_workloads(),
        timeline::workloads(),
        online::workloads(),
        tiles::workloads(),
        maps::workloads(),
        ui::workloads(),
        bodies::workloads(),
    ];
    groups.into_iter().flatten().collect()
}
