//! The score and the lives of a game, which the engine's HUD system shows.

use phosphor2d::prelude::*;

use super::look::{NORMAL, label};
use crate::SCREEN;
use crate::palette::{CYAN, INK, NAVY, WHITE};

const MARGIN: Vec2 = vec2(10.0, 6.0);

pub fn spawn(world: &mut World, lives: Lives) {
    let text = label("", NORMAL, WHITE).outline(2.0, INK);
    let pips = Pips::default().size(vec2(12.0, 4.0)).gap(2.0).lit(CYAN).dim(NAVY);
    world.spawn((Transform::at(MARGIN), text.clone(), lives, pips));
    world.spawn((Transform::xy(SCREEN.max.x - MARGIN.x, MARGIN.y), text.origin(Vec2::X), Score(0)));
}

pub fn add_points(world: &mut World, points: i64) {
    world.query::<&mut Score>().for_each(|mut score| score.0 += points);
}

pub fn lives(world: &World) -> u32 {
    world.read::<&Lives>().map(|lives| lives.current).sum()
}

/// Adds or takes lives, within the limits, and returns how many are left.
pub fn change_lives(world: &mut World, change: i32) -> u32 {
    world
        .query::<&mut Lives>()
        .for_each(|mut lives| lives.current = lives.current.saturating_add_signed(change).min(lives.max));
    lives(world)
}
