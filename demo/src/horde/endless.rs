//! A horde of any size that never thins, to load the engine.

use phosphor2d::Wording;
use phosphor2d::prelude::*;

use super::hero::{self, Hero};
use super::powers::Powers;
use super::rules::{Arena, FIRE_RATE, bot_heading};
use super::{enemies, walk_towards};
use crate::palette::STEEL;
use crate::ui::look::{SMALL, shadowed};

/// Each enemy that dies is followed by another, and the hero cannot die.
#[derive(Clone, Debug)]
pub struct Endless {
    /// How many enemies there are.
    pub enemies: u32,
}

/// Marks the best score so far.
#[derive(Clone, Debug)]
pub(super) struct Best;

impl Scene for Endless {
    fn init(&mut self, cx: &mut Context) -> Result {
        let images = ["runner/hero.png", "runner/crawler.png", "runner/coin.png", "shooter/shot.png"];
        cx.assets.load_all(images.into_iter().chain(["ui/pixel.ttf"]))?;
        crate::controls::load(cx);
        let powers = Powers::with_fire_rate(self.enemies.max(100) as f32 * FIRE_RATE);
        super::begin(cx, Arena::for_enemies(self.enemies), self.enemies, powers)?;
        cx.world.spawn((Transform::xy(10.0, 38.0), shadowed("Best", SMALL, STEEL)));
        cx.world.spawn((
            Transform::xy(34.0, 38.0),
            shadowed("", SMALL, STEEL),
            Score(0),
            Wording::new("{score}"),
            Best,
        ));
        Ok(())
    }

    fn schedule(&self, schedule: &mut Schedule) {
        super::add_rules(schedule);
        schedule.add(keep_best).add_settled(start_again).add_settled(enemies::replace_the_dead);
    }

    fn render(&self, canvas: &mut Canvas) {
        hero::draw_health(canvas);
    }
}

fn keep_best(world: &mut World) {
    let coins = world.read::<&Score>().without::<Best>().map(|score| score.0).sum();
    world.query::<&mut Score>().with::<Best>().for_each(|mut best| best.0 = best.0.max(coins));
}

/// A hero who is overrun loses its coins, and blasts some room to go on in.
fn start_again(cx: &mut Context) -> Result {
    if cx.world.single::<Hero>()?.health <= 0.0 {
        cx.world.query::<&mut Score>().without::<Best>().for_each(|mut score| score.0 = 0);
        hero::blast(cx)?;
    }
    Ok(())
}

/// Walks in a ring, for `--autoplay`.
pub fn play(bot: &mut Bot) {
    walk_towards(bot, bot_heading(bot.tick()));
}
