//! The engine, its scenes and input, replays, the launcher and the test kit, through the public API.

mod animation;
mod controls;
mod data_files;
mod determinism;
mod divergence;
mod fixtures;
mod fleeting;
mod formats;
mod gamepads;
mod harness;
#[path = "../support/heap.rs"]
mod heap;
mod input;
mod journals;
mod launcher;
mod machine;
mod menus;
mod overlay;
mod phases;
mod plugins;
mod replays;
mod saved_values;
mod saves;
mod scenes;
mod schedules;
mod seats;
mod seeking;
mod sequences;
mod shipping;
mod sound;
mod timestep;
mod touch;
mod ui;
mod undo;
