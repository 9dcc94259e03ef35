//! A pilot that tries each of the nine ways to fly, and takes the one that is safest and most useful.

use phosphor2d::prelude::*;

use super::Shooter;
use super::boss::{Boss, Part};
use super::combat::Health;
use super::motion::{Velocity, position};
use super::pickups::Pickup;
use super::ship::Ship;
use super::shots::Shot;
use super::tuning::{SHIP_AREA, SHIP_SPEED, SHIP_START, SHOT_SPEED};
use crate::SCREEN;
use crate::controls::{OWN_KEYS, SHARED_KEYS};

/// The moments, in seconds from now, at which a way is checked for danger.
const LOOKS_AHEAD: [f32; 9] = [0.03, 0.07, 0.12, 0.18, 0.25, 0.33, 0.42, 0.52, 0.65];
/// It assumes that it would keep to a way for this long, and then stop.
const COMMITMENT: f32 = 0.3;
/// The gap that it likes to keep from anything harmful.
const COMFORT: f32 = 16.0;
/// Things further away than this cannot reach it in time.
const HORIZON: f32 = 260.0;
/// Each pilot keeps this far ahead of the one before.
const WING_GAP: f32 = 44.0;

/// Something harmful.
struct Threat {
    area: Rect,
    velocity: Vec2,
}

pub fn play(bot: &mut Bot) {
    let pilots = bot.scene::<Shooter>().map_or(1, |shooter| shooter.pilots);
    for (ship, transform) in bot.world().read::<(&Ship, &Transform)>() {
        let keys = match bot.player() {
            Some(player) => (player == ship.pilot).then_some(OWN_KEYS),
            None if pilots == 1 => Some(OWN_KEYS),
            None => SHARED_KEYS.get(ship.pilot).copied(),
        };
        if let Some(keys) = keys {
            let way = best_way(bot.world(), transform.position, SHIP_START.x + WING_GAP * ship.pilot as f32);
            let wanted = [way.x < 0.0, way.x > 0.0, way.y < 0.0, way.y > 0.0, true];
            keys.into_iter().zip(wanted).for_each(|(key, down)| bot.hold(key, down));
        }
    }
}

/// For a ship that is `at` a point, and likes to be `post` from the left.
fn best_way(world: &World, at: Vec2, post: f32) -> Vec2 {
    let (threats, goal) = (threats(world, at), goal(world, at, post));
    let cost = |way: Vec2| {
        let after = |seconds: f32| SHIP_AREA.clamp(at + way.normalize_or_zero() * SHIP_SPEED * seconds.min(COMMITMENT));
        let danger = LOOKS_AHEAD.iter().flat_map(|&seconds| {
            threats.iter().map(move |threat| {
                let gap = threat.area.moved(threat.velocity * seconds).clamp(after(seconds)).distance(after(seconds));
                (COMFORT - gap).max(0.0) * (COMFORT - gap) / (seconds + 0.15)
            })
        });
        danger.sum::<f32>() + ((after(0.06) - goal) * vec2(0.4, 1.0)).length() + way.length()
    };
    let ways = [0.0, -1.0, 1.0].into_iter().flat_map(|x| [0.0, -1.0, 1.0].map(|y| vec2(x, y)));
    let (_, way) = ways.map(|way| (cost(way), way)).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    way
}

fn threats(world: &World, ship: Vec2) -> Vec<Threat> {
    let movers = world.read::<(&Transform, &Velocity, &Sprite)>().without::<Shot>().without::<Pickup>();
    let near = movers.filter(|(transform, ..)| transform.position.distance(ship) < HORIZON);
    near.map(|(transform, velocity, sprite)| Threat {
        area: Rect::from_center(transform.position, sprite.source.unwrap_or_default().size().as_vec2() * 0.8),
        velocity: velocity.0,
    })
    .collect()
}

/// Where it would like to be: at a power-up, or else in line with the nearest target.
fn goal(world: &World, ship: Vec2, post: f32) -> Vec2 {
    let mut gifts = world.read::<&Transform>().with::<Pickup>().map(|gift| gift.position);
    if let Some(gift) = gifts.find(|gift| gift.x < SCREEN.center().x && gift.x > ship.x - 60.0) {
        return gift;
    }
    let targets = world
        .read::<(Entity, &Health, Option<&Velocity>)>()
        .filter(|(_, health, _)| health.left > 0)
        .filter_map(|(entity, _, velocity)| {
            let at = position(world, entity);
            let flight = (at.x - ship.x) / SHOT_SPEED;
            let lead = match velocity {
                Some(velocity) => velocity.0.y * flight * 0.5,
                None => world.read::<&Boss>().map(|boss| boss.drift(flight)).sum(),
            };
            let urgency = at.x + (at.y - ship.y).abs() - if world.has::<Part>(entity) { SCREEN.max.x } else { 0.0 };
            (at.x > ship.x + 30.0 && at.x < SCREEN.max.x).then_some((urgency, at.y + lead))
        });
    vec2(post, targets.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(SHIP_START.y, |(_, y)| y))
}
