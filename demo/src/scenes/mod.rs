//! Scenes that show or test the engine, and are no game.

pub mod circle;
pub mod lightcard;
pub mod physics;
pub mod stress;
pub mod testcard;
