//! The demo's games, played headless through the test kit.

mod boss;
mod coop;
#[path = "../../../core/tests/support/heap.rs"]
mod heap;
mod horde;
mod long_runs;
mod menus;
mod online;
mod physics;
mod runner;
mod screens;
mod seeking;
mod shooter;
mod wandering;

use phosphor2d::prelude::*;
use phosphor2d::testing::{Harness, Setup};
use phosphor2d_demo::shooter::level::Progress;
use phosphor2d_demo::shooter::ship::Ship;
use phosphor2d_demo::shooter::tuning::LEVEL;

fn scene(name: &str) -> Setup {
    Setup::new(phosphor2d_demo::game).flag("scene", name).window(640, 360)
}

/// The shooter with no waves, so that a test meets only what it spawns.
fn empty_space() -> Harness {
    let mut play = scene("shooter").start();
    play.world_mut().resource_mut::<Progress>().next_cue = LEVEL.len();
    play
}

fn position(play: &Harness, entity: Entity) -> Vec2 {
    play.get::<Transform>(entity).position
}

fn ship_position(play: &Harness) -> Vec2 {
    position(play, play.entity::<Ship>())
}

/// Puts an enemy shot on the ship, and runs until it has had its effect.
fn shoot_the_ship(play: &mut Harness) {
    let at = ship_position(play);
    phosphor2d_demo::shooter::shots::spawn_enemy_shot(play.world_mut(), at, Vec2::ZERO);
    play.step(2);
}

/// Loses the shooter with this score.
fn lose_with(play: &mut Harness, score: i64) {
    play.world_mut().query::<&mut Score>().for_each(|mut shown| shown.0 = score);
    play.world_mut().query::<&mut Lives>().for_each(|mut lives| lives.current = 1);
    shoot_the_ship(play);
    play.run_until("the ending", 300, Harness::is_in::<phosphor2d_demo::ui::ending::Ending>).step_seconds(1.0);
}
