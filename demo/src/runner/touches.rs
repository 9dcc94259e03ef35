//! What happens when the hero touches something.

use phosphor2d::prelude::*;

use super::checkpoints::{self, Progress};
use super::hero::{self, Hero};
use super::tuning::Tuning;
use super::{Runner, springs, story};
use crate::palette::{CREAM, CYAN, GOLD, ORANGE};
use crate::ui::ending::Ending;
use crate::ui::{Game, tally};

/// The hero is lost this far below the level.
const ABYSS: f32 = 40.0;

/// What a collider is to the hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    /// Gives points.
    Coin,
    /// Becomes the place to come back to.
    Checkpoint,
    /// Leads to the next level, and in the last one wins the game.
    Goal,
    /// Costs a life.
    Spikes,
    /// Costs a life, unless the hero comes down on it.
    Crawler,
    /// Throws the hero.
    Spring,
}
state_hash!(enum Thing);

pub(super) fn resolve(cx: &mut Context) -> Result {
    let tuning = Tuning::of(cx)?;
    let Some((hero, at, falling)) = cx
        .world
        .read::<(Entity, &Transform, &Body)>()
        .with::<Hero>()
        .map(|(entity, at, body)| (entity, at.position, !body.slide().on_floor() && body.velocity.y > 0.0))
        .next()
    else {
        return Ok(());
    };
    let mut hurt = cx.camera.bounds.is_some_and(|level| at.y > level.max.y + ABYSS);
    for contact in cx.world.events::<ContactBegan>() {
        let Some((_, other)) = contact.between::<Hero, Thing>(cx.world) else { continue };
        let Some((&thing, &Transform { position, .. })) = cx.world.query_one::<(&Thing, &Transform)>(other) else {
            continue;
        };
        match thing {
            Thing::Coin => take(cx, other, position, tuning.coin_points, "sound/coin.wav"),
            Thing::Crawler if falling => {
                cx.world
                    .query::<&mut Body>()
                    .with::<Hero>()
                    .for_each(|mut body| body.velocity.y = -tuning.bounce_speed);
                take(cx, other, position, tuning.crawler_points, "sound/explode.wav");
            }
            Thing::Crawler | Thing::Spikes => hurt = true,
            Thing::Checkpoint => {
                cx.world.query::<&mut Hero>().for_each(|mut hero| hero.home = position);
                take(cx, other, at, 0, "sound/pickup.wav");
                checkpoints::save(cx, position)?;
            }
            Thing::Spring => {
                hero::throw(cx.world, tuning.spring_speed);
                springs::twang(cx, other);
            }
            Thing::Goal => return reach_goal(cx, other, &tuning),
        }
    }
    if hurt {
        lose_life(cx, hero, at);
    }
    Ok(())
}

fn reach_goal(cx: &mut Context, goal: Entity, tuning: &Tuning) -> Result {
    cx.world.remove::<Collider>(goal);
    cx.audio.play("sound/pickup.wav");
    let &Progress { level, seconds, .. } = cx.world.resource();
    if let Some(next) = level.next() {
        let arrival = checkpoints::save_arrival(cx, next)?;
        cx.scenes.fade(0.5).replace_all(Runner::FromCheckpoint(arrival));
        return Ok(());
    }
    let (most, loss_per_second) = tuning.time_bonus;
    tally::add_points(cx.world, (most - loss_per_second * (seconds + cx.time.elapsed())).max(0.0) as i64);
    checkpoints::forget(cx)?;
    story::close(cx)
}

fn take(cx: &mut Context, prize: Entity, at: Vec2, points: i64, sound: &str) {
    checkpoints::remove_for_good(cx.world, prize);
    tally::add_points(cx.world, points);
    cx.audio.play(sound);
    let glitter = Emitter::new()
        .speed(15.0..=55.0)
        .lifetime(0.2..=0.5)
        .sizes(2.0, 0.5)
        .colors(CREAM, GOLD)
        .blend(Blend::Additive);
    cx.particles.burst(&glitter, at, 12);
}

fn lose_life(cx: &mut Context, entity: Entity, at: Vec2) {
    cx.audio.play("sound/hurt.wav");
    cx.input.rumble(0.7, 0.25);
    cx.camera.shake(3.0, 0.3);
    cx.time.hit_stop(0.15);
    if tally::change_lives(cx.world, -1) == 0 {
        cx.particles.burst(&Emitter::new().colors(CREAM, ORANGE), at, 30);
        return Ending::show(cx, Game::Runner, false);
    }
    if let Some((hero, mut body, mut transform)) = cx.world.query_one::<(&Hero, &mut Body, &mut Transform)>(entity) {
        *body = Body::default();
        transform.teleport(hero.home);
        cx.particles.burst(&Emitter::new().speed(20.0..=50.0).sizes(2.0, 1.0).colors(CYAN, CYAN), hero.home, 30);
    }
}
