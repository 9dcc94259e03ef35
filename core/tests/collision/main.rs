//! Collision, through the public API.

mod allocation;
mod bodies;
mod brute_force;
mod contacts;
mod one_way;
mod queries;
mod sliding;
mod stage;
mod state;
