//! Rigid bodies, played headless through the test kit.

mod bad_input;
mod bodies;
mod contacts;
mod frozen;
mod joints;
mod state;
mod walls;
mod yard;
