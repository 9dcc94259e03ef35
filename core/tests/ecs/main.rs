//! The ECS and render sync, and the random numbers and hashes that replays depend on.

mod allocations;
mod changes;
mod commands;
mod entities;
mod events;
mod fixtures;
#[path = "../support/heap.rs"]
mod heap;
mod hierarchy;
mod misuse;
mod model;
mod queries;
mod random;
mod resources;
mod snapshots;
mod state_hash;
mod storage;
mod sync;
mod sync_model;
