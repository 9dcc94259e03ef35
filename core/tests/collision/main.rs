//! Collision, through the public API.

mod allocation;
mod bodies;
mod brute_force;
mod characters;
mod contacts;
mod crowds;
#[path = "../support/heap.rs"]
mod heap;
mod one_way;
mod oracle;
mod platforms;
mod queries;
mod shapes;
mod sliding;
mod stage;
mod state;
mod terrain;
