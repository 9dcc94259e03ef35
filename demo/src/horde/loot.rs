//! What enemies leave behind: coins, and the numbers of their wounds.

use phosphor2d::prelude::*;
use phosphor2d::{Lifetime, Velocity};

use super::endless::Best;
use super::hero::Hero;
use super::powers::Powers;
use super::rules::{COIN_CHANCE, COIN_HEALING, COIN_SECONDS, COIN_SPEED, HERO_RADIUS, NUMBER_SECONDS, NUMBER_SPEED};
use super::z;
use crate::palette::CREAM;
use crate::ui::look::{SMALL, label};

/// A point, and a little health.
#[derive(Clone, Debug)]
pub struct Coin;

#[derive(Clone, Debug)]
struct CoinSpin(Clip);

pub(super) fn prepare(world: &mut World) {
    world.insert_resource(CoinSpin(Clip::strip("runner/coin.png", uvec2(12, 12), 0..6, 0.11)));
}

pub(super) fn maybe_drop_coin(world: &mut World, rng: &mut Rng, at: Vec2) {
    if rng.chance(COIN_CHANCE) {
        let look = Animation::new(world.resource::<CoinSpin>().0.clone());
        world.spawn((Coin, Transform::at(at), look.sprite().z(z::COIN), look, Lifetime(COIN_SECONDS)));
    }
}

pub(super) fn show_damage(world: &mut World, at: Vec2, damage: i32) {
    let number = label(damage.to_string(), SMALL, CREAM).centered().layer(Layer::Game).z(z::NUMBER);
    world.spawn((Transform::at(at), number, Velocity(Vec2::NEG_Y * NUMBER_SPEED), Lifetime(NUMBER_SECONDS)));
}

pub(super) fn gather(cx: &mut Context) -> Result {
    let entity = cx.world.entity::<Hero>()?;
    let goal = cx.world.require::<Transform>(entity)?.position;
    let magnet = cx.world.resource::<Powers>().magnet;
    let mut gathered = 0;
    for (coin, mut at) in cx.world.query::<(Entity, &mut Transform)>().with::<Coin>() {
        let distance = at.position.distance(goal);
        if distance < HERO_RADIUS {
            cx.commands.despawn(coin);
            gathered += 1;
        } else if distance < magnet {
            at.position = at.position.move_towards(goal, COIN_SPEED * cx.time.dt());
        }
    }
    let mut hero = cx.world.require_mut::<Hero>(entity)?;
    hero.health = (hero.health + gathered as f32 * COIN_HEALING).min(1.0);
    cx.world.query::<&mut Score>().without::<Best>().for_each(|mut score| score.0 += gathered);
    Ok(())
}
