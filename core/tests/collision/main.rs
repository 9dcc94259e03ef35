//! Collision, through the public API.

mod allocation;
mod bodies;
mod brute_force;
mod contacts;
#[path = "../support/heap.rs"]
mod heap;
mod one_way;
mod queries;
mod sliding;
mod stage;
mod state;
