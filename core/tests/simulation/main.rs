//! The engine, its scenes and input, replays, the launcher and the test kit, through the public API.

mod animation;
mod controls;
mod data_files;
mod determinism;
mod fixtures;
mod formats;
mod gamepads;
mod harness;
mod input;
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
mod sequences;
mod sound;
mod timestep;
mod touch;
mod ui;
