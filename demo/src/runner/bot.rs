//! A player that runs to the right, waits for lifts, pushes crates, and jumps at whatever else is in the way.

use phosphor2d::collision::Pushable;
use phosphor2d::prelude::*;

use super::hero::Hero;
use super::layers::{DANGER, GROUND};
use super::lifts::Lift;
use super::story;
use super::tuning::{CRATE_SIZE, HERO_SIZE, LIFT_SIZE};

/// How long it reads a line of the story.
const READING_TICKS: u64 = 100;

pub fn play(bot: &mut Bot) {
    if story::is_playing(bot.world()) {
        return bot.hold(Key::Enter, bot.tick().is_multiple_of(READING_TICKS));
    }
    let Some((transform, body)) = bot.world().read::<(&Transform, &Body)>().with::<Hero>().next() else { return };
    let feet = transform.position + vec2(0.0, HERO_SIZE.y / 2.0);
    let runs = match wish_at_a_lift(bot.world(), feet, body) {
        Some(runs) => {
            bot.hold(Key::Space, false);
            runs
        }
        None => {
            let takes_off = body.slide().on_floor() && must_jump(bot, feet) && !bot.is_holding(Key::Space);
            bot.hold(Key::Space, takes_off || (!body.slide().on_floor() && body.velocity.y < 0.0));
            true
        }
    };
    bot.hold(Key::Right, runs);
}

/// Whether to walk on, if it is about to board a lift or is on one that has not arrived.
fn wish_at_a_lift(world: &World, feet: Vec2, body: &Body) -> Option<bool> {
    let lifts = || world.read::<(Entity, &Lift, &Transform)>();
    let ridden = lifts().find(|&(entity, ..)| body.slide().floor() == Some(entity));
    if let Some((_, lift, deck)) = ridden
        && deck.position.distance(lift.to) > 1.0
    {
        return Some(feet.x < deck.position.x);
    }
    let is_next =
        |dock: Vec2| (-LIFT_SIZE.x / 2.0..LIFT_SIZE.x).contains(&(dock.x - feet.x)) && (dock.y - feet.y).abs() < 8.0;
    let (_, lift, deck) = lifts().find(|(_, lift, _)| is_next(lift.from))?;
    Some(deck.position == lift.from && feet.x < lift.from.x)
}

fn must_jump(bot: &Bot, feet: Vec2) -> bool {
    let look = |from: Vec2, to: Vec2, layer: u32| bot.collisions().ray(bot.world(), feet + from, feet + to, layer);
    let finds = |from: Vec2, to: Vec2, layer: u32| look(from, to, layer).is_some();
    if let Some(hit) = look(vec2(0.0, -6.0), vec2(24.0, -6.0), GROUND) {
        if let Some(cargo) =
            bot.world().get::<Transform>(hit.entity).filter(|_| bot.world().has::<Pushable>(hit.entity))
        {
            let far_side = cargo.position - feet + vec2(CRATE_SIZE.x / 2.0 + 0.5, 0.0);
            return finds(far_side, far_side + Vec2::X, GROUND);
        }
        if hit.normal.y > -0.5 {
            return true;
        }
    }
    let pit = !finds(vec2(4.0, -2.0), vec2(4.0, 100.0), GROUND);
    let ledge = !finds(vec2(4.0, -2.0), vec2(4.0, 12.0), GROUND);
    pit || finds(vec2(0.0, -3.0), vec2(22.0, -3.0), DANGER)
        || (ledge && finds(vec2(0.0, 28.0), vec2(58.0, 28.0), DANGER))
}
