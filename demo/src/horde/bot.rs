//! A player of the night, who keeps away from enemies and walls, and goes for coins.

use phosphor2d::prelude::*;

use super::enemies::Enemy;
use super::hero::Hero;
use super::loot::Coin;
use super::rules::{Arena, NIGHT_ENEMIES};
use super::{layers, walk_towards};

/// How far ahead it judges a way.
const STEP: f32 = 24.0;
/// How much it dislikes each pixel from the middle, beyond which it could be cornered.
const CORNER_FEAR: f32 = 2e-5;

pub fn play(bot: &mut Bot) {
    let world = bot.world();
    let Some(hero) = world.read::<&Transform>().with::<Hero>().next() else { return };
    let middle = Arena::for_enemies(NIGHT_ENEMIES.1).center();
    let worth = |way: Vec2| {
        let place = hero.position + way * STEP;
        let nearness = |other: &Transform| 1.0 / (other.position.distance_squared(place) + 100.0);
        let danger: f32 =
            world.read::<&Transform>().with::<Enemy>().map(|at| 400.0 * nearness(at) * nearness(at)).sum();
        let prizes: f32 = world.read::<&Transform>().with::<Coin>().map(nearness).sum();
        prizes - danger - place.distance(middle) * CORNER_FEAR
    };
    let is_open =
        |way: Vec2| bot.collisions().in_circle(world, hero.position + way * STEP / 2.0, 7.0, layers::WALL).is_empty();
    let ways = (0..8).map(|eighth| Vec2::from_angle(eighth as f32 * std::f32::consts::FRAC_PI_4));
    let best = ways.filter(|&way| is_open(way)).map(|way| (worth(way), way)).max_by(|a, b| a.0.total_cmp(&b.0));
    walk_towards(bot, best.map_or(Vec2::ZERO, |(_, way)| way.round()));
}
