//! Workloads that phosphor2d and its peers both run, shared by `scripts/compare` and Criterion.
//!
//! To add some, write a module that returns [`Workload`]s and list it in [`workloads`].

pub mod ecs;
pub mod report;
mod workload;

pub use workload::{Comparison, Median, Side, Workload, timed};

/// Every workload, in the order that they are reported.
pub fn workloads() -> Vec<Workload> {
    [ecs::workloads()].into_iter().flatten().collect()
}
